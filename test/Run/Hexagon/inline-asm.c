// Inline assembly with instructions, packets and labels.

#include "../Inputs/check.h"

__asm__(".globl triple\n"
        "triple: { r0 = addasl(r0, r0, #1); jumpr lr }");
int triple(int);

static long system_call(long number) {
  register long r6 __asm__("r6") = number, r0 __asm__("r0");
  __asm__ volatile("trap0(#1)" : "=r"(r0) : "r"(r6) : "memory");
  return r0;
}

NOINLINE int fetch_add(int *word, int amount) {
  int old, sum;
  __asm__ volatile("1: %0 = memw_locked(%2)\n"
                   "   %1 = add(%0, %3)\n"
                   "   memw_locked(%2, p3) = %1\n"
                   "   if (!p3) jump 1b"
                   : "=&r"(old), "=&r"(sum) : "r"(word), "r"(amount) : "p3", "memory");
  return old;
}

// The link register and every predicate are lost, in a function that calls nothing.
NOINLINE int clobbering(int a, int b) {
  _Bool less = a < b;
  __asm__ volatile("{ r31 = #0; r16 = #0 }; p3:0 = r31" ::: "lr", "r16", "p3:0");
  return less ? a : b;
}

NOINLINE int is_odd(int number) {
  __asm__ goto("p0 = tstbit(%0, #0); if (p0) jump %l1" :: "r"(number) : "p0" : odd);
  return 0;
odd:
  return 1;
}

int main(void) {
  CHECK(is_odd(OPAQUE(3)) && !is_odd(OPAQUE(4)));
  int a = OPAQUE(1), b = OPAQUE(2), word = 40;
  __asm__("{ %0 = %1\n %1 = %0 }" : "+r"(a), "+r"(b));
  CHECK(a == 2 && b == 1);

  long long product;
  __asm__("%0 = mpyu(%1, %2)" : "=r"(product) : "r"(0x80000000), "r"(6));
  __asm__("{ %0 = %H2; %1 = add(%L2, #%3) }" : "=r"(a), "=r"(b) : "r"(product), "i"(-100000));
  CHECK(a == 3 && b == -100000);

  __asm__("%0 = memw(%1)" : "=r"(a) : "m"(word));
  CHECK(a == 40 && fetch_add(&word, 2) == 40 && word == 42);

  __asm__("loop0(1f, #5)\n1: { %0 = add(%0, #2) }:endloop0" : "+r"(a) :: "lc0", "sa0");
  CHECK(a == 50 && triple(OPAQUE(7)) == 21 && clobbering(OPAQUE(3), 4) == 3);
  __asm__("1: %0 = #(2f - 1b); nop\n2:" : "=r"(a));
  CHECK(a == 12);
  enum { GETPID = 172 };
  CHECK(system_call(GETPID) > 0);
}
