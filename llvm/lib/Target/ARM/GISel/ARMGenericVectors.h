// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's side of the vector operations that have no pattern.

#ifndef LLVM_LIB_TARGET_ARM_GISEL_ARMGENERICVECTORS_H
#define LLVM_LIB_TARGET_ARM_GISEL_ARMGENERICVECTORS_H

#include "llvm/CodeGen/ISelCommon/CPU/CPURegisterBanks.h"
#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"
#include <optional>

namespace llvm::ARM {

/// Returns the result, or nothing if the patterns are to select \p MI.
Register selectGenericVector(const MachineInstr &MI,
                             isel::MachineEmitter &Emitter,
                             const isel::CPURegisterBanks &Banks);

} // namespace llvm::ARM

#endif
