// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Where a work-item is, and what it does together with others.

#include "library.h"

__attribute__((overloadable)) uint __spirv_SpecConstant(int number, uint value);

BUILTIN uint get_work_dim(void) { return __spirv_SpecConstant(3, 3u); }

BUILTIN size_t get_global_offset(uint axis) {
  uint x = __spirv_SpecConstant(4, 0u), y = __spirv_SpecConstant(5, 0u), z = __spirv_SpecConstant(6, 0u);
  return axis == 0 ? x : axis == 1 ? y : axis == 2 ? z : 0;
}

// Every work-group of a dispatch is full.
BUILTIN size_t get_enqueued_local_size(uint axis) { return get_local_size(axis); }
BUILTIN uint get_enqueued_num_sub_groups(void) { return get_num_sub_groups(); }

BUILTIN size_t get_local_linear_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

BUILTIN size_t get_global_linear_id(void) {
  size_t index = 0;
#pragma unroll
  for (int axis = 2; axis >= 0; --axis)
    index = index * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
  return index;
}

BUILTIN uint get_sub_group_size(void) {
  uint items = get_local_size(0) * get_local_size(1) * get_local_size(2), most = get_max_sub_group_size();
  return min(most, items - get_sub_group_id() * most);
}

BUILTIN int sub_group_all(int holds) { return sub_group_non_uniform_all(holds); }
BUILTIN int sub_group_any(int holds) { return sub_group_non_uniform_any(holds); }

#define SCAN(T, NAME) BUILTIN T sub_group_##NAME(T x) { return sub_group_non_uniform_##NAME(x); }
#define SCANS(T, KIND) SCAN(T, KIND##_add) SCAN(T, KIND##_min) SCAN(T, KIND##_max)
#define TOGETHER(T)                                                            \
  SCANS(T, reduce) SCANS(T, scan_inclusive) SCANS(T, scan_exclusive)           \
  BUILTIN T sub_group_broadcast(T x, uint from) { return sub_group_shuffle(x, from); }
TOGETHER(int) TOGETHER(uint) TOGETHER(long) TOGETHER(ulong) TOGETHER(float) TOGETHER(double)

// Three lanes are copied as four.
#define COPIES(T, TO, FROM)                                                    \
  BUILTIN event_t async_work_group_strided_copy(TO T##3 *to, const FROM T##3 *from, \
                                                size_t count, size_t stride, event_t event) { \
    return async_work_group_strided_copy((TO T##4 *)to, (const FROM T##4 *)from, count, stride, event); \
  }                                                                            \
  BUILTIN event_t async_work_group_copy(TO T##3 *to, const FROM T##3 *from, size_t count, event_t event) { \
    return async_work_group_strided_copy(to, from, count, 1, event);           \
  }
#define TRIPLES(_, T)                                                          \
  COPIES(T, local, global) COPIES(T, global, local)                            \
  BUILTIN void prefetch(const global T##3 *from, size_t count) {}
EACH_INTEGER(TRIPLES, )
TRIPLES(, float)
TRIPLES(, double)

// Each work-item has done its share of a copy by then.
BUILTIN void wait_group_events(int count, event_t *events) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
