// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a target's FastISel as a pass of its own, with no SelectionDAG behind
// it.

#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"
#include "llvm/CodeGen/ISelCommon/Select/FastISelWalk.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/StackProtector.h"

using namespace llvm;
using namespace llvm::isel;

bool CommonPassConfig::runFastISel(MachineFunction &MF,
                                   CommonPassConfig &Config,
                                   StackProtector &Guards) {
  // A function that was read from machine IR is selected already.
  if (!MF.empty())
    return false;
  const Function &F = MF.getFunction();
  FunctionLoweringInfo FuncInfo;
  FuncInfo.Fn = &F;
  FuncInfo.MF = &MF;
  FuncInfo.RegInfo = &MF.getRegInfo();
  if (const Instruction *Failed =
          Config.CreateFast(FuncInfo)->selectFunction()) {
    diagnose(F,
             Twine("FastISel cannot select this ") + Failed->getOpcodeName() +
                 ", which is a bug in the compiler",
             Failed->getDebugLoc());
    MF.reset();
    MF.initTargetMachineFunctionInfo(MF.getSubtarget());
    MF.push_back(MF.CreateMachineBasicBlock());
  }
  Guards.copyToMachineFrameInfo(MF.getFrameInfo());
  return true;
}
