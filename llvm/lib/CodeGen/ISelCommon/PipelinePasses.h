// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes that only the shared pipeline adds.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_PIPELINEPASSES_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_PIPELINEPASSES_H

namespace llvm {
class FunctionPass;
class ModulePass;
class PassRegistry;

void initializeISelSplitBlocksPass(PassRegistry &);
void initializeISelLocalizerPass(PassRegistry &);
} // namespace llvm

namespace llvm::isel {

ModulePass *createNameCheckPass();
FunctionPass *createSplitBlocksPass();
FunctionPass *createLocalizerPass();

} // namespace llvm::isel

#endif
