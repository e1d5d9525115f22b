// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What becomes of each target-independent intrinsic. One that is not listed is
// refused.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_IR_INTRINSICRULES_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_IR_INTRINSICRULES_H

#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/RuntimeLibcalls.h"

namespace llvm::isel {

struct IntrinsicRule {
  enum Kinds : uint8_t {
    Unknown,
    /// Expanded for all selectors by the prepare pass.
    Prepared,
    /// Every selector lowers it.
    Selected,
    /// Emits no code.
    Hint,
    /// Returns its first operand.
    Identity,
    /// Selected as Node where that is legal. Otherwise the legalizer calls
    /// Routine, or has a formula.
    Operation,
  };

  Kinds Kind;
  unsigned Node = ISD::DELETED_NODE;
  /// The variant for float.
  RTLIB::Libcall Routine = RTLIB::UNKNOWN_LIBCALL;
};

IntrinsicRule getIntrinsicRule(Intrinsic::ID ID);

/// Whether one of upstream's IR passes removes the intrinsic.
bool isLoweredByUpstream(Intrinsic::ID ID);

} // namespace llvm::isel

#endif
