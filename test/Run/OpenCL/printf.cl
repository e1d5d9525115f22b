// The simulator has no host to print for it.
// DEVICES: spirv
// FLAGS: -cl-std=CL2.0 -w
// PRINTS: item 5: "text" 2.50 1,2,3,4

#include "Inputs/check.h"

kernel void test(global uint *out) {
  BEGIN;
  if (id == 5)
    printf("item %d: \"%s\" %.2f %v4hld\n", id, "text", id / 2.0, (int4)(1, 2, 3, 4));
  END;
}
