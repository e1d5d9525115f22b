@ MVE's blocks and registers have rules of their own.

@ RUN: not %mc -triple=thumbv8.1m.main-none-eabi -mcpu=cortex-m55 %s -o /dev/null 2>&1 \
@ RUN:   | FileCheck %s --implicit-check-not=error:

@ CHECK: :[[@LINE+1]]:1: error: 't' and 'e' need a VPT block
vaddt.i32 q0, q1, q2
vpst
@ CHECK: :[[@LINE+1]]:1: error: the VPT block needs a vector instruction with 't' here
vadd.i32 q0, q1, q2
vpst
@ CHECK: :[[@LINE+1]]:1: error: the VPT block needs a vector instruction with 't' here
vadde.i32 q0, q1, q2
@ CHECK: :[[@LINE+1]]:1: error: this form of 'vadd.i32' needs 32 double registers, which cortex-m55 lacks
vadd.i32 q8, q1, q2
@ CHECK: :[[@LINE+1]]:1: error: the result may not be in the register of a source
vrev64.8 q1, q1
@ CHECK: :[[@LINE+1]]:1: error: the offset is out of range
vldrw.u32 q0, [r0, #2]
@ CHECK: :[[@LINE+1]]:11: error: expected another kind of operand
vaddv.s32 r1, q0
@ CHECK: :[[@LINE+1]]:17: error: expected a number from 1 to 8
vshr.s8 q0, q1, #9
.cpu cortex-m33
@ CHECK: :[[@LINE+1]]:1: error: this form of 'vadd.i32' needs MVE, which cortex-m33 lacks
vadd.i32 q0, q1, q2
@ CHECK: :[[@LINE+1]]:1: error: this form of 'dls' needs low-overhead loops, which cortex-m33 lacks
dls lr, r0
