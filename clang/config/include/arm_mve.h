// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Says what clang's IR for some of MVE's intrinsics leaves open.

#ifndef __ARM_MVE_H
#include_next <arm_mve.h>

// vaddq_f32 and its kin are plain arithmetic on vectors, which has to keep
// denormals, and so cannot be MVE's. This comment in the assembly tells the
// backend that the file's vectors are meant for MVE.
__asm__("@ arm_mve.h");

// vsbcq with a carry that is known to be 0 is the same IR as vsbciq, whose
// carry is 1.
static __inline__ unsigned *__trellis_hide(unsigned *__carry) {
  __asm__("" : "+r"(*__carry));
  return __carry;
}
#define __arm_vsbcq(a, b, carry) __arm_vsbcq(a, b, __trellis_hide(carry))
#define __arm_vsbcq_m(rest, a, b, carry, p)                                    \
  __arm_vsbcq_m(rest, a, b, __trellis_hide(carry), p)

// vfmaq_m with a sum that repeats a scalar is the same IR as vfmasq_m, which
// keeps a factor in the lanes that are off.
#define __trellis_merge(op, sum, a, b, p)                                      \
  __extension__({                                                              \
    __typeof__(sum) __sum = (sum);                                             \
    __arm_vpselq(op(__sum, a, b), __sum, p);                                   \
  })
#define __arm_vfmaq_m(sum, a, b, p) __trellis_merge(__arm_vfmaq, sum, a, b, p)
#define __arm_vfmsq_m(sum, a, b, p) __trellis_merge(__arm_vfmsq, sum, a, b, p)

#define __arm_vsbcq_s32 __arm_vsbcq
#define __arm_vsbcq_u32 __arm_vsbcq
#define __arm_vsbcq_m_s32 __arm_vsbcq_m
#define __arm_vsbcq_m_u32 __arm_vsbcq_m
#define __arm_vfmaq_m_f16 __arm_vfmaq_m
#define __arm_vfmaq_m_f32 __arm_vfmaq_m
#define __arm_vfmaq_m_n_f16 __arm_vfmaq_m
#define __arm_vfmaq_m_n_f32 __arm_vfmaq_m
#define __arm_vfmsq_m_f16 __arm_vfmsq_m
#define __arm_vfmsq_m_f32 __arm_vfmsq_m

#ifndef __ARM_MVE_PRESERVE_USER_NAMESPACE
#define vsbcq __arm_vsbcq
#define vsbcq_m __arm_vsbcq_m
#define vfmaq_m __arm_vfmaq_m
#define vfmsq_m __arm_vfmsq_m
#define vsbcq_s32 __arm_vsbcq
#define vsbcq_u32 __arm_vsbcq
#define vsbcq_m_s32 __arm_vsbcq_m
#define vsbcq_m_u32 __arm_vsbcq_m
#define vfmaq_m_f16 __arm_vfmaq_m
#define vfmaq_m_f32 __arm_vfmaq_m
#define vfmaq_m_n_f16 __arm_vfmaq_m
#define vfmaq_m_n_f32 __arm_vfmaq_m
#define vfmsq_m_f16 __arm_vfmsq_m
#define vfmsq_m_f32 __arm_vfmsq_m
#endif
#endif
