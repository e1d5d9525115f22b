// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The calling convention, for all three selectors. A value crosses a call as
// its words, in vector registers from v0 on and then on the stack.

#ifndef LLVM_LIB_TARGET_AMDGPU_SELECT_AMDGPUCALLS_H
#define LLVM_LIB_TARGET_AMDGPU_SELECT_AMDGPUCALLS_H

#include "AMDGPUConventions.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvm::AMDGPU {

/// Where a word of the formal arguments comes from.
struct FormalWord {
  /// The last two make the address of a byval block.
  enum : uint8_t { InRegister, InSlot, SlotAddress, PrivateAperture } Kind;
  /// A vector register's, or a frame index.
  int Number;
};

SmallVector<FormalWord, 8> placeFormals(MachineFunction &MF);

/// For a call's word that has no register: what to add to the stack pointer,
/// and the offset from there.
std::pair<int64_t, unsigned> placeOnStack(unsigned Word, const Chip &C);

} // namespace llvm::AMDGPU

#endif
