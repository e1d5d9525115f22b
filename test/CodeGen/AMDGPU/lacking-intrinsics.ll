; An intrinsic on a chip that lacks it gets an error that names both.

; DEFINE: %{cpu} = gfx900
; DEFINE: %{fails} = -mcpu=%{cpu} %s -o %t.s 2>&1 | FileCheck %s -DCPU=%{cpu} --implicit-check-not=error
; RUN: not %fast %{fails} --check-prefixes=SPLIT,ROWS
; REDEFINE: %{cpu} = gfx942
; RUN: not %global %{fails} --check-prefixes=SPLIT,ROWS,GDS,INTERP,EXPORT,IMAGE
; REDEFINE: %{cpu} = gfx1100
; RUN: not %dag %{fails} --check-prefixes=SPLIT,INTERP,EXPORT,WAVE,CLOCK
; REDEFINE: %{cpu} = gfx1200
; RUN: not %fast %{fails} --check-prefixes=GDS,GWS,INTERP,EXPORT,WAVE,CLOCK

; SPLIT: error: {{.*}}'split': on [[CPU]], the intrinsic llvm.amdgcn.s.barrier.leave is not supported
define void @split() {
  call i1 @llvm.amdgcn.s.barrier.leave()
  ret void
}

; ROWS: error: {{.*}} on [[CPU]], the intrinsic llvm.amdgcn.permlane16.i32 is
define void @rows(i32 %x) {
  call i32 @llvm.amdgcn.permlane16.i32(i32 %x, i32 %x, i32 1, i32 2, i1 false, i1 false)
  ret void
}

; GWS: error: {{.*}} on [[CPU]], the intrinsic llvm.amdgcn.ds.gws.init is
define void @gws(i32 %x) {
  call void @llvm.amdgcn.ds.gws.init(i32 %x, i32 0)
  ret void
}

; INTERP: error: {{.*}} on [[CPU]], the intrinsic llvm.amdgcn.interp.p1.f16 is
define void @interp(i32 %x, float %y) {
  call float @llvm.amdgcn.interp.p1.f16(float %y, i32 0, i32 0, i1 false, i32 %x)
  ret void
}

; EXPORT: error: {{.*}} on [[CPU]], the intrinsic llvm.amdgcn.exp.compr.v2f16 is
define void @export() {
  call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 15, <2 x half> poison, <2 x half> poison, i1 true, i1 true)
  ret void
}

; CLOCK: error: {{.*}} on [[CPU]], the intrinsic llvm.amdgcn.s.memtime is
define void @clock() {
  call i64 @llvm.amdgcn.s.memtime()
  ret void
}

; GDS: error: {{.*}} on [[CPU]], the intrinsic llvm.amdgcn.ds.consume.p2 is
define void @gds() {
  call i32 @llvm.amdgcn.ds.consume.p2(ptr addrspace(2) null, i1 false)
  ret void
}

; IMAGE: error: {{.*}} on [[CPU]], the intrinsic llvm.amdgcn.image.store.1d.f32.i32 is
define void @image(i32 %x, float %y, <8 x i32> %image) {
  call void @llvm.amdgcn.image.store.1d.f32.i32(float %y, i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret void
}

; WAVE: error: {{.*}} on [[CPU]], this DPP control of llvm.amdgcn.mov.dpp.i32 is
define void @wave(i32 %x) {
  call i32 @llvm.amdgcn.mov.dpp.i32(i32 %x, i32 304, i32 15, i32 15, i1 false)
  ret void
}
