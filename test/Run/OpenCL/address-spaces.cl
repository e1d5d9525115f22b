// Generic pointers, casts to and from them, and globals whose initializers hold addresses.
// FLAGS: -cl-std=CL2.0
// DEVICES: spirv|gfx

#include "Inputs/check.h"

typedef struct { char tag; global int *at; int *anywhere; constant char *text; } Link;
typedef struct __attribute__((packed)) { char tag; long value; } Packed;

global int numbers[4] = {10, 20, 30, 40};
constant char word[] = "kernel";
global Link link = {'x', &numbers[2], &numbers[1], word + 3};
constant Packed packed[2] = {{1, 1L << 40}, {2, -3}};
global int large[70000] = {[3] = 5, [69999] = 6};
global bool ready = true;
global int aligned __attribute__((aligned(256)));

NOINLINE int twice(int *anywhere) { return *anywhere *= 2; }

NOINLINE int where(int *anywhere) {
  return (to_global(anywhere) != 0) + 2 * (to_local(anywhere) != 0) + 4 * (to_private(anywhere) != 0);
}

kernel void test(global uint *out) {
  BEGIN;
  local int shared[64];
  int own = id;
  shared[id] = id + 1;
  out[id] = id + 2;
  int *choices[3] = {&own, &shared[id], (int *)&out[id]};
  CHECK(twice(choices[id % 3]) == 2 * (id + id % 3));
  CHECK(own + shared[id] + out[id] == 4 * id + 3 + id % 3);
  CHECK(*(local int *)choices[1] == shared[id]);
  CHECK(where(choices[0]) & 4 && where(choices[1]) & 2 && where(choices[2]) & 1);

  CHECK(link.tag == 'x' && *link.at == 30 && link.anywhere[2] == 40 && link.text[1] == 'e');
  CHECK(packed[id % 2].value == (id % 2 ? -3 : 1L << 40));
  CHECK(large[OPAQUE(3)] + large[OPAQUE(69999)] + large[id + 4] == 11);
  CHECK(ready && OPAQUE((ulong)&aligned) % 256 == 0);
  END;
}
