// Conversions that round as FPSCR says, which is to the nearest even number at first.
// CELLS: ^(armhf|thumb)\.

#include "../Inputs/check.h"

#define WORD(...) __builtin_bit_cast(int, __VA_ARGS__)

int main(void) {
  CHECK(WORD(__builtin_arm_vcvtr_d(OPAQUE(-2.75), 0)) == -3);
  CHECK(WORD(__builtin_arm_vcvtr_d(OPAQUE(4000000000.5), 1)) == (int)4000000000U);
  CHECK(WORD(__builtin_arm_vcvtr_f(OPAQUE(-2.5F), 0)) == -2);
  CHECK(WORD(__builtin_arm_vcvtr_f(OPAQUE(3.5F), 1)) == 4);
}
