// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The RegisterBankInfo of every target, which says only what bank each operand
// wants and what class that means. GlobalISel's types do not tell integers from
// floats, so an instruction that can move either takes the bank of its
// neighbours.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_REGISTERBANKTABLE_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_REGISTERBANKTABLE_H

#include "llvm/CodeGen/RegisterBankInfo.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvm::isel {

/// Whether operand \p Index of \p MI is a float whatever its neighbours are.
bool isFloatOperand(const MachineInstr &MI, unsigned Index);
/// Whether \p MI only moves the operand, be it an integer or a float.
bool isMovedOperand(const MachineInstr &MI, unsigned Index);
bool hasVectorOperand(const MachineInstr &MI);
/// Whether the instructions around \p Reg treat it as floating point.
bool isUsedAsFloat(Register Reg, const MachineFunction &MF);

class RegisterBankTable : public RegisterBankInfo {
public:
  /// The class for a register that has a bank and a type.
  virtual const TargetRegisterClass *
  getClass(Register Reg, const MachineRegisterInfo &MRI) const = 0;

  const InstructionMapping &getInstrMapping(const MachineInstr &MI) const final;

protected:
  RegisterBankTable(const RegisterBank **Banks, unsigned Count,
                    const unsigned *Sizes, unsigned Mode)
      : llvm::RegisterBankInfo(Banks, Count, Sizes, Mode) {}
  /// TableGen's constructor calls its base class by this name.
  using RegisterBankInfo = RegisterBankTable;

  virtual unsigned chooseBank(const MachineInstr &MI, unsigned Index) const = 0;
};

} // namespace llvm::isel

#endif
