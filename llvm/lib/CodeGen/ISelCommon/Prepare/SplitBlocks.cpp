// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Cuts very long blocks, since the time of upstream's DAG combiner and of its
// MachineCSE grows with the square of their length, and that of its scheduler
// with the square of the values that leave them.

#include "../PipelinePasses.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

constexpr unsigned LongestBlock = 1000, MostPhiInputs = 250;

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
             AtomicRMWInst, FreezeInst>(I);
}

/// A phi's constant is made at the end of its predecessor, where no cut could
/// part it from the others.
static bool makeConstantsEarly(BasicBlock &BB) {
  if (!hasNItemsOrMore(BB.phis(), MostPhiInputs))
    return false;
  DenseMap<std::pair<BasicBlock *, Value *>, Value *> Made;
  for (PHINode &Phi : BB.phis()) {
    for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks())) {
      if (!isa<ConstantInt, ConstantFP>(Input))
        continue;
      Value *&Early = Made[{From, Input}];
      if (!Early)
        Early = new FreezeInst(Input, "", From->getTerminator()->getIterator());
      Input = Early;
    }
  }
  return !Made.empty();
}

bool ISelSplitBlocks::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  if (TM.getOptLevel() == CodeGenOptLevel::None &&
      (TM.Options.EnableFastISel || TM.Options.EnableGlobalISel))
    return false;
  // From the end, so that each cut moves only what follows it.
  bool Changed = false;
  for (BasicBlock &BB : F)
    Changed |= makeConstantsEarly(BB);
  SmallVector<Instruction *, 0> Cuts;
  for (BasicBlock &BB : F) {
    unsigned Length = 0, PhiInputs = 0;
    for (Instruction &I : reverse(BB)) {
      if (auto *Alloca = dyn_cast<AllocaInst>(&I);
          Alloca && Alloca->isStaticAlloca())
        break;
      Length += !I.isDebugOrPseudoInst();
      PhiInputs += any_of(I.users(), IsaPred<PHINode>);
      if ((Length >= LongestBlock || PhiInputs >= MostPhiInputs) &&
          mayStartBlock(I)) {
        Cuts.push_back(&I);
        Length = PhiInputs = 0;
      }
    }
  }
  for (Instruction *Cut : Cuts)
    Cut->getParent()->splitBasicBlock(Cut);
  return Changed || !Cuts.empty();
}
