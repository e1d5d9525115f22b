// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Refuses the names that only an object can hold.

#include "../PipelinePasses.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

/// MC prints a name in quotes, but leaves its backslashes as they are, and no
/// assembler reads back its escape for a line break.
struct NameCheck : ModulePass {
  static inline char ID = 0;
  NameCheck() : ModulePass(ID) {}
  StringRef getPassName() const override { return "Check names for assembly"; }

  bool runOnModule(Module &M) override {
    for (const GlobalValue &Global : M.global_values())
      for (StringRef Name : {Global.getName(), Global.getSection()})
        if (Name.contains('\n') || Name.contains("\\\"") ||
            Name.ends_with("\\"))
          M.getContext().emitError(
              "the name '" + Name +
              "' cannot be written in assembly, only in an object");
    return false;
  }
};

} // namespace

ModulePass *isel::createNameCheckPass() { return new NameCheck(); }
