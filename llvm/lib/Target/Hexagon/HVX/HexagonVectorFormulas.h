// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Vector IR for the operations that HVX lacks, in terms of those that it has.

#ifndef LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORFORMULAS_H
#define LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORFORMULAS_H

#include "HVX/HexagonVectorUnit.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::Hexagon {

/// The formula for \p I, whose operands and result are all wide, or null. It
/// may use other operations that need one.
Value *findFormula(IRBuilderBase &B, Instruction &I, const VectorUnit &Unit);
/// The same for a reduction, which always has one.
Value *expandReduction(IRBuilderBase &B, CallInst &I, const VectorUnit &Unit);
/// A mask from the bits of an integer, and the reverse.
Value *unpackMask(IRBuilderBase &B, Value *Bits, Type *Ty);
Value *packMask(IRBuilderBase &B, Value *Mask);

} // namespace llvm::Hexagon

#endif
