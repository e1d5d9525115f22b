// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The step from vector IR to calls of MVE's instructions, which all three
// selectors share. Each instruction is lowered where it stands, and may look at
// those that made its operands, since all stay until the end. What has no
// lowering is left for the legalizer to take apart.

#ifndef LLVM_LIB_TARGET_ARM_MVE_ARMVECTORLOWERING_H
#define LLVM_LIB_TARGET_ARM_MVE_ARMVECTORLOWERING_H

#include "MVE/ARMVectorBuilder.h"

namespace llvm {
class IntrinsicInst;
} // namespace llvm

namespace llvm::ARM {

/// Comes first, and rewrites some vector IR as other.
void reshapeVectors(Function &F);

/// Each `lower` returns whether it has replaced the instruction.
class VectorLowering {
public:
  VectorLowering(Function &F, const ARMSubtarget &ST)
      : F(F), ST(ST), B(F, ST) {}

  void run();

private:
  // ARMLowerVectors.cpp
  bool define(Instruction &I, Registers Regs, Filling Above = Filling::Any);
  bool replace(Instruction &I, Value *Result);
  bool lower(Instruction &I);
  bool lowerIntrinsic(IntrinsicInst &I);
  bool lowerLongShift(Instruction &I);
  void keep(Instruction &I);
  void finishPhi(PHINode &Phi);

  // ARMLanewise.cpp
  bool mayFlush(const Instruction &I) const;
  bool lowerLanewise(Instruction &I);
  Value *shift(unsigned Opcode, Value *Reg, Value *Amounts, Packing Pack);
  Value *findProductSum(Instruction &I, unsigned Index);
  bool lowerComparison(CmpInst &I);
  Value *compare(CmpInst::Predicate Predicate, Value *L, Value *R,
                 unsigned Width);
  bool lowerMaskLogic(Instruction &I);
  bool lowerSelect(SelectInst &I);
  bool lowerExtension(Instruction &I);
  bool lowerTruncation(Instruction &I);
  bool lowerConversion(Instruction &I);

  // ARMShuffles.cpp
  bool lowerExtract(ExtractElementInst &I);
  bool lowerInsert(InsertElementInst &I);
  bool lowerShuffle(ShuffleVectorInst &I);
  Value *permuteOne(ArrayRef<Value *> Sources, ArrayRef<int> Bytes);

  // ARMReductions.cpp
  bool lowerReduction(IntrinsicInst &I);
  Value *addLanes(Value *Vector);
  Value *findExtreme(IntrinsicInst &I);
  bool lowerAccumulation(Instruction &I);
  void startTotals(BasicBlock &BB);

  // ARMVectorAccesses.cpp
  bool lowerLoad(Instruction &I, Align Alignment, Value *Mask = nullptr,
                 Value *Rest = nullptr);
  bool lowerStore(Instruction &I, Align Alignment, Value *Mask = nullptr);
  bool lowerAddresses(GetElementPtrInst &I);
  bool lowerScattered(IntrinsicInst &I);

  Function &F;
  const ARMSubtarget &ST;
  VectorBuilder B;
  /// The instruction whose result each sum of lanes is.
  DenseMap<Value *, Value *> Totals;
};

inline Packing pack(const Value *V) {
  return Packing::of(V->getType()).value_or(Packing());
}

} // namespace llvm::ARM

#endif
