// A trap ends its invocation, from within a loop and a call.

// ORACLE: def word(i): return 100 if i % 8 > 4 else i % 8

#include "Inputs/shader.h"

void check(bool holds) {
  if (!holds)
    __builtin_trap();
}

[numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) {
  for (uint step = 0; step < 5; ++step) {
    Out[id] = step;
    check(step != id % 8);
  }
  Out[id] = 100;
}
