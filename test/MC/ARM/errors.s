@ A statement that breaks a rule gets one error, with its line and column.

@ RUN: rm -f %t.o && not %mc -triple=armv7a-none-eabi -filetype=obj %s -o %t.o 2> %t.errors
@ RUN: FileCheck %s --implicit-check-not=error: < %t.errors && not ls %t.o

@ CHECK: :[[@LINE+1]]:1: error: unknown instruction
frobnicate r0
@ CHECK: :[[@LINE+1]]:13: error: this number has no encoding
eor r0, r1, #0x12345
@ CHECK: :[[@LINE+1]]:9: error: expected a register or a number
cmp r1, #1.5
@ CHECK: :[[@LINE+1]]:14: error: expected a number from -4095 to 4095
ldr r0, [r1, #4096]
@ CHECK: :[[@LINE+1]]:1: error: the offset is out of range
ldrh r0, [r1, #256]
@ CHECK: :[[@LINE+1]]:1: error: A32 needs an even register and the next
ldrd r1, r2, [r0]
@ CHECK: :[[@LINE+1]]:11: error: expected a later register of the same kind
push {r0, d1}
@ CHECK: :[[@LINE+1]]:1: error: A32 has no such form
cbz r0, away
@ CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: only unified syntax is supported
.syntax divided
@ CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected .fnstart first
.pad #8

.thumb
@ CHECK: :[[@LINE+1]]:1: error: a condition needs an IT block in Thumb
moveq r0, #1
it ne
@ CHECK: :[[@LINE+1]]:1: error: the IT block needs the condition 'ne' here
moveq r0, #1
@ CHECK: :[[@LINE+1]]:1: error: there is no narrow form
add.n r0, r1, #1000

.cpu cortex-m3
@ CHECK: :[[@LINE+1]]:1: error: this form of 'vadd.i8' needs NEON, which cortex-m3 lacks
vadd.i8 d0, d1, d2
@ CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a microcontroller has no A32
.arm
