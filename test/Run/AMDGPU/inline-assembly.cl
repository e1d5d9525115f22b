// Each kind of operand, for lanes that agree and lanes that do not.

#include "../OpenCL/Inputs/check.h"

NOINLINE void clobber(void) { __asm__ volatile("v_mov_b32 v40, -1\n\ts_mov_b32 s40, -1" ::: "v40", "s40"); }

kernel void test(global uint *out) {
  BEGIN;
  uint seven = get_group_id(0) + 7, sum, shared, early, fixed, tied = id;
  __asm__("v_lshl_add_u32 %0, %1, %2, %3" : "=v"(sum) : "v"(id), "n"(3), "s"(seven));
  __asm__("S_MUL_I32 %0, %1, %2 ; upper case" : "=s"(shared) : "s"(seven), "i"(1000));
  __asm__("v_xor_b32 %0, 0x55, %0" : "+v"(tied));
  __asm__("v_mov_b32 %0, 1\n\tv_lshlrev_b32 %0, %1, %0" : "=&v"(early) : "v"(id % 8));
  __asm__("v_not_b32 v9, v20" : "={v9}"(fixed) : "{v20}"(id));
  CHECK(sum == 8 * id + 7 && shared == 7000 && tied == (id ^ 0x55) && early == 1 << id % 8 && fixed == ~id);

  ulong wide, pair;
  double real;
  __asm__("v_lshlrev_b64 %0, 33, %2\n\ts_mov_b64 %1, -2" : "=v"(wide), "=s"(pair) : "v"((ulong)id));
  __asm__("v_mul_f64 %0, -|%1|, 0.5" : "=v"(real) : "v"(id - 100.0));
  CHECK(wide == (ulong)id << 33 && pair == -2 && real == (id - 100.0) / 2);

  uint loaded, count = 0;
  out[id] = id * id;
  barrier(CLK_GLOBAL_MEM_FENCE);
#ifdef __GFX12__
#define WAIT "s_wait_loadcnt 0"
#else
#define WAIT "s_waitcnt vmcnt(0)"
#endif
  __asm__ volatile("global_load_dword %0, %1, off\n\t" WAIT : "=&v"(loaded) : "v"(out + id) : "memory");
  CHECK(loaded == id * id);
  for (uint trip = 0; trip <= id % 4; ++trip) {
    __asm__ volatile("s_branch over%=\n\tv_mov_b32 %0, 99\nover%=: v_lshl_or_b32 %0, %0, 1, 1" : "+v"(count));
    clobber();
  }
  CHECK(count == (2 << id % 4) - 1);
  END;
}
