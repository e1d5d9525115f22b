// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes and objects that the parts of the backend make for each other.

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRV_H
#define LLVM_LIB_TARGET_SPIRV_SPIRV_H

#include "llvm/Support/CodeGen.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

namespace llvm {

class CallLowering;
class Function;
class FunctionLoweringInfo;
class FunctionPass;
class InstructionSelector;
class LegalizerInfo;
class ModulePass;
class PassRegistry;
class RegisterBankInfo;
class SPIRVSubtarget;
class TargetMachine;
class TargetTransformInfo;

namespace isel {
class FastISelWalk;
} // namespace isel

ModulePass *createSPIRVPreparePass();
ModulePass *createSPIRVLowerOperationsPass();
ModulePass *createSPIRVLowerShaderPass();
FunctionPass *createSPIRVISelDAG(TargetMachine &TM, CodeGenOptLevel Level);
FunctionPass *createSPIRVModuleWriter(const TargetMachine &TM, raw_ostream &OS,
                                      CodeGenFileType Kind);

void initializeSPIRVPreparePass(PassRegistry &);
void initializeSPIRVLowerOperationsPass(PassRegistry &);
void initializeSPIRVLowerShaderPass(PassRegistry &);
void initializeSPIRVDAGToDAGISelLegacyPass(PassRegistry &);

TargetTransformInfo createSPIRVCosts(const Function &);
std::unique_ptr<isel::FastISelWalk> createSPIRVFastISel(FunctionLoweringInfo &);
std::unique_ptr<CallLowering> createSPIRVCallLowering(const SPIRVSubtarget &);
std::unique_ptr<LegalizerInfo> createSPIRVLegalizerInfo(const SPIRVSubtarget &);
std::unique_ptr<RegisterBankInfo>
createSPIRVRegisterBankInfo(const SPIRVSubtarget &);
std::unique_ptr<InstructionSelector>
createSPIRVInstructionSelector(const SPIRVSubtarget &);

} // namespace llvm

#endif
