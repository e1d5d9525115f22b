// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a target's FastISel as a pass of its own, with no SelectionDAG behind
// it.

#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/ISelCommon/FastISelWalk.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

class FastISelPass : public MachineFunctionPass {
public:
  static char ID;
  explicit FastISelPass(FastISelFactory Factory = nullptr)
      : MachineFunctionPass(ID), Factory(std::move(Factory)) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<StackProtector>();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  FastISelFactory Factory;
  FunctionLoweringInfo FuncInfo;
};

} // namespace

char FastISelPass::ID;
INITIALIZE_PASS(FastISelPass, "fast-instruction-select",
                "FastISel Instruction Selection", false, false)

FunctionPass *isel::createFastISelPass(FastISelFactory Factory) {
  return new FastISelPass(std::move(Factory));
}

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

bool FastISelPass::runOnMachineFunction(MachineFunction &MF) {
  if (!Factory)
    report_fatal_error("FastISel reads IR; use -stop-after, not -run-pass",
                       /*gen_crash_diag=*/false);
  // A function that was read from machine IR is selected already.
  if (!MF.empty())
    return false;
  const Function &F = MF.getFunction();
  FuncInfo.Fn = &F;
  FuncInfo.MF = &MF;
  FuncInfo.RegInfo = &MF.getRegInfo();
  if (const Instruction *Failed = Factory(FuncInfo)->selectFunction()) {
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F,
        Twine("FastISel cannot select this ") + Failed->getOpcodeName() +
            ", which is a bug in the compiler",
        Failed->getDebugLoc()));
    MF.reset();
    MF.initTargetMachineFunctionInfo(MF.getSubtarget());
    MF.push_back(MF.CreateMachineBasicBlock());
  }
  if (!MF.getSubtarget().getTargetLowering()->isTypeLegal(MVT::i64))
    removeUnusedWords(MF);
  getAnalysis<StackProtector>().copyToMachineFrameInfo(MF.getFrameInfo());
  FuncInfo.clear();
  return true;
}
