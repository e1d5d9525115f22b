// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns the steps of a prologue into the exception-handling ABI's unwinding
// instructions, which undo them last to first.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMUNWINDPROGRAM_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMUNWINDPROGRAM_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <optional>

namespace llvm {

class ARMUnwindProgram {
public:
  void pad(int64_t Bytes) { Unrecorded += Bytes; }
  void saveCore(uint16_t Mask);
  void saveSignature();
  void saveDoubles(unsigned First, unsigned Count);
  /// A step that has lowered sp by \p Bytes, and that \p Undo undoes.
  void addRaw(int64_t Bytes, ArrayRef<uint8_t> Undo);
  void setFramePointer(unsigned Reg, int64_t AboveSP);

  /// The instructions, in the order in which they run.
  SmallVector<uint8_t, 16> finish();

private:
  void prepend(std::initializer_list<uint8_t> Bytes);
  void adjustStack(int64_t Bytes);
  void beginSave(int64_t Bytes);

  SmallVector<uint8_t, 16> Program;
  /// How far the last save, and the frame pointer, are below the entry SP.
  int64_t SaveDepth = 0, FrameDepth = 0;
  /// Padding since the last save. A frame pointer makes it irrelevant.
  int64_t Unrecorded = 0;
  std::optional<unsigned> FramePointer;
};

} // namespace llvm

#endif
