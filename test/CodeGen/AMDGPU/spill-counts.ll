; A kernel's metadata counts the words that it spills.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s
; RUN: sed 's/0:254/0:255/' %s | not %dag -o %t.s 2>&1 | FileCheck %s --check-prefix=FULL
; FULL: error: {{.*}}'crowded': inline assembly leaves no vector register for the spills

; CHECK: .name: roomy
; CHECK: .sgpr_spill_count: 0
; CHECK: .vgpr_spill_count: 0
define amdgpu_kernel void @roomy(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

; CHECK: .name: crowded
; CHECK: .sgpr_spill_count: 1
; CHECK: .vgpr_spill_count: 2
define amdgpu_kernel void @crowded() "amdgpu-flat-work-group-size"="1,64" {
  %scalar = call i32 asm sideeffect "; makes $0", "=s"()
  %pair = call i64 asm sideeffect "; makes $0", "=v"()
  call void asm sideeffect "; clobbers", "~{s[4:31]},~{s[34:101]},~{vcc},~{v[0:254]}"()
  call void asm sideeffect "; takes $0 $1", "s,v"(i32 %scalar, i64 %pair)
  ret void
}
