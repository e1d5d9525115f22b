// Code that invites a dot-new predicate or a new-value store where it would be wrong.
// RUN: %clang --target=hexagon-unknown-linux-musl -O2 -S %s -o - | FileCheck %s

#include "../Inputs/check.h"

// CHECK-LABEL: store_sum:
// CHECK: memw(r0+#0) = r{{[0-9]+}}.new
NOINLINE void store_sum(int *to, int a, int b) { *to = a + b; }

// CHECK-LABEL: store_if:
// CHECK: if ({{!?}}p0.new)
NOINLINE void store_if(int *to, int a, int b) {
  if (a > b)
    *to = a;
}

// Half of a pair is no new value, and nor is an address.
NOINLINE void store_half(int *to, long long a, long long b) { *to = (a + b) >> 32; }
NOINLINE void store_self(void **base) { base[1] = base + 1; }
NOINLINE int *store_stepped(int *from, int **to, int *value) {
  *value = *from++;
  return *to = from;
}

// Two stores cannot both be new values, and these may be to one place.
NOINLINE int store_twice(int *first, int *second, int a) {
  *first = a + 1;
  *second = a + 2;
  return *first;
}

// Both arms write one register, and the result is stored.
NOINLINE void store_either(int *to, volatile int *a, volatile int *b, int which) { *to = which ? *a : *b; }

// The first predicate is still needed when the second is made.
NOINLINE int two_tests(volatile int *to, int a, int b) {
  if (a == 1)
    to[0] = b;
  if (b == 2)
    to[1] = a;
  if (a == 3)
    return 0;
  return to[0] + to[1];
}

int main(void) {
  int x = 0, y = 0, words[2] = {7, 8}, *next;
  store_sum(&x, 2, 3);
  CHECK(x == 5);
  store_if(&x, 1, 1), store_if(&y, 2, 1);
  CHECK(x == 5 && y == 2);
  store_half(&x, 0xffffffff, 0x100000001);
  CHECK(x == 2);
  void *slots[2];
  store_self(slots);
  CHECK(slots[1] == &slots[1]);
  CHECK(store_stepped(words, &next, &x) == words + 1 && next == words + 1 && x == 7);
  CHECK(store_twice(&x, &y, 10) == 11 && y == 12 && store_twice(&x, &x, 10) == 12);
  store_either(&x, words, words + 1, 1), store_either(&y, words, words + 1, 0);
  CHECK(x == 7 && y == 8);
  CHECK(two_tests(words, 1, 5) == 13 && two_tests(words, 4, 2) == 9 && two_tests(words, 3, 2) == 0);
}
