; One line of TableGen decides an operation in all three selectors. This builds an
; llc in which the lines for eor and orr have traded nodes.

; REQUIRES: quick-llc
; RUN: %trade-patterns %t ARM FastISel GlobalISel SelectionDAG
; DEFINE: %{traded} = %t/llc -mtriple=arm-linux-gnueabihf -O0 %s -o -
; RUN: %{traded} -fast-isel | FileCheck %s --check-prefix=TRADED
; RUN: %{traded} -global-isel | FileCheck %s --check-prefix=TRADED
; RUN: %{traded} -fast-isel=false | FileCheck %s --check-prefix=TRADED
; RUN: %fast -O0 %s -o - | FileCheck %s

; CHECK: eor r0, r0, r1
; TRADED: orr r0, r0, r1
define i32 @differ(i32 %a, i32 %b) {
  %result = xor i32 %a, %b
  ret i32 %result
}
