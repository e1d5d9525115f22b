// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rewrites of IR that the GPU targets share.

#ifndef LLVM_CODEGEN_ISELCOMMON_KERNELS_H
#define LLVM_CODEGEN_ISELCOMMON_KERNELS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/CallingConv.h"

namespace llvm {
class Constant;
class Function;
class Module;
} // namespace llvm

namespace llvm::isel {

/// An entry point cannot be called, so its callers get its body as a function
/// with this \p Convention.
void separateKernel(Function &Kernel, CallingConv::ID Convention);

/// Turns the constant expressions that hold one of \p Parts into instructions.
void expandConstants(Module &M, ArrayRef<Constant *> Parts, bool IncludeSelf);

/// Keeps the aggregates of more than \p MostBytes in memory. It copies them
/// with intrinsics, which a GPU has to expand.
void demoteValues(Function &F, uint64_t MostBytes);

} // namespace llvm::isel

#endif
