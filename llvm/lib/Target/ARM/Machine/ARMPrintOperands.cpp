// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes the operands of inline assembly.

#include "MCTargetDesc/ARMInstPrinter.h"
#include "Machine/ARMAsmPrinter.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

/// The register that a modifier makes of the one in operand \p Index, or none.
static MCRegister applyModifier(const MachineInstr &MI, unsigned Index,
                                char Code) {
  const auto &ST = MI.getMF()->getSubtarget<ARMSubtarget>();
  MCRegister Reg = MI.getOperand(Index).getReg();
  switch (Code) {
  case 'e':
  case 'f':
    return ST.getRegisterInfo()->getSubReg(Reg, Code == 'e' ? ARM::dsub_0
                                                            : ARM::dsub_1);
  // A doubleword has memory's order: Q is its low word, R its high one, and H
  // the second.
  case 'H':
  case 'Q':
  case 'R':
    if (InlineAsm::Flag(MI.getOperand(Index - 1).getImm())
            .getNumOperandRegisters() != 2)
      return Code == 'Q' ? Reg : MCRegister();
    return MI
        .getOperand(Index +
                    (Code == 'H' || (Code == 'R') == ST.isLittleEndian()))
        .getReg();
  default:
    return is_contained({'\0', 'P', 'q'}, Code) ? Reg : MCRegister();
  }
}

bool ARMAsmPrinter::PrintAsmOperand(const MachineInstr *MI, unsigned Index,
                                    const char *Modifier, raw_ostream &OS) {
  const MachineOperand &Op = MI->getOperand(Index);
  char Code = Modifier ? Modifier[0] : '\0';
  MCRegister Reg = Op.isReg() ? applyModifier(*MI, Index, Code) : MCRegister();
  if (Reg) {
    OS << ARMInstPrinter::getRegisterName(Reg);
  } else if (Code == 'y' && Op.isReg() &&
             ARM::SPRRegClass.contains(Op.getReg())) {
    unsigned Number = TM.getMCRegisterInfo()->getEncodingValue(Op.getReg());
    OS << 'd' << Number / 2 << '[' << Number % 2 << ']';
  } else if (Op.isImm() && (Code == 'B' || Code == 'L')) {
    OS << (Code == 'B' ? ~Op.getImm() : Op.getImm() & 0xffff);
  } else if (Code) {
    return AsmPrinter::PrintAsmOperand(MI, Index, Modifier, OS);
  } else if (Op.isImm()) {
    OS << '#' << Op.getImm();
  } else {
    isel::lowerSymbol(*this, Op)->print(OS, MAI);
  }
  return false;
}

bool ARMAsmPrinter::PrintAsmMemoryOperand(const MachineInstr *MI,
                                          unsigned Index, const char *Modifier,
                                          raw_ostream &OS) {
  StringRef Code = Modifier,
            Base =
                ARMInstPrinter::getRegisterName(MI->getOperand(Index).getReg());
  OS << (Code == "m" ? Twine(Base) : "[" + Base + "]");
  return !is_contained({"", "A", "m"}, Code);
}
