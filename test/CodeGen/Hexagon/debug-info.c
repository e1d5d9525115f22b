// Debug tables are valid, and asking for them changes no code.

// DEFINE: %{compile} = %clang --target=hexagon-unknown-linux-musl -c %s
// DEFINE: %{check} = -g -o %t.o && ld.lld -e sum %t.o -o %t && llvm-dwarfdump --verify %t \
// DEFINE:   && llvm-dwarfdump --debug-info --debug-frame --eh-frame %t | FileCheck %s
// RUN: %{compile} -O0 %{check}
// RUN: %{compile} -O2 -fglobal-isel %{check}
// RUN: %{compile} -O2 %{check}
// RUN: %{compile} -O2 -o %t.plain.o
// RUN: llvm-objcopy -O binary -j .text %t.o %t.debug.bin
// RUN: llvm-objcopy -O binary -j .text %t.plain.o %t.plain.bin && cmp %t.debug.bin %t.plain.bin

// CHECK: DW_AT_name ("sum")
// CHECK: DW_AT_name ("count")
// CHECK: DW_CFA_def_cfa: R30 +8

int sum(int (*next)(void), int count) {
  int total = 0;
  while (count--)
    total += next();
  return total;
}
