// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The three targets: OpenCL at two pointer widths, and Vulkan.

#ifndef LLVM_LIB_TARGET_SPIRV_TARGETINFO_SPIRVTARGETINFO_H
#define LLVM_LIB_TARGET_SPIRV_TARGETINFO_SPIRVTARGETINFO_H

namespace llvm {

class Target;

Target &getTheSPIRV32Target();
Target &getTheSPIRV64Target();
Target &getTheSPIRVLogicalTarget();

} // namespace llvm

#endif
