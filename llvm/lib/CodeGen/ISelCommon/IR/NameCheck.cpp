// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Refuses the names that only an object can hold.

#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/Module.h"

using namespace llvm;

// MC prints a name in quotes, but leaves its backslashes as they are, and no
// assembler reads back its escape for a line break.
void isel::refuseUnwritableNames(Module &M) {
  for (const GlobalValue &Global : M.global_values())
    for (StringRef Name : {Global.getName(), Global.getSection()})
      if (Name.contains('\n') || Name.contains("\\\"") || Name.ends_with("\\"))
        diagnose(M, "the name '" + Name +
                        "' cannot be written in assembly, only in an object");
}
