// A statement or a packet that breaks a rule gets one error, with its line and column.

// RUN: rm -f %t.o && not %mc -triple=hexagon -filetype=obj %s -o %t.o 2> %t.errors
// RUN: FileCheck %s --implicit-check-not=error: < %t.errors && not ls %t.o

// CHECK: :[[@LINE+1]]:12: error: 'r1:0' is written twice in this packet
{ r0 = #1; r1:0 = combine(#1,#2) }
// CHECK: :[[@LINE+1]]:1: error: this packet needs more than four words
{ r8 = ##1; r9 = ##2; r10 = #3 }
// CHECK: :[[@LINE+1]]:1: error: the instructions of this packet cannot each have a slot
{ r0 = asl(r0,#1); r1 = asl(r1,#1); r2 = asl(r2,#1) }
// CHECK: :[[@LINE+1]]:1: error: the instructions of this packet cannot each have a slot
{ r0 = #1; memw(r1+#0) = r0.new; memw(r2+#0) = r3 }
// CHECK: :[[@LINE+1]]:3: error: nothing in this packet writes 'p1', so it has no new value
{ if (p1.new) r0 = #1 }
// CHECK: :[[@LINE+1]]:26: error: nothing in this packet gives 'r0' a new value
{ r1:0 = add(r1:0,r3:2); memw(r4) = r0.new }
// CHECK: :[[@LINE+1]]:11: error: these two branches cannot share a packet
{ jump a; jump b }
// CHECK: :[[@LINE+1]]:3: error: the last packet of a loop cannot branch
{ call a } :endloop0
// CHECK: :[[@LINE+1]]:3: error: this instruction cannot share a packet
{ trap0(#1); r0 = #1 }
// CHECK: :[[@LINE+1]]:1: error: this instruction needs hexagonv66
r1:0 = dfadd(r1:0,r3:2)

// CHECK: :[[@LINE+1]]:15: error: this operand must be a multiple of 4 from -32 to 28
r0 = memw(r1++#2)
// CHECK: :[[@LINE+1]]:13: error: this operand must be a constant
r0 = asl(r0,#a)
// CHECK: :[[@LINE+1]]:3: error: a pair is an odd register and the even one below it
{ r2:1 = #0 }
// CHECK: :[[@LINE+1]]:1: error: unknown instruction
r0 = frob(r1)
// CHECK: :[[@LINE+1]]:1: error: no packet is open
}
// CHECK: :[[@LINE+1]]:1: error: this packet is never closed
{ nop
