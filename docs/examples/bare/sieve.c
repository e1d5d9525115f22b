// Writes ten counts as words, on Linux for ARM or Hexagon, with no C library.

#include "sieve.h"

#ifdef __hexagon__
enum { WRITE = 64, EXIT = 93 };
#define NUMBER "r6"
#define TRAP "trap0(#1)"
#else
enum { WRITE = 4, EXIT = 1 };
#define NUMBER "r7"
#define TRAP "svc #0"
#endif

static void call_linux(long number, long a, long b, long c) {
  register long n __asm__(NUMBER) = number;
  register long r0 __asm__("r0") = a, r1 __asm__("r1") = b, r2 __asm__("r2") = c;
  __asm__ volatile(TRAP : "+r"(r0) : "r"(n), "r"(r1), "r"(r2) : "memory");
}

void _start(void) {
  unsigned counts[10];
  for (unsigned i = 0; i != 10; i++)
    counts[i] = count_primes(1000 * i);
  call_linux(WRITE, 1, (long)counts, sizeof counts);
  call_linux(EXIT, 0, 0, 0);
}
