; Constants and sign changes become part of the instructions that use them.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s

; CHECK-LABEL: modifiers:
; CHECK: v_fma_f32 v0, -v0, |v1|, -|v2|
define float @modifiers(float %a, float %b, float %c) {
  %minus.a = fneg float %a
  %size.b = call float @llvm.fabs(float %b)
  %size.c = call float @llvm.fabs(float %c)
  %minus.c = fneg float %size.c
  %result = call float @llvm.fma(float %minus.a, float %size.b, float %minus.c)
  ret float %result
}

; CHECK-LABEL: widened:
; CHECK: v_cvt_f32_f16_e64 v0, -v0
define float @widened(half %a) {
  %minus = fneg half %a
  %result = fpext half %minus to float
  ret float %result
}

; CHECK-LABEL: inline:
; CHECK: v_mul_f64 v[0:1], v[0:1], 4.0
define double @inline(double %a) {
  %result = fmul double %a, 4.0
  ret double %result
}

; CHECK-LABEL: literal:
; CHECK: v_xor_b32_e32 v0, 0x12345, v0
define i32 @literal(i32 %a) {
  %result = xor i32 %a, 74565
  ret i32 %result
}

; Only one of the two constants fits on the bus.
; CHECK-LABEL: bus:
; CHECK-DAG: v_mov_b32_e32 [[FIRST:v[0-9]+]], 0x40400000
; CHECK-DAG: s_mov_b32 [[SECOND:s[0-9]+]], 0x40a00000
; CHECK: v_fma_f32 v0, v0, [[FIRST]], [[SECOND]]
define float @bus(float %a) {
  %result = call float @llvm.fma(float %a, float 3.0, float 5.0)
  ret float %result
}

; Each space has its own range of offsets.
; CHECK-LABEL: offsets:
; CHECK: global_store_dword v[0:1], v{{[0-9]+}}, off offset:-4096
; CHECK: ds_write_b32 v2, v{{[0-9]+}} offset:65532
; CHECK: flat_store_dword v[{{.*}}], v{{[0-9]+$}}
define void @offsets(ptr addrspace(1) %global, ptr addrspace(3) %local, ptr %flat, i32 %x) {
  %p = getelementptr i8, ptr addrspace(1) %global, i64 -4096
  %q = getelementptr i8, ptr addrspace(3) %local, i32 65532
  %r = getelementptr i8, ptr %flat, i64 -4
  store volatile i32 %x, ptr addrspace(1) %p
  store volatile i32 %x, ptr addrspace(3) %q
  store volatile i32 %x, ptr %r
  ret void
}
