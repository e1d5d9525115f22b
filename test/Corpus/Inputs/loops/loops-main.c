// Prints a digest of what each loop of loops.c does, at several lengths and alignments.
// Given a name and `work`, it only runs that loop, to be counted; with `idle`, it does all but that.

#include <stdio.h>
#include <string.h>

#define LOOPS(X)                                                                               \
  X(add_bytes) X(scale_words) X(saturate_sum) X(average) X(blend) X(threshold) X(widen)        \
  X(quantize) X(gain) X(filter) X(gray) X(interleave) X(reverse) X(divide) X(rectify)          \
  X(copy_some) X(sum_bytes) X(dot_bytes) X(dot_halves) X(distance) X(count_equal) X(greatest)
typedef int Loop(void *to, const void *first, const void *second, int count, int k);
#define DECLARE(name) Loop name;
#define LIST(name) {#name, name},
LOOPS(DECLARE)
static const struct {
  const char *name;
  Loop *run;
} loops[] = {LOOPS(LIST)};

enum { MOST = 8192, BYTES = 4 * MOST + 256 };
static _Alignas(128) unsigned char to[BYTES], first[BYTES], second[BYTES];

int main(int argc, char **argv) {
  unsigned state = 1;
  for (int i = 0; i != BYTES; ++i) {
    first[i] = (state = state * 1664525 + 1013904223) >> 24;
    second[i] = i % 7 ? state >> 16 : first[i];
  }
  for (unsigned n = 0; n != sizeof loops / sizeof *loops; ++n) {
    if (argc > 2) {
      int count = strcmp(argv[1], loops[n].name) ? 0 : MOST;
      loops[n].run(to, first, second, *argv[2] == 'w' ? count : 0, 1234);
      continue;
    }
    unsigned digest = 0;
    for (int count = 1, skip = 0; count < 2000; count = count * 3 + 2, skip += 4) {
      memset(to, count, 8400);
      digest += loops[n].run(to + skip, first + 2 * skip, second + skip, count, 1234 + count);
      for (int i = 0; i != 8400; ++i)
        digest = digest * 33 + to[i];
    }
    printf("%s %u\n", loops[n].name, digest);
  }
}
