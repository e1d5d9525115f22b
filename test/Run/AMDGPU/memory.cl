// Accesses of each width and alignment in every address space, at the limits of the offset fields.
// FLAGS: -cl-std=CL2.0

#include "../OpenCL/Inputs/check.h"

typedef uint Three __attribute__((ext_vector_type(3)));
#define AT(space, T, alignment, address) (*({ typedef T __attribute__((aligned(alignment), may_alias)) U; (space U *)(address); }))

// `bytes` has 48 bytes at a multiple of 16, and byte n is first + n.
#define WORD(n) (((n) + first) * 0x01010101u + 0x03020100)
#define LOADS(space, bytes)                                                              \
  CHECK(AT(space, char, 1, bytes + 3) == (char)(first + 3) && bytes[5] == first + 5);    \
  CHECK(AT(space, short, 2, bytes + 2) == (short)WORD(2));                               \
  CHECK(AT(space, ushort, 1, bytes + 7) == (ushort)WORD(7));                             \
  CHECK(AT(space, uint, 1, bytes + 9) == WORD(9) && AT(space, uint, 2, bytes + 14) == WORD(14)); \
  CHECK(AT(space, ulong, 4, bytes + 4) == upsample(WORD(8), WORD(4)));                   \
  CHECK(AT(space, ulong, 1, bytes + 17) == upsample(WORD(21), WORD(17)));                \
  CHECK(all(AT(space, Three, 4, bytes + 20) == (uint3)(WORD(20), WORD(24), WORD(28))));  \
  CHECK(all(AT(space, uint4, 16, bytes + 32) == (uint4)(WORD(32), WORD(36), WORD(40), WORD(44)))); \
  CHECK(all(AT(space, uint8, 8, bytes + 8).s07 == (uint2)(WORD(8), WORD(36))));
#define STORES(space, bytes)                                                             \
  AT(space, uint4, 16, bytes + 32) = (uint4)(WORD(32), WORD(36), WORD(40), WORD(44));    \
  AT(space, uint2, 4, bytes + 20) = (uint2)(WORD(20), WORD(24));                         \
  AT(space, uint, 4, bytes + 28) = WORD(28);                                             \
  AT(space, ulong, 1, bytes + 11) = upsample(WORD(15), WORD(11));                        \
  AT(space, uint, 2, bytes + 6) = WORD(6);                                               \
  AT(space, ushort, 1, bytes + 3) = WORD(3);                                             \
  AT(space, ushort, 2, bytes) = WORD(-2) >> 16;                                          \
  bytes[2] = first + 2, bytes[5] = first + 5, bytes[10] = first + 10, bytes[19] = first + 19;
#define BOTH(space, address) { space uchar *bytes = address; STORES(space, bytes) bytes += OPAQUE(0); LOADS(space, bytes) }

#define EIGHT(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
constant uchar counting[64] __attribute__((aligned(16))) = {
    EIGHT(120), EIGHT(128), EIGHT(136), EIGHT(144), EIGHT(152), EIGHT(160), EIGHT(168), EIGHT(176)};
global uchar rows[64][48] __attribute__((aligned(16)));
global uint large[300000] = {[0] = 1, [1023] = 2, [1024] = 3, [2048] = 4, [262143] = 5, [262144] = 6};

NOINLINE uint offsets(global const uint *restrict base) {
  return base[-1025] + base[-2] * 10 + base[-1] * 100 + base[1023] * 1000 + base[261118] * 10000 +
         base[261119] * 100000;
}

NOINLINE uint through_flat(uchar *anywhere, uint first) {
  uint verdict = 1;
  BOTH(generic, anywhere)
  return verdict;
}

kernel void test(global uint *out) {
  BEGIN;
  local uchar shared[64][48] __attribute__((aligned(16)));
  local uint far[15000];
  uchar own[48] __attribute__((aligned(16)));
  uint first = 100 + id;
  BOTH(global, rows[id])
  BOTH(local, shared[id])
  BOTH(private, own)
  uchar *places[3] = {rows[id], shared[id], own};
  CHECK(through_flat(places[id % 3], 3 * id) == 1);

  // Constant memory, at a uniform address and at a divergent one.
  uint none = get_group_id(0);
  first = 120;
  LOADS(constant, (counting + 16 * none))
  first = 120 + id % 2 * 16;
  LOADS(constant, (counting + id % 2 * 16))

  CHECK(offsets(large + 1025 + none) == 654321);
  global uint *middle = large + 1025 + none;
  CHECK(middle[-1025] + middle[261118] * 10 + middle[261119] * 100 == 651);
  // A uniform load must see the store before it.
  large[7 + none] = 9;
  CHECK(large[7 + 2 * none] == 9);
  // The base is past the end, or before the start, and the offset brings it back.
  far[id] = id, far[14999 - id] = ~id;
  volatile local uint *after = far + OPAQUE(20000), *before = far - OPAQUE(2000);
  CHECK((after + id)[-20000] == id && (before - id)[16999] == ~id);
  volatile uint stack[1100];
  stack[id] = 5, stack[1099] = id;
  CHECK((stack + OPAQUE(1099))[(int)id - 1099] == 5 && (stack + OPAQUE(0))[1099] == id);

  // The null pointers of LDS and scratch have all bits set, and casts keep them null.
  uchar *flat = id % 2 ? shared[0] : (local uchar *)0;
  CHECK(!OPAQUE(flat) == !(id % 2) && !(local uchar *)OPAQUE(flat) == !(id % 2));
  CHECK(!(uchar *)OPAQUE((private uchar *)0) && (uchar *)OPAQUE(&own[0]));
  CHECK((uint)(size_t)OPAQUE((private uchar *)OPAQUE((uchar *)0)) == ~0u);

  CHECK(__builtin_align_down(OPAQUE(&rows[id][id % 16]), 16) == rows[id]);
  CHECK(__builtin_align_down(OPAQUE(&shared[id][id % 16]), 16) == shared[id]);
  CHECK(*__builtin_align_up(counting + none + 3, 16) == 136);
  END;
}
