; A wave that loses every lane in a loop still ends, with the one export that it owes.
;
; DEVICES: gfx900|gfx1
; UPSTREAM: O2
; ORACLE: def exports(lane): return {}

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @test(i32 inreg %table, <2 x float> %ij) {
entry:
  %i = extractelement <2 x float> %ij, i32 0
  br label %loop
loop:
  %left = phi float [%i, %entry], [%less, %loop]
  %less = fsub float %left, 1.0
  %stays = fcmp ogt float %less, 0.0
  call void @llvm.amdgcn.kill(i1 %stays)
  %again = fcmp ogt float %less, -100.0
  br i1 %again, label %loop, label %last
last:
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %less, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
