; Address modes, and symbols under each relocation model.

; RUN: %fast %s -o - | FileCheck %s --check-prefixes=CHECK,STATIC
; RUN: %global %s -o - | FileCheck %s --check-prefixes=CHECK,STATIC
; RUN: %dag %s -o - | FileCheck %s --check-prefixes=CHECK,STATIC,WRITEBACK
; RUN: %fast -relocation-model=pic %s -o - | FileCheck %s --check-prefix=PIC
; RUN: %global -relocation-model=pic %s -o - | FileCheck %s --check-prefix=PIC
; RUN: %dag -relocation-model=pic %s -o - | FileCheck %s --check-prefix=PIC

; CHECK-LABEL: offset:
; CHECK: ldr r0, [r0, #-4092]
define i32 @offset(ptr %p) {
  %at = getelementptr i32, ptr %p, i32 -1023
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: index:
; CHECK: str r2, [r0, r1, lsl #2]
define void @index(ptr %p, i32 %i, i32 %value) {
  %at = getelementptr i32, ptr %p, i32 %i
  store i32 %value, ptr %at
  ret void
}

; A halfword's offset has only eight bits.
; CHECK-LABEL: narrow_offset:
; CHECK-NOT: [r0, #256]
; CHECK: strh r1, [r0
define void @narrow_offset(ptr %p, i16 %value) {
  %at = getelementptr i16, ptr %p, i32 128
  store i16 %value, ptr %at
  ret void
}

; WRITEBACK-LABEL: step:
; WRITEBACK: strb r1, [r0], #1
define ptr @step(ptr %p, i8 %value) {
  store i8 %value, ptr %p
  %next = getelementptr i8, ptr %p, i32 1
  ret ptr %next
}

@here = internal global i32 0
@there = external global i32
@thread = thread_local global i32 0

; STATIC-LABEL: local:
; STATIC: movw r0, :lower16:here
; STATIC: movt r0, :upper16:here
; PIC-LABEL: local:
; PIC: movt r0, :upper16:(here-([[PC:.Ltmp[0-9]+]]+8))
; PIC-NEXT: [[PC]]:
; PIC-NEXT: add r0, pc, r0
define ptr @local() {
  ret ptr @here
}

; PIC-LABEL: preemptible:
; PIC: ldr r0, [pc, r0]
; PIC: .long there(GOT_PREL)
define ptr @preemptible() {
  ret ptr @there
}

; STATIC-LABEL: thread_local:
; STATIC: bl __aeabi_read_tp
; STATIC: .long thread({{(GOT)?}}TPOFF)
; PIC-LABEL: thread_local:
; PIC: bl __tls_get_addr
; PIC: .long thread(TLSGD)
define ptr @thread_local() {
  %address = call ptr @llvm.threadlocal.address.p0(ptr @thread)
  ret ptr %address
}
