// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes out far branches, jump tables, and the calls and returns that are more
// than one instruction.

#include "Machine/ARMAsmPrinter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;

ArrayRef<MachineBasicBlock *>
ARMAsmPrinter::getTargets(const MachineInstr &Jump) const {
  return MF->getJumpTableInfo()
      ->getJumpTables()[Jump.getOperand(1).getIndex()]
      .MBBs;
}

const MCExpr *ARMAsmPrinter::countHalfwords(const MCExpr *From,
                                            const MCSymbol *To) {
  return MCBinaryExpr::createDiv(
      minus(ref(To), From), MCConstantExpr::create(2, OutContext), OutContext);
}

/// In a function this long, lr has been saved.
void ARMAsmPrinter::emitLongestJump(const MCSymbol *Target) {
  emit(MCInstBuilder(ST->has(ARM::TAIL_B) ? ARM::TAIL_B : ARM::BL)
           .addExpr(ref(Target)));
}

void ARMAsmPrinter::emitFarBranch(const MachineInstr &MI) {
  auto Code = ARM::CondCode(MI.getOperand(1).getImm());
  MCSymbol *Target = MI.getOperand(0).getMBB()->getSymbol(),
           *After = Code == ARM::AL ? nullptr : OutContext.createTempSymbol();
  if (After)
    emitJump(After, ARM::invert(Code));
  MI.getOperand(2).getImm() ? emitLongestJump(Target) : emitJump(Target);
  if (After)
    OutStreamer->emitLabel(After);
}

// A table of branches needs no relocations. The nop fills the word that pc
// reads past.
void ARMAsmPrinter::emitJumpTable(const MachineInstr &MI) {
  emit(MCInstBuilder(ARM::ADDrsi)
           .addReg(ARM::PC)
           .addReg(ARM::PC)
           .addReg(MI.getOperand(0).getReg())
           .addImm(ARM::LSL)
           .addImm(2));
  EmitToStreamer(*OutStreamer, ST->getInstrInfo()->getNop());
  for (const MachineBasicBlock *Target : getTargets(MI))
    emitJump(Target->getSymbol());
}

// An entry counts halfwords forwards from the start of the table.
void ARMAsmPrinter::emitTableBranch(const MachineInstr &MI) {
  int64_t Bytes = MI.getOperand(2).getImm();
  emit(MCInstBuilder(Bytes == 1 ? ARM::TBB : ARM::TBH)
           .addReg(ARM::PC)
           .addReg(MI.getOperand(0).getReg()));
  MCSymbol *Start = OutContext.createTempSymbol();
  OutStreamer->emitLabel(Start);
  SmallMapVector<const MachineBasicBlock *, MCSymbol *, 4> Relays;
  ArrayRef<MachineBasicBlock *> Targets = getTargets(MI);
  for (const MachineBasicBlock *Target : Targets) {
    MCSymbol *Label = Target->getSymbol();
    if (Target->getNumber() <= MI.getParent()->getNumber() ||
        MI.getOperand(3).getImm()) {
      MCSymbol *&Relay = Relays[Target];
      Label = Relay = Relay ? Relay : OutContext.createTempSymbol();
    }
    OutStreamer->emitValue(countHalfwords(ref(Start), Label), Bytes);
  }
  if (Targets.size() * Bytes % 2)
    OutStreamer->emitInt8(0);
  for (auto [Target, Relay] : Relays) {
    OutStreamer->emitLabel(Relay);
    emitJump(Target->getSymbol());
  }
}

// Each addition of pc counts from four bytes past itself.
void ARMAsmPrinter::emitLowTable(const MachineInstr &MI) {
  MCRegister Index = MI.getOperand(0).getReg(),
             Work = MI.getOperand(3).getImm();
  int64_t Bytes = MI.getOperand(2).getImm();
  auto Add = [&](MCRegister To, MCRegister Reg) {
    emit(MCInstBuilder(ARM::ADDrr).addReg(To).addReg(To).addReg(Reg));
  };
  if (Bytes == 1) {
    Add(Work, ARM::PC);
    emitWithNumber(ARM::LDRBi, Work, Work, 4);
  }
  if (ARM::isLow(Work)) {
    emitWithNumber(ARM::LSLi, Work, Work, Bytes == 4 ? 2 : 1);
  } else {
    emitMove(Work, Index);
    for (int64_t Scale = 1; Scale != Bytes; Scale *= 2)
      Add(Work, Work);
  }
  Add(ARM::PC, Work);
  if (Bytes != 1) {
    EmitToStreamer(*OutStreamer, ST->getInstrInfo()->getNop());
    for (const MachineBasicBlock *Target : getTargets(MI))
      Bytes == 4 ? emitLongestJump(Target->getSymbol())
                 : emitJump(Target->getSymbol());
    return;
  }
  MCSymbol *Start = OutContext.createTempSymbol();
  OutStreamer->emitLabel(Start);
  for (const MachineBasicBlock *Target : getTargets(MI))
    OutStreamer->emitValue(
        countHalfwords(plus(ref(Start), 2), Target->getSymbol()), 1);
  if (getTargets(MI).size() % 2)
    OutStreamer->emitInt8(0);
}

