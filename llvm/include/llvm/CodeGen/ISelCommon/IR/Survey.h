// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Most functions need nothing of the passes between the check and the
// legalizer. The check notes which, so that those passes need not read them: a
// large module fits no cache.

#ifndef LLVM_CODEGEN_ISELCOMMON_IR_SURVEY_H
#define LLVM_CODEGEN_ISELCOMMON_IR_SURVEY_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/Pass.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace llvm::isel {

class CommonTargetLowering;

/// A function is plain if it has no atomic or volatile access, no assembly, no
/// intrinsic of the target's, and nothing for isel-prepare to do. A pass that
/// changes a plain function has to forget it.
class Survey final : public ImmutablePass {
public:
  static inline char ID = 0;
  Survey() : ImmutablePass(ID) {}

  static bool hasPlainHead(const Function &F, const CommonTargetLowering &TLI);
  static bool isPlain(const Instruction &I, const CommonTargetLowering &TLI);

  bool isPlain(const Function &F) const { return Plain.contains(&F); }
  void notePlain(const Function &F) { Plain.insert(&F); }
  void forget(const Function &F) { Plain.erase(&F); }
  void forgetAll() { Plain.clear(); }

private:
  DenseSet<const Function *> Plain;
};

} // namespace llvm::isel

#endif
