// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What floating-point instructions and atomics compute. The caller flushes
// denormals and sets the rounding mode.

#include "Operation.h"
#include "llvm/ADT/APFloat.h"
#include <array>
#include <cmath>

using namespace llvm;
using namespace sim;
using std::fabs;
using std::isnan;
using std::ldexp;
using std::signbit;

template <typename T> using Limits = std::numeric_limits<T>;

/// The exponent field.
static int exponent(float A) { return bitsAs<uint32_t>(A) >> 23 & 255; }
static int exponent(double A) { return bitsAs<uint64_t>(A) >> 52 & 2047; }

/// The bit of a class mask that a number answers to.
static unsigned classify(uint64_t Bits, unsigned Width, unsigned Fraction) {
  uint64_t Top = maskTrailingOnes<uint64_t>(Width - 1 - Fraction);
  uint64_t Exponent = Bits >> Fraction & Top, Low = bitField(Bits, 0, Fraction);
  if (Exponent == Top && Low)
    return Low >> (Fraction - 1);
  unsigned Rank = Exponent == Top ? 3 : Exponent ? 2 : Low != 0;
  return Bits >> (Width - 1) & 1 ? 5 - Rank : 6 + Rank;
}

static bool signals(float A) { return !classify(F32::put(A), 32, 23); }
static bool signals(double A) { return !classify(F64::put(A), 64, 52); }

template <typename T> static T extreme(T A, T B, Relation Wanted, bool Ieee) {
  if (Ieee && (signals(A) || signals(B)))
    return A + B;
  if (isnan(A) || isnan(B))
    return isnan(A) ? B : A;
  if (A == B)
    return signbit(A) == (Wanted == Less) ? A : B;
  return relate(A, B) == Wanted ? A : B;
}
#define MIN(A, B) extreme(A, B, Less, L.Ieee)
#define MAX(A, B) extreme(A, B, Greater, L.Ieee)

template <typename To> static To saturate(double A) {
  return isnan(A) ? 0 : median<double>(A, Limits<To>::min(), Limits<To>::max());
}

template <typename To> static uint16_t normalize(double A) {
  double Lowest = std::is_signed_v<To> ? -1 : 0;
  return saturate<To>(roundeven(std::max(A, Lowest) * Limits<To>::max()));
}

template <typename T> static T fraction(T A, T Epsilon) {
  return std::min(A - std::floor(A), 1 - Epsilon / 2);
}

template <typename T> static T mantissaOf(T A) {
  int Exponent;
  return std::frexp(A, &Exponent);
}

template <typename T> static int exponentOf(T A) {
  return std::isfinite(A) && A != 0 ? std::ilogb(A) + 1 : 0;
}

/// The double-precision reciprocals and roots give only some 24 good bits.
static double estimate(double A) {
  return std::isnormal(A) ? F64::get(F64::put(A) >> 28 << 28) : A;
}

/// Takes whole turns, so that the result is exact at each quarter.
static double sine(double Turns, double Phase) {
  if (Turns == 0 && !Phase)
    return Turns;
  double Part = std::remainder(std::remainder(Turns, 1) + Phase, 1);
  if (fabs(Part) > 0.25)
    Part = std::copysign(0.5, Part) - Part;
  return std::sin(2 * numbers::pi * Part);
}

static float flushed(float A) {
  return exponent(A) ? A : std::copysign(0.0f, A);
}
static float legacyProduct(float A, float B) {
  return A == 0 || B == 0 ? 0 : A * B;
}
static float mad(float A, float B, float C) { return flushed(A * B) + C; }
static double mad(double A, double B, double C) {
  double Product = F16::get(F16::put(A * B));
  return (fabs(Product) < 0x1p-14 ? std::copysign(0.0, Product) : Product) + C;
}

static uint32_t halfTowardZero(float A) {
  uint32_t Bits = F16::put(A);
  return Bits - (fabs(F16::get(Bits)) > fabs(A));
}

