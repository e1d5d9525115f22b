// any, all, lerp and rsqrt, and math that GLSL.std.450 has or lacks.

// ORACLE: import math
// ORACLE: def word(i):
// ORACLE:     bits = [i >> k & 1 for k in range(4)]
// ORACLE:     parts = [any(bits), all(bits), i % 3 != 0, 10 + (i - 10) * 0.25 + 0.5,
// ORACLE:              100 / math.sqrt(i + 1) + 0.3, math.log10(i + 2) * 40 + 0.3, math.sin(i / 9) * 20 + 30.3]
// ORACLE:     return sum(int(part) * 7**k for k, part in enumerate(parts))

#include "Inputs/shader.h"

[numthreads(4, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  uint i = id.x;
  float x = i;
  uint4 bits = {i & 1, i & 2, i & 4, i & 8};
  float3 tens = 10, xs = x, quarters = 0.25, rest = i % 3;
  uint parts[7] = {__builtin_hlsl_any(bits),
                   __builtin_hlsl_all(bits),
                   __builtin_hlsl_all(rest),
                   uint(__builtin_hlsl_lerp(tens, xs, quarters).y + 0.5f),
                   uint(100 * __builtin_hlsl_elementwise_rsqrt(x + 1) + 0.3f),
                   uint(__builtin_elementwise_log10(x + 2) * 40 + 0.3f),
                   uint(__builtin_elementwise_sin(x / 9) * 20 + 30.3f)};
  uint total = 0;
  for (int k = 6; k >= 0; --k)
    total = total * 7 + parts[k];
  Out[i] = total;
}
