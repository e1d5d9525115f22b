// Raw buffers: each size, the end of the buffer, and lanes with different descriptors.
// FLAGS: -cl-std=CL2.0

#include "../OpenCL/Inputs/check.h"

#define GCN(name) __builtin_amdgcn_##name
#define RAW(name) __builtin_amdgcn_raw_buffer_##name
uint8 load_eight(uint4, uint, uint, int) __asm__("llvm.amdgcn.raw.buffer.load.v8i32");

constant uint table[] = {10, 11, 12, 13, 14, 15, 0x80ff0201, 17, 18, 19, 20, 21};

NOINLINE __amdgpu_buffer_rsrc_t either(bool first, __amdgpu_buffer_rsrc_t a, __amdgpu_buffer_rsrc_t b) {
  if (first)
    return a;
  return b;
}

kernel void test(global uint *out) {
  BEGIN;
  uint four = get_group_id(0) + 4, flags = 0x31027000;
  __amdgpu_buffer_rsrc_t numbers = GCN(make_buffer_rsrc)((void *)(ulong)table, 0, 32, flags);
  CHECK(RAW(load_b32)(numbers, 4 * id, 0, 0) == (id < 8 ? table[id] : 0));
  CHECK(RAW(load_b8)(numbers, 22, four, 1) == 0xff && RAW(load_b16)(numbers, 26, 0, 2) == 0x80ff);
  CHECK(RAW(load_b64)(numbers, id % 2 * 4, 8, 0)[1] == 13 + id % 2 && RAW(load_b96)(numbers, 0, four, 0)[2] == 13);
  CHECK(all(__builtin_astype(RAW(load_b128)(numbers, 24, 0, 0), uint4) == (uint4)(0x80ff0201, 17, 0, 0)));

  ulong own = (ulong)&table[id % 3];
  uint8 eight = load_eight((uint4)(own, own >> 32, 32, flags), 0, 0, 0);
  CHECK(eight.s0 == 10 + id % 3 && eight.s7 == 17 + id % 3);

  // Half of the lanes store past the end, which is dropped.
  __amdgpu_buffer_rsrc_t words = GCN(make_buffer_rsrc)((void *)out, 0, 128, flags);
  RAW(store_b32)(id + 0x10000, words, 4 * id, 0, 0);
  RAW(store_b8)(7, words, 4 * id + 1, 0, 0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  CHECK(RAW(load_b32)(either(id % 2, numbers, words), 4, 0, 0) == (id % 2 ? 11 : 0x10701));
  barrier(CLK_GLOBAL_MEM_FENCE);
  CHECK(out[id] == (id < 32 ? id + 0x10700 : 0));
  END;
}
