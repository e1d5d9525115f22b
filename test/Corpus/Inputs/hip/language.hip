// The parts of the language that programs lean on.
// FLAGS: -fgpu-allow-device-init
// PRINTS: variables
// PRINTS: calls
// PRINTS: shared memory
// PRINTS: shuffles and ballots
// PRINTS: cooperative groups
// PRINTS: atomics
// PRINTS: narrow floats
#include "check.h"
#include <hip/hip_bfloat16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

constexpr int Items = 96;

__constant__ int Table[4];
__device__ int Offset = 5;
struct Counter {
  __device__ Counter() : Start(Offset * 100) {}
  int Start;
};
__device__ Counter Constructed;

__global__ void variables(int *Out) { Out[threadIdx.x] = Table[threadIdx.x % 4] + Constructed.Start; }

struct Shape {
  __host__ __device__ virtual int area(int Side) const { return Side; }
};
struct Square : Shape {
  __host__ __device__ int area(int Side) const override { return Side * Side; }
};
__host__ __device__ int fibonacci(int N) { return N < 2 ? N : fibonacci(N - 1) + fibonacci(N - 2); }
__host__ __device__ int twice(int N) { return 2 * N; }

__host__ __device__ int call(int I) {
  Shape Plain;
  Square Other;
  const Shape *volatile Chosen = I % 3 ? &Plain : &Other;
  int (*volatile Step)(int) = I % 2 ? fibonacci : twice;
  return Chosen->area(I) + Step(I % 8);
}

__global__ void calls(int *Out) { Out[threadIdx.x] = call(threadIdx.x); }

__device__ __noinline__ int mirror(int Own) {
  __shared__ int Fixed[Items];
  extern __shared__ int Sized[];
  Fixed[threadIdx.x] = Own;
  Sized[threadIdx.x] = 1000 * Own;
  __syncthreads();
  return Fixed[Items - 1 - threadIdx.x] + Sized[(threadIdx.x + 1) % Items];
}

__global__ __launch_bounds__(Items) void shared(int *Out) { Out[threadIdx.x] = mirror(threadIdx.x); }

__global__ void lanes(int *Out) {
  int I = threadIdx.x;
  Out[I] = __shfl_xor(I, 5) + 100 * __shfl_up(I, 2, 8) + 10000 * int(__shfl(double(I), 3, 16)) +
           1000000 * (__popcll(__ballot(I % 32 < 5) & 0xffffffff) + __any(I < 0) + __all(I >= 0));
}

__global__ void groups(int *Out, int *Board) {
  namespace cg = cooperative_groups;
  cg::grid_group Grid = cg::this_grid();
  auto Tile = cg::tiled_partition<8>(cg::this_thread_block());
  int I = Grid.thread_rank(), Sum = I;
  for (int Step = 4; Step; Step /= 2)
    Sum += Tile.shfl_xor(Sum, Step);
  Board[I] = Sum;
  Grid.sync();
  Out[I] = Board[Items - 1 - I] + (I % 4 ? 0 : 1000 * cg::coalesced_threads().size());
}

__global__ void atomics(double *Out, float *Single, unsigned long long *Wide) {
  __shared__ float Near;
  if (threadIdx.x == 0)
    Near = 0;
  __syncthreads();
  int I = threadIdx.x;
  unsafeAtomicAdd(Out, double(I));
  atomicAdd_system(Out + 1, 0.5);
  atomicMax(Out + 2, double(I % 50));
  unsafeAtomicAdd(I % 2 ? Single : &Near, 2.0f);
  atomicXor(Wide, 1ull << (I % 48 + (I == 7)));
  __syncthreads();
  if (I == 0)
    Out[3] = Near, Out[4] = *Single, Out[5] = *Wide;
}

__global__ void narrow(float *Out) {
  int I = threadIdx.x;
  __half2 Pair = __hfma2(__floats2half2_rn(I, 1), __float2half2_rn(2), __floats2half2_rn(0.5, I));
  Out[I] = __low2float(Pair) - __high2float(Pair) + float(hip_bfloat16(float(I)) * hip_bfloat16(4.f));
}

int main() {
  Buffer<int> Out(Items), Board(Items);
  const int Filled[] = {1, 2, 3, 4};
  must(hipMemcpyToSymbol(HIP_SYMBOL(Table), Filled, sizeof Filled));
  variables<<<1, Items>>>(Out.Data);
  expect("variables", Out, make<int>(Items, [](int I) { return 501 + I % 4; }));
  calls<<<1, Items>>>(Out.Data);
  expect("calls", Out, make<int>(Items, call));
  shared<<<1, Items, Items * sizeof(int)>>>(Out.Data);
  expect("shared memory", Out,
         make<int>(Items, [](int I) { return Items - 1 - I + (I + 1) % Items * 1000; }));
  lanes<<<1, Items>>>(Out.Data);
  expect("shuffles and ballots", Out, make<int>(Items, [](int I) {
           return (I ^ 5) + 100 * (I % 8 < 2 ? I : I - 2) + 10000 * (I / 16 * 16 + 3) + 6000000;
         }));
  void *Args[] = {&Out.Data, &Board.Data};
  must(hipLaunchCooperativeKernel(groups, Items / 32, 32, Args, 0, nullptr));
  expect("cooperative groups", Out, make<int>(Items, [](int I) {
           return (Items - 1 - I) / 8 * 64 + 28 + (I % 4 ? 0 : 8000);
         }));
  Buffer<double> Totals(std::vector<double>(6));
  atomics<<<1, Items>>>(Totals.Data, Buffer<float>(std::vector<float>(1)).Data,
                        Buffer<unsigned long long>(std::vector<unsigned long long>(1)).Data);
  expect("atomics", Totals, {Items * (Items - 1) / 2, Items / 2, 49, Items, Items, 3 << 7});
  Buffer<float> Floats(Items);
  narrow<<<1, Items>>>(Floats.Data);
  expect("narrow floats", Floats, make<float>(Items, [](int I) { return 5 * I - 1.5; }));
}
