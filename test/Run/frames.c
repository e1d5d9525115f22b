// Frames of every shape: large, over-aligned, dynamic, and with large calls.
// FLAGS: -fstack-protector-strong

#include "Inputs/check.h"
#include <stdint.h>

struct big { int word[1500]; };
struct __attribute__((packed)) odd { char byte[71]; };

NOINLINE void touch(void *memory, int alignment) { CHECK((uintptr_t)OPAQUE(memory) % alignment == 0); }

NOINLINE int ends(int first, struct big big, double last) {
  int sum = first + big.word[0] + big.word[3] + big.word[1499] + last;
  big.word[0] = -1;
  touch(&big, 4);
  return sum;
}

NOINLINE int last_byte(char first, struct odd odd) { return first + odd.byte[0] + odd.byte[70]; }

NOINLINE int large(int a, int b, int c, int d, short e, double f) {
  volatile short low[300];
  volatile double middle[40000];
  volatile signed char high[5000];
  low[299] = e, middle[0] = middle[39999] = f, high[4999] = -a;
  return low[299] + middle[0] + middle[39999] + high[4999];
}

NOINLINE int aligned(int a, int b, int c, int d, int stacked) {
  _Alignas(4096) volatile int page = a;
  _Alignas(32) volatile int line = stacked;
  touch((void *)&page, 4096);
  touch((void *)&line, 32);
  return page + line;
}

NOINLINE int dynamic(int size, int b, int c, int d, int stacked, struct big *big) {
  _Alignas(64) volatile int fixed = 5;
  uintptr_t previous = 0;
  for (int i = 0; i < 3; i++) {
    char bytes[size];
    touch(bytes, 1);
    CHECK(!previous || previous == (uintptr_t)bytes);
    previous = (uintptr_t)bytes;
  }
  volatile char *more = __builtin_alloca_with_align(size, 256 * 8);
  touch((void *)more, 256);
  touch((void *)&fixed, 64);
  more[0] = more[size - 1] = 7;
  return ends(fixed, *big, stacked) + more[0] + more[size - 1];
}

// Enough live values to use every register, across calls and far from sp.
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14)
NOINLINE double pressure(volatile int *ints, volatile double *reals) {
  volatile short far[9000];
#define LOAD(n) int i##n = ints[n]; double d##n = reals[n];
  EACH(LOAD)
  far[8000] = 1;
  touch((void *)far, 2);
  double sum = far[8000];
#define ADD(n) sum += i##n * d##n;
  EACH(ADD)
  return sum;
}

NOINLINE void *callers_frame(void) { return __builtin_frame_address(1); }
NOINLINE void *return_address(void) { return OPAQUE(__builtin_return_address(0)); }

int main(void) {
  static struct big big = {{[0] = 100, [3] = 20, [1499] = 3}};
  CHECK(ends(1000, big, 4.0) == 1127 && big.word[0] == 100);
  static struct { char skew; struct odd odd; } skewed = {0, {{[0] = 10, [70] = 20}}};
  CHECK(last_byte(1, skewed.odd) == 31);
  CHECK(large(OPAQUE(1), 0, 0, 0, OPAQUE(-20), OPAQUE(150.5)) == 280);
  CHECK(aligned(OPAQUE(1), 0, 0, 0, OPAQUE(2)) == 3);
  CHECK(dynamic(OPAQUE(37), 0, 0, 0, OPAQUE(9), &big) == 151);

  int ints[15];
  double reals[15];
  for (int i = 0; i < 15; i++)
    ints[i] = i, reals[i] = i + 0.5;
  CHECK(pressure(ints, reals) == 1 + 1015 + 52.5);
  CHECK(callers_frame() == __builtin_frame_address(0));
  CHECK((uintptr_t)return_address() - (uintptr_t)main < 8192);
}
