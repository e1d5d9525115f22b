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

/// The areas above the locals, once their slots have been assigned.
struct ARMSaveAreas {
  static constexpr MCRegister HandlerSaves[] = {ARM::R0, ARM::R1,  ARM::R2,
                                                ARM::R3, ARM::R12, ARM::LR};

  explicit ARMSaveAreas(const MachineFunction &MF);

  int64_t afterPush() const { return Home + 4 * int64_t(Core.size()); }
  int64_t afterHigh() const { return afterPush() + 4 * int64_t(High.size()); }
  int64_t total() const { return afterHigh() + 8 * int64_t(Doubles.size()); }
  /// How far the frame pointer is below the stack pointer on entry.
  int64_t frameDepth() const { return Home + 8; }
  bool saves(MCRegister Reg) const {
    return is_contained(Core, Reg) || is_contained(High, Reg);
  }

  bool IsHandler;
  int64_t Home = 0;
  /// In ascending order.
  SmallVector<MCRegister, 9> Core, High, Doubles;
  /// The runs of doubles that a handler saves in its home area, after FPSCR.
  SmallVector<SmallVector<MCRegister, 16>, 2> Scratch;
};

class ARMFrameLowering : public isel::CPUFrameLowering {
public:
  /// Whether \p F saves every core register and leaves by an exception return.
  /// A microcontroller calls its handlers as it would any function.
  static bool isHandler(const Function &F, const ARMSubtarget &ST);

  /// Whether \p F is to sign its return address, at least if it saves that.
  static bool maySign(const Function &F);
  static bool marksTargets(const Function &F);
  /// The low register that Thumb-1's prologue and epilogue work in, if it is
  /// saved.
  static MCRegister getWorkRegister(const MachineFunction &MF) {
    return getFramePointer(MF) == ARM::R4 ? ARM::R5 : ARM::R4;
  }
  /// arm-prepare's attribute for a function whose prologue calls
  /// __gnu_mcount_nc.
  static constexpr StringLiteral Profiled = "arm-gnu-mcount";

  ARMFrameLowering() : CPUFrameLowering(Align(8), Align(4)) {}

  bool hasFP(const MachineFunction &MF) const override;
  bool hasReservedCallFrame(const MachineFunction &MF) const override;
  StackOffset getFrameIndexReference(const MachineFunction &MF, int Index,
                                     Register &Base) const override;

  void determineCalleeSaves(MachineFunction &MF, BitVector &Saved,
                            RegScavenger *Scavenger) const override;
  bool assignCalleeSavedSpillSlots(
      MachineFunction &MF, const TargetRegisterInfo *,
      std::vector<CalleeSavedInfo> &Saves) const override;
  void orderFrameObjects(const MachineFunction &MF,
                         SmallVectorImpl<int> &Objects) const override;

  // Machine/ARMPrologue.cpp
  bool enableShrinkWrapping(const MachineFunction &MF) const override;
  void emitPrologue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  void emitEpilogue(MachineFunction &MF, MachineBasicBlock &MBB) const override;

private:
  void moveStackPointer(MachineInstr &Before, int64_t Bytes) const override;
  SmallVector<MCPhysReg, 12> listPointers(const MachineFunction &MF,
                                          bool IsBase) const override;
};

} // namespace llvm

#endif
