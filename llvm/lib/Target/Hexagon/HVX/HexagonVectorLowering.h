// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The two steps from wide vectors to HVX's intrinsics. The first rewrites what
// HVX lacks as other vector IR. The second gives each instruction registers.

#ifndef LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORLOWERING_H
#define LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORLOWERING_H

#include "HVX/HexagonVectorValues.h"

namespace llvm::Hexagon {

/// Afterwards only calls, returns and the members of aggregates mix a wide
/// vector with any other, except to move lanes or bits.
void expandVectors(Function &F, const VectorUnit &Unit);

class VectorLowering {
public:
  VectorLowering(Function &F, const VectorUnit &Unit)
      : F(F), Unit(Unit), B(F, Unit), Values(B) {}
  void run();

private:
  // HexagonLowerVectors.cpp
  bool lower(Instruction &I);
  bool lowerCall(CallBase &Call);
  void keep(Instruction &I);
  void startPhi(PHINode &Phi);
  void finishPhi(PHINode &Phi, ArrayRef<PHINode *> Parts);
  void describeVariables(Instruction &I);
  void lowerBitCast(Instruction &I);
  void lowerFreeze(Instruction &I);
  void lowerInsert(Instruction &I);
  void lowerShuffle(ShuffleVectorInst &I);
  void lowerTotal(CallBase &Call);

  // HexagonLanewise.cpp
  Registers map(Intrinsic::ID ID, ArrayRef<Registers> Vectors,
                Value *Scalar = nullptr);
  void lowerLanewise(Instruction &I);
  void lowerMaskLogic(Instruction &I);
  void lowerComparison(CmpInst &I);
  Registers lowerSelect(Instruction &I);
  Registers lowerExtension(Instruction &I);
  Registers lowerTruncation(Instruction &I);
  Registers findSaturation(Value *Source, Type *To);
  Registers findNarrowOperation(Value *Source, Type *To);
  Registers findShift(Instruction &I);
  Registers multiply(Instruction &I, Value *Addend);
  Registers findOnPairs(Intrinsic::ID ID, ArrayRef<Registers> Operands);
  Registers findSum(Instruction &I);
  Registers findReducingSum(Value *Sum, Value *Terms);

  // HexagonVectorAccesses.cpp
  struct Access;
  Access describe(Instruction &I, Value *Pointer, Align Alignment, Value *Mask);
  Value *getLine(const Access &Whole, Value *Pointer, Value *Mask);
  std::pair<Value *, Value *> splitMask(Value *Mask, Value *Address);
  Value *loadPart(const Access &Whole, unsigned Index);
  void storePart(const Access &Whole, unsigned Index, Value *Reg);
  void lowerLoad(Instruction &I, Value *Pointer, Align Alignment,
                 Value *Mask = nullptr);
  void lowerStore(Instruction &I, Value *Pointer, Align Alignment,
                  Value *Mask = nullptr);

  Function &F;
  const VectorUnit &Unit;
  VectorBuilder B;
  VectorValues Values;
  SmallVector<std::pair<PHINode *, SmallVector<PHINode *, 4>>, 0> Phis;
  /// Where an access goes when its mask leaves nothing to reach.
  Value *Spare = nullptr;
};

} // namespace llvm::Hexagon

#endif
