// Null is null in every address space: from the runtime, across casts and calls, and in cleared
// memory. No object is at null. CodeGen/SPIRV/other-null.test runs this on another driver.
// FLAGS: -cl-std=CL2.0
// DEVICES: spirv|gfx

#include "Inputs/check.h"

typedef struct { local int *shared; global uint *far; private int *own; int *any[9]; } Pointers;

global int *global nowhere = (global int *)0;
int *global anywhere = (int *)(global int *)0;

NOINLINE int *widen(local int *shared) { return shared; }
NOINLINE local int *pass(local int *shared) { return shared; }

kernel void test(global uint *out) {
  BEGIN;
  local int first[64];
  int own = id;
  first[id] = id;
  CHECK(OPAQUE(&first[id]) && pass(first) && *pass(first + id) == id && *widen(first + id) == id);
  CHECK(OPAQUE(&own) && *OPAQUE(&own) == id && OPAQUE((size_t)first) % 4 == 0);
  CHECK(!pass(0) && !widen(0) && !(local int *)OPAQUE((int *)0));
  CHECK(!to_local(OPAQUE((int *)0)) && !to_global(OPAQUE((int *)0)) && !to_private(OPAQUE((int *)0)));

  Pointers cleared = {0};
  private Pointers *seen = OPAQUE(&cleared);
  CHECK(!seen->shared && !seen->far && !seen->own && !seen->any[id % 9] && !widen(seen->shared));
  CHECK(!*OPAQUE(&nowhere) && !*OPAQUE(&anywhere));
  END;
}
