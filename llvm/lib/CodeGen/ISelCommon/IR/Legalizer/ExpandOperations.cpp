// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Decides which operations need expanding, and hands each to its subject.

#include "../IntrinsicRules.h"
#include "../Prepare.h"
#include "Legalizer.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::isel;

OperationExpander::OperationExpander(Function &F,
                                     const CommonTargetLowering &TLI,
                                     SmallVectorImpl<WeakVH> &Created)
    : F(F), DL(F.getDataLayout()), TLI(TLI),
      B(F.getContext(), ConstantFolder(),
        IRBuilderCallbackInserter(
            [&Created](Instruction *I) { Created.push_back(I); })) {}

static bool hasOddIntegerOperand(const Instruction &I) {
  return any_of(I.operand_values(), [](const Value *V) {
    return V->getType()->isIntegerTy() && !V->getType()->isIntegerTy(32);
  });
}

bool OperationExpander::isCandidate(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
  case Instruction::Store: {
    auto &Access = const_cast<Instruction &>(I);
    Type *Ty = getLoadStoreType(&Access);
    uint64_t AlignBits = getLoadStoreAlignment(&Access).value() * 8;
    return Ty->isAggregateType() ||
           AlignBits < I.getDataLayout().getTypeSizeInBits(Ty);
  }
  case Instruction::GetElementPtr:
  case Instruction::Alloca:
    return hasOddIntegerOperand(I);
  case Instruction::Call:
    return isa<IntrinsicInst>(I) &&
           !cast<CallInst>(I).getCalledFunction()->isTargetIntrinsic();
  case Instruction::Switch:
  case Instruction::IntToPtr:
  case Instruction::PtrToInt:
  case Instruction::FCmp:
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return true;
  default:
    return I.isIntDivRem() || I.getType()->isFloatingPointTy();
  }
}

bool OperationExpander::expand(Instruction &I) {
  // Vectors come back here as scalars.
  auto IsVector = [](const Value *V) { return V->getType()->isVectorTy(); };
  if ((IsVector(&I) || any_of(I.operand_values(), IsVector)) &&
      (!isa<LoadInst, StoreInst>(I) || !TLI.isStorable(getLoadStoreType(&I))))
    return false;
  B.SetInsertPoint(&I);
  Value *Result = TLI.expandOperation(I, B);
  if (!Result)
    Result = dispatch(I);
  if (Result && Result != &I) {
    if (!I.getType()->isVoidTy())
      I.replaceAllUsesWith(Result);
    I.eraseFromParent();
    Rescan |= isa<ConstantExpr, ConstantAggregate>(Result);
  }
  return Result;
}

Value *OperationExpander::dispatch(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
  case Instruction::Store:
    return expandAccess(I);
  case Instruction::GetElementPtr:
  case Instruction::Alloca:
  case Instruction::IntToPtr:
  case Instruction::PtrToInt:
    return narrowOperands(I);
  case Instruction::Switch:
    return narrowSwitch(cast<SwitchInst>(I));
  case Instruction::SDiv:
  case Instruction::UDiv:
  case Instruction::SRem:
  case Instruction::URem:
    return expandDivision(cast<BinaryOperator>(I));
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv:
  case Instruction::FRem:
  case Instruction::FNeg:
    return expandFloatArithmetic(I);
  case Instruction::FCmp:
    return expandFloatCompare(cast<FCmpInst>(I));
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return expandFloatResize(cast<CastInst>(I));
  case Instruction::FPToSI:
  case Instruction::FPToUI:
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return expandFloatConversion(cast<CastInst>(I));
  default:
    auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
    return Intrinsic ? expandIntrinsic(*Intrinsic) : nullptr;
  }
}

Value *OperationExpander::expandIntrinsic(IntrinsicInst &I) {
  IntrinsicRule Rule = getIntrinsicRule(I.getIntrinsicID());
  if (Rule.Kind == IntrinsicRule::Hint)
    return PoisonValue::get(B.getPtrTy());
  if (Rule.Kind == IntrinsicRule::Identity)
    return I.getOperand(0);
  if (Rule.Kind != IntrinsicRule::Operation ||
      (Rule.Node && isLegal(Rule.Node, I.getType())))
    return nullptr;

  switch (I.getIntrinsicID()) {
  case Intrinsic::ubsantrap:
    return B.CreateIntrinsic(Intrinsic::trap, {}, {});
  case Intrinsic::allow_runtime_check:
  case Intrinsic::allow_ubsan_check:
    return B.getTrue();
  case Intrinsic::ptrmask: {
    Value *Mask = I.getOperand(1);
    Value *Bits = B.CreatePtrToInt(I.getOperand(0), Mask->getType());
    return B.CreateIntToPtr(B.CreateAnd(Bits, Mask), I.getType());
  }
  default:
    if (auto *Memory = dyn_cast<MemIntrinsic>(&I))
      return expandMemoryIntrinsic(*Memory);
    if (I.getType()->isFloatingPointTy() ||
        I.getOperand(0)->getType()->isFloatingPointTy())
      return expandFloatIntrinsic(I, Rule.Routine);
    return expandIntegerIntrinsic(I);
  }
}

