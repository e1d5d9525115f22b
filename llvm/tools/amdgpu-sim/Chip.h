// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What differs from one GPU to the next.

#ifndef LLVM_TOOLS_AMDGPU_SIM_CHIP_H
#define LLVM_TOOLS_AMDGPU_SIM_CHIP_H

#include "llvm/BinaryFormat/ELF.h"

namespace sim {

constexpr unsigned WaveSize = 64;

/// How many wait states software must put between two instructions.
struct WaitStates {
  unsigned SetRegToAccess = 2, ValuToZeroFlag = 5, ValuToLaneSelect = 4,
           ValuToDivFmas = 4, ValuToVectorMemory = 5, WideStoreToOverwrite = 1,
           M0ToUse = 1, ValuToDpp = 2, ExecToDpp = 5, DotToRead = 0;
};

/// The defaults are gfx900's.
struct Chip {
  const char *Name;
  unsigned Machine;
  unsigned VgprGranule = 4, ConstantBusLimit = 1, LdsBytes = 65536;
  /// Vector tuples start at even registers.
  bool AlignsTuples = false;
  /// The three work-item ids share v0.
  bool PacksIds = false;
  /// Accumulation registers take the end of the kernel's vector registers.
  bool HasAgprs = false;
  /// A wave may reach a barrier with accesses under way.
  bool BacksOffBarriers = false;
  WaitStates Hazards = {};
};

constexpr Chip gfx90a() {
  Chip C = {"gfx90a", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX90A};
  C.VgprGranule = 8;
  C.AlignsTuples = C.PacksIds = C.HasAgprs = C.BacksOffBarriers = true;
  C.Hazards.DotToRead = 3;
  return C;
}

inline constexpr Chip Chips[] = {
    {"gfx900", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX900},
    {"gfx906", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX906},
    gfx90a(),
};

} // namespace sim

#endif
