// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The driver of a FastISel that is total. Upstream's gives up on illegal phis
// and some calls before any hook runs, and knows no value of several registers,
// so this one owns the walk: forwards, and dominators first, so that each
// value has its registers before any use but a phi's. It relies on the IR
// legalizer.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_FASTISELWALK_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_FASTISELWALK_H

#include "llvm/CodeGen/FastISel.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/Support/Allocator.h"

namespace llvm {
class DbgRecord;
} // namespace llvm

namespace llvm::isel {

class FastISelWalk : public FastISel {
public:
  /// Selects the whole function. Returns the instruction that it could not
  /// select, which is a bug, or null.
  const Instruction *selectFunction();

protected:
  /// The walk keeps \p Builder at the end of the current block.
  FastISelWalk(FunctionLoweringInfo &FuncInfo, InstrBuilder &Builder);

  using Registers = ArrayRef<Register>;

  bool fastSelectInstruction(const Instruction *) override { return false; }
  virtual void selectFormals() = 0;
  virtual bool select(const Instruction &I) = 0;
  /// Appends the registers of a constant that is not an aggregate.
  virtual void materialize(const Constant *C,
                           SmallVectorImpl<Register> &Regs) = 0;
  /// The register of a stack address, or of one that was left to its user.
  virtual Register materializePointer(const Value *V) = 0;
  /// Whether the only user of \p I selects it, as a condition or an address.
  virtual bool isFoldedIntoUser(const Instruction &I) const { return false; }
  virtual void selectDebugRecord(const DbgRecord &Record) {}

  /// One register for each word of an integer and each leaf of an aggregate.
  Registers getRegs(const Value *V);
  Register getReg(const Value *V) { return getRegs(V).front(); }
  /// Records the result of an instruction. Returns true, for convenience.
  bool define(const Value &V, Registers Regs);
  Registers keep(Registers Regs);
  MVT getValueVT(Type *Ty) const;
  MVT getRegisterVT(Type *Ty) const;
  void getRegisterVTs(Type *Ty, SmallVectorImpl<MVT> &VTs) const;
  unsigned countRegisters(Type *Ty) const;

  MachineBasicBlock *getBlock(const BasicBlock *BB) const;
  void startBlock(MachineBasicBlock *Block);
  void link(MachineBasicBlock *Target);
  bool selectPhi(const PHINode &I, bool IsDivergent = false);

  const MVT WordVT;
  const Function &F;
  DenseMap<const Value *, Registers> Values;
  bool LeftByTailCall = false;

private:
  void createBlocks();
  bool selectMember(const Instruction &I, ArrayRef<unsigned> Indices);
  /// Takes what only renames registers, and the rows of the intrinsic table.
  bool selectShared(const Instruction &I);
  const Instruction *selectBlock(const BasicBlock &BB);
  const Instruction *selectBlocks();
  void materializeLeaves(const Constant *C, SmallVectorImpl<Register> &Regs);
  void completePhis(const BasicBlock &BB);

  InstrBuilder &Builder;
  BumpPtrAllocator Storage;
  SmallVector<const BasicBlock *, 8> Joins;
  /// The phi operands that each block must materialize before it ends.
  DenseMap<const BasicBlock *, SmallVector<const Use *, 2>> PhiConstants;
  DenseMap<const Use *, Registers> PhiConstantRegs;
};

} // namespace llvm::isel

#endif
