// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Cuts very long blocks, since the time of upstream's DAG combiner and of its
// MachineCSE grows with the square of their length.

#include "../PipelinePasses.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

constexpr unsigned LongestBlock = 1000;

struct ISelSplitBlocks : FunctionPass {
  static char ID;
  ISelSplitBlocks() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

char ISelSplitBlocks::ID;
INITIALIZE_PASS(ISelSplitBlocks, "isel-split-blocks", "Cut very long blocks",
                false, false)

FunctionPass *isel::createSplitBlocksPass() { return new ISelSplitBlocks(); }

/// Whether \p I need not stay with the instruction before it.
static bool mayStartBlock(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return !I.isDebugOrPseudoInst() &&
           (!isa<IntrinsicInst>(I) || Call->hasFnAttr(Attribute::Speculatable));
  return isa<LoadInst, StoreInst, BinaryOperator, SelectInst, InsertElementInst,
             AtomicRMWInst>(I);
}

bool ISelSplitBlocks::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  if (TM.getOptLevel() == CodeGenOptLevel::None &&
      (TM.Options.EnableFastISel || TM.Options.EnableGlobalISel))
    return false;
  // From the end, so that each cut moves only what follows it.
  SmallVector<Instruction *, 0> Cuts;
  for (BasicBlock &BB : F) {
    unsigned Length = 0;
    for (Instruction &I : reverse(BB)) {
      if (auto *Alloca = dyn_cast<AllocaInst>(&I);
          Alloca && Alloca->isStaticAlloca())
        break;
      Length += !I.isDebugOrPseudoInst();
      if (Length >= LongestBlock && mayStartBlock(I)) {
        Cuts.push_back(&I);
        Length = 0;
      }
    }
  }
  for (Instruction *Cut : Cuts)
    Cut->getParent()->splitBasicBlock(Cut);
  return !Cuts.empty();
}
