// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The wait states around CDNA's matrix instructions and accumulators.

#ifndef LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPUMATRIXHAZARDS_H
#define LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPUMATRIXHAZARDS_H

#include "MCTargetDesc/AMDGPUChips.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace llvm::AMDGPU {

constexpr int MostMatrixStates = 19;

/// How many wait states have to lie between two instructions.
int countMatrixStates(const MachineInstr &Earlier, const MachineInstr &Later,
                      const Chip &C, const TargetRegisterInfo &TRI);

} // namespace llvm::AMDGPU

#endif
