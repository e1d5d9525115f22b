// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The frame. An entry point's starts at private address 0, and a function's
// where its caller's ends, with the arguments that came in memory.

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUFRAMELOWERING_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUFRAMELOWERING_H

#include "AMDGPUConventions.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {

namespace AMDGPU {
class Emitter;
} // namespace AMDGPU

struct AMDGPUFrameLowering final : TargetFrameLowering {
  AMDGPUFrameLowering()
      : TargetFrameLowering(StackGrowsUp, AMDGPU::StackAlignment, 0) {}

  void emitPrologue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  void emitEpilogue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  bool hasFP(const MachineFunction &MF) const override;
  /// Only debug information asks.
  StackOffset getFrameIndexReference(const MachineFunction &MF, int Slot,
                                     Register &Base) const override;
  void determineCalleeSaves(MachineFunction &MF, BitVector &Saved,
                            RegScavenger *Scavenger) const override;
  bool spillCalleeSavedRegisters(MachineBasicBlock &MBB,
                                 MachineBasicBlock::iterator Before,
                                 ArrayRef<CalleeSavedInfo> Saved,
                                 const TargetRegisterInfo *) const override;
  bool restoreCalleeSavedRegisters(MachineBasicBlock &MBB,
                                   MachineBasicBlock::iterator Before,
                                   MutableArrayRef<CalleeSavedInfo> Saved,
                                   const TargetRegisterInfo *) const override;
  bool isSupportedStackID(TargetStackID::Value ID) const override {
    return ID == TargetStackID::Default || ID == TargetStackID::SGPRSpill;
  }
};

namespace AMDGPU {

/// The frame's registers among the clobbers of a function's assembly. Its last
/// operands are spare registers to keep them in.
SmallVector<MCRegister, 6> findKeptWords(const MachineInstr &Asm,
                                         const MachineFunction &MF);
/// Moves one word between a vector register and memory. \p Base is a slot or a
/// register.
void emitFrameAccess(Emitter &B, bool Stores, Register Reg,
                     const MachineOperand &Base, unsigned Offset = 0);
/// Runs \p Body with exactly \p Lanes active.
void withLanes(Emitter &B, int64_t Lanes, function_ref<void()> Body);

} // namespace AMDGPU
} // namespace llvm

#endif
