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

ArchKind ARM::findArch(const MCSubtargetInfo &STI,
                       const FeatureBitset &Features) {
  ArchKind Arch = STI.getCPU() == "generic" ? getArch(STI.getTargetTriple())
                                            : parseCPUArch(STI.getCPU());
  if (!Features[FeatureMClass] || Arch == ArchKind::ARMV8MMainline)
    return Arch;
  return Features[FeatureDSP] ? ArchKind::ARMV7EM : ArchKind::ARMV7M;
}

static FPUKind findFPU(const FeatureBitset &Features) {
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

void ARM::describeCPU(ArchKind Arch, StringRef CPU, uint64_t Extensions,
                      ARMTargetStreamer &Out) {
  Out.emitArch(Arch);
  if (CPU != "generic")
    Out.emitTextAttribute(ARMBuildAttrs::CPU_name, CPU);
  // Each of these is an extension only where the architecture leaves it open.
  Extensions &= ~getDefaultExtensions("generic", Arch);
  if (Extensions & AEK_DSP)
    Out.emitArchExtension(AEK_DSP);
  if (Extensions & (AEK_HWDIVARM | AEK_HWDIVTHUMB))
    Out.emitArchExtension(AEK_HWDIVARM | AEK_HWDIVTHUMB);
  for (uint64_t Extension : {AEK_MP, AEK_SEC, AEK_VIRT})
    if (Extensions & Extension)
      Out.emitArchExtension(Extension);
}

void ARM::describeCore(const MCSubtargetInfo &STI,
                       const FeatureBitset &Features, ARMTargetStreamer &Out) {
  using namespace ARMBuildAttrs;
  ArchKind Arch = findArch(STI, Features);
  uint64_t Extensions = Features[FeatureDSP] ? AEK_DSP : AEK_NONE;
  if (!Features[FeatureMClass]) {
    constexpr std::pair<unsigned, uint64_t> Others[] = {
        {FeatureDivide, AEK_HWDIVARM},
        {FeatureThumbDivide, AEK_HWDIVTHUMB},
        {FeatureMP, AEK_MP},
        {FeatureTrustZone, AEK_SEC},
        {FeatureVirtualization, AEK_VIRT}};
    Extensions |= getDefaultExtensions(STI.getCPU(), Arch) &
                  (AEK_MP | AEK_SEC | AEK_VIRT);
    for (auto [Feature, Extension] : Others)
      Extensions |= Features[Feature] ? Extension : 0;
  }
  describeCPU(Arch, STI.getCPU(), Extensions, Out);
  if (Features[FeatureVFP3D16SP] && !Features[FeatureSoftFloat])
    Out.emitFPU(findFPU(Features));
  if (Features[FeatureReserveR9])
    Out.emitAttribute(ABI_PCS_R9_use, R9Reserved);
  Out.emitAttribute(CPU_unaligned_access, !Features[FeatureStrictAlign]);
}
