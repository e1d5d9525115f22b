// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A CPU's banks for integers, floats and predicates.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CPUREGISTERBANKS_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CPUREGISTERBANKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/CodeGen/ISelCommon/Select/RegisterBankTable.h"

namespace llvm::isel {

class CPURegisterBanks : public RegisterBankTable {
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
  const TargetRegisterClass *
  getClass(Register Reg, const MachineRegisterInfo &MRI) const override {
    return getRow(Reg, MRI).Class;
  }

protected:
  using RegisterBankTable::RegisterBankTable;
  using RegisterBankInfo = CPURegisterBanks;

  /// Each bank's rows, smallest first.
  ArrayRef<Row> Rows;
  unsigned IntegerBank = 0;
  /// The same as IntegerBank if there are no floating-point registers.
  unsigned FloatBank = 0;
  /// The bank of booleans and their vectors, if they have one.
  std::optional<unsigned> PredicateBank;
  /// Whether conversions keep their integer in the floating-point bank.
  bool ConvertsInFloatBank = false;

  unsigned chooseBank(const MachineInstr &MI, unsigned Index) const override;

private:
  unsigned chooseForValue(const MachineInstr &MI, Register Reg) const;
};

} // namespace llvm::isel

#endif
