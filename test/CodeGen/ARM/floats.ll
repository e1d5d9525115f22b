; Floats use VFP, or the run-time ABI's helpers without it.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s
; DEFINE: %{soft} = -float-abi=soft -mattr=+soft-float %s -o - | FileCheck %s --check-prefix=SOFT
; RUN: %fast %{soft}
; RUN: %global %{soft}
; RUN: %dag %{soft}

; CHECK-LABEL: scale:
; CHECK: vmov.f64 [[HALF:d[0-9]+]], #5.000000e-01
; CHECK: vmul.f64 d0, d0, [[HALF]]
; SOFT-LABEL: scale:
; SOFT: __aeabi_dmul
define double @scale(double %x) {
  %result = fmul double %x, 0.5
  ret double %result
}

; CHECK-LABEL: literal:
; CHECK: vldr s0, [[POOL:.Ltmp[0-9]+]]
; CHECK: bx lr
; CHECK: [[POOL]]:
; CHECK-NEXT: .long 1148846080
define float @literal() {
  ret float 1000.0
}

; CHECK-LABEL: truncate:
; CHECK: vcvt.s32.f64 [[S:s[0-9]+]], d0
; CHECK: vmov r0, [[S]]
; SOFT-LABEL: truncate:
; SOFT: __aeabi_d2iz
define i32 @truncate(double %x) {
  %result = fptosi double %x to i32
  ret i32 %result
}

; CHECK-LABEL: differs:
; CHECK: vcmp.f32 s0, #0
; CHECK: vmrs APSR_nzcv, fpscr
; CHECK: movmi r0, #1
; CHECK: movgt r0, #1
; SOFT-LABEL: differs:
; SOFT: __aeabi_fcmpeq
define i1 @differs(float %x) {
  %result = fcmp one float %x, 0.0
  ret i1 %result
}