static float dot(uint32_t A, uint32_t B, float C) {
  return F16::get(A) * F16::get(B) + F16::get(A >> 16) * F16::get(B >> 16) + C;
}

static uint32_t addHalves(uint32_t A, uint32_t B) {
  return F16::put(F16::get(A) + F16::get(B)) |
         F16::put(F16::get(A >> 16) + F16::get(B >> 16)) << 16;
}

const fltSemantics &sim::getByteFloat(bool IsBf8, bool IsOcp) {
  if (IsOcp)
    return IsBf8 ? APFloat::Float8E5M2() : APFloat::Float8E4M3FN();
  return IsBf8 ? APFloat::Float8E5M2FNUZ() : APFloat::Float8E4M3FNUZ();
}

double sim::widenFloat(uint64_t Bits, const fltSemantics &Format) {
  return APFloat(Format, APInt(64, Bits).trunc(APFloat::getSizeInBits(Format)))
      .convertToDouble();
}

uint64_t sim::narrowFloat(double Real, const fltSemantics &Format,
                          RoundingMode Mode) {
  APFloat Number(Real);
  bool Inexact;
  Number.convert(Format, Mode, &Inexact);
  return Number.bitcastToAPInt().getZExtValue();
}

/// Adds random bits below those that are kept.
static uint64_t roundByChance(float A, uint32_t Random,
                              const fltSemantics &Format) {
  unsigned Dropped = 24 - APFloat::semanticsPrecision(Format);
  float Raised =
      std::isfinite(A) ? F32::get(F32::put(A) + (Random >> (32 - Dropped))) : A;
  return narrowFloat(Raised, Format, RoundingMode::TowardZero);
}

static double dot(uint32_t A, const fltSemantics &OfA, uint32_t B,
                  const fltSemantics &OfB) {
  double Sum = 0;
  for (unsigned At = 0; At != 32; At += APFloat::getSizeInBits(OfA))
    Sum += widenFloat(A >> At, OfA) * widenFloat(B >> At, OfB);
  return Sum;
}

static double dotBrains(uint32_t A, uint32_t B) {
  return dot(A, APFloat::BFloat(), B, APFloat::BFloat());
}

static uint32_t addBrains(uint32_t A, uint32_t B) {
  const fltSemantics &Format = APFloat::BFloat();
  auto Add = [&](unsigned At) {
    return narrowFloat(widenFloat(A >> At, Format) +
                           widenFloat(B >> At, Format),
                       Format)
           << At;
  };
  return Add(0) | Add(16);
}

template <typename T> constexpr int DivisionShift = sizeof(T) == 4 ? 64 : 128;

/// Scales A, which is one of the other two, so that no step of a division
/// meets a denormal. Rescale tells that the quotient changes with it.
template <typename T>
static T divisionScale(T A, T Divisor, T Dividend, bool &Rescale) {
  constexpr int Shift = DivisionShift<T>;
  auto IsTiny = [](long double X) {
    return X != 0 && fabs(X) < Limits<T>::min();
  };
  Rescale = false;
  if (Dividend == 0 || Divisor == 0)
    return Limits<T>::quiet_NaN();
  if (exponent(Dividend) - exponent(Divisor) >=
      Limits<T>::max_exponent * 3 / 4) {
    Rescale = true;
    return A == Divisor ? ldexp(A, Shift) : A;
  }
  if (IsTiny(Divisor))
    return ldexp(A, Shift);
  Rescale = IsTiny(static_cast<long double>(Dividend) / Divisor);
  if (IsTiny(1.0L / Divisor))
    return !Rescale || A == Divisor ? ldexp(A, -Shift) : A;
  if (Rescale)
    return A == Dividend ? ldexp(A, Shift) : A;
  return exponent(Dividend) <= Limits<T>::digits ? ldexp(A, Shift) : A;
}

