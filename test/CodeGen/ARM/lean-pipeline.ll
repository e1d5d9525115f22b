; At -O0, the only machine passes are those that correctness needs.

; RUN: %llc -mtriple=arm-linux-gnueabihf -O0 %s -o /dev/null -debug-pass=Structure 2>&1 | FileCheck %s

; CHECK:      FastISel Instruction Selection
; CHECK-NEXT: Finalize ISel
; CHECK-NEXT: Eliminate PHI nodes
; CHECK-NEXT: Allocate registers block by block
; CHECK-NEXT: Lazy Machine Block Frequency
; CHECK-NEXT: Machine Optimization Remark Emitter
; CHECK-NEXT: Prologue/Epilogue Insertion
; CHECK-NEXT: Post-RA pseudo instruction expansion
; CHECK-NEXT: Expand ARM atomic and copy loops
; CHECK-NEXT: Merge accesses to neighbouring words
; CHECK-NEXT: Form VPT blocks and choices
; CHECK-NEXT: Choose narrow Thumb-2 instructions
; CHECK-NEXT: Expand Thumb-1 instructions
; CHECK-NEXT: Live DEBUG_VALUE analysis
; CHECK-NEXT: Form IT blocks
; CHECK-NEXT: Place Thumb's literals and size branches
; CHECK-NEXT: Lazy Machine Block Frequency
; CHECK-NEXT: Machine Optimization Remark Emitter
; CHECK-NEXT: ARM Assembly Printer
