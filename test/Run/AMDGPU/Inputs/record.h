// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// For kernels that must record what the same source records on the host. They need OpenCL 2.0, and
// call no built-in function.

#ifndef TEST_RUN_AMDGPU_INPUTS_RECORD_H
#define TEST_RUN_AMDGPU_INPUTS_RECORD_H

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

#ifdef __AMDGPU__
#define ID __builtin_amdgcn_workitem_id_x()
#else
global uint host_item;
#define ID host_item
#endif

#define NOINLINE static __attribute__((noinline))
// What is inlined into the kernel can know that `given` is uniform.
#define INLINE static inline __attribute__((always_inline))
#define BUFFERS global uint *out, constant uint *given

// Mixes an integer of up to 64 bits into the word of this line and item.
#define RECORD(...) record(out, __LINE__, (__VA_ARGS__))
INLINE void record(global uint *out, uint line, ulong value) {
  global uint *word = out + (64 * line + ID);
  *word = *word * 31 + (uint)value + (uint)(value >> 32) * 7;
}

#endif
