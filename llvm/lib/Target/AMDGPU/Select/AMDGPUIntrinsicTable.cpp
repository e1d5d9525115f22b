// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rows that the descriptions give intrinsics, and the test of what they
// need.

#include "AMDGPUSubtarget.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static bool isOnChip(const TargetSubtargetInfo &ST, unsigned Opcode) {
  return static_cast<const AMDGPUSubtarget &>(ST).getChip().has(Opcode);
}

#define GET_IntrinsicRows_IMPL
namespace {
#include "AMDGPUGenTables.inc"
} // namespace

ArrayRef<isel::IntrinsicRow> AMDGPUTargetLowering::getIntrinsicRows() {
  return IntrinsicRows;
}

unsigned AMDGPU::findIntrinsicOpcode(unsigned ID) {
  ArrayRef<isel::IntrinsicRow> Rows =
      isel::IntrinsicTable{IntrinsicRows}.getRows(ID);
  return Rows.empty() ? 0 : Rows[0].Opcode;
}
