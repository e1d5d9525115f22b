// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// libclc has no functions of halves, so they are computed as floats.

#include "library.h"

EACH_LENGTH(LOAD, half, constant)
EACH_LENGTH(MOVES, half, global)
EACH_LENGTH(MOVES, half, local)
EACH_LENGTH(MOVES, half, private)
EACH_LENGTH(MOVES, half, generic)

#define SHUFFLE(M, N)                                                          \
  BUILTIN half##N shuffle(half##M x, ushort##N mask) { return as_half##N(shuffle(as_ushort##M(x), mask)); } \
  BUILTIN half##N shuffle2(half##M x, half##M y, ushort##N mask) {             \
    return as_half##N(shuffle2(as_ushort##M(x), as_ushort##M(y), mask));       \
  }
#define SHUFFLES(M) SHUFFLE(M, 2) SHUFFLE(M, 4) SHUFFLE(M, 8) SHUFFLE(M, 16)
SHUFFLES(2) SHUFFLES(4) SHUFFLES(8) SHUFFLES(16)

BUILTIN float convert_float(half x) { return x; }
BUILTIN half convert_half(float x) { return x; }
#define CONVERSIONS(N, _)                                                      \
  BUILTIN float##N convert_float##N(half##N x) { return __builtin_convertvector(x, float##N); } \
  BUILTIN half##N convert_half##N(float##N x) { return __builtin_convertvector(x, half##N); }
EACH_LENGTH(CONVERSIONS)

#define WIDE(N, x) convert_float##N(x)
#define UNARY(N, NAME) BUILTIN half##N NAME(half##N x) { return convert_half##N(NAME(WIDE(N, x))); }
#define BINARY(N, NAME)                                                        \
  BUILTIN half##N NAME(half##N x, half##N y) { return convert_half##N(NAME(WIDE(N, x), WIDE(N, y))); }
#define TERNARY(N, NAME)                                                       \
  BUILTIN half##N NAME(half##N x, half##N y, half##N z) {                      \
    return convert_half##N(NAME(WIDE(N, x), WIDE(N, y), WIDE(N, z)));          \
  }
#define TEST(N, NAME) BUILTIN short##N NAME(half##N x) { return convert_short##N(NAME(WIDE(N, x))); }
#define TESTS(N, _) TEST(N, isfinite) TEST(N, isinf) TEST(N, isnan) TEST(N, signbit)
EACH_LENGTH(TESTS)
#define SCALAR_TEST(NAME) BUILTIN int NAME(half x) { return NAME((float)x); }
SCALAR_TEST(isfinite) SCALAR_TEST(isinf) SCALAR_TEST(isnan) SCALAR_TEST(signbit)
#define FUNCTIONS(N, _)                                                        \
  UNARY(N, acos) UNARY(N, asin) UNARY(N, atan) UNARY(N, ceil) UNARY(N, cos) UNARY(N, erf) UNARY(N, exp) \
  UNARY(N, exp2) UNARY(N, fabs) UNARY(N, floor) UNARY(N, log) UNARY(N, log2) UNARY(N, rint) UNARY(N, round) \
  UNARY(N, rsqrt) UNARY(N, sin) UNARY(N, sqrt) UNARY(N, tan) UNARY(N, tanh) UNARY(N, trunc) \
  BINARY(N, atan2) BINARY(N, copysign) BINARY(N, fmax) BINARY(N, fmin) BINARY(N, fmod) BINARY(N, max) \
  BINARY(N, min) BINARY(N, pow) TERNARY(N, clamp) TERNARY(N, mad) TERNARY(N, mix)
EACH_SHAPE(FUNCTIONS)
