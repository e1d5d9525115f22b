// Waves meet at a barrier and at semaphores of global wave sync. A resource's number is the same
// whether it is a constant, a variable or their sum, and counts modulo 64.
// DEVICES: gfx(9|10|11)
// UPSTREAM: O2
// ITEMS: 256

#include "../OpenCL/Inputs/check.h"

#define GWS(name) __builtin_amdgcn_ds_gws_##name
#define FENCE __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent")
void release_all(uint) __asm__("llvm.amdgcn.ds.gws.sema.release.all");

kernel void test(global uint *out) {
  BEGIN;
  volatile local uint squares[256], message;
  uint waves = 256 / __builtin_amdgcn_wavefrontsize(), wave = id * waves / 256, five = get_group_id(0) + 5;
  if (id == 0)
    GWS(init)(waves - 1, 7), GWS(init)(0, five), GWS(init)(0, 64 + 9), message = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint round = 1; round != 3; ++round) {
    squares[id] = id * id * round;
    FENCE, GWS(barrier)(waves - 1, five + 2), FENCE;
    CHECK(squares[255 - id] == (255 - id) * (255 - id) * round);
    FENCE, GWS(barrier)(waves - 1, 7), FENCE;
  }

  // The last wave lets the others through, and then waits for each one's answer.
  if (wave == waves - 1) {
    message = 42;
    FENCE, GWS(sema_br)(waves - 1, 5);
    for (uint other = 1; other != waves; ++other)
      GWS(sema_p)(five + 4);
    FENCE, release_all(five);
    CHECK(squares[0] == 42 && squares[128] == 42);
  } else {
    GWS(sema_p)(five), FENCE;
    squares[id] = message;
    FENCE, GWS(sema_v)(9);
  }
  END;
}
