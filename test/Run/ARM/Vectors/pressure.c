// More vectors, tuples and predicates than MVE has registers for are live across calls.
// CELLS: m55

#include <arm_mve.h>

static int32_t in[64], out[64];

__attribute__((noinline)) void clobber(void) {
  __asm__ volatile("vmov.i8 q0, #1; vmov.i8 q3, #1; vmov.i8 q4, #1; vmov.i8 q7, #1; vctp.8 %0"
                   : : "r"(1) : "q0", "q3", "q4", "q7", "memory");
}

__attribute__((noinline)) int32x4_t doubled(int32x4_t x, int *total) {
  int sum;
  __asm__("vaddv.s32 %0, %q1" : "=Te"(sum) : "w"(x));
  *total += sum;
  return x + x;
}

int main(void) {
  volatile char far[3000];
  for (int i = 0; i != 64; ++i)
    in[i] = far[i * 40] = i;
  clobber();
  int32x4x4_t first = vld4q(in), second = vld4q(in + 16);
  int32x4x2_t third = vld2q(in + 32);
  mve_pred16_t low = vcmpltq(first.val[0], 8), high = vcmpgtq(first.val[1], 4);
  int total = 0;
  for (int round = 0; round != far[80]; ++round) {
    clobber();
    vst4q(out, second);
    vst4q(out + 16, first);
    vst2q(out + 32, third);
    vst1q_p(out + 40, doubled(third.val[0], &total), low);
    vst1q_p(out + 44, third.val[1], high);
  }
  for (int i = 0; i != 40; ++i)
    if (out[i] != (i < 32 ? i ^ 16 : i))
      return 1;
  return total != 280 || out[41] != 68 || out[42] != 0 || out[44] != 0 || out[45] != 35;
}
