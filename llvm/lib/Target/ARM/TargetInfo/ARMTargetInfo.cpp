// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers the target's name.

#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

Target &llvm::getTheARMTarget() {
  static Target TheTarget;
  return TheTarget;
}

Target &llvm::getTheThumbTarget() {
  static Target TheTarget;
  return TheTarget;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMTargetInfo() {
  RegisterTarget<Triple::arm> X(getTheARMTarget(), "arm", "ARMv7-A", "ARM");
  RegisterTarget<Triple::thumb> Y(getTheThumbTarget(), "thumb", "Thumb-2", "ARM");
}
