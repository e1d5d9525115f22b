// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Cuts IR signatures into parts exactly as SelectionDAGBuilder does, and
// decides tail calls.

#include "llvm/CodeGen/ISelCommon/CPU/CallPlan.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::isel;

static void addFlags(ISD::ArgFlagsTy &Flags, AttributeSet Attrs,
                     const DataLayout &DL) {
  if (!Attrs.hasAttributes())
    return;
  if (Attrs.hasAttribute(Attribute::SExt))
    Flags.setSExt();
  if (Attrs.hasAttribute(Attribute::ZExt))
    Flags.setZExt();
  if (Attrs.hasAttribute(Attribute::SwiftSelf))
    Flags.setSwiftSelf();
  if (Attrs.hasAttribute(Attribute::Nest))
    Flags.setNest();
  if (Attrs.hasAttribute(Attribute::ByVal)) {
    Type *Ty = Attrs.getByValType();
    Flags.setByVal();
    Flags.setByValSize(DL.getTypeAllocSize(Ty));
    Flags.setMemAlign(Attrs.getAlignment().value_or(DL.getABITypeAlign(Ty)));
  }
  if (Attrs.hasAttribute(Attribute::StackAlignment))
    Flags.setMemAlign(*Attrs.getStackAlignment());
}

static void addParts(CallPlan &Plan, const CPUTargetLowering &TLI,
                     const DataLayout &DL, Type *Ty, ISD::ArgFlagsTy Flags,
                     unsigned ArgNo) {
  LLVMContext &Context = Ty->getContext();
  bool IsBlock =
      Ty->isAggregateType() && TLI.functionArgumentNeedsConsecutiveRegisters(
                                   Ty, Plan.Convention, Plan.IsVarArg, DL);
  Flags.setInConsecutiveRegs(IsBlock);
  SmallVector<EVT, 4> Leaves;
  ComputeValueVTs(TLI, DL, Ty, Leaves);
  for (EVT Leaf : Leaves) {
    MVT VT = TLI.getRegisterType(Context, Leaf);
    Flags.setOrigAlign(DL.getABITypeAlign(
        Ty->isAggregateType() ? Leaf.getTypeForEVT(Context) : Ty));
    for (unsigned N = TLI.getNumRegisters(Context, Leaf); N != 0; --N) {
      Plan.Parts.push_back({VT, Flags, ArgNo});
      Flags.setOrigAlign(Align(1));
    }
  }
  if (IsBlock && !Leaves.empty())
    Plan.Parts.back().Flags.setInConsecutiveRegsLast();
}

CallPlan CallPlan::forFormals(const CPUTargetLowering &TLI, const Function &F) {
  const DataLayout &DL = F.getDataLayout();
  CallPlan Plan(F.getCallingConv(), F.isVarArg());
  for (const Argument &Arg : F.args()) {
    ISD::ArgFlagsTy Flags;
    addFlags(Flags, F.getAttributes().getParamAttrs(Arg.getArgNo()), DL);
    addParts(Plan, TLI, DL, Arg.getType(), Flags, Arg.getArgNo());
  }
  TLI.placeArguments(Plan);
  return Plan;
}

CallPlan CallPlan::forArguments(const CPUTargetLowering &TLI,
                                const CallBase &Call) {
  const DataLayout &DL = Call.getDataLayout();
  const Function *Callee = Call.getCalledFunction();
  CallPlan Plan(Call.getCallingConv(), Call.getFunctionType()->isVarArg());
  Plan.NamedArguments = Call.getFunctionType()->getNumParams();
  for (unsigned I = 0, E = Call.arg_size(); I != E; ++I) {
    ISD::ArgFlagsTy Flags;
    if (Callee)
      addFlags(Flags, Callee->getAttributes().getParamAttrs(I), DL);
    addFlags(Flags, Call.getAttributes().getParamAttrs(I), DL);
    addParts(Plan, TLI, DL, Call.getArgOperand(I)->getType(), Flags, I);
  }
  TLI.placeArguments(Plan);
  return Plan;
}

CallPlan CallPlan::forResult(const CPUTargetLowering &TLI, const DataLayout &DL,
                             Type *Ty, CallingConv::ID Convention,
                             bool IsVarArg) {
  CallPlan Plan(Convention, IsVarArg);
  if (!Ty->isVoidTy()) {
    addParts(Plan, TLI, DL, Ty, {}, 0);
    // SelectionDAG gives results no flags, so none may matter.
    for (CallPart &Part : Plan.Parts)
      Part.Flags = {};
    TLI.placeResults(Plan);
  }
  return Plan;
}

static bool holdSameBytes(const CallPart &Formal, const CallPart &Actual) {
  return Formal.Offset == Actual.Offset &&
         Formal.StackBytes == Actual.StackBytes &&
         Formal.Flags.isByVal() == Actual.Flags.isByVal() &&
         Formal.Flags.isSExt() == Actual.Flags.isSExt() &&
         Formal.Flags.isZExt() == Actual.Flags.isZExt();
}

/// Marks each stack part that is one of the caller's own arguments, passed on
/// where it arrived.
static void markPartsInPlace(MutableArrayRef<CallPart> Actuals,
                             ArrayRef<CallPart> Formals, const CallBase &Call) {
  unsigned Piece = 0;
  for (auto [I, Actual] : enumerate(Actuals)) {
    Piece = I != 0 && Actuals[I - 1].ArgNo == Actual.ArgNo ? Piece + 1 : 0;
    const auto *Arg = dyn_cast<Argument>(Call.getArgOperand(Actual.ArgNo));
    if (!Arg)
      continue;
    const CallPart *First = partition_point(
        Formals, [&](const CallPart &P) { return P.ArgNo < Arg->getArgNo(); });
    Actual.InPlace = holdSameBytes(First[Piece], Actual);
  }
}

bool CallPlan::fitTailCall(const MachineFunction &Caller, const CallBase *Call,
                           const CallPlan &Result) {
  const CallPlan &Formals = Caller.getInfo<FunctionInfo>()->getFormals();
  if (Call && StackSize != 0)
    markPartsInPlace(Parts, Formals.Parts, *Call);
  // The prototypes match, so the other parts overwrite their own slots.
  if (Call && Call->isMustTailCall())
    return true;

  // SelectionDAG does not ask this of the call that it makes for memcpy.
  if (Caller.getFunction()
          .getFnAttribute("disable-tail-calls")
          .getValueAsBool())
    return false;
  // A va_list may address unnamed arguments that leaving the frame would lose.
  if (Formals.IsVarArg)
    return false;
  // A linker turns a jump to an absent weak symbol into a no-op.
  const auto *Callee =
      Call ? dyn_cast<GlobalValue>(Call->getCalledOperand()) : nullptr;
  if (Callee && Callee->hasExternalWeakLinkage())
    return false;
  if (any_of(Parts,
             [](const CallPart &P) { return P.StackBytes && !P.InPlace; }))
    return false;

  CallPlan Expected(Formals.Convention, Formals.IsVarArg);
  Expected.Parts = Result.Parts;
  CPUTargetLowering::get(Caller).placeResults(Expected);
  return all_of(zip(Expected.Parts, Result.Parts), [](auto Pair) {
    return std::get<0>(Pair).Regs == std::get<1>(Pair).Regs;
  });
}
