; What SPIR-V cannot express gets one error that names the function and the construct, exit
; status 1 and no output, whichever selector is chosen.

; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{triple} =
; DEFINE: %{refused} = %{triple} $case -o %t/out.s 2> %t/errors; test $? = 1 && test ! -e %t/out.s \
; DEFINE:   && FileCheck $case --implicit-check-not=error < %t/errors || exit 1
; DEFINE: %{all} = do %fast %{refused}; %global %{refused}; %dag %{refused}; done
; RUN: for case in %t/kernel/*.ll; %{all}
; REDEFINE: %{triple} = -mtriple=spirv32
; RUN: for case in %t/narrow/*.ll; %{all}
; REDEFINE: %{triple} = -mtriple=spirv-unknown-vulkan1.1-compute
; RUN: for case in %t/shader/*.ll; %{all}
; REDEFINE: %{triple} = %vulkan
; RUN: for case in %t/vulkan/*.ll; %{all}

;--- kernel/indirect.ll
; CHECK: error: {{.*}}in 'jump': an indirect call is not supported
define void @jump(ptr %to) {
  call void %to()
  ret void
}

define void @caller(ptr %to) {
  call void @jump(ptr %to)
  ret void
}

;--- kernel/assembly.ll
; CHECK: error: {{.*}}in 'pause': inline assembly is not supported
define void @pause() {
  call void asm sideeffect "", ""()
  ret void
}

;--- kernel/address.ll
; CHECK: error: {{.*}}in 'self': taking the address of a function is not supported
define i64 @self() {
  ret i64 ptrtoint (ptr @self to i64)
}

;--- kernel/variadic.ll
; CHECK: error: {{.*}}in 'any': a function with variable arguments is not supported
define void @any(...) {
  ret void
}

;--- kernel/type.ll
; CHECK: error: {{.*}}in 'quad': the type fp128 is not supported
define void @quad(ptr %at) {
  store fp128 0xL0, ptr %at
  ret void
}

;--- kernel/space.ll
; CHECK: error: {{.*}}in 'far': address space 9 is not supported
define void @far(ptr addrspace(9) %at) {
  ret void
}

;--- kernel/atomic.ll
; CHECK: error: {{.*}}in 'wide': an atomic access that is misaligned or wider than 64 bits
define void @wide(ptr %at) {
  atomicrmw add ptr %at, i128 1 monotonic
  ret void
}

;--- kernel/pipe.ll
; CHECK: error: {{.*}}in 'drain': the type target("spirv.Pipe", 0) is not supported
define spir_kernel void @drain(target("spirv.Pipe", 0) %pipe) {
  ret void
}

;--- kernel/cycle-library.ll
; CHECK: error: in the initializer of 'ring': a cycle of addresses is not supported in a module without a kernel
@ring = addrspace(1) global ptr addrspace(1) @ring

;--- kernel/cycle-import.ll
; CHECK: error: in the initializer of 'ring': a cycle of addresses is not supported in a module that imports 'walk'
@ring = addrspace(1) global ptr addrspace(1) @ring
declare void @walk(ptr addrspace(1))
define spir_kernel void @start() {
  call void @walk(ptr addrspace(1) @ring)
  ret void
}

;--- kernel/local-address.ll
; CHECK: error: in the initializer of 'where': the address of work-group memory is not supported
@shared = internal addrspace(3) global i32 undef
@where = addrspace(1) global ptr addrspace(3) @shared

;--- kernel/constructor.ll
; CHECK: error: in 'llvm.global_ctors': running code at start-up or at exit is not supported
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @early, ptr null }]
define void @early() {
  ret void
}

;--- narrow/cycle.ll
; CHECK: error: in the initializer of 'ring': a cycle of addresses is not supported with 32-bit pointers
@ring = addrspace(1) global ptr addrspace(1) @ring
define spir_kernel void @start() {
  ret void
}

;--- shader/signed.ll
; CHECK: error: {{.*}}in 'read': a typed buffer of signed integers before SPIR-V 1.4 is not supported
%texels = type target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 24)
declare %texels @llvm.spv.resource.handlefrombinding.i32(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.i32(%texels, i32)
define i32 @read() {
  %buffer = call %texels @llvm.spv.resource.handlefrombinding.i32(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer.i32(%texels %buffer, i32 0)
  %r = load i32, ptr addrspace(11) %at
  ret i32 %r
}

;--- shader/recursion.ll
; CHECK: error: {{.*}}in 'again': recursion in a shader is not supported
define void @again() {
  call void @again()
  ret void
}

define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
  call void @again()
  ret void
}

;--- shader/irreducible.ll
; CHECK: error: {{.*}}in 'tangle': a loop with several entries in a shader is not supported
define void @tangle(i1 %which) {
  br i1 %which, label %a, label %b
a:
  br label %b
b:
  br label %a
}

;--- shader/kernel.ll
; CHECK: error: {{.*}}in 'early': an OpenCL kernel before Vulkan 1.2 and SPIR-V 1.5 is not supported
define spir_kernel void @early() {
  ret void
}

;--- shader/pointer.ll
; CHECK: error: {{.*}}in 'forge': a pointer that cannot be traced to its object in a shader
define i32 @forge(i64 %address) {
  %at = inttoptr i64 %address to ptr
  %r = load i32, ptr %at
  ret i32 %r
}

;--- shader/import.ll
; CHECK: error: {{.*}}in 'main': calling the undefined function 'other' from a shader
declare void @other()
define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
  call void @other()
  ret void
}

;--- shader/threads.ll
; CHECK: error: {{.*}}in 'main': a shader without a valid numthreads is not supported
define void @main() "hlsl.numthreads"="8,0" "hlsl.shader"="compute" {
  ret void
}

;--- shader/handle.ll
; CHECK: error: {{.*}}in 'old': the intrinsic llvm.spv.create.handle is not supported
define void @old() {
  %buffer = call ptr @llvm.spv.create.handle(i8 1)
  store volatile i32 1, ptr %buffer
  ret void
}

;--- shader/fused.ll
; CHECK: error: {{.*}}in 'exact': the intrinsic llvm.fma.f64 in a shader is not supported
define double @exact(double %x) {
  %r = call double @llvm.fma.f64(double %x, double %x, double %x)
  ret double %r
}

;--- shader/math.ll
; CHECK: error: {{.*}}in 'wave': the intrinsic llvm.sin.f64 in a shader is not supported
define double @wave(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}
;--- vulkan/lasting.ll
; CHECK: error: {{.*}}in 'count': a global variable that lasts from one kernel to the next in a shader
@calls = addrspace(1) global i32 0
define spir_kernel void @count() {
  atomicrmw add ptr addrspace(1) @calls, i32 1 monotonic
  ret void
}
;--- vulkan/image.ll
; CHECK: error: {{.*}}in 'keep': in a shader, this use of the image 'arg0' is not supported
define spir_kernel void @keep(ptr addrspace(1) %image, ptr addrspace(1) %to) !kernel_arg_base_type !0 {
  store ptr addrspace(1) %image, ptr addrspace(1) %to
  ret void
}
!0 = !{!"image2d_t", !"long*"}
