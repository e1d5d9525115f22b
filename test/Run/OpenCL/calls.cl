// Structs by value, a kernel that calls a kernel, and switches of each density and width.

#include "Inputs/check.h"

typedef struct { char tag; float3 place; long rest[5]; } Record;

NOINLINE Record moved(Record record, bool far) {
  record.place += far ? 100 : 1;
  record.rest[record.tag] = -1;
  return record;
}

NOINLINE int dense(uchar key) {
  switch (key) {
  case 3: return OPAQUE(30);
  case 4: case 6: return OPAQUE(46);
  case 5: key = OPAQUE(9);
  case 7: return key * 2;
  case 255: return OPAQUE(-2);
  default: return -1;
  }
}

NOINLINE int sparse(long key) {
  switch (key) {
  case -1: return OPAQUE(1);
  case 1L << 40: return OPAQUE(2);
  case (1L << 40) + 1: return OPAQUE(3);
  case LONG_MIN: return OPAQUE(4);
  default: return 0;
  }
}

kernel NOINLINE void other(global uint *out, uint value) { out[get_global_id(0)] = value; }

kernel void test(global uint *out) {
  BEGIN;
  Record before = {id % 5, (float3)(1, 2, id), {1, 2, 3, 4, 5}}, after = moved(before, id % 2);
  CHECK(before.rest[id % 5] == id % 5 + 1 && after.rest[id % 5] == -1);
  CHECK(before.place.z == id && after.place.z == id + (id % 2 ? 100 : 1));
  int results[9] = {-1, -1, -1, 30, 46, 18, 46, 14, -1};
  CHECK(dense(id % 9) == results[id % 9] && dense(OPAQUE(255)) == -2);
  CHECK(sparse(OPAQUE(-1L)) == 1 && sparse((1L << 40) + id) == (id < 2 ? id + 2 : 0));
  CHECK(sparse(OPAQUE(LONG_MIN)) == 4 && sparse(OPAQUE(0xffffffffL)) == 0);
  other(out, id * 7);
  CHECK(out[id] == id * 7);
  END;
}
