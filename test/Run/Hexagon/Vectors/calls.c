// Vectors cross calls to and from upstream's code: in registers, in pairs and on the stack.

#include "../../Inputs/check.h"
#include <stdarg.h>

typedef int Words __attribute__((vector_size(128)));
typedef short Pair __attribute__((vector_size(256)));
typedef unsigned char Half __attribute__((vector_size(64)));
typedef int Four __attribute__((vector_size(512)));

#ifdef PEER
#define NAME(name) their_##name
#define OTHER(name) name
#else
#define NAME(name) name
#define OTHER(name) their_##name
#endif

#define MIXED Words a, Pair b, int n, Words c, Half d, Four e, Words f
#define MANY Pair a, Pair b, Pair c, Pair d, Pair e, Pair f, Pair g, Words h, Pair i, Words j, Words k, Pair l
Words OTHER(mixed)(MIXED);
Pair OTHER(many)(MANY);
int OTHER(check_all)(int);

NOINLINE Words NAME(mixed)(MIXED) { return a + n * c + 3 * f + b[100] + d[63] + e[127] - e[1]; }
NOINLINE Pair NAME(many)(MANY) {
  return a + b + c + d + e + f + g * 2 + i * 3 + l * 5 + (short)(h[31] + 7 * j[1] + 11 * k[2]);
}

// The array moves sp by less than a vector.
NOINLINE int NAME(check_all)(int size) {
  volatile char moved[size];
  Words w;
  Pair p;
  Half h;
  Four f;
  for (int i = 0; i != 128; ++i)
    w[i % 32] = i % 32, p[i] = 2 * i, h[i % 64] = i % 64, f[i] = 100 * i;
  moved[0] = 0;
  Words first = OTHER(mixed)(w, p, 10, w + 1, h, f, w + 2);
  Pair second = OTHER(many)(p, p, p, p, p, p, p + 1, w, p + 2, w + 1, w + 2, p + 3);
  return moved[0] + (first[5] == 5 + 60 + 21 + 200 + 63 + 12600) +
         (second[70] == 840 + 282 + 426 + 715 + 31 + 14 + 44);
}

#ifndef PEER
NOINLINE static int unnamed(int count, ...) {
  va_list list;
  va_start(list, count);
  int sum = 0;
  for (int i = 0; i != count; ++i)
    sum += va_arg(list, Words)[i] + va_arg(list, int);
  va_end(list);
  return sum;
}

int main(void) {
  CHECK(check_all(24) == 2);
  CHECK(their_check_all(128) == 2);
  CHECK(unnamed(2, (Words){1, 2}, 10, (Words){3, 4}, 20) == 35);
  return 0;
}
#endif
