// Arguments of each kind, and the ids and sizes of a grid, in the kernel and in its callees.
// FLAGS: -cl-std=CL2.0
// ITEMS: 240
// LAUNCH: --global=10,6,4 --local=4,3,2 --offset=100,200,300
// LAUNCH: i8:-3 i16:-300 local:6 f64:2.5 i8:200 bytes:010000000200000003000000ffffffff local:192
// LAUNCH: bytes:07000000000000000000000000010000feff030004000000 f32:0.75 i64:-5000000000

#include "../OpenCL/Inputs/check.h"

typedef struct { char tag; long value; short rest[3]; } Record;

// The last group in x has two items, not four.
#define IDS                                                                              \
  for (uint d = 0; d != 3; ++d)                                                          \
    CHECK(get_global_id(d) == 100 * (d + 1) + get_group_id(d) * (4 - d) + get_local_id(d)); \
  CHECK(get_local_size(0) == (get_group_id(0) == 2 ? 2 : 4) && get_local_size(2) == 2);  \
  CHECK(get_global_size(0) == 10 && get_global_size(1) == 6 && get_num_groups(0) == 3 && get_work_dim() == 3); \
  CHECK(__builtin_amdgcn_grid_size_z() == 4 && __builtin_amdgcn_workgroup_size_y() == 3)

NOINLINE uint inner(void) {
  uint verdict = 1;
  IDS;
  return verdict == 1 ? get_global_linear_id() : -1;
}
NOINLINE uint outer(void) { return OPAQUE(1) + inner(); }

kernel void test(global uint *out, char tiny, short small, local char *bytes, double real, uchar byte,
                 int3 three, local long *longs, Record record, float single, long wide) {
  uint id = get_global_linear_id(), own = get_local_linear_id(), verdict = 1;
  local char fixed[3];
  IDS;
  CHECK(outer() == id + 1);
  CHECK(tiny == -3 && small == -300 && real == 2.5 && byte == 200 && single == 0.75f);
  CHECK(all(three == (int3)(1, 2, 3)) && wide == -5000000000);
  CHECK(record.tag == 7 && record.value == 1l << 40 && record.rest[id % 3] == (id % 3 ? id % 3 + 2 : -2));
  longs[own] = wide + own, bytes[own % 6] = own % 6, fixed[own % 3] = 9;
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(longs[own ^ 1] == wide + (own ^ 1) && bytes[5] == 5 && fixed[2] == 9);
  END;
}
