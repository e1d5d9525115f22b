// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The frame, from high addresses to low:
//
//   stack arguments
//   home area        argument registers stored next to the stack arguments
//   core saves       one push; r11, if it is the frame pointer, addresses its
//   own
//                    slot, and lr is in the next
//   double saves     one vpush, from d8 up
//   locals           aligned by rounding sp down, if they need more than 8
//   bytes dynamic allocas outgoing arguments

#ifndef LLVM_LIB_TARGET_ARM_ARMFRAMELOWERING_H
#define LLVM_LIB_TARGET_ARM_ARMFRAMELOWERING_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {

class ARMFrameLowering : public TargetFrameLowering {
public:
  static constexpr MCPhysReg FramePointer = ARM::R11;
  /// Addresses the locals when sp moves and the frame pointer is an unknown
  /// distance from them.
  static constexpr MCPhysReg BasePointer = ARM::R6;

  ARMFrameLowering()
      : TargetFrameLowering(StackGrowsDown, Align(8), 0, Align(4)) {}

  static bool hasBasePointer(const MachineFunction &MF);
  bool hasFP(const MachineFunction &MF) const override;
  bool hasReservedCallFrame(const MachineFunction &MF) const override;
  StackOffset getFrameIndexReference(const MachineFunction &MF, int Index,
                                     Register &Base) const override;

  void determineCalleeSaves(MachineFunction &MF, BitVector &Saved,
                            RegScavenger *Scavenger) const override;
  bool assignCalleeSavedSpillSlots(
      MachineFunction &MF, const TargetRegisterInfo *,
      std::vector<CalleeSavedInfo> &Saves) const override;
  // The prologue and epilogue save and restore everything.
  bool spillCalleeSavedRegisters(MachineBasicBlock &,
                                 MachineBasicBlock::iterator,
                                 ArrayRef<CalleeSavedInfo>,
                                 const TargetRegisterInfo *) const override {
    return true;
  }
  bool restoreCalleeSavedRegisters(MachineBasicBlock &,
                                   MachineBasicBlock::iterator,
                                   MutableArrayRef<CalleeSavedInfo>,
                                   const TargetRegisterInfo *) const override {
    return true;
  }
  void emitPrologue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  void emitEpilogue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  MachineBasicBlock::iterator
  eliminateCallFramePseudoInstr(MachineFunction &MF, MachineBasicBlock &MBB,
                                MachineBasicBlock::iterator MI) const override;
};

} // namespace llvm

#endif
