// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The functions that take a generic pointer, by way of libclc's for a private
// one.

#include "library.h"

#define GENERIC_MOVES(N, T) MOVES(N, T, generic)
EACH_INTEGER(EACH_LENGTH, GENERIC_MOVES)
EACH_LENGTH(GENERIC_MOVES, float)
EACH_LENGTH(GENERIC_MOVES, double)

BUILTIN float vload_half(size_t index, const half *from) { return from[index]; }
BUILTIN void vstore_half(float x, size_t index, half *to) { to[index] = x; }

#define UNPACK(...) __VA_ARGS__
#define SECOND(T, NAME, OUT, PARAMETERS, ARGUMENTS)                            \
  __attribute__((overloadable)) T NAME(UNPACK PARAMETERS, private OUT *);      \
  BUILTIN T NAME(UNPACK PARAMETERS, OUT *out) {                                \
    OUT own;                                                                   \
    T result = NAME(UNPACK ARGUMENTS, (private OUT *)&own);                    \
    *out = own;                                                                \
    return result;                                                             \
  }
#define SECONDS(N, T)                                                          \
  SECOND(T##N, fract, T##N, (T##N x), (x))                                     \
  SECOND(T##N, modf, T##N, (T##N x), (x))                                      \
  SECOND(T##N, sincos, T##N, (T##N x), (x))                                    \
  SECOND(T##N, frexp, int##N, (T##N x), (x))                                   \
  SECOND(T##N, lgamma_r, int##N, (T##N x), (x))                                \
  SECOND(T##N, remquo, int##N, (T##N x, T##N y), (x, y))
EACH_SHAPE(SECONDS, float)
EACH_SHAPE(SECONDS, double)

// The top byte of a variable's address is 0x40, and the next is its address space.
enum { PRIVATE = 0x4000, LOCAL = 0x4003 };
HELPER uint kind(const void *pointer) { return (size_t)pointer >> 48; }

__attribute__((always_inline)) global void *__to_global(void *pointer) {
  return kind(pointer) >> 8 == PRIVATE >> 8 ? 0 : (global void *)pointer;
}
__attribute__((always_inline)) local void *__to_local(void *pointer) {
  return kind(pointer) == LOCAL ? (local void *)pointer : 0;
}
__attribute__((always_inline)) private void *__to_private(void *pointer) {
  return kind(pointer) == PRIVATE ? (private void *)pointer : 0;
}
BUILTIN cl_mem_fence_flags get_fence(const void *pointer) {
  return kind(pointer) == LOCAL ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}
BUILTIN cl_mem_fence_flags get_fence(void *pointer) { return get_fence((const void *)pointer); }
