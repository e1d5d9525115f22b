// Waves that meet at barriers in loops and functions, and one that waits for another's release.
// FLAGS: -cl-std=CL2.0
// UPSTREAM: O2
// ITEMS: 200
// ORACLE: def word(i): return sum(given[: i + 1]) * 3 + given[199 - i] + 42

#include "../OpenCL/Inputs/check.h"

global uint message, posted;

NOINLINE uint mirrored(local uint *words, uint id, uint own) {
  words[id] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  return words[199 - id];
}

kernel void test(global uint *out, global uint *given) {
  local uint sums[200], words[200];
  uint id = get_local_id(0);
  sums[id] = given[id];
  for (uint stride = 1; stride < get_local_size(0); stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint before = id >= stride ? sums[id - stride] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[id] += before;
  }
  uint opposite = mirrored(words, id, given[id]);

  if (id == 199) {
    message = 42;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
    __atomic_store_n(&posted, 1, __ATOMIC_RELAXED);
  }
  __builtin_amdgcn_wave_barrier();
  while (!__atomic_load_n(&posted, __ATOMIC_ACQUIRE))
    __builtin_amdgcn_s_sleep(1);
  out[id] = sums[id] * 3 + opposite + message;
}
