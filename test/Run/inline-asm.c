// Operands and clobbers of inline assembly. With empty templates, each output
// that is tied to an input must come back unchanged.

#include "Inputs/check.h"

#ifdef __arm__
#define IMMEDIATE "I"
#define MEMORY "Q"
#else
#define IMMEDIATE "n"
#define MEMORY "o"
#endif

struct three { char a, b, c; };

#define THROUGH(constraint, value) ({ __typeof__(value) out; __asm__("" : "=" constraint(out) : "0"(value)); out; })

NOINLINE int survives_clobbers(int a, int b, double d) {
  __asm__ volatile("" ::: "r0", "r1", "r2", "r3", "r4", "r5", "r12", "lr", "cc", "memory");
#ifdef __ARM_FP
  __asm__ volatile(" \n" ::: "d0", "d8", "s18");
#endif
  return a - b + d;
}

int main(void) {
  CHECK(THROUGH("r", OPAQUE(-5)) == -5);
  CHECK(THROUGH("r", OPAQUE((signed char)-5)) == -5);
  CHECK(THROUGH("r", OPAQUE(0x1122334455667788)) == 0x1122334455667788);
  CHECK(THROUGH("r", OPAQUE(1.5f)) == 1.5f && THROUGH("r", OPAQUE(0.1)) == 0.1);
  CHECK(THROUGH("&r", &main) == &main && THROUGH("rm", 9) == 9 && THROUGH("g", 8) == 8);
#ifdef __ARM_FP
  CHECK(THROUGH("w", OPAQUE(0.1)) == 0.1 && THROUGH("t", OPAQUE(2.5f)) == 2.5f);
  CHECK(THROUGH("t", OPAQUE(7)) == 7 && THROUGH("w", OPAQUE(1ll << 40)) == 1ll << 40);
#endif

  int first, second;
  long long third = 3;
  __asm__("" : "=r"(first), "=r"(second), "+r"(third) : "1"(1), "0"(2), "i"(4), IMMEDIATE(255), "X"(5));
  CHECK(first == 2 && second == 1 && third == 3);

  // A register variable read back under another name.
  register int in __asm__("r4") = OPAQUE(42), out __asm__("r4");
  __asm__ volatile("" : "=r"(out) : "r"(in));
  CHECK(out == 42);

  struct three memory = {1, 2, 3};
  int words[2] = {4, 5};
  __asm__ volatile("" : "+m"(memory), "+" MEMORY(words[1]) : "m"(words[0]), "r"(memory.a));
  CHECK(memory.c == 3 && words[1] == 5);
  CHECK(survives_clobbers(OPAQUE(10), OPAQUE(3), OPAQUE(1.0)) == 8);

  __asm__ goto("" :: "r"(first) :: jumped);
  return 0;
jumped:
  return 1;
}
