// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_ARM_ARM_H
#define LLVM_LIB_TARGET_ARM_ARM_H

#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"

namespace llvm {
class ARMTargetMachine;
class IntrinsicInst;
} // namespace llvm

namespace llvm::ARM {

void prepare(Module &M, const ARMTargetMachine &TM, isel::Survey &Needs);
/// Two of its steps. The first leaves only the forms that are one instruction.
void lowerVectorIntrinsic(IntrinsicInst &I);
void lowerSjLjExceptions(Function &F);

isel::FastMaker createFastISel;
isel::DAGMaker createDAGSelector;

bool expandLoops(MachineFunction &MF);
bool pairSlots(MachineFunction &MF);
void finishThumb(MachineFunction &MF);

} // namespace llvm::ARM

#endif
