// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The stages of the IR legalizer. Each may leave work for the others, and the
// pass repeats them until none is left.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_IR_LEGALIZER_LEGALIZER_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_IR_LEGALIZER_LEGALIZER_H

#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::isel {

/// Rewrites operations that the target lacks in terms of simpler ones, at any
/// scalar type. Each expand function returns what replaces the instruction: the
/// instruction itself if it was changed in place, or null if it is legal.
class OperationExpander {
public:
  OperationExpander(Function &F, const CommonTargetLowering &TLI,
                    SmallVectorImpl<WeakVH> &Created);

  /// Whether expand() could have anything to do. Cheap.
  static bool isCandidate(const Instruction &I);
  bool expand(Instruction &I);
  /// Whether instructions were made that are not in the Created list.
  bool needsRescan() const { return Rescan; }

private:
  Value *dispatch(Instruction &I);
  Value *expandIntrinsic(IntrinsicInst &I);
  Value *narrowOperands(Instruction &I);
  Value *narrowSwitch(SwitchInst &I);
  bool isLegal(unsigned Node, Type *Ty) const;
  Value *call(RTLIB::Libcall Routine, Type *ResultTy, ArrayRef<Value *> Args);
  Value *makePair(Type *Ty, Value *First, Value *Second);

  // ExpandIntegers.cpp
  Value *expandDivision(BinaryOperator &I);
  Value *divideByConstant(Value *Dividend, const APInt &Divisor, bool Signed);
  Value *expandIntegerIntrinsic(IntrinsicInst &I);
  Value *expandBitCount(Intrinsic::ID ID, Value *V);
  Value *expandReversal(Intrinsic::ID ID, Value *V);
  Value *expandRotation(IntrinsicInst &I);
  std::pair<Value *, Value *> computeOverflow(Instruction::BinaryOps Op,
                                              bool Signed, Value *L, Value *R);
  Value *saturate(Instruction::BinaryOps Op, bool Signed, Value *L, Value *R);

  // ExpandFloats.cpp
  Value *expandFloatArithmetic(Instruction &I);
  Value *expandFloatCompare(FCmpInst &I);
  Value *expandFloatResize(CastInst &I);
  Value *expandFloatConversion(CastInst &I);
  Value *expandFloatIntrinsic(IntrinsicInst &I, RTLIB::Libcall Routine);
  Value *expandClassTest(Value *V, FPClassTest Test);
  Value *roundToOdd(Value *Rounded, Value *IsInexact, Value *IsTooLarge);
  Value *roundToBFloat(Value *V);
  Value *expandHalfFMA(IntrinsicInst &I);
  Value *promoteHalf(Instruction &I);
  Value *getBits(Value *V);

  // ExpandMemory.cpp
  Value *expandAccess(Instruction &I);
  Value *expandMemoryIntrinsic(MemIntrinsic &I);

  Function &F;
  const DataLayout &DL;
  const CommonTargetLowering &TLI;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B;
  bool Rescan = false;
};

/// Whether \p I works on the lanes of storable vectors, and is not selected.
bool lacksVectorOperation(const Instruction &I,
                          const CommonTargetLowering &TLI);
/// Whether \p I is a comparison of vectors, or its one user, which extends it
/// to fill their lanes. A vector unit selects the two as one.
bool isLaneMask(const Instruction &I, const CommonTargetLowering &TLI);
/// Puts vectors of booleans in that form, where that is easy.
void widenMasks(Function &F, const CommonTargetLowering &TLI);

/// Splits vectors that have no register, the vector operations that the target
/// lacks, and aggregates with a member that is not storable, into scalars.
void splitVectors(Function &F, const CommonTargetLowering &TLI);
/// Turns odd and wide integers, and floats that have no register of their size,
/// into words.
void splitIntegers(Function &F, const CommonTargetLowering &TLI);

} // namespace llvm::isel

#endif
