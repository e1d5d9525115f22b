// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pass pipeline.

#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"
#include "llvm/CodeGen/GlobalISel/CSEInfo.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelect.h"
#include "llvm/CodeGen/GlobalISel/Legalizer.h"
#include "llvm/CodeGen/GlobalISel/RegBankSelect.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/CodeGen/ISelCommon/Machine/LocalAllocator.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTargetMachine.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::isel;

/// Selection leaves a variable in a generic register whose definition it has
/// folded away, and later passes ask each register for its class.
static bool dropGenericDebugValues(MachineRegisterInfo &MRI) {
  bool Changed = false;
  for (unsigned Index : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (!MRI.getRegClassOrNull(Reg) && !MRI.use_empty(Reg)) {
      MRI.markUsesInDebugValueAsUndef(Reg);
      Changed = true;
    }
  }
  return Changed;
}

/// Stands where upstream falls back on SelectionDAG.
static bool reportGlobalISelFailure(MachineFunction &MF) {
  if (!MF.empty())
    return MF.getFunction().getSubprogram() &&
           dropGenericDebugValues(MF.getRegInfo());
  diagnose(MF.getFunction(),
           "GlobalISel failed, which is a bug in the compiler; "
           "-pass-remarks-missed=gisel names the instruction",
           {});
  // Later passes expect an entry block.
  MF.push_back(MF.CreateMachineBasicBlock());
  return true;
}

void CommonPassConfig::registerPasses() {
  initializeGlobalISel(*PassRegistry::getPassRegistry());
  registerPass<refuseUnwritableNames>(
      "isel-check-names", "Check names for assembly", KeepsAnalyses);
  namePass(Survey::ID, "isel-survey", "Which functions are plain",
           callDefaultCtor<Survey>);
  registerPass<check>("isel-check", "Refuse what the target lacks");
  registerPass<prepareModule>("isel-prepare", "Prepare IR for selection");
  registerPass<legalizeForSelector>("isel-legalize",
                                    "Legalize IR for FastISel and GlobalISel");
  registerPass<splitLongBlocks>("isel-split-blocks", "Cut very long blocks",
                                Optional);
  registerPass<runFastISel>("fast-instruction-select",
                            "FastISel Instruction Selection");
  registerPass<localizeConstants>(
      "isel-localize", "Make constants where they are used", KeepsCFG);
  registerPass<allocateRegisters>(
      "isel-allocate", "Allocate registers block by block", KeepsCFG);
  registerPass<reportGlobalISelFailure>(
      "isel-report-failure", "Report GlobalISel failure", KeepsAnalyses);
}

static bool hasPersonality(const Function &F) { return F.hasPersonalityFn(); }

/// Variables that stay in their slots, as clang's do at -O0, need no tracking.
static bool hasDebugValues(const MachineFunction &MF) {
  return MF.getFunction().getSubprogram() &&
         any_of(MF, [](const MachineBasicBlock &Block) {
           return any_of(Block.instrs(),
                         std::mem_fn(&MachineInstr::isDebugValueLike));
         });
}

CommonPassConfig::CommonPassConfig(LLVMTargetMachine &TM,
                                   std::unique_ptr<PassFilter> Passes,
                                   FastMaker &CreateFast, DAGMaker &CreateDAG)
    : TargetPassConfig(TM, *Passes), Filter(std::move(Passes)),
      CreateFast(CreateFast), CreateDAG(CreateDAG),
      WantsFastISel(TM.Options.EnableFastISel) {
  // Nothing falls back, so this could only turn a diagnostic into an abort.
  TM.Options.GlobalISelAbort = GlobalISelAbortMode::Disable;
  // isel-check and isel-prepare do the work of these, where there is any.
  Filter->leaveOut(
      {"callbrprepare", "expand-large-div-rem", "expand-large-fp-convert",
       "expandvp", "lower-constant-intrinsics", "scalarize-masked-mem-intrin"});
  // These serve only what isel-check refuses.
  Filter->leaveOut({"fentry-insert", "fixup-statepoint-caller-saved",
                    "funclet-layout", "gc-analysis", "gc-lowering",
                    "patchable-function", "safe-stack",
                    "shadow-stack-gc-lowering", "stackmap-liveness",
                    "xray-instrumentation"});
  // These find nothing to do unless a target gives them costs or hooks.
  Filter->leaveOut({"consthoist", "expand-memcmp", "init-undef",
                    "localstackalloc", "mergeicmps"});
  Filter->leaveOutUnless("enable-shrink-wrap", "shrink-wrap");
  Filter->leaveOutUnless("post-RA-scheduler", "post-RA-sched");
  Filter->leaveOutUnless("tls-load-hoist", "tlshoist");
  Filter->limit("dwarf-eh-prepare", PassFilter::Test(hasPersonality));
  Filter->limit("lowerinvoke", PassFilter::Test(hasPersonality));
  Filter->limit("livedebugvalues", hasDebugValues);
}

void CommonPassConfig::addCheck(bool Surveys) {
  auto *Needs = new Survey();
  Filter->add(Needs);
  add<check>();
  Filter->limit("atomic-expand",
                [Needs](const Function &F) { return !Needs->isPlain(F); });
  KeepsSurvey = Surveys;
  RunsWhole = !hasLimitedCodeGenPipeline();
}

// The printer acts on some flags before any pass runs.
bool CommonPassConfig::doInitialization(Module &M) {
  forgetRefusals(M);
  RefusedFlag = findRefusedFlag(M, getTM<CommonTargetMachine>().getSettings());
  if (!RefusedFlag.empty() && RunsWhole)
    M.getModuleFlagsMetadata()->clearOperands();
  return true;
}

void CommonPassConfig::check(Module &M, CommonPassConfig &Config,
                             Survey &Needs) {
  const auto &TM = Config.getTM<CommonTargetMachine>();
  Needs.forgetAll();
  refuseUnsupported(M, TM, TM.getSettings(),
                    Config.KeepsSurvey ? &Needs : nullptr);
  // A flag mostly repeats what has been said of the functions.
  std::string What =
      Config.RefusedFlag.empty()
          ? findRefusedFeature(TM.getSettings(), TM.getTargetFeatureString())
          : Config.RefusedFlag;
  if (!What.empty() && !hasRefusals(M))
    diagnose(M, What + " is not supported");
}

bool CommonPassConfig::addPreISel() {
  add<legalizeForSelector, splitLongBlocks>();
  return false;
}

bool CommonPassConfig::addInstSelector() {
  // At -O0, upstream heeds -fast-isel=false and overrules setFastISel(false).
  if (!isOptimizing() && !TM->Options.EnableGlobalISel)
    TM->setFastISel(WantsFastISel && TM->getO0WantsFastISel());
  if (TM->Options.EnableGlobalISel)
    add<reportGlobalISelFailure>();
  else if (TM->Options.EnableFastISel)
    add<runFastISel>();
  else
    addPass(CreateDAG(*TM));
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
  add<localizeConstants>();
}

bool CommonPassConfig::addGlobalInstructionSelect() {
  addPass(new InstructionSelect(getOptLevel()));
  return false;
}

std::unique_ptr<CSEConfigBase> CommonPassConfig::getCSEConfig() const {
  return getStandardCSEConfigForOpt(getOptLevel());
}
