; Prologues, and the unwind directives that describe them.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s

declare void @use(ptr, ...)
declare i32 @__gxx_personality_v0(...)
@type = external constant ptr

; CHECK-LABEL: large:
; CHECK: .save {r4, lr}
; CHECK: .pad #16
; CHECK: .pad #65536
; CHECK: pop {r4, pc}
define void @large() {
  %bytes = alloca [65544 x i8]
  call void (ptr, ...) @use(ptr %bytes)
  ret void
}

; CHECK-LABEL: aligned_and_dynamic:
; CHECK: .setfp r11, sp, #8
; CHECK: bic sp, sp, #63
; CHECK: mov r6, sp
; CHECK: sub sp, r11, #8
define void @aligned_and_dynamic(i32 %size) {
  %line = alloca i32, align 64
  %bytes = alloca i8, i32 %size
  call void (ptr, ...) @use(ptr %line, ptr %bytes)
  ret void
}

; CHECK-LABEL: leaf:
; CHECK-NOT: push
; CHECK: .cantunwind
define void @leaf() nounwind {
  ret void
}

; CHECK-LABEL: handler:
; CHECK: bl __cxa_end_cleanup
; CHECK: .personality __gxx_personality_v0
; CHECK: .handlerdata
; CHECK: .long type(target2)
define void @handler() personality ptr @__gxx_personality_v0 {
  invoke void (ptr, ...) @use(ptr null) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup catch ptr @type
  resume { ptr, i32 } %exception
done:
  ret void
}
