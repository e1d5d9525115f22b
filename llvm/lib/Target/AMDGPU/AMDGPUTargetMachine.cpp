// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target machine and its pipeline. docs/amdgpu.md explains each pass.

#include "AMDGPU.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "AMDGPUTargetTransformInfo.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "TargetInfo/AMDGPUTargetInfo.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetMachine.h"
#include "llvm/CodeGen/ISelCommon/FastISelWalk.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/CodeGen/ISelCommon/Settings.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;

static cl::opt<bool> OffloadsAlgorithms("amdgpu-enable-hipstdpar", cl::Hidden,
                                        cl::desc("Not supported"));

static cl::opt<unsigned>
    CodeObjectVersion("amdhsa-code-object-version", cl::Hidden, cl::init(5),
                      cl::desc("Only version 5 is supported"));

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
  MachineFunctionInfo *
  createMachineFunctionInfo(BumpPtrAllocator &Allocator, const Function &F,
                            const TargetSubtargetInfo *ST) const override {
    return MachineFunctionInfo::create<AMDGPUFunctionInfo>(Allocator, F, ST);
  }
  bool isNoopAddrSpaceCast(unsigned From, unsigned To) const override {
    return !AMDGPU::isSegment(From) && !AMDGPU::isSegment(To);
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
  bool addPreISel() override;
  void addPreRegBankSelect() override { addPass(createAMDGPUSeedBanksPass()); }
  void addMachinePasses() override;

private:
  isel::FastISelFactory getFastISelFactory() const override {
    return createAMDGPUFastISel;
  }
  FunctionPass *createDAGSelector() override {
    return createAMDGPUISelDAG(*TM, getOptLevel());
  }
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
                          std::make_unique<TargetLoweringObjectFileELF>()) {
  // What cannot be reached ends the wave.
  this->Options.TrapUnreachable = false;
  initAsmInfo();
  checkOptions(ExceptionHandling::DwarfCFI);
  if (OffloadsAlgorithms)
    isel::refuseOption("offloading the standard algorithms (--hipstdpar)");
  if (CodeObjectVersion != 5)
    isel::refuseOption("code object version " + Twine(CodeObjectVersion));
}

TargetPassConfig *AMDGPUTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new AMDGPUPassConfig(*this, PM);
}

void AMDGPUPassConfig::addIRPasses() {
  addPass(isel::createSettingsPass(AMDGPU::getSettings()));
  addPass(createLowerInvokePass());
  addPass(createUnreachableBlockEliminationPass());
  addPass(createAMDGPUPreparePass());
  addPass(isel::createPreparePass());
  if (isOptimizing())
    addPass(createInferAddressSpacesPass());
  addPass(createAtomicExpandLegacyPass());
  addPass(createIndirectBrExpandPass());
  if (isOptimizing())
    TargetPassConfig::addIRPasses();
}

bool AMDGPUPassConfig::addPreISel() {
  addPass(createLowerSwitchPass());
  addPass(createAMDGPULowerOperationsPass());
  if (isOptimizing())
    addPass(createEarlyCSEPass());
  addPass(createAMDGPUAnnotateFlowPass());
  return false;
}

void AMDGPUPassConfig::addAllocator(bool Vectors) {
  auto Filter = [Vectors](const TargetRegisterInfo &,
                          const MachineRegisterInfo &MRI, Register Reg) {
    return AMDGPU::isVectorClass(*MRI.getRegClass(Reg)) == Vectors;
  };
  if (!isOptimizing())
    return addPass(createFastRegisterAllocator(Filter, !Vectors));
  addPass(&RegisterCoalescerID);
  addPass(createGreedyRegisterAllocator(Filter));
  addPass(createVirtRegRewriter(!Vectors));
  addPass(&StackSlotColoringID);
}

// Upstream's machine optimizations move code between blocks, which changes the
// lanes that run it.
void AMDGPUPassConfig::addMachinePasses() {
  addPass(createAMDGPULowerCallsPass());
  addPass(createAMDGPUFinishSelectionPass());
  addPass(createAMDGPUMarkLanesPass());
  addVerifyPass("After selection");
  if (isOptimizing()) {
    addPass(&ProcessImplicitDefsID);
    addPass(&LiveVariablesID);
  }
  addPass(&PHIEliminationID);
  addPass(&TwoAddressInstructionPassID);
  addAllocator(/*Vectors=*/true);
  addVerifyPass("After allocating vectors");
  addPass(createAMDGPULinearizePass());
  addVerifyPass("After linearization");
  addAllocator(/*Vectors=*/false);
  addVerifyPass("After allocating scalars");
  addPass(createAMDGPULowerSpillsPass());
  addPass(createPrologEpilogInserterPass());
  addPass(&ExpandPostRAPseudosID);
  addPass(createAMDGPUSwitchLanesPass());
  addPass(createAMDGPUInsertWaitsPass());
  addPass(createAMDGPUHazardsPass());
  addPass(createAMDGPUAluWaitsPass());
  addPass(createAMDGPUFarBranchesPass());
  addVerifyPass("Before emission");
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeAMDGPUTarget() {
  RegisterTargetMachine<AMDGPUTargetMachine> X(getTheAMDGPUTarget());
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  isel::initializePasses(Registry);
  for (auto *Initialize :
       {initializeAMDGPUPreparePass, initializeAMDGPULowerOperationsPass,
        initializeAMDGPUAnnotateFlowPass,
        initializeAMDGPUDAGToDAGISelLegacyPass, initializeAMDGPUSeedBanksPass,
        initializeAMDGPULowerCallsPass, initializeAMDGPUFinishSelectionPass,
        initializeAMDGPUMarkLanesPass, initializeAMDGPULinearizePass,
        initializeAMDGPULowerSpillsPass, initializeAMDGPUSwitchLanesPass,
        initializeAMDGPUInsertWaitsPass, initializeAMDGPUHazardsPass,
        initializeAMDGPUAluWaitsPass, initializeAMDGPUFarBranchesPass})
    Initialize(Registry);
}
