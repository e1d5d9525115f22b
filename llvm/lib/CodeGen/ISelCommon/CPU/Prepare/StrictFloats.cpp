// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Constrained floating point. Each operation is the ordinary one, between
// volatile accesses to its operands and its result. Nothing can then fold it,
// drop it, or move it past a call or an assembly statement that uses the unit's
// modes or flags.

#include "../../IR/Prepare.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

static Value *hold(IRBuilderBase &B, Value *V) {
  Function &F = *B.GetInsertBlock()->getParent();
  Type *Ty = V->getType();
  Value *Slot =
      isel::createTemporary(F, Ty, F.getDataLayout().getABITypeAlign(Ty));
  B.CreateStore(V, Slot, /*isVolatile=*/true);
  return B.CreateLoad(Ty, Slot, /*isVolatile=*/true);
}

/// Ordinary comparisons are quiet. Infinity times zero is as invalid as a
/// signalling one of a NaN.
static void signalIfUnordered(IRBuilderBase &B, Value *Left, Value *Right) {
  Type *Ty = Left->getType()->getWithNewType(B.getFloatTy());
  Constant *Zero = ConstantFP::getZero(Ty);
  Value *Factor = B.CreateSelect(B.CreateFCmpUNO(Left, Right),
                                 ConstantFP::getInfinity(Ty), Zero);
  hold(B, B.CreateFMul(hold(B, Factor), hold(B, Zero)));
}

static Value *compute(IRBuilderBase &B, const ConstrainedFPIntrinsic &I,
                      ArrayRef<Value *> Args) {
  auto Operate = [&](unsigned Opcode) {
    return Instruction::isCast(Opcode)
               ? isel::convert(B, Instruction::CastOps(Opcode), Args[0],
                               I.getType())
               : B.CreateNAryOp(Opcode, Args);
  };
  if (const auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&I)) {
    if (Compare->isSignaling())
      signalIfUnordered(B, Args[0], Args[1]);
    return B.CreateFCmp(Compare->getPredicate(), Args[0], Args[1]);
  }
  switch (I.getIntrinsicID()) {
#define CMP_INSTRUCTION(...)
#define INSTRUCTION(Name, Count, Rounds, ID)                                   \
  case Intrinsic::ID:                                                          \
    return Operate(Instruction::Name);
#define FUNCTION(Name, Count, Rounds, ID)                                      \
  case Intrinsic::ID:                                                          \
    return B.CreateIntrinsic(I.getType(), Intrinsic::Name, Args);
#include "llvm/IR/ConstrainedOps.def"
  default:
    llvm_unreachable("not a constrained intrinsic");
  }
}

void isel::lowerStrictFloat(ConstrainedFPIntrinsic &I,
                            const CommonTargetLowering &TLI) {
  IRBuilder<> B(&I);
  SmallVector<Value *, 3> Args;
  for (unsigned N = 0; N != I.getNonMetadataArgCount(); ++N)
    Args.push_back(hold(B, I.getArgOperand(N)));
  Value *Result = compute(B, I, Args);
  I.replaceAllUsesWith(hold(B, Result));
  I.eraseFromParent();
  if (auto *Ordinary = dyn_cast<IntrinsicInst>(Result))
    expandPreparedIntrinsic(*Ordinary, TLI);
}
