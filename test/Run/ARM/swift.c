// Swift's conventions: the context is in r10, and the error goes both ways in r8.

#include "../Inputs/check.h"

#define SWIFT __attribute__((swiftcall)) NOINLINE
#define CONTEXT __attribute__((swift_context))
#define ERROR __attribute__((swift_error_result))

struct four { int a, b, c, d; };

// Returns its context plus its argument, and the error plus that.
__attribute__((naked)) SWIFT int by_hand(int n, char *self CONTEXT, char **error ERROR) {
  __asm__("add r0, r10\n add r8, r0\n bx lr");
}

SWIFT struct four spread(int a, int b, int c, int d, int e, char *self CONTEXT, char **error ERROR) {
  int sum = by_hand(e, self + 1, error);
  *error += 1000;
  return (struct four){a + sum, b, c, d};
}

static int total;
__attribute__((swiftasynccall)) NOINLINE void odd(int n, void *task __attribute__((swift_async_context)), char *self CONTEXT);
__attribute__((swiftasynccall)) NOINLINE void even(void *task __attribute__((swift_async_context)), char *self CONTEXT) {
  if (task)
    return odd(1, task, self + 1);
  total = (int)self;
}
__attribute__((swiftasynccall)) void odd(int n, void *task __attribute__((swift_async_context)), char *self CONTEXT) {
  return even((char *)task - n, self + 2);
}

NOINLINE void run(void) {
  char *error = (char *)5;
  struct four got = spread(1, 2, 3, 4, 20, (char *)300, &error);
  CHECK(got.a == 322 && got.b == 2 && got.c == 3 && got.d == 4 && error == (char *)1326);
  // The stack would not hold a frame for each.
  even((void *)OPAQUE(2000000), 0);
  CHECK(total == 6000000);
}

int main(void) {
  register int eight __asm__("r8") = 8, ten __asm__("r10") = 10;
  __asm__ volatile("" : "+r"(eight), "+r"(ten));
  run();
  __asm__ volatile("" : "+r"(eight), "+r"(ten));
  CHECK(eight == 8 && ten == 10);
}
