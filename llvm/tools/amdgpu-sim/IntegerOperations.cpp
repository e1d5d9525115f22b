// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the vector unit's integer instructions compute, and what integer atomics
// leave in memory that held A.

#include "Operation.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace sim;

static uint64_t join(uint32_t High, uint32_t Low) { return Make_64(High, Low); }
static int64_t i24(uint32_t A) { return SignExtend64<24>(A); }
static int64_t u24(uint32_t A) { return A & 0xffffff; }

static uint32_t permute(uint64_t Bytes, uint32_t Selectors) {
  uint32_t Result = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8) {
    uint8_t S = Selectors >> Shift;
    uint8_t Byte = S < 8    ? Bytes >> 8 * S
                   : S < 12 ? -(Bytes >> (16 * (S - 8) + 15) & 1)
                            : -(S > 12);
    Result |= uint32_t(Byte) << Shift;
  }
  return Result;
}

template <typename T, typename U = T>
static int64_t dot(std::common_type_t<T> A, std::common_type_t<U> B,
                   unsigned Width) {
  int64_t Sum = 0;
  for (unsigned At = 0; At != 32; At += Width)
    Sum += int64_t(bitField(A, At, Width)) * bitField(B, At, Width);
  return Sum;
}

static int64_t distance(uint32_t A, uint32_t B, unsigned Width,
                        bool SkipZeros = false) {
  int64_t Sum = 0;
  for (unsigned At = 0; At != 32; At += Width)
    if (int64_t Reference = bitField(B, At, Width); Reference || !SkipZeros)
      Sum += std::abs(bitField(A, At, Width) - Reference);
  return Sum;
}

/// Four distances, from each of the first four bytes on.
static uint64_t slideDistances(uint64_t A, uint32_t B, uint64_t Sums,
                               bool SkipZeros) {
  uint64_t Result = 0;
  for (unsigned I = 0; I != 4; ++I)
    Result |= uint64_t(uint16_t(distance(A >> 8 * I, B, 8, SkipZeros) +
                                (Sums >> 16 * I)))
              << 16 * I;
  return Result;
}

static uint32_t average(uint32_t A, uint32_t B, uint32_t Rounding) {
  uint32_t Result = 0;
  for (unsigned At = 0; At != 32; At += 8)
    Result |=
        (bitField(A, At, 8) + bitField(B, At, 8) + (Rounding >> At & 1)) / 2
        << At;
  return Result;
}

/// The flag is bit 64 of the exact result.
static uint64_t wide(__int128 Value, bool &Flag) {
  Flag = Value >> 64 & 1;
  return Value;
}

#define ORDERING(Suffix, T)                                                    \
  COMPARE(Suffix, T), BINARY("v_min_" Suffix, T, std::min(A, B)),              \
      BINARY("v_max_" Suffix, T, std::max(A, B)),                              \
      OP3("v_min3_" Suffix, KeepsHalf, T, T, T, T,                             \
          std::min(std::min(A, B), C)),                                        \
      OP3("v_max3_" Suffix, KeepsHalf, T, T, T, T,                             \
          std::max(std::max(A, B), C)),                                        \
      OP3("v_med3_" Suffix, KeepsHalf, T, T, T, T, median(A, B, C)),           \
      TERNARY("v_minmax_" Suffix, T, std::max(std::min(A, B), C)),             \
      TERNARY("v_maxmin_" Suffix, T, std::min(std::max(A, B), C))

#define MIXED_DOTS(Count, Width)                                               \
  TERNARY("v_dot" #Count "_i32_uu" #Width, I32,                                \
          dot<uint32_t>(A, B, Width) + C),                                     \
      TERNARY("v_dot" #Count "_i32_iu" #Width, I32,                            \
              dot<int32_t, uint32_t>(A, B, Width) + C),                        \
      TERNARY("v_dot" #Count "_i32_ui" #Width, I32,                            \
              dot<uint32_t, int32_t>(A, B, Width) + C),                        \
      TERNARY("v_dot" #Count "_i32_ii" #Width, I32,                            \
              dot<int32_t>(A, B, Width) + C)

