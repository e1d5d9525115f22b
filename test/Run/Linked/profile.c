// Each function tells __gnu_mcount_nc of itself and its caller, with its arguments still in place.

// RUN: %utils/run-test %s --cells '^(armhf|thumb|v5te-thumb-pic)\.'
// FLAGS: -pg -meabi gnu

#include "../Inputs/check.h"

char *callee, *caller;

__attribute__((used, no_instrument_function)) static void note(char *to, char *from) {
  callee = to, caller = from;
}

__attribute__((naked, no_instrument_function, target("arm"))) void __gnu_mcount_nc(void) {
  __asm__("push {r0-r3, lr}\n mov r0, lr\n ldr r1, [sp, #20]\n bl note\n"
          "pop {r0-r3, ip, lr}\n bx ip");
}

NOINLINE int leaf(int a, int b, int c, int d, int e) { return a + b * c + d * e; }

int main(void) {
  CHECK(leaf(OPAQUE(1), 2, 3, 4, 5) == 27);
  char *volatile *to = &callee, *volatile *from = &caller;
  CHECK((unsigned)(*to - (char *)leaf) < 40 && (unsigned)(*from - (char *)main) < 120);
}
