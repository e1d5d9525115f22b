// Moves between lanes, and counters, in waves of either size.
// ITEMS: 128

#include "../OpenCL/Inputs/check.h"

#define GCN(name) __builtin_amdgcn_##name
uint append(local uint *, bool) __asm__("llvm.amdgcn.ds.append.p3");
uint consume(local uint *, bool) __asm__("llvm.amdgcn.ds.consume.p3");
ulong ballot(bool) __asm__("llvm.amdgcn.ballot.i64");

kernel void test(global uint *out) {
  BEGIN;
  uint size = GCN(wavefrontsize)(), lane = id % size, first = id - lane, square = id * id;
  ulong all = -1ul >> (64 - size);
  CHECK(size == __AMDGCN_WAVEFRONT_SIZE && ballot(id % 2) == (all & 0xaaaaaaaaaaaaaaaa));
  CHECK(GCN(readlane)(square, 7) == (first + 7) * (first + 7));

  // Each result is computed before a check can part the lanes.
  uint pulled = GCN(ds_bpermute)(4 * (lane ^ 31), id), swapped = GCN(ds_swizzle)(id, 0x081f);
  uint turned = GCN(ds_swizzle)(id, 0x8039), mirrored = GCN(mov_dpp)(id, 0x140, 15, 15, false);
  uint shifted = GCN(update_dpp)(square, id, 0x112, 15, 15, false);
  uint masked = GCN(update_dpp)(square, id, 0x101, 5, 14, true);
  CHECK(pulled == (id ^ 31) && swapped == (id ^ 2) && turned == (id & ~3) + (id + 1) % 4);
  CHECK(mirrored == (id ^ 15) && shifted == (id % 16 < 2 ? square : id - 2));
  CHECK(masked == (id / 16 % 2 || id % 16 < 4 ? square : id % 16 == 15 ? 0 : id + 1));
#ifndef __GFX9__
  uint shared = GCN(mov_dpp)(id, 0x153, 15, 15, false), crossed = GCN(mov_dpp)(id, 0x165, 15, 15, false);
  uint eight = GCN(mov_dpp8)(id, 001234567), row = GCN(permlane16)(0, id, 0x89abcdef, 0x01234567, false, false);
  uint other = GCN(permlanex16)(0, id, 0x76543210, 0xfedcba98, false, false);
  CHECK(shared == (id & ~15) + 3 && crossed == (id ^ 5) && eight == (id ^ 7));
  CHECK(row == (id ^ 15) && other == (id ^ 16));
#endif

  local uint counters[8];
  if (lane == 0)
    counters[id / size] = 100, counters[4] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id % 4 == 1) {
    uint before = append(&counters[id / size], false), between = consume(&counters[id / size], false);
    append(&counters[4], false);
    CHECK(before == 100 && between == 100 + size / 4);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(counters[id / size] == 100 && counters[4] == 32);
  END;
}
