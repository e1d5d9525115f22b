// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Answers the optimizer's cost questions. Most follow from ARMTargetLowering.

#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "llvm/CodeGen/BasicTTIImpl.h"

using namespace llvm;

namespace {

class ARMTTIImpl : public BasicTTIImplBase<ARMTTIImpl> {
public:
  ARMTTIImpl(const ARMTargetMachine &TM, const Function &F)
      : BasicTTIImplBase(&TM, F.getDataLayout()), ST(TM.getSubtargetImpl(F)) {}

  const TargetSubtargetInfo *getST() const { return ST; }
  const TargetLowering *getTLI() const { return ST->getTargetLowering(); }

  /// Class 1 is for vectors. Having none keeps the vectorizers off.
  static unsigned getNumberOfRegisters(unsigned Class) {
    return Class == 1 ? 0 : 13;
  }

private:
  const TargetSubtargetInfo *ST;
};

} // namespace

TargetTransformInfo
ARMTargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(ARMTTIImpl(*this, F));
}
