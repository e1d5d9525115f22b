// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The operand printers that the instruction descriptions name.

#include "MCTargetDesc/ARMInstPrinter.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <cmath>

using namespace llvm;

#include "ARMGenAsmWriter.inc"

void ARMInstPrinter::printInst(const MCInst *MI, uint64_t Address,
                               StringRef Annotation, const MCSubtargetInfo &,
                               raw_ostream &OS) {
  printInstruction(MI, Address, OS);
  printAnnotation(OS, Annotation);
}

void ARMInstPrinter::printRegName(raw_ostream &OS, MCRegister Reg) const {
  OS << getRegisterName(Reg);
}

void ARMInstPrinter::printOperand(const MCInst *MI, unsigned Index,
                                  raw_ostream &OS) {
  const MCOperand &Op = MI->getOperand(Index);
  if (Op.isReg())
    OS << getRegisterName(Op.getReg());
  else if (Op.isImm() && Op.getImm() == ARM::MinusZero)
    OS << "#-0";
  else if (Op.isImm() && Op.getImm() >= ARM::Rotated)
    OS << '#' << (Op.getImm() & 0xff) << ", #" << 2 * (Op.getImm() >> 8 & 15);
  else if (Op.isImm())
    OS << '#' << Op.getImm();
  else
    Op.getExpr()->print(OS, &MAI);
}

void ARMInstPrinter::printNumber(const MCInst *MI, unsigned Index,
                                 raw_ostream &OS) {
  if (MI->getOperand(Index).isExpr())
    OS << '#';
  printOperand(MI, Index, OS);
}

void ARMInstPrinter::printOption(const MCInst *MI, unsigned Index,
                                 raw_ostream &OS) {
  OS << '{' << MI->getOperand(Index).getImm() << '}';
}

void ARMInstPrinter::printCondition(const MCInst *MI, unsigned Index,
                                    raw_ostream &OS) {
  OS << ARM::getConditionName(MI->getOperand(Index).getImm());
}

void ARMInstPrinter::printITState(const MCInst *MI, unsigned Index,
                                  raw_ostream &OS) {
  int64_t State = MI->getOperand(Index).getImm(), First = State >> 4;
  OS << 't';
  for (int64_t Mask = State; Mask & 7; Mask <<= 1)
    OS << ((Mask >> 3 ^ First) & 1 ? 'e' : 't');
  OS << '\t' << ARM::getConditionName(First);
}

static const char *getLetter(int64_t Code) {
  return Code == ARM::Then ? "t" : Code == ARM::Else ? "e" : "";
}

void ARMInstPrinter::printBeatCode(const MCInst *MI, unsigned Index,
                                   raw_ostream &OS) {
  OS << getLetter(MI->getOperand(Index).getImm());
}

// The first instruction's letter is the last of the mnemonic.
void ARMInstPrinter::printBeatMask(const MCInst *MI, unsigned Index,
                                   raw_ostream &OS) {
  ARM::BeatBlock Block;
  Block.open(MI->getOperand(Index).getImm());
  for (Block.advance(); Block.isOpen();)
    OS << getLetter(Block.advance());
}

void ARMInstPrinter::printClearedList(const MCInst *MI, unsigned Index,
                                      raw_ostream &OS) {
  ListSeparator Comma;
  OS << '{';
  for (const MCOperand &Op : drop_begin(*MI, Index))
    OS << Comma
       << (Op.getReg() == ARM::PC ? "apsr" : getRegisterName(Op.getReg()));
  OS << (MI->getOpcode() == ARM::CLRM ? "}" : ", vpr}");
}

void ARMInstPrinter::printFlagsSuffix(const MCInst *MI, unsigned Index,
                                      raw_ostream &OS) {
  if (MI->getOperand(Index).getReg())
    OS << 's';
}

static constexpr const char *ShiftNames[] = {"lsl", "lsr", "asr", "ror"};

