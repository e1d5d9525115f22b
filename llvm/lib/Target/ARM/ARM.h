// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_ARM_ARM_H
#define LLVM_LIB_TARGET_ARM_ARM_H

#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"

namespace llvm {
class ARMTargetMachine;
class IntrinsicInst;
class ARMSubtarget;
class SDNode;
class SelectionDAG;
} // namespace llvm

namespace llvm::ARM {

void prepare(Module &M, const ARMTargetMachine &TM, isel::Survey &Needs);
/// Its steps. The first leaves only the forms that are one instruction.
void lowerVectorIntrinsic(IntrinsicInst &I);
void lowerSjLjExceptions(Function &F);
void lowerSwiftHead(Function &F);
void lowerSwiftCall(CallBase &Call);
void lowerAtomic(Instruction &I, const ARMSubtarget &ST);
void emulateThreadLocals(Module &M);

isel::FastMaker createFastISel;
isel::DAGMaker createDAGSelector;

/// The node whose results replace those of \p N, or null if Thumb-1 has no way
/// of its own.
SDNode *selectThumb1Node(SDNode &N, SelectionDAG &DAG);

bool expandLoops(MachineFunction &MF);
bool pairSlots(MachineFunction &MF);
void finishThumb(MachineFunction &MF);
void expandThumb1(MachineFunction &MF);
void layOutThumb1(MachineFunction &MF);

} // namespace llvm::ARM

#endif
