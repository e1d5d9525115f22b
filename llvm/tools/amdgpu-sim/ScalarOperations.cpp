// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the scalar unit's arithmetic instructions compute.

#include "Operation.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace sim;

static int64_t overflowing(int64_t Value, bool &Flag) {
  Flag = !isInt<32>(Value);
  return Value;
}

/// Each group of From bits becomes To ones, if any of it is set.
static uint64_t regroup(uint64_t Value, unsigned From, unsigned To) {
  uint64_t Result = 0;
  for (unsigned Group = 0; Group != 64 / std::max(From, To); ++Group)
    if (bitField(Value, Group * From, From))
      Result |= maskTrailingOnes<uint64_t>(To) << Group * To;
  return Result;
}

#define LOGIC(Name, ...)                                                       \
  OP2("s_" Name "_b32", TestsResult, B32, B32, B32, __VA_ARGS__),              \
      OP2("s_" Name "_b64", TestsResult, B64, B64, B64, __VA_ARGS__)

#define SIZED(N, T)                                                            \
  UNARY("s_mov_b" #N, T, A),                                                   \
      OP2("s_cmov_b" #N, ReadsFlag | Accumulates, T, T, T, Flag ? A : B),      \
      OP2("s_cselect_b" #N, ReadsFlag, T, T, T, Flag ? A : B),                 \
      OP1("s_not_b" #N, TestsResult, T, T, ~A),                                \
      OP1("s_wqm_b" #N, TestsResult, T, T, regroup(A, 4, 4)),                  \
      OP1("s_quadmask_b" #N, TestsResult, T, T, regroup(A, 4, 1)),             \
      UNARY("s_brev_b" #N, T, reverseBits(A)),                                 \
      OP2("s_lshl_b" #N, TestsResult, T, T, B32, A << B % N),                  \
      OP2("s_lshr_b" #N, TestsResult, T, T, B32, A >> B % N),                  \
      OP2("s_ashr_i" #N, TestsResult, T, I##N, B32, A >> B % N),               \
      OP2("s_bfm_b" #N, 0, T, B32, B32,                                        \
          maskTrailingOnes<uint64_t>(A % N) << B % N),                         \
      OP2("s_bfe_u" #N, TestsResult, T, T, B32,                                \
          bitField(A, B % N, B >> 16 & 127)),                                  \
      OP2("s_bfe_i" #N, TestsResult, T, I##N, B32,                             \
          bitField(A, B % N, B >> 16 & 127)),                                  \
      OP1("s_bcnt0_i32_b" #N, TestsResult, B32, T, popcount(~A)),              \
      OP1("s_bcnt1_i32_b" #N, TestsResult, B32, T, popcount(A)),               \
      OP1("s_ff0_i32_b" #N, 0, B32, T, firstSetFromBottom(~A)),                \
      OP1("s_ff1_i32_b" #N, 0, B32, T, firstSetFromBottom(A)),                 \
      OP1("s_flbit_i32_b" #N, 0, B32, T, firstSetFromTop(A)),                  \
      OP2("s_bitset0_b" #N, Accumulates, T, B32, T, B & ~(1ull << A % N)),     \
      OP2("s_bitset1_b" #N, Accumulates, T, B32, T, B | 1ull << A % N),        \
      OP2("s_bitcmp0_b" #N, SetsFlag, None, T, B32, Flag = ~A >> B % N & 1),   \
      OP2("s_bitcmp1_b" #N, SetsFlag, None, T, B32, Flag = A >> B % N & 1)

// clang-format off
static constexpr Operation Operations[] = {
    SIZED(32, B32),
    SIZED(64, B64),
    LOGIC("and", A & B),
    LOGIC("or", A | B),
    LOGIC("xor", A ^ B),
    LOGIC("andn1", ~A & B),
    LOGIC("andn2", A & ~B),
    LOGIC("orn1", ~A | B),
    LOGIC("orn2", A | ~B),
    LOGIC("nand", ~(A & B)),
    LOGIC("nor", ~(A | B)),
    LOGIC("xnor", ~(A ^ B)),

    OP2("s_add_u32", SetsFlag, U32, U32, U32, carrying(A + B, Flag)),
    OP2("s_sub_u32", SetsFlag, U32, U32, U32, carrying(A - B, Flag)),
    OP2("s_addc_u32", Carries, U32, U32, U32, carrying(A + B + Flag, Flag)),
    OP2("s_subb_u32", Carries, U32, U32, U32, carrying(A - B - Flag, Flag)),
    OP2("s_add_i32", SetsFlag, I32, I32, I32, overflowing(A + B, Flag)),
    OP2("s_sub_i32", SetsFlag, I32, I32, I32, overflowing(A - B, Flag)),
    OP2("s_lshl1_add_u32", SetsFlag, U32, U32, U32, carrying(A * 2 + B, Flag)),
    OP2("s_lshl2_add_u32", SetsFlag, U32, U32, U32, carrying(A * 4 + B, Flag)),
    OP2("s_lshl3_add_u32", SetsFlag, U32, U32, U32, carrying(A * 8 + B, Flag)),
    OP2("s_lshl4_add_u32", SetsFlag, U32, U32, U32, carrying(A * 16 + B, Flag)),
    OP2("s_min_i32", SetsFlag, I32, I32, I32, (Flag = A < B) ? A : B),
    OP2("s_min_u32", SetsFlag, U32, U32, U32, (Flag = A < B) ? A : B),
    OP2("s_max_i32", SetsFlag, I32, I32, I32, (Flag = A > B) ? A : B),
    OP2("s_max_u32", SetsFlag, U32, U32, U32, (Flag = A > B) ? A : B),
    BINARY("s_add_u64", B64, A + B),
  BINARY("s_sub_u64", B64, A - B),
  BINARY("s_mul_u64", B64, A * B),
  BINARY("s_mul_i32", B32, A * B),
    BINARY("s_mul_hi_i32", I32, A * B >> 32),
    BINARY("s_mul_hi_u32", B32, uint64_t(A) * B >> 32),
    OP1("s_abs_i32", TestsResult, I32, I32, std::abs(A)),
    OP2("s_absdiff_i32", TestsResult, I32, I32, I32, std::abs(int64_t(int32_t(A - B)))),

    UNARY("s_movk_i32", B32, A),
    OP2("s_cmovk_i32", ReadsFlag | Accumulates, B32, B32, B32, Flag ? A : B),
    OP2("s_addk_i32", SetsFlag | Accumulates, I32, I32, I32, overflowing(A + B, Flag)),
    OP2("s_mulk_i32", Accumulates, B32, B32, B32, A * B),

    UNARY("s_sext_i32_i8", B32, int8_t(A)),
    UNARY("s_sext_i32_i16", B32, int16_t(A)),
    UNARY("s_flbit_i32", B32, firstUnlikeSign(A)),
    OP1("s_flbit_i32_i64", 0, B32, I64, firstUnlikeSign<uint64_t>(A)),
    OP1("s_bitreplicate_b64_b32", 0, B64, B32, regroup(A, 1, 2)),
    BINARY("s_pack_ll_b32_b16", B32, (A & 0xffff) | B << 16),
    BINARY("s_pack_lh_b32_b16", B32, (A & 0xffff) | (B & 0xffff0000)),
    BINARY("s_pack_hl_b32_b16", B32, A >> 16 | B << 16),
  BINARY("s_pack_hh_b32_b16", B32, A >> 16 | (B & 0xffff0000)),
};
// clang-format on

ArrayRef<Operation> sim::scalarOperations() { return Operations; }
