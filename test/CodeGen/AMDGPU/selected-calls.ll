; Each selector makes a call, a return and the halves of a 64-bit sum itself.

; DEFINE: %{check} = -stop-before=amdgpu-lower-markers %s -o - | FileCheck %s --implicit-check-not=PERFORM
; RUN: %fast %{check}
; RUN: %global %{check}
; RUN: %dag %{check}

; CHECK: $s30_s31 = S_SWAPPC_B64 {{.*}} implicit $v0, implicit-def $v0, implicit-def $v1
; CHECK: [[CARRY:%[0-9]+]]:sreg64 = V_ADD_CO_U32
; CHECK: V_ADDC_CO_U32 {{.*}}[[CARRY]]
; CHECK: V_BFE_U32
; CHECK: S_SETPC_B64 $s30_s31, implicit $v0
declare i64 @cost(i32)
define i32 @total(i32 %item) {
  %price = call i64 @cost(i32 %item)
  %sum = add i64 %price, 5
  %shifted = lshr i64 %sum, 20
  %low = trunc i64 %shifted to i32
  %field = call i32 @llvm.amdgcn.ubfe.i32(i32 %low, i32 3, i32 4)
  ret i32 %field
}
