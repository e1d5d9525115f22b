// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The steps of the pass that readies a module for all three selectors.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_IR_PREPARE_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_IR_PREPARE_H

#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
class ConstrainedFPIntrinsic;
class IntrinsicInst;
class TargetMachine;
} // namespace llvm

namespace llvm::isel {

class CommonTargetLowering;

/// Whether \p I makes or stores an aggregate that is better kept in memory.
bool handlesLargeValue(const Instruction &I);
/// Whether an argument of type \p Ty has so many parts that the square of their
/// number would show.
bool isLongArgument(Type *Ty, const DataLayout &DL);
bool demotesLargeValues(const CommonTargetLowering &TLI);
void demoteLargeValues(Function &F);

/// The members of an aggregate, or the lanes of a vector.
unsigned countMembers(Type *Ty);
/// The bits of \p V as type \p To, extended or cut to fit.
Value *repack(IRBuilderBase &B, Value *V, Type *To, bool Signed = false);
/// The same by a store and a load, between an integer or a vector of whole
/// bytes and an aggregate that is no smaller and has no gaps.
Value *repackInMemory(IRBuilderBase &B, Value *V, Type *To, bool Signed);
AllocaInst *createTemporary(Function &F, Type *Ty, Align Alignment);

/// Gives \p F a signature of storable types and a result that fits in
/// registers. Returns the function that takes its place, which may be \p F.
Function &legalizeSignature(Function &F, const CommonTargetLowering &TLI);
/// The same for a call, whose byval arguments also become word-aligned.
void legalizeSignature(CallBase &Call, const CommonTargetLowering &TLI);
void expandVAArg(VAArgInst &I, const CommonTargetLowering &TLI);

/// Whether \p I is of a width at which no selector is given that intrinsic.
bool exceedsSelectors(const IntrinsicInst &I);
/// The formula for a funnel shift, a saturating conversion, or an arithmetic
/// intrinsic that is always prepared.
Value *expandArithmetic(IRBuilderBase &B, const IntrinsicInst &I);
/// Whether \p I, or the formula for it, may divide more than 64 bits.
bool needsWideDivision(const Instruction &I);
/// Runs upstream's pass for that.
void expandWideDivisions(Function &F, const TargetMachine &TM);

/// Whether \p I is a conversion that no selector is given.
bool convertsByBits(const Instruction &I);
/// A conversion between integers and floats, or the formula for it.
Value *convert(IRBuilderBase &B, Instruction::CastOps Opcode, Value *V,
               Type *To);

/// Expands an intrinsic if no selector is to see it.
void expandPreparedIntrinsic(IntrinsicInst &I, const CommonTargetLowering &TLI);

void lowerStrictFloat(ConstrainedFPIntrinsic &I,
                      const CommonTargetLowering &TLI);

} // namespace llvm::isel

#endif
