// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Answers the optimizer's cost questions from a target's lowering.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONTTIIMPL_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONTTIIMPL_H

#include "llvm/CodeGen/BasicTTIImpl.h"

namespace llvm::isel {

template <typename Impl, unsigned Registers>
class CommonTTIImpl : public BasicTTIImplBase<Impl> {
public:
  CommonTTIImpl(const TargetMachine &TM, const Function &F)
      : BasicTTIImplBase<Impl>(&TM, F.getDataLayout()),
        ST(TM.getSubtargetImpl(F)) {}

  const TargetSubtargetInfo *getST() const { return ST; }
  const TargetLowering *getTLI() const { return ST->getTargetLowering(); }

  /// Class 1 is for vectors. Having none keeps the vectorizers off.
  static unsigned getNumberOfRegisters(unsigned Class) {
    return Class == 1 ? 0 : Registers;
  }

private:
  const TargetSubtargetInfo *ST;
};

} // namespace llvm::isel

#endif
