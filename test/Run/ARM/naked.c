// Naked functions have no frame, and find their arguments untouched.

#include "../Inputs/check.h"

struct words {
  int word[20];
};

#define NAKED __attribute__((naked, noinline)) static
#define BODY __asm__("lsls r0, #1\n\tadds r0, r1\n\tbx lr")

NAKED int twice_plus(int a, int b) { BODY; }
NAKED int many(int a, int b, int c, int d, int e, double f) { BODY; }
NAKED int unnamed(int a, ...) { BODY; }
NAKED int large(int a, struct words w) { BODY; }

int main(void) {
  CHECK(twice_plus(OPAQUE(20), 2) == 42 && many(20, 2, 3, 4, 5, 6) == 42);
  CHECK(unnamed(20, 2) == 42 && large(20, (struct words){{2}}) == 42);
  return 0;
}
