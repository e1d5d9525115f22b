// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARM's instruction sequences for FastISel and GlobalISel.

#ifndef LLVM_LIB_TARGET_ARM_SELECT_ARMEMITTER_H
#define LLVM_LIB_TARGET_ARM_SELECT_ARMEMITTER_H

#include "Select/ARMSelectionRules.h"
#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"

namespace llvm {

class ARMEmitter : public isel::MachineEmitter {
public:
  explicit ARMEmitter(MachineFunction &MF);

  using Address = isel::Address;
  using Condition = isel::Condition;
  using RegisterPair = isel::RegisterPair;
  using Source = isel::Source;

  // ARMEmitMemory.cpp
  Register emitConstant(MVT VT, uint64_t Bits) override;
  Register emitVectorConstant(MVT VT, const APInt &Bits) override;
  Register emitSymbol(const MachineOperand &Symbol) override;
  Register emitAddress(const Address &Addr) override;
  Register emitLoad(MVT VT, const Address &Addr,
                    MachineMemOperand *Memory) override;
  void emitStore(MVT VT, Register Value, const Address &Addr,
                 MachineMemOperand *Memory) override;
  void emitCopyBlock(Register To, Register From, unsigned Bytes,
                     Align) override;
  void emitFence(AtomicOrdering, SyncScope::ID Scope) override;
  RegisterPair emitAtomicPairLoad(Register Pointer,
                                  MachineMemOperand *Memory) override;
  Register emitAtomicUpdate(AtomicRMWInst::BinOp Operation, Register Pointer,
                            Register Value, MachineMemOperand *Memory) override;
  SmallVector<Register, 2> emitCompareSwap(Register Pointer,
                                           ArrayRef<Register> Expected,
                                           ArrayRef<Register> Desired,
                                           MachineMemOperand *Memory) override;

  // ARMEmitter.cpp
  Register emitExtend(Register Value, unsigned Bits, bool Signed) override;
  RegisterPair emitSplit(Register Value) override;
  Register emitJoin(Register Low, Register High) override;
  RegisterPair emitPairOperation(unsigned Opcode, ArrayRef<Register> L,
                                 ArrayRef<Source> R) override;
  Condition emitCompare(CmpInst::Predicate Predicate, MVT VT,
                        ArrayRef<Register> L, ArrayRef<Source> R) override;
  Condition emitTest(Register Value, bool Invert) override;
  Register emitBoolean(const Condition &Cond) override;
  Register emitSelect(const Condition &Cond, MVT VT, isel::Source IfTrue,
                      isel::Source IfFalse) override;
  void emitBranch(const Condition &Cond, MachineBasicBlock *Target) override;
  void emitIndirectJump(Register Target) override;
  void emitTableJump(Register Index, unsigned Table) override;
  std::optional<Register> emitIntrinsic(Intrinsic::ID ID,
                                        ArrayRef<Register> Args) override;

  /// Between a float or a double, and the half in the low bits of a word.
  Register emitFromHalf(Register Bits);
  Register emitToHalf(Register Value, bool IsDouble);

protected:
  virtual Register addOffset(Register Base, int64_t Offset);
  virtual Register shiftBy(ARM::ShiftKind Kind, Register Value,
                           unsigned Amount);
  /// \p Into, with the bits of \p Value shifted by a number.
  virtual Register orShifted(Register Into, Register Value, ARM::ShiftKind Kind,
                             unsigned Amount);
  virtual isel::PendingInstr startAccess(MVT VT, Register Stored, Address Addr,
                                         Align Alignment);
  RegisterPair shiftPair(unsigned Opcode, Register Low, Register High,
                         Source Amount);

  const ARMSubtarget &ST;

private:
  MachineInstrBuilder emitCallInstr(const MachineOperand &Callee,
                                    bool IsTail) override;
  MachineInstrBuilder emitReturnInstr() override;

  /// Starts a data-processing instruction in its immediate or register form.
  isel::PendingInstr startBinary(unsigned ImmOpcode, unsigned RegOpcode,
                                 Register L, Source R);
  isel::PendingInstr startCompare(Register L, Source R);
  isel::PendingInstr startAccess(MVT VT, Register Stored, const Address &Addr,
                                 MachineMemOperand *Memory);
  RegisterPair splitPair(Register Pair);
};

std::unique_ptr<ARMEmitter> createThumb1Emitter(MachineFunction &MF);

} // namespace llvm

#endif
