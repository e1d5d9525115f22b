// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads a linked code object, and reads what it says of its kernels and
// shaders.

#ifndef LLVM_TOOLS_AMDGPU_SIM_CODEOBJECT_H
#define LLVM_TOOLS_AMDGPU_SIM_CODEOBJECT_H

#include "Chip.h"
#include "Memory.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

namespace sim {

struct Parameter {
  std::string Kind;
  uint64_t Offset, Size, PointeeAlignment;

  bool isHidden() const { return llvm::StringRef(Kind).starts_with("hidden_"); }
};

/// A kernel's descriptor and metadata, which agree with each other.
struct Kernel {
  llvm::amdhsa::kernel_descriptor_t Descriptor;
  uint64_t DescriptorAddress, Entry;
  std::vector<Parameter> Parameters;
  uint64_t KernargBytes, MaxGroupSize;
  std::vector<uint64_t> RequiredGroupSize;
  bool UniformGroups, DynamicStack;
  unsigned Sgprs, Vgprs, Agprs, WaveSize;
  /// Such as ps or vs. A shader's descriptor is made from its metadata.
  std::string Stage;
  /// It is init or fini if the runtime launches it by itself.
  std::string Kind;
};

struct CodeObject {
  std::string Path;
  std::optional<Chip> Gpu;
  /// The code claims to work where a page fault replays accesses (xnack).
  bool Replays;
  Region *Image;
  /// The addresses of the executable segment.
  uint64_t CodeBegin = 0, CodeEnd = 0;
  std::map<uint64_t, std::string> Functions;
  std::map<std::string, uint64_t, std::less<>> Exports;
  std::map<std::string, Kernel, std::less<>> Kernels;
  /// The records of OpenCL's printf.
  std::vector<std::string> Formats;

  const Kernel &findKernel(llvm::StringRef Name) const;

  /// An address of code, as function+offset.
  std::string describe(uint64_t Address) const;
};

CodeObject loadCodeObject(llvm::MemoryBufferRef File, GlobalMemory &Memory);

} // namespace sim

#endif
