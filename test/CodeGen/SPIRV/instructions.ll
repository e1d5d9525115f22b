; Vectors stay whole, and operations get SPIR-V's own instructions.

; RUN: %fast -O0 %s -o - | FileCheck %s
; RUN: %global -O0 %s -o - | FileCheck %s
; RUN: %dag -O2 %s -o - | FileCheck %s

; CHECK: OpConstantComposite
; CHECK: OpFunction
; CHECK: OpSRem
; CHECK-NEXT: OpBitCount
; CHECK-NEXT: OpULessThan
; CHECK-NEXT: OpSelect
; CHECK-NEXT: OpVectorShuffle {{.*}} 0 4 2
; CHECK-NEXT: OpVectorExtractDynamic
define i8 @lanes(<3 x i8> %a, <3 x i8> %b, i32 %lane) {
  %rest = srem <3 x i8> %a, <i8 3, i8 5, i8 7>
  %ones = call <3 x i8> @llvm.ctpop.v3i8(<3 x i8> %rest)
  %less = icmp ult <3 x i8> %ones, %b
  %chosen = select <3 x i1> %less, <3 x i8> %a, <3 x i8> %b
  %mixed = shufflevector <3 x i8> %chosen, <3 x i8> %b, <3 x i32> <i32 0, i32 4, i32 2>
  %r = extractelement <3 x i8> %mixed, i32 %lane
  ret i8 %r
}

; CHECK: OpExtInst {{.*}} log10
; CHECK-NEXT: OpExtInst {{.*}} mad
; CHECK-NEXT: OpFConvert
define <2 x double> @extended(<2 x float> %x) {
  %log = call <2 x float> @llvm.log10.v2f32(<2 x float> %x)
  %sum = call <2 x float> @llvm.fmuladd.v2f32(<2 x float> %log, <2 x float> %x, <2 x float> %x)
  %r = fpext <2 x float> %sum to <2 x double>
  ret <2 x double> %r
}

; CHECK: OpSwitch
; CHECK: OpPhi
define i32 @dense(i32 %key) {
entry:
  switch i32 %key, label %join [ i32 0, label %a
                                 i32 1, label %b
                                 i32 2, label %c
                                 i32 3, label %a ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
join:
  %r = phi i32 [ 9, %entry ], [ 4, %a ], [ 7, %b ], [ 1, %c ]
  ret i32 %r
}
