; Where arguments travel, and which calls become jumps.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s

declare void @five(i32, i32, i32, i32, i32)
declare void @variadic(i32, ...)
declare extern_weak void @absent()
declare void @by_value(ptr byval([40 x i32]) align 4)

; The second float fills the gap that the double left.
; CHECK-LABEL: back_fill:
; CHECK: vmov.f32 s0, s1
define float @back_fill(float %a, double %b, float %c) {
  ret float %c
}

; CHECK-LABEL: homogeneous:
; CHECK: vmov.f64 d0, d3
define double @homogeneous(float %a, { double, double, double } %b) {
  %last = extractvalue { double, double, double } %b, 2
  ret double %last
}

; CHECK-LABEL: unnamed_double:
; CHECK: vmov r2, r3, d0
define void @unnamed_double(double %x) {
  call void (i32, ...) @variadic(i32 0, double %x)
  ret void
}

; CHECK-LABEL: stack_matches:
; CHECK-NOT: str
; CHECK: b five
define void @stack_matches(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e) {
  tail call void @five(i32 0, i32 %b, i32 %c, i32 %d, i32 %e)
  ret void
}

; CHECK-LABEL: stack_differs:
; CHECK: bl five
define void @stack_differs(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e) {
  tail call void @five(i32 %a, i32 %b, i32 %c, i32 %d, i32 %a)
  ret void
}

; CHECK-LABEL: must:
; CHECK: str r0, [sp]
; CHECK: b five
define void @must(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e) {
  musttail call void @five(i32 %a, i32 %b, i32 %c, i32 %d, i32 %a)
  ret void
}

; CHECK-LABEL: weak:
; CHECK: bl absent
define void @weak() {
  tail call void @absent()
  ret void
}

; CHECK-LABEL: unnamed_stay:
; CHECK: bl variadic
define void @unnamed_stay(ptr %list, ...) {
  call void @llvm.va_start.p0(ptr %list)
  tail call void (i32, ...) @variadic(i32 0, ptr %list)
  ret void
}

; CHECK-LABEL: long_copy:
; CHECK: ldr [[WORD:[a-z0-9]+]], [{{.*}}], #4
; CHECK-NEXT: str [[WORD]], [{{.*}}], #4
; CHECK-NEXT: subs
; CHECK-NEXT: bne
define void @long_copy(ptr %p) {
  call void @by_value(ptr byval([40 x i32]) align 4 %p)
  ret void
}
