// llvm.pow is within two units of the library's double, and has C's special cases.

#include "../OpenCL/Inputs/check.h"

#define POW(x, y) __builtin_powf(OPAQUE((float)(x)), OPAQUE((float)(y)))
#define IS(x, y) (as_uint(x) == as_uint((float)(y)))
int exponent_of(half) __asm__("llvm.amdgcn.frexp.exp.i32.f16");

kernel void test(global uint *out) {
  BEGIN;
  float bases[] = {1 + id * 0x1p-20f, 0.7f + id / 80.f, id * 1e3f + 3, (id + 1) * 0x1p-140f};
  float powers[] = {1e6f, id - 90.5f, id / -9.f, 0.25f};
  for (int i = 0; i < 4; ++i) {
    float exact = pow((double)bases[i], (double)powers[i]);
    CHECK(abs_diff(as_int(POW(bases[i], powers[i])), as_int(exact)) <= 2);
  }
  CHECK(POW(-2, 3) == -8 && POW(-2, -2) == 0.25f && isnan(POW(-2, 0.5f)));
  CHECK(POW(NAN, 0) == 1 && POW(1, NAN) == 1 && POW(-1, INFINITY) == 1);
  CHECK(isnan(POW(-1, NAN)) && isnan(POW(NAN, 1)) && isnan(POW(-1, 0.5f)));
  CHECK(IS(POW(-0.f, 3), -0.f) && POW(-0.f, -3) == -INFINITY && IS(POW(-0.f, 0.5f), 0));
  CHECK(POW(-INFINITY, 0.5f) == INFINITY && IS(POW(-INFINITY, -1), -0.f));
  CHECK(IS(POW(0.5f, INFINITY), 0) && POW(-3, INFINITY) == INFINITY && POW(9, 99) == INFINITY);
  CHECK(exponent_of(OPAQUE((half)0.125f)) == -2);
  END;
}
