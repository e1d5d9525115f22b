// Work-item functions, group and sub-group functions, asynchronous copies, and printf.
// FLAGS: -cl-std=CL2.0 -w
// DEVICES: spirv|gfx

#include "Inputs/check.h"

global int source[128];

kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void test(global uint *out) {
  BEGIN;
  CHECK(get_work_dim() == 1 && get_global_size(0) == 64 && get_local_size(OPAQUE(1)) == 1);
  CHECK(get_local_id(0) == id && get_group_id(0) == 0 && get_num_groups(0) == 1);
  CHECK(get_global_id(OPAQUE(7)) == 0 && get_global_size(OPAQUE(3)) == 1 && get_local_size(9) == 1);
  CHECK(get_global_linear_id() == id && get_local_linear_id() == id && get_global_offset(0) == 0);

  int any = work_group_any(id == 9), all = work_group_all(id < 63);
  uint sum = work_group_reduce_add(id), before = work_group_scan_exclusive_add(2u);
  int low = work_group_reduce_min(3 - (int)id);
  uint high = work_group_reduce_max(-id);
  float peak = work_group_scan_inclusive_max((float)(id % 10));
  uint told = work_group_broadcast(id * 3, 7);
  CHECK(any && !all && sum == 2016 && before == 2 * id && low == -60 && high == UINT_MAX);
  CHECK(peak == min(id, 9u) && told == 21);

  uint lane = get_sub_group_local_id(), size = get_sub_group_size();
  uint count = sub_group_reduce_add(1u), first = sub_group_broadcast(id, 0);
  int upto = sub_group_scan_inclusive_add(1), some = sub_group_any(lane == 0);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(count == size && first == id - lane && upto == lane + 1 && some);
  CHECK(get_sub_group_id() * get_max_sub_group_size() + lane == id);
  CHECK(get_num_sub_groups() * size == 64);

  local int copies[2][64];
  source[id] = id;
  source[id + 64] = id + 64;
  barrier(CLK_GLOBAL_MEM_FENCE);
  prefetch(source, 128);
  event_t none = 0, events[2];
  events[0] = none;
  for (int part = 0; part != 2; ++part)
    events[0] = async_work_group_copy(copies[0] + 32 * part, source + 32 * part, 32, events[0]);
  events[1] = async_work_group_strided_copy(copies[1], source, 64, 2, 0);
  wait_group_events(2, events);
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(copies[0][63 - id] == 63 - id && copies[1][63 - id] == 126 - 2 * id);
  END;
}
