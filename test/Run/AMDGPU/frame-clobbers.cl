// A function's assembly may overwrite the registers that address its frame, if it lists them.

#include "../OpenCL/Inputs/check.h"

#define SPOIL                                                                                      \
  "s_mov_b64 s[0:1], 0\n\ts_mov_b64 s[2:3], 0\n\ts_mov_b32 s32, -4\n\ts_mov_b32 s33, -4\n\t"
#define FRAME "s0", "s1", "s2", "s3", "s32", "s33", "memory"

NOINLINE void leaf(void) { __asm__ volatile(SPOIL ::: FRAME); }

NOINLINE uint framed(uint id) {
  volatile uint kept[4] = {id, 1, 2, 3};
  uint copy;
  __asm__ volatile(SPOIL "v_mov_b32 %0, %1" : "=v"(copy) : "v"(id) : FRAME);
  leaf();
  return kept[0] + kept[id % 4 | 1] + copy;
}

kernel void test(global uint *out) {
  uint id = get_local_id(0);
  volatile uint before[2] = {5, id};
  out[id] = framed(id) == 2 * id + (id % 4 | 1) && before[1] == id;
}
