// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The steps of the IR passes that run before any selector.

#ifndef LLVM_LIB_TARGET_SPIRV_PREPARE_SPIRVPREPARE_H
#define LLVM_LIB_TARGET_SPIRV_PREPARE_SPIRVPREPARE_H

#include "Prepare/SPIRVMarkers.h"

namespace llvm {
class IntrinsicInst;
class MemIntrinsic;
} // namespace llvm

namespace llvm::SPIRV {

/// Reports what SPIR-V cannot express outside functions.
void checkGlobals(Module &M);
/// Reports that "\p What is not supported" at \p I, and empties its function.
void refuse(Instruction &I, const Twine &What);
/// Empties every function, since nothing will be written.
void abandon(Module &M);

/// Makes a trap that names a function a call of that function.
void callTrapFunctions(Module &M);
/// Makes each other trap end its work-item.
void lowerTraps(Module &M);
/// Lets initializers hold their own addresses. Returns whether any did.
bool breakAddressCycles(MarkerBuilder &B);
/// Replaces calls to OpenCL C's built-in functions.
void lowerBuiltins(MarkerBuilder &B);
/// One of the \p Lanes sizes of \p Image, or all if \p Ty is a vector.
Value *queryImageSize(MarkerBuilder &B, Value *Image, unsigned Lanes,
                      bool HasOneLevel, unsigned Axis, Type *Ty);
/// Makes images, samplers and events integers that only calls take and give.
void eraseHandles(MarkerBuilder &B);

/// What replaces \p I, or null if the legalizers take it. \p Missing is set if
/// they cannot.
Value *lowerMathIntrinsic(MarkerBuilder &B, IntrinsicInst &I, bool &Missing);
/// OpenCL promises that fmod is exact, and nothing of OpFRem.
Value *lowerRemainder(MarkerBuilder &B, Instruction &I);
/// A shader's driver may fuse and reorder whatever is not marked as precise.
void forbidContraction(MarkerBuilder &B, Function &F);
void lowerMemoryIntrinsic(MarkerBuilder &B, MemIntrinsic &I);
Value *castAddressSpace(MarkerBuilder &B, Value *Address, Type *To);
/// OpenCL leaves an atomic on function memory undefined, and nothing shares it.
void lowerPrivateAtomics(MarkerBuilder &B, Function &F);
/// Atomics take only words and doublewords.
Value *widenAtomicLoad(MarkerBuilder &B, LoadInst &I);
Value *lowerDynamicAlloca(MarkerBuilder &B, AllocaInst &I);
/// Makes access chains of the arithmetic on pointers whose origin is known.
void createChains(MarkerBuilder &B);

} // namespace llvm::SPIRV

#endif
