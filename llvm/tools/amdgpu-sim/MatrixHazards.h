// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The wait states around matrix instructions.

#ifndef LLVM_TOOLS_AMDGPU_SIM_MATRIXHAZARDS_H
#define LLVM_TOOLS_AMDGPU_SIM_MATRIXHAZARDS_H

#include "Instruction.h"

namespace sim {

class MatrixHazards {
public:
  /// Faults if the instruction comes too soon, and notes what it starts.
  void issue(const Wave &W, const Instruction &I);

private:
  struct Write {
    const Instruction *By;
    /// The wait states that have passed since.
    unsigned Age;
  };
  /// What the vector unit has written lately, the newest last.
  llvm::SmallVector<Write, 8> Recent;
};

} // namespace sim

#endif
