// C calls hand-written assembly, with and without -save-temps.

// DEFINE: %{build} = %clang --target=arm-linux-gnueabihf -static -fuse-ld=lld %s %S/Inputs/routines.S
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{build} -g -mimplicit-it=thumb -o plain && qemu-arm plain
// RUN: %{build} -O2 -mthumb -Wa,-mimplicit-it=always -save-temps -o saved && qemu-arm saved
// RUN: not %{build} 2>&1 | FileCheck %s
// CHECK: routines.S:[[#]]:3: error: a condition needs an IT block in Thumb

#include "../Inputs/check.h"
#include <string.h>

int from_arm(int), in_thumb(int);
void *pick(int);

int main(void) {
  CHECK(in_thumb(0) == 0 && in_thumb(3) == 6 && from_arm(6) == 0x10000001 + 212);
  CHECK(pick(0) == in_thumb && strcmp(pick(1), "hello @ home") == 0);
  return 0;
}
