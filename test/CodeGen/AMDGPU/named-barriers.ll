; gfx12's barriers other than the work-group's. A number that is no inline constant goes through m0.

; RUN: %fast -mcpu=gfx1200 %s -o - | FileCheck %s
; RUN: %global -mcpu=gfx1200 %s -o - | FileCheck %s
; RUN: %dag -mcpu=gfx1200 %s -o - | FileCheck %s

; CHECK-LABEL: named:
; CHECK: s_mov_b32 m0, 0x50002
; CHECK-NEXT: s_barrier_init m0
; CHECK: s_barrier_join 2
; CHECK: s_mov_b32 m0, s
; CHECK-NEXT: s_barrier_signal m0
; CHECK: s_wakeup_barrier m0
; CHECK: s_barrier_wait 2
; CHECK: s_get_barrier_state [[STATE:s[0-9]+]], 2
; CHECK: s_barrier_leave
; CHECK-NEXT: s_wait_kmcnt 0
; CHECK-NEXT: s_cselect_b32
define amdgpu_kernel void @named(ptr addrspace(1) %out, i32 %which) {
  call void @llvm.amdgcn.s.barrier.init(i32 2, i32 5)
  call void @llvm.amdgcn.s.barrier.join(i32 2)
  call void @llvm.amdgcn.s.barrier.signal.var(i32 %which)
  call void @llvm.amdgcn.s.wakeup.barrier(i32 %which)
  call void @llvm.amdgcn.s.barrier.wait(i16 2)
  %state = call i32 @llvm.amdgcn.s.get.barrier.state(i32 2)
  %last = call i1 @llvm.amdgcn.s.barrier.leave()
  %result = select i1 %last, i32 %state, i32 0
  store i32 %result, ptr addrspace(1) %out
  ret void
}
