// With -g, a driver's reader finds the variables, with their types and scopes.

// DEFINE: %{level} =
// DEFINE: %{read} = %t.bc -filetype=obj -o %t.spv && %spirv-tools/spirv-val %t.spv \
// DEFINE:   && %translator -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,%{level}
// DEFINE: %{all} = %clang --target=spirv64 -g -%{level} -emit-llvm -c %s -o %t.bc \
// DEFINE:   && %fast -%{level} %{read} && %global -%{level} %{read} && %dag -%{level} %{read}
// REDEFINE: %{level} = O0
// RUN: %{all}
// REDEFINE: %{level} = O2
// RUN: %{all}

// O0: dbg{{[._]}}declare
// O2: dbg{{[._]}}value
// CHECK-DAG: !DISubprogram(name: "walk"
// CHECK-DAG: !DISubprogram(name: "twice"
// CHECK-DAG: !DILocalVariable(name: "nodes", arg: 1
// CHECK-DAG: !DILocalVariable(name: "total", {{.*}} line: [[@LINE+17]], type: [[FLOAT:![0-9]+]]
// CHECK-DAG: [[FLOAT]] = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
// CHECK-DAG: !DIGlobalVariable(name: "weights"
// O0-DAG: !DIDerivedType(tag: DW_TAG_member, name: "place", {{.*}} size: 128, offset: 128
// O2-DAG: inlinedAt:

typedef struct Node {
  global struct Node *next;
  enum { Leaf, Fork } kind;
  float4 place;
  union { uchar bytes[2][4]; int16 many; } rest;
} Node;
constant float weights[] = {1, 2, 3};

static float twice(float x) { return x + x; }

kernel void walk(global Node *nodes, global float *out, read_only image2d_t unused) {
  float total = 0;
  for (int i = 0; i != get_global_id(0); ++i) {
    Node own = nodes[i];
    total += twice(own.place.y) * weights[own.kind];
  }
  *out = total;
}
