// Arithmetic on two 16-bit elements at once gives what it does on each alone.

#include "../OpenCL/Inputs/check.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define EACH(name) __builtin_elementwise_##name
// The elements of the second form go through memory, so that they stay apart.
#define SAME(T, whole, alone)                               \
  for (uint i = 0; i != 4; ++i) {                           \
    T##4 A = as_##T##4(first), B = as_##T##4(second);       \
    volatile T a = A[i], b = B[i];                          \
    T got = (whole)[i], wanted = alone;                     \
    CHECK(as_ushort(got) == as_ushort(wanted) || (got != got && wanted != wanted)); \
  }

NOINLINE half2 horner(half2 x, uint steps) {
  half2 sum = (half2)(1, -1);
  for (uint step = 0; step != steps; ++step)
    sum = step == 2 ? -sum : EACH(fma)(sum, x, (half2)(0.5, 3));
  return sum;
}

kernel void test(global uint *out) {
  BEGIN;
  ulong first = (id + 1) * 0x9e3779b97f4a7c15, second = (id + 5) * 0xd1b54a32d192ed03;
  SAME(half, A + B, a + b) SAME(half, A - B, a - b) SAME(half, A * -B, a * -b)
  SAME(half, EACH(fma)(A, B, EACH(abs)(A)), fma(a, b, fabs(a)))
  SAME(half, EACH(min)(A, B), fmin(a, b)) SAME(half, EACH(max)(A, (half4)(2)), fmax(a, (half)2))
  SAME(short, A + B, a + b) SAME(short, A - (short4)(1, -2, 300, 0), a - ((short4)(1, -2, 300, 0))[i])
  SAME(ushort, A * B ^ A, (uint)a * b ^ a) SAME(ushort, A << B, a << b % 16)
  SAME(ushort, A >> B, a >> b % 16) SAME(short, A >> B, a >> (b & 15))
  SAME(short, EACH(min)(A, B), min(a, b)) SAME(short, EACH(max)(A, B), max(a, b))
  SAME(ushort, EACH(min)(A, B), min(a, b)) SAME(ushort, EACH(max)(A, B), max(a, b))
  SAME(short, EACH(add_sat)(A, B), add_sat(a, b)) SAME(short, EACH(sub_sat)(A, B), sub_sat(a, b))
  SAME(ushort, EACH(add_sat)(A, B), add_sat(a, b)) SAME(ushort, EACH(sub_sat)(A, B), sub_sat(a, b))

  half2 sum = horner((half2)(2, 1), 3 + id % 2);
  CHECK(sum.x == (id % 2 ? -10.5h : -5.5h) && sum.y == (id % 2 ? -2 : -5));
  END;
}
