// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The syntax and the encoding of each instruction, from TableGen's rows.

#ifndef LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONFORMS_H
#define LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONFORMS_H

#include "MCTargetDesc/HexagonBaseInfo.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/MC/MCInst.h"
#include <optional>

namespace llvm::Hexagon {

/// Spreads the low bits of \p Value over those of \p Mask, and the reverse.
uint32_t deposit(uint32_t Value, uint32_t Mask);
uint32_t extract(uint32_t Word, uint32_t Mask);
/// The bits of an encoding, as the manual writes it, that hold \p Letter.
uint32_t getMask(StringRef Encoding, char Letter);

/// Where one operand goes in a word.
struct Field {
  bool fits(int64_t Value) const;
  int64_t decode(uint32_t Word) const;

  char Letter = 0;
  uint32_t Mask = 0;
  uint8_t Scale = 0;
  bool IsSigned = false, IsExtendable = false, IsTarget = false;
  bool IsAlwaysExtended = false;
  /// What it takes of a symbol, though it cannot be extended.
  enum Parts : uint8_t { Nothing, FromGP, HighHalf, LowHalf } Part = Nothing;
};

struct Form {
  /// The operand in field \p Letter, or -1.
  int find(char Letter) const;
  /// The same for the operand that can be extended.
  int findExtendable() const;

  /// Its result is only for its packet.
  bool isTemporary() const { return Syntax.contains(".tmp"); }

  StringRef Syntax;
  /// The bits that identify the instruction, and which those are.
  uint32_t Bits = 0, Mask = 0;
  /// One for each operand.
  SmallVector<Field, 3> Fields;
  unsigned Since = 0;
  /// Opcodes, or zero.
  unsigned Predicated = 0, NewValue = 0, Real = 0;
};

/// By opcode. A pseudo's form is empty.
ArrayRef<Form> getForms();
inline const Form &getForm(unsigned Opcode) { return getForms()[Opcode]; }
const MCInstrDesc &getDesc(unsigned Opcode);

/// The MCInst flag that asks for an extender, even if the operand would fit.
constexpr unsigned ForceExtender = 1;
bool isExtended(const MCInst &Inst);
/// The word of \p Inst, without its parse bits and any symbol or new value.
uint32_t encode(const MCInst &Inst);
/// The opcode that \p Word holds, or zero.
unsigned findOpcode(uint32_t Word, bool IsExtended);
/// Whether \p Inst runs when its predicate is false.
bool isNegated(const MCInst &Inst);

/// The letters that the syntax has for the files of registers.
constexpr StringLiteral FileLetters = "CDPQRVWE";
char getLetter(MCRegister Reg);
inline bool isPair(MCRegister Reg) {
  return getLetter(Reg) == 'D' || getLetter(Reg) == 'W';
}
MCRegister getHalf(MCRegister Pair, bool High);
unsigned getNumber(MCRegister Reg);
/// The register of class \p ClassID that has \p Number, if there is one.
MCRegister getRegister(int ClassID, unsigned Number);
std::string getName(MCRegister Reg);
/// The register, other than a pair, that a lower-case \p Name means.
MCRegister findRegister(StringRef Name);

} // namespace llvm::Hexagon

#endif
