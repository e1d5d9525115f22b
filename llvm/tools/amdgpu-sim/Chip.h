// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What differs from one GPU to the next.

#ifndef LLVM_TOOLS_AMDGPU_SIM_CHIP_H
#define LLVM_TOOLS_AMDGPU_SIM_CHIP_H

#include "llvm/BinaryFormat/ELF.h"

namespace sim {

constexpr unsigned MaxLanes = 64;

/// How many wait states software must put between two instructions.
struct WaitStates {
  unsigned SetRegToAccess = 2, ValuToZeroFlag = 5, ValuToLaneSelect = 4,
           ValuToDivFmas = 4, ValuToVectorMemory = 5, WideStoreToOverwrite = 1,
           M0ToUse = 1, ValuToDpp = 2, ExecToDpp = 5, DotToRead = 0,
           ValuToScalarRead = 0, ValuToReadLane = 0, TranscendentalToValu = 0;
};

/// The defaults are gfx900's.
struct Chip {
  const char *Name;
  unsigned Machine;
  unsigned Generation = 9;
  /// In a wave of 64. It is 8 in one of 32.
  unsigned VgprGranule = 4, ConstantBusLimit = 1, LdsBytes = 65536;
  /// Vector tuples start at even registers.
  bool AlignsTuples = false;
  /// The three work-item ids share v0.
  bool PacksIds = false;
  /// Accumulation registers take the end of the kernel's vector registers.
  bool HasAgprs = false;
  /// A wave may reach a barrier with accesses under way.
  bool BacksOffBarriers = false;
  /// The hardware points each wave at its scratch.
  bool SetsUpScratch = false;
  /// A 64-bit shift needs the register after its amount to be allocated.
  bool ShiftsByPair = false;
  WaitStates Hazards = {};
};

constexpr Chip gfx90a() {
  Chip C = {"gfx90a", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX90A};
  C.VgprGranule = 8;
  C.AlignsTuples = C.PacksIds = C.HasAgprs = C.BacksOffBarriers = true;
  C.ShiftsByPair = true;
  C.Hazards.DotToRead = 3;
  return C;
}

constexpr Chip gfx942() {
  Chip C = gfx90a();
  C.Name = "gfx942";
  C.Machine = llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX942;
  C.SetsUpScratch = true;
  C.ShiftsByPair = false;
  C.Hazards.WideStoreToOverwrite = C.Hazards.ValuToScalarRead = 2;
  C.Hazards.ValuToReadLane = C.Hazards.TranscendentalToValu = 1;
  return C;
}

constexpr Chip rdna(const char *Name, unsigned Machine, unsigned Generation) {
  Chip C = {Name, Machine, Generation};
  C.ConstantBusLimit = 2;
  C.PacksIds = C.SetsUpScratch = Generation >= 11;
  C.BacksOffBarriers = Generation != 11;
  C.Hazards = {0, 0, 0, 0, 0, 0, 0, 0, 0};
  return C;
}

inline constexpr Chip Chips[] = {
    {"gfx900", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX900},
    {"gfx906", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX906},
    gfx90a(),
    gfx942(),
    rdna("gfx1030", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX1030, 10),
    rdna("gfx1100", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX1100, 11),
    rdna("gfx1200", llvm::ELF::EF_AMDGPU_MACH_AMDGCN_GFX1200, 12),
};

} // namespace sim

#endif
