// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Builds machine instructions whose operands are right by construction. Each
// register is constrained by its place in the instruction's description, with a
// copy where classes conflict, and predicate and optional-def operands are
// appended. Registers may be FastISel's or GlobalISel's.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_INSTRBUILDER_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_INSTRBUILDER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include <optional>

namespace llvm::isel {

class InstrBuilder;

/// One instruction under construction. Nothing is inserted until def(), defs()
/// or insert() ends the chain.
class [[nodiscard]] PendingInstr {
public:
  PendingInstr(InstrBuilder &Builder, unsigned Opcode)
      : Builder(Builder), Opcode(Opcode) {}

  [[nodiscard]] PendingInstr &add(const MachineOperand &Op) {
    Inputs.push_back(Op);
    return *this;
  }
  [[nodiscard]] PendingInstr &use(Register Reg) {
    return add(MachineOperand::CreateReg(Reg, /*isDef=*/false));
  }
  [[nodiscard]] PendingInstr &imm(int64_t Value) {
    return add(MachineOperand::CreateImm(Value));
  }
  [[nodiscard]] PendingInstr &block(MachineBasicBlock *Target) {
    return add(MachineOperand::CreateMBB(Target));
  }
  [[nodiscard]] PendingInstr &mem(MachineMemOperand *Operand) {
    Memory = Operand;
    return *this;
  }
  /// Executes the instruction only while the flags satisfy \p Code.
  [[nodiscard]] PendingInstr &when(int64_t Code) {
    Condition = Code;
    return *this;
  }
  /// Turns the instruction's optional def of the flags on.
  [[nodiscard]] PendingInstr &setFlags() {
    SetsFlags = true;
    return *this;
  }

  size_t size() const { return Inputs.size(); }

  /// Inserts an instruction whose results go to \p Results. A null or missing
  /// entry gets a new register.
  MachineInstrBuilder insert(ArrayRef<Register> Results = {});
  Register def(Register Result = {}) { return insert(Result).getReg(0); }
  std::pair<Register, Register> defs() {
    MachineInstrBuilder MIB = insert();
    return {MIB.getReg(0), MIB.getReg(1)};
  }

private:
  void appendDefaultOperands(MachineInstrBuilder &MIB) const;

  InstrBuilder &Builder;
  unsigned Opcode;
  SmallVector<MachineOperand, 6> Inputs;
  MachineMemOperand *Memory = nullptr;
  std::optional<int64_t> Condition;
  bool SetsFlags = false;
};

class InstrBuilder {
public:
  /// How a target fills predicate and optional-def operands.
  struct Predication {
    int64_t Always = 0;
    MCRegister Flags;
  };

  InstrBuilder(MachineFunction &MF, Predication Predicates);

  void setInsertPoint(MachineBasicBlock &Block,
                      MachineBasicBlock::iterator Before) {
    MBB = &Block;
    InsertPt = Before;
  }
  void setInsertPoint(MachineInstr &Before) {
    setInsertPoint(*Before.getParent(), Before.getIterator());
    Loc = Before.getDebugLoc();
  }
  /// What follows takes the place of \p Pseudo, after register allocation. It
  /// may read a register that holds nothing wherever that did.
  void inheritUndefs(const MachineInstr &Pseudo);
  void setDebugLoc(const DebugLoc &NewLoc) { Loc = NewLoc; }
  const DebugLoc &getDebugLoc() const { return Loc; }
  /// Sets the MachineInstr flags that later instructions carry.
  void setInstrFlags(unsigned NewFlags) { InstrFlags = NewFlags; }

  PendingInstr emit(unsigned Opcode) { return {*this, Opcode}; }
  /// Inserts an instruction whose operands have no description to follow.
  MachineInstrBuilder emitRaw(unsigned Opcode);
  Register copy(Register To, Register From, unsigned SubReg = 0);
  Register copy(const TargetRegisterClass *Class, Register From,
                unsigned SubReg = 0);

  /// One register made of \p Parts, each at its subregister index.
  Register join(const TargetRegisterClass *Class, ArrayRef<Register> Parts,
                ArrayRef<unsigned> Indices);

  template <typename Subtarget> const Subtarget &getSubtarget() const {
    return MF.getSubtarget<Subtarget>();
  }

protected:
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  MachineBasicBlock *MBB = nullptr;
  MachineBasicBlock::iterator InsertPt;
  DebugLoc Loc;

private:
  friend class PendingInstr;
  void constrain(MachineInstr &MI, unsigned Index);
  void markUndefs(MachineInstr &MI);

  Predication Predicates;
  unsigned InstrFlags = 0;
  SmallVector<MCRegister, 2> Undefs;
};

} // namespace llvm::isel

#endif
