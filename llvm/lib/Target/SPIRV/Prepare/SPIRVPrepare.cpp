// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The first pass, for every selector. It refuses what SPIR-V cannot express,
// and removes what the shared layer would not know: built-in functions, handles
// and a shader's resources.

#include "SPIRVPrepare.h"
#include "SPIRV.h"
#include "Shader/SPIRVShader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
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

/// An entry point cannot be called, so its callers get its body as a function.
static void separateKernel(Function &Kernel) {
  Function *Body =
      Function::Create(Kernel.getFunctionType(), Function::InternalLinkage,
                       Kernel.getName() + ".body", Kernel.getParent());
  Body->setAttributes(Kernel.getAttributes());
  Body->setCallingConv(CallingConv::SPIR_FUNC);
  Body->setSubprogram(Kernel.getSubprogram());
  Kernel.setSubprogram(nullptr);
  Body->splice(Body->end(), &Kernel);
  for (auto [Old, New] : zip_equal(Kernel.args(), Body->args()))
    Old.replaceAllUsesWith(&New);

  IRBuilder<> B(BasicBlock::Create(Kernel.getContext(), "", &Kernel));
  CallInst *Call = B.CreateCall(
      &Kernel, SmallVector<Value *, 8>(make_pointer_range(Kernel.args())));
  Call->setAttributes(
      Kernel.getAttributes().removeFnAttributes(B.getContext()));
  B.CreateRetVoid();
  for (User *U : make_early_inc_range(Kernel.users())) {
    if (auto *Caller = dyn_cast<CallInst>(U)) {
      Caller->setCalledFunction(Body);
      Caller->setCallingConv(CallingConv::SPIR_FUNC);
    }
  }
}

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
  if (Casts.empty())
    return;
  convertUsersOfConstantsToInstructions(Casts.getArrayRef(), nullptr,
                                        /*RemoveDeadConstants=*/false,
                                        /*IncludeSelf=*/true);
  // That gives each edge from one block a copy of its own.
  for (Function &F : M) {
    for (BasicBlock &BB : F) {
      for (PHINode &Phi : BB.phis()) {
        SmallDenseMap<BasicBlock *, Value *> First;
        for (Use &Op : Phi.incoming_values())
          Op.set(First.try_emplace(Phi.getIncomingBlock(Op), Op).first->second);
      }
    }
  }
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
  if (!checkModule(M, B)) {
    abandon(M);
    return true;
  }
  for (Function &F : M)
    for (Attribute::AttrKind Kind :
         {Attribute::StackProtect, Attribute::StackProtectStrong,
          Attribute::StackProtectReq})
      F.removeFnAttr(Kind);

  if (B.IsShader) {
    prepareShader(B);
  } else {
    if (hasUnqualifiedGlobal(M))
      setFlat(M);
    for (Function &F : M)
      if (isEntryPoint(F) && any_of(F.users(), IsaPred<CallInst>))
        separateKernel(F);
    expandConstantCasts(M);
    lowerBuiltins(B);
  }
  if (hasErrors(M))
    abandon(M);
  else
    eraseHandles(B);
  return true;
}
