// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the frames of all CPU targets have in common: when there is a frame
// pointer or a base pointer, and how a prologue is described to unwinders.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CPUFRAMELOWERING_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CPUFRAMELOWERING_H

#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {
class MCCFIInstruction;
} // namespace llvm

namespace llvm::isel {

/// For a stack that grows down. The prologue saves the callee-saved registers.
class CPUFrameLowering : public TargetFrameLowering {
public:
  CPUFrameLowering(Align AtCalls, Align InLeaves)
      : TargetFrameLowering(StackGrowsDown, AtCalls, 0, InLeaves) {}

  static bool isRealigned(const MachineFunction &MF);
  /// Whether neither the stack pointer nor the frame pointer reaches the
  /// locals.
  static bool hasBasePointer(const MachineFunction &MF);
  static MCRegister getFramePointer(const MachineFunction &MF) {
    return getPointers(MF).Frame;
  }
  static MCRegister getBasePointer(const MachineFunction &MF) {
    return getPointers(MF).Base;
  }

  bool hasFP(const MachineFunction &MF) const override;
  /// Also refuses a frame that inline assembly leaves no register to address.
  void determineCalleeSaves(MachineFunction &MF, BitVector &Saved,
                            RegScavenger *Scavenger) const override;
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
  /// Whether the frame cannot be addressed without a frame pointer.
  bool needsFP(const MachineFunction &MF) const;
  virtual void moveStackPointer(MachineInstr &Before, int64_t Bytes) const = 0;
  /// The registers that can be the frame pointer, or the base pointer, best
  /// first. A function takes the first that its inline assembly leaves alone.
  virtual SmallVector<MCPhysReg, 12> listPointers(const MachineFunction &MF,
                                                  bool IsBase) const = 0;

private:
  static const FunctionInfo::FrameRegisters &
  getPointers(const MachineFunction &MF);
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
