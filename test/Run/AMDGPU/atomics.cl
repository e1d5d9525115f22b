// Each atomic operation on global memory, LDS and through flat pointers, with three waves contending.
// FLAGS: -cl-std=CL2.0 -w
// ITEMS: 150

#include "../OpenCL/Inputs/check.h"

#define FETCH(name, cell, value, order, scope)                                           \
  __scoped_atomic_fetch_##name(cell, value, __ATOMIC_##order, __MEMORY_SCOPE_##scope)
#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// The unit of a long is such that sums carry between its halves.
#define INTEGERS(space, T, address, unit)                                                \
  {                                                                                      \
    space T *cells = (space T *)(address);                                               \
    if (id < 12)                                                                         \
      cells[id] = id == 2 || id == 7 ? -1 : 0;                                           \
    SYNC;                                                                                \
    T ticket = FETCH(add, cells, unit, RELAXED, DEVICE), own = ((T)id - 70) * unit;       \
    FETCH(add, cells + 9, ticket / unit, SEQ_CST, SYSTEM);                               \
    FETCH(sub, cells + 1, own, ACQUIRE, WRKGRP);                                         \
    if (id % 3)                                                                          \
      FETCH(and, cells + 2, ~((T)1 << id % 30), RELEASE, WRKGRP);                        \
    FETCH(or, cells + 3, (T)unit << id % 3, ACQ_REL, DEVICE);                            \
    FETCH(xor, cells + 4, id, RELAXED, WRKGRP);                                          \
    FETCH(min, cells + 5, own, RELAXED, DEVICE);                                         \
    FETCH(max, cells + 6, own, RELAXED, DEVICE);                                         \
    FETCH(min, (space u##T *)cells + 7, own - 1000, RELAXED, DEVICE);                    \
    FETCH(add, cells + 10, __atomic_exchange_n(cells + 8, id + 1, __ATOMIC_ACQ_REL), RELAXED, DEVICE); \
    T seen = __atomic_load_n(cells + 11, __ATOMIC_ACQUIRE);                              \
    while (!__atomic_compare_exchange_n(cells + 11, &seen, seen + unit, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) \
      ;                                                                                  \
    SYNC;                                                                                \
    CHECK(cells[0] == 150 * unit && cells[9] == 11175 && cells[1] == -675 * unit);       \
    CHECK(cells[2] == ~(T)0x36db6db6 && cells[3] == (unit | unit << 1 | unit << 2) && cells[4] == 1); \
    CHECK(cells[5] == -70 * unit && cells[6] == 79 * unit && cells[7] == (unit > 1000 ? unit - 1000 : -1070)); \
    CHECK(cells[8] + cells[10] == 11325 && cells[11] == 150 * unit);                     \
    SYNC;                                                                                \
  }

#define OTHERS(space, address)                                                           \
  {                                                                                      \
    space ulong *cells = address;                                                        \
    if (id < 6)                                                                          \
      cells[id] = 0;                                                                     \
    SYNC;                                                                                \
    FETCH(add, (space float *)cells, id * 0.5f, RELAXED, DEVICE);                        \
    FETCH(add, (space double *)cells + 1, id * 0x1p-40 + 1, RELAXED, WRKGRP);            \
    FETCH(max, (space float *)cells + 4, id - 9.0f, RELAXED, DEVICE);                    \
    FETCH(add, (space uchar *)(cells + 3) + id % 3, 7, RELAXED, DEVICE);                 \
    __builtin_amdgcn_atomic_inc32((space uint *)(cells + 4), 99, __ATOMIC_RELAXED, "agent"); \
    __builtin_amdgcn_atomic_dec64(cells + 5, 99, __ATOMIC_SEQ_CST, "workgroup");         \
    SYNC;                                                                                \
    CHECK(as_float2(cells[0]).x == 5587.5f && as_double(cells[1]) == 150 + 11175 * 0x1p-40); \
    CHECK(as_float2(cells[2]).x == 140 && cells[3] == 0x5e5e5e && cells[4] == 50 && cells[5] == 50); \
    SYNC;                                                                                \
  }

global ulong everywhere[12];

NOINLINE uint through_flat(ulong *address, uint id) {
  uint verdict = 1;
  INTEGERS(generic, int, address, 1)
  INTEGERS(generic, long, address, 0x70000001l)
  OTHERS(generic, address)
  return verdict;
}

kernel void test(global uint *out) {
  BEGIN;
  local ulong shared[12];
  INTEGERS(global, int, everywhere, 1)
  INTEGERS(global, long, everywhere, 0x70000001l)
  OTHERS(global, everywhere)
  INTEGERS(local, int, shared, 1)
  INTEGERS(local, long, shared, 0x70000001l)
  OTHERS(local, shared)
  CHECK(through_flat(everywhere, id) == 1);
  CHECK(through_flat(shared, id) == 1);
  END;
}
