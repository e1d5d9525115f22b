; An intrinsic is an instruction with the intrinsic's own effects, and no inline assembly.

; DEFINE: %{check} = -O2 %s -o - | FileCheck %s --implicit-check-not=APP
; RUN: %fast %{check}
; RUN: %global %{check}
; RUN: %dag %{check}

; CHECK-LABEL: hoisted:
; CHECK: ssat [[LIMIT:r[0-9]+]], #8, r1
; CHECK: [[LOOP:.LBB.*]]:
; CHECK: str [[LIMIT]]
; CHECK: b [[LOOP]]
define void @hoisted(ptr %port, i32 %value) {
entry:
  br label %again
again:
  %limited = call i32 @llvm.arm.ssat(i32 %value, i32 8)
  store volatile i32 %limited, ptr %port
  br label %again
}

; CHECK-LABEL: dropped:
; CHECK-NOT: smlad
; CHECK: bx lr
define void @dropped(i32 %a) {
  %unused = call i32 @llvm.arm.smlad(i32 %a, i32 %a, i32 %a)
  ret void
}

; CHECK-LABEL: kept_in_order:
; CHECK: ldrexh
; CHECK: dmb ish
; CHECK: mrc p15, #0, r{{[0-9]+}}, c13, c0, #3
; CHECK: wfi
define void @kept_in_order(ptr %word) {
  %unused = call i32 @llvm.arm.ldrex.p0(ptr elementtype(i16) %word)
  call void @llvm.arm.dmb(i32 11)
  %thread = call i32 @llvm.arm.mrc(i32 15, i32 0, i32 13, i32 0, i32 3)
  call void @llvm.arm.hint(i32 3)
  ret void
}

; CHECK-LABEL: acquire:
; CHECK: ldaexb
; CHECK: stlex r
define i32 @acquire(ptr %word) "target-cpu"="cortex-a53" {
  %value = call i32 @llvm.arm.ldaex.p0(ptr elementtype(i8) %word)
  %failed = call i32 @llvm.arm.stlex.p0(i32 %value, ptr elementtype(i32) %word)
  ret i32 %failed
}
