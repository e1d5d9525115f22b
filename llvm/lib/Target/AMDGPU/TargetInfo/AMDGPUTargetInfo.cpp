// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers the target's name.

#include "TargetInfo/AMDGPUTargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

Target &llvm::getTheAMDGPUTarget() {
  static Target Entry;
  return Entry;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeAMDGPUTargetInfo() {
  RegisterTarget<Triple::amdgcn> X(getTheAMDGPUTarget(), "amdgcn", "AMD GPUs",
                                   "AMDGPU");
}
