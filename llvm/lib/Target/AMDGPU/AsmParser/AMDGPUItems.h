// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What follows a mnemonic is read as a list of items, which are then matched
// with the instructions of that name.

#ifndef LLVM_LIB_TARGET_AMDGPU_ASMPARSER_AMDGPUITEMS_H
#define LLVM_LIB_TARGET_AMDGPU_ASMPARSER_AMDGPUITEMS_H

#include "MCTargetDesc/AMDGPUSyntax.h"
#include "llvm/MC/MCParser/MCAsmParser.h"

namespace llvm::AMDGPU {

struct Item {
  enum Kinds : uint8_t {
    Registers,
    Integer,
    /// Its value is the bits of a double.
    Real,
    Expression,
    /// A name alone, which may be an option, a word or a symbol.
    Name,
    /// Such as offset:4, op_sel:[0,1] or vmcnt(0).
    Pair
  };

  Kinds Kind = Integer;
  SMLoc Loc;
  unsigned First = 0, Words = 0;
  int64_t Value = 0;
  const MCExpr *Expr = nullptr;
  bool Negated = false, Absolute = false;
  StringRef Spelling;
  /// All of a name or a pair, with its numbers in decimal.
  std::string Text;
  SmallVector<int64_t, 4> Numbers;
};

/// Each reports what is wrong, and then returns true.
bool parseItem(MCAsmParser &Parser, Item &Result, Generation Gen);
bool matchInstruction(MCAsmParser &Parser, StringRef Mnemonic, SMLoc Loc,
                      ArrayRef<Item> Items, const Chip &C, MCInst &Result);

} // namespace llvm::AMDGPU

#endif
