// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rewrites of IR that the GPU targets share.

#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

void isel::separateKernel(Function &Kernel, CallingConv::ID Convention) {
  Function *Body =
      Function::Create(Kernel.getFunctionType(), Function::InternalLinkage,
                       Kernel.getName() + ".body", Kernel.getParent());
  Body->setAttributes(Kernel.getAttributes());
  Body->setCallingConv(Convention);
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
  for (Use &U : make_early_inc_range(Kernel.uses())) {
    if (auto *Caller = dyn_cast<CallInst>(U.getUser());
        Caller && Caller->isCallee(&U)) {
      U.set(Body);
      Caller->setCallingConv(Convention);
    }
  }
}

void isel::expandConstants(Module &M, ArrayRef<Constant *> Parts,
                           bool IncludeSelf) {
  if (Parts.empty())
    return;
  convertUsersOfConstantsToInstructions(Parts, nullptr,
                                        /*RemoveDeadConstants=*/false,
                                        IncludeSelf);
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
