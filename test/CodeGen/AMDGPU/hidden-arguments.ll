; A kernel declares a service of the runtime's only if it, or a callee, may read the argument.
; The buffer of printf goes with the module's formats.

; RUN: %dag %s -o - | grep -E 'hidden_(printf|hostcall|heap)|\.name: |amdhsa.printf|deadbeef' > %t
; RUN: FileCheck %s --input-file=%t --implicit-check-not=hidden_

define internal i64 @read(i1 %which) noinline {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %heap = getelementptr i8, ptr addrspace(4) %hidden, i64 96
  %either = select i1 %which, ptr addrspace(4) %hidden, ptr addrspace(4) %heap
  %v = load i64, ptr addrspace(4) %either
  ret i64 %v
}

; CHECK: hidden_printf_buffer
; CHECK: hidden_heap_v1
; CHECK: .name: allocates
define amdgpu_kernel void @allocates() {
  call i64 @read(i1 false)
  ret void
}

; CHECK: hidden_printf_buffer
; CHECK: hidden_hostcall_buffer
; CHECK: hidden_heap_v1
; CHECK: .name: leaks
define amdgpu_kernel void @leaks() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  store ptr addrspace(4) %hidden, ptr addrspace(1) null
  ret void
}

; CHECK: hidden_printf_buffer
; CHECK: hidden_hostcall_buffer
; CHECK: .name: calls_out
declare void @elsewhere()
define amdgpu_kernel void @calls_out() "amdgpu-no-heap-ptr" {
  call void @elsewhere()
  ret void
}

; CHECK: amdhsa.printf
; CHECK: deadbeef
!llvm.printf.fmts = !{!0}
!0 = !{!"0:0:deadbeef,%d"}
