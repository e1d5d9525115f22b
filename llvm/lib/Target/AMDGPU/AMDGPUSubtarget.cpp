// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes a subtarget. GlobalISel's tables wait until it asks for them.

#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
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
    : CommonSubtarget(
          TM.getTargetTriple(), chooseCPU(CPU), chooseCPU(CPU),
          AMDGPU::selectFeatures(
              (TM.getTargetFeatureString() + "," + Features).str())),
      Hardware(AMDGPU::getChip(*this)) {
  TLI.emplace(TM, *this);
  Unsupported = AMDGPU::findUnsupportedTarget(CPU, Features);
}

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
