// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The register allocator of -O0.

#ifndef LLVM_CODEGEN_ISELCOMMON_MACHINE_LOCALALLOCATOR_H
#define LLVM_CODEGEN_ISELCOMMON_MACHINE_LOCALALLOCATOR_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class MachineFunction;
class TargetRegisterClass;
} // namespace llvm

namespace llvm::isel {

/// Allocates all the registers of a function that has no phis. It also settles
/// tied operands, REG_SEQUENCE and INSERT_SUBREG.
void allocateRegisters(MachineFunction &MF);
/// The same, but a value that crosses blocks keeps a register while many are
/// left. That is live into only the blocks that name it, so no later pass may
/// look for a free one.
void allocateAmpleRegisters(MachineFunction &MF);
/// The first, for some classes. The others stay virtual.
void allocateClasses(MachineFunction &MF,
                     function_ref<bool(const TargetRegisterClass &)> IsWanted);

} // namespace llvm::isel

#endif
