// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reports refusals, and marks the function and the module that had one.

#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// The name of an attribute, and of a module's metadata.
static constexpr StringLiteral Refused = "isel-refused";

// A mark changes no code, so even a pass that only reads may leave one.
static void mark(const Module &M) {
  const_cast<Module &>(M).getOrInsertNamedMetadata(Refused);
}

void isel::diagnose(const Function &F, const Twine &What, const DebugLoc &Loc) {
  if (F.hasFnAttribute(Refused))
    return;
  const_cast<Function &>(F).addFnAttr(Refused);
  mark(*F.getParent());
  // clang shows the place and the message, but not the function.
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F, "in '" + demangle(F.getName()) + "': " + What,
      Loc ? DiagnosticLocation(Loc) : DiagnosticLocation(F.getSubprogram())));
}

void isel::refuse(Function &F, const Twine &What, const DebugLoc &Loc) {
  diagnose(F, What, Loc);
  F.deleteBody();
  F.setComdat(nullptr);
}

void isel::diagnose(const Module &M, const Twine &What) {
  mark(M);
  M.getContext().emitError(What);
}

bool isel::hasRefusals(const Module &M) { return M.getNamedMetadata(Refused); }

void isel::forgetRefusals(Module &M) {
  if (NamedMDNode *Mark = M.getNamedMetadata(Refused))
    Mark->eraseFromParent();
  for (Function &F : M)
    if (F.hasFnAttribute(Refused))
      F.removeFnAttr(Refused);
}