#define SHIFTS(N)                                                              \
  OP2("v_lshlrev_b" #N, 0, B##N, B32, B##N, uint64_t(B) << A % N),             \
      OP2("v_lshrrev_b" #N, 0, B##N, B32, B##N, B >> A % N),                   \
      OP2("v_ashrrev_i" #N, 0, B##N, B32, I##N, B >> A % N)

#define ATOMICS(N, T)                                                          \
  BINARY("atomic_wrxchg_b" #N, T, B), BINARY("atomic_add_u" #N, T, A + B),     \
      BINARY("atomic_sub_u" #N, T, A - B),                                     \
      BINARY("atomic_rsub_u" #N, T, B - A),                                    \
      BINARY("atomic_inc_u" #N, T, A >= B ? 0 : A + 1),                        \
      BINARY("atomic_dec_u" #N, T, !A || A > B ? B : A - 1),                   \
      BINARY("atomic_min_u" #N, T, std::min(A, B)),                            \
      BINARY("atomic_max_u" #N, T, std::max(A, B)),                            \
      BINARY("atomic_min_i" #N, I##N, std::min(A, B)),                         \
      BINARY("atomic_max_i" #N, I##N, std::max(A, B)),                         \
      BINARY("atomic_and_b" #N, T, A &B), BINARY("atomic_or_b" #N, T, A | B),  \
      BINARY("atomic_xor_b" #N, T, A ^ B),                                     \
      TERNARY("atomic_mskor_b" #N, T, (A & ~B) | C),                           \
      TERNARY("atomic_cmpst_b" #N, T, A == B ? C : A),                         \
      TERNARY("atomic_cmpswap_b" #N, T, A == C ? B : A)

// clang-format off
static constexpr Operation Operations[] = {
    UNARY("v_mov_b32", B32, A),
    BINARY("v_pk_mov_b32", B32, A),
    UNARY("v_accvgpr_read_b32", B32, A),
    UNARY("v_accvgpr_write_b32", B32, A),
    UNARY("v_accvgpr_mov_b32", B32, A),
    OP2("v_cndmask_b32", ReadsFlag, B32, B32, B32, Flag ? B : A),

    ORDERING("i16", I16),
    ORDERING("u16", U16),
    ORDERING("i32", I32),
    ORDERING("u32", U32),
    COMPARE("i64", I64),
    COMPARE("u64", B64),

    BINARY("v_add_u32", U32, A + B),
    BINARY("v_sub_u32", U32, A - B),
    BINARY("v_subrev_u32", U32, B - A),
    BINARY("v_add_i32", I32, A + B),
    BINARY("v_sub_i32", I32, A - B),
    OP2("v_add_co_u32", SetsFlag, U32, U32, U32, carrying(A + B, Flag)),
    OP2("v_sub_co_u32", SetsFlag, U32, U32, U32, carrying(A - B, Flag)),
    OP2("v_subrev_co_u32", SetsFlag, U32, U32, U32, carrying(B - A, Flag)),
    OP2("v_addc_co_u32", Carries, U32, U32, U32, carrying(A + B + Flag, Flag)),
    OP2("v_subb_co_u32", Carries, U32, U32, U32, carrying(A - B - Flag, Flag)),
    OP2("v_subbrev_co_u32", Carries, U32, U32, U32, carrying(B - A - Flag, Flag)),
    BINARY("v_add_u16", U16, A + B),
    BINARY("v_sub_u16", U16, A - B),
    BINARY("v_subrev_u16", U16, B - A),
    OP2("v_add_i16", KeepsHalf, I16, I16, I16, A + B),
    OP2("v_sub_i16", KeepsHalf, I16, I16, I16, A - B),
    TERNARY("v_add3_u32", B32, A + B + C),
    TERNARY("v_xad_u32", B32, (A ^ B) + C),
    TERNARY("v_lshl_add_u32", B32, (A << B % 32) + C),
    TERNARY("v_add_lshl_u32", B32, (A + B) << C % 32),

    BINARY("v_mul_lo_u16", U16, A * B),
    BINARY("v_mul_lo_u32", B32, A * B),
    BINARY("v_mul_hi_u32", B32, uint64_t(A) * B >> 32),
    BINARY("v_mul_hi_i32", I32, A * B >> 32),
    BINARY("v_mul_i32_i24", I32, i24(A) * i24(B)),
    BINARY("v_mul_u32_u24", U32, u24(A) * u24(B)),
    BINARY("v_mul_hi_i32_i24", I32, i24(A) * i24(B) >> 32),
    BINARY("v_mul_hi_u32_u24", U32, u24(A) * u24(B) >> 32),
    TERNARY("v_mad_i32_i24", I32, i24(A) * i24(B) + C),
    TERNARY("v_mad_u32_u24", U32, u24(A) * u24(B) + C),
    TERNARY("v_mad_legacy_i16", I16, A * B + C),
    TERNARY("v_mad_legacy_u16", U16, A * B + C),
    OP3("v_mad_i16", KeepsHalf, I16, I16, I16, I16, A * B + C),
    OP3("v_mad_u16", KeepsHalf, U16, U16, U16, U16, A * B + C),
    OP3("v_mad_i32_i16", 0, I32, I16, I16, I32, A * B + C),
    OP3("v_mad_u32_u16", 0, U32, U16, U16, U32, A * B + C),
    OP3("v_mad_u64_u32", SetsFlag, B64, U32, U32, B64, wide(__int128(A) * B + C, Flag)),
    OP3("v_mad_i64_i32", SetsFlag, B64, I32, I32, I64, wide(__int128(A) * B + C, Flag)),
    TERNARY("v_dot2_i32_i16", I32, dot<int32_t>(A, B, 16) + C),
    TERNARY("v_dot4_i32_i8", I32, dot<int32_t>(A, B, 8) + C),
    TERNARY("v_dot8_i32_i4", I32, dot<int32_t>(A, B, 4) + C),
    TERNARY("v_dot2_u32_u16", U32, dot<uint32_t>(A, B, 16) + C),
    TERNARY("v_dot4_u32_u8", U32, dot<uint32_t>(A, B, 8) + C),
    TERNARY("v_dot8_u32_u4", U32, dot<uint32_t>(A, B, 4) + C),
    OP3("v_dot2c_i32_i16", Accumulates, I32, I32, I32, I32, dot<int32_t>(A, B, 16) + C),
    OP3("v_dot4c_i32_i8", Accumulates, I32, I32, I32, I32, dot<int32_t>(A, B, 8) + C),
    OP3("v_dot8c_i32_i4", Accumulates, I32, I32, I32, I32, dot<int32_t>(A, B, 4) + C),

    UNARY("v_not_b32", B32, ~A),
    BINARY("v_and_b32", B32, A & B),
    BINARY("v_or_b32", B32, A | B),
    BINARY("v_xor_b32", B32, A ^ B),
    BINARY("v_xnor_b32", B32, ~(A ^ B)),
    TERNARY("v_or3_b32", B32, A | B | C),
    TERNARY("v_and_or_b32", B32, (A & B) | C),
    TERNARY("v_lshl_or_b32", B32, A << B % 32 | C),
    SHIFTS(16),
    SHIFTS(32),
    SHIFTS(64),
    TERNARY("v_bfe_u32", B32, bitField(A, B % 32, C % 32)),
    TERNARY("v_bfe_i32", B32, bitField<int32_t>(A, B % 32, C % 32)),
    TERNARY("v_bfi_b32", B32, (A & B) | (~A & C)),
    BINARY("v_bfm_b32", B32, maskTrailingOnes<uint32_t>(A % 32) << B % 32),
    TERNARY("v_alignbit_b32", B32, join(A, B) >> C % 32),
    TERNARY("v_alignbyte_b32", B32, join(A, B) >> C % 4 * 8),
    TERNARY("v_perm_b32", B32, permute(join(A, B), C)),
    UNARY("v_bfrev_b32", B32, reverseBits(A)),
    UNARY("v_ffbh_u32", B32, firstSetFromTop(A)),
    UNARY("v_ffbh_i32", B32, firstUnlikeSign(A)),
    UNARY("v_ffbl_b32", B32, firstSetFromBottom(A)),
    BINARY("v_bcnt_u32_b32", B32, popcount(A) + B),
    BINARY("v_mbcnt_lo_u32_b32", B32, popcount(A & maskTrailingOnes<uint64_t>(Lane)) + B),
    BINARY("v_mbcnt_hi_u32_b32", B32, popcount(A & maskTrailingOnes<uint64_t>(Lane) >> 32) + B),

    TERNARY("v_sad_u8", U32, distance(A, B, 8) + C),
    TERNARY("v_sad_hi_u8", U32, (distance(A, B, 8) << 16) + C),
    TERNARY("v_sad_u16", U32, distance(A, B, 16) + C),
    TERNARY("v_sad_u32", U32, distance(A, B, 32) + C),
    TERNARY("v_msad_u8", U32, distance(A, B, 8, true) + C),
    OP3("v_qsad_pk_u16_u8", 0, B64, B64, B32, B64, slideDistances(A, B, C, false)),
    OP3("v_mqsad_pk_u16_u8", 0, B64, B64, B32, B64, slideDistances(A, B, C, true)),
    TERNARY("v_lerp_u8", B32, average(A, B, C)),
    BINARY("v_cvt_pk_i16_i32", I32, I16::put(A, true) | I16::put(B, true) << 16),
    BINARY("v_cvt_pk_u16_u32", U32, U16::put(A, true) | U16::put(B, true) << 16),
    UNARY("v_sat_pk_u8_i16", B32, median<int>(int16_t(A), 0, 255) | median<int>(int16_t(A >> 16), 0, 255) << 8),

    UNARY("v_mov_b64", B64, A),
  OP3("v_lshl_add_u64", 0, B64, B64, B32, B64, (A << B % 8) + C),
  TERNARY("v_xor3_b32", B32, A ^ B ^ C),
  UNARY("v_not_b16", B16, ~A),
  BINARY("v_and_b16", B16, A & B),
  BINARY("v_or_b16", B16, A | B),
  BINARY("v_xor_b16", B16, A ^ B),
  OP2("v_cndmask_b16", ReadsFlag, B16, B16, B16, Flag ? B : A),
  OP1("v_cvt_i32_i16", 0, I32, I16, A),
  OP1("v_cvt_u32_u16", 0, U32, U16, A),
  MIXED_DOTS(4, 8), MIXED_DOTS(8, 4),

  ATOMICS(32, B32),
    ATOMICS(64, B64),
    BINARY("atomic_csub", B32, A >= B ? A - B : 0),
    BINARY("atomic_cond_sub_u32", B32, A >= B ? A - B : A),
    TERNARY("atomic_wrap_b32", B32, A >= B ? A - B : A + C),
};
// clang-format on

ArrayRef<Operation> sim::integerOperations() { return Operations; }
