// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the instruction information of all targets with registers shares.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONINSTRINFO_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONINSTRINFO_H

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace llvm::isel {

template <class Generated> class CommonInstrInfo : public Generated {
public:
  using Generated::Generated;

  /// In place of a copy of one part of a cheap value to a physical register,
  /// upstream's coalescer makes the whole value, over whatever is beside it.
  bool isAsCheapAsAMove(const MachineInstr &MI) const override {
    if (!MI.isAsCheapAsAMove())
      return false;
    if (!MI.getNumExplicitDefs() || !MI.getOperand(0).getReg().isVirtual())
      return true;
    const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
    Register Value = MI.getOperand(0).getReg();
    const TargetRegisterClass *Class = MRI.getRegClassOrNull(Value);
    return !Class || !Class->HasDisjunctSubRegs ||
           none_of(MRI.use_nodbg_operands(Value), [](const MachineOperand &Op) {
             return Op.getSubReg() && Op.getParent()->isCopy() &&
                    Op.getParent()->getOperand(0).getReg().isPhysical();
           });
  }
};

} // namespace llvm::isel

#endif
