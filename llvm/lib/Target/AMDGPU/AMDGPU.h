// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPU_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPU_H

#include "llvm/Support/CodeGen.h"
#include <memory>

namespace llvm {

class AMDGPUSubtarget;
class CallLowering;
class FunctionLoweringInfo;
class FunctionPass;
class InstructionSelector;
class LegalizerInfo;
class ModulePass;
class PassRegistry;
class RegisterBankInfo;
class TargetMachine;

namespace isel {
class FastISelWalk;
} // namespace isel

ModulePass *createAMDGPUPreparePass();
FunctionPass *createAMDGPULowerOperationsPass();
FunctionPass *createAMDGPUAnnotateFlowPass();

std::unique_ptr<isel::FastISelWalk>
createAMDGPUFastISel(FunctionLoweringInfo &Info);
FunctionPass *createAMDGPUISelDAG(TargetMachine &TM, CodeGenOptLevel Level);
std::unique_ptr<CallLowering>
createAMDGPUCallLowering(const AMDGPUSubtarget &ST);
std::unique_ptr<LegalizerInfo> createAMDGPULegalizerInfo();
FunctionPass *createAMDGPUSeedBanksPass();
std::unique_ptr<RegisterBankInfo> createAMDGPURegisterBankInfo();
std::unique_ptr<InstructionSelector>
createAMDGPUInstructionSelector(const AMDGPUSubtarget &ST);

FunctionPass *createAMDGPULowerCallsPass();
FunctionPass *createAMDGPUFinishSelectionPass();
FunctionPass *createAMDGPUMarkLanesPass();
FunctionPass *createAMDGPULinearizePass();
FunctionPass *createAMDGPULowerSpillsPass();
FunctionPass *createAMDGPUSwitchLanesPass();
FunctionPass *createAMDGPUInsertWaitsPass();
FunctionPass *createAMDGPUHazardsPass();
FunctionPass *createAMDGPUAluWaitsPass();
FunctionPass *createAMDGPUFarBranchesPass();

void initializeAMDGPUPreparePass(PassRegistry &);
void initializeAMDGPULowerOperationsPass(PassRegistry &);
void initializeAMDGPUAnnotateFlowPass(PassRegistry &);
void initializeAMDGPUDAGToDAGISelLegacyPass(PassRegistry &);
void initializeAMDGPUSeedBanksPass(PassRegistry &);
void initializeAMDGPULowerCallsPass(PassRegistry &);
void initializeAMDGPUFinishSelectionPass(PassRegistry &);
void initializeAMDGPUMarkLanesPass(PassRegistry &);
void initializeAMDGPULinearizePass(PassRegistry &);
void initializeAMDGPULowerSpillsPass(PassRegistry &);
void initializeAMDGPUSwitchLanesPass(PassRegistry &);
void initializeAMDGPUInsertWaitsPass(PassRegistry &);
void initializeAMDGPUHazardsPass(PassRegistry &);
void initializeAMDGPUAluWaitsPass(PassRegistry &);
void initializeAMDGPUFarBranchesPass(PassRegistry &);

} // namespace llvm

#endif
