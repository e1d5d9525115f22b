// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tags and values are those of the ABI's addenda.

#include "ARMBuildAttributes.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/ARMBuildAttributes.h"

using namespace llvm;
using namespace llvm::ARMBuildAttrs;

// clang passes this with assembly files.
static cl::opt<bool> AddBuildAttributes("arm-add-build-attributes", cl::Hidden);

/// The features that any function may use.
static FeatureBitset collectFeatures(const Module &M, const TargetMachine &TM) {
  FeatureBitset Features = TM.getMCSubtargetInfo()->getFeatureBits();
  for (const Function &F : M)
    if (!F.isDeclaration())
      Features |= TM.getSubtargetImpl(F)->getFeatureBits();
  return Features;
}

static uint64_t getModuleFlag(const Module &M, StringRef Name) {
  auto *Value = mdconst::extract_or_null<ConstantInt>(M.getModuleFlag(Name));
  return Value ? Value->getZExtValue() : 0;
}

void llvm::emitARMBuildAttributes(const Module &M, const TargetMachine &TM,
                                  ARMTargetStreamer &Out) {
  FeatureBitset Features = collectFeatures(M, TM);
  bool IsMClass = Features[ARM::FeatureMClass];
  ARM::ArchKind Arch = ARM::getArch(TM.getTargetTriple());
  if (IsMClass && Arch != ARM::ArchKind::ARMV8MMainline)
    Arch = Features[ARM::FeatureDSP] ? ARM::ArchKind::ARMV7EM
                                     : ARM::ArchKind::ARMV7M;
  Out.emitArch(IsMClass ? Arch : ARM::ArchKind::ARMV7A);
  if (Arch == ARM::ArchKind::ARMV8MMainline && Features[ARM::FeatureDSP])
    Out.emitArchExtension(ARM::AEK_DSP);
  if (!IsMClass &&
      (Features[ARM::FeatureDivide] || Features[ARM::FeatureThumbDivide]))
    Out.emitArchExtension(ARM::AEK_HWDIVARM | ARM::AEK_HWDIVTHUMB);
  if (Features[ARM::FeatureVFP3D16SP] && !Features[ARM::FeatureSoftFloat]) {
    bool HasFP64 = Features[ARM::FeatureFP64];
    Out.emitFPU(!HasFP64                     ? ARM::FK_FPV4_SP_D16
                : IsMClass                   ? ARM::FK_VFPV4_D16
                : Features[ARM::FeatureNEON] ? ARM::FK_NEON
                : Features[ARM::FeatureD32]  ? ARM::FK_VFPV3
                                             : ARM::FK_VFPV3_D16);
    if (!HasFP64)
      Out.emitAttribute(ABI_HardFP_use, HardFPSinglePrecision);
  }

  if (TM.isPositionIndependent())
    Out.emitAttribute(ABI_PCS_GOT_use, AddressGOT);
  if (uint64_t Bytes = getModuleFlag(M, "wchar_size"))
    Out.emitAttribute(ABI_PCS_wchar_t, Bytes);
  Out.emitAttribute(ABI_FP_denormal, IEEEDenormals);
  Out.emitAttribute(ABI_FP_number_model, AllowIEEE754);
  Out.emitAttribute(ABI_align_needed, Align8Byte);
  Out.emitAttribute(ABI_align_preserved, AlignPreserve8Byte);
  if (uint64_t Bytes = getModuleFlag(M, "min_enum_size"))
    Out.emitAttribute(ABI_enum_size, Bytes == 1 ? EnumSmallest : Enum32Bit);
  if (static_cast<const ARMTargetMachine &>(TM).passesFloatsInVFP())
    Out.emitAttribute(ABI_VFP_args, HardFPAAPCS);
  Out.emitAttribute(CPU_unaligned_access, !Features[ARM::FeatureStrictAlign]);
}
