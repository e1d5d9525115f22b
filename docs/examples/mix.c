// Adds two signals of 16 bits, and clips the sum.

#include <stdint.h>
#include <stdio.h>

enum { SAMPLES = 4096 };

__attribute__((noinline)) void mix(int16_t *restrict sum, const int16_t *a, const int16_t *b) {
  for (int i = 0; i != SAMPLES; i++) {
    int wide = a[i] + b[i];
    sum[i] = wide > INT16_MAX ? INT16_MAX : wide < INT16_MIN ? INT16_MIN : wide;
  }
}

int main(void) {
  static int16_t ramp[SAMPLES], sum[SAMPLES];
  for (int i = 0; i != SAMPLES; i++)
    ramp[i] = 7 * i;
  mix(sum, ramp, ramp);
  printf("peak %d\n", sum[SAMPLES - 1]);
}
