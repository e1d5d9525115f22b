; An intrinsic of a vector unit gets one error, which names it and what the core lacks.

; DEFINE: %{fails} = %s -o %t.s 2>&1 | FileCheck %s --check-prefix
; RUN: not %llc -mtriple=armv7a-none-eabihf -mcpu=cortex-a9 %{fails}=A9
; RUN: not %llc -mtriple=thumbv7em-none-eabihf -mcpu=cortex-m4 -global-isel %{fails}=M4
; RUN: not %llc -mtriple=thumbebv8.1m.main-none-eabihf -mcpu=cortex-m55 -fast-isel %{fails}=BIG
; RUN: test ! -e %t.s

; A9: error: {{.*}}'round': on cortex-a9, which lacks {{.*}}AES{{.*}}, the intrinsic llvm.arm.neon.aese is not
; M4: error: {{.*}}'round': on cortex-m4, which lacks {{.*}}, the intrinsic llvm.arm.neon.aese is not
define <16 x i8> @round(<16 x i8> %state, <16 x i8> %key) {
  %next = call <16 x i8> @llvm.arm.neon.aese(<16 x i8> %state, <16 x i8> %key)
  ret <16 x i8> %next
}

; A9: error: {{.*}}'sum': on cortex-a9, which lacks MVE, the intrinsic llvm.arm.mve.addv.v4i32 is not
; M4: error: {{.*}}'sum': on cortex-m4, which lacks MVE, the intrinsic llvm.arm.mve.addv.v4i32 is not
; BIG: error: {{.*}}'sum': on cortex-m55, which lacks little-endian MVE, the intrinsic
define i32 @sum(<4 x i32> %lanes) {
  %total = call i32 @llvm.arm.mve.addv.v4i32(<4 x i32> %lanes, i32 0)
  ret i32 %total
}
