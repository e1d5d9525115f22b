// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A vector unit has no register for booleans: a comparison fills whole lanes.
// This keeps selects and extensions in such lanes. What it leaves is split.

#include "Legalizer.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace isel;

static bool isSelectable(const CmpInst &Compare,
                         const CommonTargetLowering &TLI) {
  Type *Ty = Compare.getOperand(0)->getType();
  return Ty->isVectorTy() && TLI.isStorable(Ty) &&
         (isa<FCmpInst>(Compare)
              ? TLI.selectsVectorOperation(Compare)
              : TLI.isOperationLegal(ISD::SETCC, EVT::getEVT(Ty))) &&
         !all_of(Compare.operand_values(), IsaPred<Constant>);
}

static Type *getMaskType(const CmpInst &Compare) {
  return VectorType::getInteger(
      cast<VectorType>(Compare.getOperand(0)->getType()));
}

bool isel::isLaneMask(const Instruction &I, const CommonTargetLowering &TLI) {
  if (!I.getType()->isVectorTy() || !TLI.hasVectorUnit())
    return false;
  const auto *Compare =
      dyn_cast<CmpInst>(isa<SExtInst>(I) ? I.getOperand(0) : &I);
  return Compare && Compare->hasOneUse() &&
         isa<SExtInst>(Compare->user_back()) && isSelectable(*Compare, TLI) &&
         Compare->user_back()->getType() == getMaskType(*Compare);
}

static bool canWiden(const Value *Mask, const CommonTargetLowering &TLI,
                     unsigned Depth = 3) {
  if (const auto *Compare = dyn_cast<CmpInst>(Mask))
    return isSelectable(*Compare, TLI);
  const auto *Logic = dyn_cast<BinaryOperator>(Mask);
  return isa<Constant>(Mask) ||
         (Logic && Logic->isBitwiseLogicOp() && Depth != 0 &&
          all_of(Logic->operand_values(), [&](const Value *Op) {
            return canWiden(Op, TLI, Depth - 1);
          }));
}

static Value *widen(IRBuilderBase &B, Value *Mask, Type *Ty) {
  if (auto *Compare = dyn_cast<CmpInst>(Mask))
    return B.CreateSExtOrTrunc(
        B.CreateSExt(B.Insert(Compare->clone()), getMaskType(*Compare)), Ty);
  auto *Logic = dyn_cast<BinaryOperator>(Mask);
  if (!Logic)
    return B.CreateSExt(Mask, Ty);
  Value *First = widen(B, Logic->getOperand(0), Ty);
  return B.CreateBinOp(Logic->getOpcode(), First,
                       widen(B, Logic->getOperand(1), Ty));
}

void isel::widenMasks(Function &F, const CommonTargetLowering &TLI) {
  SmallVector<WeakTrackingVH, 16> Replaced;
  for (Instruction &I : instructions(F)) {
    if (!isa<SelectInst, SExtInst, ZExtInst>(I) || !I.getType()->isVectorTy() ||
        !TLI.isStorable(I.getType()))
      continue;
    Value *Mask = I.getOperand(0);
    if (!Mask->getType()->isVectorTy() ||
        Mask->getType()->getScalarSizeInBits() != 1 || isLaneMask(I, TLI) ||
        !canWiden(Mask, TLI))
      continue;
    IRBuilder<> B(&I);
    Type *Ty = VectorType::getInteger(cast<VectorType>(I.getType()));
    Value *Result = widen(B, Mask, Ty);
    if (isa<ZExtInst>(I)) {
      Result = B.CreateAnd(Result, 1);
    } else if (isa<SelectInst>(I)) {
      // Poison in a lane that is not chosen must not spread.
      auto Bits = [&](unsigned Index) {
        return B.CreateBitCast(B.CreateFreeze(I.getOperand(Index)), Ty);
      };
      Value *Chosen = B.CreateAnd(Bits(1), Result), *Other = Bits(2);
      Result = B.CreateBitCast(
          B.CreateOr(Chosen, B.CreateAnd(Other, B.CreateNot(Result))),
          I.getType());
    }
    I.replaceAllUsesWith(Result);
    Replaced.push_back(&I);
  }
  RecursivelyDeleteTriviallyDeadInstructions(Replaced);
}
