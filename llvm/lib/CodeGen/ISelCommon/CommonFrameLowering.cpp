// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Frame pointers, call frames and call frame information.

#include "llvm/CodeGen/ISelCommon/CommonFrameLowering.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

bool CommonFrameLowering::isRealigned(const MachineFunction &MF) {
  return MF.getSubtarget().getRegisterInfo()->hasStackRealignment(MF);
}

bool CommonFrameLowering::hasBasePointer(const MachineFunction &MF) {
  return !MF.getSubtarget().getFrameLowering()->hasReservedCallFrame(MF) &&
         isRealigned(MF);
}

bool CommonFrameLowering::hasFP(const MachineFunction &MF) const {
  return !hasReservedCallFrame(MF) || MF.getFrameInfo().isFrameAddressTaken() ||
         MF.getTarget().Options.DisableFramePointerElim(MF) || isRealigned(MF);
}

MachineBasicBlock::iterator CommonFrameLowering::eliminateCallFramePseudoInstr(
    MachineFunction &MF, MachineBasicBlock &MBB,
    MachineBasicBlock::iterator MI) const {
  if (!hasReservedCallFrame(MF)) {
    auto Bytes = int64_t(alignTo(MI->getOperand(0).getImm(), getStackAlign()));
    moveStackPointer(*MI, MF.getSubtarget().getInstrInfo()->isFrameSetup(*MI)
                              ? -Bytes
                              : Bytes);
  }
  return MBB.erase(MI);
}

void FrameDescriber::stackMoved(int64_t Depth) {
  if (!HasFramePointer)
    add(MCCFIInstruction::cfiDefCfaOffset(nullptr, Depth));
}

void FrameDescriber::framePointerSet(MCRegister Reg, int64_t Depth) {
  HasFramePointer = true;
  add(MCCFIInstruction::cfiDefCfa(nullptr, numberOf(Reg), Depth));
}

void FrameDescriber::saved(ArrayRef<MCRegister> Regs, int64_t Size,
                           int64_t Depth) {
  for (auto [I, Reg] : enumerate(Regs))
    add(MCCFIInstruction::createOffset(nullptr, numberOf(Reg),
                                       int64_t(I) * Size - Depth));
}

unsigned FrameDescriber::numberOf(MCRegister Reg) const {
  return MF.getSubtarget().getRegisterInfo()->getDwarfRegNum(Reg, true);
}

void FrameDescriber::add(const MCCFIInstruction &Instruction) {
  if (IsWanted)
    B.emitRaw(TargetOpcode::CFI_INSTRUCTION)
        .addCFIIndex(MF.addFrameInst(Instruction));
}
