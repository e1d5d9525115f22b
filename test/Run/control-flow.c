// Switches of every density and width, computed goto, and setjmp.

#include "Inputs/check.h"
#include <limits.h>
#include <setjmp.h>

static volatile int sink;
#define ARM(label, result) case label: sink = result; return result;

NOINLINE int dense(signed char key) {
  switch (key) {
    ARM(-3, 1) ARM(-2, 2) ARM(-1, 3) ARM(1, 4) ARM(2, 5) ARM(4 ... 6, 6)
  }
  return 0;
}

NOINLINE int clustered(int key) {
  switch (key) {
    ARM(INT_MIN, 1) ARM(-1000, 2) ARM(10, 3) ARM(11, 4) ARM(12, 5) ARM(13, 6) ARM(15, 7)
    ARM(70000, 8) ARM(INT_MAX - 3, 9) ARM(INT_MAX - 2, 10) ARM(INT_MAX - 1, 11) ARM(INT_MAX, 12)
  }
  return 0;
}

NOINLINE int small_cases(long long key) {
  switch (key) {
    ARM(-1, 1) ARM(0, 2) ARM(1, 3) ARM(2, 4) ARM(3, 5)
  }
  return 0;
}

NOINLINE int large_cases(unsigned long long key) {
  switch (key) {
    ARM(1, 1) ARM(0x100000001, 2) ARM(0x80000000, 3) ARM(0xffffffff80000000, 4)
  }
  return 0;
}

NOINLINE int interpret(const char *code) {
  static void *const steps[] = {&&stop, &&increment, &&twice};
  int value = 0;
  goto *steps[*code++];
increment:
  value++;
  goto *steps[*code++];
twice:
  value *= 2;
  goto *(*code == 9 ? &&stop : steps[*code++]);
stop:
  return value;
}

static jmp_buf place;
NOINLINE void leap(int value) { longjmp(place, value); }

int main(void) {
  static const int results[] = {0, 1, 2, 3, 0, 4, 5, 0, 6, 6, 6, 0};
  for (int key = -4; key < 8; key++)
    CHECK(dense(key) == results[key + 4]);
  static const int keys[] = {INT_MIN, -1000, 10, 11, 12, 13, 15, 70000, INT_MAX - 3, INT_MAX - 2,
                             INT_MAX - 1, INT_MAX};
  for (int i = 0; i < 12; i++)
    CHECK(clustered(keys[i]) == i + 1 && clustered(keys[i] ^ 0x400) == 0);
  CHECK(clustered(14) == 0 && clustered(16) == 0 && clustered(9) == 0);
  for (long long key = -1; key < 4; key++)
    CHECK(small_cases(key) == key + 2 && small_cases(key + (1ll << 32)) == 0);
  CHECK(large_cases(OPAQUE(1)) == 1 && large_cases(OPAQUE(0x100000001)) == 2);
  CHECK(large_cases(OPAQUE(0x80000000)) == 3 && large_cases(OPAQUE(INT_MIN)) == 4);
  CHECK(large_cases(OPAQUE(0x100000000)) == 0);
  CHECK(interpret(OPAQUE(&"\1\2\1\2\11"[0])) == 6);

  int kept = OPAQUE(77);
  switch (setjmp(place)) {
  case 0:
    leap(3);
  default:
    return 1;
  case 3:
    CHECK(kept == 77);
  }
}
