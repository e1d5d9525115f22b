// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The steps that turn what is particular to ARM into plain IR, ahead of the
// shared preparation.

#ifndef LLVM_LIB_TARGET_ARM_PREPARE_ARMPREPARE_H
#define LLVM_LIB_TARGET_ARM_PREPARE_ARMPREPARE_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::ARM {

/// Leaves only the forms of a NEON intrinsic that are one instruction.
void lowerVectorIntrinsic(IntrinsicInst &I);

void lowerSjLjExceptions(Function &F);

} // namespace llvm::ARM

#endif
