; What Hexagon lacks gets one error that names it, from every selector.

; DEFINE: %{fails} = %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: rm -f %t.s
; RUN: not %fast %{fails}
; RUN: not %global %{fails}
; RUN: not %dag %{fails}
; RUN: not ls %t.s

; CHECK: error: {{.*}}'wide': the feature 'hvxv67' is not supported
define <32 x i32> @wide(<32 x i32> %a) "target-features"="+hvxv67,+hvx-length128b" {
  ret <32 x i32> %a
}

; CHECK: error: {{.*}}'saturate': the intrinsic llvm.hexagon.A7.clip is not supported
define i32 @saturate(i32 %a) {
  %sum = call i32 @llvm.hexagon.A7.clip(i32 %a, i32 3)
  ret i32 %sum
}

; CHECK: error: {{.*}}'old': the CPU 'hexagonv55' is not supported
define void @old() "target-cpu"="hexagonv55" {
  ret void
}