/// Undoes that scaling before the one rounding.
template <typename T> static T divisionStep(T A, T B, T C, bool Rescale) {
  if (!Rescale)
    return std::fma(A, B, C);
  constexpr auto Nearest = APFloat::rmNearestTiesToEven;
  bool Inexact;
  APFloat Wide[] = {APFloat(A), APFloat(B), APFloat(C)};
  for (APFloat &Value : Wide)
    Value.convert(APFloat::IEEEquad(), Nearest, &Inexact);
  Wide[0].fusedMultiplyAdd(Wide[1], Wide[2], Nearest);
  APFloat Result = scalbn(
      Wide[0], fabs(C) >= 2 ? DivisionShift<T> : -DivisionShift<T>, Nearest);
  Result.convert(APFloat(A).getSemantics(), Nearest, &Inexact);
  return Result.convertToDouble();
}

template <typename T>
static T divisionFixup(T Quotient, T Divisor, T Dividend) {
  if (!std::isfinite(Divisor) || !std::isfinite(Dividend) || Divisor == 0 ||
      Dividend == 0)
    return Dividend / Divisor;
  T Size = std::isfinite(Quotient) ? fabs(Quotient) : Limits<T>::infinity();
  if (exponent(Dividend) - exponent(Divisor) <
      Limits<T>::min_exponent - Limits<T>::digits - 1)
    Size = 0;
  return signbit(Divisor) != signbit(Dividend) ? -Size : Size;
}

/// 53 bits of 2/pi, from those that matter to the range reduction of A.
static double twoOverPi(double A, unsigned Segment) {
  static constexpr uint64_t Bits[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
      0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c,
      0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
      0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
      0x56033046fc7b6bab};
  int First = Segment % 32 * 53 + std::max(exponent(A) - 1077, 0);
  uint64_t Digits = 0;
  for (int At = First; At != First + 53; ++At)
    Digits = Digits * 2 + (At <= 1200 && Bits[At / 64] >> (63 - At % 64) & 1);
  return ldexp(double(Digits), -53 - First + (exponent(A) >= 1968 ? 128 : 0));
}

