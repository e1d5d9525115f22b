// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rows of ARMIntrinsics.td, and the tests of what they need.

#include "ARMSubtarget.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;
using namespace llvm::ARM;

static bool hasInstruction(const TargetSubtargetInfo &ST, unsigned Opcode) {
  return static_cast<const ARMSubtarget &>(ST).has(Opcode);
}

template <bool (ARMSubtarget::*Has)() const>
static bool has(const TargetSubtargetInfo &ST, unsigned Opcode) {
  return (static_cast<const ARMSubtarget &>(ST).*Has)() &&
         hasInstruction(ST, Opcode);
}

#define GET_IntrinsicRows_IMPL
namespace {
#include "ARMGenTables.inc"
} // namespace

ArrayRef<isel::IntrinsicRow> ARMTargetLowering::getIntrinsicRows() {
  return IntrinsicRows;
}

ArrayRef<Intrinsic::ID> ARMTargetLowering::getDisguises() {
  static constexpr Intrinsic::ID IDs[] = {Intrinsic::arm_cde_cx1,
                                          Intrinsic::arm_space};
  return IDs;
}
