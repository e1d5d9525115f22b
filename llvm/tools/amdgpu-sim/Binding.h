// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The form of the tables of instructions that have a routine each.

#ifndef LLVM_TOOLS_AMDGPU_SIM_BINDING_H
#define LLVM_TOOLS_AMDGPU_SIM_BINDING_H

#include "Wave.h"
#include "llvm/ADT/StringMap.h"

namespace sim {

struct Routine {
  void (*Execute)(Wave &, const Instruction &);
  uint8_t NumResults = 0;
  Unit Kind = Unit::Salu;
  uint16_t Traits = 0;
};

/// Says whether the table has the instruction.
bool bindRoutine(const llvm::StringMap<Routine> &Table, const Syntax &S,
                 Instruction &I);

} // namespace sim

#endif
