// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The built-in functions of OpenCL C that a shader gets neither from libclc nor
// from the backend. utils/trellis/vulkan_library.py joins them with libclc's.

#include <opencl-c.h>

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL FP_CONTRACT OFF

#define BUILTIN __attribute__((overloadable, always_inline))
#define HELPER static __attribute__((overloadable, always_inline))

#define EACH_LENGTH(DEFINE, ...)                                               \
  DEFINE(2, __VA_ARGS__)                                                       \
  DEFINE(3, __VA_ARGS__)                                                       \
  DEFINE(4, __VA_ARGS__) DEFINE(8, __VA_ARGS__) DEFINE(16, __VA_ARGS__)
#define EACH_SHAPE(DEFINE, ...)                                                \
  DEFINE(, __VA_ARGS__) EACH_LENGTH(DEFINE, __VA_ARGS__)
#define EACH_INTEGER(EACH, DEFINE)                                             \
  EACH(DEFINE, char)                                                           \
  EACH(DEFINE, uchar)                                                          \
  EACH(DEFINE, short)                                                          \
  EACH(DEFINE, ushort)                                                         \
  EACH(DEFINE, int) EACH(DEFINE, uint) EACH(DEFINE, long) EACH(DEFINE, ulong)

#define LOAD(N, T, SPACE)                                                      \
  BUILTIN T##N vload##N(size_t index, const SPACE T *from) {                   \
    T##N v;                                                                    \
    _Pragma("unroll") for (int i = 0; i != N; ++i) v[i] = from[index * N + i]; \
    return v;                                                                  \
  }
#define MOVES(N, T, SPACE)                                                     \
  LOAD(N, T, SPACE)                                                            \
  BUILTIN void vstore##N(T##N v, size_t index, SPACE T *to) {                  \
    _Pragma("unroll") for (int i = 0; i != N; ++i) to[index * N + i] = v[i];   \
  }
