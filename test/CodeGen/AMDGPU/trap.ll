; A trap stops the wave: also on gfx11, which ignores s_trap, and where there is no handler.

; DEFINE: %{traps} = -filetype=obj %s -o %t.o && ld.lld -shared %t.o -o %t && \
; DEFINE:   not %sim %t test --global 8 --local 8 i32:5 2>&1 | grep 'the kernel trapped' && \
; DEFINE:   %sim %t test --global 8 --local 8 i32:9
; RUN: %dag %{traps}
; RUN: %dag -mcpu=gfx1100 %{traps}
; RUN: %fast -O0 -mcpu=gfx1100 %{traps}
; RUN: %global -mcpu=gfx1100 -mattr=+wavefrontsize64 %{traps}

; RUN: %dag -mcpu=gfx1100 %s -o - | FileCheck %s
; CHECK: s_sendmsg {{(0x)?}}1
; CHECK: [[AGAIN:.Ltmp[0-9]+]]:
; CHECK-NEXT: s_sethalt {{(0x)?}}5
; CHECK-NEXT: s_branch [[AGAIN]]

; RUN: sed '/^define amdgpu_kernel/,$d' %s | %dag -mtriple=amdgcn--amdpal | FileCheck %s --check-prefix=PAL
; PAL-NOT: s_trap
; PAL: s_endpgm

define void @check(i32 %x, i32 %bad) noinline {
  %same = icmp eq i32 %x, %bad
  br i1 %same, label %stop, label %done
stop:
  call void @llvm.trap()
  br label %done
done:
  ret void
}

define amdgpu_kernel void @test(i32 %bad) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void @check(i32 %id, i32 %bad)
  ret void
}
