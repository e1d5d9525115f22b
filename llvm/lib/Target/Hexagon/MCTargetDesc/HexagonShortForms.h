// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Duplexes and compounds: words that hold two instructions.

#ifndef LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONSHORTFORMS_H
#define LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONSHORTFORMS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/MC/MCInst.h"
#include <optional>

namespace llvm::Hexagon {

/// One instruction as half of a duplex.
struct SubInstruction {
  unsigned Group;
  uint32_t Bits;
  /// The bits without the operands.
  uint32_t Opcode;
  bool NeedsSlot0;
};

std::optional<SubInstruction> findSubInstruction(const MCInst &Inst);
/// The duplex with \p High in slot 1 and \p Low in slot 0, if there is one.
std::optional<uint32_t> encodeDuplex(const SubInstruction &High,
                                     const SubInstruction &Low);
/// The compound of \p First and \p Jump, without the target, if there is one.
std::optional<uint32_t> encodeCompound(const MCInst &First, const MCInst &Jump);

/// Each appends two instructions, or fails.
bool decodeDuplex(uint32_t Word, SmallVectorImpl<MCInst> &Insts);
bool decodeCompound(uint32_t Word, SmallVectorImpl<MCInst> &Insts);

} // namespace llvm::Hexagon

#endif
