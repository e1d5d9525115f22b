// The intrinsics of arm_acle.h, and the built-in long jump.
// CELLS: ^(?!v5te|arm1176)

#include "../Inputs/check.h"
#include <arm_acle.h>

static void *place[5];
NOINLINE void leave(void) { __builtin_longjmp(place, 1); }

NOINLINE int returns_twice(int size) {
  volatile int visits = 0;
  volatile char room[size];
  room[0] = 40;
  if (__builtin_setjmp(place) == 0 || visits < 2) {
    ++visits;
    leave();
  }
  return visits + room[0];
}

int main(void) {
  double kept = OPAQUE(1.5);
  CHECK(returns_twice(OPAQUE(9)) == 42 && kept == 1.5);

  CHECK(__ssat(OPAQUE(300), 8) == 127 && __usat(OPAQUE(-3), 8) == 0);
  CHECK(__qadd(OPAQUE(0x7fffffff), 1) == 0x7fffffff && __qsub(OPAQUE(3), 5) == -2);
  CHECK(__uadd8(OPAQUE(0xff010203), 0x01010101) == 0x00020304);
  CHECK(__sel(OPAQUE(0x11111111), 0x22222222) == 0x11222222);
  CHECK(__smlad(OPAQUE(0x00020003), 0xffff0005, 100) == 113);
  CHECK(__smlald(OPAQUE(0x00020003), 0x00040005, 0xffffffff) == 0x100000016);
  CHECK(__usad8(OPAQUE(0x01020304), 0x04030201) == 8 && __rev16(OPAQUE(0x01020304)) == 0x02010403);

  short shared = 5;
  while (__builtin_arm_strex(__builtin_arm_ldrex(&shared) + 1, &shared))
    __yield();
  __dmb(15), __dsb(15), __isb(15), __nop(), __pld(&shared);
  CHECK(shared == 6);
}
