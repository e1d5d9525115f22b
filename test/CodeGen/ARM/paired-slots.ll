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
  %high = getelementptr i32, ptr %slot, i32 1
  store volatile i32 1, ptr %slot
  store volatile i32 2, ptr %high
  store i64 %x, ptr %p
  ret i64 %x
}
