// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// FastISel for a machine with registers and a frame, on the shared walk.
//
// A target's subclass adds its imported patterns, and may take any instruction
// first through fastSelectInstruction().

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CPUFASTISEL_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CPUFASTISEL_H

#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"
#include "llvm/CodeGen/ISelCommon/Select/FastISelWalk.h"

namespace llvm {
class GEPOperator;
} // namespace llvm

namespace llvm::isel {

/// The bits of a number, or of a vector with its first lane lowest.
APInt getConstantBits(const Constant &C, const DataLayout &DL);

class CPUFastISel : public FastISelWalk {
protected:
  explicit CPUFastISel(FunctionLoweringInfo &FuncInfo);

  /// The registers of \p V with no junk above its width.
  Registers getExtended(const Value *V, bool Signed);
  /// Like getExtended(), but a constant stays one. So does a float's zero.
  SmallVector<Source, 2> getSources(const Value *V, bool Signed);

  // The imported patterns emit through these, and so through the builder.
  Register fastEmitInst_(unsigned Opcode, const TargetRegisterClass *) {
    return Emitter.emit(Opcode).def();
  }
  Register fastEmitInst_r(unsigned Opcode, const TargetRegisterClass *,
                          Register A) {
    return Emitter.emit(Opcode).use(A).def();
  }
  Register fastEmitInst_rr(unsigned Opcode, const TargetRegisterClass *,
                           Register A, Register B) {
    return Emitter.emit(Opcode).use(A).use(B).def();
  }
  Register fastEmitInst_ri(unsigned Opcode, const TargetRegisterClass *,
                           Register A, uint64_t Imm) {
    return Emitter.emit(Opcode).use(A).imm(Imm).def();
  }

  MachineEmitter &Emitter;

private:
  struct Case;

  // CPUFastISel.cpp
  bool select(const Instruction &I) final;
  bool isFoldedIntoUser(const Instruction &I) const final;
  void materialize(const Constant *C, SmallVectorImpl<Register> &Regs) final;
  Register materializePointer(const Value *V) final {
    return Emitter.emitAddress(computeAddress(V));
  }
  Register materializeAddress(const Constant *C);
  /// Changes between low words first and the order that memory and calls have.
  Registers reorderWords(Type *Ty, Registers Regs);
  /// The type of the registers that getExtended() gives.
  MVT getExtendedVT(Type *Ty) const;
  void describeVariable(const Value *V, DILocalVariable *Variable,
                        DIExpression *Expr, const DebugLoc &Loc,
                        bool IsAddress);
  void selectDebugRecord(const DbgRecord &Record) final;

  // SelectArithmetic.cpp
  Register emitUnary(unsigned Node, MVT From, MVT To, Register Value);
  Register emitBinary(unsigned Node, MVT VT, Register L, Source R);
  bool selectBinary(const BinaryOperator &I);
  bool selectExtension(const CastInst &I);
  bool selectReinterpret(const CastInst &I);
  bool selectUnary(const Instruction &I, unsigned Node);
  Condition emitComparison(const CmpInst &I, bool Invert);
  Condition emitCondition(const Value *V, bool Invert = false);
  bool selectSelect(const SelectInst &I);

  // SelectMemory.cpp
  Address computeAddress(const Value *Pointer);
  void addIndices(Address &Addr, const GetElementPtrInst &GEP);
  MachineMemOperand *describeAccess(const Instruction &I, const Value *Pointer,
                                    MVT VT, Align Alignment, unsigned Offset);
  bool selectLoad(const LoadInst &I);
  bool selectStore(const StoreInst &I);
  bool selectAlloca(const AllocaInst &I);
  bool selectAtomicUpdate(const AtomicRMWInst &I);
  bool selectCompareSwap(const AtomicCmpXchgInst &I);

  // SelectControl.cpp
  MachineBasicBlock *createBlockAfter(MachineBasicBlock *Previous);
  void branchIf(const Condition &Cond, MachineBasicBlock *Target);
  void jump(MachineBasicBlock *Target);
  bool selectBranch(const BranchInst &I);
  bool selectIndirectBranch(const IndirectBrInst &I);
  bool selectSwitch(const SwitchInst &I);
  void emitCases(Register Key, ArrayRef<Case> Cases,
                 MachineBasicBlock *Default);
  void emitJumpTable(Register Key, ArrayRef<Case> Cases,
                     MachineBasicBlock *Default);

  // SelectCalls.cpp
  void selectFormals() final;
  Registers getArgument(const Value *V, ISD::ArgFlagsTy Flags);
  bool selectReturn(const ReturnInst &I);
  bool selectCallSite(const CallBase &I);
  bool selectInvoke(const InvokeInst &I);
  bool selectLandingPad(const LandingPadInst &I);
  bool selectIntrinsic(const IntrinsicInst &I);

  const CPUTargetLowering &Lowering;
};

} // namespace llvm::isel

#endif
