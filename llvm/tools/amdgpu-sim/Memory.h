// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Memory, with a poison mark for each bit.

#ifndef LLVM_TOOLS_AMDGPU_SIM_MEMORY_H
#define LLVM_TOOLS_AMDGPU_SIM_MEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <string>
#include <vector>

namespace sim {

struct Instruction;

/// Where flat addresses reach LDS and scratch.
constexpr uint64_t SharedAperture = 1ull << 48, PrivateAperture = 2ull << 48;

/// The private segment's buffer resource: swizzled by dwords across 64 lanes,
/// with each lane's number as its index. No global region is near its base.
constexpr uint64_t ScratchAddress = 0x7ff0ffffff00;
constexpr uint64_t ScratchResource[] = {1ull << 63 | ScratchAddress,
                                        0x00ea4facffffffff};

/// What unwritten state holds: the same in every run, and rarely a useful
/// value.
inline uint32_t garbage(uint32_t Seed) { return (Seed + 0x7ba0) * 0x9e3779b1; }

struct Storage {
  std::vector<uint8_t> Bytes, Poison;

  size_t size() const { return Bytes.size(); }
  void assign(llvm::ArrayRef<uint8_t> Contents);
  /// Adds bytes that nothing has written.
  void grow(size_t Size);
};

struct Region : Storage {
  std::string Name;
  uint64_t Base = 0;
  /// The offsets that may be written.
  uint64_t WritableBegin = 0, WritableEnd = 0;
  /// It must hold no poison when a kernel ends.
  bool IsResult = false;
};

/// The global address space. Regions lie far apart, and each crosses a multiple
/// of 4 GiB early, so that address arithmetic that drops a carry goes astray.
class GlobalMemory {
public:
  Region &add(std::string Name, llvm::ArrayRef<uint8_t> Contents,
              unsigned Alignment, bool Writable);

  /// The region that an address is in or near.
  Region *near(uint64_t Address) {
    uint64_t Index = ((Address + Spacing / 2) / Spacing) - 1;
    return Index < Regions.size() ? &Regions[Index] : nullptr;
  }

  /// Writable bytes that nothing has written.
  Region &allocate(std::string Name, uint64_t Size, unsigned Alignment);
  /// The bytes at an address, as the host reaches them. It is about to fill
  /// them if it \p Writes.
  llvm::MutableArrayRef<uint8_t> reach(uint64_t Address, uint64_t Size,
                                       bool Writes);

  /// The instruction that last stored poison, by the address of each byte.
  llvm::DenseMap<uint64_t, const Instruction *> PoisonStores;

private:
  static constexpr uint64_t Spacing = 1ull << 36;
  std::deque<Region> Regions;
};

} // namespace sim

#endif
