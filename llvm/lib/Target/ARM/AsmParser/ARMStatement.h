// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An instruction as it was written, and the ways from there to an MCInst.

#ifndef LLVM_LIB_TARGET_ARM_ASMPARSER_ARMSTATEMENT_H
#define LLVM_LIB_TARGET_ARM_ASMPARSER_ARMSTATEMENT_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/SMLoc.h"
#include <string>

namespace llvm {
class MCContext;
class MCExpr;
class MCInstrInfo;
class MCSubtargetInfo;
} // namespace llvm

namespace llvm::ARM {

/// A register, a list of them, a value, or a mark such as a comma. A word is a
/// value with its text.
struct Item {
  static Item mark(StringRef Text) { return {Text.str()}; }
  static Item reg(MCRegister Reg) { return {{}, Reg}; }
  static Item number(int64_t Value) { return {{}, {}, nullptr, Value}; }

  /// In lower case.
  std::string Text;
  MCRegister Reg = {};
  const MCExpr *Value = nullptr;
  std::optional<int64_t> Number = {};
  std::optional<double> Real = {};
  SmallVector<MCRegister, 0> List = {};
  enum : int8_t { WholeRegisters = -2, AllLanes };
  /// The lane of each register in the list.
  int64_t Lane = WholeRegisters;
  SMLoc Loc = {};
  /// A value that is marked as a number, or as part of one.
  bool IsMarked = false;
  bool IsMinusZero = false;
};

struct Statement {
  /// In lower case, without `.w` or `.n`.
  std::string Mnemonic;
  SmallVector<Item, 10> Items;
  SMLoc Loc;
  bool IsWide = false, IsNarrow = false, IsInPlace = false;

  /// If the mnemonic is \p Stem and then perhaps `s` and a condition, returns
  /// what follows the stem.
  std::optional<std::string> after(StringRef Stem) const;
};

/// Removes a condition from the start of \p Text.
std::optional<CondCode> consumeCondition(StringRef &Text);

class Matcher {
public:
  Matcher(MCContext &Context, const MCInstrInfo &Instrs,
          const MCSubtargetInfo &STI, StringRef CoreName)
      : Context(Context), Instrs(Instrs), STI(STI), CoreName(CoreName) {}

  /// Tries \p S as it is, and then its synonyms.
  std::optional<MCInst> match(const Statement &S);

  /// Why the nearest miss failed.
  std::string Complaint = "unknown instruction";
  SMLoc Where;

private:
  class Attempt;

  std::optional<MCInst> matchExactly(const Statement &S);
  bool isThumb() const;

  MCContext &Context;
  const MCInstrInfo &Instrs;
  const MCSubtargetInfo &STI;
  StringRef CoreName;
  int Progress = -1;
};

/// The other ways to write \p S, best first.
SmallVector<Statement, 2> getSynonyms(const Statement &S,
                                      const MCSubtargetInfo &STI);

} // namespace llvm::ARM

#endif
