// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The frame, from high addresses to low:
//
//   stack arguments
//   lr and fp        pushed by allocframe, which leaves fp addressing them
//   saved registers  in pairs
//   locals           aligned by rounding sp down, if 8 bytes are not enough
//   dynamic allocas
//   outgoing arguments
//
// A leaf that needs no frame pointer moves sp alone.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGONFRAMELOWERING_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGONFRAMELOWERING_H

#include "MCTargetDesc/HexagonBaseInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUFrameLowering.h"

namespace llvm {

class HexagonFrameLowering : public isel::CPUFrameLowering {
public:
  HexagonFrameLowering() : CPUFrameLowering(Align(8), Align(8)) {}

  bool hasFP(const MachineFunction &MF) const override;
  bool hasReservedCallFrame(const MachineFunction &MF) const override;
  StackOffset getFrameIndexReference(const MachineFunction &MF, int Index,
                                     Register &Base) const override;
  void determineCalleeSaves(MachineFunction &MF, BitVector &Saved,
                            RegScavenger *) const override;
  bool assignCalleeSavedSpillSlots(
      MachineFunction &MF, const TargetRegisterInfo *,
      std::vector<CalleeSavedInfo> &Saves) const override;
  void emitPrologue(MachineFunction &MF, MachineBasicBlock &MBB) const override;
  void emitEpilogue(MachineFunction &MF, MachineBasicBlock &MBB) const override;

private:
  bool needsRecord(const MachineFunction &MF, bool SavesRegisters) const;
  void moveStackPointer(MachineInstr &Before, int64_t Bytes) const override;
  SmallVector<MCPhysReg, 12> listPointers(const MachineFunction &MF,
                                          bool IsBase) const override;
};

} // namespace llvm

#endif
