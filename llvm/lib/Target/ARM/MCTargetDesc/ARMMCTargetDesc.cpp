// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers ARM's MC layer, and decides which triples and CPUs it takes.

#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMInstPrinter.h"
#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/MC/QuotedNames.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

#define GET_REGINFO_MC_DESC
#include "ARMGenRegisterInfo.inc"
#define GET_INSTRINFO_MC_DESC
#include "ARMGenInstrInfo.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "ARMGenSubtargetInfo.inc"

namespace {

struct ARMAsmInfo : isel::QuotingAsmInfo {
  ARMAsmInfo(const Triple &TT, const MCTargetOptions &) {
    IsLittleEndian = TT.isLittleEndian();
    // For SjLj, which has no unwind tables.
    UsesCFIWithoutEH = true;
    CommentString = "@";
    Code16Directive = ".thumb";
    Code32Directive = ".arm";
    AlignmentIsInBytes = false;
    Data64bitsDirective = nullptr;
    UseParensForSymbolVariant = true;
    SupportsDebugInformation = true;
    ExceptionsType = ExceptionHandling::ARM;
    addInitialFrameState(MCCFIInstruction::cfiDefCfa(nullptr, /*sp*/ 13, 0));
  }
};

} // namespace

ARM::ArchKind ARM::getArch(const Triple &TT) {
  StringRef Name = TT.getArchName();
  Name.consume_back("eb");
  return Name == "arm" || Name == "thumb" ? ArchKind::ARMV7A : parseArch(Name);
}

std::string ARM::addTripleFeatures(const Triple &TT, StringRef CPU,
                                   StringRef Features) {
  ArchKind Arch = getArch(TT);
  bool IsMClass = parseArchProfile(getArchName(Arch)) == ProfileKind::M;
  SmallVector<StringRef, 6> All;
  if (TT.isThumb() || IsMClass)
    All.push_back("+thumb-mode");
  if (IsMClass)
    All.push_back("+mclass,+hwdiv");
  if (Arch == ArchKind::ARMV7EM)
    All.push_back("+dsp");
  if (CPU == "generic" && !IsMClass)
    All.push_back("+vfp3d16");
  else if (CPU == "generic" && TT.getEnvironment() == Triple::EABIHF)
    All.push_back("+vfp4d16sp");
  return join(All, ",") + isel::keepDescribed(ARMFeatureKV, Features);
}

ArrayRef<isel::Setting> ARM::getSettings() {
  static constexpr isel::Setting Rows[] = {
#include "ARMSettings.def"
  };
  return Rows;
}

std::string ARM::findUnsupportedTarget(const Triple &TT, StringRef CPU,
                                       StringRef Features) {
  using Kind = ArchKind;
  bool IsLinux =
      TT.isOSLinux() &&
      is_contained({Triple::GNUEABI, Triple::GNUEABIHF}, TT.getEnvironment());
  bool IsBare =
      TT.getOS() == Triple::UnknownOS &&
      is_contained({Triple::EABI, Triple::EABIHF}, TT.getEnvironment());
  if (!(IsLinux || IsBare) ||
      !is_contained({Kind::ARMV7A, Kind::ARMV7VE, Kind::ARMV8A, Kind::ARMV7M,
                     Kind::ARMV7EM, Kind::ARMV8MMainline},
                    getArch(TT)))
    return "the triple '" + TT.str() + "'";
  if (!CPU.empty() && CPU != "help" &&
      none_of(ARMSubTypeKV, [&](const auto &Row) { return CPU == Row.Key; }))
    return ("the CPU '" + CPU + "'").str();
  return isel::findRefusedFeature(getSettings(), Features);
}

// An error here comes before the table's own warning about an unknown CPU.
static MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU,
                                            StringRef Features) {
  if (std::string What = ARM::findUnsupportedTarget(TT, CPU, Features);
      !What.empty())
    report_fatal_error(Twine(What) +
                           " is not supported; the ARM target is ARMv7-A, "
                           "ARMv8-A, ARMv7-M, ARMv7E-M or ARMv8-M mainline, on "
                           "linux-gnueabi[hf] or none-eabi[hf]",
                       /*gen_crash_diag=*/false);
  if (CPU.empty())
    CPU = "generic";
  return createARMMCSubtargetInfoImpl(
      TT, CPU, CPU, ARM::addTripleFeatures(TT, CPU, Features));
}

static void registerLayer(Target &T) {
  RegisterMCAsmInfo<ARMAsmInfo> Syntax(T);
  TargetRegistry::RegisterMCInstrInfo(T, [] {
    auto *Info = new MCInstrInfo();
    InitARMMCInstrInfo(Info);
    return Info;
  });
  TargetRegistry::RegisterMCRegInfo(T, [](const Triple &) {
    auto *Info = new MCRegisterInfo();
    InitARMMCRegisterInfo(Info, ARM::LR, 0, 0, ARM::PC);
    return Info;
  });
  TargetRegistry::RegisterMCSubtargetInfo(T, createSubtargetInfo);
  TargetRegistry::RegisterMCInstPrinter(
      T,
      [](const Triple &, unsigned, const MCAsmInfo &MAI, const MCInstrInfo &MII,
         const MCRegisterInfo &MRI) -> MCInstPrinter * {
        return new ARMInstPrinter(MAI, MII, MRI);
      });
  TargetRegistry::RegisterMCCodeEmitter(T, ARM::createCodeEmitter);
  TargetRegistry::RegisterMCAsmBackend(T, ARM::createAsmBackend);
  TargetRegistry::RegisterELFStreamer(T, ARM::createObjectStreamer);
  TargetRegistry::RegisterAsmTargetStreamer(T, ARM::createTextDirectives);
  TargetRegistry::RegisterNullTargetStreamer(
      T, [](MCStreamer &S) -> MCTargetStreamer * {
        return new ARMTargetStreamer(S);
      });
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMTargetMC() {
  for (Target &T : getARMTargets())
    registerLayer(T);
}
