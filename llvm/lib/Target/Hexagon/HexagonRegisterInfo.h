// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hexagon's registers, as the allocator and the frame need them.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGONREGISTERINFO_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGONREGISTERINFO_H

#include "MCTargetDesc/HexagonBaseInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

#define GET_REGINFO_HEADER
#include "HexagonGenRegisterInfo.inc"

namespace llvm {

struct HexagonRegisterInfo : HexagonGenRegisterInfo {
  explicit HexagonRegisterInfo(const MCSubtargetInfo &STI);

  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *) const override;
  const uint32_t *getCallPreservedMask(const MachineFunction &,
                                       CallingConv::ID) const override;
  BitVector getReservedRegs(const MachineFunction &MF) const override;
  bool isAsmClobberable(const MachineFunction &MF,
                        MCRegister Reg) const override;
  Register getFrameRegister(const MachineFunction &MF) const override;
  bool eliminateFrameIndex(MachineBasicBlock::iterator MI, int, unsigned Index,
                           RegScavenger *) const override;
  const TargetRegisterClass *getPointerRegClass(const MachineFunction &,
                                                unsigned) const override {
    return &Hexagon::IntRegsRegClass;
  }
};

} // namespace llvm

#endif
