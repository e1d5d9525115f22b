// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Answers the optimizer's cost questions, for a device that is not known yet
// but probably runs work-items in lockstep.

#include "SPIRV.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"

using namespace llvm;

namespace {

struct SPIRVTTIImpl : TargetTransformInfoImplCRTPBase<SPIRVTTIImpl> {
  explicit SPIRVTTIImpl(const DataLayout &DL)
      : TargetTransformInfoImplCRTPBase(DL) {}

  /// This keeps the optimizer from copying blocks to save a branch.
  static bool hasBranchDivergence(const Function *) { return true; }
  static bool isSourceOfDivergence(const Value *V) {
    return isa<Argument, CallBase, LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(
        V);
  }
  /// Class 1 is for vectors. The runtime vectorizes, across work-items.
  static unsigned getNumberOfRegisters(unsigned Class) {
    return Class == 1 ? 0 : 64;
  }
  static TargetTransformInfo::PopcntSupportKind getPopcntSupport(unsigned) {
    return TargetTransformInfo::PSK_FastHardware;
  }
};

} // namespace

TargetTransformInfo SPIRV::createCosts(const Function &F) {
  return TargetTransformInfo(SPIRVTTIImpl(F.getDataLayout()));
}
