// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The parts of the walk for refusals. Each names a fault, or returns nothing.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_IR_CHECKS_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_IR_CHECKS_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/ISelCommon/IR/Settings.h"
#include "llvm/IR/InstrTypes.h"

namespace llvm::isel {

class CommonTargetLowering;

// Settings.cpp
class SettingsCheck {
public:
  explicit SettingsCheck(ArrayRef<Setting> Rows) : Rows(Rows) {}
  std::string findRefused(AttributeSet Attrs);

private:
  std::string findRefused(Attribute Attr) const;

  ArrayRef<Setting> Rows;
  /// Attributes and their sets are unique, so each is looked up once.
  DenseSet<const void *> Accepted;
  DenseSet<AttributeSet> AcceptedSets;
};

// Limits.cpp
/// A limit on sizes that is passed: by a value of type \p Ty, or by the frame
/// of \p F, whose calls copy up to \p CallBytes.
std::string findExcess(Type *Ty, const DataLayout &DL);
std::string findExcess(const Function &F, uint64_t CallBytes,
                       const CommonTargetLowering &TLI);
/// The bytes of the byval arguments.
uint64_t measureArguments(const CallBase &Call);
/// Reports the global variables that no object file or address can hold.
void refuseHugeGlobals(Module &M);

} // namespace llvm::isel

#endif
