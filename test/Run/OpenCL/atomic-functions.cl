// OpenCL 1's and C11's atomic functions, with 64 items contending.
// FLAGS: -cl-std=CL2.0
// DEVICES: spirv|gfx

#include "Inputs/check.h"
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

global int least;
global uint greatest;
global long wide;
global atomic_uint counter = ATOMIC_VAR_INIT(5);
global atomic_flag flag = ATOMIC_FLAG_INIT;
global atomic_float real;

kernel void test(global uint *out) {
  BEGIN;
  local int old[4];
  local atomic_int modern[3];
  if (id < 4)
    old[id] = 0;
  if (id < 3)
    atomic_init(&modern[id], 0);
  barrier(CLK_LOCAL_MEM_FENCE);

  atomic_inc(&old[0]);
  atomic_sub(&old[1], id);
  atomic_xor(&old[2], 1 << id % 31);
  int winners = atomic_cmpxchg(&old[3], 0, id + 1) == 0;
  atomic_min(&least, 7 - (int)id);
  atomic_max(&greatest, -id);
  atom_add(&wide, 1L << 33);
  atomic_fetch_add_explicit(&modern[0], winners, memory_order_acq_rel, memory_scope_work_group);
  atomic_fetch_add(&modern[1], !atomic_flag_test_and_set(&flag));
  atomic_fetch_min_explicit(&modern[2], -id, OPAQUE(memory_order_release));
  uint seen = atomic_load_explicit(&counter, memory_order_acquire);
  while (!atomic_compare_exchange_weak(&counter, &seen, seen + id))
    ;
  atomic_store(&real, 1.5f);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
  mem_fence(CLK_LOCAL_MEM_FENCE);
  work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device);

  CHECK(old[0] == 64 && old[1] == -2016 && old[2] == 3 && old[3] != 0);
  CHECK(least == -56 && greatest == UINT_MAX && wide == 1L << 39);
  CHECK(atomic_load(&modern[0]) == 1 && atomic_load(&modern[1]) == 1);
  CHECK(atomic_load(&modern[2]) == -63 && atomic_load(&counter) == 2021);
  CHECK(atomic_exchange(&real, 1.5f) == 1.5f);
  END;
}
