// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target machine and its pipeline.

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "SPIRV.h"
#include "SPIRVSubtarget.h"
#include "TargetInfo/SPIRVTargetInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTargetMachine.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

static constexpr isel::Setting Settings[] = {
#include "SPIRVSettings.def"
};

namespace {

/// A module has no sections, but CodeGen wants something to ask.
struct SPIRVObjectFile : TargetLoweringObjectFile {
  MCSection *getExplicitSectionGlobal(const GlobalObject *, SectionKind,
                                      const TargetMachine &) const override {
    return getTextSection();
  }
  MCSection *SelectSectionForGlobal(const GlobalObject *, SectionKind,
                                    const TargetMachine &) const override {
    return getTextSection();
  }
};

class SPIRVTargetMachine final : public isel::CommonTargetMachine {
public:
  SPIRVTargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                     StringRef Features, const TargetOptions &Options,
                     std::optional<Reloc::Model> RM,
                     std::optional<CodeModel::Model> CM, CodeGenOptLevel Level,
                     bool);

  TargetPassConfig *createPassConfig(PassManagerBase &PM) override;
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override {
    return SPIRV::createCosts(F);
  }
  void registerPassBuilderCallbacks(PassBuilder &Builder) override {
    if (getTargetTriple().isSPIRVLogical())
      SPIRV::removeTokensEarly(Builder);
  }
  bool usesPhysRegsForValues() const override { return false; }

private:
  bool addPipeline(PassManagerBase &PM, raw_pwrite_stream &OS,
                   raw_pwrite_stream *, CodeGenFileType Kind,
                   bool DisableVerify,
                   MachineModuleInfoWrapperPass *Machines) override;

  std::unique_ptr<TargetSubtargetInfo>
  createSubtarget(StringRef, StringRef) const override {
    return std::make_unique<SPIRVSubtarget>(*this);
  }
};

/// The runtime optimizes and allocates registers, so every level runs the same
/// few passes. None that follows the structurizer may change a shader's blocks.
struct SPIRVPassConfig : isel::CommonPassConfig {
  using CommonPassConfig::CommonPassConfig;

  void addIRPasses() override {
    add<SPIRV::settleModule>();
    addCheck();
    add<SPIRV::prepare, isel::prepareModule>();
    addPass(createAtomicExpandLegacyPass());
    add<SPIRV::lowerOperations>();
    if (TM->getTargetTriple().isSPIRVLogical())
      add<SPIRV::lowerShaders>();
  }
  void addCodeGenPrepare() override {}
  bool addPreISel() override {
    if (!TM->getTargetTriple().isSPIRVLogical())
      return CommonPassConfig::addPreISel();
    add<isel::legalizeForSelector>();
    return false;
  }
  void addPreGlobalInstructionSelect() override {}
  void addMachinePasses() override {}
};

} // namespace

static std::string getLayout(const Triple &TT) {
  return std::string(TT.getArch() == Triple::spirv32 ? "e-p:32:32" : "e") +
         "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-"
         "v512:512-v1024:1024-G1";
}

SPIRVTargetMachine::SPIRVTargetMachine(const Target &T, const Triple &TT,
                                       StringRef CPU, StringRef Features,
                                       const TargetOptions &Options,
                                       std::optional<Reloc::Model> RM,
                                       std::optional<CodeModel::Model> CM,
                                       CodeGenOptLevel Level, bool)
    : CommonTargetMachine(T, getLayout(TT), TT, CPU, Features, Options, RM, CM,
                          Level, std::make_unique<SPIRVObjectFile>(),
                          ::Settings) {
  initTarget(SPIRV::findTripleObstacle(TT), "spirv64");
  checkOptions(ExceptionHandling::DwarfCFI);
  if (Options.EmitStackSizeSection)
    refuseOption("a section of stack sizes");
  if (!Options.MCOptions.SplitDwarfFile.empty())
    refuseOption("split DWARF");
  if (this->Options.TrapUnreachable)
    refuseOption("trapping at unreachable code");
}

TargetPassConfig *SPIRVTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new SPIRVPassConfig(*this, PM, SPIRV::createFastISel,
                             SPIRV::createDAGSelector);
}

// Upstream's version would end with an AsmPrinter and an MCStreamer.
bool SPIRVTargetMachine::addPipeline(PassManagerBase &PM, raw_pwrite_stream &OS,
                                     raw_pwrite_stream *, CodeGenFileType Kind,
                                     bool DisableVerify,
                                     MachineModuleInfoWrapperPass *Machines) {
  TargetPassConfig *Config = createPassConfig(PM);
  Config->setDisableVerify(DisableVerify);
  PM.add(Config);
  PM.add(Machines);
  if (Config->addISelPasses())
    return true;
  Config->setInitialized();
  PM.add(TargetPassConfig::willCompleteCodeGenPipeline()
             ? SPIRV::createModuleWriter(*this, OS, Kind)
             : createPrintMIRPass(OS));
  PM.add(createFreeMachineFunctionPass());
  return false;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeSPIRVTarget() {
  for (Target *T : {&getTheSPIRV32Target(), &getTheSPIRV64Target(),
                    &getTheSPIRVLogicalTarget()})
    RegisterTargetMachine<SPIRVTargetMachine> X(*T);
  isel::CommonPassConfig::registerPasses();
  isel::namePass(isel::PassID<SPIRV::createDAGSelector>, "spirv-isel",
                 "SPIR-V SelectionDAG Instruction Selection");
  isel::registerPass<SPIRV::settleModule>("spirv-settle",
                                          "Settle what each name stands for");
  isel::registerPass<SPIRV::prepare>("spirv-prepare", "Prepare IR for SPIR-V");
  isel::registerPass<SPIRV::lowerOperations>(
      "spirv-lower-operations", "Lower operations that SPIR-V lacks");
  isel::registerPass<SPIRV::lowerShaders>(
      "spirv-lower-shader", "Give shaders logical addressing and structure");
}
