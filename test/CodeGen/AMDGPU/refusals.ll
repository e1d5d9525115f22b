; What AMDGPU lacks gets one error that names it, from every selector.

; DEFINE: %{fails} = -mcpu=gfx900 %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: rm -f %t.s
; RUN: not %fast %{fails}
; RUN: not %global %{fails}
; RUN: not %dag %{fails}
; RUN: not ls %t.s

; RUN: not %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 %s -o %t.s 2>&1 | FileCheck %s --check-prefix=CPU
; CPU: the CPU 'gfx803' is not supported
; RUN: not %llc -mtriple=amdgcn-amd-linux %s -o %t.s 2>&1 | FileCheck %s --check-prefix=TRIPLE
; TRIPLE: the triple 'amdgcn-amd-linux' is not supported

; CHECK-DAG: error: {{.*}}'newer': code for gfx906 in a module for gfx900 is not supported
define void @newer() "target-cpu"="gfx906" {
  ret void
}

; CHECK-DAG: error: {{.*}}'narrow': the feature '+wavefrontsize32' is not supported
define void @narrow() "target-features"="+wavefrontsize32" {
  ret void
}

; CHECK-DAG: error: {{.*}}'assembly': for this operand, the inline assembly constraint 'a' is not
define void @assembly() {
  call void asm sideeffect "s_nop 0", "a"(i32 0)
  ret void
}

; CHECK-DAG: warning: {{.*}}shader{{.*}}: HSA cannot launch a shader
define amdgpu_ps void @shader() {
  ret void
}

; CHECK-DAG: error: {{.*}}'region': an access to address space 2 is not supported
define i32 @region(ptr addrspace(2) %p) {
  %x = load i32, ptr addrspace(2) %p
  ret i32 %x
}

; CHECK-DAG: error: {{.*}}'descriptor': this use of a pointer to a buffer is not supported
define amdgpu_kernel void @descriptor(ptr addrspace(8) %p) {
  store i32 0, ptr addrspace(8) %p
  ret void
}

; CHECK-DAG: error: {{.*}}'helpers': a call before code that needs whole quads is not supported
define amdgpu_kernel void @helpers(ptr %callee) {
  %x = call float %callee()
  %y = call float @llvm.amdgcn.wqm.f32(float %x)
  store float %y, ptr %callee
  ret void
}

; CHECK-DAG: error: {{.*}}'quads': outside a kernel or a shader, llvm.amdgcn.wqm is not supported
define float @quads(float %x) {
  %y = call float @llvm.amdgcn.wqm.f32(float %x)
  ret float %y
}

; CHECK-DAG: error: {{.*}}'dot': on gfx900, the intrinsic llvm.amdgcn.sdot4 is not supported
define i32 @dot(i32 %a) {
  %x = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %a, i32 0, i1 false)
  ret i32 %x
}

; CHECK-DAG: error: {{.*}} sine {{.*}} no routine for this llvm.sin.f64
define double @sine(double %a) {
  %x = call double @llvm.sin(double %a)
  ret double %x
}

; CHECK-DAG: error: {{.*}}'scope': the scope 'cluster' is not supported
define void @scope() {
  fence syncscope("cluster") acquire
  ret void
}

@huge = addrspace(3) global [65537 x i8] undef

; CHECK-DAG: error: {{.*}}'greedy': 65537 bytes of LDS are more than the 65536 that there are
define amdgpu_kernel void @greedy() {
  store i8 1, ptr addrspace(3) @huge
  ret void
}

; CHECK-DAG: error: an initializer for the LDS variable 'preset' is not supported
@preset = addrspace(3) global i32 7

; CHECK-DAG: error: {{.*}}'skewed': an atomic access that is misaligned or wider than 64 bits is not
define i64 @skewed(ptr %p) {
  %old = atomicrmw add ptr %p, i64 1 monotonic, align 4
  ret i64 %old
}

; CHECK-DAG: error: {{.*}}'nested': address space 7 is not supported
define void @nested(ptr %p) {
  store { ptr addrspace(7) } zeroinitializer, ptr %p
  ret void
}

; CHECK-DAG: error: {{.*}}'label': the address of a label that no computed jump reaches is not
define ptr @label() {
  br label %here
here:
  ret ptr blockaddress(@label, %here)
}

declare void @listed(i32, ...)

; CHECK-DAG: error: {{.*}}'twice': this kind of call with variable arguments is not supported
define void @twice() {
  call fastcc void (i32, ...) @listed(i32 1, i32 2)
  call fastcc void (i32, ...) @listed(i32 3, i32 4)
  ret void
}

; CHECK-DAG: error: {{.*}}'folded': address space 7 is not supported
define i160 @folded() {
  ret i160 ptrtoint (ptr addrspace(7) getelementptr (i8, ptr addrspace(7) null, i32 4) to i160)
}
