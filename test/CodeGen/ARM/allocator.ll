; The allocator of -O0.

; RUN: split-file %s %t
; RUN: %llc -mtriple=arm-linux-gnueabihf -O0 %t/slots.ll -o - | FileCheck %s --check-prefix=SLOTS
; RUN: %llc -mtriple=arm-linux-gnueabihf -O0 -regalloc=fast %t/slots.ll -o - | FileCheck %s --check-prefix=UPSTREAM
; RUN: %llc -mtriple=arm-linux-gnueabihf -O0 -stop-after=isel-allocate %t/described.ll -o %t.mir
; RUN: FileCheck %s --check-prefix=DESCRIBED < %t.mir
; RUN: %llc -mtriple=arm-linux-gnueabihf -O0 -start-after=isel-allocate %t.mir -o - | grep 'bl.*work'
; RUN: not %llc -mtriple=thumbv7-linux-gnueabihf -O0 %t/crowded.ll -o - 2>&1 | FileCheck %s --check-prefix=CROWDED

;--- slots.ll
; SLOTS:    sub sp, sp, #8
; UPSTREAM: sub sp, sp, #16
define i32 @two_slots_serve_four_values(i32 %x) {
  %a = add i32 %x, 1
  br label %1
1:
  %b = add i32 %a, 2
  br label %2
2:
  %c = add i32 %b, 3
  br label %3
3:
  %d = add i32 %c, 4
  br label %4
4:
  ret i32 %d
}

;--- described.ll
; A variable is in its slot, or its register until that is written, or nowhere.
; DESCRIBED:      DBG_VALUE %stack.0, 0, ![[#]], !DIExpression()
; DESCRIBED-NEXT: DBG_VALUE $r1, $noreg
; DESCRIBED:      BL @work
; DESCRIBED-NEXT: LDRi %stack.0
; DESCRIBED-NEXT: DBG_VALUE $noreg, $noreg
declare void @work()
define i32 @described(i32 %kept, i32 %unused) !dbg !2 {
    #dbg_value(i32 %kept, !3, !DIExpression(), !5)
    #dbg_value(i32 %unused, !4, !DIExpression(), !5)
  call void @work(), !dbg !5
    #dbg_value(i32 %unused, !4, !DIExpression(), !5)
  ret i32 %kept, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "described.c", directory: "")
!2 = distinct !DISubprogram(name: "described", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!3 = !DILocalVariable(name: "kept", scope: !2, type: !7)
!4 = !DILocalVariable(name: "unused", scope: !2, type: !7)
!5 = !DILocation(line: 1, scope: !2)
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

;--- crowded.ll
; CROWDED: error: {{.*}}in 'crowded': inline assembly needs more registers than there are
; CROWDED-NOT: error
define void @crowded(i32 %a, i32 %b, i32 %c) {
  call void asm sideeffect "@ $0 $1 $2", "l,l,l,~{r0},~{r1},~{r2},~{r3},~{r4},~{r5}"(i32 %a, i32 %b, i32 %c)
  ret void
}
