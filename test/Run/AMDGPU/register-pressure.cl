// More uniform values, divergent values and lane masks than registers, live around divergent loops
// and calls. A function does the same, where it must also keep its caller's registers.
// FLAGS: -cl-std=CL2.0
// ORACLE: host

#include "Inputs/record.h"

#define FOUR(X, n) X(n##0) X(n##1) X(n##2) X(n##3)
#define EACH(X) FOUR(X, 1) FOUR(X, 2) FOUR(X, 3) FOUR(X, 4) FOUR(X, 5)

#define DECLARE(n)                                                                       \
  uint16 own##n = *(constant uint16 *)(given + n % 16 * 16) * (key + n);                 \
  uint8 shared##n = *(constant uint8 *)(given + n % 31 * 8) + n;                         \
  bool flag##n = own##n.s3 >> 31;
#define STIR_SHARED(n) shared##n = shared##n.s12345670 * 5 + trip;
#define STIR_OWN(n) own##n = own##n.s123456789abcdef0 ^ (uint16)(shared##n, shared##n), flag##n ^= own##n.s0 > key;
#define SHOW(n) sum = sum * 3 + (flag##n ? own##n.lo : own##n.hi + own##n.lo) + shared##n;

NOINLINE uint scramble(uint x) { return x * 2654435761u >> 3; }

INLINE void crowd(BUFFERS, uint key) {
  EACH(DECLARE)
  for (uint trip = 0; trip <= key % 3; ++trip) {
    EACH(STIR_SHARED)
    for (uint inner = 0; inner < (key >> 4) % 3; ++inner) {
      if (key >> inner & 256)
        own10.s0 += scramble(own53.s1);
      else {
        EACH(STIR_OWN)
      }
    }
  }
  uint8 sum = 0;
  EACH(SHOW)
  RECORD(as_ulong(sum.s01)), RECORD(as_ulong(sum.s23)), RECORD(as_ulong(sum.s45 ^ sum.s67));
}

NOINLINE void crowd_in_function(global uint *out, uint key) {
  static constant uint table[256] __attribute__((aligned(64))) = {[0 ... 99] = 3, 1, 4, [200] = 15};
  crowd(out, table, key);
}

kernel void test(BUFFERS) {
  uint key = given[ID] >> 7;
  crowd(out, given, key);
  if (key & 4096)
    crowd_in_function(out, key);
  RECORD(key);
}
