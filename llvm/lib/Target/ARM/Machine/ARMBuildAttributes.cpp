// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tags and values are those of the ABI's addenda.

#include "Machine/ARMBuildAttributes.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/ARMBuildAttributes.h"

using namespace llvm;
using namespace llvm::ARMBuildAttrs;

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
  // Without -mcpu, llc learns the CPU from the functions.
  auto First = find_if(M, [](const Function &F) { return !F.isDeclaration(); });
  const MCSubtargetInfo *STI = TM.getTargetCPU().empty() && First != M.end()
                                   ? TM.getSubtargetImpl(*First)
                                   : TM.getMCSubtargetInfo();
  ARM::describeCore(*STI, collectFeatures(M, TM), Out);

  const auto &Own = static_cast<const ARMTargetMachine &>(TM);
  if (TM.isPositionIndependent())
    Out.emitAttribute(ABI_PCS_GOT_use, AddressGOT);
  if (Own.hasMovingCode())
    Out.emitAttribute(ABI_PCS_RO_data, AddressROPCRel);
  if (Own.hasStaticBase()) {
    Out.emitAttribute(ABI_PCS_RW_data, AddressRWSBRel);
    Out.emitAttribute(ABI_PCS_R9_use, R9IsSB);
  }
  // Without the extension, these are hints that do nothing.
  for (auto [Flag, Use, Extension] :
       {std::tuple("sign-return-address", PACRET_use, PAC_extension),
        {"branch-target-enforcement", BTI_use, BTI_extension}})
    if (getModuleFlag(M, Flag)) {
      Out.emitAttribute(Use, Allowed);
      if (!STI->hasFeature(ARM::FeaturePACBTI))
        Out.emitAttribute(Extension, AllowPACInNOPSpace);
    }
  if (uint64_t Bytes = getModuleFlag(M, "wchar_size"))
    Out.emitAttribute(ABI_PCS_wchar_t, Bytes);
  Out.emitAttribute(ABI_FP_denormal, IEEEDenormals);
  Out.emitAttribute(ABI_FP_number_model, AllowIEEE754);
  Out.emitAttribute(ABI_align_needed, Align8Byte);
  Out.emitAttribute(ABI_align_preserved, AlignPreserve8Byte);
  if (uint64_t Bytes = getModuleFlag(M, "min_enum_size"))
    Out.emitAttribute(ABI_enum_size, Bytes == 1 ? EnumSmallest : Enum32Bit);
  if (Own.passesFloatsInVFP())
    Out.emitAttribute(ABI_VFP_args, HardFPAAPCS);
}
