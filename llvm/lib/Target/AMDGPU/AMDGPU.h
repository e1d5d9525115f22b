// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPU_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPU_H

#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"

namespace llvm {
class MachineLoopInfoWrapperPass;
class MachineUniformityAnalysisPass;
class SlotIndexesWrapperPass;
} // namespace llvm

namespace llvm::AMDGPU {

TargetTransformInfo createCosts(const TargetMachine &TM, const Function &F);

void settleModule(Module &M, const TargetMachine &TM);
void prepare(Module &M, const TargetMachine &TM);
void lowerOperations(Function &F, const TargetMachine &TM);
void annotateFlow(Function &F, const TargetMachine &TM);

isel::FastMaker createFastISel;
isel::DAGMaker createDAGSelector;
void seedBanks(MachineFunction &MF, MachineUniformityAnalysisPass &Lanes);

void lowerMarkers(MachineFunction &MF);
void finishSelection(MachineFunction &MF);
void markLanes(MachineFunction &MF);
void linearize(MachineFunction &MF, MachineLoopInfoWrapperPass &Loops,
               SlotIndexesWrapperPass *Indexes);
void lowerSpills(MachineFunction &MF);
void switchLanes(MachineFunction &MF);
void insertWaits(MachineFunction &MF);
void workAroundErrata(MachineFunction &MF);
void fixHazards(MachineFunction &MF);
void waitForAlus(MachineFunction &MF);
void extendBranches(MachineFunction &MF);

} // namespace llvm::AMDGPU

#endif
