// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Launches a kernel over a grid, as the runtime and the command processor
// would.

#ifndef LLVM_TOOLS_AMDGPU_SIM_DISPATCH_H
#define LLVM_TOOLS_AMDGPU_SIM_DISPATCH_H

#include "CodeObject.h"
#include <array>

namespace sim {

struct Argument {
  enum { Buffer, Local, ByValue, Image } Kind;
  /// A buffer's address, or the value.
  std::vector<uint8_t> Bytes;
  uint32_t LocalBytes = 0;
};

struct Launch {
  using Sizes = std::array<uint64_t, 3>;
  Sizes Global, Local, Offset;
  unsigned Dimensions;
  std::vector<Argument> Arguments;
  uint32_t DynamicLdsBytes, DynamicStackBytes;
  uint64_t InstructionLimit;
  bool Trace;
  /// Whether the kernel may leave poison in a buffer.
  bool AllowPoison;
  bool AllowScalarHazards;
  /// Whether the runtime cannot serve host calls, as without PCIe atomics.
  bool NoHost;
};

/// Returns the number of instructions that waves executed.
uint64_t dispatch(const CodeObject &Code, GlobalMemory &Memory,
                  const Launch &L);

} // namespace sim

#endif
