@ A Thumb function's address is odd, whether the source adds the 1 or not, and whoever resolves it.

@ RUN: %mc -triple=thumbv7a-none-eabi -filetype=obj %s -o %t.o
@ RUN: ld.lld %t.o -o %t && qemu-arm %t

.globl _start, seen
.thumb_func
_start:
  adr r1, seen
  adr r2, seen + 1
  adr r3, own + 1
  ldr r4, =seen
  subs r1, r4
  subs r2, r4
  subs r3, r4
  orr r0, r1, r2
  orrs r0, r3
  movs r7, #1
  svc #0
.p2align 2
.type seen, %function
.type own, %function
seen:
own:
  nop
