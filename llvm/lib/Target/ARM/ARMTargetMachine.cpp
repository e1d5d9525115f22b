// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target machine, its sections and its pipeline.

#include "ARMTargetMachine.h"
#include "ARM.h"
#include "ARMSubtarget.h"
#include "MCTargetDesc/ARMCores.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

// clang passes this for -mglobal-merge, and for its opposite.
static cl::opt<cl::boolOrDefault> MergesGlobals(
    "arm-global-merge", cl::Hidden,
    cl::desc("Put variables that are used together side by side"));

namespace {

struct ARMObjectFile : TargetLoweringObjectFileELF {
  void Initialize(MCContext &Context, const TargetMachine &TM) override {
    TargetLoweringObjectFileELF::Initialize(Context, TM);
    // A function's handler table follows its unwinding instructions.
    LSDASection = nullptr;
    // The usual .text exists already, and is readable.
    if (TM.getMCSubtargetInfo()->hasFeature(ARM::FeatureExecuteOnly))
      TextSection = Context.getELFSection(".text", ELF::SHT_PROGBITS,
                                          ELF::SHF_EXECINSTR | ELF::SHF_ALLOC |
                                              ELF::SHF_ARM_PURECODE,
                                          0, "", false, 0U, nullptr);
  }
  MCSection *getExplicitSectionGlobal(const GlobalObject *Global,
                                      SectionKind Kind,
                                      const TargetMachine &TM) const override {
    return TargetLoweringObjectFileELF::getExplicitSectionGlobal(
        Global, refine(*Global, Kind, TM), TM);
  }
  MCSection *SelectSectionForGlobal(const GlobalObject *Global,
                                    SectionKind Kind,
                                    const TargetMachine &TM) const override {
    return TargetLoweringObjectFileELF::SelectSectionForGlobal(
        Global, refine(*Global, Kind, TM), TM);
  }
  static SectionKind refine(const GlobalObject &Global, SectionKind Kind,
                            const TargetMachine &TM) {
    const auto *F = dyn_cast<Function>(&Global);
    return F && Kind.isText() &&
                   TM.getSubtarget<ARMSubtarget>(*F).isExecuteOnly()
               ? SectionKind::getExecuteOnly()
               : Kind;
  }
  const MCExpr *getTTypeGlobalReference(const GlobalValue *TypeInfo, unsigned,
                                        const TargetMachine &TM,
                                        MachineModuleInfo *,
                                        MCStreamer &) const override {
    return MCSymbolRefExpr::create(
        TM.getSymbol(TypeInfo), MCSymbolRefExpr::VK_ARM_TARGET2, getContext());
  }
  const MCExpr *
  getDebugThreadLocalSymbol(const MCSymbol *Symbol) const override {
    return MCSymbolRefExpr::create(Symbol, MCSymbolRefExpr::VK_ARM_TLSLDO,
                                   getContext());
  }
};

struct ARMPassConfig : isel::CPUPassConfig {
  using CPUPassConfig::CPUPassConfig;

  void addPreRegAlloc() override {
    Filter->leaveOutUnless("enable-misched", "machine-scheduler");
  }
  void addPreSched2() override {
    Filter->limit("if-converter", [](const MachineFunction &MF) {
      return !MF.getSubtarget<ARMSubtarget>().isThumb1();
    });
    CPUPassConfig::addPreSched2();
    Filter->limit("postmisched", [](const MachineFunction &MF) {
      return MF.getSubtarget().enablePostRAMachineScheduler() &&
             !MF.getFunction().hasMinSize();
    });
    if (isOptimizing())
      addPass(&PostMachineSchedulerID);
  }
  /// Thumb-1 gains from passes that cost the others more than they give.
  bool tunesThumb1() const {
    const MCSubtargetInfo &STI = *TM->getMCSubtargetInfo();
    return isOptimizing() && STI.hasFeature(ARM::FeatureThumb) &&
           !STI.hasFeature(ARM::FeatureV6T2);
  }
  void addCodeGenPrepare() override {
    if (tunesThumb1())
      addPass(createTypePromotionLegacyPass());
    Filter->limit("interleaved-access", [this](const Function &F) {
      return TM->getSubtarget<ARMSubtarget>(F).hasVectors();
    });
    if (isOptimizing())
      addPass(createInterleavedAccessPass());
    CPUPassConfig::addCodeGenPrepare();
  }
  bool addPreISel() override {
    // Variables that lie together share one literal. Each offset is to fit a
    // load.
    if (MergesGlobals == cl::BOU_TRUE ||
        (MergesGlobals == cl::BOU_UNSET && tunesThumb1()))
      addPass(createGlobalMergePass(TM, tunesThumb1() ? 127 : 4095,
                                    /*OnlyOptimizeForSize=*/MergesGlobals ==
                                        cl::BOU_UNSET,
                                    /*MergeExternalByDefault=*/true));
    add<ARM::lowerVectors>();
    return CPUPassConfig::addPreISel();
  }
  void addMachineSSAOptimization() override {
    add<ARM::combine>();
    CPUPassConfig::addMachineSSAOptimization();
    add<ARM::mergeAccesses>();
  }
  void addTargetPrepare() override { add<ARM::prepare>(); }
  void addTargetLowering() override {
    if (isOptimizing())
      add<ARM::countLoops>();
  }
  void addPreEmitPass() override {
    add<ARM::expandLoops, ARM::mergeAccesses>();
    if (isOptimizing())
      add<ARM::finishFrames, ARM::finishLoops>();
    add<ARM::formBlocks, ARM::shorten, ARM::expandThumb1>();
  }
  // The outliner comes between.
  void addPreEmitPass2() override {
    add<ARM::formITBlocks, ARM::layOutThumb>();
  }
};

} // namespace

