// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A marker keeps the assembly's text and constraints in call-site attributes.

#include "InlineAsm.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static constexpr StringLiteral Text = "isel-asm-text";
static constexpr StringLiteral Constraints = "isel-asm-constraints";
static constexpr StringLiteral Volatile = "isel-asm-volatile";
static constexpr StringLiteral AlignStack = "isel-asm-align-stack";

bool isel::markInlineAsm(Function &F) {
  LLVMContext &Context = F.getContext();
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->isInlineAsm())
      continue;
    const auto *Asm = cast<InlineAsm>(Call->getCalledOperand());
    AttrBuilder Attrs(Context);
    Attrs.addAttribute(Attribute::NoUnwind);
    Attrs.addAttribute(Text, Asm->getAsmString());
    Attrs.addAttribute(Constraints, Asm->getConstraintString());
    if (Asm->hasSideEffects())
      Attrs.addAttribute(Volatile);
    if (Asm->isAlignStack())
      Attrs.addAttribute(AlignStack);
    Call->setAttributes(
        AttributeList::get(Context, AttributeList::FunctionIndex, Attrs));

    auto *Marker = cast<Function>(
        F.getParent()
            ->getOrInsertFunction("isel.marker.asm", Type::getVoidTy(Context))
            .getCallee());
    // Otherwise the address-significance table would name it.
    Marker->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Call->setCalledOperand(Marker);
    Changed = true;
  }
  return Changed;
}

InlineAsm *isel::getMarkedAsm(const CallBase &Call) {
  AttributeSet Attrs = Call.getAttributes().getFnAttrs();
  if (!Attrs.hasAttribute(Text))
    return nullptr;
  return InlineAsm::get(
      Call.getFunctionType(), Attrs.getAttribute(Text).getValueAsString(),
      Attrs.getAttribute(Constraints).getValueAsString(),
      Attrs.hasAttribute(Volatile), Attrs.hasAttribute(AlignStack));
}
