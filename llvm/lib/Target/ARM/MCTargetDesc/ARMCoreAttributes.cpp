// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The build attributes that describe the core and its units, for compiled and
// assembled objects alike. The tags and values are those of the ABI's addenda.

#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/ARMBuildAttributes.h"

using namespace llvm;
using namespace ARM;

static FPUKind findFPU(const FeatureBitset &Features) {
  if (!Features[FeatureVFP3D16SP])
    return FK_VFPV2;
  if (Features[FeatureAES] && Features[FeatureSHA2] && Features[FeatureVFP5])
    return FK_CRYPTO_NEON_FP_ARMV8;
  // By version: with NEON, with 32 doubles, with 16, and with single precision.
  constexpr FPUKind Units[][4] = {
      {FK_NEON, FK_VFPV3, FK_VFPV3_D16, FK_VFPV3XD},
      {FK_NEON_FP16, FK_VFPV3_FP16, FK_VFPV3_D16_FP16, FK_VFPV3XD_FP16},
      {FK_NEON_VFPV4, FK_VFPV4, FK_VFPV4_D16, FK_FPV4_SP_D16},
      {FK_NEON_FP_ARMV8, FK_FP_ARMV8, FK_FPV5_D16, FK_FPV5_SP_D16}};
  unsigned Version = Features[FeatureVFP5D16SP]   ? 3
                     : Features[FeatureVFP4D16SP] ? 2
                                                  : Features[FeatureFP16];
  return Units[Version][!Features[FeatureFP64]  ? 3
                        : Features[FeatureNEON] ? 0
                        : Features[FeatureD32]  ? 1
                                                : 2];
}

std::array<std::pair<unsigned, unsigned>, 4>
ARM::getArchAttributes(ArchKind Arch) {
  using namespace ARMBuildAttrs;
  unsigned Version = getArchAttr(Arch);
  ProfileKind Profile = parseArchProfile(getArchName(Arch));
  bool IsMClass = Profile == ProfileKind::M;
  bool HasThumb2 = Version == v6T2 || Version == v7 || Version >= v7E_M;
  // Every ARMv6-M has svc.
  return {{{CPU_arch, Version == v6_M ? unsigned(v6S_M) : Version},
           {CPU_arch_profile, IsMClass ? MicroControllerProfile
                              : Profile == ProfileKind::R ? RealTimeProfile
                              : Profile == ProfileKind::A || Version == v7
                                  ? ApplicationProfile
                                  : Not_Applicable},
           {ARM_ISA_use, !IsMClass},
           {THUMB_ISA_use, IsMClass && Version >= v8_M_Base ? AllowThumbDerived
                           : HasThumb2                      ? AllowThumb32
                                       : unsigned(Version >= v4T)}}};
}

/// Whether upstream's assembler can be told of it with `.arch`.
static bool hasCommonName(ARM::ArchKind Arch, bool AddsDSP) {
  using Kind = ARM::ArchKind;
  return !AddsDSP &&
         !is_contained({Kind::ARMV5TEJ, Kind::ARMV7VE, Kind::ARMV7S,
                        Kind::ARMV7K, Kind::ARMV8R, Kind::ARMV8_1MMainline},
                       Arch);
}

void ARM::describeCPU(ArchKind Arch, StringRef CPU, uint64_t Extensions,
                      ARMTargetStreamer &Out) {
  // Each of these is an extension only where the architecture leaves it open.
  Extensions &= ~getDefaultExtensions("generic", Arch);
  bool AddsDSP = Extensions & AEK_DSP &&
                 parseArchProfile(getArchName(Arch)) == ProfileKind::M;
  if (Out.getStreamer().hasRawTextSupport() && !hasCommonName(Arch, AddsDSP)) {
    if (CPU != "generic")
      Out.getStreamer().emitRawText("\t.cpu\t" + CPU);
    for (auto [Tag, Value] : getArchAttributes(Arch))
      Out.emitAttribute(Tag, Value);
    if (AddsDSP)
      Out.emitAttribute(ARMBuildAttrs::DSP_extension, 1);
  } else {
    Out.emitArch(Arch);
    if (CPU != "generic")
      Out.emitTextAttribute(ARMBuildAttrs::CPU_name, CPU);
    if (AddsDSP)
      Out.emitArchExtension(AEK_DSP);
  }

  if (Extensions & (AEK_HWDIVARM | AEK_HWDIVTHUMB))
    Out.emitArchExtension(AEK_HWDIVARM | AEK_HWDIVTHUMB);
  for (uint64_t Extension :
       {AEK_MP, AEK_SEC, AEK_VIRT, AEK_CRC, AEK_RAS, AEK_PACBTI})
    if (Extensions & Extension)
      Out.emitArchExtension(Extension);
}

