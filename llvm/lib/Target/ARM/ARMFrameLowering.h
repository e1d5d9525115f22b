// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The frame, from high addresses to low:
//
//   stack arguments
//   home area        argument registers stored next to the stack arguments, or
//                    what an interrupt handler saves besides
//   core saves       one push; a frame pointer addresses its own slot, below lr
//   high saves       a second push, of the registers above the frame pointer
//   double saves     one vpush, from d8 up
//   locals           aligned by rounding sp down, if 8 bytes are not enough
//   dynamic allocas
//   outgoing arguments

#ifndef LLVM_LIB_TARGET_ARM_ARMFRAMELOWERING_H
#define LLVM_LIB_TARGET_ARM_ARMFRAMELOWERING_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUFrameLowering.h"

namespace llvm {

class ARMSubtarget;

class ARMFrameLowering : public isel::CPUFrameLowering {
public:
  /// Whether \p F saves every core register and leaves by an exception return.
  /// A microcontroller calls its handlers as it would any function.
  static bool isHandler(const Function &F, const ARMSubtarget &ST);

  ARMFrameLowering() : CPUFrameLowering(Align(8), Align(4)) {}

  bool hasReservedCallFrame(const MachineFunction &MF) const override;
  StackOffset getFrameIndexReference(const MachineFunction &MF, int Index,
                                     Register &Base) const override;

  void determineCalleeSaves(MachineFunction &MF, BitVector &Saved,
                            RegScavenger *Scavenger) const override;
  bool assignCalleeSavedSpillSlots(
      MachineFunction &MF, const TargetRegisterInfo *,
      std::vector<CalleeSavedInfo> &Saves) const override;
  void emitPrologue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  void emitEpilogue(MachineFunction &MF, MachineBasicBlock &MBB) const override;

private:
  void moveStackPointer(MachineInstr &Before, int64_t Bytes) const override;
  SmallVector<MCPhysReg, 12> listPointers(const MachineFunction &MF,
                                          bool IsBase) const override;
};

} // namespace llvm

#endif