/// Gives indices, sizes and addresses the width of a pointer.
Value *OperationExpander::narrowOperands(Instruction &I) {
  Type *Word = DL.getIntPtrType(
      (isa<PtrToIntInst>(I) ? I.getOperand(0) : &I)->getType());
  if (isa<PtrToIntInst>(I))
    return I.getType() == Word
               ? nullptr
               : B.CreateZExtOrTrunc(
                     B.Insert(new PtrToIntInst(I.getOperand(0), Word)),
                     I.getType());
  // A struct's field is named by an i32 at every pointer width.
  for (Use &Op : I.operands())
    if (Op->getType()->isIntegerTy() &&
        (isa<IntToPtrInst>(I) || !isa<ConstantInt>(Op) ||
         !Op->getType()->isIntegerTy(32)))
      Op.set(B.CreateIntCast(Op, Word, isa<GetElementPtrInst>(I)));
  return &I;
}

/// Makes a switch on an odd or multi-register integer one on a word.
Value *OperationExpander::narrowSwitch(SwitchInst &I) {
  Value *Old = I.getCondition();
  Type *Ty = Old->getType();
  unsigned Bits = Ty->getIntegerBitWidth();
  if (Bits <= 32 && TLI.isStorable(Ty))
    return nullptr;

  Value *New = nullptr;
  if (all_of(I.cases(), [](SwitchInst::CaseHandle Case) {
        const APInt &Value = Case.getCaseValue()->getValue();
        return Value.isSignedIntN(32) && Value.getSExtValue() != INT32_MIN;
      })) {
    // No case is INT32_MIN, so that stands for all values beyond a word.
    New = B.CreateSExtOrTrunc(Old, B.getInt32Ty());
    if (Bits > 32)
      New = B.CreateSelect(B.CreateICmpEQ(B.CreateSExt(New, Ty), Old), New,
                           B.getInt32(INT32_MIN));
    for (SwitchInst::CaseHandle Case : I.cases())
      Case.setValue(B.getInt32(Case.getCaseValue()->getSExtValue()));
  } else {
    New = B.getInt32(I.getNumCases());
    for (SwitchInst::CaseHandle Case : I.cases()) {
      ConstantInt *Index = B.getInt32(Case.getCaseIndex());
      New =
          B.CreateSelect(B.CreateICmpEQ(Old, Case.getCaseValue()), Index, New);
      Case.setValue(Index);
    }
  }
  I.setCondition(New);
  return &I;
}

bool OperationExpander::isLegal(unsigned Node, Type *Ty) const {
  return TLI.isOperationLegal(Node, EVT::getEVT(Ty));
}

Value *OperationExpander::makePair(Type *Ty, Value *First, Value *Second) {
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(Ty), First, 0), Second, 1);
}

Value *OperationExpander::call(RTLIB::Libcall Routine, Type *ResultTy,
                               ArrayRef<Value *> Args) {
  const char *Name =
      Routine == RTLIB::UNKNOWN_LIBCALL ? nullptr : TLI.getLibcallName(Routine);
  if (!Name) {
    const Instruction &I = *B.GetInsertPoint();
    diagnose(F,
             "the run-time library has no routine for this " +
                 (isa<IntrinsicInst>(I)
                      ? cast<CallInst>(I).getCalledOperand()->getName()
                      : I.getOpcodeName()),
             B.getCurrentDebugLocation());
    return Constant::getNullValue(ResultTy);
  }

  auto CarrierOf = [&](Type *Ty) {
    return TLI.isStorable(Ty) ? Ty : TLI.getCarrierType(Ty, DL);
  };
  SmallVector<Value *, 3> Carried;
  SmallVector<Type *, 3> Types;
  for (Value *Arg : Args)
    Carried.push_back(
        repack(B, Arg, Types.emplace_back(CarrierOf(Arg->getType()))));
  CallInst *Call = B.CreateCall(
      F.getParent()->getOrInsertFunction(
          Name, FunctionType::get(CarrierOf(ResultTy), Types, false)),
      Carried);
  Call->setCallingConv(TLI.getLibcallCallingConv(Routine));
  Call->setDoesNotThrow();
  return repack(B, Call, ResultTy);
}
