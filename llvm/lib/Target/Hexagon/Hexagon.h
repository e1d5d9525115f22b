// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The passes and selectors of the Hexagon target.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGON_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGON_H

#include "llvm/Support/CodeGen.h"
#include <memory>

namespace llvm {

class FunctionLoweringInfo;
class FunctionPass;
class HexagonSubtarget;
class InstructionSelector;
class LegalizerInfo;
class PassRegistry;
class TargetMachine;

namespace isel {
class FastISelBase;
class RegisterBankTable;
} // namespace isel

namespace Hexagon {

std::unique_ptr<isel::FastISelBase> createFastISel(FunctionLoweringInfo &Info);
FunctionPass *createDAGSelector(TargetMachine &TM, CodeGenOptLevel Level);
std::unique_ptr<LegalizerInfo> createLegalizerInfo();
std::unique_ptr<isel::RegisterBankTable> createRegisterBankInfo();
std::unique_ptr<InstructionSelector>
createInstructionSelector(const HexagonSubtarget &ST,
                          const isel::RegisterBankTable &Banks);
FunctionPass *createHardwareLoopsPass();
FunctionPass *createExpandLoopsPass();
FunctionPass *createPacketizerPass();

} // namespace Hexagon

void initializeHexagonDAGToDAGISelLegacyPass(PassRegistry &);
void initializeHexagonHardwareLoopsPass(PassRegistry &);
void initializeHexagonExpandLoopsPass(PassRegistry &);
void initializeHexagonPacketizerPass(PassRegistry &);

} // namespace llvm

#endif
