// Every kind of image, handles that cross calls, and a choice between handles.

// DEFINE: %{valid} = -filetype=obj -o - | %spirv-tools/spirv-val
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O0 -emit-llvm -c %s -o %t.0.bc
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O2 -emit-llvm -c %s -o %t.2.bc
// RUN: %fast %t.0.bc %{valid} && %global %t.0.bc %{valid} && %dag %t.0.bc %{valid}
// RUN: %fast %t.2.bc %{valid} && %global %t.2.bc %{valid} && %dag %t.2.bc %{valid}
// RUN: %clang --target=spirv64v1.4 -cl-std=CL2.0 -O0 -S %s -o - | FileCheck %s --implicit-check-not=Import{{$}}

// CHECK: OpConstantSampler {{%[0-9]+}} RepeatMirrored 1 Linear
constant sampler_t mirrored = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;

// CHECK: OpImageSampleExplicitLod {{.*}} Lod|ZeroExtend
__attribute__((noinline)) uint4 fetch(read_only image2d_t image, sampler_t sampler, float2 at) {
  return read_imageui(image, sampler, at);
}

// CHECK: OpImageRead {{.*}} SignExtend
// CHECK: OpImageQuerySize{{ }}
// CHECK: OpImageWrite
kernel void k(read_only image2d_t a, read_only image2d_t b, sampler_t given, read_only image1d_buffer_t line,
              read_only image2d_array_t stack, read_only image2d_depth_t depth, read_only image3d_t solid,
              read_write image2d_t both, global uint4 *out) {
  out[0] = out[1].x ? fetch(a, mirrored, 0.5f) : fetch(b, given, 0.5f);
  out[2].x = read_imagei(line, 3).y;
  out[2].y = get_image_width(line) + get_image_array_size(stack) + get_image_channel_order(a);
  out[3] = as_uint4(get_image_dim(solid));
  write_imagef(both, get_image_dim(both), read_imagef(depth, given, (int2)1) + read_imagef(both, (int2)0));
}
