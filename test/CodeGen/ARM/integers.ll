; Integer operations use the machine's own instructions.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s --check-prefixes=CHECK,FOLD
; RUN: %dag %s -o - | FileCheck %s --check-prefixes=CHECK,FOLD
; RUN: %fast -mcpu=cortex-a7 %s -o - | FileCheck %s --check-prefix=DIVIDE
; RUN: %global -mcpu=cortex-a7 %s -o - | FileCheck %s --check-prefix=DIVIDE
; RUN: %dag -mcpu=cortex-a7 %s -o - | FileCheck %s --check-prefix=DIVIDE

; CHECK-LABEL: immediates:
; CHECK: sub r0, r0, #4096
; CHECK: bic r0, r0, #255
; CHECK: rsb r0, r0, #7
define i32 @immediates(i32 %a) {
  %less = add i32 %a, -4096
  %masked = and i32 %less, -256
  %result = sub i32 7, %masked
  ret i32 %result
}

; CHECK-LABEL: folded_operands:
; FOLD: mla r0, r0, r1, r2
; FOLD: eor r0, r0, r1, lsr r2
define i32 @folded_operands(i32 %a, i32 %b, i32 %c) {
  %product = mul i32 %a, %b
  %sum = add i32 %product, %c
  %shifted = lshr i32 %b, %c
  %result = xor i32 %sum, %shifted
  ret i32 %result
}

; CHECK-LABEL: carry:
; CHECK: adds r0, r0, r2
; CHECK: adc{{s?}} r1, r1, r3
define i64 @carry(i64 %a, i64 %b) {
  %sum = add i64 %a, %b
  ret i64 %sum
}

; CHECK-LABEL: extension:
; CHECK: sxth r0, r0
define i32 @extension(i16 %a) {
  %wide = sext i16 %a to i32
  ret i32 %wide
}

; CHECK-LABEL: trailing_zeros:
; CHECK: rbit r0, r0
; CHECK: clz r0, r0
define i32 @trailing_zeros(i32 %a) {
  %count = call i32 @llvm.cttz.i32(i32 %a, i1 false)
  ret i32 %count
}

; CHECK-LABEL: rotate:
; CHECK: ror r0, r0, #27
define i32 @rotate(i32 %a) {
  %result = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 5)
  ret i32 %result
}

; CHECK-LABEL: magnitude:
; CHECK: cmp r0, #0
; CHECK: rsbmi r0, r0, #0
define i32 @magnitude(i32 %a) {
  %result = call i32 @llvm.abs.i32(i32 %a, i1 false)
  ret i32 %result
}

; CHECK-LABEL: remainder:
; CHECK: bl __aeabi_idivmod
; CHECK: mov r0, r1
; DIVIDE-LABEL: remainder:
; DIVIDE: sdiv
define i32 @remainder(i32 %a, i32 %b) {
  %result = srem i32 %a, %b
  ret i32 %result
}

; CHECK-LABEL: by_constant:
; CHECK-NOT: bl
; CHECK: umull
define i32 @by_constant(i32 %a) {
  %result = udiv i32 %a, 10
  ret i32 %result
}

; CHECK-LABEL: constants:
; CHECK-DAG: mvn r0, #255
; CHECK-DAG: movw r1, #4660
; CHECK-DAG: movw r2, #22136
; CHECK-DAG: movt r2, #4660
define [3 x i32] @constants() {
  ret [3 x i32] [i32 -256, i32 u0x1234, i32 u0x12345678]
}

; Vectors are scalars.
; CHECK-LABEL: lanes:
; CHECK-COUNT-2: mul
define void @lanes(ptr %p) {
  %v = load <2 x i32>, ptr %p
  %squares = mul <2 x i32> %v, %v
  store <2 x i32> %squares, ptr %p
  ret void
}
