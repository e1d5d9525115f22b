// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Mends the two cases in which clang's calls and its va_arg disagree about a
// structure. Either can be seen only before the optimizer has run.

#include "Hexagon.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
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

/// For hexagon-unknown-elf, clang passes a structure of five to eight bytes as
/// an i64, which goes to a multiple of eight on the stack, but va_arg looks by
/// the structure's own alignment. Where those differ, it becomes two words.
static void splitMisplaced(CallBase &Call) {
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

/// Under musl, va_arg steps over a word for an empty structure, which no caller
/// passes. \p Copy is of no bytes, and may be from where that va_arg has
/// arrived.
static void undoStep(const MemCpyInst &Copy) {
  const auto *Arrival = dyn_cast<PHINode>(Copy.getRawSource());
  if (!Arrival)
    return;
  for (BasicBlock *Way : Arrival->blocks()) {
    for (Instruction &I : make_early_inc_range(*Way)) {
      const auto *Field =
          isa<StoreInst>(I) ? dyn_cast<GEPOperator>(I.getOperand(1)) : nullptr;
      const auto *List =
          Field ? dyn_cast<StructType>(Field->getSourceElementType()) : nullptr;
      if (List && List->hasName() && List->getName() == "struct.__va_list_tag")
        I.eraseFromParent();
    }
  }
}

namespace {

struct UnnamedStructures : PassInfoMixin<UnnamedStructures> {
  explicit UnnamedStructures(bool IsMusl) : IsMusl(IsMusl) {}

  static bool isRequired() { return true; }
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) const {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!IsMusl && Call && Call->getFunctionType()->isVarArg())
        splitMisplaced(*Call);
      else if (const auto *Copy = dyn_cast<MemCpyInst>(&I);
               IsMusl && Copy && isa<Constant>(Copy->getLength()) &&
               cast<Constant>(Copy->getLength())->isNullValue())
        undoStep(*Copy);
    }
    return PreservedAnalyses::none();
  }

  bool IsMusl;
};

} // namespace

void Hexagon::registerOptimizerPasses(PassBuilder &Builder, const Triple &TT) {
  Builder.registerPipelineStartEPCallback(
      [IsMusl = TT.isMusl()](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(
            createModuleToFunctionPassAdaptor(UnnamedStructures(IsMusl)));
      });
}
