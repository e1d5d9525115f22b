@ Other spellings make upstream's code, in both instruction sets, however the file was saved.

@ DEFINE: %{code} = -filetype=obj -o %t.o && llvm-objcopy -O binary -j .text %t.o
@ DEFINE: %{same} = %{code} %t.bin && cmp %t.bin %t.expected
@ RUN: sed 's/ /\t/g; s/$/\r/' %s | tr a-z A-Z > "%t é.s"
@ RUN: for set in arm thumb; do target="-triple=${set}v7a-none-eabi -mattr=+neon"; \
@ RUN:   llvm-mc $target %s %{code} %t.expected || exit 1; \
@ RUN:   %mc $target %s %{same} || exit 1; \
@ RUN:   %mc $target "%t é.s" %{same} || exit 1; \
@ RUN:   %mc $target %s | %mc $target %{same} || exit 1; \
@ RUN: done

.syntax unified
count .req r4
.equ limit, 4 * 8

start:
  mov r0, #-1
  mov r1, #0x1234
  mov ip, r2, lsl #3
  and r0, r1, #0xffffff00
  add r0, r1, #-4
  cmp count, #-limit
  adds count, #1
  adds r0, r1
  ands r0, r1
  lsls r0, r1
  muls r0, r1, r0
  negs r2, r3
  add a1, v1, sl
  ldr fp, [sp]
  ldrd r2, r3, [r0, #-8]!
  ldmfd sp!, {r4-r6, lr}
  stmia r0!, {r1, r2}
  push {r8}
  pop {r4, pc}
  swi #0
  dmb
  ite cs
  movcs r0, #1
  movcc r0, #0
  vpush {d8-d9}
  vldm r0, {s0-s3}
  vmov q0, q1
  vadd.s16 d0, d1
  vcle.s32 q0, q1, q2
  vld1.u8 {q0}, [r0:128]!
  vmov.i32 d0, #0xabababab

@ A distance needs no mark.
from: sub r8, r3, to - from
to:

@ A label in reach takes the narrow form, and one behind or far away the wide.
  ldr r0, near
  adr r1, near
  ldr r8, near
  ldr r2, far
  ldr r3, start
  beq start
  bne beyond
.p2align 2
near: .word 1
  .space 1024
far: .hword 2, 3
beyond:
  ldr r8, =0x12345678
  bx lr
.p2align 2
.ltorg
.unreq count
