// A loop whose last round the core masks by itself gives what it gives with its own mask. Each of
// these has something that such a mask would spoil.
// CELLS: m55

#include <arm_mve.h>
#include <stdio.h>
#include <string.h>

#define LOOP(lanes) for (; count > 0; count -= lanes, in += lanes, out += lanes)
#define BOTH(name, ...)                                                                    \
  __attribute__((noinline)) int name(const int *in, int *out, int count) { __VA_ARGS__ }   \
  __attribute__((optnone)) int name##_slow(const int *in, int *out, int count) { __VA_ARGS__ }

BOTH(plain, LOOP(4) {
  mve_pred16_t p = vctp32q(count);
  vst1q_p(out, vaddq(vld1q_z(in, p), 7), p);
} return 0;)

BOTH(whole_store, LOOP(4) vst1q(out, vaddq(vld1q_z(in, vctp32q(count)), 7)); return 0;)

BOTH(whole_total, int sum = 0; LOOP(4) sum += vaddvq(vaddq(vld1q_z(in, vctp32q(count)), 7));
     return sum;)

BOTH(total_of_zeros, int sum = 0; LOOP(4) sum += vaddvq(vld1q_z(in, vctp32q(count))); return sum;)

BOTH(least_of_zeros, int least = 99; LOOP(4) least = vminvq(least, vld1q_z(in, vctp32q(count)));
     return least;)

BOTH(whole_result, int32x4_t sums = vdupq_n_s32(0);
     LOOP(4) sums = vaddq(vaddq(sums, vld1q_z(in, vctp32q(count))), 3); return vaddvq(sums);)

BOTH(crossing, LOOP(4) {
  mve_pred16_t p = vctp32q(count);
  vst1q_p(out, vrev64q(vaddq(vld1q_z(in, p), 7)), p);
} return 0;)

BOTH(last_lane, int sum = 0;
     LOOP(4) sum += vgetq_lane(vaddq(vld1q_z(in, vctp32q(count)), 7), 3); return sum;)

BOTH(wider_lanes, for (; count > 0; count -= 16, in += 4, out += 4) {
  mve_pred16_t p = vctp8q(count);
  vst1q_p((int8_t *)out, (int8x16_t)vshrq(vaddq(vld1q(in), 0x7654321), 9), p);
} return 0;)

BOTH(second_mask, LOOP(4) {
  mve_pred16_t p = vctp32q(count);
  int32x4_t x = vld1q_z(in, p);
  vst1q_p(out, vaddq(x, 1), vcmpltq(x, 20));
} return 0;)

BOTH(within_mask, LOOP(4) {
  mve_pred16_t p = vctp32q(count);
  int32x4_t x = vld1q_z(in, p);
  vst1q_p(out, vaddq(x, 1), vcmpltq_m(x, 20, p));
} return 0;)

BOTH(opposite, LOOP(4) vst1q_p(out, vld1q(in), vpnot(vctp32q(count))); return 0;)

BOTH(mask_as_number, int sum = 0; LOOP(4) sum += vctp32q(count); return sum;)

BOTH(choice, LOOP(4) {
  mve_pred16_t p = vctp32q(count);
  vst1q(out, vpselq(vld1q_z(in, p), vdupq_n_s32(5), p));
} return 0;)

BOTH(count_in_use, LOOP(4) {
  mve_pred16_t p = vctp32q(count);
  vst1q_p(out, vaddq(vld1q_z(in, p), count), p);
} return count;)

BOTH(one_round_more, for (; count >= 0; count -= 4, in += 4, out += 4) {
  mve_pred16_t p = vctp32q(count);
  vst1q_p(out, vld1q_z(in, p), p);
  out[40] = 1;
} return 0;)

BOTH(structures, LOOP(4) {
  int32x4x2_t both = vld2q(in);
  vst1q_p(out, vsubq(both.val[0], both.val[1]), vctp32q(count));
} return 0;)

#define ROW(name) {#name, name, name##_slow}
static const struct {
  const char *name;
  int (*fast)(const int *, int *, int), (*slow)(const int *, int *, int);
} loops[] = {ROW(plain),       ROW(whole_store),  ROW(whole_total),    ROW(total_of_zeros),
             ROW(least_of_zeros), ROW(whole_result), ROW(crossing),    ROW(last_lane),
             ROW(wider_lanes), ROW(second_mask),  ROW(within_mask),    ROW(opposite),
             ROW(mask_as_number), ROW(choice),    ROW(count_in_use),   ROW(one_round_more),
             ROW(structures)};

int main(void) {
  static int in[96], out[2][96];
  for (int i = 0; i != 96; ++i)
    in[i] = i * 37 % 41 + 1;
  int failed = 0;
  for (unsigned n = 0; n != sizeof loops / sizeof *loops; ++n)
    for (int count = -1; count != 36; ++count) {
      memset(out, 0x55, sizeof out);
      if (loops[n].fast(in, out[0], count) != loops[n].slow(in, out[1], count) ||
          memcmp(out[0], out[1], sizeof out[0]))
        failed = printf("%s differs at %d\n", loops[n].name, count);
    }
  return failed != 0;
}
