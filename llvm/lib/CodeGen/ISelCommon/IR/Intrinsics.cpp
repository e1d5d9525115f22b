// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the intrinsics that are plain IR on every target.

#include "IntrinsicRules.h"
#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::isel;

/// Makes a trap the call that -ftrap-function asks for.
static void callForTrap(IntrinsicInst &I, StringRef Name) {
  FunctionCallee Handler =
      I.getModule()->getOrInsertFunction(Name, I.getFunctionType());
  CallInst *Call =
      IRBuilder<>(&I).CreateCall(Handler, SmallVector<Value *, 1>(I.args()));
  if (I.arg_size())
    Call->addParamAttr(0, Attribute::ZExt);
  I.eraseFromParent();
}

void isel::expandPreparedIntrinsic(IntrinsicInst &I,
                                   const CommonTargetLowering &TLI) {
  Intrinsic::ID ID = I.getIntrinsicID();
  if (is_contained(
          {Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::ubsantrap}, ID) &&
      I.hasFnAttr("trap-func-name")) {
    callForTrap(I, I.getFnAttr("trap-func-name").getValueAsString());
    return;
  }
  if ((getIntrinsicRule(ID).Kind != IntrinsicRule::Prepared &&
       !exceedsSelectors(I)) ||
      TLI.supportsIntrinsic(*I.getCalledFunction()))
    return;
  IRBuilder<> B(&I);
  Value *Result = nullptr;
  switch (ID) {
  case Intrinsic::clear_cache:
    B.CreateCall(I.getModule()->getOrInsertFunction("__clear_cache",
                                                    I.getFunctionType()),
                 {I.getOperand(0), I.getOperand(1)});
    break;
  case Intrinsic::vaend:
    break;
  case Intrinsic::readcyclecounter:
  case Intrinsic::readsteadycounter:
    // A target with no counter reads zero.
    Result = Constant::getNullValue(I.getType());
    break;
  default:
    Result = expandArithmetic(B, I);
  }
  if (Result)
    I.replaceAllUsesWith(Result);
  I.eraseFromParent();
}
