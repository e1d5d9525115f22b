// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The last stage of GlobalISel, as far as every target has it alike. A target's
// subclass adds what it selects by hand, and its imported patterns.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_INSTRUCTIONSELECTORBASE_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_INSTRUCTIONSELECTORBASE_H

#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/CodeGen/ISelCommon/Select/RegisterBankTable.h"

namespace llvm {
class GIntrinsic;
} // namespace llvm

namespace llvm::isel {

class InstructionSelectorBase : public InstructionSelector {
public:
  bool select(MachineInstr &MI) final;
  void setupMF(MachineFunction &MF, GISelKnownBits *KB,
               CodeGenCoverage *Coverage, ProfileSummaryInfo *PSI,
               BlockFrequencyInfo *BFI) override;

protected:
  explicit InstructionSelectorBase(const TargetSubtargetInfo &ST);

  /// The builder for the function in hand.
  virtual InstrBuilder &createBuilder() = 0;
  /// Selects a copy or a generic instruction, before which the builder stands.
  virtual bool selectGeneric(MachineInstr &MI) = 0;
  /// Tries the imported patterns.
  virtual bool selectImpl(MachineInstr &MI, CodeGenCoverage &) const = 0;

  /// A value is one register to an instruction, unless its type is not legal.
  virtual unsigned countParts(Register Reg) const { return 1; }
  virtual SmallVector<Register, 2> getParts(Register Reg) { return {Reg}; }
  virtual bool defineParts(const MachineInstr &MI, ArrayRef<Register> Parts,
                           unsigned Index) {
    return define(MI, Parts[0], Index);
  }

  /// Gives \p Reg the class of its bank, unless it has one.
  void constrain(Register Reg);
  /// The same for each operand. Pointers become the integers that patterns
  /// know.
  void constrainOperands(MachineInstr &MI);
  /// For a copy, a phi or another instruction whose result alone needs a class.
  bool becomeCopyLike(MachineInstr &MI, unsigned Opcode);
  /// Makes \p Value the result in operand \p Index of \p MI.
  bool define(const MachineInstr &MI, Register Value, unsigned Index = 0);
  /// Erases \p MI if its replacement has been emitted, and tries the patterns
  /// if not.
  bool finish(MachineInstr &MI, bool IsReplaced);

  static Register reg(const MachineInstr &MI, unsigned Index) {
    return MI.getOperand(Index).getReg();
  }
  /// The bits of a G_CONSTANT or a G_FCONSTANT.
  static APInt getBits(const MachineInstr &Constant);

  // The patterns know these by name.
  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  const RegisterBankTable &RBI;

  MachineRegisterInfo *MRI = nullptr;

private:
  bool selectFromTable(const GIntrinsic &MI);

  InstrBuilder *Builder = nullptr;
};

} // namespace llvm::isel

#endif
