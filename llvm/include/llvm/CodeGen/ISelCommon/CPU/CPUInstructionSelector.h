// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The part of GlobalISel's selection that follows from the bank table and the
// MachineEmitter. A target's subclass adds its imported patterns.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CPUINSTRUCTIONSELECTOR_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CPUINSTRUCTIONSELECTOR_H

#include "llvm/CodeGen/ISelCommon/CPU/CPURegisterBanks.h"
#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"
#include "llvm/CodeGen/ISelCommon/Select/InstructionSelectorBase.h"

namespace llvm::isel {

/// The patterns see every pointer as an integer, but for the address of an
/// access.
class CPUInstructionSelector : public InstructionSelectorBase {
protected:
  using InstructionSelectorBase::InstructionSelectorBase;

  /// Emits code for what nothing else knows. The caller erases \p MI.
  virtual bool selectTargetOperation(MachineInstr &MI) = 0;
  /// The same for a vector unit, whose instructions the patterns get otherwise.
  virtual bool selectVectorOperation(MachineInstr &MI) { return false; }

  const CPURegisterBanks &getBanks() const {
    return static_cast<const CPURegisterBanks &>(RBI);
  }
  /// The definition of \p Reg, behind any copies within its bank.
  const MachineInstr *getDef(Register Reg) const;
  /// The type of the register that holds \p Reg.
  MVT getVT(Register Reg) const;
  Source getSource(Register Reg) const;
  /// Splits \p Pointer into a base and a constant offset.
  Address matchAddress(Register Pointer) const;

  /// Splits \p Reg into a value and a constant shift to the left, which may be
  /// 0.
  std::pair<Register, unsigned> matchScaled(Register Reg) const;

  MachineEmitter *Emitter = nullptr;
  const CPUTargetLowering *Lowering = nullptr;

private:
  InstrBuilder &createBuilder() final;
  bool selectGeneric(MachineInstr &MI) final;
  const CPURegisterBanks::Row &getRow(Register Reg) const {
    return getBanks().getRow(Reg, *MRI);
  }
  bool selectShared(MachineInstr &MI);
  bool selectImported(MachineInstr &MI);
  SmallVector<Register, 2> getWords(Register Reg);
  unsigned countParts(Register Reg) const final;
  SmallVector<Register, 2> getParts(Register Reg) final;
  bool defineParts(const MachineInstr &MI, ArrayRef<Register> Words,
                   unsigned Index) final;
  bool selectTruncation(MachineInstr &MI);
  bool selectVectorConstant(MachineInstr &MI);
  bool selectUnmerge(MachineInstr &MI);
  bool selectExtension(MachineInstr &MI, unsigned Bits, bool Signed);
  Condition emitComparison(const MachineInstr &Compare, bool Invert);
  Condition emitCondition(Register Reg, const MachineInstr &User, bool Invert);
  bool selectBranch(MachineInstr &MI);
  bool selectAtomic(MachineInstr &MI);
  bool selectIntrinsic(MachineInstr &MI, Intrinsic::ID ID);
};

} // namespace llvm::isel

#endif
