// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes that only the shared pipeline adds.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_PIPELINEPASSES_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_PIPELINEPASSES_H

#include <cstdint>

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

enum class Excess : uint8_t { None, Slots, Successors };
/// Optional passes skip a function that has \p What, up to the next guard.
FunctionPass *createSizeGuardPass(Excess What);

} // namespace llvm::isel

#endif
