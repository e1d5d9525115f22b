// A path that needs no frame gets none, and a debugger is told so.

// RUN: %clang --target=arm-linux-gnueabihf -mthumb -O2 -g -S %s -o - | FileCheck %s

int work(int);

// CHECK-LABEL: mostly_works:
// CHECK: cb{{n?}}z r0
// CHECK: push {r4, lr}
// CHECK: .cfi_def_cfa_offset 8
// CHECK: pop {r4, pc}
// CHECK: .cfi_def_cfa sp, 0
// CHECK: .cfi_restore lr
// CHECK: bx lr
int mostly_works(int a, int b, int c) {
  if (__builtin_expect(a == 0, 0))
    return c * c + 3 ^ c >> 4 ^ c << 9;
  return work(a) + b;
}
