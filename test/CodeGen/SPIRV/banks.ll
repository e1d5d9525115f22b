; In GlobalISel, an instruction that only moves a value takes the bank of its neighbours.

; RUN: %global -O0 -stop-after=regbankselect %s -o - | FileCheck %s
; RUN: %global -O0 %s -o - | FileCheck %s --check-prefix=TEXT --implicit-check-not=OpBitcast

; CHECK-LABEL: name: moved
; CHECK: :float(<2 x s32>) = G_LOAD
; CHECK: :float(s32) = G_EXTRACT_VECTOR_ELT
; CHECK: :float(s32) = G_PHI
define float @moved(i64 %address, i1 %skip, float %x) {
entry:
  br i1 %skip, label %join, label %read
read:
  %at = inttoptr i64 %address to ptr addrspace(1)
  %pair = load <2 x float>, ptr addrspace(1) %at
  %lane = extractelement <2 x float> %pair, i32 1
  br label %join
join:
  %chosen = phi float [ %x, %entry ], [ %lane, %read ]
  %r = fneg float %chosen
  ret float %r
}

; A copy across banks is a cast.
; TEXT: OpFNegate
; TEXT: OpBitcast
; TEXT: OpIAdd
define i32 @crossed(float %x) {
  %bits = bitcast float %x to i32
  %r = add i32 %bits, 1
  ret i32 %r
}
