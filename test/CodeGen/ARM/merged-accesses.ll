; Neighbouring words move together if they are aligned and nothing is in the way.

; RUN: %dag -O2 -mattr=+thumb-mode < %s | FileCheck %s
; RUN: %global -O2 -mattr=+thumb-mode < %s | FileCheck %s

; CHECK-LABEL: three:
; CHECK: stm.w r0, {r1, r2, r3}
define void @three(ptr %p, i32 %a, i32 %b, i32 %c) {
  %q = getelementptr i32, ptr %p, i32 1
  %r = getelementptr i32, ptr %p, i32 2
  store i32 %a, ptr %p
  store i32 %b, ptr %q
  store i32 %c, ptr %r
  ret void
}

; CHECK-LABEL: two:
; CHECK: ldrd
define i32 @two(ptr %p) {
  %q = getelementptr i32, ptr %p, i32 1
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  %r = xor i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: packed:
; CHECK-NOT: {{ldrd|ldm}}
define i64 @packed(ptr %p) {
  %r = load i64, ptr %p, align 2
  ret i64 %r
}

; CHECK-LABEL: parted:
; CHECK-NOT: {{ldrd|ldm}}
define i32 @parted(ptr %p, ptr %other) {
  %q = getelementptr i32, ptr %p, i32 1
  %a = load i32, ptr %p
  store i32 0, ptr %other
  %b = load i32, ptr %q
  %r = xor i32 %a, %b
  ret i32 %r
}
