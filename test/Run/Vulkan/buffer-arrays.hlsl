// An array of buffers, by a constant, by an index that a work-group shares, and by ones that it
// does not. The array holds bindings 0 to 2, and the last of those is zeros.

// ORACLE: def word(i): return given[i] + given[i + 1] * (i // 8 % 2 == 0) + given[i + 2] * (i % 2 == 0) + given[i + 3] * (i % 3 == 0)

#include "Inputs/shader.h"

RWStructuredBuffer<uint> Rows[3] : register(u4);

[numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID, uint group : SV_GroupID) {
  uint sum = Rows[1][id] + Rows[1 + group % 2][id + 1];
  sum += Rows[__builtin_hlsl_resource_nonuniformindex(1 + id % 2)][id + 2];
  if (id % 3)
    sum += Rows[2][id + 3];
  else
    sum += Rows[1][id + 3];
  Rows[0][id] = sum;
}
