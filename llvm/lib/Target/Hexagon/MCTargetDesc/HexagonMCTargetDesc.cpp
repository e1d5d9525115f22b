// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers Hexagon's MC layer, and decides which CPUs it takes.

#include "MCTargetDesc/HexagonMCTargetDesc.h"
#include "MCTargetDesc/HexagonForms.h"
#include "MCTargetDesc/HexagonTargetStreamer.h"
#include "TargetInfo/HexagonTargetInfo.h"
#include "llvm/CodeGen/ISelCommon/MC/DirectStreamer.h"
#include "llvm/CodeGen/ISelCommon/MC/Obstacle.h"
#include "llvm/CodeGen/ISelCommon/MC/QuotedNames.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

#define GET_REGINFO_MC_DESC
#include "HexagonGenRegisterInfo.inc"
#define GET_INSTRINFO_MC_DESC
#include "HexagonGenInstrInfo.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "HexagonGenSubtargetInfo.inc"

static cl::opt<std::string>
    VectorVersion("mhvx", cl::ValueOptional, cl::value_desc("v60"),
                  cl::desc("Enable HVX, by default in the core's version"));
static cl::opt<bool> VectorIEEE("mhvx-ieee-fp",
                                cl::desc("Enable HVX's IEEE instructions"));

namespace {

struct HexagonAsmInfo : isel::QuotingAsmInfo {
  HexagonAsmInfo(const Triple &, const MCTargetOptions &) {
    CommentString = "//";
    Data16bitsDirective = "\t.half\t";
    Data32bitsDirective = "\t.word\t";
    Data64bitsDirective = nullptr;
    // "#APP" would be read as an immediate.
    InlineAsmStart = " InlineAsm Start";
    InlineAsmEnd = " InlineAsm End";
    MinInstAlignment = 4;
    // An instruction and its extender.
    MaxInstLength = 8;
    UseLogicalShr = false;
    SupportsDebugInformation = true;
    ExceptionsType = ExceptionHandling::DwarfCFI;
    addInitialFrameState(MCCFIInstruction::cfiDefCfa(nullptr, /*sp*/ 29, 0));
  }
};

} // namespace

const MCInstrDesc &Hexagon::getDesc(unsigned Opcode) {
  // The table runs backwards.
  return HexagonDescs.Insts[INSTRUCTION_LIST_END - 1 - Opcode];
}

ArrayRef<isel::Setting> Hexagon::getSettings() {
  static constexpr isel::Setting Rows[] = {
#include "HexagonSettings.def"
  };
  return Rows;
}

std::string Hexagon::findUnsupportedTarget(StringRef CPU, StringRef Features) {
  if (!CPU.empty() && CPU != "help" &&
      none_of(HexagonSubTypeKV,
              [&](const auto &Row) { return CPU == Row.Key; }))
    return ("the CPU '" + CPU + "'").str();
  return isel::findRefusedFeature(getSettings(), Features);
}

std::string Hexagon::selectFeatures(StringRef Features) {
  std::string Chosen = isel::keepDescribed(HexagonFeatureKV, Features);
  if (VectorVersion.getNumOccurrences())
    Chosen += ",+hvx" + VectorVersion;
  return VectorIEEE ? Chosen + ",+hvx-ieee-fp" : Chosen;
}

std::string Hexagon::findObstacle(const Triple &TT, StringRef CPU,
                                  StringRef Features) {
  std::string What = TT.isOSBinFormatELF()
                         ? findUnsupportedTarget(CPU, Features)
                         : "the triple '" + TT.str() + "'";
  return What.empty() ? What
                      : What + " is not supported; the Hexagon target is "
                               "hexagonv60 to hexagonv73";
}

// An error here comes before the table's own warning about an unknown CPU.
static MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU,
                                            StringRef Features) {
  if (std::string Why = Hexagon::findObstacle(TT, CPU, Features); !Why.empty())
    return isel::refuseSubtarget(Why);
  if (CPU.empty())
    CPU = "generic";
  return createHexagonMCSubtargetInfoImpl(TT, CPU, CPU,
                                          Hexagon::selectFeatures(Features));
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeHexagonTargetMC() {
  Target &T = getTheHexagonTarget();
  RegisterMCAsmInfo<HexagonAsmInfo> Syntax(T);
  TargetRegistry::RegisterMCInstrInfo(T, [] {
    auto *Info = new MCInstrInfo();
    InitHexagonMCInstrInfo(Info);
    return Info;
  });
  TargetRegistry::RegisterMCRegInfo(T, [](const Triple &) {
    auto *Info = new MCRegisterInfo();
    InitHexagonMCRegisterInfo(Info, Hexagon::LR);
    return Info;
  });
  TargetRegistry::RegisterMCSubtargetInfo(T, createSubtargetInfo);
  TargetRegistry::RegisterMCInstPrinter(T, Hexagon::createInstPrinter);
  TargetRegistry::RegisterMCCodeEmitter(T, Hexagon::createCodeEmitter);
  TargetRegistry::RegisterMCAsmBackend(T, Hexagon::createAsmBackend);
  TargetRegistry::RegisterELFStreamer(T, isel::DirectStreamer::create);
  TargetRegistry::RegisterObjectTargetStreamer(T,
                                               Hexagon::createObjectStreamer);
  TargetRegistry::RegisterAsmTargetStreamer(T, Hexagon::createTextStreamer);
}
