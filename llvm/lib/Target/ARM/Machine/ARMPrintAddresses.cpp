// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes out constants and the addresses of symbols.

#include "MCTargetDesc/ARMPartExpr.h"
#include "Machine/ARMAsmPrinter.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;

/// By halves, or in Thumb-1 a byte at a time.
void ARMAsmPrinter::emitParts(MCRegister Reg, const MCExpr *Value) {
  auto Part = [&](unsigned Which) {
    return ARMPartExpr::create(Value, ARMPartExpr::Parts(Which), OutContext);
  };
  if (ST->usesMovt()) {
    emit(MCInstBuilder(ARM::MOVW).addReg(Reg).addExpr(
        Part(ARMPartExpr::LowHalf)));
    emit(MCInstBuilder(ARM::MOVT).addReg(Reg).addReg(Reg).addExpr(
        Part(ARMPartExpr::HighHalf)));
    return;
  }
  emit(MCInstBuilder(ARM::MOVi).addReg(Reg).addExpr(Part(ARMPartExpr::Byte3)));
  for (unsigned Byte :
       {ARMPartExpr::Byte2, ARMPartExpr::Byte1, ARMPartExpr::Byte0}) {
    emitWithNumber(ARM::LSLi, Reg, Reg, 8);
    emit(MCInstBuilder(ARM::ADDri).addReg(Reg).addReg(Reg).addExpr(Part(Byte)));
  }
}

void ARMAsmPrinter::emitLoad(unsigned Opcode, MCRegister Reg,
                             const MCSymbol *Literal) {
  emit(MCInstBuilder(ST->isThumb() && ARM::isLow(Reg) ? ARM::nLDRlit : Opcode)
           .addReg(Reg)
           .addReg(ARM::PC)
           .addExpr(ref(Literal)));
}

void ARMAsmPrinter::emitConstant(const MachineInstr &MI) {
  MCRegister Reg = MI.getOperand(0).getReg();
  int64_t Bits = MI.getOperand(1).getImm();
  if (MI.getOpcode() == ARM::MOVi32) {
    emit(MCInstBuilder(ARM::MOVW).addReg(Reg).addImm(Bits & 0xffff));
    emitWithNumber(ARM::MOVT, Reg, Reg, Bits >> 16 & 0xffff);
  } else if (MI.getOpcode() == ARM::LITERAL) {
    emitLoad(ARM::LDRlit, Reg,
             Pool.addWord(*OutStreamer, MI.getOperand(1), [&](MCSymbol *) {
               return MCConstantExpr::create(uint32_t(Bits), OutContext);
             }));
  } else {
    bool IsDouble = MI.getOpcode() == ARM::VCONSTD;
    emitLoad(IsDouble ? ARM::VLDRDlit : ARM::VLDRSlit, Reg,
             Pool.addFloat(*OutStreamer, Bits, IsDouble ? 8 : 4));
  }
}

void ARMAsmPrinter::emitSymbolAddress(const MachineInstr &MI) {
  using Ref = MCSymbolRefExpr;
  struct Sequence {
    Ref::VariantKind Relocation;
    /// What is added to the value, if anything, and whether the sum is the
    /// place of the result.
    MCPhysReg Base;
    bool Loads;
  };
  // In the order of isel::SymbolAccess.
  static constexpr Sequence Sequences[] = {
      {Ref::VK_None, 0, false},
      {Ref::VK_None, ARM::PC, false},
      {Ref::VK_ARM_SBREL, ARM::R9, false},
      {Ref::VK_ARM_GOT_PREL, ARM::PC, true},
      {Ref::VK_TPOFF, 0, false},
      {Ref::VK_GOTTPOFF, ARM::PC, true},
      {Ref::VK_TLSGD, ARM::PC, false}};
  MCRegister Reg = MI.getOperand(0).getReg();
  const MachineOperand &Symbol = MI.getOperand(1);
  const Sequence &Way = Sequences[Symbol.getTargetFlags()];

  const MCExpr *Value = isel::lowerSymbol(*this, Symbol, Way.Relocation);
  MCSymbol *Here =
      Way.Base == ARM::PC ? OutContext.createTempSymbol() : nullptr;
  const MCExpr *Anchor =
      Here ? plus(ref(Here), ARM::getPCAhead(ST->isThumb())) : nullptr;
  if (ARM::getLiteral(MI)) {
    // Each relocation but the plain one takes the literal's own address away.
    emitLoad(ARM::LDRlit, Reg,
             Pool.addWord(*OutStreamer, Symbol, [&](MCSymbol *Label) {
               return !Anchor ? Value
                              : minus(Value, Way.Relocation
                                                 ? minus(Anchor, ref(Label))
                                                 : Anchor);
             }));
  } else if (Way.Relocation == Ref::VK_TPOFF) {
    // Only a word can have this relocation, and execute-only code cannot hold
    // one.
    MCSymbol *Word = OutContext.createTempSymbol();
    OutStreamer->pushSection();
    OutStreamer->switchSection(getObjFileLowering().getReadOnlySection());
    emitAlignment(Align(4));
    OutStreamer->emitLabel(Word);
    OutStreamer->emitValue(Value, 4);
    OutStreamer->popSection();
    emitParts(Reg, ref(Word));
    emitWithNumber(ARM::LDRi, Reg, Reg, 0);
  } else {
    emitParts(Reg, Anchor ? minus(Value, Anchor) : Value);
  }
  if (!Way.Base)
    return;
  if (Here)
    OutStreamer->emitLabel(Here);
  if (ST->isThumb()) {
    emit(MCInstBuilder(ARM::ADDrr).addReg(Reg).addReg(Reg).addReg(Way.Base));
    if (Way.Loads)
      emitWithNumber(ARM::LDRi, Reg, Reg, 0);
    return;
  }
  MCInstBuilder Inst(Way.Loads ? ARM::LDRr : ARM::ADDrr);
  Inst.addReg(Reg).addReg(Way.Base).addReg(Reg);
  emit(Way.Loads ? Inst.addImm(0) : Inst);
}
