// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Builds a subtarget from a CPU and a feature string.

#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUCallLowering.h"

using namespace llvm;

#define DEBUG_TYPE "arm-subtarget"
#define GET_SUBTARGETINFO_TARGET_DESC
#define GET_SUBTARGETINFO_CTOR
#include "ARMGenSubtargetInfo.inc"

/// A function that asks for an unknown CPU is refused, so any will do for it.
static StringRef getKnownCPU(const Triple &TT, StringRef CPU) {
  return CPU.empty() || !ARM::findUnsupportedTarget(TT, CPU, "").empty()
             ? "generic"
             : CPU;
}

ARMSubtarget::ARMSubtarget(const ARMTargetMachine &TM, StringRef CPU,
                           StringRef Features)
    : CommonSubtarget(
          TM.getTargetTriple(), getKnownCPU(TM.getTargetTriple(), CPU),
          getKnownCPU(TM.getTargetTriple(), CPU),
          ARM::addTripleFeatures(TM.getTargetTriple(),
                                 getKnownCPU(TM.getTargetTriple(), CPU),
                                 Features)) {
  ParseSubtargetFeatures(getCPU(), getTuneCPU(), getFeatureString());
  TLI.emplace(TM, *this);
  Unsupported = ARM::findUnsupportedTarget(TM.getTargetTriple(), CPU, "");
  if (Unsupported.empty() && !IsThumb && (IsMClass || (hasVFP() && !HasFP64)))
    Unsupported = IsMClass ? "A32 code on a microcontroller"
                           : "A32 code without double precision";
  if (Unsupported.empty() && IsMClass && ThreadRegister)
    Unsupported = "a thread register on a microcontroller";
  if (Unsupported.empty() && TM.passesFloatsInVFP() && !hasVFP())
    Unsupported = "the hard-float ABI without VFPv3";
}

bool ARMSubtarget::isV8() const {
  return ARM::parseArchVersion(
             ARM::getArchName(ARM::findArch(*this, getFeatureBits()))) >= 8;
}

std::shared_ptr<CallLowering> ARMSubtarget::createCallLowering() const {
  return std::make_shared<isel::CPUCallLowering>(*TLI);
}
