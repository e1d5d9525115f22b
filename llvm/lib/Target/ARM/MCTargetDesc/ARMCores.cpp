// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// LLVM's TargetParser knows the CPUs. This turns its answers into our features.

#include "MCTargetDesc/ARMCores.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace ARM;

#define GET_COMPUTE_FEATURES
#include "ARMGenInstrInfo.inc"

namespace {
struct Extension {
  unsigned Bit;
  const char *Text;
};
#define GET_Extensions_IMPL
#include "ARMGenTables.inc"
} // namespace

ArrayRef<isel::Setting> ARM::getSettings() {
  static constexpr isel::Setting Rows[] = {
#include "ARMSettings.def"
  };
  return Rows;
}

/// Plain `arm` and `thumb` mean ARMv7-A.
static ArchKind getArch(const Triple &TT) {
  StringRef Name = TT.getArchName();
  Name.consume_back("eb");
  return Name == "arm" || Name == "thumb" ? ArchKind::ARMV7A : parseArch(Name);
}

bool ARM::hasHardFloatName(const Triple &TT) {
  return is_contained({Triple::EABIHF, Triple::GNUEABIHF, Triple::MuslEABIHF},
                      TT.getEnvironment());
}

std::string ARM::findUnsupportedTarget(const Triple &TT, StringRef CPU,
                                       StringRef Features) {
  bool HasEABI = hasHardFloatName(TT) ||
                 is_contained({Triple::EABI, Triple::GNUEABI, Triple::MuslEABI,
                               Triple::Android, Triple::UnknownEnvironment},
                              TT.getEnvironment());
  if (!HasEABI || !TT.isOSBinFormatELF() || getArch(TT) == ArchKind::INVALID ||
      !is_contained({Triple::UnknownOS, Triple::Linux, Triple::FreeBSD},
                    TT.getOS()))
    return "the triple '" + TT.str() + "'";
  if (!is_contained({"", "generic", "help"}, CPU) &&
      parseCPUArch(CPU) == ArchKind::INVALID)
    return ("the CPU '" + CPU + "'").str();
  return isel::findRefusedFeature(getSettings(), Features);
}

std::string ARM::getArchFeatures(ArchKind Arch) {
  using namespace ARMBuildAttrs;
  constexpr std::pair<unsigned, const char *> Versions[] = {
      {v4, ""},
      {v4T, ",+v4t"},
      {v5T, ",+v5t"},
      {v5TE, ",+v5te,+dsp"},
      {v5TEJ, ",+v5te"},
      {v6, ",+v6"},
      {v6K, ",+v6k"},
      {v6KZ, ",+v6k"},
      {v6T2, ",+v6t2"},
      {v6_M, ",+v6m"},
      {v7, ",+v7"},
      {v7E_M, ",+v7"},
      {v8_M_Base, ",+v8m"},
      {v8_M_Main, ",+v8m.main"},
      {v8_1_M_Main, ",+v8.1m.main"}};
  const auto *Version = find_if(
      Versions, [&](auto Row) { return Row.first == getArchAttr(Arch); });
  std::string Features =
      Version != std::end(Versions)                          ? Version->second
      : Arch == ArchKind::ARMV8A || Arch == ArchKind::ARMV8R ? ",+v8"
      : Arch == ArchKind::ARMV8_1A || Arch == ArchKind::ARMV8_2A ? ",+v8.1a"
                                                                 : ",+v8.3a";
  if (parseArchProfile(getArchName(Arch)) == ProfileKind::M)
    Features += ",+mclass";
  return Features + getOptionFeatures(getDefaultExtensions("generic", Arch));
}

std::string ARM::getOptionFeatures(uint64_t Extensions, char Sign) {
  constexpr std::pair<uint64_t, const char *> Options[] = {
      {AEK_DSP, "dsp"},
      {AEK_HWDIVARM, "hwdiv-arm"},
      {AEK_HWDIVTHUMB, "hwdiv"},
      {AEK_MP, "mp"},
      {AEK_SEC, "trustzone"},
      {AEK_VIRT, "virtualization"},
      {AEK_CRC, "crc"},
      {AEK_RAS, "ras"},
      {AEK_SB, "sb"},
      {AEK_PACBTI, "pacbti"},
      {AEK_AES | AEK_CRYPTO, "aes"},
      {AEK_SHA2 | AEK_CRYPTO, "sha2"},
      {AEK_DOTPROD, "dotprod"},
      {AEK_LOB, "lob"},
      {AEK_FP16, "fullfp16"},
      {AEK_FP16FML, "fp16fml"},
      {AEK_BF16, "bf16"},
      {AEK_I8MM, "i8mm"}};
  std::string Features;
  for (auto [Bits, Name] : Options)
    if (Extensions & Bits)
      Features += {',', Sign}, Features += Name;
  return Features;
}

