// Two pairs of waves meet at barriers of their own, with numbers that are constants or not.
// DEVICES: gfx1200$
// UPSTREAM: O2
// ITEMS: 128

#include "../OpenCL/Inputs/check.h"

#define FENCE(order) __builtin_amdgcn_fence(order, "workgroup")

kernel void test(global uint *out) {
  BEGIN;
  local uint squares[128];
  int own = __builtin_amdgcn_readfirstlane(1 + id / 64);
  if (id < 32)
    __builtin_amdgcn_s_barrier_init(1, 2), __builtin_amdgcn_s_barrier_init(own + 1, 2);
  barrier(CLK_LOCAL_MEM_FENCE);
  // Upstream loses a join unless it ends its block.
  if (get_group_id(0) == 0)
    __builtin_amdgcn_s_barrier_join(own);
  CHECK((__builtin_amdgcn_s_get_barrier_state(2) >> 4 & 127) == 2);
  barrier(CLK_LOCAL_MEM_FENCE);

  squares[id] = id * id;
  FENCE(__ATOMIC_RELEASE);
  __builtin_amdgcn_s_barrier_signal_var(own);
  __builtin_amdgcn_s_wakeup_barrier(own);
  __builtin_amdgcn_s_barrier_wait(1);
  FENCE(__ATOMIC_ACQUIRE);
  CHECK(squares[id ^ 32] == (id ^ 32) * (id ^ 32));

  // One wave of each pair is the last to leave.
  barrier(CLK_LOCAL_MEM_FENCE);
  squares[id] = __builtin_amdgcn_s_barrier_leave();
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(squares[id] + squares[id ^ 32] == 1);
  CHECK((__builtin_amdgcn_s_get_barrier_state(own) >> 4 & 127) == 0);
  END;
}
