// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// clang's header writes vaddq_f32 and its kin as plain arithmetic on vectors,
// which has to keep denormals, and so cannot be NEON's. The intrinsics are
// defined as NEON's instructions, so this marks them with a flag that lets the
// backend choose those and gives the optimizer no other leave.

#if defined(__RECIPROCAL_MATH__) || !defined(__arm__)
#include_next <arm_neon.h>
#elif !defined(__ARM_NEON_H)
#pragma clang fp reciprocal(on)
#include_next <arm_neon.h>
#pragma clang fp reciprocal(off)

// These are macros, whose arithmetic would be their user's.
#undef vmul_lane_f32
#undef vmla_lane_f32
#undef vmls_lane_f32
#undef vmulq_lane_f32
#undef vmlaq_lane_f32
#undef vmlsq_lane_f32
#define vmul_lane_f32(a, v, lane) vmul_f32(a, vdup_lane_f32(v, lane))
#define vmla_lane_f32(a, b, v, lane) vmla_f32(a, b, vdup_lane_f32(v, lane))
#define vmls_lane_f32(a, b, v, lane) vmls_f32(a, b, vdup_lane_f32(v, lane))
#define vmulq_lane_f32(a, v, lane) vmulq_f32(a, vdupq_lane_f32(v, lane))
#define vmlaq_lane_f32(a, b, v, lane) vmlaq_f32(a, b, vdupq_lane_f32(v, lane))
#define vmlsq_lane_f32(a, b, v, lane) vmlsq_f32(a, b, vdupq_lane_f32(v, lane))
#endif
