// musttail calls must not grow the stack, wherever their arguments travel.

#include "Inputs/check.h"

#define TAIL __attribute__((musttail)) return
enum { DEEP = 3000000 };

struct record { int word[20]; };

NOINLINE long long rotate(int n, int a, int b, int c, int d, int e, long long f) {
  if (n == 0)
    return a * 10000 + b * 1000 + c * 100 + d * 10 + e + f;
  TAIL OPAQUE(&rotate)(n - 1, e, a, b, c, d, f + (1ll << 32));
}

NOINLINE int swap(int n, struct record x, struct record y) {
  if (n == 0)
    return x.word[0] * 1000 + x.word[19] * 100 + y.word[0] * 10 + y.word[19];
  TAIL swap(n - 1, y, x);
}

NOINLINE double add(int a, int b, int c, int d, int e, double f) { return a + b + c + d + e + f; }
NOINLINE double same_stack(int a, int b, int c, int d, int e, double f) {
  return add(d, c, b, -a, e, f);
}
NOINLINE double other_stack(int a, int b, int c, int d, int e, double f) {
  return add(e, b, c, d, -a, f);
}

int main(void) {
  CHECK(rotate(DEEP + 1, 1, 2, 3, 4, 5, 0) == 51234 + ((DEEP + 1ll) << 32));
  struct record x = {{[0] = 1, [19] = 2}}, y = {{[0] = 3, [19] = 4}};
  CHECK(swap(OPAQUE(200001), x, y) == 3412 && x.word[0] == 1);
  CHECK(OPAQUE(&same_stack)(1, 2, 3, 4, 5, 0.5) == 13.5);
  CHECK(OPAQUE(&other_stack)(1, 2, 3, 4, 5, 0.5) == 13.5);
}
