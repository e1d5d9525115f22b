// Loops for the vectorizer give what they give lane by lane: structures, gathers and masks.

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define BOTH(name, type, ...)                                                               \
  __attribute__((noinline)) void name(void *restrict to, const void *restrict from, int n) { \
    type *d = to;                                                                           \
    const type *a = from;                                                                   \
    for (int i = 0; i < n; ++i) { __VA_ARGS__; }                                            \
  }                                                                                         \
  __attribute__((optnone)) void name##_slow(void *to, const void *from, int n) {            \
    type *d = to;                                                                           \
    const type *a = from;                                                                   \
    for (int i = 0; i < n; ++i) { __VA_ARGS__; }                                            \
  }
#define ALL(X)                                                                              \
  X(pairs, int16_t, d[i] = a[2 * i] - a[2 * i + 1])                                         \
  X(triples, uint8_t, d[3 * i] = a[3 * i + 2], d[3 * i + 1] = a[3 * i] + 1, d[3 * i + 2] = a[3 * i + 1]) \
  X(fours, int32_t, d[4 * i] = a[i], d[4 * i + 1] = ~a[i], d[4 * i + 2] = i, d[4 * i + 3] = a[i] >> 3) \
  X(from_fours, uint8_t, d[i] = a[4 * i] ^ a[4 * i + 1] + a[4 * i + 2] ^ a[4 * i + 3])      \
  X(lookup, int32_t, d[i] = a[a[i] & 63] + 1)                                               \
  X(lookup_halves, uint16_t, d[i] = a[a[i] & 63] * 3)                                       \
  X(strided, int32_t, d[5 * i] = a[3 * i] * 5)                                              \
  X(guarded, int16_t, if (a[i] > 100) d[i] = a[i + 9] >> 2)                                 \
  X(two_guards, int8_t, if (a[i] > 0 && a[i + 1] < 0) d[i] = 1; else if (a[i] & 1) d[i] = 2) \
  X(backwards, int16_t, d[n - 1 - i] = a[i] + i)                                            \
  X(remainders, int32_t, d[i] = a[i] % 7 + a[i] / 100)                                      \
  X(shifts, uint16_t, d[i] = a[i] >> (a[i + 1] & 15))                                       \
  X(counts, uint32_t, d[i] = __builtin_clz(a[i] | 1) + __builtin_bswap32(a[i]))             \
  X(longs, int64_t, d[i] = (a[i] >> (i & 63)) ^ (uint64_t)a[i + 1] << 5)

ALL(BOTH)

#define ROW(name, ...) {#name, name, name##_slow},
static const struct {
  const char *name;
  void (*fast)(void *, const void *, int), (*slow)(void *, const void *, int);
} loops[] = {ALL(ROW)};

int main(void) {
  static _Alignas(8) unsigned char in[2048], out[2][2048];
  for (unsigned i = 0, state = 1; i != sizeof in; ++i)
    in[i] = (state = state * 1664525 + 1013904223) >> 24;
  int failed = 0;
  for (unsigned n = 0; n != sizeof loops / sizeof *loops; ++n)
    for (int count = 0; count < 90; count += count / 4 + 1) {
      memset(out, 0x55, sizeof out);
      loops[n].fast(out[0], in, count);
      loops[n].slow(out[1], in, count);
      if (memcmp(out[0], out[1], sizeof out[0]))
        failed = printf("%s differs at %d\n", loops[n].name, count);
    }
  return failed != 0;
}
