// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Register banks for integers, floats and predicates. GlobalISel's types do not
// tell the first two apart, so an instruction that can move
// either takes the bank of its neighbours.

#ifndef LLVM_CODEGEN_ISELCOMMON_REGISTERBANKTABLE_H
#define LLVM_CODEGEN_ISELCOMMON_REGISTERBANKTABLE_H

#include "llvm/ADT/ArrayRef.h"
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
  /// The class for values of a bank up to some size, and the indices of its
  /// words if an instruction can name them apart.
  struct Row {
    unsigned Bank;
    unsigned MaxBits;
    const TargetRegisterClass *Class;
    ArrayRef<unsigned> Words = {};
  };

  const Row &getRow(Register Reg, const MachineRegisterInfo &MRI) const;

  const RegisterBank &getRegBankFromRegClass(const TargetRegisterClass &Class,
                                             LLT) const override;
  const InstructionMapping &
  getInstrMapping(const MachineInstr &MI) const override;

protected:
  using RegisterBankInfo::RegisterBankInfo;

  /// Each bank's rows, smallest first.
  ArrayRef<Row> Rows;
  unsigned IntegerBank = 0;
  /// The same as IntegerBank if there are no floating-point registers.
  unsigned FloatBank = 0;
  /// The bank of booleans and their vectors, if they have one.
  std::optional<unsigned> PredicateBank;
  /// Whether conversions keep their integer in the floating-point bank.
  bool ConvertsInFloatBank = false;

private:
  unsigned chooseBank(const MachineInstr &MI, unsigned Index) const;
  unsigned chooseForValue(const MachineInstr &MI, Register Reg) const;
};

} // namespace llvm::isel

#endif