/// What a unit has that its name does not say.
static void describeVectors(StringRef CPU, ArchKind Arch,
                            const FeatureBitset &Features,
                            ARMTargetStreamer &Out) {
  if (Features[FeatureMVE]) {
    Out.emitArchExtension(
        parseArchExt(Features[FeatureMVEFloat] ? "mve.fp" : "mve"));
    Out.emitAttribute(ARMBuildAttrs::MVE_arch,
                      Features[FeatureMVEFloat]
                          ? ARMBuildAttrs::AllowMVEIntegerAndFloat
                          : ARMBuildAttrs::AllowMVEInteger);
  }
  constexpr std::pair<unsigned, uint64_t> Options[] = {
      {FeatureAES, AEK_AES},
      {FeatureSHA2, AEK_SHA2},
      {FeatureFullFP16, AEK_FP16},
      {FeatureFP16FML, AEK_FP16FML},
      {FeatureDotProduct, AEK_DOTPROD},
      {FeatureBF16, AEK_BF16},
      {FeatureI8MM, AEK_I8MM}};
  uint64_t Said = getDefaultExtensions(CPU, Arch);
  if (findFPU(Features) == FK_CRYPTO_NEON_FP_ARMV8)
    Said |= AEK_AES | AEK_SHA2;
  // No assembler takes this one on an older architecture.
  if (is_contained({ArchKind::ARMV8A, ArchKind::ARMV8_1A, ArchKind::ARMV8R},
                   Arch))
    Said |= AEK_FP16;
  for (auto [Feature, Extension] : Options)
    if (Features[Feature] && !(Said & Extension) && !Features[FeatureMClass])
      Out.emitArchExtension(Extension);
}

void ARM::describeCore(const MCSubtargetInfo &STI,
                       const FeatureBitset &Features, ARMTargetStreamer &Out) {
  using namespace ARMBuildAttrs;
  ArchKind Arch = findArch(STI, Features);
  constexpr std::pair<unsigned, uint64_t> Options[] = {
      {FeatureDSP, AEK_DSP},
      {FeatureDivide, AEK_HWDIVARM},
      {FeatureThumbDivide, AEK_HWDIVTHUMB},
      {FeatureMP, AEK_MP},
      {FeatureTrustZone, AEK_SEC},
      {FeatureVirtualization, AEK_VIRT},
      {FeatureCRC, AEK_CRC},
      {FeatureRAS, AEK_RAS},
      {FeaturePACBTI, AEK_PACBTI}};
  uint64_t Extensions = AEK_NONE;
  for (auto [Feature, Extension] : Options)
    Extensions |= Features[Feature] ? Extension : 0;
  describeCPU(Arch, STI.getCPU(), Extensions, Out);
  if (Features[FeatureVFP2SP] && !Features[FeatureSoftFloat])
    Out.emitFPU(findFPU(Features));
  if (Features[FeatureNEON] && Features[FeatureV81A] &&
      !Features[FeatureSoftFloat])
    Out.emitAttribute(Advanced_SIMD_arch, AllowNeonARMv8_1a);
  if (!Features[FeatureSoftFloat])
    describeVectors(STI.getCPU(), Arch, Features, Out);
  if (Features[FeatureReserveR9])
    Out.emitAttribute(ABI_PCS_R9_use, R9Reserved);
  Out.emitAttribute(CPU_unaligned_access, !Features[FeatureStrictAlign]);
}
