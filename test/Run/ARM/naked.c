// Naked functions have no frame.

#include "../Inputs/check.h"

__attribute__((naked, noinline)) static int twice_plus(int a, int b) {
  __asm__("add r0, r1, r0, lsl #1\n\tbx lr");
}

int main(void) {
  CHECK(twice_plus(OPAQUE(20), 2) == 42);
  return 0;
}