#define COMMON(N, T, Fraction, Exponent)                                       \
  COMPARE("f" #N, T),                                                          \
      OP2("cmp_class_f" #N, SetsFlag | KeepsDenormals, None, T, B32,           \
          Flag = B >> classify(L.Sources[0][Lane], N, Fraction) & 1),          \
      BINARY("v_add_f" #N, T, A + B), BINARY("v_mul_f" #N, T, A *B),           \
      BINARY("v_min_f" #N, T, MIN(A, B)), BINARY("v_max_f" #N, T, MAX(A, B)),  \
      BINARY("v_minimum_f" #N, T, isnan(A) || isnan(B) ? A + B : MIN(A, B)),   \
      BINARY("v_maximum_f" #N, T, isnan(A) || isnan(B) ? A + B : MAX(A, B)),   \
      OP3("v_fma_f" #N, KeepsHalf, T, T, T, T, std::fma(A, B, C)),             \
      OP3("v_fmac_f" #N, KeepsHalf | Accumulates, T, T, T, T,                  \
          std::fma(A, B, C)),                                                  \
      OP3("v_div_fixup_f" #N, KeepsHalf, T, T, T, T, divisionFixup(A, B, C)),  \
      UNARY("v_trunc_f" #N, T, std::trunc(A)),                                 \
      UNARY("v_ceil_f" #N, T, std::ceil(A)),                                   \
      UNARY("v_floor_f" #N, T, std::floor(A)),                                 \
      UNARY("v_rndne_f" #N, T, roundeven(A)),                                  \
      UNARY("v_fract_f" #N, T, fraction<decltype(A)>(A, 0x1p-##Fraction)),     \
      UNARY("v_frexp_mant_f" #N, T, mantissaOf(A)),                            \
      OP1("v_frexp_exp_i" #Exponent "_f" #N, 0, I##Exponent, T,                \
          exponentOf(A)),                                                      \
      OP2("v_ldexp_f" #N, 0, T, T, I##Exponent, ldexp(A, int(B)))

/// Approximate is how the type's transcendental instructions treat denormals.
#define NARROW(N, T, Approximate)                                              \
  BINARY("v_sub_f" #N, T, A - B), BINARY("v_subrev_f" #N, T, B - A),           \
      OP3("v_mad_f" #N, Unfused, T, T, T, T, mad(A, B, C)),                    \
      OP3("v_madak_f" #N, Unfused, T, T, T, T, mad(A, B, C)),                  \
      OP3("v_madmk_f" #N, Unfused, T, T, T, T, mad(A, B, C)),                  \
      OP3("v_mac_f" #N, Unfused | Accumulates, T, T, T, T, mad(A, B, C)),      \
      TERNARY("v_fmaak_f" #N, T, std::fma(A, B, C)),                           \
      TERNARY("v_fmamk_f" #N, T, std::fma(A, B, C)),                           \
      TERNARY("v_minmax_f" #N, T, MAX(MIN(A, B), C)),                          \
      TERNARY("v_maxmin_f" #N, T, MIN(MAX(A, B), C)),                          \
      OP3("v_min3_f" #N, KeepsHalf, T, T, T, T, MIN(MIN(A, B), C)),            \
      OP3("v_max3_f" #N, KeepsHalf, T, T, T, T, MAX(MAX(A, B), C)),            \
      OP3("v_med3_f" #N, KeepsHalf, T, T, T, T,                                \
          isnan(A) || isnan(B) || isnan(C)                                     \
              ? MIN(MIN(A, B), C)                                              \
              : MAX(MIN(A, B), MIN(MAX(A, B), C))),                            \
      OP1("v_rcp_f" #N, Approximate, T, T, 1 / A),                             \
      OP1("v_sqrt_f" #N, Approximate, T, T, std::sqrt(A)),                     \
      OP1("v_rsq_f" #N, Approximate, T, T, 1 / std::sqrt(double(A))),          \
      OP1("v_exp_f" #N, Approximate, T, T, std::exp2(A)),                      \
      OP1("v_log_f" #N, Approximate, T, T, std::log2(A)),                      \
      UNARY("v_sin_f" #N, T, sine(A, 0)),                                      \
      UNARY("v_cos_f" #N, T, sine(A, 0.25)),                                   \
      OP2("v_cvt_pknorm_i16_f" #N, 0, B32, T, T,                               \
          normalize<int16_t>(A) | uint32_t(normalize<int16_t>(B)) << 16),      \
      OP2("v_cvt_pknorm_u16_f" #N, 0, B32, T, T,                               \
          normalize<uint16_t>(A) | uint32_t(normalize<uint16_t>(B)) << 16)

#define WIDE(N, T)                                                             \
  OP3("v_div_scale_f" #N, SetsFlag, T, T, T, T, divisionScale(A, B, C, Flag)), \
      OP3("v_div_fmas_f" #N, ReadsFlag | KeepsDenormals, T, T, T, T,           \
          divisionStep(A, B, C, Flag)),                                        \
      OP1("v_cvt_f" #N "_i32", 0, T, I32, A),                                  \
      OP1("v_cvt_f" #N "_u32", 0, T, U32, A),                                  \
      OP1("v_cvt_i32_f" #N, 0, I32, T, saturate<int32_t>(A)),                  \
      OP1("v_cvt_u32_f" #N, 0, U32, T, saturate<uint32_t>(A)),                 \
      BINARY("atomic_add_f" #N, T, A + B),                                     \
      BINARY("atomic_min_f" #N, T, MIN(A, B)),                                 \
      BINARY("atomic_max_f" #N, T, MAX(A, B)),                                 \
      TERNARY("atomic_cmpst_f" #N, T, A == B ? C : A)

/// The binding adds the suffix on gfx12.
#define BYTES(Name, Suffix, ...)                                               \
  OP1("v_cvt_f32_" Name Suffix, 0, F32, B32,                                   \
      widenFloat(A, getByteFloat(__VA_ARGS__))),                               \
      OP1("v_cvt_pk_f32_" Name Suffix, 0, B64, B32,                            \
          Make_64(F32::put(widenFloat(A >> 8, getByteFloat(__VA_ARGS__))),     \
                  F32::put(widenFloat(A, getByteFloat(__VA_ARGS__))))),        \
      OP2("v_cvt_pk_" Name "_f32" Suffix, KeepsHalf, B16, F32, F32,            \
          narrowFloat(A, getByteFloat(__VA_ARGS__)) |                          \
              narrowFloat(B, getByteFloat(__VA_ARGS__)) << 8),                 \
      OP2("v_cvt_sr_" Name "_f32" Suffix, 0, B32, F32, B32,                    \
          roundByChance(A, B, getByteFloat(__VA_ARGS__)))

#define BYTE_DOT(Names, First, Second)                                         \
  OP3("v_dot4_f32_" Names "_ocp", 0, F32, B32, B32, F32,                       \
      dot(A, getByteFloat(First, true), B, getByteFloat(Second, true)) + C)

/// The face of a cube that a direction points at, the place on that face, and
/// twice the longest coordinate.
static std::array<float, 4> findOnCube(float X, float Y, float Z) {
  if (std::abs(Z) >= std::abs(X) && std::abs(Z) >= std::abs(Y))
    return {Z < 0 ? 5.0F : 4.0F, Z < 0 ? -X : X, -Y, 2 * Z};
  if (std::abs(Y) >= std::abs(X))
    return {Y < 0 ? 3.0F : 2.0F, X, Y < 0 ? -Z : Z, 2 * Y};
  return {X < 0 ? 1.0F : 0.0F, X < 0 ? Z : -Z, -Y, 2 * X};
}

constexpr unsigned Unfused = FlushesDenormals | KeepsHalf;

// clang-format off
static constexpr Operation Operations[] = {
    COMMON(16, F16, 10, 16),
    COMMON(32, F32, 23, 32),
    COMMON(64, F64, 52, 32),
    NARROW(16, F16, 0),
    NARROW(32, F32, FlushesDenormals),
    WIDE(32, F32),
    WIDE(64, F64),

    UNARY("v_rcp_f64", F64, estimate(1 / A)),
    UNARY("v_sqrt_f64", F64, estimate(std::sqrt(A))),
    UNARY("v_rsq_f64", F64, estimate(1 / std::sqrt(A))),
    OP2("v_trig_preop_f64", 0, F64, F64, B32, twoOverPi(A, B)),
    OP1("v_rcp_iflag_f32", FlushesDenormals, F32, F32, 1 / A),
    OP1("v_exp_legacy_f32", FlushesDenormals, F32, F32, std::exp2(A)),
    OP1("v_log_legacy_f32", FlushesDenormals, F32, F32, std::log2(A)),
    BINARY("v_mul_legacy_f32", F32, legacyProduct(A, B)),
    TERNARY("v_fma_legacy_f32", F32, A == 0 || B == 0 ? C : std::fma(A, B, C)),
  OP3("v_fmac_legacy_f32", Accumulates, F32, F32, F32, F32,
      A == 0 || B == 0 ? C : std::fma(A, B, C)),
  OP3("v_mad_legacy_f32", FlushesDenormals, F32, F32, F32, F32, flushed(legacyProduct(A, B)) + C),
    OP3("v_mad_legacy_f16", FlushesDenormals, F16, F16, F16, F16, mad(A, B, C)),
    TERNARY("v_fma_legacy_f16", F16, std::fma(A, B, C)),
    TERNARY("v_div_fixup_legacy_f16", F16, divisionFixup(A, B, C)),
    OP3("v_dot2_f32_f16", FlushesDenormals, F32, B32, B32, F32, dot(A, B, C)),
    OP3("v_dot2acc_f32_f16", FlushesDenormals | Accumulates, F32, B32, B32, F32,
      dot(A, B, C)),
    OP3("v_dot2c_f32_f16", FlushesDenormals | Accumulates, F32, B32, B32, F32, dot(A, B, C)),
    TERNARY("v_cubeid_f32", F32, findOnCube(A, B, C)[0]),
    TERNARY("v_cubesc_f32", F32, findOnCube(A, B, C)[1]),
    TERNARY("v_cubetc_f32", F32, findOnCube(A, B, C)[2]),
    TERNARY("v_cubema_f32", F32, findOnCube(A, B, C)[3]),
    BINARY("atomic_pk_add_f16", B32, addHalves(A, B)),
    BINARY("atomic_pk_add_bf16", B32, addBrains(A, B)),
    OP3("v_dot2_f16_f16", 0, F16, B32, B32, F16, dot(A, B, C)),
    OP3("v_dot2_f32_bf16", FlushesDenormals, F32, B32, B32, F32, dotBrains(A, B) + C),
    OP3("v_dot2_bf16_bf16", 0, B16, B32, B32, B16,
        narrowFloat(dotBrains(A, B) + widenFloat(C, APFloat::BFloat()), APFloat::BFloat())),
    BYTES("fp8", "", false, false), BYTES("fp8", "_ocp", false, true),
    BYTES("bf8", "", true, false), BYTES("bf8", "_ocp", true, true),
    BYTE_DOT("fp8_fp8", false, false), BYTE_DOT("fp8_bf8", false, true),
    BYTE_DOT("bf8_fp8", true, false), BYTE_DOT("bf8_bf8", true, true),

    OP1("v_cvt_f16_f32", 0, F16, F32, A),
    OP1("v_cvt_f32_f16", 0, F32, F16, A),
    OP1("v_cvt_f32_f64", 0, F32, F64, A),
    OP1("v_cvt_f64_f32", 0, F64, F32, A),
    OP1("v_cvt_f16_i16", 0, F16, I16, A),
    OP1("v_cvt_f16_u16", 0, F16, U16, A),
    OP1("v_cvt_i16_f16", 0, I16, F16, saturate<int16_t>(A)),
    OP1("v_cvt_u16_f16", 0, U16, F16, saturate<uint16_t>(A)),
    OP1("v_cvt_norm_i16_f16", 0, B16, F16, normalize<int16_t>(A)),
    OP1("v_cvt_norm_u16_f16", 0, B16, F16, normalize<uint16_t>(A)),
    OP1("v_cvt_flr_i32_f32", 0, I32, F32, saturate<int32_t>(std::floor(A))),
    OP1("v_cvt_rpi_i32_f32", 0, I32, F32, saturate<int32_t>(std::floor(A + 0.5))),
    OP1("v_cvt_off_f32_i4", 0, F32, B32, SignExtend32<4>(A) / 16.0f),
    OP1("v_cvt_f32_ubyte0", 0, F32, B32, A & 255),
    OP1("v_cvt_f32_ubyte1", 0, F32, B32, A >> 8 & 255),
    OP1("v_cvt_f32_ubyte2", 0, F32, B32, A >> 16 & 255),
    OP1("v_cvt_f32_ubyte3", 0, F32, B32, A >> 24),
    OP3("v_cvt_pk_u8_f32", 0, B32, F32, B32, B32, (C & ~(255u << B % 4 * 8)) | uint32_t(saturate<uint8_t>(roundeven(A))) << B % 4 * 8),
    OP2("v_cvt_pkrtz_f16_f32", 0, B32, F32, F32, halfTowardZero(A) | halfTowardZero(B) << 16),
    OP2("v_pack_b32_f16", 0, B32, F16, F16, uint16_t(L.Sources[0][Lane]) | L.Sources[1][Lane] << 16),
};
// clang-format on

ArrayRef<Operation> sim::floatOperations() { return Operations; }
