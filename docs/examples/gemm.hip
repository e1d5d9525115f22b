// C = A * B on the matrix cores, for halves with sums in floats. A is stored by rows, and B by
// columns. Each wave makes a tile of 32 by 32, as four products of 16 by 16 by 16 in each step.
//
// DEVICES: gfx(908|90a|94|11|12)
// PRINTS: 0 of 6144 elements differ from the host's
#include <cstdio>
#include <hip/hip_runtime.h>
#include <vector>

constexpr int M = 64, N = 96, K = 80, Side = 16, Tile = 2 * Side;

template <typename T, int Count> using Vector = T __attribute__((ext_vector_type(Count)));

// A lane holds Depth elements of one row of A or one column of B, and Rows of one column of C.
#if defined(__GFX9__) || !defined(__HIP_DEVICE_COMPILE__)
constexpr int Depth = 4, Rows = 4;
#define MULTIPLY(A, B, C) __builtin_amdgcn_mfma_f32_16x16x16f16(A, B, C, 0, 0, 0)
#define ROW(Group, I) (4 * (Group) + (I))
#elif defined(__GFX11__)
constexpr int Depth = 16, Rows = 8;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#define ROW(Group, I) (2 * (I) + (Group))
#else
constexpr int Depth = 8, Rows = 8;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#define ROW(Group, I) (8 * (Group) + (I))
#endif

using Factors = Vector<_Float16, Depth>;

__global__ __launch_bounds__(64) void multiply(const _Float16 *A, const _Float16 *B, float *C,
                                               int Length) {
  __shared__ Factors Near[2][Tile][Side / Depth];
  int Line = threadIdx.x % Side, Group = threadIdx.x / Side, Part = Group % (Side / Depth);
  int Top = blockIdx.y * Tile, Left = blockIdx.x * Tile;
  Vector<float, Rows> Sums[2][2] = {};
  for (int Start = 0; Start != Length; Start += Side) {
    for (int Own = Line; Own < Tile; Own += Side) {
      Near[0][Own][Part] = ((const Factors *)&A[(Top + Own) * Length + Start])[Part];
      Near[1][Own][Part] = ((const Factors *)&B[(Left + Own) * Length + Start])[Part];
    }
    __syncthreads();
    for (int Y = 0; Y != 2; ++Y)
      for (int X = 0; X != 2; ++X)
        Sums[Y][X] = MULTIPLY(Near[0][Y * Side + Line][Part], Near[1][X * Side + Line][Part],
                              Sums[Y][X]);
    __syncthreads();
  }
  for (int Y = 0; Y != 2; ++Y)
    for (int X = 0; X != 2; ++X)
      for (int I = 0; I != Rows; ++I)
        C[(Top + Y * Side + ROW(Group, I)) * N + Left + X * Side + Line] = Sums[Y][X][I];
}

template <typename T> T *upload(const std::vector<T> &Given) {
  T *Copy = nullptr;
  if (hipMalloc(&Copy, Given.size() * sizeof(T)) ||
      hipMemcpy(Copy, Given.data(), Given.size() * sizeof(T), hipMemcpyHostToDevice))
    exit(1);
  return Copy;
}

int main() {
  std::vector<_Float16> A(M * K), B(N * K);
  for (int I = 0; I != N * K; ++I)
    A[I % (M * K)] = I * 7 % 13 - 6, B[I] = I * 5 % 11 - 5;
  std::vector<float> C(M * N);
  float *Product = upload(C);
  int Lanes = 0, Wrong = 0;
  if (hipDeviceGetAttribute(&Lanes, hipDeviceAttributeWarpSize, 0))
    return 1;
  multiply<<<dim3(N / Tile, M / Tile), Lanes>>>(upload(A), upload(B), Product, K);
  if (hipMemcpy(C.data(), Product, C.size() * sizeof(float), hipMemcpyDeviceToHost))
    return 1;
  for (int I = 0; I != M * N; ++I) {
    float Sum = 0;
    for (int Step = 0; Step != K; ++Step)
      Sum += float(A[I / N * K + Step]) * float(B[I % N * K + Step]);
    Wrong += C[I] != Sum;
  }
  printf("%d of %d elements differ from the host's\n", Wrong, M * N);
  return Wrong != 0;
}
