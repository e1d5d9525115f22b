; An image's shape and type choose the instruction's operands and flags.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s

; CHECK-LABEL: sample:
; CHECK-NOT: v_readfirstlane
; CHECK: image_sample_lz v[{{.*}}], v[{{.*}}], s[{{.*}}], s[{{.*}}] dmask:0x5 da{{$}}
define amdgpu_kernel void @sample(<8 x i32> %image, <4 x i32> %sampler, float %x, ptr addrspace(1) %out) {
  %texel = call <2 x float> @llvm.amdgcn.image.sample.lz.2darray.v2f32.f32(i32 5, float %x, float %x,
      float 1.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  store <2 x float> %texel, ptr addrspace(1) %out
  ret void
}

; Lanes with different images take turns.
; CHECK-LABEL: store:
; CHECK: [[TURN:.LBB[0-9_]+]]:
; CHECK-COUNT-8: v_readfirstlane_b32
; CHECK: image_store v[{{.*}}], v[{{.*}}], s[{{.*}}] dmask:0xf unorm glc d16
; CHECK: s_cbranch_execnz [[TURN]]
define void @store(<8 x i32> %image, <4 x half> %texel, i32 %x) {
  call void @llvm.amdgcn.image.store.2d.v4f16.i32(<4 x half> %texel, i32 15, i32 %x, i32 %x,
      <8 x i32> %image, i32 0, i32 1)
  ret void
}

; CHECK-LABEL: typed:
; CHECK: buffer_load_format_xyzw v[{{.*}}], v{{[0-9]+}}, s[{{.*}}], 0 offen slc
; CHECK: buffer_store_format_xyzw v[{{.*}}], v{{[0-9]+}}, s[{{.*}}], 16 offen{{$}}
define amdgpu_kernel void @typed(ptr addrspace(8) %buffer, i32 %offset) {
  %texel = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.format(ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 2)
  call void @llvm.amdgcn.raw.ptr.buffer.store.format(<4 x float> %texel, ptr addrspace(8) %buffer, i32 %offset, i32 16, i32 0)
  ret void
}
