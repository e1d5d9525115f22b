; Neighbouring words of the frame move together, and no others do.
; RUN: %fast -O0 < %s | FileCheck %s
; RUN: %fast -O0 -mattr=+thumb-mode < %s | FileCheck %s

; CHECK-LABEL: through_slot:
; CHECK: strd r0, r1, [sp]
; CHECK: ldrd r0, r1, [sp]
define i64 @through_slot(i64 %x) {
  %slot = alloca i64
  store i64 %x, ptr %slot
  %y = load i64, ptr %slot
  ret i64 %y
}

; CHECK-LABEL: apart:
; CHECK-NOT: {{ldrd|strd}}
; CHECK: .Lfunc_end1
define i64 @apart(i64 %x, ptr %p) {
  %slot = alloca i64
  store volatile i64 %x, ptr %slot
  store i64 %x, ptr %p
  %y = load volatile i64, ptr %slot
  ret i64 %y
}
