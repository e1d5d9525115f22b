// Nested loops that are left by break, continue and return, at different times in each invocation.

// ORACLE: def search(seed):
// ORACLE:     total = 0
// ORACLE:     for i in range(seed % 7 + 1):
// ORACLE:         for j in range(9):
// ORACLE:             if (seed >> j) % 4 == 0: continue
// ORACLE:             if j > i + 3: break
// ORACLE:             if total > 60 + seed % 200: return total + 1000
// ORACLE:             k = j
// ORACLE:             while True:
// ORACLE:                 total, k = total + i + k, k // 2
// ORACLE:                 if not k: break
// ORACLE:     return total
// ORACLE: def word(i): return 0 if i % 13 == 5 else search(given[i] >> 8)

#include "Inputs/shader.h"

uint search(uint seed) {
  uint total = 0;
  for (uint i = 0; i <= seed % 7; ++i) {
    for (uint j = 0; j < 9; ++j) {
      if ((seed >> j) % 4 == 0)
        continue;
      if (j > i + 3)
        break;
      if (total > 60 + seed % 200)
        return total + 1000;
      uint k = j;
      do {
        total += i + k;
        k /= 2;
      } while (k);
    }
  }
  return total;
}

[numthreads(16, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  if (id.x % 13 == 5)
    return;
  Out[id.x] = search(Given[id.x] >> 8);
}
