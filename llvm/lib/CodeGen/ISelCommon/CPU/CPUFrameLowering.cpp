// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Frame pointers, call frames and call frame information.

#include "llvm/CodeGen/ISelCommon/CPU/CPUFrameLowering.h"
#include "Prepare/InlineAsm.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

bool CPUFrameLowering::isRealigned(const MachineFunction &MF) {
  return MF.getSubtarget().getRegisterInfo()->hasStackRealignment(MF);
}

bool CPUFrameLowering::hasBasePointer(const MachineFunction &MF) {
  return !MF.getSubtarget().getFrameLowering()->hasReservedCallFrame(MF) &&
         isRealigned(MF);
}

/// Adds the registers that \p Asm, as \p Call uses it, may write. With no text,
/// an output only reads its register.
static void addWritten(const InlineAsm &Asm, const CallInst &Call,
                       const MachineFunction &MF, BitVector &Written) {
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  const CPUTargetLowering &TLI = CPUTargetLowering::get(MF);
  unsigned ArgNo = 0, ResultNo = 0;
  for (const InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
    Type *Ty = Info.hasArg() ? Call.getArgOperand(ArgNo++)->getType()
               : Info.Type == InlineAsm::isClobber ? nullptr
               : Call.getType()->isStructTy()
                   ? Call.getType()->getStructElementType(ResultNo++)
                   : Call.getType();
    if (Info.Codes[0][0] != '{' ||
        (Asm.getAsmString().empty() && Info.Type != InlineAsm::isInput &&
         !Info.hasMatchingInput()))
      continue;
    MVT VT = Ty ? TLI.getSimpleValueType(MF.getDataLayout(), Ty) : MVT::Other;
    auto [Reg, Class] =
        TLI.getRegForInlineAsmConstraint(TRI, Info.Codes[0], VT);
    unsigned Count = Ty ? TLI.getNumRegisters(Call.getContext(), VT) : 1;
    for (unsigned N = 0; Reg && N != Count; ++N)
      for (MCPhysReg Part :
           TRI->subregs_inclusive(N ? find(*Class, Reg)[N] : Reg))
        Written.set(Part);
  }
}

const FunctionInfo::FrameRegisters &
CPUFrameLowering::getPointers(const MachineFunction &MF) {
  auto &Pointers = MF.getInfo<FunctionInfo>()->Pointers;
  if (Pointers)
    return *Pointers;
  BitVector Taken(MF.getSubtarget().getRegisterInfo()->getNumRegs());
  bool IsSelected = MF.getFrameInfo().isMaxCallFrameSizeComputed();
  if (!IsSelected || MF.hasInlineAsm())
    for (const Instruction &I : instructions(MF.getFunction()))
      if (const auto *Call = dyn_cast<CallInst>(&I))
        if (const auto *Asm = Call->isInlineAsm()
                                  ? cast<InlineAsm>(Call->getCalledOperand())
                                  : getMarkedAsm(*Call))
          addWritten(*Asm, *Call, MF, Taken);
  auto Choose = [&](bool IsBase, MCRegister &Chosen) {
    auto Offered = static_cast<const CPUFrameLowering *>(
                       MF.getSubtarget().getFrameLowering())
                       ->listPointers(MF, IsBase);
    const MCPhysReg *Free =
        find_if(Offered, [&](MCPhysReg Reg) { return !Taken[Reg]; });
    Chosen = Free == Offered.end() ? Offered.front() : *Free;
    Taken.set(Chosen);
    return Free == Offered.end();
  };
  Pointers.emplace();
  Pointers->FrameIsTaken = Choose(false, Pointers->Frame);
  Pointers->BaseIsTaken = Choose(true, Pointers->Base);
  return *Pointers;
}

bool CPUFrameLowering::needsFP(const MachineFunction &MF) const {
  return !hasReservedCallFrame(MF) || MF.getFrameInfo().isFrameAddressTaken() ||
         isRealigned(MF);
}

// Assembly that takes every register has its way over the wish for a pointer.
bool CPUFrameLowering::hasFP(const MachineFunction &MF) const {
  return needsFP(MF) || (MF.getTarget().Options.DisableFramePointerElim(MF) &&
                         !getPointers(MF).FrameIsTaken);
}

void CPUFrameLowering::determineCalleeSaves(MachineFunction &MF,
                                            BitVector &Saved,
                                            RegScavenger *Scavenger) const {
  TargetFrameLowering::determineCalleeSaves(MF, Saved, Scavenger);
  // The caller is to see what a global register variable has become.
  for (Register Reg : make_first_range(MF.getInfo<FunctionInfo>()->Variables))
    Saved.reset(Reg);
  if (!MF.getFunction().hasFnAttribute(Attribute::Naked) &&
      ((hasFP(MF) && getPointers(MF).FrameIsTaken) ||
       (hasBasePointer(MF) && getPointers(MF).BaseIsTaken)))
    diagnose(MF.getFunction(),
             "inline assembly overwrites every register that could address the "
             "frame",
             {});
}

MachineBasicBlock::iterator CPUFrameLowering::eliminateCallFramePseudoInstr(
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
