; A kernel's descriptor covers what the linker may give it from other modules.

; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: %dag -filetype=obj exports.ll && llvm-nm exports.o | FileCheck %s --check-prefix=SYMBOLS
; SYMBOLS-DAG: t inline
; SYMBOLS-DAG: t names_lds
; SYMBOLS-DAG: t reaches_lds
; SYMBOLS-DAG: T crowded
; RUN: %dag -filetype=obj -amdgpu-internalize-symbols exports.ll && llvm-nm exports.o > whole
; RUN: grep 'T test' whole && not grep crowded whole

; RUN: %dag exports.ll -o - | FileCheck %s
; CHECK-LABEL: crowded:
; CHECK-NOT: {{v\[?(6[4-9]|[7-9][0-9])}}
; CHECK: s_setpc_b64
; CHECK-LABEL: .amdhsa_kernel test
; CHECK-NOT: .amdhsa_uses_dynamic_stack
; CHECK-LABEL: .amdhsa_kernel overridden
; CHECK: .amdhsa_uses_dynamic_stack 1

; DEFINE: %{refuses} = -o %t/out 2>&1 | grep
; RUN: sed '/amdgpu_kernel/,$d' exports.ll | not %dag %{refuses} "'names_lds': an LDS variable in a function"
; RUN: not %dag inreg.ll %{refuses} "'scalar': an inreg argument"
; RUN: not %dag stack.ll %{refuses} "'clobbers': inline assembly that changes s32"
; RUN: not %dag replays.ll %{refuses} "'off': code for '-xnack' in a module"

;--- replays.ll
define amdgpu_kernel void @on() "target-features"="+xnack" { ret void }
define void @off() "target-features"="-xnack" { ret void }

;--- exports.ll
@shared = internal addrspace(3) global i32 undef

define void @names_lds() noinline {
  store i32 1, ptr addrspace(3) @shared
  ret void
}

define void @reaches_lds() noinline {
  call void @names_lds()
  ret void
}

define linkonce_odr void @inline() noinline { ret void }
define weak void @replaceable() { ret void }

define void @crowded(ptr addrspace(1) %p) {
  %v = load volatile <80 x i32>, ptr addrspace(1) %p
  store volatile <80 x i32> %v, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @test() "amdgpu-flat-work-group-size"="1,64" {
  call void @reaches_lds()
  call void @inline()
  ret void
}

define amdgpu_kernel void @overridden() "amdgpu-flat-work-group-size"="1,64" {
  call void @replaceable()
  ret void
}

;--- inreg.ll
define i32 @scalar(i32 inreg %x) { ret i32 %x }

;--- stack.ll
define void @clobbers() {
  call i32 asm sideeffect "s_mov_b32 s32, 0", "={s32}"()
  ret void
}
