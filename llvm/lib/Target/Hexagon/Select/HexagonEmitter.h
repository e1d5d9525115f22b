// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hexagon's primitives for FastISel and GlobalISel.

#ifndef LLVM_LIB_TARGET_HEXAGON_SELECT_HEXAGONEMITTER_H
#define LLVM_LIB_TARGET_HEXAGON_SELECT_HEXAGONEMITTER_H

#include "Select/HexagonSelectionRules.h"
#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"

namespace llvm {

class HexagonEmitter final : public isel::MachineEmitter {
  using Address = isel::Address;
  using Condition = isel::Condition;

public:
  explicit HexagonEmitter(MachineFunction &MF) : MachineEmitter(MF, {}) {}

  Register emitConstant(MVT VT, uint64_t Bits) override;
  Register emitVectorConstant(MVT VT, const APInt &Bits) override;
  Register emitSymbol(const MachineOperand &Symbol) override;
  bool isAbsolute(const GlobalValue &Global) const override;
  Register emitAddress(const Address &Addr) override;
  Register emitLoad(MVT VT, const Address &Addr,
                    MachineMemOperand *Memory) override;
  void emitStore(MVT VT, Register Value, const Address &Addr,
                 MachineMemOperand *Memory) override;
  /// An access, as far as its address.
  isel::PendingInstr startAccess(const Hexagon::AccessForms &Forms,
                                 const Address &Addr);
  isel::PendingInstr startVectorAccess(const Address &Addr,
                                       MachineMemOperand *Memory);
  void emitCopyBlock(Register To, Register From, unsigned Bytes,
                     Align Alignment) override;

  Register emitExtend(Register Value, unsigned Bits, bool Signed) override;
  Register emitWiden(Register Word, bool Signed) override;
  isel::RegisterPair emitSplit(Register Value) override;
  Register emitJoin(Register Low, Register High) override;

  Condition emitCompare(CmpInst::Predicate Predicate, MVT VT,
                        ArrayRef<Register> L,
                        ArrayRef<isel::Source> R) override;
  Condition emitTest(Register Value, bool Invert) override;
  Register emitBoolean(const Condition &Cond) override;
  Register emitSelect(const Condition &Cond, MVT VT, isel::Source IfTrue,
                      isel::Source IfFalse) override;
  void emitBranch(const Condition &Cond, MachineBasicBlock *Target) override;
  void emitIndirectJump(Register Target) override;
  void emitTableJump(Register Index, unsigned Table) override;

  void emitFence(AtomicOrdering, SyncScope::ID Scope) override;
  Register emitAtomicUpdate(AtomicRMWInst::BinOp Operation, Register Pointer,
                            Register Value, MachineMemOperand *Memory) override;
  SmallVector<Register, 2> emitCompareSwap(Register Pointer,
                                           ArrayRef<Register> Expected,
                                           ArrayRef<Register> Desired,
                                           MachineMemOperand *Memory) override;
  std::optional<Register> emitIntrinsic(Intrinsic::ID ID,
                                        ArrayRef<Register> Args) override;

private:
  MachineInstrBuilder emitCallInstr(const MachineOperand &Callee,
                                    bool IsTail) override;
  MachineInstrBuilder emitReturnInstr() override;
  bool isPredicate(Register Reg) const;
};

} // namespace llvm

#endif
