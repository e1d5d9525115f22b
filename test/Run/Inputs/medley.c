// A little of everything that a flag or a core may change: addresses of each kind, tables, calls,
// frames, constants and atomics.

#include <stdarg.h>

#define NOINLINE __attribute__((noinline))
#define CHECK(holds) if (!(holds)) return __LINE__

int counter = 3, zeroes[300];
static const short primes[] = {2, 3, 5, 7, 11, 13};
static _Thread_local int own = 40;
_Atomic int shared;
volatile int unknown = 4;

NOINLINE static int sum(int count, ...) {
  va_list rest;
  va_start(rest, count);
  int total = 0;
  while (count--)
    total += va_arg(rest, int);
  va_end(rest);
  return total;
}

NOINLINE static int choose(int n) {
  switch (n) {
  case 0: return counter * 7;
  case 1: return primes[unknown];
  case 2: return ++zeroes[299];
  case 3: return sum(5, 1, 2, 3, 4, counter);
  case 4: return 0x12345678 ^ unknown;
  case 5: return "text"[unknown - 1];
  default: return -1;
  }
}

NOINLINE int indirectly(int (*function)(int), int n) { return function(n); }

NOINLINE static int four(int a, int b, int c, int d) { return a - b + c * d; }
int (*volatile onward)(int, int, int, int) = four;
NOINLINE int lastly(int a, int b, int c, int d) { return onward(choose(a), b, c, d); }

NOINLINE static int jumps(int n) {
  void *volatile place = n ? &&there : &&here;
  goto *place;
here:
  return 1;
there:
  return 2;
}

NOINLINE static int frames(int n) {
  _Alignas(32) volatile char fixed[2000];
  volatile int varying[n];
  fixed[1999] = 5, varying[n - 1] = 6;
  return choose(6) + fixed[1999] + varying[n - 1] + (long)fixed % 32;
}

NOINLINE static double floats(double x, float y, long long n) { return x * 1.234567 + y / 3.25f + n; }

int main(void) {
  const int chosen[] = {21, 11, 1, 13, 0x1234567c, 't', -1};
  for (int n = 0; n < 7; ++n)
    CHECK(indirectly(choose, n) == chosen[n]);
  CHECK(lastly(0, 1, 2, unknown) == 28);
  CHECK(jumps(unknown) == 2 && jumps(0) == 1 && frames(unknown) == 10);
  CHECK((int)(floats(unknown, 6.5f * unknown, 1LL << unknown) * 1000) == 28938);
  CHECK((own += unknown) == 44 && 100 / unknown == 25 && (0x500000000 >> unknown) * unknown == 0x140000000);
#if __GCC_ATOMIC_INT_LOCK_FREE == 2
  shared = unknown;
  CHECK(++shared == 5);
#endif
  return 0;
}
