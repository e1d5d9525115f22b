// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives registers their classes, and hands each instruction to the target.

#include "llvm/CodeGen/ISelCommon/Select/InstructionSelectorBase.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::isel;

InstructionSelectorBase::InstructionSelectorBase(const TargetSubtargetInfo &ST)
    : TII(*ST.getInstrInfo()), TRI(*ST.getRegisterInfo()),
      RBI(static_cast<const RegisterBankTable &>(*ST.getRegBankInfo())) {}

void InstructionSelectorBase::setupMF(MachineFunction &MF, GISelKnownBits *KB,
                                      CodeGenCoverage *Coverage,
                                      ProfileSummaryInfo *PSI,
                                      BlockFrequencyInfo *BFI) {
  InstructionSelector::setupMF(MF, KB, Coverage, PSI, BFI);
  MRI = &MF.getRegInfo();
  Builder = &createBuilder();
}

void InstructionSelectorBase::constrain(Register Reg) {
  if (Reg.isVirtual() && !MRI->getRegClassOrNull(Reg))
    MRI->setRegClass(Reg, RBI.getClass(Reg, *MRI));
}

void InstructionSelectorBase::constrainOperands(MachineInstr &MI) {
  for (const MachineOperand &Op : MI.operands()) {
    if (!Op.isReg() || !Op.getReg().isVirtual())
      continue;
    constrain(Op.getReg());
    if (LLT Ty = MRI->getType(Op.getReg()); Ty.isPointer())
      MRI->setType(Op.getReg(), LLT::scalar(Ty.getSizeInBits()));
  }
}

bool InstructionSelectorBase::becomeCopyLike(MachineInstr &MI,
                                             unsigned Opcode) {
  MI.setDesc(TII.get(Opcode));
  constrain(reg(MI, 0));
  return true;
}

bool InstructionSelectorBase::define(MachineInstr &MI, Register Value,
                                     unsigned Index) {
  constrain(Builder->copy(reg(MI, Index), Value));
  return true;
}

bool InstructionSelectorBase::finish(MachineInstr &MI, bool IsReplaced) {
  if (!IsReplaced)
    return selectImpl(MI, *CoverageInfo);
  MI.eraseFromParent();
  return true;
}

APInt InstructionSelectorBase::getBits(const MachineInstr &Constant) {
  const MachineOperand &Op = Constant.getOperand(1);
  return Op.isCImm() ? Op.getCImm()->getValue()
                     : Op.getFPImm()->getValue().bitcastToAPInt();
}

bool InstructionSelectorBase::select(MachineInstr &MI) {
  if (!MI.isPreISelOpcode() && !MI.isCopy()) {
    for (const MachineOperand &Result : MI.defs())
      constrain(Result.getReg());
    return true;
  }
  Builder->setInsertPoint(MI);
  return selectGeneric(MI);
}
