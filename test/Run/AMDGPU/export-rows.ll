; A primitive shader exports to a row that it computes.
;
; DEVICES: gfx1[12]
; UPSTREAM: O2
; LAUNCH: i32:2
; ORACLE: def exports(lane):
; ORACLE:     return {"pos0@3": [vector(0, lane), None, None, None], "pos1@0": [None, 2, None, None]}

target triple = "amdgcn-amd-amdpal"

define amdgpu_gs void @test([8 x i32] inreg %system, i32 inreg %table, i32 inreg %row, float %x) {
  %next = add i32 %row, 1
  call void @llvm.amdgcn.exp.row.f32(i32 12, i32 1, float %x, float poison, float poison, float poison, i1 false, i32 %next)
  call void @llvm.amdgcn.exp.row.i32(i32 13, i32 2, i32 poison, i32 %row, i32 poison, i32 poison, i1 true, i32 0)
  ret void
}
