// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_ARM_ARM_H
#define LLVM_LIB_TARGET_ARM_ARM_H

#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"

namespace llvm {
class ARMTargetMachine;
class CallInst;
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
/// Leaves an access to any other register as it is.
void lowerSystemRegister(CallBase &Access, const ARMSubtarget &ST);
void reverseVectors(CallInst &Call);

bool countLoops(Function &F, const ARMTargetMachine &TM);
/// Whether \p I is likely to call a routine, which would need lr.
bool becomesCall(const Instruction &I, const ARMSubtarget &ST);
bool lowerVectors(Function &F, const ARMTargetMachine &TM);
/// What that does with NEON.
bool lowerHalves(Function &F, const ARMSubtarget &ST);

isel::FastMaker createFastISel;
isel::DAGMaker createDAGSelector;

/// The node whose results replace those of \p N, or null if Thumb-1 has no way
/// of its own.
SDNode *selectThumb1Node(SDNode &N, SelectionDAG &DAG);

void combine(MachineFunction &MF);
void mergeAccesses(MachineFunction &MF);
bool expandLoops(MachineFunction &MF);
void finishFrames(MachineFunction &MF);
bool finishLoops(MachineFunction &MF);
bool formBlocks(MachineFunction &MF);
void shorten(MachineFunction &MF);
void expandThumb1(MachineFunction &MF);
void formITBlocks(MachineFunction &MF);
void layOutThumb(MachineFunction &MF);

} // namespace llvm::ARM

#endif
