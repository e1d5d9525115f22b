// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A fused multiply-add, which Vulkan does not promise, and what libclc lacks.

#include "library.h"

// Boldo and Melquiond's way: the product as a sum of two, and a sum that is
// rounded to odd. It is exact unless something overflows or underflows, so fma
// itself scales its operands, and libclc's own uses do without.
#define FUSED(T, I, DIGITS)                                                    \
  HELPER T high_half(T x) {                                                    \
    I unit = (I)1 << (DIGITS + 1) / 2;                                         \
    return as_##T(as_##I(x) + unit / 2 & -unit);                               \
  }                                                                            \
  HELPER T lost_in_sum(T a, T b) {                                             \
    T sum = a + b, added = sum - a;                                            \
    return (a - (sum - added)) + (b - added);                                  \
  }                                                                            \
  __attribute__((always_inline)) T __fuse_##T(T a, T b, T c) {                 \
    T ah = high_half(a), al = a - ah, bh = high_half(b), bl = b - bh;          \
    T product = a * b, sum = product + c;                                      \
    T first = ah * bh - product + ah * bl + al * bh + al * bl;                 \
    T second = lost_in_sum(product, c), lost = lost_in_sum(first, second);     \
    I rest = as_##I(first + second);                                           \
    if (lost != 0)                                                             \
      rest = rest - ((rest ^ as_##I(lost)) < 0) | 1;                           \
    return as_##T(rest) != 0 && isfinite(as_##T(rest)) ? sum + as_##T(rest) : sum; \
  }                                                                            \
  BUILTIN T fma(T a, T b, T c) {                                               \
    if (!isfinite(a) || !isfinite(b) || a == 0 || b == 0)                      \
      return a * b + c;                                                        \
    if (c == 0)                                                                \
      return a * b;                                                            \
    int ea, eb, ec;                                                            \
    T ma = frexp(a, &ea), mb = frexp(b, &eb), mc = frexp(c, &ec);              \
    int apart = ec - ea - eb;                                                  \
    if (!isfinite(c) || apart > DIGITS + 2)                                    \
      return c;                                                                \
    mc = ldexp(mc, max(apart, -2 * DIGITS - 4));                               \
    return ldexp(__fuse_##T(ma, mb, mc), ea + eb);                             \
  }
FUSED(float, int, 24)
FUSED(double, long, 53)

#define FMA(N, T)                                                              \
  BUILTIN T##N fma(T##N a, T##N b, T##N c) {                                   \
    _Pragma("unroll") for (int i = 0; i != N; ++i) a[i] = fma(a[i], b[i], c[i]); \
    return a;                                                                  \
  }
EACH_LENGTH(FMA, float)
EACH_LENGTH(FMA, double)

#define INTEGERS(N, T)                                                         \
  BUILTIN T##N mad_hi(T##N a, T##N b, T##N c) { return mul_hi(a, b) + c; }     \
  BUILTIN T##N ctz(T##N x) { return popcount((T##N)(~x & x - (T##N)1)); }
EACH_INTEGER(EACH_SHAPE, INTEGERS)

// libclc's saturating conversions, which have been renamed, forget the NaNs.
#define SATURATE(TO, FROM, ROUNDING)                                           \
  __attribute__((overloadable)) TO Convert_##TO##_sat##ROUNDING(FROM);         \
  BUILTIN TO convert_##TO##_sat##ROUNDING(FROM x) {                            \
    return Convert_##TO##_sat##ROUNDING(x == x ? x : 0);                       \
  }
#define ROUNDINGS(TO, FROM)                                                    \
  SATURATE(TO, FROM, ) SATURATE(TO, FROM, _rte) SATURATE(TO, FROM, _rtz)       \
  SATURATE(TO, FROM, _rtp) SATURATE(TO, FROM, _rtn)
#define SATURATIONS(N, T) ROUNDINGS(T##N, float##N) ROUNDINGS(T##N, double##N)
EACH_INTEGER(EACH_SHAPE, SATURATIONS)

#define SMOOTHSTEP(N, _)                                                       \
  BUILTIN double##N smoothstep(double from, double to, double##N x) {          \
    return smoothstep((double##N)from, (double##N)to, x);                      \
  }
EACH_LENGTH(SMOOTHSTEP)
