// With scale.hip, a program whose device code calls and reads across files.

#include <cstdio>
#include <hip/hip_runtime.h>

extern __device__ int bias;
__device__ int scale(int n);

__global__ void apply(int *results) { results[threadIdx.x] = scale(threadIdx.x) + bias; }

int main() {
  int *results, copy[64], sum = 0;
  hipMalloc(&results, sizeof copy);
  apply<<<1, 64>>>(results);
  hipMemcpy(copy, results, sizeof copy, hipMemcpyDeviceToHost);
  for (int i = 0; i != 64; i++)
    sum += copy[i] == 3 * (63 - i) + 7;
  printf("%d right\n", sum);
}
