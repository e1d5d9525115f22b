// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// How assembly spells registers and fields. The parser finds a small field's
// value by trying its spellings.

#ifndef LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUSYNTAX_H
#define LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUSYNTAX_H

#include "MCTargetDesc/AMDGPUEncoding.h"
#include <string>

namespace llvm::AMDGPU {

/// Such as v3, s[4:7] or vcc.
std::string spellRegisters(unsigned First, unsigned Words, Generation Gen);
/// The first number and the words of a register that has a name of its own. It
/// has no words if it fits operands of any size.
std::optional<std::pair<unsigned, unsigned>> findNamedRegister(StringRef Name,
                                                               Generation Gen);

/// Whether the operand is written as a word, such as mrt0 or attr1.x.
bool isWord(unsigned Opcode, Field F);
/// Empty if the value has no meaning.
std::string spellWord(Field F, unsigned Value, Generation Gen);

/// Some bits of a field, which assembly gives by name after the operands.
struct Option {
  enum Styles : uint8_t { Flag, Number, List, Word };

  Field Of;
  StringLiteral Name;
  Styles Style;
  uint8_t Shift = 0, Width = 1;
  /// A list's items have this many bits, and are inverted if it is negative.
  int8_t ItemBits = 1;
  /// It is written even if it is zero.
  bool IsRequired = false;
};

/// The options that an instruction has on a chip, in their order.
SmallVector<Option, 8> listOptions(unsigned Opcode, const Chip &C);
/// Empty if the value has no meaning. \p Whole is the field, with that value.
std::string spellOption(const Option &O, int64_t Whole, unsigned Opcode,
                        Generation Gen);
/// The offsets that an access has room for.
std::pair<int64_t, int64_t> getOffsetRange(Formats Form, const Chip &C);

} // namespace llvm::AMDGPU

#endif
