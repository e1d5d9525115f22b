// Floats of each width, with source modifiers and constants, and operands in different banks.
// FLAGS: -cl-std=CL2.0 -cl-fp32-correctly-rounded-divide-sqrt
// ORACLE: host

#include "Inputs/record.h"

#define ABS __builtin_elementwise_abs
#define FMA __builtin_elementwise_fma
#define OVERLOAD INLINE __attribute__((overloadable))

// NaNs differ by machine.
OVERLOAD ulong bits(half x) { return x == x ? as_ushort(x) : 1; }
OVERLOAD ulong bits(float x) { return x == x ? as_uint(x) : 1; }
OVERLOAD ulong bits(double x) { return x == x ? as_ulong(x) : 1; }
// The host rounds halves only when it assigns them.
#define REAL(T, ...) ({ T rounded = (__VA_ARGS__); RECORD(bits(rounded)); })
#define EACH(T, CASE) CASE(T, a, b); CASE(T, own, a); CASE(T, b, own)

#define SUMS(T, x, y) REAL(T, -ABS(x) + y); REAL(T, ABS(x) - ABS(y)); REAL(T, x * -y)
#define QUOTIENTS(T, x, y) REAL(T, -x / ABS(y)); REAL(T, __builtin_elementwise_sqrt(ABS(y)))
#define SIGNS(T, x, y) REAL(T, x < y ? -x : ABS(y)); REAL(T, -ABS(y)); REAL(T, y == y ? __builtin_elementwise_copysign(x, -y) : x)
#define COMPARES(T, x, y) RECORD((-x < ABS(y)) + 2 * !(x >= -y) + 4 * (x != y) + 8 * (ABS(y) == (T)INFINITY))
#define CONSTANTS(T, x, y) REAL(T, x * (T)-4); REAL(T, y + (T)0.1f); REAL(T, (T)-0.0f - y); REAL(T, (T)1000 * y); RECORD(y > (T)100.5f)
#define ROUNDING(T, x, y) REAL(T, __builtin_elementwise_floor(-y)); REAL(T, __builtin_elementwise_rint(y)); REAL(T, __builtin_elementwise_trunc(ABS(y)))
#define FUSED(T, x, y) REAL(T, FMA(-x, ABS(y), -a)); REAL(T, FMA(y, (T)3.25f, (T)-17))
#define INTEGERS(T, x, y) if (ABS(y) < (T)3e4f) RECORD((int)-y + (uint)ABS(y) * 3 + (long)y * 5 + (short)y * 7)

INLINE void halves(BUFFERS, half own, half a, half b) {
  EACH(half, SUMS);
  EACH(half, QUOTIENTS);
  EACH(half, SIGNS);
  EACH(half, COMPARES);
  EACH(half, CONSTANTS);
  EACH(half, ROUNDING);
  EACH(half, INTEGERS);
  REAL(float, -(float)ABS(own) * (float)a);
  REAL(double, (double)-own + (double)b);
  half2 pair = (half2)(own, a) * -(half2)(b, own);
  pair = pair.yx + (half2)(1, 0.1f);
  REAL(half, pair.x), REAL(half, pair.y);
}

INLINE void singles(BUFFERS, float own, float a, float b) {
  EACH(float, SUMS);
  EACH(float, QUOTIENTS);
  EACH(float, SIGNS);
  EACH(float, COMPARES);
  EACH(float, CONSTANTS);
  EACH(float, ROUNDING);
  EACH(float, FUSED);
  EACH(float, INTEGERS);
  REAL(double, -(double)ABS(own) * (double)a);
  REAL(half, -ABS(own));
  REAL(float, own * 0x1.45f306p-3f);
}

INLINE void doubles(BUFFERS, double own, double a, double b) {
  EACH(double, SUMS);
  EACH(double, QUOTIENTS);
  EACH(double, SIGNS);
  EACH(double, COMPARES);
  EACH(double, CONSTANTS);
  EACH(double, ROUNDING);
  EACH(double, FUSED);
  EACH(double, INTEGERS);
  REAL(float, -own);
  REAL(double, own * 0x1.45f306dc9c882p-3 + 0x1p-1074);
}

constant double edges[8] = {0, -0.0, INFINITY, __builtin_nan(""), 0x1p-20, -0x1.8p-140, 0x1.4p-1060, 0x1.fp126};

INLINE double pick(constant uint *given, uint index) {
  return index < 8 ? edges[index] : (int)given[index] * 0x1p-25;
}

kernel void test(BUFFERS) {
  double own = pick(given, ID);
  for (uint trip = 0; trip < 3 + given[0] % 16; ++trip) {
    double a = pick(given, trip), b = pick(given, 11 - trip);
    float narrow_own = own, narrow_a = a, narrow_b = b;
    halves(out, given, narrow_own, narrow_a, narrow_b);
    singles(out, given, narrow_own, narrow_a, narrow_b);
    doubles(out, given, own, a, b);
    ulong whole = (ulong)given[trip] * given[ID] >> ID;
    REAL(float, whole), REAL(float, (long)-whole), REAL(double, whole), REAL(double, (int)whole);
    // A uniform float steers a branch, and indexes scalar memory.
    if (ABS(a) < 60)
      RECORD(given[(uint)ABS(a)]);
  }
}
