// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pass pipeline.

#include "PipelinePasses.h"
#include "llvm/CodeGen/GlobalISel/CSEInfo.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelect.h"
#include "llvm/CodeGen/GlobalISel/Legalizer.h"
#include "llvm/CodeGen/GlobalISel/RegBankSelect.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/InitializePasses.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

/// Stands where upstream falls back on SelectionDAG.
struct ReportGlobalISelFailure : MachineFunctionPass {
  static char ID;
  ReportGlobalISelFailure() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "Report GlobalISel failure"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.empty())
      return false;
    const Function &F = MF.getFunction();
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F,
        "GlobalISel failed, which is a bug in the compiler; "
        "-pass-remarks-missed=gisel names the instruction",
        F.getSubprogram()));
    // Later passes expect an entry block.
    MF.push_back(MF.CreateMachineBasicBlock());
    return true;
  }
};

} // namespace

char ReportGlobalISelFailure::ID;

void isel::initializePasses(PassRegistry &Registry) {
  initializeGlobalISel(Registry);
  initializeISelPreparePass(Registry);
  initializeISelLegalizerPass(Registry);
  initializeISelSplitBlocksPass(Registry);
  initializeISelCombinerPass(Registry);
  initializeISelLocalizerPass(Registry);
  initializeFastISelPassPass(Registry);
}

CommonPassConfig::CommonPassConfig(LLVMTargetMachine &TM, PassManagerBase &PM)
    : TargetPassConfig(TM, PM) {
  // Nothing falls back, so the options that forbid it have nothing to change.
  // Left on, they would turn a diagnostic into an abort.
  TM.Options.GlobalISelAbort = GlobalISelAbortMode::Disable;
  if (cl::Option *Abort = cl::getRegisteredOptions().lookup("fast-isel-abort"))
    Abort->reset();
}

void CommonPassConfig::addIRPasses() {
  // This inserts calls and intrinsics, which have to be prepared like any
  // other.
  addPass(createPostInlineEntryExitInstrumenterPass());
  addPass(createPreparePass());
  addPass(createAtomicExpandLegacyPass());
  if (isOptimizing()) {
    TargetPassConfig::addIRPasses();
    return;
  }
  if (!DisableVerify)
    addPass(createVerifierPass());
  addPass(createUnreachableBlockEliminationPass());
}

bool CommonPassConfig::addPreISel() {
  addPass(createLegalizerPass());
  addPass(createSplitBlocksPass());
  return false;
}

bool CommonPassConfig::addInstSelector() {
  if (TM->Options.EnableGlobalISel)
    addPass(new ReportGlobalISelFailure());
  else if (TM->Options.EnableFastISel)
    addPass(createFastISelPass(getFastISelFactory()));
  else
    addPass(createDAGSelector());
  return false;
}

bool CommonPassConfig::addIRTranslator() {
  addPass(new IRTranslator(getOptLevel()));
  return false;
}

bool CommonPassConfig::addLegalizeMachineIR() {
  addPass(new Legalizer());
  return false;
}

bool CommonPassConfig::addRegBankSelect() {
  addPass(new RegBankSelect());
  return false;
}

void CommonPassConfig::addPreGlobalInstructionSelect() {
  addPass(createLocalizerPass());
}

bool CommonPassConfig::addGlobalInstructionSelect() {
  addPass(new InstructionSelect(getOptLevel()));
  return false;
}

std::unique_ptr<CSEConfigBase> CommonPassConfig::getCSEConfig() const {
  return getStandardCSEConfigForOpt(getOptLevel());
}

// Stack slots are coloured between this hook and the next.
bool CommonPassConfig::addRegAssignAndRewriteOptimized() {
  bool Added = TargetPassConfig::addRegAssignAndRewriteOptimized();
  addPass(createSizeGuardPass(Excess::Slots));
  return Added;
}

void CommonPassConfig::addPostRewrite() {
  addPass(createSizeGuardPass(Excess::None));
}

void CommonPassConfig::addBlockPlacement() {
  addPass(createSizeGuardPass(Excess::Successors));
  TargetPassConfig::addBlockPlacement();
  addPass(createSizeGuardPass(Excess::None));
}

void CommonPassConfig::addMachinePasses() {
  if (isOptimizing() || getOptimizeRegAlloc()) {
    TargetPassConfig::addMachinePasses();
    return;
  }
  addFastRegAlloc();
  addVerifyPass("After register allocation");
  addPass(createPrologEpilogInserterPass());
  addPass(&ExpandPostRAPseudosID);
  addPreSched2();
  addPreEmitPass();
  addPass(&LiveDebugValuesID);
  addVerifyPass("Before emission");
}
