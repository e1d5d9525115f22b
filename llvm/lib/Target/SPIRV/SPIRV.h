// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRV_H
#define LLVM_LIB_TARGET_SPIRV_SPIRV_H

#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"

namespace llvm::SPIRV {

TargetTransformInfo createCosts(const Function &F);

void removeTokensEarly(PassBuilder &Builder);

void settleModule(Module &M);
void prepare(Module &M);
void lowerOperations(Module &M, const TargetMachine &TM);
void lowerShaders(Module &M, const TargetMachine &TM);

isel::FastMaker createFastISel;
isel::DAGMaker createDAGSelector;

FunctionPass *createModuleWriter(const TargetMachine &TM, raw_ostream &OS,
                                 CodeGenFileType Kind);

} // namespace llvm::SPIRV

#endif
