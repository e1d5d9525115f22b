; What cannot be compiled gets one error that names the function and the construct,
; exit status 1 and no output, whichever selector is chosen.

; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{case} =
; DEFINE: %{refused} = %t/%{case}.ll -o %t/out.s 2> %t/errors; test $? = 1 && test ! -e %t/out.s \
; DEFINE:   && FileCheck %t/%{case}.ll --implicit-check-not=error < %t/errors
; DEFINE: %{all} = %fast %{refused} && %global %{refused} && %dag %{refused}
; REDEFINE: %{case} = intrinsic
; RUN: %{all}
; REDEFINE: %{case} = type
; RUN: %{all}
; REDEFINE: %{case} = convention
; RUN: %{all}
; REDEFINE: %{case} = feature
; RUN: %{all}
; REDEFINE: %{case} = cpu
; RUN: %{all}
; REDEFINE: %{case} = neon
; RUN: %{all}
; REDEFINE: %{case} = handler
; RUN: %{all}
; REDEFINE: %{case} = constraint
; RUN: %{all}
; REDEFINE: %{case} = core
; RUN: %{all}
; REDEFINE: %{case} = swift
; RUN: %{all}
; REDEFINE: %{case} = bundle
; RUN: %{all}

;--- intrinsic.ll
; CHECK: error: {{.*}}in function pause {{.*}}: the intrinsic llvm.x86.sse2.pause is not supported
define void @pause() {
  call void @llvm.x86.sse2.pause()
  call void @llvm.x86.sse2.pause()
  ret void
}
define void @fine() {
  call void @pause()
  ret void
}
;--- type.ll
; CHECK: error: {{.*}}in function clear {{.*}}: the type <vscale x 2 x i32> is not supported
define void @clear(ptr %p) {
  store <vscale x 2 x i32> zeroinitializer, ptr %p
  ret void
}
;--- convention.ll
; CHECK: error: {{.*}}in function haskell {{.*}}: calling convention 10 is not supported
define ghccc void @haskell() {
  ret void
}
;--- feature.ll
; CHECK: error: {{.*}}in function far {{.*}}: the feature 'unheard-of' is not supported
define void @far() "target-features"="+unheard-of" {
  ret void
}
;--- cpu.ll
; CHECK: error: {{.*}}in function old {{.*}}: the CPU 'arm2' is not supported
define void @old() "target-cpu"="arm2" {
  ret void
}
;--- neon.ll
; CHECK: error: {{.*}}in function signs {{.*}}: on armv7-a, which lacks NEON, the intrinsic llvm.arm.neon.vcls.v8i8
define <8 x i8> @signs(<8 x i8> %v) {
  %r = call <8 x i8> @llvm.arm.neon.vcls.v8i8(<8 x i8> %v)
  ret <8 x i8> %r
}
;--- handler.ll
; CHECK: error: {{.*}}in function tick {{.*}}: an interrupt handler with arguments or a result
define void @tick(i32 %n) "interrupt"="IRQ" {
  ret void
}
;--- constraint.ll
; CHECK: error: {{.*}}in function wide {{.*}}: operand 0 of inline assembly cannot meet the constraint 'I'
define void @wide() {
  call void asm sideeffect "", "I"(i32 257)
  ret void
}
;--- bundle.ll
; CHECK: error: {{.*}}in function managed {{.*}}: the operand bundle 'deopt' is not supported
define void @managed(ptr %callee) {
  call void %callee() [ "deopt"(i32 0) ]
  ret void
}
;--- core.ll
; CHECK: error: {{.*}}in function gate {{.*}}: on cortex-a9, a secure entry function is not
define void @gate() "cmse_nonsecure_entry" "target-cpu"="cortex-a9" {
  ret void
}
; CHECK: error: {{.*}}in function signs {{.*}}: on cortex-a9, branch protection is not
define void @signs() "sign-return-address"="all" "target-cpu"="cortex-a9" {
  ret void
}
; CHECK: error: {{.*}}in function jumps {{.*}}: with a signed return address, musttail through
define void @jumps(ptr %to, i64 %n) "sign-return-address"="all" "target-cpu"="cortex-m7" {
  musttail call void %to(ptr %to, i64 %n)
  ret void
}
;--- swift.ll
; CHECK: error: {{.*}}in function many {{.*}}: swifttailcc with arguments on the stack is not
define swifttailcc void @many([5 x i32] %words) {
  ret void
}