void ARMAsmPrinter::emitSpeculationBarrier() {
  constexpr int64_t FullSystem = 15;
  if (ST->has(ARM::SB))
    return emitBare(ARM::SB);
  emit(MCInstBuilder(ARM::DSBi).addImm(FullSystem));
  emit(MCInstBuilder(ARM::ISBi).addImm(FullSystem));
}

// Before ARMv5 there is no blx, and what follows one cannot be fenced off. A bl
// to a bx does the same.
void ARMAsmPrinter::emitIndirectCall(MCRegister Target) {
  bool IsHardened = ST->hasFeature(ARM::FeatureHardenCalls);
  if (!IsHardened && ST->hasFeature(ARM::FeatureV5T))
    return emit(MCInstBuilder(ARM::BLX).addReg(Target));
  if (Target == ARM::LR)
    emitMove(Target = ARM::R12, ARM::LR);
  if (!IsHardened && !ST->isThumb()) {
    emitMove(ARM::LR, ARM::PC);
    return ST->has(ARM::BX) ? emit(MCInstBuilder(ARM::BX).addReg(Target))
                            : emitMove(ARM::PC, Target);
  }
  MCSymbol *Jump = OutContext.createTempSymbol(),
           *Call = OutContext.createTempSymbol();
  emitJump(Call);
  OutStreamer->emitLabel(Jump);
  emit(MCInstBuilder(ARM::TAIL_BX).addReg(Target));
  if (IsHardened)
    emitSpeculationBarrier();
  OutStreamer->emitLabel(Call);
  emit(MCInstBuilder(ARM::BL).addExpr(ref(Jump)));
}

void ARMAsmPrinter::emitInterruptReturn(int64_t Back) {
  MCInstBuilder Return(ST->isThumb() ? ARM::SUBS_PC : ARM::SUBri);
  if (ST->isThumb())
    return emit(Return.addImm(Back));
  send(Return.addReg(ARM::PC)
           .addReg(ARM::LR)
           .addImm(Back)
           .addImm(ARM::AL)
           .addReg(0)
           .addReg(ARM::CPSR));
}

// A long jump loads r11, pc and sp from the first three words. With the
// buffer's own address in the first, the two pointers into the frame can
// follow.
void ARMAsmPrinter::emitSetJump(MCRegister Frame, MCRegister Base) {
  auto Access = [&](unsigned Opcode, MCRegister Reg, int64_t Word) {
    bool IsDirect = !ST->isThumb1() || ARM::isLow(Reg);
    if (!IsDirect && Opcode == ARM::STRi)
      emitMove(ARM::R2, Reg);
    emitWithNumber(Opcode, IsDirect ? Reg : ARM::R2, ARM::R0, 4 * Word);
    if (!IsDirect && Opcode == ARM::LDRi)
      emitMove(Reg, ARM::R2);
  };
  MCSymbol *Again = OutContext.createTempSymbol(),
           *Done = OutContext.createTempSymbol();
  emit(MCInstBuilder(ST->isThumb1() ? ARM::nADR : ARM::ADR)
           .addReg(ARM::R1)
           .addExpr(ref(Again)));
  if (ST->isThumb())
    emitWithNumber(ARM::ADDri, ARM::R1, ARM::R1, 1);
  const MCRegister Words[] = {ARM::R0, ARM::R1, ARM::SP, Base, Frame};
  for (auto [Word, Reg] : enumerate(Words))
    Access(ARM::STRi, Reg, int64_t(Word));
  emit(MCInstBuilder(ARM::MOVi).addReg(ARM::R0).addImm(0));
  emitJump(Done);
  if (ST->isThumb1())
    OutStreamer->emitCodeAlignment(Align(4), ST);
  OutStreamer->emitLabel(Again);
  if (ARMFrameLowering::marksTargets(MF->getFunction()))
    emitBare(ARM::BTI);
  emitMove(ARM::R0, ST->isThumb1() ? ARM::R7 : ARM::R11);
  Access(ARM::LDRi, Base, 3);
  Access(ARM::LDRi, Frame, 4);
  emit(MCInstBuilder(ARM::MOVi).addReg(ARM::R0).addImm(1));
  OutStreamer->emitLabel(Done);
}

// Thumb-1, and other compilers' Thumb code, expect the first word in r7.
void ARMAsmPrinter::emitLongJump() {
  emitWithNumber(ARM::LDRi, ARM::R7, ARM::R0, 0);
  emitMove(ARM::R11, ARM::R7);
  emitWithNumber(ARM::LDRi, ARM::R1, ARM::R0, 4);
  emitWithNumber(ARM::LDRi, ARM::R0, ARM::R0, 8);
  emitMove(ARM::SP, ARM::R0);
  ST->has(ARM::BX) ? emit(MCInstBuilder(ARM::TAIL_BX).addReg(ARM::R1))
                   : emitMove(ARM::PC, ARM::R1);
}
