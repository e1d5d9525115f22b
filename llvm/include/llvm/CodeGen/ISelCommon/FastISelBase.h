// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A FastISel that is total. Upstream's driver gives up on illegal phis and some
// calls before any hook runs, and knows no value of several registers, so this
// one owns the walk: forwards, in reverse post-order, so that each value has
// its registers before any use but a phi's. It relies on the IR legalizer.
//
// A target's subclass adds its imported patterns, and may take any instruction
// first through fastSelectInstruction().

#ifndef LLVM_CODEGEN_ISELCOMMON_FASTISELBASE_H
#define LLVM_CODEGEN_ISELCOMMON_FASTISELBASE_H

#include "llvm/CodeGen/FastISel.h"
#include "llvm/CodeGen/ISelCommon/MachineEmitter.h"
#include "llvm/Support/Allocator.h"

namespace llvm {
class DbgRecord;
class GEPOperator;
} // namespace llvm

namespace llvm::isel {

class FastISelBase : public FastISel {
public:
  /// Selects the whole function. Returns the instruction that it could not
  /// select, which is a bug, or null.
  const Instruction *selectFunction();

protected:
  explicit FastISelBase(FunctionLoweringInfo &FuncInfo);

  using Registers = ArrayRef<Register>;

  bool fastSelectInstruction(const Instruction *) override { return false; }
  /// One register for each word of an integer and each leaf of an aggregate.
  Registers getRegs(const Value *V);
  Register getReg(const Value *V) { return getRegs(V).front(); }
  /// The registers of \p V with no junk above its width.
  Registers getExtended(const Value *V, bool Signed);
  /// Like getExtended(), but a constant stays one. So does a float's zero.
  SmallVector<Source, 2> getSources(const Value *V, bool Signed);
  /// Records the result of an instruction. Returns true, for convenience.
  bool define(const Value &V, Registers Regs);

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

  // FastISelBase.cpp
  void createBlocks();
  void startBlock(MachineBasicBlock *Block);
  const Instruction *selectBlock(const BasicBlock &BB);
  bool select(const Instruction &I);
  static bool isFoldedIntoUser(const Instruction &I);
  Registers keep(Registers Regs);
  void materialize(const Constant *C, SmallVectorImpl<Register> &Regs);
  Register materializeAddress(const Constant *C);
  MVT getValueVT(Type *Ty) const;
  MVT getRegisterVT(Type *Ty) const;
  /// The type of the registers that getExtended() gives.
  MVT getExtendedVT(Type *Ty) const;
  void getRegisterVTs(Type *Ty, SmallVectorImpl<MVT> &VTs) const;
  unsigned countRegisters(Type *Ty) const;
  void describeVariable(const Value *V, DILocalVariable *Variable,
                        DIExpression *Expr, const DebugLoc &Loc,
                        bool IsAddress);
  void selectDebugRecord(const DbgRecord &Record);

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
  bool selectMember(const Instruction &I, ArrayRef<unsigned> Indices);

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
  MachineBasicBlock *getBlock(const BasicBlock *BB) const;
  MachineBasicBlock *createBlockAfter(MachineBasicBlock *Previous);
  void link(MachineBasicBlock *Target);
  void branchIf(const Condition &Cond, MachineBasicBlock *Target);
  void jump(MachineBasicBlock *Target);
  bool selectBranch(const BranchInst &I);
  bool selectIndirectBranch(const IndirectBrInst &I);
  bool selectSwitch(const SwitchInst &I);
  void emitCases(Register Key, ArrayRef<Case> Cases,
                 MachineBasicBlock *Default);
  void emitJumpTable(Register Key, ArrayRef<Case> Cases,
                     MachineBasicBlock *Default);
  bool selectPhi(const PHINode &I);
  void completePhis(const BasicBlock &BB);

  // SelectCalls.cpp
  void selectFormals();
  Registers getArgument(const Value *V, ISD::ArgFlagsTy Flags);
  bool selectReturn(const ReturnInst &I);
  bool selectCallSite(const CallBase &I);
  bool selectInvoke(const InvokeInst &I);
  bool selectLandingPad(const LandingPadInst &I);
  bool selectIntrinsic(const IntrinsicInst &I);

  const CommonTargetLowering &Lowering;
  const MVT WordVT;
  const Function &F;
  BumpPtrAllocator Storage;
  DenseMap<const Value *, Registers> Values;
  /// The phi operands that each block must materialize before it ends.
  DenseMap<const BasicBlock *, SmallVector<const Use *, 2>> PhiConstants;
  DenseMap<const Use *, Registers> PhiConstantRegs;
  bool LeftByTailCall = false;
};

} // namespace llvm::isel

#endif
