// A runtime sees the pointers, and all that the source promises of them and of its arithmetic.

// RUN: %clang --target=spirv64 -O2 -cl-no-signed-zeros -freciprocal-math -emit-llvm -c %s -o %t.bc
// DEFINE: %{check} = %t.bc -o - | FileCheck %s --implicit-check-not=OpConvertUToPtr
// DEFINE: %{valid} = %t.bc -filetype=obj -o - | %spirv-tools/spirv-val --target-env opencl1.2
// RUN: %fast %{check} && %global %{check} && %dag %{check}
// RUN: %fast %{valid} && %global %{valid} && %dag %{valid}

// RUN: %fast %t.bc --spirv-ext=all,-SPV_KHR_no_integer_wrap_decoration -o - | not grep -i wrap
// RUN: %clang --target=spirv64v1.2 -O2 -S %s -o - | not grep -i wrap
// RUN: %clang --target=spirv64v1.4 -O2 -S %s -o - | FileCheck %s --check-prefix=CORE --implicit-check-not=OpExtension
// CORE: NoSignedWrap

// RUN: not %fast %t.bc --spirv-ext=wrap -o - 2>&1 | grep "'wrap' is not all, +SPV_NAME or -SPV_NAME"
// RUN: not %fast %S/../../Run/OpenCL/variable-arrays.ll --spirv-ext=-SPV_INTEL_variable_length_array -o - 2>&1 \
// RUN:   | grep 'error: .*needs SPV_INTEL_variable_length_array, which --spirv-ext forbids'

// CHECK: Version: 1.0
// CHECK: OpExtension "SPV_KHR_no_integer_wrap_decoration"
// CHECK-DAG: OpDecorate [[FROM:%[0-9]+]] FuncParamAttr NoWrite
// CHECK-DAG: OpDecorate [[FROM]] FuncParamAttr NoAlias
// CHECK-DAG: OpDecorate [[FROM]] Alignment 4
// CHECK-DAG: OpDecorate [[ROW:%[0-9]+]] NoSignedWrap
// CHECK-DAG: OpDecorate [[SUM:%[0-9]+]] FPFastMathMode NSZ|AllowRecip{{$}}
// CHECK: [[FLOAT:%[0-9]+]] = OpTypeFloat 32
// CHECK: [[POINTER:%[0-9]+]] = OpTypePointer CrossWorkgroup [[FLOAT]]
// CHECK: [[ROW]] = OpIMul
// CHECK: OpInBoundsPtrAccessChain [[POINTER]]
// CHECK: OpPhi
// CHECK: [[SUM]] = OpFAdd
// CHECK: OpLoopMerge {{.*}} DontUnroll
kernel void rows(global float *to, global const float *restrict from, int n) {
  int row = get_global_id(0);
  global const float *next = from + row * n;
  float sum = 0;
#pragma nounroll
  while (*next)
    sum += *next++;
  to[row] = sum;
}
