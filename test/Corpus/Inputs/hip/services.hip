// What needs the host while a kernel runs.
// PRINTS: item 0: -5 4000000000 0.250 text, and a format that is long enough for several parts
// PRINTS: item 1: -4 8000000000 1.250 text, and a format that is long enough for several parts
// PRINTS: printf
// PRINTS: malloc
#include "check.h"
#include <cassert>

__global__ void print(int *Lengths, const char *Text) {
  assert(Text[0] == 't');
  int I = threadIdx.x;
  Lengths[I] = printf("item %d: %d %ld %.3f %s, and a format that is long enough for several "
                      "parts\n", I, I - 5, 4000000000 * (I + 1), I + 0.25, Text);
}

__global__ void allocate(int *Sums) {
  int Count = threadIdx.x % 3 * 10 + 1, Sum = 0;
  volatile int *Own = static_cast<int *>(malloc(Count * sizeof(int)));
  for (int I = 0; I != Count; ++I)
    Own[I] = I + threadIdx.x;
  __syncthreads();
  for (int I = 0; I != Count; ++I)
    Sum += Own[I];
  free(const_cast<int *>(Own));
  Sums[threadIdx.x] = Sum;
}

int main() {
  Buffer<int> Lengths(2), Sums(70);
  print<<<1, 2>>>(Lengths.Data, Buffer<char>({'t', 'e', 'x', 't', 0}).Data);
  expect("printf", Lengths, {85, 85});
  allocate<<<1, 70>>>(Sums.Data);
  expect("malloc", Sums, make<int>(70, [](int I) {
           int Count = I % 3 * 10 + 1;
           return Count * (Count - 1) / 2 + Count * I;
         }));
}
