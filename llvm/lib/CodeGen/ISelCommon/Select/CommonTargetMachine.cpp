// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One subtarget for each CPU and feature string, and the options that no target
// takes.

#include "llvm/CodeGen/ISelCommon/Select/CommonTargetMachine.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/ISelCommon/Pass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;
using namespace llvm::isel;

CommonTargetMachine::CommonTargetMachine(
    const Target &T, StringRef Layout, const Triple &TT, StringRef CPU,
    StringRef Features, const TargetOptions &Options,
    std::optional<Reloc::Model> RM, std::optional<CodeModel::Model> CM,
    CodeGenOptLevel Level, std::unique_ptr<TargetLoweringObjectFile> ObjectFile,
    ArrayRef<Setting> Settings)
    : LLVMTargetMachine(T, Layout, TT, CPU, Features, Options,
                        RM.value_or(Reloc::Static),
                        CM.value_or(CodeModel::Small), Level),
      Settings(Settings), ObjectFile(std::move(ObjectFile)) {
  if (Level == CodeGenOptLevel::None)
    setFastISel(true);
}

CommonTargetMachine::~CommonTargetMachine() = default;

void CommonTargetMachine::refuseOption(const Twine &What) {
  if (Refusal.empty())
    Refusal = (What + " is not supported").str();
}

void CommonTargetMachine::initTarget(std::string Obstacle, StringRef StandIn) {
  if (!Obstacle.empty()) {
    Refusal = std::move(Obstacle);
    TargetTriple = Triple(StandIn);
    TargetCPU = TargetFS = "";
  }
  initAsmInfo();
}

void CommonTargetMachine::checkOptions(ExceptionHandling Model) {
  if (!hasRelocationModel(RM))
    refuseOption(RM == Reloc::DynamicNoPIC
                     ? "the relocation model dynamic-no-pic"
                     : "a relocation model other than static or pic");
  if (!is_contained({ExceptionHandling::None, Model}, Options.ExceptionModel))
    refuseOption(Twine("an exception model other than ") +
                 (Model == ExceptionHandling::ARM ? "EHABI or SjLj" : "DWARF"));
  if (Options.BBSections != BasicBlockSection::None ||
      Options.EnableMachineFunctionSplitter)
    refuseOption("splitting a function between sections");
  if (Options.EmulatedTLS &&
      isRefused(Settings, Setting::Option, "EmulatedTLS"))
    refuseOption("emulated thread-local storage");
  if (Options.EnableTLSDESC)
    refuseOption("thread-local storage by descriptors");
  if (Options.MCOptions.FDPIC)
    refuseOption("the FDPIC ABI");
  if (Options.GuaranteedTailCallOpt)
    refuseOption("a guarantee of tail calls (-tailcallopt)");
  if (Options.BBAddrMap)
    refuseOption("a map of basic blocks");
  if (Options.JMCInstrument)
    refuseOption("instrumenting for 'just my code'");
  CGPassBuilderOption Flags = getCGPassBuilderOption();
  // A callee would stop saving registers, and only some pipelines tell callers.
  if (Flags.EnableIPRA.value_or(bool(Options.EnableIPRA)))
    refuseOption("allocating registers across functions (-enable-ipra)");
  if (Flags.EnableMachineOutliner == RunOutliner::AlwaysOutline &&
      !Options.EnableMachineOutliner)
    refuseOption("the machine outliner (-moutline)");
}

const TargetSubtargetInfo *
CommonTargetMachine::getSubtargetImpl(const Function &F) const {
  auto Get = [&](StringRef Name, StringRef Default) {
    Attribute Attr = F.getFnAttribute(Name);
    return Attr.isValid() ? Attr.getValueAsString() : Default;
  };
  StringRef CPU = Get("target-cpu", TargetCPU);
  SmallString<640> Key = {CPU, Get("target-features", TargetFS)};
  if (!getSoftFloatFeature().empty() && Get("use-soft-float", "") == "true")
    Key.append({",+", getSoftFloatFeature()});
  std::unique_ptr<TargetSubtargetInfo> &Subtarget = Subtargets[Key];
  if (!Subtarget) {
    resetTargetOptions(F);
    Subtarget = createSubtarget(CPU, Key.substr(CPU.size()));
  }
  return Subtarget.get();
}

void CommonTargetMachine::reportOption(Module &M,
                                       MachineModuleInfoWrapperPass &Machines) {
  const auto &TM =
      static_cast<const CommonTargetMachine &>(Machines.getMMI().getTarget());
  diagnose(M, TM.Refusal);
}

bool CommonTargetMachine::addPassesToEmitFile(
    PassManagerBase &PM, raw_pwrite_stream &OS, raw_pwrite_stream *DwarfOS,
    CodeGenFileType Kind, bool DisableVerify,
    MachineModuleInfoWrapperPass *Machines) {
  if (!Machines && Enclose) {
    PM.add(Enclose(*this, OS, DwarfOS, Kind, DisableVerify));
    return false;
  }
  if (!Machines)
    Machines = new MachineModuleInfoWrapperPass(this);
  if (Refusal.empty())
    return addPipeline(PM, OS, DwarfOS, Kind, DisableVerify, Machines);
  PM.add(Machines);
  PM.add(createPass<reportOption>());
  return false;
}

bool CommonTargetMachine::addPipeline(PassManagerBase &PM,
                                      raw_pwrite_stream &OS,
                                      raw_pwrite_stream *DwarfOS,
                                      CodeGenFileType Kind, bool DisableVerify,
                                      MachineModuleInfoWrapperPass *Machines) {
  if (Kind == CodeGenFileType::AssemblyFile)
    PM.add(createPass<refuseUnwritableNames>());
  return LLVMTargetMachine::addPassesToEmitFile(PM, OS, DwarfOS, Kind,
                                                DisableVerify, Machines);
}
