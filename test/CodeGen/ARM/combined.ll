; What arm-combine makes of any selector's code.

; DEFINE: %{check} = -O2 -mattr=+thumb-mode < %s | FileCheck %s
; RUN: %fast %{check}
; RUN: %global %{check} --check-prefixes=CHECK,INDEX
; RUN: %dag %{check} --check-prefixes=CHECK,INDEX

; CHECK-LABEL: repeated_byte:
; CHECK: eor r0, r0, #{{16843009|0x1010101}}
define i32 @repeated_byte(i32 %a) {
  %r = xor i32 %a, 16843009
  ret i32 %r
}

; CHECK-LABEL: twelve_bits:
; CHECK: addw r0, r0, #2748
define i32 @twelve_bits(i32 %a) {
  %r = add i32 %a, 2748
  ret i32 %r
}

; CHECK-LABEL: field:
; CHECK: ubfx r0, r0, #7, #13
define i32 @field(i32 %a) {
  %low = lshr i32 %a, 7
  %r = and i32 %low, 8191
  ret i32 %r
}

; CHECK-LABEL: inserted:
; CHECK: bfi r0, r1, #4, #8
define i32 @inserted(i32 %a, i32 %b) {
  %rest = and i32 %a, -4081
  %byte = and i32 %b, 255
  %moved = shl i32 %byte, 4
  %r = or i32 %rest, %moved
  ret i32 %r
}

; CHECK-LABEL: by_nine:
; CHECK: add.w r0, r0, r0, lsl #3
define i32 @by_nine(i32 %a) {
  %r = mul i32 %a, 9
  ret i32 %r
}

; CHECK-LABEL: accumulated:
; CHECK: umlal r0, r1, r{{[23]}}, r{{[23]}}
define i64 @accumulated(i64 %sum, i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  %r = add i64 %sum, %product
  ret i64 %r
}

; CHECK-LABEL: carried:
; CHECK: adds
; CHECK-NEXT: adc r0, r2, #0
define i32 @carried(i32 %a, i32 %b, i32 %c) {
  %sum = add i32 %a, %b
  %wraps = icmp ult i32 %sum, %a
  %carry = zext i1 %wraps to i32
  %r = add i32 %c, %carry
  ret i32 %r
}

; CHECK-LABEL: chosen:
; CHECK: it [[WHEN:gt|le]]
; CHECK-NEXT: eor[[WHEN]]
define i32 @chosen(i32 %a, i32 %b, i32 %c) {
  %changed = xor i32 %a, %c
  %more = icmp sgt i32 %b, 5
  %r = select i1 %more, i32 %changed, i32 %a
  ret i32 %r
}

; CHECK-LABEL: half_at:
; INDEX: ldrh.w r0, [r0, r1, lsl #1]
define i16 @half_at(ptr %p, i32 %n) {
  %at = getelementptr i16, ptr %p, i32 %n
  %r = load i16, ptr %at
  ret i16 %r
}

; CHECK-LABEL: stepped:
; CHECK: str r1, [r0], #4
define ptr @stepped(ptr %p, i32 %a) {
  store i32 %a, ptr %p
  %next = getelementptr i32, ptr %p, i32 1
  ret ptr %next
}
