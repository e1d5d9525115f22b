// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers the target's names.

#include "TargetInfo/ARMTargetInfo.h"

using namespace llvm;

MutableArrayRef<Target> llvm::getARMTargets() {
  static std::array<Target, 4> Targets;
  return Targets;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMTargetInfo() {
  MutableArrayRef<Target> All = getARMTargets();
  RegisterTarget<Triple::arm> A32(All[0], "arm", "ARM", "ARM");
  RegisterTarget<Triple::armeb> BigA32(All[1], "armeb", "ARM, big-endian",
                                       "ARM");
  RegisterTarget<Triple::thumb> Thumb(All[2], "thumb", "Thumb-2", "ARM");
  RegisterTarget<Triple::thumbeb> BigThumb(All[3], "thumbeb",
                                           "Thumb-2, big-endian", "ARM");
}
