; The operands and the m0 of what the simulator cannot observe: GDS, and the fields of global wave sync.

; RUN: %fast -mcpu=gfx900 %s -o - | FileCheck %s
; RUN: %global -mcpu=gfx900 %s -o - | FileCheck %s
; RUN: %dag -mcpu=gfx900 %s -o - | FileCheck %s

; CHECK-LABEL: ordered:
; CHECK: s_mov_b32 m0, s
; CHECK: ds_ordered_count v{{[0-9]+}}, v{{[0-9]+}} offset:780 gds
; CHECK-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK: ds_ordered_count v{{[0-9]+}}, v{{[0-9]+}} offset:4364 gds
define amdgpu_kernel void @ordered(ptr addrspace(2) %base, i32 %x) {
  %a = call i32 @llvm.amdgcn.ds.ordered.add(ptr addrspace(2) %base, i32 %x, i32 0, i32 0, i1 false, i32 3, i1 true, i1 true)
  call i32 @llvm.amdgcn.ds.ordered.swap(ptr addrspace(2) %base, i32 %a, i32 0, i32 0, i1 false, i32 3, i1 true, i1 false)
  ret void
}

@tallies = addrspace(3) global [4 x i32] undef

; For GDS the offset field is zero. A variable's whole address goes there.
; CHECK-LABEL: counters:
; CHECK: s_mov_b32 m0, s
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: ds_append v{{[0-9]+}} offset:16{{$}}
; CHECK: s_mov_b32 m0, s
; CHECK: ds_consume v{{[0-9]+}} gds
; CHECK: s_mov_b32 m0, 0
; CHECK: ds_append v{{[0-9]+}} offset:8{{$}}
define amdgpu_kernel void @counters(ptr addrspace(3) %local, ptr addrspace(2) %global) {
  %fifth = getelementptr i32, ptr addrspace(3) %local, i32 4
  call i32 @llvm.amdgcn.ds.append.p3(ptr addrspace(3) %fifth, i1 false)
  %second = getelementptr i32, ptr addrspace(2) %global, i32 1
  call i32 @llvm.amdgcn.ds.consume.p2(ptr addrspace(2) %second, i1 false)
  call i32 @llvm.amdgcn.ds.append.p3(ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @tallies, i32 2), i1 false)
  ret void
}

; A constant goes to the offset field, and the rest to the upper half of m0.
; CHECK-LABEL: resources:
; CHECK: s_mov_b32 m0, 0
; CHECK: ds_gws_init v{{[0-9]*[02468]}} offset:7 gds
; CHECK-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK: s_lshl_b32 {{.*}}, 16
; CHECK: ds_gws_barrier v{{[0-9]*[02468]}} offset:3 gds
; CHECK: ds_gws_sema_release_all offset:4464 gds
define amdgpu_kernel void @resources(i32 %count, i32 %first) {
  call void @llvm.amdgcn.ds.gws.init(i32 %count, i32 7)
  %fourth = add i32 %first, 3
  call void @llvm.amdgcn.ds.gws.barrier(i32 %count, i32 %fourth)
  call void @llvm.amdgcn.ds.gws.sema.release.all(i32 70000)
  ret void
}
