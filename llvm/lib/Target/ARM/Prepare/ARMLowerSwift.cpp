// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Swift's error is a variable in IR, and travels both ways in r8. On the way in
// it becomes a value marked `nest`, which users' IR may not have. On the way
// out it is a global register variable.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

static Value *nameRegister(IRBuilderBase &B) {
  B.GetInsertBlock()->getParent()->addFnAttr(ARM::HandlesSwiftErrors);
  LLVMContext &C = B.getContext();
  return MetadataAsValue::get(C, MDNode::get(C, MDString::get(C, "r8")));
}

/// Marks the error as a value, and says which argument it is.
template <typename Signature>
static std::optional<unsigned> passByValue(Signature &S) {
  unsigned Index = 0;
  if (!S.getAttributes().hasAttrSomewhere(Attribute::SwiftError, &Index))
    return std::nullopt;
  unsigned ArgNo = Index - AttributeList::FirstArgIndex;
  LLVMContext &C = S.getContext();
  S.setAttributes(
      S.getAttributes().removeParamAttributes(C, ArgNo).addParamAttribute(
          C, ArgNo, Attribute::Nest));
  return ArgNo;
}

void ARM::lowerSwiftHead(Function &F) {
  std::optional<unsigned> ArgNo = passByValue(F);
  if (!ArgNo)
    return;
  F.setMemoryEffects(MemoryEffects::unknown());
  if (F.isDeclaration() || F.hasFnAttribute(Attribute::Naked))
    return;
  F.addFnAttr("disable-tail-calls", "true");
  Argument *Error = F.getArg(*ArgNo);
  IRBuilder<> B(&*F.getEntryBlock().begin());
  Value *Slot = B.CreateAlloca(Error->getType());
  Error->replaceAllUsesWith(Slot);
  B.CreateStore(Error, Slot);
  for (BasicBlock &BB : F) {
    if (!isa<ReturnInst>(BB.getTerminator()))
      continue;
    B.SetInsertPoint(BB.getTerminator());
    B.CreateIntrinsic(Intrinsic::write_register, B.getInt32Ty(),
                      {nameRegister(B), B.CreateLoad(B.getInt32Ty(), Slot)});
  }
}

void ARM::lowerSwiftCall(CallBase &Call) {
  // Leaving the frame would restore the caller's own r8 and r10.
  if (auto *Plain = dyn_cast<CallInst>(&Call);
      Plain && !Plain->isMustTailCall())
    Plain->setTailCall(false);
  std::optional<unsigned> ArgNo = passByValue(Call);
  if (!ArgNo)
    return;
  Value *Slot = Call.getArgOperand(*ArgNo);
  if (auto *Variable = dyn_cast<AllocaInst>(Slot))
    Variable->setSwiftError(false);
  IRBuilder<> B(&Call);
  Call.setArgOperand(*ArgNo, B.CreateLoad(B.getPtrTy(), Slot));
  Call.setMemoryEffects(MemoryEffects::unknown());
  B.SetInsertPoint(isel::getContinuation(Call));
  B.CreateStore(B.CreateIntrinsic(Intrinsic::read_volatile_register,
                                  B.getInt32Ty(), nameRegister(B)),
                Slot);
}
