// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Some instructions run in other lanes than the active ones. One pass marks
// them, and another changes exec around them once no spill can come between.

#ifndef LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPULANEMODES_H
#define LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPULANEMODES_H

#include "llvm/CodeGen/MachineInstr.h"

namespace llvm::AMDGPU {

enum LaneMode : uint8_t {
  InActiveLanes = 0,
  /// Without the helper lanes, in code that runs in whole quads.
  InLiveLanes = MachineInstr::TAsmComments,
  InWholeQuads = 2 * InLiveLanes,
  InWholeWave = 3 * InLiveLanes
};

inline LaneMode getLaneMode(const MachineInstr &MI) {
  return LaneMode(MI.getAsmPrinterFlags() & InWholeWave);
}

/// Marks what the strict copies depend on, and gives its results registers that
/// no other lane uses.
void isolateStrictCode(MachineFunction &MF);

} // namespace llvm::AMDGPU

#endif
