; A handler of the application profile keeps what a callee may lose, and returns from the exception.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s
; RUN: %dag -mattr=+thumb-mode %s -o - | FileCheck %s

declare void @serve()

; CHECK-LABEL: request:
; CHECK: push{{.*}} {r0, r1, r2, r3, r12, lr}
; CHECK: bl serve
; CHECK: pop{{.*}} {r0, r1, r2, r3, r12, lr}
; CHECK-NEXT: subs pc, lr, #4
define void @request() "interrupt"="IRQ" {
  tail call void @serve()
  ret void
}

; CHECK-LABEL: supervisor:
; CHECK: subs pc, lr, #0
define void @supervisor() "interrupt"="SWI" {
  ret void
}
