// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the frames of all CPU targets have in common: when there is a frame
// pointer or a base pointer, and how a prologue is described to unwinders.

#ifndef LLVM_CODEGEN_ISELCOMMON_COMMONFRAMELOWERING_H
#define LLVM_CODEGEN_ISELCOMMON_COMMONFRAMELOWERING_H

#include "llvm/CodeGen/ISelCommon/InstrBuilder.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {
class MCCFIInstruction;
} // namespace llvm

namespace llvm::isel {

/// For a stack that grows down. The prologue saves the callee-saved registers.
class CommonFrameLowering : public TargetFrameLowering {
public:
  CommonFrameLowering(Align AtCalls, Align InLeaves)
      : TargetFrameLowering(StackGrowsDown, AtCalls, 0, InLeaves) {}

  static bool isRealigned(const MachineFunction &MF);
  /// Whether neither the stack pointer nor the frame pointer reaches the
  /// locals.
  static bool hasBasePointer(const MachineFunction &MF);

  bool hasFP(const MachineFunction &MF) const override;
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
  MachineBasicBlock::iterator
  eliminateCallFramePseudoInstr(MachineFunction &MF, MachineBasicBlock &MBB,
                                MachineBasicBlock::iterator MI) const override;

protected:
  virtual void moveStackPointer(MachineInstr &Before, int64_t Bytes) const = 0;
};

/// Writes a prologue's call frame information. A depth is a distance below the
/// stack pointer on entry.
class FrameDescriber {
public:
  FrameDescriber(MachineFunction &MF, InstrBuilder &B, bool IsWanted)
      : MF(MF), B(B), IsWanted(IsWanted) {}

  void stackMoved(int64_t Depth);
  void framePointerSet(MCRegister Reg, int64_t Depth);
  /// \p Regs, each of \p Size bytes, lie from \p Depth upwards.
  void saved(ArrayRef<MCRegister> Regs, int64_t Size, int64_t Depth);

private:
  unsigned numberOf(MCRegister Reg) const;
  void add(const MCCFIInstruction &Instruction);

  MachineFunction &MF;
  InstrBuilder &B;
  bool IsWanted, HasFramePointer = false;
};

} // namespace llvm::isel

#endif
