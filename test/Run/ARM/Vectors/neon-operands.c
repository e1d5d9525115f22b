// Assembly finds a vector's first lane at the bottom of its register, in either byte order, and
// arm_acle.h reaches registers by name.
// CELLS: simd

#include <arm_acle.h>
#include <arm_neon.h>

int main(void) {
  volatile int32x4_t lanes = {1, 2, 3, 4};
  int first;
  __asm__("vmov.32 %0, %e1[0]" : "=r"(first) : "w"(lanes));
  int16x4_t made = {0};
  __asm__("vmov.16 %P0[3], %1" : "+w"(made) : "r"(9));
  if (first != 1 || made[3] != 9 || made[0] != 0)
    return 1;

  __arm_wsr("cp15:0:c13:c0:2", 0x1234);
  __arm_wsr("fpscr", 0x20000000);
  return __arm_rsr("cp15:0:c13:c0:2") != 0x1234 || __arm_rsr("FPSCR") >> 28 != 2 ||
         (__arm_rsr("cpsr") & 15) != 0;
}
