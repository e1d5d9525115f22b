// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's passes and selectors, in the order in which they run.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGON_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGON_H

#include <memory>

namespace llvm {
class FunctionLoweringInfo;
class FunctionPass;
class MachineFunction;
class TargetMachine;
namespace isel {
class FastISelWalk;
} // namespace isel
} // namespace llvm

namespace llvm::Hexagon {

std::unique_ptr<isel::FastISelWalk> createFastISel(FunctionLoweringInfo &Info);
FunctionPass *createDAGSelector(TargetMachine &TM);

bool formHardwareLoops(MachineFunction &MF);
bool expandLoops(MachineFunction &MF);
void packetize(MachineFunction &MF);

} // namespace llvm::Hexagon

#endif
