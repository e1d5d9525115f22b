// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a code object holds besides code and data: the chip that it is for, a
// descriptor for each kernel, and the runtime's metadata.

#ifndef LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUCODEOBJECT_H
#define LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUCODEOBJECT_H

#include "MCTargetDesc/AMDGPUDescriptor.h"
#include "llvm/MC/MCStreamer.h"

namespace llvm::msgpack {
class Document;
} // namespace llvm::msgpack

namespace llvm::AMDGPU {

/// Such as amdgcn-amd-amdhsa--gfx906:xnack-.
std::string getTargetID(const MCSubtargetInfo &STI);
/// What follows the dot in the directive that starts metadata.
StringRef getMetadataDirective(const MCSubtargetInfo &STI);

/// The version of code objects that an option asks for, or else the default.
unsigned getDefaultVersion(const Chip &C);
/// Why the chip cannot have code objects of this version, if it cannot.
std::string checkVersion(int64_t Version, const Chip &C);

class CodeObjectStreamer : public MCTargetStreamer {
public:
  using MCTargetStreamer::MCTargetStreamer;

  virtual void emitTarget(const MCSubtargetInfo &STI) = 0;
  /// Only HSA has versions. This one must be one that checkVersion takes.
  virtual void emitVersion(unsigned Version) = 0;
  /// The settings must be ones that encodeDescriptor takes.
  virtual void emitDescriptor(MCSymbol &Kernel, ArrayRef<Setting> Settings,
                              const MCSubtargetInfo &STI) = 0;
  virtual void emitMetadata(msgpack::Document &Metadata,
                            const MCSubtargetInfo &STI) = 0;
};

} // namespace llvm::AMDGPU

#endif
