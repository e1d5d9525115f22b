// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a function may ask for that its core lacks, or that the ABI has no way
// to do.

#include "ARMSubtarget.h"
#include "MVE/ARMVectorUnit.h"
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

static std::string checkSwiftCall(const CallBase &Call,
                                  const ARMTargetLowering &TLI) {
  CallingConv::ID Convention = Call.getCallingConv();
  if (!isel::isSwift(Convention))
    return {};
  auto Has = [&](Attribute::AttrKind Kind) {
    return Call.getAttributes().hasAttrSomewhere(Kind);
  };
  if (Convention == CallingConv::Swift)
    return Call.isMustTailCall() &&
                   (Has(Attribute::SwiftSelf) || Has(Attribute::SwiftError))
               ? "musttail with Swift's context or error"
               : "";
  // The callee would have to pop them.
  return isel::CallPlan::forArguments(TLI, Call).StackSize
             ? "swifttailcc with arguments on the stack"
             : "";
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
  if (F.getCallingConv() == CallingConv::SwiftTail &&
      isel::CallPlan::forFormals(*this, F).StackSize)
    return "swifttailcc with arguments on the stack";
  if (F.getCallingConv() == CallingConv::SwiftTail &&
      F.getAttributes().hasAttrSomewhere(Attribute::SwiftError))
    return "swifttailcc with an error";
  if (isel::isSwift(F.getCallingConv()) && ARMFrameLowering::maySign(F))
    return "a signed return address in a Swift function";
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

bool ARMTargetLowering::supportsIntrinsic(const Function &Callee) const {
  using namespace Intrinsic;
  ID Own = Callee.getIntrinsicID();
  // Upstream's pass has taken apart the accesses that MVE lacks.
  if (ST.hasMVE() &&
      is_contained({masked_load, masked_store, masked_gather, masked_scatter},
                   Own))
    return true;
  if (ST.hasMVE() && Own == get_active_lane_mask)
    return Callee.getArg(0)->getType()->isIntegerTy(32) &&
           ARM::Packing::of(Callee.getReturnType());
  return Own == get_rounding || Own == set_rounding ||
         CPUTargetLowering::supportsIntrinsic(Callee);
}

/// Names the core and what it lacks for one of ARM's intrinsics.
static std::string checkIntrinsic(const CallBase &Call,
                                  const ARMSubtarget &ST) {
  const isel::IntrinsicTable &Table = ST.getTargetLowering()->getIntrinsics();
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isTargetIntrinsic() || Table.find(Call))
    return {};
  isel::IntrinsicCall Use(Call);
  const char *Lack = nullptr;
  for (const isel::IntrinsicRow &Row : Table.getRows(Use.ID)) {
    if (Row.Type != MVT::Other && Use.getType(Row.Keyed) != Row.Type)
      continue;
    if (Row.Test(ST, Row.Opcode))
      return {};
    Lack = ST.getCore().findLack(ST.getInstrInfo()->get(
        ST.isThumb() ? ARM::getFirstTwin(Row.Opcode) : Row.Opcode));
    if (!Lack)
      Lack = !ST.hasVFP() && Row.What != StringRef("NEON")
                 ? "a floating-point unit"
             : ST.hasFeature(ARM::FeatureMVE) ? "little-endian MVE"
                                              : Row.What;
  }
  return Lack ? ("on " + ARM::getCoreName(ST) + ", which lacks " + Lack +
                 ", the intrinsic " + Callee->getName())
                    .str()
              : "";
}

std::string ARMTargetLowering::findUnsupported(const Instruction &I) const {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return {};
  if (std::string Fault = checkIntrinsic(*Call, ST); !Fault.empty())
    return Fault;
  bool IsNonSecure = Call->getAttributes().hasFnAttr("cmse_nonsecure_call");
  if (Call->isMustTailCall() &&
      (IsNonSecure || I.getFunction()->hasFnAttribute("cmse_nonsecure_entry")))
    return "a tail call between security states";
  if (Call->isMustTailCall() && ARMFrameLowering::maySign(*I.getFunction()) &&
      (Call->isIndirectCall() || ST.hasFeature(ARM::FeatureLongCalls)) &&
      any_of(isel::CallPlan::forArguments(*this, *Call).Parts,
             [](const isel::CallPart &Part) {
               return is_contained(Part.Regs, ARM::R3);
             }))
    return "with a signed return address, musttail through a register with "
           "four words of arguments";
  if (std::string Fault = checkSwiftCall(*Call, *this); !Fault.empty())
    return Fault;
  if (Call->getIntrinsicID() == Intrinsic::set_rounding && !ST.hasVFP())
    return "without a floating-point unit, setting the rounding mode";
  if (!IsNonSecure)
    return {};
  if (!ST.has(ARM::BLXNS))
    return "on " + ARM::getCoreName(ST) + ", a non-secure call";
  std::string Fault =
      checkCrossing(isel::CallPlan::forArguments(*this, *Call), I.getType(),
                    Call->getAttributes(), *this, I.getDataLayout());
  return Fault.empty() ? Fault : "a non-secure call" + Fault;
}
