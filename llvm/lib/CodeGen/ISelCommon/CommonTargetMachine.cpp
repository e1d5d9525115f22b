// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One subtarget for each CPU and feature string, and the options that no target
// takes.

#include "llvm/CodeGen/ISelCommon/CommonTargetMachine.h"
#include "PipelinePasses.h"
#include "llvm/CodeGen/ISelCommon/FunctionInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;
using namespace llvm::isel;

CommonTargetMachine::CommonTargetMachine(
    const Target &T, StringRef Layout, const Triple &TT, StringRef CPU,
    StringRef Features, const TargetOptions &Options,
    std::optional<Reloc::Model> RM, std::optional<CodeModel::Model> CM,
    CodeGenOptLevel Level, std::unique_ptr<TargetLoweringObjectFile> ObjectFile)
    : LLVMTargetMachine(T, Layout, TT, CPU, Features, Options,
                        RM.value_or(Reloc::Static),
                        CM.value_or(CodeModel::Small), Level),
      ObjectFile(std::move(ObjectFile)) {}

CommonTargetMachine::~CommonTargetMachine() = default;

void isel::refuseOption(const Twine &What) {
  report_fatal_error(What + " is not supported", /*gen_crash_diag=*/false);
}

void CommonTargetMachine::checkOptions(ExceptionHandling Model) const {
  if (!is_contained({Reloc::Static, Reloc::PIC_}, getRelocationModel()))
    refuseOption("a relocation model other than static or pic");
  if (!is_contained({ExceptionHandling::None, Model}, Options.ExceptionModel))
    refuseOption(Twine("an exception model other than ") +
                 (Model == ExceptionHandling::ARM ? "EHABI or SjLj" : "DWARF"));
  if (Options.BBSections != BasicBlockSection::None ||
      Options.EnableMachineFunctionSplitter)
    refuseOption("splitting a function between sections");
  if (Options.EmulatedTLS)
    refuseOption("emulated thread-local storage");
  if (Options.EnableTLSDESC)
    refuseOption("thread-local storage by descriptors");
  if (Options.BBAddrMap)
    refuseOption("a map of basic blocks");
  if (Options.JMCInstrument)
    refuseOption("instrumenting for 'just my code'");
  if (getCGPassBuilderOption().EnableMachineOutliner ==
      RunOutliner::AlwaysOutline)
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

MachineFunctionInfo *CommonTargetMachine::createMachineFunctionInfo(
    BumpPtrAllocator &Allocator, const Function &F,
    const TargetSubtargetInfo *ST) const {
  return MachineFunctionInfo::create<FunctionInfo>(Allocator, F, ST);
}

bool CommonTargetMachine::addPassesToEmitFile(
    PassManagerBase &PM, raw_pwrite_stream &OS, raw_pwrite_stream *DwarfOS,
    CodeGenFileType Kind, bool DisableVerify,
    MachineModuleInfoWrapperPass *Machines) {
  if (Kind == CodeGenFileType::AssemblyFile)
    PM.add(createNameCheckPass());
  return LLVMTargetMachine::addPassesToEmitFile(PM, OS, DwarfOS, Kind,
                                                DisableVerify, Machines);
}
