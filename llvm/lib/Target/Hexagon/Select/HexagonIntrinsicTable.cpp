// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rows of HexagonIntrinsics.td, and the test of what they need.

#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonForms.h"
#include "llvm/IR/IntrinsicsHexagon.h"

using namespace llvm;
using namespace llvm::Hexagon;

static bool isInVersion(const TargetSubtargetInfo &ST, unsigned Opcode) {
  return getForm(Opcode).Since <=
         static_cast<const HexagonSubtarget &>(ST).getVersion();
}

#define GET_IntrinsicRows_IMPL
namespace {
#include "HexagonGenTables.inc"
} // namespace

ArrayRef<isel::IntrinsicRow> HexagonTargetLowering::getIntrinsicRows() {
  return IntrinsicRows;
}
