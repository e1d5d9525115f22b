// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers the target's name.

#include "TargetInfo/HexagonTargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

Target &llvm::getTheHexagonTarget() {
  static Target Entry;
  return Entry;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeHexagonTargetInfo() {
  RegisterTarget<Triple::hexagon> X(getTheHexagonTarget(), "hexagon",
                                    "Hexagon V60 to V73", "Hexagon");
}
