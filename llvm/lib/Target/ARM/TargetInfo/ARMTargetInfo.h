// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The registry's entries for ARM.

#ifndef LLVM_LIB_TARGET_ARM_TARGETINFO_ARMTARGETINFO_H
#define LLVM_LIB_TARGET_ARM_TARGETINFO_ARMTARGETINFO_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/MC/TargetRegistry.h"

namespace llvm {

/// One for each instruction set and byte order.
MutableArrayRef<Target> getARMTargets();

} // namespace llvm

#endif
