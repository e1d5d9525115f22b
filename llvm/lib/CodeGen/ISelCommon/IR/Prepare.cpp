// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pass that readies a module for all three selectors, once nothing is left
// to refuse but the operands of inline assembly. It walks each function once.

#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/CodeGen/ISelCommon/IR/Survey.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::isel;

void isel::mergeEdges(BasicBlock &BB) {
  Instruction *End = BB.getTerminator();
  if (auto *Switch = dyn_cast<SwitchInst>(End)) {
    SwitchInstProfUpdateWrapper Cases(*Switch);
    BasicBlock *Default = Switch->getDefaultDest();
    for (auto Case = Switch->case_begin(); Case != Switch->case_end();) {
      if (Case->getCaseSuccessor() != Default) {
        ++Case;
        continue;
      }
      Default->removePredecessor(&BB, /*KeepOneInputPHIs=*/true);
      Case = Cases.removeCase(Case);
    }
  } else if (isa<BranchInst>(End) && End->getNumSuccessors() == 2 &&
             all_equal(successors(End))) {
    End->getSuccessor(0)->removePredecessor(&BB, /*KeepOneInputPHIs=*/true);
    IRBuilder<>(End)
        .CreateBr(End->getSuccessor(0))
        ->copyMetadata(*End, LLVMContext::MD_loop);
    End->eraseFromParent();
  }
}

static std::string rewrite(Instruction &I, const CommonTargetLowering &TLI) {
  if (auto *VAArg = dyn_cast<VAArgInst>(&I)) {
    expandVAArg(*VAArg, TLI);
    return {};
  }
  if (auto *Cast = dyn_cast<CastInst>(&I)) {
    IRBuilder<> B(Cast);
    I.replaceAllUsesWith(
        convert(B, Cast->getOpcode(), I.getOperand(0), I.getType()));
    I.eraseFromParent();
    return {};
  }
  auto &Call = cast<CallBase>(I);
  if (std::optional<std::string> Outcome = TLI.prepareCall(Call))
    return *Outcome;
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    expandPreparedIntrinsic(*Intrinsic, TLI);
  else if (Call.getIntrinsicID() == Intrinsic::donothing)
    changeToCall(cast<InvokeInst>(&Call));
  else if (!TLI.isOwnOperation(Call))
    legalizeSignature(Call, TLI);
  return {};
}

static void prepare(Function &Original, const CommonTargetLowering &TLI) {
  SmallVector<Instruction *, 32> Calls;
  auto IsLong = [&](const Value *V) {
    return isLongArgument(V->getType(), Original.getDataLayout());
  };
  bool HasLargeValues = Original.getReturnType()->isAggregateType() ||
                        any_of(make_pointer_range(Original.args()), IsLong);
  bool Widens = false;
  for (Instruction &I : instructions(Original)) {
    if (isa<CallBase, VAArgInst>(I) || convertsByBits(I))
      Calls.push_back(&I);
    HasLargeValues |= handlesLargeValue(I) ||
                      (isa<CallBase>(I) && any_of(I.operand_values(), IsLong));
    Widens |= needsWideDivision(I);
  }

  Function &F = legalizeSignature(Original, TLI);
  for (Instruction *I : Calls)
    if (std::string What = rewrite(*I, TLI); !What.empty())
      return refuse(F, What, I->getDebugLoc());
  if (Widens)
    expandWideDivisions(F, TLI.getTargetMachine());
  if (HasLargeValues && demotesLargeValues(TLI))
    demoteLargeValues(F);
  for (BasicBlock &BB : F)
    mergeEdges(BB);
}

void isel::prepareModule(Module &M, const TargetMachine &TM, Survey &Needs) {
  // Spelled out, the default would have the StackProtector pass leave its work
  // to SelectionDAG.
  if (M.getStackProtectorGuard() == "global")
    M.setModuleFlag(Module::Error, "stack-protector-guard",
                    MDString::get(M.getContext(), ""));

  for (Function &F : make_early_inc_range(M))
    if (!F.isDeclaration() && !Needs.isPlain(F))
      prepare(F, CommonTargetLowering::get(TM, F));
}
