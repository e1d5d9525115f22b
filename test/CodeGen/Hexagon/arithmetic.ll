; Pairs, predicates, floats and packed vectors use the machine's own instructions.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s --check-prefixes=CHECK,FOLDS
; RUN: %dag %s -o - | FileCheck %s --check-prefixes=CHECK,FOLDS
; RUN: %dag -mcpu=hexagonv60 %s -o - | FileCheck %s --check-prefix=V60

; CHECK-LABEL: extender:
; CHECK-DAG: add(r0,#32767)
; CHECK-DAG: add(r1,##32768)
define i32 @extender(i32 %a, i32 %b) {
  %fits = add i32 %a, 32767
  %extended = add i32 %b, 32768
  %result = and i32 %fits, %extended
  ret i32 %result
}

; CHECK-LABEL: pairs:
; CHECK: = sub(r1:0,r3:2)
; CHECK: r1:0 = asr(r{{[0-9:]+}},r4)
define i64 @pairs(i64 %a, i64 %b, i64 %by) {
  %difference = sub i64 %a, %b
  %result = ashr i64 %difference, %by
  ret i64 %result
}

; CHECK-LABEL: both:
; CHECK-DAG: p{{.}} = cmp.gt(r1,r0)
; CHECK-DAG: p{{.}} = sfcmp.ge(r2,r3)
; CHECK: p{{.}} = and(p{{.}},p{{.}})
; CHECK: mux(p
define i32 @both(i32 %a, i32 %b, float %x, float %y) {
  %less = icmp slt i32 %a, %b
  %above = fcmp oge float %x, %y
  %both = and i1 %less, %above
  %result = zext i1 %both to i32
  ret i32 %result
}

; CHECK-LABEL: doubles:
; CHECK: dfmpyhh
; CHECK: dfadd
; V60: __hexagon_muldf3
; V60: __hexagon_adddf3
define double @doubles(double %a, double %b) {
  %product = fmul double %a, %b
  %sum = fadd double %product, %a
  ret double %sum
}

; CHECK-LABEL: accumulate:
; FOLDS-DAG: r0 += mpyi(r{{[02]}},r{{[02]}})
; FOLDS-DAG: r1 += mpyi(r{{[13]}},r{{[13]}})
define <2 x i32> @accumulate(<2 x i32> %a, <2 x i32> %b) {
  %product = mul <2 x i32> %a, %b
  %sum = add <2 x i32> %a, %product
  ret <2 x i32> %sum
}

; CHECK-LABEL: halves:
; CHECK: vaddh(r1:0,r3:2)
; CHECK: vcmph.gt(
; CHECK: vmux(p
define <4 x i16> @halves(<4 x i16> %a, <4 x i16> %b, <4 x i16> %c) {
  %sum = add <4 x i16> %a, %b
  %mask = icmp sgt <4 x i16> %sum, %c
  %result = select <4 x i1> %mask, <4 x i16> %a, <4 x i16> %b
  ret <4 x i16> %result
}
