// vload and vstore reach memory that the program knows by another type.

#include "Inputs/check.h"

kernel void test(global uint *out) {
  BEGIN;
  uint words[8];
  for (uint i = 0; i != 8; ++i)
    words[i] = 0x3f800000 + id + i;
  CHECK(as_uint(vload4(1, (private float *)words).z) == 0x3f800006 + id);
  vstore2((float2)(2, 4), 1, (private float *)words);
  CHECK(words[2] == 0x40000000 && words[3] == 0x40800000);

  volatile short halves[33];
  for (uint i = 0; i != 33; ++i)
    halves[i] = 0x3c00 + id + i;
  CHECK(as_short16(vload16(1, (private half *)halves + 1)).s2 == 0x3c13 + id);
  END;
}
