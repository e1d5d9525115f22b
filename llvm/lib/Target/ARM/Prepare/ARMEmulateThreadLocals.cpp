// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Android before its API level 29 has no thread-local storage in ELF. A routine
// finds each variable by its description, which upstream's pass has made.

#include "ARM.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

static void emulate(GlobalValue &Variable, Module &M) {
  Constant *Description = M.getNamedValue(
      ("__emutls_v." + Variable.getAliaseeObject()->getName()).str());
  convertUsersOfConstantsToInstructions({&Variable});
  for (User *Any :
       SmallSetVector<User *, 8>(Variable.user_begin(), Variable.user_end())) {
    auto *I = dyn_cast<Instruction>(Any);
    if (!I)
      continue;
    // A phi's input has to be there already.
    IRBuilder<> B(
        isa<PHINode>(I)
            ? &*I->getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca()
            : I);
    CallInst *Address =
        B.CreateCall(M.getOrInsertFunction("__emutls_get_address", B.getPtrTy(),
                                           B.getPtrTy()),
                     Description);
    Address->setDoesNotThrow();
    auto *Call = dyn_cast<IntrinsicInst>(I);
    if (Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address) {
      I->replaceAllUsesWith(Address);
      I->eraseFromParent();
    } else {
      I->replaceUsesOfWith(&Variable, Address);
    }
  }
}

void ARM::emulateThreadLocals(Module &M) {
  for (GlobalValue &Variable : concat<GlobalValue>(M.globals(), M.aliases()))
    if (Variable.isThreadLocal())
      emulate(Variable, M);
}
