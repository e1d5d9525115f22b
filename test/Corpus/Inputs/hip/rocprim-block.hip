// rocPRIM's scans, reductions and sorts within a warp and a block.
// rocPRIM asks for a move between lanes that gfx12 lacks.
// DEVICES: gfx(9|10|11)
// PRINTS: warp scan
// PRINTS: warp reduce
// PRINTS: warp sort
// PRINTS: block scan
// PRINTS: block reduce
// PRINTS: block radix sort
#include "check.h"
#include <rocprim/functional.hpp>

#include <rocprim/block/block_radix_sort.hpp>
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>
#include <rocprim/warp/warp_sort.hpp>

constexpr unsigned Warp = 32, Block = 128, Each = 3, Size = 2 * Block * Each;

__global__ __launch_bounds__(Block) void inWarps(const int *In, int *Scanned, double *Sums,
                                                 int *Sorted) {
  using Scan = rocprim::warp_scan<int, Warp>;
  using Reduce = rocprim::warp_reduce<double, Warp, true>;
  __shared__ Scan::storage_type ForScan[Block / Warp];
  __shared__ Reduce::storage_type ForSums[Block / Warp];
  unsigned I = blockIdx.x * Block + threadIdx.x;
  Scan().inclusive_scan(In[I], Scanned[I], ForScan[threadIdx.x / Warp]);
  Reduce().reduce(double(In[I]), Sums[I], ForSums[threadIdx.x / Warp]);
  int Key = In[I];
  rocprim::warp_sort<int, Warp>().sort(Key);
  Sorted[I] = Key;
}

__global__ __launch_bounds__(Block) void inBlocks(const int *In, int *Scanned, long *Sums,
                                                  int *Sorted) {
  unsigned First = (blockIdx.x * Block + threadIdx.x) * Each;
  int Own[Each], Before[Each];
  long Wide[Each], Sum;
  for (unsigned I = 0; I != Each; ++I)
    Wide[I] = Own[I] = In[First + I];
  rocprim::block_scan<int, Block>().exclusive_scan(Own, Before, 7);
  rocprim::block_reduce<long, Block>().reduce(Wide, Sum);
  rocprim::block_radix_sort<int, Block, Each>().sort(Own);
  for (unsigned I = 0; I != Each; ++I)
    Scanned[First + I] = Before[I], Sorted[First + I] = Own[I];
  if (threadIdx.x == 0)
    Sums[blockIdx.x] = Sum;
}

int main() {
  std::vector<int> Given = scrambled<int>(Size, 100000);
  for (size_t I = 0; I < Size; I += 3)
    Given[I] = -Given[I];
  auto Sum = [&](size_t From, size_t To) {
    return std::accumulate(&Given[From], Given.data() + To, 0L);
  };
  auto SortedBy = [&](size_t Run) {
    std::vector<int> All = Given;
    for (size_t I = 0; I != Size; I += Run)
      std::sort(&All[I], &All[I] + Run);
    return All;
  };
  Buffer<int> In(Given), Scanned(Size), Sorted(Size);
  Buffer<double> WarpSums(Size);
  inWarps<<<Size / Block, Block>>>(In.Data, Scanned.Data, WarpSums.Data, Sorted.Data);
  expect("warp scan", Scanned, make<int>(Size, [&](size_t I) { return Sum(I & -Warp, I + 1); }));
  expect("warp reduce", WarpSums,
         make<double>(Size, [&](size_t I) { return Sum(I & -Warp, (I & -Warp) + Warp); }));
  expect("warp sort", Sorted, SortedBy(Warp));

  constexpr size_t Run = Block * Each;
  Buffer<long> Sums(2);
  inBlocks<<<2, Block>>>(In.Data, Scanned.Data, Sums.Data, Sorted.Data);
  expect("block scan", Scanned,
         make<int>(Size, [&](size_t I) { return 7 + Sum(I / Run * Run, I); }));
  expect("block reduce", Sums, {Sum(0, Run), Sum(Run, Size)});
  expect("block radix sort", Sorted, SortedBy(Run));
}
