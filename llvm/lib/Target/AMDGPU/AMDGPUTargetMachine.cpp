// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target machine and its pipeline. docs/amdgpu.md explains each pass.

#include "AMDGPU.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "TargetInfo/AMDGPUTargetInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/CodeGen/ISelCommon/Machine/LocalAllocator.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTargetMachine.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/SlotIndexes.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;

static cl::opt<bool> OffloadsAlgorithms("amdgpu-enable-hipstdpar", cl::Hidden,
                                        cl::desc("Not supported"));

namespace {

class AMDGPUTargetMachine final : public isel::CommonTargetMachine {
public:
  AMDGPUTargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                      StringRef Features, const TargetOptions &Options,
                      std::optional<Reloc::Model>,
                      std::optional<CodeModel::Model> CM, CodeGenOptLevel Level,
                      bool);

  TargetPassConfig *createPassConfig(PassManagerBase &PM) override;
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override {
    return AMDGPU::createCosts(*this, F);
  }
  void registerPassBuilderCallbacks(PassBuilder &Builder) override {
    AMDGPU::registerAnalyses(Builder);
  }
  void registerDefaultAliasAnalyses(AAManager &Analyses) override {
    AMDGPU::addAliasAnalysis(Analyses);
  }
  unsigned getAssumedAddrSpace(const Value *V) const override;
  MachineFunctionInfo *
  createMachineFunctionInfo(BumpPtrAllocator &Allocator, const Function &F,
                            const TargetSubtargetInfo *ST) const override {
    return MachineFunctionInfo::create<AMDGPUFunctionInfo>(Allocator, F, ST);
  }
  bool isNoopAddrSpaceCast(unsigned From, unsigned To) const override {
    return getPointerSize(From) == 8 && getPointerSize(To) == 8;
  }
  unsigned getAddressSpaceForPseudoSourceKind(unsigned) const override {
    return AMDGPU::PrivateSpace;
  }

private:
  std::unique_ptr<TargetSubtargetInfo>
  createSubtarget(StringRef CPU, StringRef Features) const override {
    return std::make_unique<AMDGPUSubtarget>(*this, CPU, Features);
  }
};

class AMDGPUPassConfig final : public isel::CommonPassConfig {
public:
  using CommonPassConfig::CommonPassConfig;

  void addIRPasses() override;
  /// The finisher folds addresses across blocks by itself.
  void addCodeGenPrepare() override {}
  bool addPreISel() override;
  void addPreRegBankSelect() override { add<AMDGPU::seedBanks>(); }
  void addMachinePasses() override;

private:
  void addAllocator(bool Vectors);
};

} // namespace

static constexpr StringLiteral Layout =
    "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-"
    "p7:160:256:256:32-p8:128:128-p9:192:256:256:32-i64:64-v16:16-v24:32-"
    "v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-"
    "n32:64-S32-A5-G1-ni:7:8:9";

// A code object is always a shared library.
AMDGPUTargetMachine::AMDGPUTargetMachine(const Target &T, const Triple &TT,
                                         StringRef CPU, StringRef Features,
                                         const TargetOptions &Options,
                                         std::optional<Reloc::Model>,
                                         std::optional<CodeModel::Model> CM,
                                         CodeGenOptLevel Level, bool)
    : CommonTargetMachine(T, Layout, TT, CPU, Features, Options, Reloc::PIC_,
                          CM, Level,
                          std::make_unique<TargetLoweringObjectFileELF>(),
                          AMDGPU::getSettings()) {
  // What cannot be reached ends the wave.
  this->Options.TrapUnreachable = false;
  // The kernel that runs constructors reads no other list.
  this->Options.UseInitArray = true;
  initTarget(AMDGPU::findObstacle(TT, CPU, Features), "amdgcn-amd-amdhsa");
  checkOptions(ExceptionHandling::DwarfCFI);
  if (OffloadsAlgorithms)
    refuseOption("offloading the standard algorithms (--hipstdpar)");
  for (StringRef Flag : {"regalloc", "optimize-regalloc"})
    if (isel::isGiven(Flag))
      refuseOption("choosing the register allocator (-" + Flag + ")");
}

