// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The optimizer's view of the target.

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUTARGETTRANSFORMINFO_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUTARGETTRANSFORMINFO_H

#include "llvm/Analysis/TargetTransformInfo.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace llvm::AMDGPU {

TargetTransformInfo createCosts(const TargetMachine &TM, const Function &F);

} // namespace llvm::AMDGPU

#endif
