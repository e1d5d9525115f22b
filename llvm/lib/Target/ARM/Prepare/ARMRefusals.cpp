// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a function may ask for that its core lacks, or that the ABI has no way
// to do.

#include "ARMSubtarget.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

/// Neither state can read the other's stack.
static std::string checkCrossing(const isel::CallPlan &Plan, Type *Result,
                                 AttributeList Attrs,
                                 const ARMTargetLowering &TLI,
                                 const DataLayout &DL) {
  if (Plan.IsVarArg || Plan.StackSize)
    return " with arguments on the stack";
  if (Attrs.hasAttrSomewhere(Attribute::StructRet) ||
      !TLI.returnsInRegisters(Result, Plan.Convention, false, DL))
    return " with a result in memory";
  return {};
}

std::string ARMTargetLowering::findUnsupported(const Function &F) const {
  auto OnCore = [&](StringRef What) {
    return "on " + ARM::getCoreName(ST) + ", " + What.str();
  };
  if (ARMFrameLowering::isHandler(F, ST)) {
    if (F.arg_size() || F.isVarArg() || !F.getReturnType()->isVoidTy())
      return "an interrupt handler with arguments or a result";
    if (ST.isThumb1())
      return OnCore("an interrupt handler in Thumb");
  }
  if ((ARMFrameLowering::maySign(F) || ARMFrameLowering::marksTargets(F)) &&
      (!ST.isMClass() || ST.isThumb1()))
    return OnCore("branch protection");
  if (F.hasFnAttribute("cmse_nonsecure_entry")) {
    if (!ST.has(ARM::BXNS))
      return OnCore("a secure entry function");
    if (std::string Fault = checkCrossing(isel::CallPlan::forFormals(*this, F),
                                          F.getReturnType(), F.getAttributes(),
                                          *this, F.getDataLayout());
        !Fault.empty())
      return "a secure entry function" + Fault;
  }
  return ST.getUnsupported();
}

std::string ARMTargetLowering::findUnsupported(const Instruction &I) const {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return {};
  bool IsNonSecure = Call->getAttributes().hasFnAttr("cmse_nonsecure_call");
  if (Call->isMustTailCall() &&
      (IsNonSecure || I.getFunction()->hasFnAttribute("cmse_nonsecure_entry")))
    return "a tail call between security states";
  if (!IsNonSecure)
    return {};
  if (!ST.has(ARM::BLXNS))
    return "on " + ARM::getCoreName(ST) + ", a non-secure call";
  std::string Fault =
      checkCrossing(isel::CallPlan::forArguments(*this, *Call), I.getType(),
                    Call->getAttributes(), *this, I.getDataLayout());
  return Fault.empty() ? Fault : "a non-secure call" + Fault;
}
