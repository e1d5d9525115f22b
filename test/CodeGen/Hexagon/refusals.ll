; What Hexagon lacks gets one error that names it, from every selector.

; DEFINE: %{fails} = %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: rm -f %t.s
; RUN: not %fast %{fails}
; RUN: not %global %{fails}
; RUN: not %dag %{fails}
; RUN: not ls %t.s

; CHECK: error: {{.*}}'scalar': the intrinsic llvm.hexagon.V6.vaddh.128B is not supported without HVX V60 and vectors of 128 bytes
define <32 x i32> @scalar(<32 x i32> %a) {
  %sum = call <32 x i32> @llvm.hexagon.V6.vaddh.128B(<32 x i32> %a, <32 x i32> %a)
  ret <32 x i32> %sum
}

; CHECK: error: {{.*}}'longer': the intrinsic llvm.hexagon.V6.vaddh is not supported without HVX V60 and vectors of 64 bytes
define <16 x i32> @longer(<16 x i32> %a) "target-features"="+hvxv67,+hvx-length128b" {
  %sum = call <16 x i32> @llvm.hexagon.V6.vaddh(<16 x i32> %a, <16 x i32> %a)
  ret <16 x i32> %sum
}

; CHECK: error: {{.*}}'inexact': the intrinsic llvm.hexagon.V6.vabs.sf.128B is not supported without HVX V68, hvx-ieee-fp and
define <32 x i32> @inexact(<32 x i32> %a) "target-features"="+hvxv68,+hvx-length128b" {
  %size = call <32 x i32> @llvm.hexagon.V6.vabs.sf.128B(<32 x i32> %a)
  ret <32 x i32> %size
}

; CHECK: error: {{.*}}'far': the intrinsic llvm.hexagon.V6.valignbi.128B is not supported unless argument 3 is a constant from 0 to 7
define <32 x i32> @far(<32 x i32> %a) "target-features"="+hvxv60,+hvx-length128b" {
  %moved = call <32 x i32> @llvm.hexagon.V6.valignbi.128B(<32 x i32> %a, <32 x i32> %a, i32 8)
  ret <32 x i32> %moved
}

; CHECK: error: {{.*}}'saturate': on hexagonv67, the intrinsic llvm.hexagon.A7.clip is not supported
define i32 @saturate(i32 %a) {
  %sum = call i32 @llvm.hexagon.A7.clip(i32 %a, i32 3)
  ret i32 %sum
}

; CHECK: error: {{.*}}'old': the CPU 'hexagonv55' is not supported
define void @old() "target-cpu"="hexagonv55" {
  ret void
}
