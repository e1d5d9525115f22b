// Constrained operations see the rounding mode, and raise their flags, where the program says.

// CELLS: ^(armhf|thumb|neon|m4-pic|v8|hexagon)\.
// FLAGS: -Xclang -fexperimental-strict-floating-point -ffp-model=strict -fno-math-errno

#include "Inputs/check.h"
#include <fenv.h>

static int raised(void) {
  int flags = fetestexcept(FE_INVALID | FE_OVERFLOW | FE_INEXACT);
  feclearexcept(FE_ALL_EXCEPT);
  return flags;
}

NOINLINE float twice(float a, float b) {
  fesetround(FE_DOWNWARD);
  float low = a + b;
  fesetround(FE_UPWARD);
  float high = a + b;
  fesetround(FE_TONEAREST);
  return high - low;
}

int main(void) {
  float one = 1, huge = 0x1p127f, nan = __builtin_nanf("");
  CHECK(twice(1, 0x1p-30f) == 0x1p-23f);
  raised();
  (void)(huge * huge);
  CHECK(raised() == (FE_OVERFLOW | FE_INEXACT));
  CHECK(!(nan == one) && !raised());
  CHECK(!(nan < one) && raised() == FE_INVALID);
  CHECK(one < huge && !raised());
  CHECK((int)(one * 2.5f) == 2 && (float)(long long)(one * 7) == 7 && (double)one / 4 == 0.25);
  CHECK(__builtin_sqrtf(one * 9) == 3 && __builtin_floor(one * 2.5) == 2);
  CHECK(__builtin_fmaf(one, 3, 4) == 7 && __builtin_lrintf(one * 2.5f) == 2);
#ifdef __arm__
  CHECK(__builtin_flt_rounds() == 1);
  fesetround(FE_DOWNWARD);
  CHECK(__builtin_flt_rounds() == 3);
  extern void set_rounding(int) __asm__("llvm.set.rounding");
  set_rounding(0);
  CHECK(fegetround() == FE_TOWARDZERO);
#endif
}
