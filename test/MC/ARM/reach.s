@ A label out of an instruction's reach gets an error at that instruction.

@ RUN: not %mc -triple=thumbv7a-none-eabi -filetype=obj %s -o %t.o 2>&1 | FileCheck %s

@ CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the target of a cbz is out of range
cbz r0, far
@ CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the target of a literal is out of range
ldr r0, far
.space 5000
far: nop
