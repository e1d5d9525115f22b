; MVE's predicate may hold a secret too.

; RUN: %llc -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -mattr=+8msecext %s -o - | FileCheck %s

; CHECK: vmsr p0, lr
; CHECK: bxns lr
define i32 @entry(i32 %a) "cmse_nonsecure_entry" {
  ret i32 %a
}
