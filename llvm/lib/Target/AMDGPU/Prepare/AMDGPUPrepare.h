// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The steps of the IR passes, and the marker calls that they make.

#ifndef LLVM_LIB_TARGET_AMDGPU_PREPARE_AMDGPUPREPARE_H
#define LLVM_LIB_TARGET_AMDGPU_PREPARE_AMDGPUPREPARE_H

#include "AMDGPUConventions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm {
class AMDGPUSubtarget;
} // namespace llvm

namespace llvm::AMDGPU {

// AMDGPUMarkers.cpp
CallInst *perform(IRBuilderBase &B, unsigned Opcode, Type *ResultTy,
                  ArrayRef<Value *> Args = {});
/// For an instruction with no result.
CallInst *perform(IRBuilderBase &B, unsigned Opcode,
                  ArrayRef<Value *> Args = {});
Value *readInput(IRBuilderBase &B, Input Which, Type *Ty);
/// The bits of a scalar or a vector as i32s, and back.
SmallVector<Value *, 8> toWords(IRBuilderBase &B, Value *V);
Value *fromWords(IRBuilderBase &B, ArrayRef<Value *> Words, Type *Ty);
/// Builds a \p Ty from its scalars, given the indices of each.
Value *buildLeaves(IRBuilderBase &B, Type *Ty,
                   function_ref<Value *(ArrayRef<unsigned>)> Leaf);
Value *getLeaf(IRBuilderBase &B, Value *V, ArrayRef<unsigned> Indices);
/// Reports that \p What is not supported, and returns a stand-in for \p I.
Value *refuse(Instruction &I, const Twine &What);

// AMDGPULocalMemory.cpp
/// Gives each LDS variable an address, and each kernel its size.
void layOutLocalMemory(Module &M);

// AMDGPUKernels.cpp
/// Replaces \p Kernel with one that has no arguments, but loads them.
void lowerKernel(Function &Kernel);

// AMDGPUIntrinsics.cpp
/// The input that an intrinsic reads, if any.
std::optional<Input> findInput(Intrinsic::ID ID);
Value *lowerTargetIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                            const AMDGPUSubtarget &ST);

// AMDGPUImages.cpp
bool isImageIntrinsic(Intrinsic::ID ID);
Value *lowerImageIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                           const AMDGPUSubtarget &ST);

// AMDGPUMemory.cpp
/// The high word of the flat addresses of a segment.
Value *getAperture(IRBuilderBase &B, unsigned Space);
Value *lowerAddressCast(IRBuilderBase &B, AddrSpaceCastInst &I);
Value *lowerAtomic(IRBuilderBase &B, Instruction &I, const AMDGPUSubtarget &ST);
/// Moves the allocas that the frame holds to the start of the entry block.
void hoistFixedAllocas(Function &F);
/// Lowers the allocas that the frame cannot hold as they are, with stacksave
/// and stackrestore.
void lowerStack(Function &F, ArrayRef<Instruction *> Users);

// Each of these returns null to leave \p I to the shared legalizer.
// AMDGPUIntegerFormulas.cpp
Value *expandDivision(IRBuilderBase &B, BinaryOperator &I);
Value *expandIntegerIntrinsic(IRBuilderBase &B, IntrinsicInst &I);
Value *expandBoolean(IRBuilderBase &B, Instruction &I);
Value *expandConversion(IRBuilderBase &B, CastInst &I);
// AMDGPUFloatFormulas.cpp
Value *expandFloatOperation(IRBuilderBase &B, Instruction &I);

} // namespace llvm::AMDGPU

#endif
