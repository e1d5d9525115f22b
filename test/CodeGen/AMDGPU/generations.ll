; What differs between chips and the simulator cannot see: cache controls, and waits between ALUs.

; RUN: %fast -mcpu=gfx942 %s -o - | FileCheck %s --check-prefixes=CHECK,GFX942
; RUN: %global -mcpu=gfx1030 %s -o - | FileCheck %s --check-prefixes=CHECK,GFX10,RDNA
; RUN: %dag -mcpu=gfx1100 -mattr=+wavefrontsize64 %s -o - | FileCheck %s --check-prefixes=CHECK,GFX11,RDNA
; RUN: %dag -mcpu=gfx1200 %s -o - | FileCheck %s --check-prefixes=CHECK,GFX12

; CHECK-LABEL: update:
; GFX942: buffer_wbl2 sc1
; GFX942: global_atomic_add {{.*}} sc0{{$}}
; GFX942: buffer_inv sc1
; RDNA: s_waitcnt_vscnt null, 0
; RDNA-NEXT: global_atomic_add{{.*}} glc
; RDNA: buffer_gl1_inv
; RDNA-NEXT: buffer_gl0_inv
; GFX12: global_wb scope:SCOPE_DEV
; GFX12: s_wait_storecnt 0
; GFX12: global_atomic_add_u32 {{.*}} th:TH_ATOMIC_RETURN scope:SCOPE_DEV
; GFX12: global_inv scope:SCOPE_DEV
define i32 @update(ptr addrspace(1) %p, i32 %x) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("agent") seq_cst
  ret i32 %old
}

; A work-group spans two compute units from gfx10 on, each with its cache.
; CHECK-LABEL: flag:
; GFX942: global_load_dword {{.*}} sc0 sc1
; GFX942-NOT: buffer_inv
; RDNA: global_load_{{.*}} glc dlc
; RDNA-NOT: buffer_gl1_inv
; RDNA: buffer_gl0_inv
; GFX12: global_load_b32 {{.*}} scope:SCOPE_SYS
; GFX12: global_inv scope:SCOPE_SE
; GFX942: global_store_dword {{.*}} nt
; GFX10: global_store_dword {{.*}} glc slc{{$}}
; GFX11: global_store_b32 {{.*}} glc slc dlc
; GFX12: global_store_b32 {{.*}} th:TH_STORE_NT
define void @flag(ptr addrspace(1) %p) {
  %x = load atomic i32, ptr addrspace(1) %p syncscope("workgroup") acquire, align 4
  store i32 %x, ptr addrspace(1) %p, !nontemporal !{i32 1}
  ret void
}

; CHECK-LABEL: masks:
; GFX11: s_and_b64
; GFX12: s_and_b32
; GFX12-NEXT: s_wait_alu 0xf1fc
; GFX11-NEXT: s_waitcnt_depctr 0xfffe
; CHECK: v_cndmask_b32
define i32 @masks(i32 %a, i32 %b) {
  %low = icmp ult i32 %a, 5
  %high = icmp ugt i32 %b, 9
  %both = and i1 %low, %high
  %x = select i1 %both, i32 %a, i32 %b
  ret i32 %x
}

; CHECK-LABEL: halves:
; CHECK-NOT: v_lsh
; CHECK: v_pk_add_f16 {{.*}} neg_lo:[0,1] neg_hi:[0,1]
; CHECK-NOT: v_lsh
; CHECK: s_setpc_b64
define <2 x half> @halves(ptr addrspace(1) %p, <2 x half> %b) {
  %a = load <2 x half>, ptr addrspace(1) %p
  %x = fsub <2 x half> %a, %b
  ret <2 x half> %x
}
