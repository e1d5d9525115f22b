// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Finds the instruction that a statement means. Hexagon's syntax has no leading
// mnemonic, so a statement is known by its shape: its text in lower case and
// without spaces, with a letter for each register and "#" for each number.

#ifndef LLVM_LIB_TARGET_HEXAGON_ASMPARSER_HEXAGONMATCHER_H
#define LLVM_LIB_TARGET_HEXAGON_ASMPARSER_HEXAGONMATCHER_H

#include "MCTargetDesc/HexagonForms.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCRegister.h"
#include "llvm/Support/SMLoc.h"
#include <optional>
#include <string>

namespace llvm::Hexagon {

struct Problem {
  SMLoc Loc;
  std::string Message;
};

struct Statement {
  struct Operand {
    MCOperand Value;
    SMLoc Loc;
    /// It was written with "##".
    bool IsExtended = false;
    /// It is a symbol in hi() or lo().
    Field::Parts Half = Field::Nothing;
  };

  void addRegister(MCRegister Reg, SMLoc At);
  void addNumber(const Operand &Number) {
    Shape += '#';
    Operands.push_back(Number);
  }

  SmallString<32> Shape;
  SmallVector<Operand, 5> Operands;
  SMLoc Loc;
};

std::optional<Problem> match(const Statement &S, MCInst &Inst);

} // namespace llvm::Hexagon

#endif
