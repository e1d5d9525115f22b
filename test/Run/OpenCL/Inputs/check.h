// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// For kernels that check themselves. An item's word is 1, or the first line that failed.

#ifndef TEST_RUN_OPENCL_INPUTS_CHECK_H
#define TEST_RUN_OPENCL_INPUTS_CHECK_H

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define BEGIN const uint id = get_global_id(0); uint verdict = 1
#define CHECK(...) (verdict = verdict != 1 || (__VA_ARGS__) ? verdict : __LINE__)
#define END out[id] = verdict
#define NOINLINE __attribute__((noinline))

// Hides a value from the optimizer.
#define OPAQUE(...) ({ volatile private __typeof__(__VA_ARGS__) opaque_ = (__VA_ARGS__); opaque_; })

#endif
