// Accesses to neighbouring words become one, unless another between them may touch the same bytes.
// FLAGS: -cl-std=CL2.0
// DEVICES: gfx900|gfx90a|gfx1200

#include "../OpenCL/Inputs/check.h"

global uint rows[64][8];
constant uint table[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

// `p` and `q` are the same.
#define ORDERS(space)                                                                     \
  NOINLINE uint load_across_##space(space uint *p, space uint *q) {                       \
    uint first = p[0];                                                                    \
    q[1] = 5;                                                                             \
    return first * 10 + p[1];                                                             \
  }                                                                                       \
  NOINLINE uint store_across_##space(space uint *p, space uint *q) {                      \
    p[0] = 6;                                                                             \
    uint seen = q[0];                                                                     \
    p[1] = 7;                                                                             \
    p[2] = 8;                                                                             \
    ((space uchar *)q)[8] = 9;                                                            \
    p[3] = seen;                                                                          \
    return seen;                                                                          \
  }                                                                                       \
  NOINLINE void fill_##space(space uint *p) { p[3] = 4, p[1] = 2, p[0] = 1, p[2] = 3; }   \
  NOINLINE uint read_##space(space uint *p) { return p[2] * 10 + p[0] * 1000 + p[3] + p[1] * 100; }
ORDERS(global)
ORDERS(local)

#define TRY(space, row)                                  \
  fill_##space(row);                                     \
  CHECK(read_##space(row) == 1234);                      \
  CHECK(load_across_##space(row, OPAQUE(row)) == 15);    \
  CHECK(store_across_##space(row, OPAQUE(row)) == 6);    \
  CHECK(read_##space(row) == 6796)

typedef ulong __attribute__((aligned(4))) Pair;

kernel void test(global uint *out) {
  local uint shared[64][5];
  BEGIN;
  global uint *own = rows[id] + 1;
  local uint *near = shared[id];
  TRY(global, own);
  TRY(local, near);
  // A pair of scalar registers starts at an even one, and a doubleword need not.
  constant uint *words = table + get_group_id(0);
  CHECK(words[0] + words[3] == 5 && *(constant Pair *)(words + 1) == 0x300000002);
  END;
}
