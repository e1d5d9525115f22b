; Address modes, symbols and atomics.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s --check-prefixes=CHECK,DAG
; RUN: %fast -relocation-model=pic %s -o - | FileCheck %s --check-prefix=PIC
; RUN: %global -relocation-model=pic %s -o - | FileCheck %s --check-prefix=PIC
; RUN: %dag -relocation-model=pic %s -o - | FileCheck %s --check-prefix=PIC

@word = external global i32
@table = internal global [9 x i16] zeroinitializer
@mine = dso_local thread_local global i32 0

; CHECK-LABEL: absolute:
; CHECK: r0 = memw(##word)
; PIC: [[GOT:r[0-9]+]] = add(pc,##_GLOBAL_OFFSET_TABLE_@PCREL)
; PIC: memw([[GOT]]+##word@GOT)
define i32 @absolute() {
  %value = load i32, ptr @word
  ret i32 %value
}

; CHECK-LABEL: indexed:
; CHECK: memd(r0+r1<<#3) = r3:2
; CHECK: memh(r1<<#1+##table) = r4
; PIC: add(pc,##table@PCREL)
define void @indexed(ptr %base, i32 %i, i64 %wide, i16 %narrow) {
  %element = getelementptr i64, ptr %base, i32 %i
  store volatile i64 %wide, ptr %element
  %entry = getelementptr i16, ptr @table, i32 %i
  store volatile i16 %narrow, ptr %entry
  ret void
}

; CHECK-LABEL: stepping:
; DAG: = memw(r{{[0-9]}}++#4)
; CHECK: :endloop0
define i32 @stepping(ptr %words) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %at = getelementptr i32, ptr %words, i32 %i
  %value = load i32, ptr %at
  %more = add i32 %sum, %value
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}

; CHECK-LABEL: thread_local:
; CHECK: = ugp
; CHECK: ##mine@TPREL
; PIC-DAG: mine{{.*}}@GDGOT
; PIC-DAG: __tls_get_addr
define ptr @thread_local() {
  %address = call ptr @llvm.threadlocal.address(ptr @mine)
  ret ptr %address
}

; CHECK-LABEL: locked:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: = memd_locked(r0)
; CHECK: memd_locked(r0,[[DONE:p.]]) =
; CHECK: if (![[DONE]]) jump:t [[LOOP]]
define void @locked(ptr %counter, i64 %amount) {
  atomicrmw add ptr %counter, i64 %amount monotonic
  ret void
}
