// rocPRIM's device-wide algorithms, which launch their own kernels.
// rocPRIM asks for a move between lanes that gfx12 lacks.
// DEVICES: gfx(9|10|11)
// PRINTS: reduce
// PRINTS: scan
// PRINTS: radix sort of one block
// PRINTS: radix sort by merging
// PRINTS: radix sort by sweeps
#include "check.h"
#include <cstring>
#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>

// Each is called once to learn how much room it needs.
template <typename Algorithm> void run(Algorithm Call) {
  size_t Bytes = 0;
  must(Call(nullptr, Bytes));
  must(Call(Buffer<char>(Bytes).Data, Bytes));
}

// The library would merge up to a million keys.
using Sorting = rocprim::radix_sort_config_v2<rocprim::default_config, rocprim::default_config,
                                              rocprim::default_config, 6000>;

void sort(const char *What, size_t Size) {
  std::vector<unsigned> Keys = scrambled<unsigned>(Size, 1 << 16);
  Buffer<unsigned> In(Keys), Out(Size);
  run([&](void *Room, size_t &Bytes) {
    return rocprim::radix_sort_keys<Sorting>(Room, Bytes, In.Data, Out.Data, Size, 0, 16);
  });
  std::sort(Keys.begin(), Keys.end());
  expect(What, Out, Keys);
}

int main() {
  constexpr size_t Size = 9001;
  std::vector<int> Given = scrambled<int>(Size, 1000), Sums(Size);
  std::partial_sum(Given.begin(), Given.end(), Sums.begin());
  Buffer<int> In(Given), Total(1), Scanned(Size);
  run([&](void *Room, size_t &Bytes) {
    return rocprim::reduce(Room, Bytes, In.Data, Total.Data, Size, rocprim::plus<int>());
  });
  expect("reduce", Total, {Sums.back()});
  run([&](void *Room, size_t &Bytes) {
    return rocprim::inclusive_scan(Room, Bytes, In.Data, Scanned.Data, Size, rocprim::plus<int>());
  });
  expect("scan", Scanned, Sums);
  sort("radix sort of one block", 300);
  sort("radix sort by merging", 5000);
  sort("radix sort by sweeps", 7000);
}