// The host cannot point into LDS or private memory.
unsigned AMDGPUTargetMachine::getAssumedAddrSpace(const Value *V) const {
  const auto *Load = dyn_cast<LoadInst>(V);
  const auto *Base =
      Load ? dyn_cast<IntrinsicInst>(getUnderlyingObject(Load->getOperand(0)))
           : nullptr;
  return Base &&
                 Base->getIntrinsicID() ==
                     Intrinsic::amdgcn_kernarg_segment_ptr &&
                 V->getType() == PointerType::getUnqual(V->getContext())
             ? AMDGPU::GlobalSpace
             : LLVMTargetMachine::getAssumedAddrSpace(V);
}

TargetPassConfig *AMDGPUTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new AMDGPUPassConfig(*this, PM, AMDGPU::createFastISel,
                              AMDGPU::createDAGSelector);
}

/// Strength reduction is slow, and gains only where a loop computes addresses.
static bool computesAddresses(const Loop &L) {
  return L.isInnermost() && any_of(L.blocks(), [&](const BasicBlock *Block) {
           return any_of(*Block, [&](const Instruction &I) {
             return isa<GetElementPtrInst>(I) &&
                    !L.hasLoopInvariantOperands(&I);
           });
         });
}

void AMDGPUPassConfig::addIRPasses() {
  addPass(createLowerInvokePass());
  addPass(createUnreachableBlockEliminationPass());
  add<AMDGPU::settleModule>();
  addCheck();
  add<AMDGPU::prepare, isel::prepareModule>();
  if (isOptimizing()) {
    addPass(createInferAddressSpacesPass());
    add<AMDGPU::resolvePrivateIndices>();
    Filter->limit("sroa", [](const Function &F) {
      return any_of(F.front(), IsaPred<AllocaInst>);
    });
    addPass(createSROAPass());
    Filter->limit("loop-reduce", computesAddresses);
  }
  addPass(createAtomicExpandLegacyPass());
  addPass(createIndirectBrExpandPass());
  if (isOptimizing())
    TargetPassConfig::addIRPasses();
}

bool AMDGPUPassConfig::addPreISel() {
  addPass(createLowerSwitchPass());
  add<AMDGPU::lowerOperations>();
  if (isOptimizing())
    addPass(createEarlyCSEPass());
  add<isel::splitLongBlocks, AMDGPU::annotateFlow>();
  return false;
}

static void allocateVectors(MachineFunction &MF) {
  isel::allocateClasses(MF, AMDGPU::isVectorClass);
}

void AMDGPUPassConfig::addAllocator(bool Vectors) {
  if (!isOptimizing())
    return Vectors ? add<allocateVectors>()
                   : add<isel::allocateAmpleRegisters>();
  auto Filter = [Vectors](const TargetRegisterInfo &,
                          const MachineRegisterInfo &MRI, Register Reg) {
    return AMDGPU::isVectorClass(*MRI.getRegClass(Reg)) == Vectors;
  };
  addPass(&RegisterCoalescerID);
  addPass(createGreedyRegisterAllocator(Filter));
  addPass(createVirtRegRewriter(!Vectors));
  addPass(&StackSlotColoringID);
}

