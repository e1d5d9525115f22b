// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes on either side of the shared check. The first lets it see what
// each call calls. The second removes what the shared layer would not know:
// built-in functions, handles and a shader's resources.

#include "Prepare/SPIRVPrepare.h"
#include "Prepare/Shader/SPIRVShader.h"
#include "SPIRV.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::SPIRV;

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

void SPIRV::settleModule(Module &M) {
  for (GlobalAlias &Alias : M.aliases())
    Alias.replaceAllUsesWith(Alias.getAliasee());
  // Nothing else may define a function that is only offered for inlining.
  for (Function &F : M)
    if (F.hasAvailableExternallyLinkage())
      F.setLinkage(Function::InternalLinkage);
  callTrapFunctions(M);
  if (Triple(M.getTargetTriple()).isSPIRVLogical())
    for (Function &F : M)
      removeConvergenceTokens(F);
  checkGlobals(M);
}

void SPIRV::prepare(Module &M) {
  if (isel::hasRefusals(M))
    return abandon(M);
  MarkerBuilder B(M);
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
    if (!isel::hasRefusals(M) && breakAddressCycles(B))
      expandConstantCasts(M);
    for (Function &F : M)
      lowerPrivateAtomics(B, F);
  }
  if (isel::hasRefusals(M))
    abandon(M);
  else
    eraseHandles(B);
}
