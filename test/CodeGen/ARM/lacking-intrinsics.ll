; An intrinsic's row says what it needs of the core, and of its constants.

; DEFINE: %{fails} = -mtriple=thumbv7m-none-eabi -mcpu=cortex-m3 %s -o %t.s 2>&1 \
; DEFINE:   | FileCheck %s --implicit-check-not=error
; RUN: not %llc -fast-isel %{fails}
; RUN: not %llc -global-isel %{fails}
; RUN: not %llc -O2 %{fails}
; RUN: test ! -e %t.s

; CHECK: error: {{.*}}'packed': on cortex-m3, which lacks the DSP extension, the intrinsic llvm.arm.usad8 is not
define i32 @packed(i32 %a) {
  %sum = call i32 @llvm.arm.usad8(i32 %a, i32 %a)
  ret i32 %sum
}

; CHECK: error: {{.*}}'too_wide': {{.*}}llvm.arm.usat {{.*}} unless argument 2 is a constant from 0 to 31
define i32 @too_wide(i32 %a) {
  %limited = call i32 @llvm.arm.usat(i32 %a, i32 32)
  ret i32 %limited
}

; CHECK: error: {{.*}}'variable': {{.*}}llvm.arm.ssat {{.*}} unless argument 2 is a constant from 1 to 32
define i32 @variable(i32 %a) {
  %limited = call i32 @llvm.arm.ssat(i32 %a, i32 %a)
  ret i32 %limited
}

; CHECK: error: {{.*}}'acquire': on cortex-m3, which lacks acquire and release, the intrinsic llvm.arm.ldaex.p0
define i32 @acquire(ptr %word) {
  %value = call i32 @llvm.arm.ldaex.p0(ptr elementtype(i32) %word)
  ret i32 %value
}
