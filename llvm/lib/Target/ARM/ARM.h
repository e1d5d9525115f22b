// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes and selectors of the ARM target.

#ifndef LLVM_LIB_TARGET_ARM_ARM_H
#define LLVM_LIB_TARGET_ARM_ARM_H

#include "llvm/Support/CodeGen.h"
#include <memory>

namespace llvm {

class ARMSubtarget;
class ARMTargetMachine;
class FunctionLoweringInfo;
class FunctionPass;
class InstructionSelector;
class LegalizerInfo;
class ModulePass;
class PassRegistry;
class TargetRegisterInfo;

namespace isel {
class FastISelBase;
class RegisterBankTable;
} // namespace isel

std::unique_ptr<isel::FastISelBase>
createARMFastISel(FunctionLoweringInfo &Info);
FunctionPass *createARMISelDAG(ARMTargetMachine &TM, CodeGenOptLevel Level);
std::unique_ptr<LegalizerInfo> createARMLegalizerInfo(const ARMSubtarget &ST);
std::unique_ptr<isel::RegisterBankTable>
createARMRegisterBankInfo(const ARMSubtarget &ST);
std::unique_ptr<InstructionSelector>
createARMInstructionSelector(const ARMSubtarget &ST,
                             const isel::RegisterBankTable &Banks);
ModulePass *createARMPreparePass();
FunctionPass *createARMExpandLoopsPass();
FunctionPass *createARMPairSlotsPass();
FunctionPass *createARMThumbBlocksPass();

void initializeARMDAGToDAGISelLegacyPass(PassRegistry &);
void initializeARMExpandLoopsPass(PassRegistry &);
void initializeARMPairSlotsPass(PassRegistry &);
void initializeARMPreparePass(PassRegistry &);
void initializeARMThumbBlocksPass(PassRegistry &);

} // namespace llvm

#endif
