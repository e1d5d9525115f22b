// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Mends clang's calls for hexagon-unknown-elf, where unnamed arguments go on
// the stack. clang passes a structure of five to eight bytes as an i64, which
// is placed at a multiple of eight, but its va_arg goes by the structure's own
// alignment. That can only be seen before the optimizer has run.

#include "HexagonTargetMachine.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

/// Whether the structure that \p Load reads is aligned to a doubleword.
/// Nothing, if only this one of its kind may be.
static std::optional<bool> isWide(const LoadInst &Load) {
  const DataLayout &DL = Load.getDataLayout();
  // A shorter one is copied to a doubleword first.
  if (const auto *Copy = dyn_cast_or_null<MemCpyInst>(Load.getPrevNode());
      Copy && Copy->getRawDest() == Load.getPointerOperand())
    if (const auto *Bytes = dyn_cast<ConstantInt>(Copy->getLength());
        Bytes && Bytes->getZExtValue() < 8)
      return false;
  if (Load.getAlign() < 8)
    return false;
  // A member has as much of its container's alignment as its offset leaves.
  if (const auto *Member = dyn_cast<GEPOperator>(Load.getPointerOperand()))
    if (Type *Ty = Member->getResultElementType();
        DL.getTypeAllocSize(Ty) != 8 || DL.getABITypeAlign(Ty) < 8)
      return std::nullopt;
  return true;
}

/// Passes as two words each structure that a doubleword would be misplaced for.
static void mend(CallBase &Call) {
  const DataLayout &DL = Call.getDataLayout();
  unsigned Named = Call.getFunctionType()->getNumParams();
  SmallVector<Value *, 8> Args;
  SmallVector<AttributeSet, 8> Attrs;
  IRBuilder<> B(&Call);
  uint64_t Offset = 0;
  for (auto [Index, Arg] : enumerate(Call.args())) {
    auto *Load = dyn_cast<LoadInst>(Arg);
    // clang marks every scalar noundef, and no structure.
    bool IsInDoubt = Index >= Named && Offset % 8 && Load &&
                     Load->getType()->isIntegerTy(64) &&
                     !Call.paramHasAttr(Index, Attribute::NoUndef);
    std::optional<bool> IsWide = IsInDoubt ? isWide(*Load) : true;
    if (!IsWide)
      return isel::diagnose(
          *Call.getFunction(),
          "the alignment of an unnamed structure cannot be told from "
          "its container's; pass a copy",
          Call.getDebugLoc());
    Args.push_back(*IsWide ? Arg.get() : B.CreateTrunc(Arg, B.getInt32Ty()));
    Attrs.push_back(Call.getAttributes().getParamAttrs(Index));
    if (!*IsWide) {
      Args.push_back(B.CreateTrunc(B.CreateLShr(Arg, 32), B.getInt32Ty()));
      Attrs.emplace_back();
      Offset += 8;
    } else if (Index >= Named) {
      Type *Ty = Call.isByValArgument(Index) ? Call.getParamByValType(Index)
                                             : Arg->getType();
      Align Own = Call.isByValArgument(Index)
                      ? Call.getParamAlign(Index).valueOrOne()
                      : DL.getABITypeAlign(Ty);
      Offset = alignTo(alignTo(Offset, Own) + DL.getTypeAllocSize(Ty), 4);
    }
  }
  if (Args.size() == Call.arg_size())
    return;
  FunctionCallee Callee(Call.getFunctionType(), Call.getCalledOperand());
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  CallBase *Mended = Invoke
                         ? B.CreateInvoke(Callee, Invoke->getNormalDest(),
                                          Invoke->getUnwindDest(), Args)
                         : static_cast<CallBase *>(B.CreateCall(Callee, Args));
  Mended->setAttributes(
      AttributeList::get(Call.getContext(), Call.getAttributes().getFnAttrs(),
                         Call.getAttributes().getRetAttrs(), Attrs));
  Call.replaceAllUsesWith(Mended);
  Call.eraseFromParent();
}

namespace {

struct UnnamedStructures : PassInfoMixin<UnnamedStructures> {
  static bool isRequired() { return true; }
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getFunctionType()->isVarArg())
        mend(*Call);
    return PreservedAnalyses::none();
  }
};

} // namespace

void HexagonTargetMachine::registerPassBuilderCallbacks(PassBuilder &Builder) {
  if (getTargetTriple().isMusl())
    return;
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(createModuleToFunctionPassAdaptor(UnnamedStructures()));
      });
}
