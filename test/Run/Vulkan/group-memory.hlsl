// A prefix sum in work-group memory, with barriers inside a loop, and each kind of index.

// ORACLE: def word(i): return sum(given[i - i % 32 : i + 1]) + i // 32

#include "Inputs/shader.h"

groupshared uint Sums[32];

[numthreads(32, 1, 1)] void main(uint3 id : SV_DispatchThreadID, uint3 local : SV_GroupThreadID,
                                 uint3 group : SV_GroupID, uint flat : SV_GroupIndex) {
  Sums[flat] = Given[id.x];
  for (uint distance = 1; distance < 32; distance *= 2) {
    __builtin_hlsl_group_memory_barrier_with_group_sync();
    uint earlier = 0;
    if (local.x >= distance)
      earlier = Sums[local.x - distance];
    __builtin_hlsl_group_memory_barrier_with_group_sync();
    Sums[local.x] += earlier;
  }
  Out[id.x] = Sums[flat] + group.x + id.y + local.z;
}
