// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The IR steps that only Vulkan needs. Each reports what it cannot do, and
// empties the function.

#ifndef LLVM_LIB_TARGET_SPIRV_PREPARE_SHADER_SPIRVSHADER_H
#define LLVM_LIB_TARGET_SPIRV_PREPARE_SHADER_SPIRVSHADER_H

#include "Prepare/SPIRVPrepare.h"
#include "llvm/ADT/DenseSet.h"

namespace llvm::SPIRV {

/// Inlines every call, and lowers resources and llvm.spv intrinsics.
void prepareShader(MarkerBuilder &B);
void lowerResources(MarkerBuilder &B);
void lowerShaderIntrinsics(MarkerBuilder &B);
Value *createGroupBarrier(MarkerBuilder &B);
/// What follows "llvm.spv." in the name of \p F, without the types. clang 22's
/// intrinsics are plain declarations to LLVM 19.
StringRef getShaderIntrinsicName(const Function &F);

/// Whether \p GEP picks one of an array of buffers.
bool choosesBuffer(const GEPOperator &GEP);
/// The accesses to arrays of buffers in which a work-group agrees on the
/// buffer.
DenseSet<const Instruction *> findUniformChoices(Function &F);

/// The variables that stand for a module's own, which are arrays of words.
using WordVariables = DenseMap<GlobalVariable *, GlobalVariable *>;
/// Turns each access into accesses to words, through access chains. All types
/// in \p F are legal.
void lowerToLogicalMemory(MarkerBuilder &B, Function &F,
                          WordVariables &Variables);

/// Leaves only one-armed selections, and loops that are left at their end.
/// Blocks stand in the order of the source that they would have.
void structurize(Function &F);

} // namespace llvm::SPIRV

#endif
