// Switches that fall through, nest, and leave the loop around them; tables and local arrays.

// ORACLE: def word(i):
// ORACLE:     counts, value = [0] * 5, i
// ORACLE:     for step in range(6):
// ORACLE:         op = (given[i] >> 3 * step + 5) % 8
// ORACLE:         if op == 0: value += 7
// ORACLE:         if op <= 1: value *= 3
// ORACLE:         if op == 2: continue
// ORACLE:         if op == 5 and value % 3 == 0: return value + 500000
// ORACLE:         if op == 5: value += 100 if value % 3 == 1 else 1
// ORACLE:         if op in (3, 4, 6, 7): value ^= [3, 1, 4, 1, 5, 9, 2, 6][op]
// ORACLE:         counts[value % 5] += 1
// ORACLE:     return value * 8 + counts[i % 5]

#include "Inputs/shader.h"

static const uint Digits[8] = {3, 1, 4, 1, 5, 9, 2, 6};

void bump(inout uint count) { ++count; }

[numthreads(8, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  uint counts[5] = {0, 0, 0, 0, 0}, value = id.x;
  for (uint step = 0; step < 6; ++step) {
    uint op = (Given[id.x] >> (3 * step + 5)) % 8;
    switch (op) {
    case 0:
      value += 7;
    case 1:
      value *= 3;
      break;
    case 2:
      continue;
    case 5:
      switch (value % 3) {
      case 0:
        Out[id.x] = value + 500000;
        return;
      case 1:
        value += 99;
      default:
        ++value;
      }
      break;
    default:
      value ^= Digits[op];
    }
    bump(counts[value % 5]);
  }
  Out[id.x] = value * 8 + counts[id.x % 5];
}
