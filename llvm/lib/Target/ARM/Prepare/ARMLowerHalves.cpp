// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// NEON's vectors of halves and of bfloats are no legal types. They move as
// integers, and their arithmetic is calls to its instructions. What is left is
// done lane by lane.

#include "ARM.h"
#include "Prepare/ARMCallBuilder.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::ARM;

static bool isHalves(const Value *V) {
  Type *Ty = V->getType();
  return Ty->isVectorTy() && Ty->getScalarType()->is16bitFPTy() &&
         is_contained({4U, 8U}, cast<FixedVectorType>(Ty)->getNumElements());
}

static Type *asIntegers(Type *Ty) {
  return Ty->getScalarType()->is16bitFPTy()
             ? Ty->getWithNewType(Type::getInt16Ty(Ty->getContext()))
             : Ty;
}

/// The same instruction, on integers.
static Value *move(CallBuilder &B, Instruction &I) {
  Instruction *Twin = I.clone();
  Twin->mutateType(asIntegers(I.getType()));
  auto *Phi = dyn_cast<PHINode>(Twin);
  for (Use &Op : Twin->operands()) {
    if (!Phi) {
      Op.set(B.CreateBitCast(Op, asIntegers(Op->getType())));
      continue;
    }
    B.SetInsertPoint(Phi->getIncomingBlock(Op)->getTerminator());
    Phi->setIncomingValueForBlock(B.GetInsertBlock(),
                                  B.CreateBitCast(Op, Phi->getType()));
  }
  Twin->clearSubclassOptionalData();
  Twin->setMetadata(LLVMContext::MD_fpmath, nullptr);
  Twin->insertBefore(&I);
  if (Phi)
    B.SetInsertPoint(I.getParent()->getFirstInsertionPt());
  return B.CreateBitCast(Twin, I.getType());
}

/// The family for \p I, and whether its operands trade places.
static std::optional<std::pair<unsigned, bool>>
findFamily(const Instruction &I) {
  using namespace Family;
  constexpr std::pair<unsigned, unsigned> Operations[] = {
      {Instruction::FAdd, VADD},    {Instruction::FSub, VSUB},
      {Instruction::FMul, VMUL},    {Instruction::FNeg, VNEG},
      {Instruction::SIToFP, VSITO}, {Instruction::UIToFP, VUITO},
      {Instruction::FPToSI, VTOSI}, {Instruction::FPToUI, VTOUI}};
  constexpr std::pair<unsigned, unsigned> Comparisons[] = {
      {CmpInst::FCMP_OEQ, VCEQ},
      {CmpInst::FCMP_OGE, VCGEs},
      {CmpInst::FCMP_OGT, VCGTs}};
  const auto *Compare = dyn_cast<FCmpInst>(&I);
  for (auto [Key, Kin] :
       Compare ? ArrayRef(Comparisons) : ArrayRef(Operations)) {
    if (Key == (Compare ? Compare->getPredicate() : I.getOpcode()))
      return std::pair(Kin, false);
    if (Compare && Key == Compare->getSwappedPredicate())
      return std::pair(Kin, true);
  }
  return std::nullopt;
}

static Value *compute(CallBuilder &B, Instruction &I) {
  auto Found = findFamily(I);
  if (!Found)
    return nullptr;
  Type *From = I.getOperand(0)->getType(),
       *To = isa<CmpInst>(I) ? From : I.getType();
  unsigned Opcode = From->getScalarSizeInBits() == To->getScalarSizeInBits() &&
                            !From->getScalarType()->isBFloatTy()
                        ? Family::find(Found->first, MVT::getVT(To))
                        : 0;
  if (!Opcode || !B.ST.has(Opcode))
    return nullptr;
  SmallVector<Value *, 2> Operands;
  for (Value *Op : I.operands())
    Operands.insert(Found->second ? Operands.begin() : Operands.end(),
                    B.toRegister(Op));
  Value *Reg = B.call(Opcode, Operands);
  if (!isa<CmpInst>(I))
    return B.CreateBitCast(Reg, To);
  Value *Lanes = B.CreateBitCast(Reg, asIntegers(To));
  for (User *U : I.users())
    if (isa<SExtInst>(U) && U->getType() == Lanes->getType())
      U->replaceAllUsesWith(Lanes);
  return B.CreateIsNeg(Lanes);
}

static Value *lower(CallBuilder &B, Instruction &I) {
  bool HasHalves = isHalves(&I) || any_of(I.operand_values(), isHalves);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    using namespace Intrinsic;
    // These have a scalar in a register of the unit.
    bool HasScalar =
        is_contained({arm_neon_sha1c, arm_neon_sha1m, arm_neon_sha1p,
                      arm_neon_sha1h, arm_neon_vcvtbfp2bf},
                     Call->getIntrinsicID());
    const isel::IntrinsicRow *Row =
        HasHalves || HasScalar
            ? B.ST.getTargetLowering()->getIntrinsics().find(*Call)
            : nullptr;
    return Row ? B.callRow(*Row, *Call) : nullptr;
  }
  if (!HasHalves)
    return nullptr;
  return isa<LoadInst, StoreInst, PHINode, SelectInst, FreezeInst,
             ShuffleVectorInst, InsertElementInst, ExtractElementInst>(I)
             ? move(B, I)
             : compute(B, I);
}

bool ARM::lowerHalves(Function &F, const ARMSubtarget &ST) {
  CallBuilder B(F, ST);
  bool Changed = EliminateUnreachableBlocks(F);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    B.SetInsertPoint(&I);
    if (Value *Result = lower(B, I)) {
      I.replaceAllUsesWith(Result);
      I.eraseFromParent();
      Changed = true;
    }
  }

  // Casts by way of halves are joined.
  SmallVector<WeakTrackingVH, 0> Spent;
  for (Instruction &I : instructions(F)) {
    if (auto *Read = dyn_cast<ExtractValueInst>(&I); Read && isHalves(Read))
      if (Value *Member = FindInsertedValue(Read->getAggregateOperand(),
                                            Read->getIndices())) {
        Read->replaceAllUsesWith(Member);
        Spent.push_back(Read);
      }
  }
  for (Instruction &I : instructions(F))
    while (isa<BitCastInst>(I) && isa<BitCastInst>(I.getOperand(0)) &&
           isHalves(I.getOperand(0))) {
      Spent.push_back(I.getOperand(0));
      I.setOperand(0, cast<Instruction>(I.getOperand(0))->getOperand(0));
    }
  Changed |= !Spent.empty();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Spent);
  B.eraseUnused();
  return Changed;
}
