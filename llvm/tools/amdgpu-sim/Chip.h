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
  unsigned SetRegToAccess, ValuToZeroFlag, ValuToLaneSelect, ValuToDivFmas,
      ValuToVectorMemory, WideStoreToOverwrite, M0ToUse, DotToRead;
};

struct Chip {
  const char *Name;
  unsigned Machine;
  unsigned VgprGranule, ConstantBusLimit, LdsBytes;
  /// Vector tuples start at even registers.
  bool AlignsTuples;
  /// The three work-item ids share v0.
  bool PacksIds;
  /// Accumulation registers take the end of the kernel's vector registers.
  bool HasAgprs;
  WaitStates Hazards;
};

inline constexpr Chip Chips[] = {
    {"gfx900",
     llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX900,
     4,
     1,
     65536,
     false,
     false,
     false,
     {2, 5, 4, 4, 5, 1, 1, 0}},
    {"gfx906",
     llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX906,
     4,
     1,
     65536,
     false,
     false,
     false,
     {2, 5, 4, 4, 5, 1, 1, 0}},
    {"gfx90a",
     llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX90A,
     8,
     1,
     65536,
     true,
     true,
     true,
     {2, 5, 4, 4, 5, 1, 1, 3}},
};

} // namespace sim

#endif
