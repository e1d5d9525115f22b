// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a target's FastISel as a pass of its own, with no SelectionDAG behind
// it.

#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"
#include "llvm/CodeGen/ISelCommon/Select/FastISelWalk.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace llvm;
using namespace llvm::isel;

/// A doubleword in two registers is often wanted for only one of them.
static void removeUnusedWords(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(reverse(MBB))) {
      if (MI.getDesc().getNumDefs() != 1 ||
          !MI.getOperand(0).getReg().isVirtual() ||
          !MRI.use_nodbg_empty(MI.getOperand(0).getReg()) ||
          !isTriviallyDead(MI, MRI))
        continue;
      MRI.markUsesInDebugValueAsUndef(MI.getOperand(0).getReg());
      MI.eraseFromParent();
    }
  }
}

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
  if (!MF.getSubtarget().getTargetLowering()->isTypeLegal(MVT::i64))
    removeUnusedWords(MF);
  Guards.copyToMachineFrameInfo(MF.getFrameInfo());
  return true;
}
