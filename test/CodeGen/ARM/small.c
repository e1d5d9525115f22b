// What -Oz does for a microcontroller.

// DEFINE: %{cc} = %clang --target=thumbv7m-none-eabi -fomit-frame-pointer -Oz -S %s -o -
// RUN: %{cc} | FileCheck %s
// RUN: %{cc} -mno-outline | not grep OUTLINED
// RUN: %{cc} -mexecute-only | grep movt

extern int count, take(int, int, int, int);
extern int maybe(int, int, int, int) __attribute__((weak));

// CHECK-LABEL: counted:
// CHECK: ldr r0, .L
int counted(void) { return count; }

// CHECK-LABEL: tested:
// CHECK: lsls r{{.}}, r0, #21
int tested(int a, int b, int c) { return a & 0x400 ? b : c; }

// CHECK-LABEL: repeats:
// CHECK-COUNT-3: bl OUTLINED_FUNCTION_[[N:[0-9]]]
int repeats(int a) { return take(1, 2, 3, 4) + take(1, 2, 3, 4) * a ^ take(1, 2, 3, 4); }

// Only a call to a missing weak function comes back, and a jump does not.
// CHECK-LABEL: weakly:
// CHECK-COUNT-3: bl maybe
int weakly(int a) { return maybe(5, 6, 7, 8) + maybe(5, 6, 7, 8) * a ^ maybe(5, 6, 7, 8); }

// CHECK: b.w take
