// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Keeps two of upstream's optional passes from the functions on which their
// time is quadratic. They skip an optnone function, so one is marked thus from
// a guard before the pass to a guard after it.

#include "PipelinePasses.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

class SizeGuard : public MachineFunctionPass {
public:
  static char ID;
  explicit SizeGuard(Excess What) : MachineFunctionPass(ID), What(What) {}

  StringRef getPassName() const override { return "Guard against size"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  Excess What;
};

} // namespace

char SizeGuard::ID;

FunctionPass *isel::createSizeGuardPass(Excess What) {
  return new SizeGuard(What);
}

static bool has(const MachineFunction &MF, Excess What) {
  constexpr unsigned Most = 1000;
  if (What == Excess::Slots)
    return MF.getFrameInfo().getNumObjects() > Most;
  return What == Excess::Successors &&
         any_of(MF, [](const MachineBasicBlock &MBB) {
           return MBB.succ_size() > Most;
         });
}

bool SizeGuard::runOnMachineFunction(MachineFunction &MF) {
  constexpr StringLiteral Guarded = "isel-guarded";
  Function &F = MF.getFunction();
  if (F.hasFnAttribute(Guarded)) {
    F.removeFnAttr(Guarded);
    F.removeFnAttr(Attribute::OptimizeNone);
  } else if (!F.hasOptNone() && has(MF, What)) {
    F.addFnAttr(Guarded);
    F.addFnAttr(Attribute::OptimizeNone);
  }
  return false;
}