// Upstream's machine optimizations move code between blocks, which changes the
// lanes that run it.
void AMDGPUPassConfig::addMachinePasses() {
  add<AMDGPU::lowerMarkers, AMDGPU::finishSelection>();
  if (isOptimizing())
    add<AMDGPU::shareMoves, AMDGPU::schedule>();
  add<AMDGPU::markLanes>();
  addVerifyPass("After selection");
  if (isOptimizing()) {
    addPass(&ProcessImplicitDefsID);
    addPass(&UnreachableMachineBlockElimID);
  }
  addPass(&PHIEliminationID);
  if (isOptimizing())
    addPass(&TwoAddressInstructionPassID);
  addAllocator(/*Vectors=*/true);
  addVerifyPass("After allocating vectors");
  add<AMDGPU::linearize>();
  addVerifyPass("After linearization");
  addAllocator(/*Vectors=*/false);
  addVerifyPass("After allocating scalars");
  add<AMDGPU::lowerSpills>();
  addPass(createPrologEpilogInserterPass());
  addPass(&ExpandPostRAPseudosID);
  add<AMDGPU::switchLanes>();
  if (isOptimizing())
    add<AMDGPU::pairInstructions>();
  add<AMDGPU::insertWaits, AMDGPU::workAroundErrata, AMDGPU::fixHazards,
      AMDGPU::waitForAlus>();
  if (isOptimizing())
    add<AMDGPU::addHints>();
  add<AMDGPU::extendBranches>();
  addVerifyPass("Before emission");
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeAMDGPUTarget() {
  RegisterTargetMachine<AMDGPUTargetMachine> X(getTheAMDGPUTarget());
  isel::CommonPassConfig::registerPasses();
  initializeUniformityInfoWrapperPassPass(*PassRegistry::getPassRegistry());
  isel::namePass(isel::PassID<AMDGPU::createDAGSelector>, "amdgpu-isel",
                 "AMDGPU SelectionDAG Instruction Selection");
  isel::registerPass<AMDGPU::settleModule>("amdgpu-settle",
                                           "Settle what the module is for");
  isel::registerPass<AMDGPU::prepare>("amdgpu-prepare",
                                      "Prepare IR for AMDGPU");
  isel::registerPass<AMDGPU::resolvePrivateIndices>(
      "amdgpu-private-indices", "Choose among the elements of small arrays",
      isel::Optional | isel::KeepsCFG);
  isel::registerPass<AMDGPU::lowerOperations>("amdgpu-lower-operations",
                                              "Lower operations for AMDGPU");
  isel::registerPass<AMDGPU::annotateFlow>("amdgpu-annotate-flow",
                                           "Annotate AMDGPU's control flow");
  isel::registerPass<AMDGPU::seedBanks>(
      "amdgpu-seed-banks", "Give AMDGPU's phis and markers their banks",
      isel::KeepsAnalyses);
  isel::registerPass<AMDGPU::lowerMarkers>("amdgpu-lower-markers",
                                           "Lower AMDGPU's markers and inputs");
  isel::registerPass<AMDGPU::finishSelection>(
      "amdgpu-finish-selection",
      "Expand and fold AMDGPU's selected instructions");
  isel::registerPass<AMDGPU::markLanes>(
      "amdgpu-mark-lanes", "Mark what needs AMDGPU's inactive lanes",
      isel::KeepsCFG);
  constexpr unsigned Improves = isel::Optional | isel::KeepsCFG;
  isel::registerPass<AMDGPU::shareMoves>(
      "amdgpu-share-moves", "Share AMDGPU's constants, and hoist them",
      Improves);
  isel::registerPass<AMDGPU::schedule>(
      "amdgpu-schedule", "Schedule AMDGPU's instructions", Improves);
  isel::registerPass<AMDGPU::pairInstructions>(
      "amdgpu-pair", "Pair AMDGPU's instructions for dual issue", Improves);
  isel::registerPass<AMDGPU::addHints>(
      "amdgpu-hints", "Add AMDGPU's clauses and delays", Improves);
  isel::registerPass<allocateVectors>(
      "amdgpu-allocate-vectors",
      "Allocate AMDGPU's vector registers block by block", isel::KeepsCFG);
  isel::registerPass<AMDGPU::linearize>("amdgpu-linearize",
                                        "Run AMDGPU's lanes under exec masks");
  isel::registerPass<isel::allocateAmpleRegisters>(
      "amdgpu-allocate-scalars",
      "Allocate AMDGPU's scalar registers block by block", isel::KeepsCFG);
  isel::registerPass<AMDGPU::lowerSpills>("amdgpu-lower-spills",
                                          "Lower AMDGPU's spills");
  isel::registerPass<AMDGPU::switchLanes>(
      "amdgpu-switch-lanes", "Switch AMDGPU's lanes around marked code");
  isel::registerPass<AMDGPU::insertWaits>("amdgpu-insert-waits",
                                          "Wait for AMDGPU's loads");
  isel::registerPass<AMDGPU::workAroundErrata>(
      "amdgpu-errata", "Work around the errata of AMDGPU's chips");
  isel::registerPass<AMDGPU::fixHazards>("amdgpu-hazards",
                                         "Add AMDGPU's wait states");
  isel::registerPass<AMDGPU::waitForAlus>("amdgpu-alu-waits",
                                          "Wait for AMDGPU's ALUs");
  isel::registerPass<AMDGPU::extendBranches>("amdgpu-far-branches",
                                             "Extend AMDGPU's branches");
}
