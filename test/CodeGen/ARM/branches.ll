; Comparisons feed branches and selects through the flags.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s

declare void @one()
declare void @two()

; CHECK-LABEL: choose:
; CHECK: cmp r0, r1
; CHECK: mov{{lo|hs}}
define i32 @choose(i32 %a, i32 %b, i32 %c) {
  %less = icmp ult i32 %a, %b
  %result = select i1 %less, i32 %c, i32 %b
  ret i32 %result
}

; CHECK-LABEL: compare_pairs:
; CHECK: cmp r0, r2
; CHECK-NEXT: sbcs {{r[0-9]+}}, r1, r3
; CHECK-NEXT: {{b|pop|bx}}{{lt|ge}}
define void @compare_pairs(i64 %a, i64 %b) {
  %less = icmp slt i64 %a, %b
  br i1 %less, label %call, label %done
call:
  call void @one()
  br label %done
done:
  ret void
}

; CHECK-LABEL: count_down:
; CHECK: subs [[N:r[0-9]+]], [[N]], #1
; CHECK-NEXT: bne
define void @count_down(i32 %n) {
entry:
  br label %loop
loop:
  %left = phi i32 [ %n, %entry ], [ %next, %loop ]
  call void @one()
  %next = add i32 %left, -1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: table:
; CHECK: add pc, pc, r0, lsl #2
; CHECK-NEXT: nop
; CHECK-COUNT-6: b .LBB
define i32 @table(i32 %key) {
  switch i32 %key, label %other [ i32 0, label %a  i32 1, label %b  i32 2, label %c
                                  i32 3, label %d  i32 4, label %b  i32 5, label %c ]
a:
  call void @one()
  ret i32 1
b:
  call void @two()
  ret i32 2
c:
  ret i32 3
d:
  ret i32 4
other:
  ret i32 0
}

; CHECK-LABEL: computed:
; CHECK: bx r0
define i32 @computed(ptr %target) {
  indirectbr ptr %target, [label %a, label %b]
a:
  ret i32 1
b:
  ret i32 2
}
@labels = constant [2 x ptr] [ptr blockaddress(@computed, %a), ptr blockaddress(@computed, %b)]
