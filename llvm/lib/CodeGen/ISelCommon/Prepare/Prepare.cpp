// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The first pass of the pipeline, for every selector. Upstream's selectors
// abort on what they cannot compile, so this pass refuses it first and empties
// the function. It walks each function once.

#include "Prepare.h"
#include "../IntrinsicRules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

struct ISelPrepare : ModulePass {
  static char ID;
  ISelPrepare() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnModule(Module &M) override;
};

} // namespace

char ISelPrepare::ID;
INITIALIZE_PASS(ISelPrepare, "isel-prepare", "Prepare IR for selection", false,
                false)

ModulePass *isel::createPreparePass() { return new ISelPrepare(); }

void isel::diagnose(const Function &F, const Twine &What, const DebugLoc &Loc) {
  constexpr StringLiteral Said = "isel-refused";
  if (F.hasFnAttribute(Said) && F.getContext().getDiagHandlerPtr()->HasErrors)
    return;
  const_cast<Function &>(F).addFnAttr(Said);
  // clang shows the place and the message, but not the function.
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F, "in '" + demangle(F.getName()) + "': " + What,
      Loc ? DiagnosticLocation(Loc) : DiagnosticLocation(F.getSubprogram())));
}

void isel::refuse(Function &F, const Twine &What, const DebugLoc &Loc) {
  diagnose(F, What, Loc);
  F.deleteBody();
  F.setComdat(nullptr);
}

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

/// Runs upstream's lowering passes, but only on functions that call one of
/// their intrinsics.
static void lowerRareIntrinsics(Module &M, const TargetMachine &TM) {
  SetVector<Function *> Callers;
  for (Function &Callee : M)
    if (Callee.isIntrinsic() && isLoweredByUpstream(Callee.getIntrinsicID()))
      for (User *Call : Callee.users())
        Callers.insert(cast<Instruction>(Call)->getFunction());
  if (Callers.empty())
    return;

  legacy::FunctionPassManager Passes(&M);
  Passes.add(new TargetLibraryInfoWrapperPass(TM.getTargetTriple()));
  Passes.add(createTargetTransformInfoWrapperPass(TM.getTargetIRAnalysis()));
  Passes.add(createLowerConstantIntrinsicsPass());
  Passes.add(createExpandVectorPredicationPass());
  Passes.add(createScalarizeMaskedMemIntrinLegacyPass());
  Passes.doInitialization();
  for (Function *F : Callers)
    Passes.run(*F);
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
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return expandPreparedIntrinsic(*Intrinsic, TLI);
  auto &Call = cast<CallBase>(I);
  if (Call.isInlineAsm())
    return normalizeInlineAsm(Call, TLI);
  if (Call.getIntrinsicID() == Intrinsic::donothing)
    changeToCall(cast<InvokeInst>(&Call));
  else
    legalizeSignature(Call, TLI);
  return {};
}

static void prepare(Function &Original, const CommonTargetLowering &TLI) {
  if (std::string What = findUnsupportedConstruct(Original, TLI); !What.empty())
    return refuse(Original, What, {});

  SmallVector<Instruction *, 32> Calls;
  bool HasLargeValues = Original.getReturnType()->isAggregateType();
  for (Instruction &I : instructions(Original)) {
    if (std::string What = findUnsupportedConstruct(I, TLI); !What.empty())
      return refuse(Original, What, I.getDebugLoc());
    if (isa<CallBase, VAArgInst>(I) || convertsByBits(I))
      Calls.push_back(&I);
    HasLargeValues |= handlesLargeValue(I);
  }
  if (std::string What = findExcess(Original, Calls, TLI); !What.empty())
    return refuse(Original, What, {});

  Function &F = legalizeSignature(Original, TLI);
  bool Widens =
      any_of(Calls, [](Instruction *I) { return needsWideDivision(*I); });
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

bool ISelPrepare::runOnModule(Module &M) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  if (!StringRef(M.getModuleInlineAsm()).trim().empty() && !canAssemble(TM)) {
    M.getContext().emitError("file-scope assembly needs an assembler, which "
                             "this target lacks; use -fno-integrated-as");
  }
  if (!canAssemble(TM))
    M.setModuleInlineAsm("");

  // Spelled out, the default would have the StackProtector pass leave its work
  // to SelectionDAG.
  if (M.getStackProtectorGuard() == "global")
    M.setModuleFlag(Module::Error, "stack-protector-guard",
                    MDString::get(M.getContext(), ""));

  refuseHugeGlobals(M);
  lowerRareIntrinsics(M, TM);
  for (Function &F : make_early_inc_range(M))
    if (!F.isDeclaration())
      prepare(F, CommonTargetLowering::get(TM, F));
  return true;
}
