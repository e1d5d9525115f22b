// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers the tables of SPIR-V's MC layer, and decides which triples it
// takes.

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "TargetInfo/SPIRVTargetInfo.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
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

static StringRef findObstacle(const Triple &TT) {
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

static MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU,
                                            StringRef Features) {
  if (StringRef Why = findObstacle(TT); !Why.empty())
    report_fatal_error("the triple '" + Twine(TT.str()) +
                           "' is not supported; " + Why,
                       /*gen_crash_diag=*/false);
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
