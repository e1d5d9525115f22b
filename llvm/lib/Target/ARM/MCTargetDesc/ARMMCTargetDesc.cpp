// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers ARM's MC layer.

#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMInstPrinter.h"
#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/MC/Obstacle.h"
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

ArrayRef<SubtargetFeatureKV> ARM::getDescribedFeatures() {
  return ARMFeatureKV;
}

std::string ARM::findObstacle(const Triple &TT, StringRef CPU,
                              StringRef Features) {
  std::string What = findUnsupportedTarget(TT, CPU, Features);
  return What.empty()
             ? What
             : What + " is not supported; the ARM target has the EABI, in "
                      "ELF, on Linux, Android, FreeBSD and bare metal";
}

// An error here comes before the table's own warning about an unknown CPU.
static MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU,
                                            StringRef Features) {
  if (std::string Why = ARM::findObstacle(TT, CPU, Features); !Why.empty())
    return isel::refuseSubtarget(Why);
  if (CPU.empty())
    CPU = "generic";
  return createARMMCSubtargetInfoImpl(TT, CPU, CPU,
                                      ARM::addCoreFeatures(TT, CPU, Features));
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
