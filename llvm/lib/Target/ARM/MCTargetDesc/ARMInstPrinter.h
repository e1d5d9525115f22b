// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prints instructions in unified assembler syntax.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMINSTPRINTER_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMINSTPRINTER_H

#include "MCTargetDesc/ARMKeywords.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCRegister.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm {

class ARMInstPrinter : public MCInstPrinter {
public:
  using MCInstPrinter::MCInstPrinter;

  void printInst(const MCInst *MI, uint64_t Address, StringRef Annotation,
                 const MCSubtargetInfo &, raw_ostream &OS) override;
  void printRegName(raw_ostream &OS, MCRegister Reg) const override;

  // Generated.
  std::pair<const char *, uint64_t> getMnemonic(const MCInst *MI) override;
  void printInstruction(const MCInst *MI, uint64_t Address, raw_ostream &O);
  static const char *getRegisterName(MCRegister Reg);

private:
  void printOperand(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printCondition(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printFlagsSuffix(const MCInst *MI, unsigned Index,
                               raw_ostream &OS);
  static void printShiftKind(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printIndexShift(const MCInst *MI, unsigned Index,
                              raw_ostream &OS);
  void printNumber(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printOption(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printWholeAlignment(const MCInst *, unsigned, raw_ostream &OS) {
    OS << ":128";
  }
  void printOffset(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printRegisterList(const MCInst *MI, unsigned Index,
                                raw_ostream &OS);
  static void printITState(const MCInst *MI, unsigned Index, raw_ostream &OS);
  void printLiteral(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printBeatCode(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printBeatMask(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printClearedList(const MCInst *MI, unsigned Index,
                               raw_ostream &OS);
  template <unsigned Count>
  void printQuads(const MCInst *MI, unsigned Index, raw_ostream &OS) {
    unsigned First = MRI.getEncodingValue(MI->getOperand(Index).getReg()) / 2;
    for (unsigned Member = 0; Member != Count; ++Member)
      OS << (Member ? ", q" : "{q") << First + Member;
    OS << '}';
  }
  static void printLane(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printBits(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printAlignment(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printAdvance(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printSign(const MCInst *MI, unsigned Index, raw_ostream &OS);
  static void printShiftAmount(const MCInst *MI, unsigned Index,
                               raw_ostream &OS);
  static void printOptionalShift(const MCInst *MI, unsigned Index,
                                 raw_ostream &OS);
  template <unsigned Bits>
  static void printExactAlignment(const MCInst *MI, unsigned Index,
                                  raw_ostream &OS) {
    if (MI->getOperand(Index).getImm())
      OS << ':' << Bits;
  }
  enum class Lanes : uint8_t { Whole, All, One };
  void printRun(const MCOperand *First, unsigned Count, unsigned Stride,
                Lanes Which, raw_ostream &OS);
  template <unsigned Count, unsigned Stride, Lanes Which = Lanes::Whole>
  void printRun(const MCInst *MI, unsigned Index, raw_ostream &OS) {
    printRun(&MI->getOperand(Index), Count, Stride, Which, OS);
  }
  template <ARM::Keywords Kind>
  static void printKeyword(const MCInst *MI, unsigned Index, raw_ostream &OS) {
    OS << find_if(ARM::getKeywords(Kind), [&](const ARM::Keyword &Word) {
            return Word.Value == MI->getOperand(Index).getImm();
          })->Name;
  }
  static void printFloatImm(const MCInst *MI, unsigned Index, raw_ostream &OS);
};

} // namespace llvm

#endif
