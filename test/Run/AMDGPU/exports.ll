; A vertex shader's exports: whole, in part, and under a branch that lanes take apart. The
; registers of the first are written again at once.
;
; DEVICES: gfx900|gfx1
; UPSTREAM: O2
; LAUNCH: f32:3
; ORACLE: def exports(lane):
; ORACLE:     x, y = vector(0, lane), vector(1, lane)
; ORACLE:     sent = {"pos0": [x, y, 3 * x, 1.0], "pos2": [3 * x + y, None, None, 7]}
; ORACLE:     return {**sent, "pos1": [None, lane + 1, 3.0, None]} if x > 4 else sent

target triple = "amdgcn-amd-amdpal"

define amdgpu_vs void @test(i32 inreg %table, float inreg %scale, float %x, float %y) {
  %scaled = fmul float %x, %scale
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float %x, float %y, float %scaled, float 1.0, i1 false, i1 false)
  %sum = fadd float %scaled, %y
  %far = fcmp ogt float %x, 4.0
  br i1 %far, label %more, label %last
more:
  %quadrupled = fmul float %x, 4.0
  %number = fptoui float %quadrupled to i32
  %bits = bitcast float %scale to i32
  call void @llvm.amdgcn.exp.i32(i32 13, i32 6, i32 poison, i32 %number, i32 %bits, i32 poison, i1 false, i1 false)
  br label %last
last:
  %seven = bitcast i32 7 to float
  call void @llvm.amdgcn.exp.f32(i32 14, i32 9, float %sum, float poison, float poison, float %seven, i1 true, i1 false)
  ret void
}
