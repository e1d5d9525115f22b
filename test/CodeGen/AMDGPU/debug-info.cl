// Debug information has a line table and the variables of the frame, and changes no code.

// DEFINE: %{cc} = %clang --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -c %s
// DEFINE: %{same} = llvm-dwarfdump --verify %t.g.o && llvm-dwarfdump --debug-line %t.g.o \
// DEFINE:   | FileCheck %s && diff <(llvm-readelf -x .text %t.o) <(llvm-readelf -x .text %t.g.o)
// RUN: %{cc} -O0 -o %t.o && %{cc} -O0 -g -o %t.g.o && %{same}
// RUN: %{cc} -O2 -o %t.o && %{cc} -O2 -g -o %t.g.o && %{same}
// RUN: %{cc} -O2 -fglobal-isel -o %t.o && %{cc} -O2 -fglobal-isel -g -o %t.g.o && %{same}

__attribute__((noinline)) int twice(int x) { return 2 * x; }

kernel void fill(global int *out, int count) {
  local int shared[4];
  for (int i = 0; i < count; ++i)
    // CHECK: {{^0x[0-9a-f]+ +}}[[@LINE+1]] {{.*}}is_stmt
    out[i] = shared[i & 3] = twice(i);
}

// RUN: %{cc} -O0 -g -o %t.g.o && llvm-dwarfdump %t.g.o --name=count | FileCheck %s --check-prefix=PLACE
// PLACE: DW_AT_location (DW_OP_{{.*}}DW_OP_shr
