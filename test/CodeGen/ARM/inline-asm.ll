; Operands of inline assembly, as an outside assembler gets them.

; RUN: %fast -no-integrated-as %s -o - | FileCheck %s
; RUN: %global -no-integrated-as %s -o - | FileCheck %s
; RUN: %dag -no-integrated-as %s -o - | FileCheck %s

@global = global [2 x i32] zeroinitializer

; CHECK-LABEL: operands:
; CHECK: operands r0 r2 r3 d0 [r1] #255 7 global+4
define void @operands(i32 %word, ptr %p, i64 %pair, double %real) {
  call void asm sideeffect "operands $0 ${1:Q} ${1:R} $2 $3 $4 ${5:c} $6", "r,r,w,*m,I,n,i"(
      i32 %word, i64 %pair, double %real, ptr elementtype(i32) %p, i32 255, i32 7,
      ptr getelementptr (i32, ptr @global, i32 1))
  ret void
}

; CHECK-LABEL: clobbers:
; CHECK: push {r7, lr}
; CHECK: vpush {d8, d9}
define void @clobbers() {
  call void asm sideeffect "", "~{r7},~{s19},~{cc},~{memory}"()
  ret void
}
