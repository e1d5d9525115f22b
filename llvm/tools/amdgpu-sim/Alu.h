// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The ways in which an arithmetic instruction executes.

#ifndef LLVM_TOOLS_AMDGPU_SIM_ALU_H
#define LLVM_TOOLS_AMDGPU_SIM_ALU_H

#include "Instruction.h"

namespace sim {

void executeVector(Wave &W, const Instruction &I);
void executeDual(Wave &W, const Instruction &I);
void executeScalarFloat(Wave &W, const Instruction &I);
void executeScalar(Wave &W, const Instruction &I);
/// The result goes to exec, and exec to the destination.
void executeSaveExec(Wave &W, const Instruction &I);

bool isDppControl(StringRef Modifier);
void bindDpp(const Syntax &S, Instruction &I);

} // namespace sim

#endif
