// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes on IR, and the rewrites that a target's own passes may call.

#ifndef LLVM_CODEGEN_ISELCOMMON_IR_REWRITES_H
#define LLVM_CODEGEN_ISELCOMMON_IR_REWRITES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/CallingConv.h"

namespace llvm {
class CallBase;
class Constant;
class APInt;
class Function;
class IRBuilderBase;
class Module;
class TargetMachine;
} // namespace llvm

namespace llvm::isel {

class CommonTargetLowering;
class Survey;

/// Gives signatures, variable arguments and inline assembly the one form that
/// all selectors take.
void prepareModule(Module &M, const TargetMachine &TM, Survey &Needs);
/// Reduces the types and operations that the chosen selector lacks.
bool legalizeForSelector(Function &F, const TargetMachine &TM);
/// The same, whichever selector runs.
bool legalizeFunction(Function &F, const CommonTargetLowering &TLI);
/// Has instructions compute \p Op, which is a constant expression, vector or
/// aggregate, from its parts.
void expandConstant(Use &Op, function_ref<void(Instruction *)> OnNew);
bool splitLongBlocks(Function &F, const TargetMachine &TM);
/// Makes a search of each wide switch that is no table. Unless they optimize,
/// upstream's selectors would test its cases one by one.
bool splitSwitches(Function &F, const CommonTargetLowering &TLI);
/// Has a great many edges meet in stages. Several of upstream's passes take the
/// square of a phi's inputs.
bool narrowJoins(Function &F);

/// Leaves a branch, or a switch's default, one edge to its destination.
/// Upstream's lowering of switches mishandles more.
void mergeEdges(BasicBlock &BB);

/// The quotient of an integer, or of each lane, by shifts or by the high half
/// of a product. Null if there is no such formula, or no \p MultiplyHigh for
/// it.
Value *
divideByConstant(IRBuilderBase &B, Value *X, const APInt &Divisor, bool Signed,
                 function_ref<Value *(Value *, const APInt &)> MultiplyHigh);

/// Where the code that follows \p Call goes. An invoke gets a block for it.
BasicBlock::iterator getContinuation(CallBase &Call);

/// An entry point cannot be called, so its callers get its body as a function
/// with this \p Convention.
void separateKernel(Function &Kernel, CallingConv::ID Convention);

/// Turns the constant expressions that hold one of \p Parts into instructions.
void expandConstants(Module &M, ArrayRef<Constant *> Parts, bool IncludeSelf);

/// Keeps the aggregates of more than \p MostBytes in memory. It copies them
/// with intrinsics, which a GPU has to expand.
void demoteValues(Function &F, uint64_t MostBytes);

} // namespace llvm::isel

#endif
