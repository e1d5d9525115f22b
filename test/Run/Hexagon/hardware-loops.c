// Hardware loops at the ends of their range, and loops that must not become one.
// RUN: %clang --target=hexagon-unknown-linux-musl -O2 -S %s -o - | FileCheck %s

#include "../Inputs/check.h"

#define PLAIN _Pragma("clang loop unroll(disable)")
volatile unsigned trips;

// CHECK-LABEL: up_to:
// CHECK: loop0({{.*}},r
// CHECK: :endloop0
NOINLINE void up_to(int n) { PLAIN for (int i = 0; i < n; i++) trips++; }

// The body runs before the test.
NOINLINE void at_least_once(unsigned short n) { PLAIN do trips++; while (--n); }

// A count up to 1023 fits the instruction.
// CHECK-LABEL: fixed_1023:
// CHECK: loop0({{.*}},#1023)
// CHECK-LABEL: fixed_1024:
// CHECK: loop0({{.*}},r
#define FIXED(n) NOINLINE void fixed_##n(void) { PLAIN for (int i = 0; i < n; i++) trips++; }
FIXED(2) FIXED(1023) FIXED(1024)

// CHECK-LABEL: nested:
// CHECK-COUNT-2: :endloop0
NOINLINE void nested(int outer, int first, int second) {
  PLAIN for (int i = 0; i < outer; i++) {
    PLAIN for (int j = 0; j < first; j++) trips++;
    PLAIN for (int j = 0; j < second; j++) trips += 100;
  }
}

// CHECK-LABEL: find:
// CHECK: :endloop0
NOINLINE int find(const int *values, int n, int wanted) {
  PLAIN for (int i = 0; i < n; i++)
    if (values[i] == wanted)
      return i;
  return -1;
}

// The callee has a loop of its own.
// CHECK-LABEL: calling:
// CHECK-NOT: loop0
NOINLINE void calling(int n) { PLAIN for (int i = 0; i < n; i++) up_to(3); }

// From zero, this would go round 2^32 times, which a count of zero does not.
// CHECK-LABEL: wrapping:
// CHECK-NOT: loop0
// CHECK: .size
NOINLINE void wrapping(unsigned n) {
  PLAIN do
    if (++trips == 5)
      break;
  while (--n);
}

#define TRIPS(call) (trips = 0, call, trips)

int main(void) {
  CHECK(TRIPS(up_to(-1)) == 0 && TRIPS(up_to(0)) == 0 && TRIPS(up_to(1)) == 1);
  CHECK(TRIPS(up_to(2)) == 2 && TRIPS(up_to(70000)) == 70000);
  CHECK(TRIPS(at_least_once(1)) == 1 && TRIPS(at_least_once(0)) == 65536);
  CHECK(TRIPS(fixed_2()) == 2 && TRIPS(fixed_1023()) == 1023 && TRIPS(fixed_1024()) == 1024);
  CHECK(TRIPS(nested(3, 0, 1)) == 300 && TRIPS(nested(2, 1, 0)) == 2 && TRIPS(nested(1, 7, 2)) == 207);
  int values[] = {5, 6, 7};
  CHECK(find(values, 0, 5) == -1 && find(values, 1, 5) == 0 && find(values, 1, 6) == -1);
  CHECK(find(values, 3, 7) == 2 && find(values, 3, 8) == -1);
  CHECK(TRIPS(calling(4)) == 12 && TRIPS(wrapping(0)) == 5 && TRIPS(wrapping(2)) == 2);
}
