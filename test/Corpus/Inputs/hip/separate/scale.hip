#include <hip/hip_runtime.h>

__device__ int bias = 7;

__noinline__ __device__ int scale(int n) {
  __shared__ int row[64];
  row[n] = 3 * n;
  __syncthreads();
  return row[63 - n];
}
