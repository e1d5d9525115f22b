// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Removes convergence tokens. The structurizer reconverges wherever it can,
// which is all that a token asks.

#include "Prepare/Shader/SPIRVShader.h"
#include "SPIRV.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace llvm::SPIRV;

void SPIRV::removeConvergenceTokens(Function &F) {
  SmallVector<Instruction *, 8> Tokens;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (isa<ConvergenceControlInst>(I))
      Tokens.push_back(Call);
    else if (Call && Call->getOperandBundle(LLVMContext::OB_convergencectrl))
      replace(I, CallBase::removeOperandBundle(
                     Call, LLVMContext::OB_convergencectrl, &I));
  }
  for (Instruction *Token : Tokens)
    Token->dropAllReferences();
  for (Instruction *Token : Tokens)
    Token->eraseFromParent();
}

namespace {

struct RemoveTokens : PassInfoMixin<RemoveTokens> {
  static bool isRequired() { return true; }
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    for_each(M, removeConvergenceTokens);
    return PreservedAnalyses::none();
  }
};

} // namespace

// LLVM 19's optimizer makes invalid IR of loops that have them.
void SPIRV::removeTokensEarly(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(RemoveTokens());
      });
}
