// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// clang writes vaddq_f32 and its kin as plain arithmetic on vectors, which has
// to keep denormals, and so cannot be MVE's. This comment in the assembly tells
// the backend that the file's vectors are meant for MVE.

#ifndef __ARM_MVE_H
__asm__("@ arm_mve.h");
#endif
#include_next <arm_mve.h>
