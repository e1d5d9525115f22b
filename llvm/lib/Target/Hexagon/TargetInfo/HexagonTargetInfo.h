// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The registry's entry for Hexagon.

#ifndef LLVM_LIB_TARGET_HEXAGON_TARGETINFO_HEXAGONTARGETINFO_H
#define LLVM_LIB_TARGET_HEXAGON_TARGETINFO_HEXAGONTARGETINFO_H

namespace llvm {

class Target;

Target &getTheHexagonTarget();

} // namespace llvm

#endif
