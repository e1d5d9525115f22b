; What is Thumb's own: narrow forms, IT blocks, tests for zero, table branches and division.

; DEFINE: %{m4} = -mtriple=thumbv7em-none-eabihf -mcpu=cortex-m4 -show-mc-encoding %s -o - | FileCheck %s
; DEFINE: %{llc} = %llc -verify-machineinstrs
; RUN: %{llc} -fast-isel %{m4}
; RUN: %{llc} -global-isel %{m4}
; RUN: %{llc} -fast-isel=false -global-isel=false %{m4}

declare void @note(i32)

; CHECK-LABEL: narrow:
; CHECK: subs r0, r0, r1 @ encoding: [0x40,0x1a]
define i32 @narrow(i32 %a, i32 %b) {
  %difference = sub i32 %a, %b
  ret i32 %difference
}

; CHECK-LABEL: least:
; CHECK: cmp r0, r1
; CHECK: it [[WHEN:lo|hs]]
; CHECK-NEXT: mov[[WHEN]]
define i32 @least(i32 %a, i32 %b, i32 %c) {
  %less = icmp ult i32 %a, %b
  %result = select i1 %less, i32 %c, i32 %b
  ret i32 %result
}

; CHECK-LABEL: unless_zero:
; CHECK: cb{{n?}}z r0
define void @unless_zero(i32 %a) {
  %zero = icmp eq i32 %a, 0
  br i1 %zero, label %done, label %call
call:
  call void @note(i32 1)
  call void @note(i32 2)
  br label %done
done:
  call void @note(i32 3)
  ret void
}

; CHECK-LABEL: table:
; CHECK: tbb [pc, r{{[0-9]+}}]
define void @table(i32 %key) {
  switch i32 %key, label %done [ i32 0, label %a  i32 1, label %b  i32 2, label %c
                                 i32 3, label %d  i32 4, label %b  i32 5, label %c ]
a:
  call void @note(i32 1)
  br label %b
b:
  call void @note(i32 2)
  br label %c
c:
  call void @note(i32 3)
  br label %d
d:
  call void @note(i32 4)
  br label %done
done:
  ret void
}

; CHECK-LABEL: quotient:
; CHECK: sdiv r0, r0, r1
define i32 @quotient(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  ret i32 %q
}

; The unit has single precision only.
; CHECK-LABEL: precisions:
; CHECK: vadd.f32
; CHECK: bl __aeabi_f2d
define double @precisions(float %a, float %b) {
  %sum = fadd float %a, %b
  %wide = fpext float %sum to double
  ret double %wide
}
