// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Which registers are free, and how instructions reach stack slots.

#ifndef LLVM_LIB_TARGET_ARM_ARMREGISTERINFO_H
#define LLVM_LIB_TARGET_ARM_ARMREGISTERINFO_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

#define GET_REGINFO_HEADER
#include "ARMGenRegisterInfo.inc"

namespace llvm {

struct ARMRegisterInfo : ARMGenRegisterInfo {
  ARMRegisterInfo() : ARMGenRegisterInfo(ARM::LR, 0, 0, ARM::PC) {}

  /// The kinds of hint, whose register is the other of the two that A32's ldrd
  /// or strd would take.
  enum : unsigned { EvenOfPair = 1, OddOfPair };

  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *) const override;
  const uint32_t *getCallPreservedMask(const MachineFunction &,
                                       CallingConv::ID) const override;
  const uint32_t *getNoPreservedMask() const override;
  BitVector getReservedRegs(const MachineFunction &MF) const override;
  Register getFrameRegister(const MachineFunction &MF) const override;
  bool eliminateFrameIndex(MachineBasicBlock::iterator MI, int SPAdjustment,
                           unsigned Index, RegScavenger *) const override;

  const TargetRegisterClass *getPointerRegClass(const MachineFunction &MF,
                                                unsigned) const override;
  const TargetRegisterClass *
  getLargestLegalSuperClass(const TargetRegisterClass *Class,
                            const MachineFunction &MF) const override;
  unsigned getRegisterCostTableIndex(const MachineFunction &MF) const override;
  bool getRegAllocationHints(Register Reg, ArrayRef<MCPhysReg> Order,
                             SmallVectorImpl<MCPhysReg> &Hints,
                             const MachineFunction &MF,
                             const VirtRegMap *Assigned,
                             const LiveRegMatrix *Matrix) const override;
  bool isAsmClobberable(const MachineFunction &MF,
                        MCRegister Reg) const override;
  bool requiresRegisterScavenging(const MachineFunction &) const override {
    return true;
  }
  bool requiresFrameIndexScavenging(const MachineFunction &) const override {
    return true;
  }
};

} // namespace llvm

#endif