// A rotation by nothing goes through the carry.
void ARMInstPrinter::printShiftKind(const MCInst *MI, unsigned Index,
                                    raw_ostream &OS) {
  const MCOperand &By = MI->getOperand(Index + 1);
  OS << (By.isImm() && By.getImm() == 0
             ? "rrx"
             : ShiftNames[MI->getOperand(Index).getImm()]);
}

void ARMInstPrinter::printShiftAmount(const MCInst *MI, unsigned Index,
                                      raw_ostream &OS) {
  if (int64_t Amount = MI->getOperand(Index).getImm())
    OS << '#' << Amount;
}

void ARMInstPrinter::printOptionalShift(const MCInst *MI, unsigned Index,
                                        raw_ostream &OS) {
  int64_t Shift = MI->getOperand(Index).getImm();
  if (Shift == ARM::ROR)
    OS << ", rrx";
  else if (Shift)
    OS << ", " << ShiftNames[Shift & 3] << " #"
       << (Shift >> 2 ? Shift >> 2 : 32);
}

void ARMInstPrinter::printSign(const MCInst *MI, unsigned Index,
                               raw_ostream &OS) {
  if (!MI->getOperand(Index).getImm())
    OS << '-';
}

void ARMInstPrinter::printIndexShift(const MCInst *MI, unsigned Index,
                                     raw_ostream &OS) {
  if (int64_t Amount = MI->getOperand(Index).getImm())
    OS << ", lsl #" << Amount;
}

void ARMInstPrinter::printOffset(const MCInst *MI, unsigned Index,
                                 raw_ostream &OS) {
  if (MI->getOperand(Index).getImm())
    printOperand(MI, Index, OS << ", ");
}

void ARMInstPrinter::printRegisterList(const MCInst *MI, unsigned Index,
                                       raw_ostream &OS) {
  ListSeparator Comma;
  OS << '{';
  for (const MCOperand &Op : drop_begin(*MI, Index))
    OS << Comma << getRegisterName(Op.getReg());
  OS << '}';
}

void ARMInstPrinter::printLiteral(const MCInst *MI, unsigned Index,
                                  raw_ostream &OS) {
  bool IsOffset = MI->getOperand(Index).isImm();
  printOperand(MI, Index, OS << (IsOffset ? "[pc, " : ""));
  OS << (IsOffset ? "]" : "");
}

void ARMInstPrinter::printLane(const MCInst *MI, unsigned Index,
                               raw_ostream &OS) {
  OS << MI->getOperand(Index).getImm();
}

void ARMInstPrinter::printBits(const MCInst *MI, unsigned Index,
                               raw_ostream &OS) {
  OS << '#' << format_hex(MI->getOperand(Index).getImm(), 0);
}

void ARMInstPrinter::printAlignment(const MCInst *MI, unsigned Index,
                                    raw_ostream &OS) {
  if (int64_t Bits = MI->getOperand(Index).getImm())
    OS << ':' << Bits;
}

void ARMInstPrinter::printAdvance(const MCInst *MI, unsigned Index,
                                  raw_ostream &OS) {
  if (MCRegister Reg = MI->getOperand(Index).getReg(); Reg == ARM::SP)
    OS << '!';
  else if (Reg != ARM::PC)
    OS << ", " << getRegisterName(Reg);
}

void ARMInstPrinter::printRun(const MCOperand *First, unsigned Count,
                              unsigned Stride, Lanes Which, raw_ostream &OS) {
  for (unsigned Index = 0; Index != Count; ++Index) {
    OS << (Index ? ", d" : "{d")
       << MRI.getEncodingValue(First->getReg()) + Index * Stride;
    if (Which != Lanes::Whole)
      OS << '[' << (Which == Lanes::One ? itostr(First[1].getImm()) : "")
         << ']';
  }
  OS << '}';
}

void ARMInstPrinter::printFloatImm(const MCInst *MI, unsigned Index,
                                   raw_ostream &OS) {
  OS << format("#%e", ARM::decodeFloatImm(int(MI->getOperand(Index).getImm())));
}
