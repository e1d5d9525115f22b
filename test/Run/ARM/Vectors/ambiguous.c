// Pairs of MVE's intrinsics for which clang writes the same IR each do what the manual says.
// CELLS: m55

#include <arm_mve.h>

volatile float three = 3;
volatile mve_pred16_t first_lane = 15;

int main(void) {
  int32x4_t ten = vdupq_n_s32(10 * first_lane), one = vdupq_n_s32(1);
  unsigned borrow = 0, fresh = 0;
  if (vsbcq(ten, one, &borrow)[0] != 148 || vsbciq(ten, one, &fresh)[0] != 149)
    return 1;

  float32x4_t a = {5, 6, 7, three}, b = {2, 2, 2, three};
  float32x4_t sums = vfmaq_m(vdupq_n_f32(three), a, b, first_lane);
  float32x4_t products = vfmasq_m(a, b, three, first_lane);
  return sums[0] != 13 || sums[1] != 3 || products[0] != 13 || products[1] != 6 ? 2 : 0;
}
