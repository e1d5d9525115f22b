// The runtime learns a kernel's arguments and needs from its metadata.

// RUN: %clang --target=amdgcn-amd-amdhsa -mcpu=gfx906:xnack- -nogpulib -cl-kernel-arg-info -O2 -c %s -o %t.o
// RUN: llvm-readelf --file-header --notes %t.o | FileCheck %s

// CHECK: Flags: {{.*}}gfx906, xnack-, sramecc

// CHECK:      - .address_space: global
// CHECK-NEXT:   .is_const: true
// CHECK-NEXT:   .name: "größe"
// CHECK-NEXT:   .offset: 0
// CHECK:        .value_kind: global_buffer
// CHECK:        .offset: 8
// CHECK-NEXT:   .pointee_align: 2
// CHECK:        .value_kind: dynamic_shared_pointer
// CHECK:        .offset: 16
// CHECK-NEXT:   .size: 16
// CHECK:        .value_kind: by_value
// CHECK:      - .access: write_only
// CHECK:        .value_kind: image
// CHECK:        .value_kind: sampler
// CHECK:      .group_segment_fixed_size: 64
// CHECK:      .kernarg_segment_align: 16
// CHECK:      .kernarg_segment_size: 48
// CHECK:      .max_flat_workgroup_size: 16
// CHECK:      .reqd_workgroup_size:
// CHECK:      .symbol: described.kd
// CHECK:      amdhsa.target: 'amdgcn-amd-amdhsa--gfx906:xnack-'
__attribute__((reqd_work_group_size(8, 2, 1))) kernel void
described(global const int *größe, local short *extra, float3 scale, write_only image2d_t image,
          sampler_t sampler) {
  volatile local int fixed[16];
  fixed[*größe] = *extra;
}
