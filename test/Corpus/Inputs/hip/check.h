// What the programs share. Each prints a line for each check that the device passes.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <hip/hip_runtime.h>
#include <numeric>
#include <vector>

inline void must(hipError_t Status) {
  if (Status != hipSuccess)
    exit(100 + Status);
}

template <typename T> struct Buffer {
  explicit Buffer(size_t Size) : Size(Size) { must(hipMalloc(&Data, Size * sizeof(T))); }
  Buffer(const std::vector<T> &Given) : Buffer(Given.size()) {
    must(hipMemcpy(Data, Given.data(), Size * sizeof(T), hipMemcpyHostToDevice));
  }
  std::vector<T> read() const {
    std::vector<T> All(Size);
    must(hipMemcpy(All.data(), Data, Size * sizeof(T), hipMemcpyDeviceToHost));
    return All;
  }

  size_t Size;
  T *Data;
};

template <typename T, typename Rule> std::vector<T> make(size_t Size, Rule At) {
  std::vector<T> All(Size);
  for (size_t I = 0; I != Size; ++I)
    All[I] = At(I);
  return All;
}

template <typename T> std::vector<T> scrambled(size_t Size, unsigned Limit) {
  return make<T>(Size, [&](size_t I) { return ((I + 1) * 2654435761u >> 7) % Limit; });
}

template <typename T>
void expect(const char *What, const Buffer<T> &Found, const std::vector<T> &Wanted) {
  std::vector<T> Got = Found.read();
  auto [Bad, Right] = std::mismatch(Got.begin(), Got.end(), Wanted.begin());
  if (Bad == Got.end()) {
    printf("%s\n", What);
    return;
  }
  fprintf(stderr, "%s: element %td is %g, not %g\n", What, Bad - Got.begin(), double(*Bad),
          double(*Right));
  exit(1);
}

inline unsigned getWaveSize() {
  int Size;
  must(hipDeviceGetAttribute(&Size, hipDeviceAttributeWarpSize, 0));
  return Size;
}
