// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_ARM_ARM_H
#define LLVM_LIB_TARGET_ARM_ARM_H

#include <memory>

namespace llvm {
class ARMTargetMachine;
class FunctionLoweringInfo;
class FunctionPass;
class MachineFunction;
class Module;
class TargetMachine;
namespace isel {
class FastISelWalk;
} // namespace isel
} // namespace llvm

namespace llvm::ARM {

void prepare(Module &M, const ARMTargetMachine &TM);

std::unique_ptr<isel::FastISelWalk> createFastISel(FunctionLoweringInfo &Info);
FunctionPass *createDAGSelector(TargetMachine &TM);

bool expandLoops(MachineFunction &MF);
bool pairSlots(MachineFunction &MF);
void finishThumb(MachineFunction &MF);

} // namespace llvm::ARM

#endif
