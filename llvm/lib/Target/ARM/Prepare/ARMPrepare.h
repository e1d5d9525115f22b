// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The steps that turn what is particular to ARM into plain IR, ahead of the
// shared preparation.

#ifndef LLVM_LIB_TARGET_ARM_PREPARE_ARMPREPARE_H
#define LLVM_LIB_TARGET_ARM_PREPARE_ARMPREPARE_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm {
class ARMSubtarget;
} // namespace llvm

namespace llvm::ARM {

/// Leaves only the forms of a NEON intrinsic that are one instruction. Returns
/// false if there is none.
bool lowerVectorIntrinsic(IntrinsicInst &I);

/// Fills the five words at \p Buffer. The result is 0, and 1 after a jump back.
Value *emitSetJump(IRBuilderBase &B, Value *Buffer, const ARMSubtarget &ST);
void emitLongJump(IRBuilderBase &B, Value *Buffer);
/// Marks a function in which emitSetJump() returns twice.
inline constexpr StringLiteral ResumesAttribute = "arm-resumes";

void lowerSjLjExceptions(Function &F, const ARMSubtarget &ST);

} // namespace llvm::ARM

#endif
