// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A kernel's descriptor: what the compiler knows of it, the .amdhsa_ settings
// that say so, and their bits.

#ifndef LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUDESCRIPTOR_H
#define LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUDESCRIPTOR_H

#include "MCTargetDesc/AMDGPUChips.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <array>

namespace llvm::AMDGPU {

/// What a kernel can ask to find in its first scalar registers, in their order.
/// Those up to FlatScratch are its user registers.
enum Preload : uint8_t {
  PreloadPrivateBuffer,
  PreloadDispatch,
  PreloadQueue,
  PreloadArguments,
  PreloadDispatchID,
  PreloadFlatScratch,
  PreloadGroupX,
  PreloadGroupY,
  PreloadGroupZ,
  /// Where the hardware sets up private memory, this only asks for it.
  PreloadWaveOffset
};

/// The first register of \p What, given a bit for each Preload that is asked
/// for.
unsigned getPreloadRegister(unsigned Preloads, Preload What, const Chip &C);

/// What an entry point needs of the hardware.
struct Resources {
  unsigned LocalBytes = 0, PrivateBytes = 0, ArgumentBytes = 0;
  unsigned Scalars = 0, Vectors = 0, Accumulators = 0;
  unsigned Preloads = 0;
  /// The last dimension whose work-item id the kernel gets.
  unsigned LastItemDimension = 0;
  bool HasDynamicStack = false, FlushesSingles = false;
  /// The modes IEEE and DX10_CLAMP, which gfx12 lacks.
  bool QuietsNaNs = true, ClampsNaNs = true;

  /// What a wave takes of the vector file, or on CDNA1 of each of the two.
  unsigned countAllVectors(const Chip &C) const;
};

/// A directive's name, after .amdhsa_, and its value.
using Setting = std::pair<StringRef, uint32_t>;
using Descriptor = std::array<uint32_t, 16>;
/// The distance to the code takes this word and the next.
constexpr unsigned EntryOffsetWord = 4;

SmallVector<Setting, 32> listSettings(const Resources &R, const Chip &C);
/// What is wrong with one setting, if anything.
std::string checkSetting(StringRef Name, uint64_t Value, const Chip &C);
Expected<Descriptor> encodeDescriptor(ArrayRef<Setting> Settings,
                                      const MCSubtargetInfo &STI);
/// The fields that count registers, in the first word of any stage's resources.
uint32_t encodeRegisterCounts(unsigned Vectors, unsigned Scalars,
                              const Chip &C);

} // namespace llvm::AMDGPU

#endif
