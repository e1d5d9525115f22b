// Generic pointers that rest in memory, and atomics, with no variable that outlasts the kernel.
// FLAGS: -cl-std=CL2.0

#include "Inputs/check.h"

typedef struct __attribute__((packed)) { char tag; long value; } Packed;

NOINLINE int twice(int *anywhere) { return *anywhere *= 2; }

kernel void test(global uint *out) {
  BEGIN;
  local int shared[64];
  local atomic_int total;
  int own = id;
  shared[id] = id + 1;
  out[id] = id + 2;
  int *choices[3] = {&own, &shared[id], (int *)&out[id]};
  CHECK(twice(choices[id % 3]) == 2 * (id + id % 3));
  CHECK(own + shared[id] + out[id] == 4 * id + 3 + id % 3);
  CHECK(to_private(choices[0]) && to_local(choices[1]) && to_global(choices[2]));
  float whole;
  CHECK(fract(OPAQUE(2.25f), &whole) == 0.25f && whole == 2);
  if (!id)
    atomic_init(&total, 0);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  atomic_fetch_add(&total, id);
  atomic_add(&out[0], 1);
  if (id % 4 == 1)
    ((global Packed *)&out[id])->value = -3L * id;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  CHECK(atomic_load(&total) == 2016 && out[0] == 66);
  CHECK(((global Packed *)&out[id / 4 * 4 + 1])->value == -3L * (id / 4 * 4 + 1));
  barrier(CLK_GLOBAL_MEM_FENCE);
  END;
}
