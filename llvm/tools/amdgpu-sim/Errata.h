// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The faults of single chips that code has to stay clear of.

#ifndef LLVM_TOOLS_AMDGPU_SIM_ERRATA_H
#define LLVM_TOOLS_AMDGPU_SIM_ERRATA_H

#include "Instruction.h"
#include <bitset>

namespace sim {

/// Faults on an instruction that the chip would get wrong wherever it stood.
void checkEncoding(const Wave &W, const Instruction &I, const Syntax &S);

class Errata {
public:
  /// Faults if the instruction must not follow those before it.
  void issue(const Wave &W, const Instruction &I);

private:
  void checkScalars(const Wave &W, const Instruction &I);
  void checkBranches(const Wave &W, const Instruction &I);
  void checkPriority(const Wave &W, const Instruction &I);

  /// On gfx10.1: the scalars that accesses of each unit may have yet to read,
  std::bitset<Scc> ByVectorMemory, ByScalarMemory;
  /// and the last access to LDS or memory, with whether a branch has followed.
  const Instruction *LastAccess = nullptr;
  bool HasBranched = false;

  unsigned Priority = 0;
  bool JustExported = false;
};

} // namespace sim

#endif
