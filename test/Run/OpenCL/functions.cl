// One built-in function of each form: the overloads that only the mangled name tells apart,
// scalars that spread over vectors, results through pointers, and conversions.

#include "Inputs/check.h"

#define SAME(a, ...) CHECK(all((a) == (__VA_ARGS__)))

// A program's own overload is not the built-in.
NOINLINE __attribute__((overloadable)) int sin(int degrees) { return degrees + 1; }

kernel void test(global uint *out) {
  BEGIN;
  int minus = OPAQUE(-3);
  float4 reals = OPAQUE((float4)(-1.5f, 2.5f, 3e9f, NAN));
  CHECK(max(minus, 2) == 2 && max((uint)minus, 2u) == -3u && abs(minus) == 3 && sin(minus) == -2);
  CHECK(mul_hi(minus, 2) == -1 && mul_hi((uint)minus, 2u) == 1 && hadd(minus, 0) == -2);
  CHECK(upsample((char)minus, (uchar)1) == -767 && rotate(minus, 1) == -5 && clz(id + 1u) > 24);
  CHECK(add_sat((uchar)minus, (uchar)9) == 255 && mad24(minus, 2, 1) == -5 && popcount(minus) == 31);
  SAME(clamp((int3)(minus, 1, 9), 0, 5), (int3)(0, 1, 5));
  SAME(fmax(reals, 2.0f), (float4)(2, 2.5f, 3e9f, 2));
  SAME(step(0.0f, reals.xy), (float2)(0, 1));
  SAME(ldexp(reals.xy, 2), (float2)(-6, 10));
  SAME(cross((float3)(reals.xy, 0), (float3)(0, 0, 2)), (float3)(5, 3, 0));
  CHECK(dot(reals.xy, reals.yx) == -7.5f && dot(reals.x, reals.y) == -3.75f);

  int2 exponents;
  float2 whole;
  SAME(frexp(reals.xy, &exponents), (float2)(-0.75f, 0.625f));
  SAME(exponents, (int2)(1, 2));
  SAME(fract(reals.xy, &whole), (float2)0.5f);
  SAME(whole, (float2)(-2, 2));

  SAME(isnan(reals), (int4)(0, 0, 0, -1));
  SAME(isless(convert_double2(reals.xy), (double2)0), (long2)(-1, 0));
  CHECK(isnotequal(reals.w, reals.w) == 1 && signbit(reals.x) == 1 && !isfinite(reals.w));
  CHECK(any((char2)(1, minus)) && !all((char2)(1, minus)) && all(minus));
  SAME(select((int2)7, (int2)8, (int2)(minus, 1)), (int2)(8, 7));
  SAME(shuffle(reals.xy, (uint4)(1, 0, 1, 0)), reals.yxyx);

  SAME(convert_int3_sat_rte(reals.xyz), (int3)(-2, 2, INT_MAX));
#ifndef __AMDGPU__ // ROCm's library makes INT_MIN of a NaN.
  SAME(convert_int4_sat_rte(reals), (int4)(-2, 2, INT_MAX, 0));
#endif
  SAME(convert_uchar4_sat_rtp(reals), (uchar4)(0, 3, 255, 0));
  SAME(convert_int2_rtn(reals.xy), (int2)(-2, 2));
  CHECK(convert_uint_sat(minus) == 0 && convert_int_sat((uint)minus) == INT_MAX);
  CHECK(convert_char_sat(minus * 100) == -128 && convert_ulong_sat((char)minus) == 0);
  CHECK(convert_long((uint)minus) == 4294967293 && convert_ushort_sat((uint)minus) == 65535);
  CHECK(convert_float_rtz(OPAQUE(16777219)) == 16777218 && convert_float_rtp(OPAQUE(16777217u)) == 16777218);

  ushort halves[8] = {0};
  vstore_half2_rtp((float2)(reals.y, 1.0001f), 1, (half *)halves);
  vstorea_half3((float3)reals.x, 1, (half *)halves);
  CHECK(halves[2] == 0x4100 && halves[3] == 0x3c01 && halves[6] == 0xbe00);
  CHECK(vload_half(2, (half *)halves) == 2.5f && vloada_half3(1, (half *)halves).z == -1.5f);
  vstore3((ushort3)(7, 8, 9), 1, halves);
  SAME(vload2(2, halves), (ushort2)(8, 9));
  END;
}
