// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What is plain. In doubt, nothing is.

#include "llvm/CodeGen/ISelCommon/IR/Survey.h"
#include "IntrinsicRules.h"
#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::isel;

static bool isPlainSignature(const FunctionType &Ty,
                             const CommonTargetLowering &TLI) {
  return !Ty.getReturnType()->isAggregateType() &&
         all_of(Ty.subtypes(), [&](Type *Part) {
           return Part->isPointerTy() || TLI.crossesCalls(Part);
         });
}

static bool isPlainIntrinsic(const IntrinsicInst &I,
                             const CommonTargetLowering &TLI) {
  Intrinsic::ID ID = I.getIntrinsicID();
  IntrinsicRule::Kinds Kind = getIntrinsicRule(ID).Kind;
  return Kind != IntrinsicRule::Unknown && Kind != IntrinsicRule::Prepared &&
         !I.getType()->isVectorTy() && !exceedsSelectors(I) &&
         !I.hasFnAttr("trap-func-name") &&
         !TLI.supportsIntrinsic(*I.getCalledFunction());
}

static bool isPlainCall(const CallBase &Call, const CommonTargetLowering &TLI) {
  if (Call.getIntrinsicID())
    return isa<CallInst>(Call) &&
           isPlainIntrinsic(cast<IntrinsicInst>(Call), TLI);
  const FunctionType &Ty = *Call.getFunctionType();
  return !Call.isInlineAsm() && !Call.hasByValArgument() &&
         !isSwift(Call.getCallingConv()) && isPlainSignature(Ty, TLI) &&
         all_of(drop_begin(Call.args(), Ty.getNumParams()),
                [&](const Value *V) { return TLI.crossesCalls(V->getType()); });
}

bool Survey::hasPlainHead(const Function &F, const CommonTargetLowering &TLI) {
  return isPlainSignature(*F.getFunctionType(), TLI) &&
         !isSwift(F.getCallingConv());
}

bool Survey::isPlain(const Instruction &I, const CommonTargetLowering &TLI) {
  if (handlesLargeValue(I))
    return false;
  switch (I.getOpcode()) {
  case Instruction::Load:
    return cast<LoadInst>(I).isSimple();
  case Instruction::Store:
    return cast<StoreInst>(I).isSimple();
  case Instruction::Call:
  case Instruction::Invoke:
    return isPlainCall(cast<CallBase>(I), TLI);
  case Instruction::Br:
    return I.getNumOperands() == 1 || I.getOperand(1) != I.getOperand(2);
  case Instruction::Switch:
    return count(successors(&I), cast<SwitchInst>(I).getDefaultDest()) == 1;
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
  case Instruction::CallBr:
  case Instruction::Fence:
  case Instruction::VAArg:
    return false;
  default:
    return !convertsByBits(I) && !needsWideDivision(I);
  }
}