std::string ARM::getCPUFeatures(StringRef CPU, ArchKind Arch) {
  uint64_t Extensions = getDefaultExtensions(CPU, Arch);
  // A microcontroller's SIMD is MVE.
  return getOptionFeatures(Extensions) +
         (CPU == "cortex-a57" || CPU == "cortex-a72"
              ? ",+fix-cortex-a57-aes-1742098"
              : "") +
         (Arch != ArchKind::ARMV8_1MMainline || !(Extensions & AEK_SIMD) ? ""
          : Extensions & AEK_FP ? ",+mve.fp"
                                : ",+mve");
}

std::string ARM::getUnitFeatures(FPUKind FPU) {
  std::vector<StringRef> Features;
  getFPUFeatures(FPU, Features);
  // `.fpu` has no name for a unit that computes with halves, and leaves that
  // be.
  erase(Features, "-fullfp16");
  // Turning one off also turns off those that imply it, so '-' comes first.
  sort(Features, std::greater<>());
  return "," + join(Features, ",");
}

/// The least unit that a system on \p Arch can count on.
static FPUKind getGenericUnit(ArchKind Arch, const Triple &TT) {
  StringRef Name = getArchName(Arch);
  if (parseArchProfile(Name) == ProfileKind::A && parseArchVersion(Name) >= 7)
    return parseArchVersion(Name) == 7 ? FK_VFPV3_D16 : FK_NEON_FP_ARMV8;
  if (!hasHardFloatName(TT))
    return ARM::FK_NONE;
  return parseArchProfile(Name) == ProfileKind::M ? FK_FPV4_SP_D16
         : parseArchVersion(Name) >= 7            ? FK_VFPV3_D16
                                                  : FK_VFPV2;
}

std::string ARM::addCoreFeatures(const Triple &TT, StringRef CPU,
                                 StringRef Features) {
  ArchKind Arch = parseCPUArch(CPU);
  std::string All;
  if (Arch != ArchKind::INVALID) {
    All = getUnitFeatures(getDefaultFPU(CPU, Arch)) + getCPUFeatures(CPU, Arch);
  } else {
    Arch = getArch(TT);
    // clang notes each function's architecture among its features.
    for (StringRef Feature : split(Features, ','))
      if (Feature.starts_with("+armv") &&
          parseArch(Feature.drop_front()) != ArchKind::INVALID)
        Arch = parseArch(Feature.drop_front());
    All = getUnitFeatures(getGenericUnit(Arch, TT));
  }
  StringRef Name = getArchName(Arch);
  if (TT.isThumb() || parseArchProfile(Name) == ProfileKind::M)
    All += ",+thumb-mode";
  if (parseArchVersion(Name) < 6 || Arch == ArchKind::ARMV6M ||
      Arch == ArchKind::ARMV8MBaseline)
    All += ",+strict-align";
  return All + getArchFeatures(Arch) +
         isel::keepDescribed(getDescribedFeatures(), Features);
}

ArchKind ARM::findArch(const MCSubtargetInfo &STI,
                       const FeatureBitset &Features) {
  ArchKind Arch = STI.getCPU() == "generic" ? getArch(STI.getTargetTriple())
                                            : parseCPUArch(STI.getCPU());
  if (!Features[FeatureMClass])
    return Features[FeatureV8] && parseArchVersion(getArchName(Arch)) < 8
               ? ArchKind::ARMV8A
               : Arch;
  if (Features[FeatureV8M])
    return Features[FeatureV81M]      ? ArchKind::ARMV8_1MMainline
           : Features[FeatureV8MMain] ? ArchKind::ARMV8MMainline
                                      : ArchKind::ARMV8MBaseline;
  return !Features[FeatureV7]   ? ArchKind::ARMV6M
         : Features[FeatureDSP] ? ArchKind::ARMV7EM
                                : ArchKind::ARMV7M;
}

std::string ARM::getCoreName(const MCSubtargetInfo &STI) {
  return (STI.getCPU() == "generic"
              ? getArchName(findArch(STI, STI.getFeatureBits()))
              : STI.getCPU())
      .str();
}

Core::Core(const FeatureBitset &Features)
    : Lacking(~ARM_MC::computeAvailableFeatures(Features)),
      IsThumb1(Features[FeatureThumb] && !Features[FeatureV6T2]) {}

const char *Core::findLack(const MCInstrDesc &Desc) const {
  FeatureBitset Missing =
      ARM_MC::computeRequiredFeatures(Desc.getOpcode()) & Lacking;
  if (Missing.any())
    for (const Extension &Row : Extensions)
      if (Missing[Row.Bit])
        return Row.Text;
  // Thumb-2 brought the encodings that it shares with A32.
  return IsThumb1 && !hasThumbEncoding(Desc) ? "Thumb-2" : nullptr;
}