ARMTargetMachine::ARMTargetMachine(const Target &T, const Triple &TT,
                                   StringRef CPU, StringRef Features,
                                   const TargetOptions &Options,
                                   std::optional<Reloc::Model> RM,
                                   std::optional<CodeModel::Model> CM,
                                   CodeGenOptLevel Level, bool)
    : CPUTargetMachine(
          T,
          (TT.isLittleEndian() ? "e" : "E") +
              std::string("-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"),
          TT, CPU, Features, Options, RM, CM, Level,
          std::make_unique<ARMObjectFile>(), ARM::getSettings()),
      UsesSjLj(Options.ExceptionModel == ExceptionHandling::SjLj) {
  if (Options.FloatABIType == FloatABI::Default)
    this->Options.FloatABIType =
        ARM::hasHardFloatName(TT) ? FloatABI::Hard : FloatABI::Soft;
  if (Options.EABIVersion == EABI::Default)
    this->Options.EABIVersion =
        TT.isOSLinux() && !TT.isAndroid() ? EABI::GNU : EABI::EABI5;
  initTarget(ARM::findObstacle(TT, CPU, Features), "armv7-none-eabi");
  setMachineOutliner(true);
  setSupportsDefaultOutlining(
      getMCSubtargetInfo()->hasFeature(ARM::FeatureMClass));
  // SjLj exceptions are plain code before upstream's passes could see them.
  if (UsesSjLj) {
    this->Options.ExceptionModel = ExceptionHandling::None;
    const_cast<MCAsmInfo &>(*AsmInfo).setExceptionsType(
        ExceptionHandling::None);
  }
  if (!is_contained({"", "aapcs", "aapcs-linux"},
                    Options.MCOptions.getABIName()))
    refuseOption("an ABI other than AAPCS");
  checkOptions(ExceptionHandling::ARM);
}

std::unique_ptr<TargetSubtargetInfo>
ARMTargetMachine::createSubtarget(StringRef CPU, StringRef Features) const {
  return std::make_unique<ARMSubtarget>(*this, CPU, Features);
}

TargetPassConfig *ARMTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new ARMPassConfig(*this, PM, ARM::createFastISel,
                           ARM::createDAGSelector);
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMTarget() {
  for (Target &T : getARMTargets())
    RegisterTargetMachine<ARMTargetMachine> Machine(T);
  isel::CPUPassConfig::registerPasses();
  isel::namePass(isel::PassID<ARM::createDAGSelector>, "arm-isel",
                 "ARM SelectionDAG Instruction Selection");
  isel::registerPass<ARM::prepare>(
      "arm-prepare", "Lower ARM's intrinsics and SjLj exceptions");
  isel::registerPass<ARM::countLoops>(
      "arm-count-loops", "Give loops a counter in lr", isel::Optional);
  isel::registerPass<ARM::lowerVectors>(
      "arm-lower-vectors", "Choose the instructions of MVE and for halves");
  isel::registerPass<ARM::combine>("arm-combine",
                                   "Combine selected instructions",
                                   isel::Optional | isel::KeepsCFG);
  isel::registerPass<ARM::finishFrames>("arm-finish-frames",
                                        "Finish shrink-wrapped frames");
  isel::registerPass<ARM::finishLoops>("arm-finish-loops",
                                       "Form low-overhead loops");
  isel::registerPass<ARM::formBlocks>("arm-form-blocks",
                                      "Form VPT blocks and choices");
  isel::registerPass<ARM::expandLoops>("arm-expand-loops",
                                       "Expand ARM atomic and copy loops");
  isel::registerPass<ARM::mergeAccesses>("arm-merge-accesses",
                                         "Merge accesses to neighbouring words",
                                         isel::Optional);
  isel::registerPass<ARM::shorten>(
      "arm-shorten", "Choose narrow Thumb-2 instructions", isel::Optional);
  isel::registerPass<ARM::formITBlocks>("arm-thumb-blocks", "Form IT blocks");
  isel::registerPass<ARM::expandThumb1>("arm-thumb1-expand",
                                        "Expand Thumb-1 instructions");
  isel::registerPass<ARM::layOutThumb>(
      "arm-thumb-layout", "Place Thumb's literals and size branches");
}
