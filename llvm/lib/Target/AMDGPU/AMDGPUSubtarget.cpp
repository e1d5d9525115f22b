// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes a subtarget. GlobalISel's tables wait until it asks for them.

#include "AMDGPUSubtarget.h"
#include "AMDGPU.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

#define GET_SUBTARGETINFO_CTOR
#include "AMDGPUGenSubtargetInfo.inc"

static StringRef chooseCPU(StringRef CPU) {
  return CPU.empty() || !AMDGPU::findUnsupportedTarget(CPU, "").empty()
             ? StringRef(AMDGPU::DefaultCPU)
             : CPU;
}

AMDGPUSubtarget::AMDGPUSubtarget(const TargetMachine &TM, StringRef CPU,
                                 StringRef Features)
    : AMDGPUGenSubtargetInfo(
          TM.getTargetTriple(), chooseCPU(CPU), chooseCPU(CPU),
          AMDGPU::selectFeatures(
              (TM.getTargetFeatureString() + "," + Features).str())),
      Hardware(AMDGPU::getChip(*this)),
      Unsupported(AMDGPU::findUnsupportedTarget(CPU, Features)),
      Lowering(TM, *this), Calls(createAMDGPUCallLowering(*this)),
      Banks(createAMDGPURegisterBankInfo()) {}

AMDGPUSubtarget::~AMDGPUSubtarget() = default;

const AMDGPUSubtarget &AMDGPUSubtarget::get(const TargetMachine &TM,
                                            const Function &F) {
  return TM.getSubtarget<AMDGPUSubtarget>(F);
}

const MCSubtargetInfo &AMDGPUSubtarget::get(const TargetMachine &TM,
                                            const Module &M) {
  // A library's functions may not say, or may serve every size of wave.
  auto First = find_if(M, [](const Function &F) {
    return AMDGPU::isEntry(F) && F.hasFnAttribute("target-features");
  });
  if (First == M.end())
    First = find_if(M, [](const Function &F) {
      return F.hasFnAttribute("target-cpu") ||
             F.hasFnAttribute("target-features");
    });
  if (First != M.end() &&
      is_contained({StringRef(), get(TM, *First).getCPU()}, TM.getTargetCPU()))
    return get(TM, *First);
  return *TM.getMCSubtargetInfo();
}

const CallLowering *AMDGPUSubtarget::getCallLowering() const {
  return Calls.get();
}

const RegisterBankInfo *AMDGPUSubtarget::getRegBankInfo() const {
  return Banks.get();
}

const LegalizerInfo *AMDGPUSubtarget::getLegalizerInfo() const {
  if (!Legalizer)
    Legalizer = createAMDGPULegalizerInfo();
  return Legalizer.get();
}

InstructionSelector *AMDGPUSubtarget::getInstructionSelector() const {
  if (!Selector)
    Selector = createAMDGPUInstructionSelector(*this);
  return Selector.get();
}
