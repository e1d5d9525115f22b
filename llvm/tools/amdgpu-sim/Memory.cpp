// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes the regions of memory.

#include "Memory.h"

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
