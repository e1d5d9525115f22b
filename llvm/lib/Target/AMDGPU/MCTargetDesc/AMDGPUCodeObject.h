// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a code object holds besides code and data: the chip that it is for, a
// descriptor for each kernel, and the runtime's metadata.

#ifndef LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUCODEOBJECT_H
#define LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUCODEOBJECT_H

#include "llvm/MC/MCStreamer.h"

namespace llvm::msgpack {
class Document;
} // namespace llvm::msgpack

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
  PreloadWaveOffset
};

/// The first register of \p What, given a bit for each Preload that is asked
/// for.
unsigned getPreloadRegister(unsigned Preloads, Preload What);

/// vcc, xnack_mask and flat_scratch lie above a kernel's own registers.
constexpr unsigned HiddenScalars = 6;

struct KernelDescriptor {
  unsigned LocalBytes = 0, PrivateBytes = 0, ArgumentBytes = 0;
  unsigned Scalars = 0, Vectors = 0;
  unsigned Preloads = 0;
  /// The last dimension whose work-item id the kernel gets.
  unsigned LastItemDimension = 0;
  bool HasDynamicStack = false, FlushesSingles = false;
};

/// Such as amdgcn-amd-amdhsa--gfx906:xnack-.
std::string getTargetID(const MCSubtargetInfo &STI);

class CodeObjectStreamer : public MCTargetStreamer {
public:
  using MCTargetStreamer::MCTargetStreamer;

  virtual void emitTarget(const MCSubtargetInfo &STI) = 0;
  virtual void emitDescriptor(MCSymbol &Kernel, const KernelDescriptor &Fields,
                              const MCSubtargetInfo &STI) = 0;
  virtual void emitMetadata(msgpack::Document &Metadata) = 0;
};

} // namespace llvm::AMDGPU

#endif
