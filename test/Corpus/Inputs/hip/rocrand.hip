// rocRAND's generators give the same numbers on the device as on the host.
// PRINTS: xorwow
// PRINTS: philox
// PRINTS: mrg32k3a
// PRINTS: mrg31k3p
// PRINTS: threefry
// PRINTS: lfsr113
// PRINTS: sobol
#include "check.h"
#define FQUALIFIERS __forceinline__ __host__ __device__
#include <rocrand/rocrand_kernel.h>

constexpr unsigned Items = 40, Each = 4;

template <typename State> __host__ __device__ void start(unsigned Item, State &Own) {
  rocrand_init(12345, Item % 3, Item, &Own);
}

template <> __host__ __device__ void start(unsigned Item, rocrand_state_lfsr113 &Own) {
  rocrand_init(uint4{12345 + Item, 23456, 34567, 45678}, 0, &Own);
}

template <> __host__ __device__ void start(unsigned Item, rocrand_state_sobol32 &Own) {
  static constexpr unsigned Directions[32] = {1u << 31, 3u << 30, 5u << 29, 15u << 28,
                                              17u << 27, 51u << 26, 85u << 25, 255u << 24};
  rocrand_init(Directions, Item, &Own);
}

// Raw bits, and then a float, whose last bit depends on whether a sum is fused.
template <typename State> __host__ __device__ void draw(unsigned Item, unsigned *Out) {
  State Own;
  start(Item, Own);
  for (unsigned I = 0; I != Each - 1; ++I)
    Out[Item * Each + I] = rocrand(&Own);
  Out[Item * Each + Each - 1] = rocrand_uniform(&Own) * 1024;
}

template <typename State> __global__ void generate(unsigned *Out) { draw<State>(threadIdx.x, Out); }

template <typename State> void check(const char *What) {
  std::vector<unsigned> Wanted(Items * Each);
  for (unsigned Item = 0; Item != Items; ++Item)
    draw<State>(Item, Wanted.data());
  Buffer<unsigned> Out(Wanted.size());
  generate<State><<<1, Items>>>(Out.Data);
  expect(What, Out, Wanted);
}

int main() {
  check<rocrand_state_xorwow>("xorwow");
  check<rocrand_state_philox4x32_10>("philox");
  check<rocrand_state_mrg32k3a>("mrg32k3a");
  check<rocrand_state_mrg31k3p>("mrg31k3p");
  check<rocrand_state_threefry4x32_20>("threefry");
  check<rocrand_state_lfsr113>("lfsr113");
  check<rocrand_state_sobol32>("sobol");
}
