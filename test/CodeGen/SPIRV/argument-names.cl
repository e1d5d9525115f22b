// clGetKernelArgInfo gives the source's types. Neither runtime here gives the names of any
// module's arguments, so the translator that they use is asked for those.

// RUN: %clang --target=spirv64 -O2 -cl-kernel-arg-info -c %s -o %t.spv
// RUN: env PYTHONPATH=%utils %python %S/Inputs/describe.py %t.spv | FileCheck %s
// RUN: %translator -r --spirv-gen-kernel-arg-name-md --preserve-ocl-kernel-arg-type-metadata-through-string \
// RUN:   %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=READ

// CHECK: float4*
// CHECK-NEXT: {{Count|int}}
// CHECK-NEXT: int*
// READ-DAG: !{!"colours", !"count", !"rest"}
// READ-DAG: !{!"float4*", !"Count", !"int*"}
// READ-DAG: !{!"const", !"", !""}
typedef uint Count;
kernel void test(global const float4 *colours, Count count, local int *rest) { *rest = colours[count].x; }
