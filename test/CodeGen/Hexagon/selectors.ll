; Each selector runs its own passes, and -O0 only those that correctness needs.

; DEFINE: %{passes} = %s -o /dev/null -debug-pass=Structure 2>&1 | FileCheck %s \
; DEFINE:   --implicit-check-not='Instruction Selection' --implicit-check-not=IRTranslator
; RUN: %fast -O2 %{passes} --check-prefixes=FAST,PACKETS
; RUN: %global -O2 %{passes} --check-prefixes=GLOBAL,PACKETS
; RUN: %dag -O0 %{passes} --check-prefix=DAG --implicit-check-not=packets
; RUN: %llc -march=hexagon -O0 %{passes} --check-prefix=FAST --implicit-check-not=packets
; RUN: %llc -mtriple=hexagon %{passes} --check-prefixes=DAG,PACKETS

; FAST: FastISel Instruction Selection
; GLOBAL: IRTranslator
; GLOBAL: InstructionSelect
; DAG: Hexagon SelectionDAG Instruction Selection
; PACKETS: Form Hexagon packets

; Booleans and masks have a bank of their own, and floats share the integers'.
; RUN: %global -O0 -stop-after=regbankselect %s -o - | FileCheck %s --check-prefix=BANKS
; BANKS: :predicate(s1) = G_FCMP
; BANKS: :predicate(<2 x s1>) = G_ICMP
; BANKS: :general(<2 x s32>) = G_SELECT
define <2 x i32> @banks(float %x, <2 x i32> %a, <2 x i32> %b) {
  %negative = fcmp olt float %x, 0.0
  %mask = icmp ult <2 x i32> %a, %b
  %least = select <2 x i1> %mask, <2 x i32> %a, <2 x i32> %b
  %result = select i1 %negative, <2 x i32> %least, <2 x i32> %a
  ret <2 x i32> %result
}
