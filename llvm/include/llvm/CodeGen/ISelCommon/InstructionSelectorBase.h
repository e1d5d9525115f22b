// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The part of GlobalISel's selection that follows from the bank table and the
// MachineEmitter. A target's subclass adds its imported patterns.

#ifndef LLVM_CODEGEN_ISELCOMMON_INSTRUCTIONSELECTORBASE_H
#define LLVM_CODEGEN_ISELCOMMON_INSTRUCTIONSELECTORBASE_H

#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/ISelCommon/MachineEmitter.h"
#include "llvm/CodeGen/ISelCommon/RegisterBankTable.h"

namespace llvm::isel {

class InstructionSelectorBase : public InstructionSelector {
public:
  bool select(MachineInstr &MI) final;
  void setupMF(MachineFunction &MF, GISelKnownBits *KB,
               CodeGenCoverage *Coverage, ProfileSummaryInfo *PSI,
               BlockFrequencyInfo *BFI) override;

protected:
  explicit InstructionSelectorBase(const RegisterBankTable &RBI) : RBI(RBI) {}

  /// Tries the imported patterns, which see every pointer as an integer except
  /// the address of an access.
  virtual bool selectImpl(MachineInstr &MI, CodeGenCoverage &) const = 0;
  /// Emits code for what nothing else knows. The caller erases \p MI.
  virtual bool selectTargetOperation(MachineInstr &MI) = 0;
  /// The same for a vector unit, whose instructions the patterns get otherwise.
  virtual bool selectVectorOperation(MachineInstr &MI) { return false; }

  /// Makes \p Value the result in operand \p Index of \p MI.
  bool define(MachineInstr &MI, Register Value, unsigned Index = 0);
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

  const RegisterBankTable &RBI;
  MachineRegisterInfo *MRI = nullptr;
  MachineEmitter *Emitter = nullptr;
  const CommonTargetLowering *Lowering = nullptr;

private:
  bool selectShared(MachineInstr &MI);
  bool selectImported(MachineInstr &MI);
  void constrain(Register Reg);
  bool becomeCopyLike(MachineInstr &MI, unsigned Opcode);
  SmallVector<Register, 2> getWords(Register Reg);
  SmallVector<Register, 2> getParts(Register Reg);
  bool selectTruncation(MachineInstr &MI);
  bool selectVectorConstant(MachineInstr &MI);
  bool defineWords(MachineInstr &MI, ArrayRef<Register> Words);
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
