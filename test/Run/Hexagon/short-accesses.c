// Updates in place, new-value jumps and saturation, and the cases that only look like them.
// RUN: %clang --target=hexagon-unknown-linux-musl -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=hexagon-unknown-linux-musl -O2 -fglobal-isel -S %s -o - | FileCheck %s

#include "../Inputs/check.h"

// CHECK-LABEL: update:
// CHECK-DAG: memw(r0+#4) += r3
// CHECK-DAG: memh(r1+#0) -= #7
// CHECK-DAG: memb(r2+#0) = clrbit(#7)
NOINLINE void update(int *word, short *half, unsigned char *byte, int by) {
  word[1] += by;
  *half -= 7;
  *byte &= 127;
}

// CHECK-LABEL: tally:
// CHECK: memw(r{{[0-9]+}}+#0) += #1
NOINLINE void tally(int *counts, int index) { ++counts[index]; }

// CHECK-LABEL: between:
// CHECK-NOT: +=
NOINLINE void between(int *word, int *other) {
  int old = *word;
  *other = 100;
  *word = old + 1;
}
NOINLINE void from(int *word, int whole) { *word = whole - *word; }

// CHECK-LABEL: length:
// CHECK: if ({{!?}}cmp.eq(r{{[0-9]+}}.new,#0)) jump
NOINLINE int length(void **list) {
  int count = 0;
  for (; list; list = *list)
    ++count;
  return count;
}

// CHECK-LABEL: add_saturated:
// CHECK: add(r0,r1):sat
NOINLINE int add_saturated(int a, int b) { return __builtin_elementwise_add_sat(a, b); }
NOINLINE int subtract_saturated(int a, int b) { return __builtin_elementwise_sub_sat(a, b); }

// CHECK-LABEL: to_byte:
// CHECK: satub(r0)
NOINLINE int to_byte(int x) { return x < 0 ? 0 : x > 255 ? 255 : x; }

int main(void) {
  int words[2] = {1, 2};
  short half = 3;
  unsigned char byte = 0xff;
  update(words, &half, &byte, 5);
  CHECK(words[1] == 7 && half == -4 && byte == 127);
  tally(words, 1);
  between(words, words);
  from(words + 1, 10);
  CHECK(words[0] == 2 && words[1] == 2);
  void *last = 0, *first = &last;
  CHECK(length(&first) == 2);
  CHECK(add_saturated(0x7ffffff0, 99) == 0x7fffffff && subtract_saturated(-9, 0x7fffffff) == -0x7fffffff - 1);
  CHECK(subtract_saturated(5, 7) == -2 && to_byte(-1) == 0 && to_byte(256) == 255 && to_byte(77) == 77);
  return 0;
}
