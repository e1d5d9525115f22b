// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The registry's entry for AMDGPU.

#ifndef LLVM_LIB_TARGET_AMDGPU_TARGETINFO_AMDGPUTARGETINFO_H
#define LLVM_LIB_TARGET_AMDGPU_TARGETINFO_AMDGPUTARGETINFO_H

namespace llvm {

class Target;

Target &getTheAMDGPUTarget();

} // namespace llvm

#endif
