// HVX's rules for statements and packets.

// RUN: not %mc -triple=hexagon -mcpu=hexagonv68 -mhvx=v62 %s -o /dev/null 2> %t.errors
// RUN: FileCheck %s --implicit-check-not=error: < %t.errors

// CHECK: :[[@LINE+1]]:1: error: this instruction needs hvxv65
v0.b = vabs(v1.b)
// CHECK: :[[@LINE+1]]:1: error: this instruction needs hvxv68 and hvx-ieee-fp
v0.sf = vabs(v1.sf)
// CHECK: :[[@LINE+1]]:1: error: this instruction needs hexagonv67t or hexagonv71t
r0 = clip(r0,#3)
// CHECK: :[[@LINE+1]]:19: error: this register must be one of r0 to r7
v0 = valign(v1,v2,r8)
// CHECK: :[[@LINE+1]]:14: error: this operand must be from -8 to 7
v0 = vmem(r0+#8)
// CHECK: :[[@LINE+1]]:1: error: a pair is an odd register and the even one below it
v2:1.h = vsxt(v0.b)
// CHECK: :[[@LINE+1]]:1: error: {{.*}} cannot each have a slot and their vector units
{ v0 = vmem(r0); v1 = vmem(r1) }
// CHECK: :[[@LINE+1]]:1: error: {{.*}} cannot each have a slot and their vector units
{ v0 = vmemu(r0); v1 = vror(v2,r1) }
// CHECK: :[[@LINE+1]]:1: error: {{.*}} cannot each have a slot and their vector units
{ v1:0 = vcombine(v8,v8); v3:2 = vcombine(v8,v8); v4 = v8 }
// CHECK: :[[@LINE+1]]:22: error: 'v0' is written twice in this packet
{ v0.cur = vmem(r0); v0 = vnot(v0) }
// CHECK: :[[@LINE+1]]:3: error: 'v0' is temporary, so it cannot accumulate
{ v0.tmp = vmem(r0); v0.w += vasl(v1.w,r0) }
// CHECK: :[[@LINE+1]]:12: error: nothing in this packet gives 'v1' a new value
{ v0 = v2; vmem(r0) = v1.new }
// CHECK: :[[@LINE+1]]:8: error: only 'r.h = #hi()' and 'r.l = #lo()' take half of a symbol
r0.l = #hi(far)
