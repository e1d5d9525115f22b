// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Which instructions a CPU and its features allow.

#ifndef LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONCORE_H
#define LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONCORE_H

#include <string>

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace llvm::Hexagon {

struct Core {
  explicit Core(const MCSubtargetInfo &STI);

  bool has(unsigned Opcode) const;
  /// What \p Opcode needs, in the words of the command line.
  static std::string describeNeeds(unsigned Opcode);

  /// 60 for V60, and so on.
  unsigned Version = 60;
  /// Both are zero without HVX.
  unsigned VectorVersion = 0, VectorBytes = 0;
  bool HasIEEE, HasQFloat, HasAudio, IsTiny;
};

} // namespace llvm::Hexagon

#endif
