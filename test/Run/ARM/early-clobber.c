// A named register may be an input and an early clobber at once, as in Linux's put_user.

#include "../Inputs/check.h"

NOINLINE int add(int unused, int a, int b) {
  register int in __asm__("r0") = a;
  register int out __asm__("r0");
  __asm__ volatile("adds %0, %2" : "=&r"(out) : "0"(in), "l"(b) : "cc");
  return out;
}

int main(void) { CHECK(add(OPAQUE(1), OPAQUE(20), OPAQUE(300)) == 320); }
