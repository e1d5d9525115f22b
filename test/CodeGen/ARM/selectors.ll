; Each selector runs its own passes and neither of the others', at any level.

; DEFINE: %{passes} = %s -o /dev/null -debug-pass=Structure 2>&1 | FileCheck %s \
; DEFINE:   --implicit-check-not='Instruction Selection' --implicit-check-not=IRTranslator
; RUN: %fast -O0 -fast-isel-abort=3 %{passes} --check-prefix=FAST
; RUN: %fast -O2 %{passes} --check-prefix=FAST
; RUN: %global -O0 -global-isel-abort=1 %{passes} --check-prefix=GLOBAL
; RUN: %global -O2 -global-isel-abort=2 %{passes} --check-prefix=GLOBAL
; RUN: %dag -O0 -fast-isel-abort=3 %{passes} --check-prefix=DAG
; RUN: %dag -O2 %{passes} --check-prefix=DAG
; RUN: %llc -mtriple=arm-linux-gnueabi -O0 %{passes} --check-prefix=FAST
; RUN: %llc -mtriple=arm-linux-gnueabi -O1 %{passes} --check-prefix=DAG

; FAST: FastISel Instruction Selection
; GLOBAL: IRTranslator
; GLOBAL: Legalizer
; GLOBAL: RegBankSelect
; GLOBAL: InstructionSelect
; DAG: ARM SelectionDAG Instruction Selection

; optnone does not switch the selector: only SelectionDAG folds this shift.
; RUN: %dag -O2 %s -o - | FileCheck %s --check-prefix=FOLDED
; FOLDED: add r0, r0, r1, lsl #3

; Each stage can stop, and what it wrote can be taken up again.
; RUN: %global -O0 -stop-after=irtranslator %s -o %t.mir && grep G_SHL %t.mir
; RUN: %global -O0 -start-after=irtranslator %t.mir -o - | FileCheck %s --check-prefix=FOLDED
; RUN: %fast -O0 -stop-after=fast-instruction-select %s -o - | grep LSLi

define i32 @scaled(i32 %a, i32 %b) noinline optnone {
  %shifted = shl i32 %b, 3
  %sum = add i32 %a, %shifted
  ret i32 %sum
}

; FOLDED-LABEL: first_unnamed:
; FOLDED: sub sp, sp, #12
; FOLDED: {{mov r1, sp|add r0, sp, #4}}
define void @first_unnamed(ptr %list, ...) {
  call void @llvm.va_start.p0(ptr %list)
  ret void
}
