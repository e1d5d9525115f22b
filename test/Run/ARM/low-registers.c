// Inline assembly that Thumb-1 can run: its constants, high registers and pairs, and built-in jumps.

#include "../Inputs/check.h"

static void *place[5];
NOINLINE void leave(void) { __builtin_longjmp(place, 1); }

NOINLINE int last(int a, int b, int c, int d, int e) { return a + b + c + d + e; }
NOINLINE int passes_on(int a, int b, int c, int d, int e) {
  __attribute__((musttail)) return last(b, a, d, e, c * 2);
}

int main(void) {
  int n = OPAQUE(5);
  asm("adds %0, %1" : "+l"(n) : "I"(200) : "cc");
  register int high asm("r10") = OPAQUE(30);
  asm("add %0, %1" : "+l"(n) : "r"(high) : "r8", "r9");
  CHECK(n == 235);
  long long wide = OPAQUE(0x1ffffffffLL);
  asm("adds %Q0, %1\n\tadcs %R0, %1" : "+l"(wide) : "l"(1) : "cc");
  CHECK(wide == 0x300000000);
  CHECK(passes_on(OPAQUE(1), 2, 3, 4, 5) == 18);
  volatile int visits = 0;
  if (!__builtin_setjmp(place))
    ++visits, leave();
  CHECK(visits == 1);
}
