// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// clang's integrated assembler, which its libraries leave to the driver.

#ifndef CLANG_ASSEMBLER_H
#define CLANG_ASSEMBLER_H

#include "llvm/ADT/ArrayRef.h"

namespace trellis {

/// Runs the job that the arguments after -cc1as describe.
int runAssembler(llvm::ArrayRef<const char *> Args);

} // namespace trellis

#endif
