; Each selector runs its own passes, and -O0 only those that correctness needs.

; DEFINE: %{passes} = %s -o /dev/null -debug-pass=Structure 2>&1 | FileCheck %s \
; DEFINE:   --implicit-check-not='Instruction Selection' --implicit-check-not=IRTranslator
; RUN: %fast -O2 %{passes} --check-prefixes=FAST,GREEDY
; RUN: %global -O2 %{passes} --check-prefixes=GLOBAL,GREEDY
; RUN: %dag -O0 %{passes} --check-prefix=DAG --implicit-check-not=Greedy
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -O0 %{passes} --check-prefix=FAST
; RUN: %llc -mtriple=amdgcn-amd-amdhsa %{passes} --check-prefixes=DAG,GREEDY

; FAST: FastISel Instruction Selection
; GLOBAL: IRTranslator
; GLOBAL: InstructionSelect
; DAG: AMDGPU SelectionDAG Instruction Selection
; GREEDY: Greedy Register Allocator

; RUN: %global -O0 -stop-after=regbankselect %s -o - | FileCheck %s --check-prefix=BANKS
; BANKS: :sgpr(s32) = G_PHI
; BANKS: :vgpr(s32) = G_PHI
; BANKS: :vgpr(s32) = G_MUL
; BANKS: :sgpr(s32) = G_ADD
; BANKS: :vcc(s1) = G_ICMP
define i32 @banks(i32 %x) {
entry:
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %power = phi i32 [ 1, %entry ], [ %product, %loop ]
  %product = mul i32 %power, %x
  %next = add i32 %count, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %product
}
