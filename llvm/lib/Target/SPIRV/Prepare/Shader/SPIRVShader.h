// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The IR steps that only Vulkan needs. Each reports what it cannot do, and
// empties the function.

#ifndef LLVM_LIB_TARGET_SPIRV_PREPARE_SHADER_SPIRVSHADER_H
#define LLVM_LIB_TARGET_SPIRV_PREPARE_SHADER_SPIRVSHADER_H

#include "Prepare/SPIRVPrepare.h"
#include "llvm/ADT/DenseSet.h"

namespace llvm::SPIRV {

void removeConvergenceTokens(Function &F);
/// Inlines every call, and lowers resources and llvm.spv intrinsics.
void prepareShader(MarkerBuilder &B);
/// Makes shaders of OpenCL's kernels, which then read their arguments from a
/// block.
void lowerKernels(MarkerBuilder &B);
/// Replaces the calls that take the image \p Arg. \p Format has its channel
/// order and data type. Returns whether it has no other use.
bool lowerImage(MarkerBuilder &B, Argument &Arg, Value *Format);
/// Whether \p Ty is the handle of one.
bool isConstantBuffer(Type *Ty);
void lowerResources(MarkerBuilder &B);
void lowerShaderIntrinsics(MarkerBuilder &B);
Value *createGroupBarrier(MarkerBuilder &B);
/// What follows "llvm.spv." in the name of \p F, without the types. clang 22's
/// intrinsics are plain declarations to LLVM 19.
StringRef getShaderIntrinsicName(const Function &F);

struct Descriptor {
  uint64_t Set, Number;
  bool IsWritable;
};
GlobalVariable *createBound(Module &M, Type *Ty, unsigned Space,
                            const Twine &Name, const Descriptor &Where);

/// What the IR keeps in \p V, if that is a buffer: an element of a structured
/// one, or all of any other.
Type *getBufferElement(const Value &V);
/// That of a buffer, and those of its members.
SmallVector<StringRef, 8> getBufferNames(const GlobalVariable &Buffer);
/// Replaces the uses of a handle to an image. \p Load gives the image, or
/// another call's sampler. A use that it does not know stays. Returns what else
/// cannot be done.
StringRef lowerTexture(MarkerBuilder &B, CallInst &Handle,
                       function_ref<Value *(Value *)> Load);
/// \p U, if it is a call of "llvm.spv.resource." and then \p Name.
CallInst *asResourceCall(User *U, StringRef Name);

/// Whether \p GEP picks one of an array of buffers.
bool choosesBuffer(const GEPOperator &GEP);
/// The accesses to arrays of buffers in which a work-group agrees on the
/// buffer.
DenseSet<const Instruction *> findUniformChoices(Function &F);

/// The variables that stand for a module's own: arrays of words, and buffers
/// with their members.
using WordVariables = DenseMap<GlobalVariable *, GlobalVariable *>;
/// Has each access go through access chains, or to a device address. All types
/// in \p F are legal.
void lowerToLogicalMemory(MarkerBuilder &B, Function &F,
                          WordVariables &Variables);

/// Leaves only one-armed selections, and loops that are left at their start.
/// Blocks stand in the order of the source that they would have.
void structurize(Function &F);

} // namespace llvm::SPIRV

#endif
