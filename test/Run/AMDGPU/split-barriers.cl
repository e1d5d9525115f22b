// Work between the two halves of a barrier, and the wave that arrives first.
// DEVICES: gfx12
// UPSTREAM: O2
// ITEMS: 256

#include "../OpenCL/Inputs/check.h"

void signal(int) __asm__("llvm.amdgcn.s.barrier.signal");
void signal_variable(int) __asm__("llvm.amdgcn.s.barrier.signal.var");
bool is_first(int) __asm__("llvm.amdgcn.s.barrier.signal.isfirst");
bool is_first_variable(int) __asm__("llvm.amdgcn.s.barrier.signal.isfirst.var");
#define FENCE(order) __builtin_amdgcn_fence(order, "workgroup")
#define WAIT __builtin_amdgcn_s_barrier_wait(-1), FENCE(__ATOMIC_ACQUIRE)

kernel void test(global uint *out) {
  BEGIN;
  local uint squares[256], leaders;
  int everyone = get_group_id(0) - 1;
  squares[id] = id * id, leaders = 0;
  FENCE(__ATOMIC_RELEASE), signal(-1);
  uint expected = (255 - id) * (255 - id);
  WAIT;
  CHECK(squares[255 - id] == expected);
  if (is_first(-1))
    atomic_inc(&leaders);
  WAIT;
  if (is_first_variable(everyone))
    atomic_add(&leaders, 1000);
  WAIT;
  FENCE(__ATOMIC_RELEASE), signal_variable(everyone);
  WAIT;
  CHECK(leaders == 1001 * __builtin_amdgcn_wavefrontsize());
  END;
}
