// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives vector IR the forms that MVE has instructions for.

#include "MVE/ARMVectorLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::ARM;
using namespace llvm::PatternMatch;

static Value *divide(IRBuilderBase &B, Instruction &I) {
  const APInt *Divisor = nullptr;
  if (!canDivide(I.getType()) || !match(I.getOperand(1), m_APInt(Divisor)))
    return nullptr;
  bool Signed =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  Value *X = I.getOperand(0);
  Value *Quotient = isel::divideByConstant(
      B, X, *Divisor, Signed, [&](Value *V, const APInt &Factor) {
        return B.CreateIntrinsic(
            I.getType(), Intrinsic::arm_mve_vmulh,
            {V, ConstantInt::get(I.getType(), Factor), B.getInt32(!Signed)});
      });
  return Quotient && (I.getOpcode() == Instruction::SRem ||
                      I.getOpcode() == Instruction::URem)
             ? B.CreateSub(X, B.CreateMul(Quotient, I.getOperand(1)))
             : Quotient;
}

/// The optimizer adds nothing to the lanes that are off, where a predicate can
/// leave them alone.
static Value *chooseLast(IRBuilderBase &B, BinaryOperator &I) {
  Constant *Identity = ConstantExpr::getBinOpIdentity(
      I.getOpcode(), I.getType(), /*AllowRHSConstant=*/true);
  bool IgnoresSign = isa<FPMathOperator>(I) && I.hasNoSignedZeros() &&
                     Identity && Identity->isZeroValue();
  for (unsigned Index = 1 + I.isCommutative(); Index-- != 0;) {
    Value *Mask = nullptr, *Chosen = nullptr, *Other = I.getOperand(Index);
    Constant *Rest = nullptr;
    if (!match(I.getOperand(!Index),
               m_OneUse(m_Select(m_Value(Mask), m_Value(Chosen),
                                 m_Constant(Rest)))) ||
        !Mask->getType()->isVectorTy() ||
        !(Rest == Identity || (IgnoresSign && Rest->isZeroValue())))
      continue;
    auto *Whole =
        BinaryOperator::CreateWithCopiedFlags(I.getOpcode(), Other, Chosen, &I);
    return B.CreateSelect(Mask, B.Insert(Whole), Other);
  }
  return nullptr;
}

static Value *reshape(IRBuilderBase &B, Instruction &I) {
  // A single's lane is a register already.
  if (match(&I, m_Intrinsic<Intrinsic::vector_reduce_fadd>()) &&
      I.getType()->isFloatTy())
    return getOrderedReduction(B, I.getOperand(0), I.getOperand(1),
                               Instruction::FAdd);
  if (!isa<BinaryOperator>(I) || pack(&I).Bits < 8)
    return nullptr;
  return I.isIntDivRem() ? divide(B, I)
                         : chooseLast(B, cast<BinaryOperator>(I));
}

void ARM::reshapeVectors(Function &F) {
  SmallVector<WeakTrackingVH, 0> Spent;
  IRBuilder<> B(F.getContext());
  for (Instruction &I : instructions(F)) {
    B.SetInsertPoint(&I);
    if (Value *Result = reshape(B, I)) {
      I.replaceAllUsesWith(Result);
      Spent.push_back(&I);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Spent);
}
