; Atomics are inline, fenced, and have no other access inside their loops. -O0 spills most.

; RUN: %fast -O0 %s -o - | FileCheck %s
; RUN: %global -O0 %s -o - | FileCheck %s
; RUN: %dag -O0 %s -o - | FileCheck %s

; CHECK-LABEL: acquire:
; CHECK-NOT: dmb
; CHECK: ldr
; CHECK: dmb ish
define i32 @acquire(ptr %p) {
  %value = load atomic i32, ptr %p acquire, align 4
  ret i32 %value
}

; CHECK-LABEL: release:
; CHECK: dmb ish
; CHECK: strb
; CHECK-NOT: dmb
; CHECK: bx lr
define void @release(ptr %p, i8 %value) {
  store atomic i8 %value, ptr %p release, align 1
  ret void
}

; CHECK-LABEL: update:
; CHECK: dmb ish
; CHECK: ldrexh
; CHECK-NEXT: add
; CHECK-NEXT: strexh
; CHECK: dmb ish
define i16 @update(ptr %p, i16 %value) {
  %old = atomicrmw add ptr %p, i16 %value seq_cst
  ret i16 %old
}

; CHECK-LABEL: swap_pair:
; CHECK-NOT: dmb
; CHECK: ldrexd
; CHECK-NEXT: cmp
; CHECK-NEXT: cmpeq
; CHECK-NEXT: bne
; CHECK-NOT: {{str|ldr}} {{.*}}[sp
; CHECK: strexd
define i1 @swap_pair(ptr %p, i64 %expected, i64 %new) {
  %outcome = cmpxchg ptr %p, i64 %expected, i64 %new monotonic monotonic
  %swapped = extractvalue { i64, i1 } %outcome, 1
  ret i1 %swapped
}

; CHECK-LABEL: signal_fence:
; CHECK-NOT: dmb
; CHECK: bx lr
define void @signal_fence() {
  fence syncscope("singlethread") seq_cst
  ret void
}
