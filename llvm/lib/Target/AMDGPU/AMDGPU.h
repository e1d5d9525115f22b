// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPU_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPU_H

#include <memory>

namespace llvm {
class Function;
class FunctionLoweringInfo;
class FunctionPass;
class MachineFunction;
class MachineLoopInfoWrapperPass;
class MachineUniformityAnalysisPass;
class Module;
class SlotIndexesWrapperPass;
class TargetMachine;
namespace isel {
class FastISelWalk;
} // namespace isel
} // namespace llvm

namespace llvm::AMDGPU {

void settleModule(Module &M, const TargetMachine &TM);
void prepare(Module &M, const TargetMachine &TM);
void lowerOperations(Function &F, const TargetMachine &TM);
void annotateFlow(Function &F, const TargetMachine &TM);

std::unique_ptr<isel::FastISelWalk> createFastISel(FunctionLoweringInfo &Info);
FunctionPass *createDAGSelector(TargetMachine &TM);
void seedBanks(MachineFunction &MF, MachineUniformityAnalysisPass &Lanes);

void lowerMarkers(MachineFunction &MF);
void finishSelection(MachineFunction &MF);
void markLanes(MachineFunction &MF);
void linearize(MachineFunction &MF, MachineLoopInfoWrapperPass &Loops,
               SlotIndexesWrapperPass *Indexes);
void lowerSpills(MachineFunction &MF);
void switchLanes(MachineFunction &MF);
void insertWaits(MachineFunction &MF);
void fixHazards(MachineFunction &MF);
void waitForAlus(MachineFunction &MF);
void extendBranches(MachineFunction &MF);

} // namespace llvm::AMDGPU

#endif
