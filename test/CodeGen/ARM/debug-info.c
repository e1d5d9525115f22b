// -g gives valid DWARF with locations and frame information, from each selector.

// DEFINE: %{selector} =
// DEFINE: %{check} = %clang --target=arm-linux-gnueabihf -g -S -emit-llvm %s -o - | %{selector} -O0 \
// DEFINE:   -filetype=obj -o %t.o && llvm-dwarfdump --verify %t.o \
// DEFINE:   && llvm-dwarfdump --debug-info --debug-frame --debug-line %t.o | FileCheck %s
// DEFINE: %{optimized} = %clang --target=arm-linux-gnueabihf -g -O2 -S -emit-llvm %s -o - | %{selector} \
// DEFINE:   -filetype=obj -o %t.o && llvm-dwarfdump --verify %t.o \
// DEFINE:   && llvm-dwarfdump --name=wide %t.o | FileCheck %s --check-prefix=OPTIMIZED
// REDEFINE: %{selector} = %fast
// RUN: %{check} && %{optimized}
// REDEFINE: %{selector} = %global
// RUN: %{check}
// REDEFINE: %{selector} = %dag
// RUN: %{check} && %{optimized}

// CHECK:      DW_AT_name ("counter")
// CHECK:      DW_AT_location ({{.*}}DW_OP_GNU_push_tls_address)
// CHECK:      DW_AT_frame_base (DW_OP_reg11 R11)
// CHECK:      DW_AT_location (DW_OP_{{fbreg|breg13 SP}}
// CHECK-NEXT: DW_AT_name ("wide")
// CHECK:      DW_AT_location (DW_OP_{{fbreg|breg13 SP}}
// CHECK-NEXT: DW_AT_name ("local")
// CHECK:      CFA=R11+8: R11=[CFA-8], LR=[CFA-4]
// CHECK:      {{^0x[0-9a-f]+ +}}[[@LINE+9]] {{.*}}prologue_end

// OPTIMIZED: DW_OP_reg0 R0, DW_OP_piece 0x4, DW_OP_reg1 R1, DW_OP_piece 0x4

__thread int counter;
int consume(long long);

// The body starts on the next line but one.
int described(long long wide) {
  int local = consume(wide);
  return local + counter;
}
