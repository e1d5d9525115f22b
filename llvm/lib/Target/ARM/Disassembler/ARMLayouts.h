// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Where each instruction keeps its operands.

#ifndef LLVM_LIB_TARGET_ARM_DISASSEMBLER_ARMLAYOUTS_H
#define LLVM_LIB_TARGET_ARM_DISASSEMBLER_ARMLAYOUTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace llvm {
class MCInstrInfo;
class MCSubtargetInfo;
} // namespace llvm

namespace llvm::ARM {

/// A row of the descriptions. ARMInstrFormats.td explains the fields.
struct Reading {
  unsigned Opcode;
  const char *Types, *Names;
  bool OnlyThumb;
  const char *Shape;
  uint8_t Flags;
};

struct Field {
  /// The bits of an instruction that each bit of the field sets.
  std::array<uint32_t, 24> Places = {};
  /// The bits that have a place.
  uint32_t Known = 0;
  StringRef Type, Name;

  /// Nothing if two copies of a bit differ.
  std::optional<uint32_t> read(uint32_t Word) const;
};

struct Layout {
  const Reading *Row;
  uint32_t Fixed = 0, Mask = ~0U;
  /// In the order of the operands. A condition is one field and two operands.
  SmallVector<Field, 0> Fields = {};
};

/// Those with the most fixed bits come first, since they are the exceptions.
std::vector<Layout> findLayouts(const MCInstrInfo &Instrs,
                                const MCSubtargetInfo &STI);

} // namespace llvm::ARM

#endif
