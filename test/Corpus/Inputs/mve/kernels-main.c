// Prints a digest of what each kernel does, at several sizes. The floats are small integers, so
// the order of their sum makes no difference. Given a name and `work`, it only runs that kernel, to
// be counted; with `idle`, it does all but that.

#include "kernels.h"
#include <stdio.h>
#include <string.h>

// The host has only the plain kernels.
#ifdef __ARM_FEATURE_MVE
#define CHOOSE(name) (with_intrinsics ? name##_mve : name)
#else
#define CHOOSE(name) name
#endif

enum { MOST = 4096 };
static int8_t bytes[2][MOST];
static int16_t halves[2][MOST];
static float floats[2][MOST];
static union {
  int16_t halves[2 * MOST];
  int32_t words[MOST];
  float floats[MOST];
  int64_t sum;
} out;

static void run(int kernel, int with_intrinsics, int size) {
  if (kernel == 0)
    CHOOSE(fir_q15)(halves[0], halves[1], out.halves, 4 * size, size);
  if (kernel == 1)
    CHOOSE(fir_f32)(floats[0], floats[1], out.floats, 3 * size, size);
  if (kernel == 2)
    out.sum = CHOOSE(dot_q15)(halves[0], halves[1], 15 * size);
  if (kernel == 3)
    out.floats[0] = CHOOSE(dot_f32)(floats[0], floats[1], 15 * size);
  if (kernel == 4)
    CHOOSE(multiply_s8)(bytes[0], bytes[1], out.words, size / 4, 16, 2 * size);
}

int main(int argc, char **argv) {
  static const char *const names[] = {"fir_q15", "fir_q15_mve", "fir_f32",     "fir_f32_mve",
                                      "dot_q15", "dot_q15_mve", "dot_f32",     "dot_f32_mve",
                                      "multiply_s8", "multiply_s8_mve"};
  unsigned state = 1;
  for (int i = 0; i != 2 * MOST; ++i) {
    bytes[i % 2][i / 2] = (state = state * 1664525 + 1013904223) >> 24;
    halves[i % 2][i / 2] = (int16_t)(state >> 12) / 16;
    floats[i % 2][i / 2] = bytes[i % 2][i / 2] / 8;
  }
  for (int n = 0; n != 10; ++n) {
    if (argc > 2) {
      if (!strcmp(argv[1], names[n]))
        run(n / 2, n % 2, argv[2][0] == 'w' ? 63 : 0);
      continue;
    }
    unsigned digest = 0;
    for (int size = 0; size < 66; size += size / 4 + 1) {
      memset(&out, 0, sizeof out);
      run(n / 2, n % 2, size);
      for (int i = 0; i != 300; ++i)
        digest = digest * 33 + out.words[i];
    }
    printf("%s %u\n", names[n], digest);
  }
}
