// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The first pass, for every selector. It refuses what SPIR-V cannot express,
// and removes what the shared layer would not know: built-in functions, handles
// and a shader's resources.

#include "SPIRVPrepare.h"
#include "SPIRV.h"
#include "Shader/SPIRVShader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/ISelCommon/Kernels.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

struct SPIRVPrepare : ModulePass {
  static char ID;
  SPIRVPrepare() : ModulePass(ID) {}

  bool runOnModule(Module &M) override;
};

} // namespace

char SPIRVPrepare::ID;
INITIALIZE_PASS(SPIRVPrepare, "spirv-prepare", "Prepare IR for SPIR-V", false,
                false)

ModulePass *llvm::createSPIRVPreparePass() { return new SPIRVPrepare(); }

static void findCasts(Constant *C, SetVector<Constant *> &Casts) {
  if (!isa<ConstantExpr, ConstantAggregate>(C))
    return;
  if (isa<AddrSpaceCastOperator>(C))
    Casts.insert(C);
  for (Value *Op : C->operand_values())
    findCasts(cast<Constant>(Op), Casts);
}

/// A cast between address spaces is an instruction, even on a constant.
static void expandConstantCasts(Module &M) {
  SetVector<Constant *> Casts;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (Value *Op : I.operand_values())
        if (auto *C = dyn_cast<Constant>(Op))
          findCasts(C, Casts);
  isel::expandConstants(M, Casts.getArrayRef(), /*IncludeSelf=*/true);
}

static bool hasUnqualifiedGlobal(const Module &M) {
  return any_of(M.globals(), [](const GlobalVariable &Variable) {
    return Variable.getAddressSpace() == FunctionSpace &&
           !Variable.hasAppendingLinkage() &&
           Variable.getSection() != "llvm.metadata";
  });
}

bool SPIRVPrepare::runOnModule(Module &M) {
  MarkerBuilder B(M);
  for (GlobalAlias &Alias : M.aliases())
    Alias.replaceAllUsesWith(Alias.getAliasee());
  // Nothing else may define a function that is only offered for inlining.
  for (Function &F : M)
    if (F.hasAvailableExternallyLinkage())
      F.setLinkage(Function::InternalLinkage);
  callTrapFunctions(M);
  if (!checkModule(M, B)) {
    abandon(M);
    return true;
  }
  lowerTraps(M);

  if (B.IsShader) {
    prepareShader(B);
  } else {
    if (hasUnqualifiedGlobal(M))
      setFlat(M);
    for (Function &F : M)
      if (isEntryPoint(F) && any_of(F.users(), IsaPred<CallInst>))
        isel::separateKernel(F, CallingConv::SPIR_FUNC);
    expandConstantCasts(M);
    lowerBuiltins(B);
    if (!hasErrors(M) && breakAddressCycles(B))
      expandConstantCasts(M);
    for (Function &F : M)
      lowerPrivateAtomics(B, F);
  }
  if (hasErrors(M))
    abandon(M);
  else
    eraseHandles(B);
  return true;
}
