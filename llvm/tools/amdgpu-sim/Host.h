// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the runtime does for a kernel while it runs: it prints, and provides a
// heap.

#ifndef LLVM_TOOLS_AMDGPU_SIM_HOST_H
#define LLVM_TOOLS_AMDGPU_SIM_HOST_H

#include "CodeObject.h"

namespace sim {

class Host {
public:
  Host(const CodeObject &Code, GlobalMemory &Memory)
      : Code(Code), Memory(Memory) {}

  /// The address for a hidden argument, or 0 if it is none of the host's.
  uint64_t provide(llvm::StringRef Argument);
  /// Answers the calls that waves have made.
  void poll();
  /// Prints what OpenCL's printf has left.
  void flush();

private:
  uint64_t read(uint64_t Address) const;
  void write(uint64_t Address, uint64_t Word);
  uint64_t addZeros(std::string Name, size_t Bytes);
  void makeCallBuffer();
  void answer(unsigned Service, uint64_t Slots);
  void continueMessage(uint64_t Slots);

  const CodeObject &Code;
  GlobalMemory &Memory;
  uint64_t Calls = 0, Heap = 0, Records = 0;
  std::vector<std::string> Messages;
};

/// Formats as printf does. \p Take gives the bytes of each argument, or the
/// text if it is told that one is a string.
std::string formatText(llvm::StringRef Format,
                       llvm::function_ref<llvm::StringRef(bool IsString)> Take);

} // namespace sim

#endif
