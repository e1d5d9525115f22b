; Each selector runs its own passes and neither of the others'. Only the writer follows.

; DEFINE: %{passes} = %s -o /dev/null -debug-pass=Structure 2>&1 | FileCheck %s \
; DEFINE:   --implicit-check-not='Instruction Selection' --implicit-check-not=IRTranslator
; RUN: %fast -O2 -fast-isel-abort=3 %{passes} --check-prefix=FAST
; RUN: %global -O0 -global-isel-abort=1 %{passes} --check-prefix=GLOBAL
; RUN: %dag -O0 %{passes} --check-prefix=DAG
; RUN: %llc -mtriple=spirv32 -O0 %{passes} --check-prefixes=FAST,LEAN
; RUN: %llc -mtriple=spirv64 -O2 %{passes} --check-prefixes=DAG,LEAN

; FAST: FastISel Instruction Selection
; GLOBAL: IRTranslator
; GLOBAL: Legalizer
; GLOBAL: RegBankSelect
; GLOBAL: InstructionSelect
; DAG: SPIR-V SelectionDAG Instruction Selection
; LEAN-NEXT: Finalize ISel
; LEAN-NEXT: SPIR-V Module Writer

; Each selector picks SPIR-V's own instructions, and a register's class is its type.
; RUN: %fast -stop-after=finalize-isel %s -o - | FileCheck %s --check-prefix=MIR
; RUN: %global -stop-after=finalize-isel %s -o - | FileCheck %s --check-prefix=MIR
; RUN: %dag -stop-after=finalize-isel %s -o - | FileCheck %s --check-prefix=MIR
; MIR: :v4f32 = OpLoad
; MIR: :v4f32 = {{.*}}OpFMul
; MIR: :v4i16 = OpConvertFToS

; Each stage can stop, and what it wrote can be taken up again.
; RUN: %global -stop-after=irtranslator %s -o %t.mir && grep G_FMUL %t.mir
; RUN: %global -start-after=irtranslator %t.mir -o - | FileCheck %s --check-prefix=TEXT
; TEXT: OpFMul

define <4 x i16> @square(ptr addrspace(1) %at) noinline optnone {
  %x = load <4 x float>, ptr addrspace(1) %at
  %squared = fmul <4 x float> %x, %x
  %r = fptosi <4 x float> %squared to <4 x i16>
  ret <4 x i16> %r
}
