// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rows of HexagonIntrinsics.td, and the test of what they need.

#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonForms.h"
#include "llvm/IR/IntrinsicsHexagon.h"

using namespace llvm;
using namespace llvm::Hexagon;

static const Core &getCore(const TargetSubtargetInfo &ST) {
  return static_cast<const HexagonSubtarget &>(ST).getCore();
}

static bool isOnCore(const TargetSubtargetInfo &ST, unsigned Opcode) {
  return getCore(ST).has(Opcode);
}

static bool hasLongVectors(const TargetSubtargetInfo &ST, unsigned Opcode) {
  return getCore(ST).VectorBytes == 128 && isOnCore(ST, Opcode);
}

static bool hasShortVectors(const TargetSubtargetInfo &ST, unsigned Opcode) {
  return getCore(ST).VectorBytes == 64 && isOnCore(ST, Opcode);
}

#define GET_IntrinsicRows_IMPL
namespace {
#include "HexagonGenTables.inc"
} // namespace

ArrayRef<isel::IntrinsicRow> HexagonTargetLowering::getIntrinsicRows() {
  return IntrinsicRows;
}
