; A volatile doubleword is one access, if it has the alignment that ldrd needs.

; RUN: %fast -O0 -mattr=+soft-float -float-abi=soft < %s | FileCheck %s
; RUN: %global -O2 -mattr=+thumb-mode,+soft-float -float-abi=soft < %s | FileCheck %s
; RUN: %dag -O2 -mattr=+soft-float -float-abi=soft < %s | FileCheck %s

; CHECK-LABEL: low_word:
; CHECK: ldrd
define i32 @low_word(ptr %p) {
  %v = load volatile i64, ptr %p, align 4
  %low = trunc i64 %v to i32
  ret i32 %low
}

; CHECK-LABEL: soft_double:
; CHECK: strd
define void @soft_double(ptr %p, double %v) {
  store volatile double %v, ptr %p
  ret void
}

; CHECK-LABEL: packed:
; CHECK-NOT: ldrd {{.*}}[r
define i64 @packed(ptr %p) {
  %v = load volatile i64, ptr %p, align 2
  ret i64 %v
}
