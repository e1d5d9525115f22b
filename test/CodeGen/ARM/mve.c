// Each selector's code for Cortex-M55 has the loops, blocks and choices of ARMv8.1-M.

// DEFINE: %{m55} = --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -ffreestanding -O2 -S %s -o -
// RUN: %clang %{m55} -mllvm -fast-isel | FileCheck %s
// RUN: %clang %{m55} -fglobal-isel | FileCheck %s
// RUN: %clang %{m55} | FileCheck %s

#include <arm_mve.h>

// The core masks the last round, so nothing is left of the mask or of a scalar loop.
// CHECK-LABEL: {{^}}add:
// CHECK: dlstp.32 lr,
// CHECK-NOT: {{vctp|vpst}}
// CHECK: vadd.i32
// CHECK-NOT: {{vctp|vpst}}
// CHECK: letp lr,
void add(int32_t *restrict to, const int32_t *a, const int32_t *b, int count) {
  for (int i = 0; i < count; ++i)
    to[i] = a[i] + b[i];
}

// The core's mask would hide lanes from this sum, which takes all of them.
// CHECK-LABEL: {{^}}unmasked:
// CHECK-NOT: dlstp
// CHECK: vctp.32
// CHECK-NOT: letp
int unmasked(const int32_t *from, int count, int32x4_t more) {
  int sum = 0;
  for (; count > 0; count -= 4, from += 4)
    sum = vaddvaq(sum, vld1q_z(from, vctp32q(count)) + more);
  return sum;
}

// CHECK-LABEL: {{^}}block:
// CHECK: vpt.s16 gt, q0, q1
// CHECK-NEXT: vaddt.i16
int16x8_t block(int16x8_t a, int16x8_t b) { return vaddq_m(a, a, b, vcmpgtq(a, b)); }

// CHECK-LABEL: {{^}}choose:
// CHECK: {{cset|csinc}}
int choose(int a, int b) { return a < b; }

// clang has no name for the predicate among the clobbers, so it is kept across all assembly.
// CHECK-LABEL: {{^}}across:
// CHECK: {{vstr p0|vmrs r[0-9]+, p0}}
// CHECK: vctp.8
// CHECK: {{vldr p0|vmsr p0}}
void across(int32_t *to, int32x4_t a) {
  mve_pred16_t low = vcmpltq(a, 8);
  vst1q_p(to, a, low);
  __asm__ volatile("vctp.8 r0" ::: "memory");
  vst1q_p(to + 4, a, low);
}
