// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target machine, its sections and its pipeline.

#include "ARMTargetMachine.h"
#include "ARM.h"
#include "ARMSubtarget.h"
#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/CodeGen/ISelCommon/FastISelBase.h"
#include "llvm/CodeGen/ISelCommon/FunctionInfo.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace {

struct ARMObjectFile : TargetLoweringObjectFileELF {
  void Initialize(MCContext &Context, const TargetMachine &TM) override {
    TargetLoweringObjectFileELF::Initialize(Context, TM);
    InitializeELF(/*UseInitArray=*/true);
    // A function's handler table follows its unwinding instructions.
    LSDASection = nullptr;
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

struct ARMPassConfig : isel::CommonPassConfig {
  using CommonPassConfig::CommonPassConfig;

  isel::FastISelFactory getFastISelFactory() const override {
    return createARMFastISel;
  }
  FunctionPass *createDAGSelector() override {
    return createARMISelDAG(getTM<ARMTargetMachine>(), getOptLevel());
  }
  void addPreSched2() override {
    if (isOptimizing())
      addPass(&IfConverterID);
  }
  void addPreEmitPass() override { addPass(createARMExpandLoopsPass()); }
};

} // namespace

static StringRef findUnsupportedOption(const TargetMachine &TM) {
  const TargetOptions &Options = TM.Options;
  if (!is_contained({"", "aapcs", "aapcs-linux"},
                    Options.MCOptions.getABIName()))
    return "an ABI other than AAPCS";
  if (!is_contained({Reloc::Static, Reloc::PIC_}, TM.getRelocationModel()))
    return "a relocation model other than static or pic";
  if (!is_contained({ExceptionHandling::None, ExceptionHandling::ARM},
                    Options.ExceptionModel))
    return "an exception model other than EHABI";
  if (Options.BBSections != BasicBlockSection::None ||
      Options.EnableMachineFunctionSplitter)
    return "splitting a function between sections";
  return Options.EmulatedTLS ? "emulated thread-local storage" : "";
}

ARMTargetMachine::ARMTargetMachine(const Target &T, const Triple &TT,
                                   StringRef CPU, StringRef Features,
                                   const TargetOptions &Options,
                                   std::optional<Reloc::Model> RM,
                                   std::optional<CodeModel::Model> CM,
                                   CodeGenOptLevel Level, bool)
    : LLVMTargetMachine(T,
                        "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
                        TT, CPU, Features, Options, RM.value_or(Reloc::Static),
                        CM.value_or(CodeModel::Small), Level),
      ObjectFile(std::make_unique<ARMObjectFile>()) {
  if (Options.FloatABIType == FloatABI::Default)
    this->Options.FloatABIType = TT.getEnvironment() == Triple::GNUEABIHF
                                     ? FloatABI::Hard
                                     : FloatABI::Soft;
  initAsmInfo();
  if (StringRef What = findUnsupportedOption(*this); !What.empty())
    report_fatal_error(What + " is not supported", /*gen_crash_diag=*/false);
}

ARMTargetMachine::~ARMTargetMachine() = default;

const TargetSubtargetInfo *
ARMTargetMachine::getSubtargetImpl(const Function &F) const {
  auto Get = [&](StringRef Name, StringRef Default) {
    Attribute Attr = F.getFnAttribute(Name);
    return Attr.isValid() ? Attr.getValueAsString() : Default;
  };
  StringRef CPU = Get("target-cpu", TargetCPU);
  SmallString<640> Key = {CPU, Get("target-features", TargetFS)};
  if (Get("use-soft-float", "") == "true")
    Key += ",+soft-float";
  std::unique_ptr<ARMSubtarget> &Subtarget = Subtargets[Key];
  if (!Subtarget) {
    resetTargetOptions(F);
    Subtarget =
        std::make_unique<ARMSubtarget>(*this, CPU, Key.substr(CPU.size()));
  }
  return Subtarget.get();
}

TargetPassConfig *ARMTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new ARMPassConfig(*this, PM);
}

MachineFunctionInfo *ARMTargetMachine::createMachineFunctionInfo(
    BumpPtrAllocator &Allocator, const Function &F,
    const TargetSubtargetInfo *ST) const {
  return MachineFunctionInfo::create<isel::FunctionInfo>(Allocator, F, ST);
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMTarget() {
  RegisterTargetMachine<ARMTargetMachine> X(getTheARMTarget());
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  isel::initializePasses(Registry);
  initializeARMDAGToDAGISelLegacyPass(Registry);
  initializeARMExpandLoopsPass(Registry);
}
