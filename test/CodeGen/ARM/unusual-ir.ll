; IR that front ends rarely write. Each selector must get through it and leave no marker behind.

; DEFINE: %{checked} = %s -filetype=obj -addrsig -o - | llvm-nm --undefined-only - \
; DEFINE:   | FileCheck %s --implicit-check-not=isel --implicit-check-not=llvm
; RUN: %fast -O0 %{checked}
; RUN: %global -O0 %{checked}
; RUN: %global -relocation-model=pic -float-abi=soft -mattr=+soft-float %{checked}
; RUN: %dag %{checked}

; CHECK: __addtf3
; CHECK: __atomic_compare_exchange
; CHECK: __cyg_profile_func_enter

@thread = thread_local global [4 x i32] zeroinitializer
declare void @anything(...)
declare i32 @personality(...)
declare <3 x i64> @lanes(<3 x i64>)

define {} @empty({} %a, [0 x i32] %b, i1 %which) "instrument-function-entry-inlined"="__cyg_profile_func_enter" {
  tail call void (...) @anything({} %a, [0 x i32] %b, i1 %which, half 1.0, ptr @thread)
  %chosen = select i1 %which, {} %a, {} undef
  ret {} %chosen
}

define fp128 @other_floats(fp128 %quad, bfloat %short) {
  %twice = fadd bfloat %short, %short
  call void (...) @anything(bfloat %twice)
  %sum = fadd fp128 %quad, %quad
  ret fp128 %sum
}

define i128 @odd_atomics(ptr addrspace(1) %far, i128 %wide, half %short) {
  %p = addrspacecast ptr addrspace(1) %far to ptr
  %a = atomicrmw fadd ptr %p, half %short seq_cst
  %b = atomicrmw uinc_wrap ptr %p, i8 3 seq_cst
  %c = atomicrmw add ptr %p, i128 %wide seq_cst
  ret i128 %c
}

define i64 @invokes(i64 %index) personality ptr @personality {
entry:
  %v = invoke <3 x i64> @lanes(<3 x i64> zeroinitializer) to label %next unwind label %pad
next:
  %same = phi <3 x i64> [ %v, %entry ]
  %lane = extractelement <3 x i64> %same, i64 %index
  invoke void @llvm.donothing() to label %last unwind label %pad
last:
  invoke void asm sideeffect "", "r"(i64 %lane) to label %done unwind label %pad
done:
  ret i64 %lane
pad:
  %from = phi i64 [ 1, %entry ], [ 2, %next ], [ 3, %last ]
  %exception = landingpad { ptr, i32 } catch ptr null
  ret i64 %from
}

define void @odd_control(i8 %count) {
  %bytes = alloca i64, i8 %count, align 32
  call void inttoptr (i32 4096 to ptr)(ptr %bytes)
  br i1 undef, label %again, label %done
again:
  switch i1 true, label %done [ i1 false, label %again ]
done:
  ret void
dead:
  %self = add i128 %self, 1
  br label %dead
}

; A small frame has an address that vstr cannot hold, and every free register is a callee's to save.
define void @awkward_slot(i32 %a, i32 %b, i32 %c, i32 %d, double %x) {
  %slot = alloca [3 x i8], align 1
  %odd = getelementptr i8, ptr %slot, i32 1
  %e = call i32 asm sideeffect "", "={r12}"()
  store volatile double %x, ptr %odd, align 8
  call void asm sideeffect "", "{r0},{r1},{r2},{r3},{r12}"(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e)
  ret void
}

; The loops that stand for these read registers that nothing wrote.
define i64 @undefined_operands(ptr %p) {
  atomicrmw add ptr %p, i32 undef monotonic
  %pair = cmpxchg ptr undef, i64 undef, i64 undef monotonic monotonic
  %old = extractvalue {i64, i1} %pair, 0
  ret i64 %old
}
