// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes the regions of memory.

#include "Memory.h"
#include "Failure.h"

using namespace sim;

void Storage::assign(llvm::ArrayRef<uint8_t> Contents) {
  Bytes = Contents.vec();
  Poison.assign(size(), 0);
}

void Storage::grow(size_t Size) {
  size_t Old = size();
  Bytes.resize(Size);
  Poison.resize(Size, 0xff);
  for (size_t At = Old; At != Size; ++At)
    Bytes[At] = garbage(At) >> 24;
}

Region &GlobalMemory::add(std::string Name, llvm::ArrayRef<uint8_t> Contents,
                          unsigned Alignment, bool Writable) {
  Region &New = Regions.emplace_back();
  New.assign(Contents);
  New.Name = std::move(Name);
  New.Base = Regions.size() * Spacing - Alignment;
  New.WritableEnd = Writable ? Contents.size() : 0;
  return New;
}

Region &GlobalMemory::allocate(std::string Name, uint64_t Size,
                               unsigned Alignment) {
  constexpr uint64_t MostBytes = 1 << 30;
  if (Size > MostBytes || (Regions.size() + 2) * Spacing > SharedAperture)
    fail("there is no room for " + Name + ", of " + llvm::Twine(Size) +
         " bytes");
  Region &New = add(std::move(Name), {}, Alignment, false);
  New.grow(Size);
  New.WritableEnd = Size;
  return New;
}

llvm::MutableArrayRef<uint8_t> GlobalMemory::reach(uint64_t Address,
                                                   uint64_t Size, bool Writes) {
  Region *R = near(Address);
  uint64_t Offset = R ? Address - R->Base : 0;
  if (!R || Offset > R->size() || Size > R->size() - Offset)
    fail("out of bounds: the host reaches " + llvm::Twine(Size) + " bytes at " +
         hex(Address));
  if (Writes)
    std::fill_n(R->Poison.data() + Offset, Size, 0);
  return {R->Bytes.data() + Offset, Size};
}
