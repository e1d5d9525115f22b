// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Answers the optimizer's cost questions. Most follow from ARMTargetLowering.

#include "ARMTargetMachine.h"
#include "llvm/CodeGen/ISelCommon/CommonTTIImpl.h"

using namespace llvm;

namespace {

struct ARMTTIImpl : isel::CommonTTIImpl<ARMTTIImpl, 13> {
  using CommonTTIImpl::CommonTTIImpl;
};

} // namespace

TargetTransformInfo
ARMTargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(ARMTTIImpl(*this, F));
}
