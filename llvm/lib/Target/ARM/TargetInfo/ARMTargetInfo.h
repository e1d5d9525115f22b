// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The registry's entry for ARM.

#ifndef LLVM_LIB_TARGET_ARM_TARGETINFO_ARMTARGETINFO_H
#define LLVM_LIB_TARGET_ARM_TARGETINFO_ARMTARGETINFO_H

namespace llvm {

class Target;

Target &getTheARMTarget();
Target &getTheThumbTarget();

} // namespace llvm

#endif
