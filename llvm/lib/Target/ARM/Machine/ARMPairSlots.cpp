// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Joins two accesses to neighbouring words of the frame. Other memory is left
// alone, because ldrd and strd fault on the misaligned pointers that ldr and
// str forgive. Before ARMv7 they need more than a word's alignment.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;

static Register getValue(const MachineInstr &MI) {
  return MI.getOperand(0).getReg();
}

static Register getBase(const MachineInstr &MI) {
  return MI.getOperand(1).getReg();
}

static int64_t getOffset(const MachineInstr &MI) {
  return MI.getOperand(2).getImm();
}

static bool isSlotAccess(const MachineInstr &MI, Register FrameBase) {
  return (MI.getOpcode() == ARM::LDRi || MI.getOpcode() == ARM::STRi) &&
         (getBase(MI) == ARM::SP || getBase(MI) == FrameBase) &&
         getValue(MI) != ARM::SP && getValue(MI) != getBase(MI) &&
         getOffset(MI) % 4 == 0 && MI.getOperand(3).getImm() == ARM::AL &&
         !MI.hasOrderedMemoryRef();
}

/// A32 takes an even register and the next. Thumb takes any two.
static bool canPair(const MachineInstr &Low, const MachineInstr &High,
                    const ARMSubtarget &ST) {
  if (getBase(Low) != getBase(High) || getOffset(Low) + 4 != getOffset(High))
    return false;
  unsigned First = ST.getRegisterInfo()->getEncodingValue(getValue(Low));
  unsigned Second = ST.getRegisterInfo()->getEncodingValue(getValue(High));
  if (ST.isThumb())
    return std::abs(getOffset(Low)) < 1024 &&
           (Low.mayStore() || First != Second);
  return std::abs(getOffset(Low)) < 256 && First % 2 == 0 &&
         Second == First + 1;
}

static bool pair(MachineInstr &First, MachineInstr &Second,
                 const ARMSubtarget &ST) {
  MachineInstr *Low = &First, *High = &Second;
  if (getOffset(First) > getOffset(Second))
    std::swap(Low, High);
  if (First.getOpcode() != Second.getOpcode() || !canPair(*Low, *High, ST))
    return false;
  ARMBuilder(First)
      .emitRaw(First.mayLoad() ? ARM::LDRD : ARM::STRD)
      .add(Low->getOperand(0))
      .add(High->getOperand(0))
      .addReg(getBase(First))
      .addImm(getOffset(*Low))
      .addImm(ARM::AL)
      .addReg(0)
      .copyImplicitOps(First)
      .copyImplicitOps(Second)
      .cloneMergedMemRefs({Low, High});
  First.eraseFromParent();
  Second.eraseFromParent();
  return true;
}

bool ARM::pairSlots(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  if (!ST.hasFeature(ARM::FeatureV7))
    return false;
  Register FrameBase = ST.getRegisterInfo()->getFrameRegister(MF);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    MachineInstr *Previous = nullptr;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isDebugInstr())
        continue;
      bool IsSlot = isSlotAccess(MI, FrameBase);
      bool Paired = IsSlot && Previous && pair(*Previous, MI, ST);
      Previous = IsSlot && !Paired ? &MI : nullptr;
      Changed |= Paired;
    }
  }
  return Changed;
}
