; Rare but valid IR compiles and verifies in every selector, at both levels.

; RUN: %fast -O0 %s -o - | FileCheck %s
; RUN: %global -O0 %s -o - | FileCheck %s
; RUN: %dag -O0 %s -o - | FileCheck %s
; RUN: %fast %s -filetype=obj -o %t.o
; RUN: %global %s -filetype=obj -o %t.o
; RUN: %dag %s -filetype=obj -o %t.o

declare void @outside(i32, ...)
declare i32 @personality(...)

; CHECK-LABEL: endless:
; CHECK: s_branch
define void @endless() {
  br label %loop
loop:
  br label %loop
}

; CHECK-LABEL: fails:
; CHECK: s_trap 2
; CHECK: s_endpgm
define i32 @fails(i1 %bad) {
  br i1 %bad, label %trap, label %fine
trap:
  call void @llvm.trap()
  unreachable
fine:
  ret i32 1
}

; CHECK-LABEL: jumps:
; CHECK: v_cmp_
define i32 @jumps(i1 %which) {
  %target = select i1 %which, ptr blockaddress(@jumps, %one), ptr blockaddress(@jumps, %two)
  indirectbr ptr %target, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}

; CHECK-LABEL: invokes:
; CHECK: outside@gotpcrel32@lo+4
; CHECK: s_swappc_b64
define void @invokes() personality ptr @personality {
  invoke void (i32, ...) @outside(i32 1, double 2.0) to label %done unwind label %caught
done:
  ret void
caught:
  %pad = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %pad
}

; CHECK-LABEL: opaque:
; CHECK: v_add_u32
define i32 @opaque(i32 %x) {
  %same = call i32 asm sideeffect "", "=v,0,~{memory}"(i32 %x)
  %next = add i32 %same, 1
  ret i32 %next
}

; CHECK-LABEL: pairs:
; CHECK: s_setpc_b64
define { i32, i1 } @pairs(i32 %x) {
entry:
  br label %loop
loop:
  %old = phi { i32, i1 } [ undef, %entry ], [ %new, %loop ]
  %value = extractvalue { i32, i1 } %old, 0
  %new = call { i32, i1 } @llvm.uadd.with.overflow(i32 %value, i32 %x)
  %over = extractvalue { i32, i1 } %new, 1
  br i1 %over, label %exit, label %loop
exit:
  %result = select i1 %over, { i32, i1 } %new, { i32, i1 } %old
  ret { i32, i1 } %result
}

; CHECK-LABEL: moves:
; CHECK-NOT: ds_write
; CHECK-DAG: flat_load_ubyte
; CHECK-DAG: flat_store_byte
define void @moves(ptr %to, ptr addrspace(3) %from, i64 %size) {
  call void @llvm.memmove.p0.p3.i64(ptr %to, ptr addrspace(3) %from, i64 %size, i1 false)
  ret void
}

; One cycle with several entries lies in another, and a phi decides a branch.
define void @nested_entries(i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %side, label %outer
side:
  br i1 %b, label %right, label %left
outer:
  br i1 %c, label %left, label %right
left:
  %leaves = phi i1 [ %a, %side ], [ %b, %outer ], [ %c, %right ]
  br label %decide
decide:
  br i1 %leaves, label %outer, label %right
right:
  br label %left
}

; Two phis have the same inputs, and the lanes agree on only one.
; CHECK-LABEL: twin_phis:
define amdgpu_kernel void @twin_phis(i32 %a, ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %some = icmp ne i32 %id, 0
  br i1 %some, label %loop, label %end
end:
  %own = phi i32 [ %a, %entry ], [ %uniform, %loop ]
  store i32 %own, ptr addrspace(1) %out
  ret void
loop:
  %uniform = phi i32 [ %a, %entry ], [ %uniform, %loop ]
  br i1 false, label %loop, label %end
}

; The wave may skip the block that makes a condition, and then its one use.
; CHECK-LABEL: skipped_condition:
define void @skipped_condition(i1 %given) {
entry:
  br label %first
first:
  br i1 %given, label %first, label %made
made:
  %never = trunc i32 0 to i1
  br i1 false, label %first, label %used
used:
  %same = select i1 true, i1 %never, i1 %given
  br i1 %same, label %used, label %around
around:
  br label %used
}

@shared = addrspace(3) global i32 poison
@other_name = alias i32, ptr addrspace(3) @shared

; CHECK-LABEL: flat_slot:
; CHECK: ds_write_b32
define amdgpu_kernel void @flat_slot() {
  %slot = alloca i32, addrspace(0)
  store volatile i32 1, ptr %slot
  store i32 2, ptr addrspace(3) @other_name
  ret void
}

; CHECK: none:
; CHECK-NEXT: .long -1
@none = addrspace(1) global ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
