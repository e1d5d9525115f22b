// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers the tables of SPIR-V's MC layer, and decides which triples it
// takes.

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "TargetInfo/SPIRVTargetInfo.h"
#include "llvm/CodeGen/ISelCommon/MC/Obstacle.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;

#define GET_REGINFO_MC_DESC
#include "SPIRVGenRegisterInfo.inc"
#define GET_INSTRINFO_MC_DESC
#include "SPIRVGenInstrInfo.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "SPIRVGenSubtargetInfo.inc"

namespace llvm::SPIRV {
#define GET_Enumerants_IMPL
#define GET_InstrNeeds_IMPL
#include "SPIRVGenTables.inc"
} // namespace llvm::SPIRV

unsigned SPIRV::getMinorVersion(const Triple &TT) {
  if (TT.getSubArch() != Triple::NoSubArch)
    return TT.getSubArch() - Triple::SPIRVSubArch_v10;
  if (!TT.isSPIRVLogical())
    return 4;
  // The newest that each version of Vulkan loads.
  VersionTuple Vulkan = TT.getOSVersion();
  if (Vulkan.empty() || Vulkan >= VersionTuple(1, 3))
    return 6;
  if (Vulkan >= VersionTuple(1, 2))
    return 5;
  return Vulkan >= VersionTuple(1, 1) ? 3 : 0;
}

bool SPIRV::leavesVersionOpen(const Triple &TT) {
  return TT.getSubArch() == Triple::NoSubArch && !TT.isSPIRVLogical();
}

namespace {

struct ExtensionParser : cl::parser<std::string> {
  using parser::parser;
  static bool parse(cl::Option &Flag, StringRef, StringRef Text,
                    std::string &Choice) {
    Choice = Text;
    return Text != "all" && !Text.starts_with("+SPV_") &&
           !Text.starts_with("-SPV_") &&
           Flag.error("'" + Text + "' is not all, +SPV_NAME or -SPV_NAME");
  }
};

} // namespace

static cl::list<std::string, bool, ExtensionParser> Extensions(
    "spirv-ext", cl::CommaSeparated, cl::value_desc("all,+NAME,-NAME"),
    cl::desc("The extensions that a SPIR-V module may use, and may not"));

std::optional<bool> SPIRV::allowsExtension(EnumerantId Which) {
  StringRef Name = lookupEnumerant(Which)->Extension;
  for (StringRef Choice : reverse(Extensions))
    if (Choice.drop_front() == Name)
      return Choice[0] == '+';
  return is_contained(Extensions, "all") ? std::optional(true) : std::nullopt;
}

// A runtime cannot follow an index without the promise that it does not wrap,
// so that extension is the one that need not be asked for.
bool SPIRV::prefers(EnumerantId Which, const Triple &TT) {
  bool IsOpen = leavesVersionOpen(TT);
  return (!IsOpen && getMinorVersion(TT) >= lookupEnumerant(Which)->Since) ||
         allowsExtension(Which).value_or(IsOpen &&
                                         Which == DecorationNoSignedWrap);
}

static StringRef findReason(const Triple &TT) {
  if (!TT.isSPIRVLogical())
    return TT.getOS() == Triple::Vulkan || TT.getOS() == Triple::AMDHSA
               ? "spirv32 and spirv64 are for OpenCL"
               : "";
  if (!is_contained(
          {Triple::UnknownEnvironment, Triple::Compute, Triple::Library},
          TT.getEnvironment()))
    return "the only shader stage is compute";
  return SPIRV::getMinorVersion(TT) < 3 ? "shaders need SPIR-V 1.3" : "";
}

std::string SPIRV::findTripleObstacle(const Triple &TT) {
  StringRef Why = findReason(TT);
  return Why.empty()
             ? ""
             : "the triple '" + TT.str() + "' is not supported; " + Why.str();
}

static MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU,
                                            StringRef Features) {
  if (std::string Why = SPIRV::findTripleObstacle(TT); !Why.empty())
    return isel::refuseSubtarget(Why);
  return createSPIRVMCSubtargetInfoImpl(TT, CPU, CPU, Features);
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeSPIRVTargetMC() {
  for (Target *T : {&getTheSPIRV32Target(), &getTheSPIRV64Target(),
                    &getTheSPIRVLogicalTarget()}) {
    TargetRegistry::RegisterMCAsmInfo(
        *T, [](const MCRegisterInfo &, const Triple &,
               const MCTargetOptions &) { return new MCAsmInfo(); });
    TargetRegistry::RegisterMCInstrInfo(*T, [] {
      auto *Info = new MCInstrInfo();
      InitSPIRVMCInstrInfo(Info);
      return Info;
    });
    TargetRegistry::RegisterMCRegInfo(*T, [](const Triple &) {
      auto *Info = new MCRegisterInfo();
      InitSPIRVMCRegisterInfo(Info, SPIRV::NoRegister);
      return Info;
    });
    TargetRegistry::RegisterMCSubtargetInfo(*T, createSubtargetInfo);
  }
}
