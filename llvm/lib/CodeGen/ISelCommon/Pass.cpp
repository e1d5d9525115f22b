// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The parts of a pass that do not depend on its function.

#include "llvm/CodeGen/ISelCommon/Pass.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/OptBisect.h"

using namespace llvm;

// Each target names the shared passes, and may be initialized twice.
void isel::namePass(const char &ID, StringRef Name, StringRef Duty,
                    Pass *(*Create)()) {
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  if (!Registry.getPassInfo(&ID))
    Registry.registerPass(*new PassInfo(Duty, Name, &ID, Create,
                                        /*isCFGOnly=*/false,
                                        /*is_analysis=*/false),
                          /*ShouldFree=*/true);
}

// skipFunction() would also leave out a function that is optnone, as clang's
// are at -O0.
bool isel::isBisectedAway(StringRef Step, const Function &F) {
  OptPassGate &Gate = F.getContext().getOptPassGate();
  return Gate.isEnabled() &&
         !Gate.shouldRunPass(Step, ("function (" + F.getName() + ")").str());
}
