// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers the targets' names.

#include "TargetInfo/SPIRVTargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

static Target SPIRV32Target, SPIRV64Target, LogicalTarget;

Target &llvm::getTheSPIRV32Target() { return SPIRV32Target; }
Target &llvm::getTheSPIRV64Target() { return SPIRV64Target; }
Target &llvm::getTheSPIRVLogicalTarget() { return LogicalTarget; }

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeSPIRVTargetInfo() {
  RegisterTarget<Triple::spirv32> X(SPIRV32Target, "spirv32",
                                    "SPIR-V for 32-bit OpenCL", "SPIRV");
  RegisterTarget<Triple::spirv64> Y(SPIRV64Target, "spirv64",
                                    "SPIR-V for 64-bit OpenCL", "SPIRV");
  RegisterTarget<Triple::spirv> Z(LogicalTarget, "spirv", "SPIR-V for Vulkan",
                                  "SPIRV");
}
