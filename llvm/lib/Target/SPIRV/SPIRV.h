// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRV_H
#define LLVM_LIB_TARGET_SPIRV_SPIRV_H

#include "llvm/Support/CodeGen.h"
#include <memory>

namespace llvm {
class Function;
class FunctionLoweringInfo;
class FunctionPass;
class Module;
class TargetMachine;
class TargetTransformInfo;
class raw_ostream;
namespace isel {
class FastISelWalk;
} // namespace isel
} // namespace llvm

namespace llvm::SPIRV {

TargetTransformInfo createCosts(const Function &F);

void settleModule(Module &M);
void prepare(Module &M);
void lowerOperations(Module &M, const TargetMachine &TM);
void lowerShaders(Module &M, const TargetMachine &TM);

std::unique_ptr<isel::FastISelWalk> createFastISel(FunctionLoweringInfo &Info);
FunctionPass *createDAGSelector(TargetMachine &TM);

FunctionPass *createModuleWriter(const TargetMachine &TM, raw_ostream &OS,
                                 CodeGenFileType Kind);

} // namespace llvm::SPIRV

#endif
