// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target machine and its pipeline.

#include "SPIRV.h"
#include "SPIRVSubtarget.h"
#include "TargetInfo/SPIRVTargetInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/GlobalISel/CSEInfo.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetMachine.h"
#include "llvm/CodeGen/ISelCommon/FastISelWalk.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/CodeGen/ISelCommon/Settings.h"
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
  bool addPassesToEmitFile(PassManagerBase &PM, raw_pwrite_stream &OS,
                           raw_pwrite_stream *, CodeGenFileType Kind,
                           bool DisableVerify,
                           MachineModuleInfoWrapperPass *Machines) override;
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override {
    return createSPIRVCosts(F);
  }
  bool isNoopAddrSpaceCast(unsigned, unsigned) const override { return false; }
  bool usesPhysRegsForValues() const override { return false; }

private:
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
    addPass(isel::createSettingsPass(Settings));
    addPass(createSPIRVPreparePass());
    addPass(isel::createPreparePass());
    addPass(createAtomicExpandLegacyPass());
    addPass(createSPIRVLowerOperationsPass());
    if (TM->getTargetTriple().isSPIRVLogical())
      addPass(createSPIRVLowerShaderPass());
  }
  void addCodeGenPrepare() override {}
  bool addPreISel() override {
    if (!TM->getTargetTriple().isSPIRVLogical())
      return CommonPassConfig::addPreISel();
    addPass(isel::createLegalizerPass());
    return false;
  }
  isel::FastISelFactory getFastISelFactory() const override {
    return createSPIRVFastISel;
  }
  FunctionPass *createDAGSelector() override {
    return createSPIRVISelDAG(*TM, CodeGenOptLevel::None);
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
                          Level, std::make_unique<SPIRVObjectFile>()) {
  initAsmInfo();
  checkOptions(ExceptionHandling::DwarfCFI);
  if (Options.EmitStackSizeSection)
    isel::refuseOption("a section of stack sizes");
  if (this->Options.TrapUnreachable)
    isel::refuseOption("trapping at unreachable code");
}

TargetPassConfig *SPIRVTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new SPIRVPassConfig(*this, PM);
}

// Upstream's version would end with an AsmPrinter and an MCStreamer.
bool SPIRVTargetMachine::addPassesToEmitFile(
    PassManagerBase &PM, raw_pwrite_stream &OS, raw_pwrite_stream *,
    CodeGenFileType Kind, bool DisableVerify,
    MachineModuleInfoWrapperPass *Machines) {
  TargetPassConfig *Config = createPassConfig(PM);
  Config->setDisableVerify(DisableVerify);
  PM.add(Config);
  PM.add(Machines ? Machines : new MachineModuleInfoWrapperPass(this));
  if (Config->addISelPasses())
    return true;
  Config->setInitialized();
  PM.add(TargetPassConfig::willCompleteCodeGenPipeline()
             ? createSPIRVModuleWriter(*this, OS, Kind)
             : createPrintMIRPass(OS));
  PM.add(createFreeMachineFunctionPass());
  return false;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeSPIRVTarget() {
  for (Target *T : {&getTheSPIRV32Target(), &getTheSPIRV64Target(),
                    &getTheSPIRVLogicalTarget()})
    RegisterTargetMachine<SPIRVTargetMachine> X(*T);
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  isel::initializePasses(Registry);
  initializeSPIRVPreparePass(Registry);
  initializeSPIRVLowerOperationsPass(Registry);
  initializeSPIRVLowerShaderPass(Registry);
  initializeSPIRVDAGToDAGISelLegacyPass(Registry);
}
