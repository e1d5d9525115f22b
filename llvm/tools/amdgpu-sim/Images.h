// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Flat images whose texels are four floats, with one level of detail.

#ifndef LLVM_TOOLS_AMDGPU_SIM_IMAGES_H
#define LLVM_TOOLS_AMDGPU_SIM_IMAGES_H

#include "Instruction.h"
#include "Memory.h"

namespace sim {

/// Makes what a kernel's argument points to, and returns its address.
uint64_t addImageObject(const Region &Texels, uint32_t Width,
                        unsigned Generation, GlobalMemory &Memory);
bool bindImageAccess(const Syntax &S, Instruction &I);

} // namespace sim

#endif
