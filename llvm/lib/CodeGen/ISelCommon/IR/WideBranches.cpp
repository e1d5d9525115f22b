// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Keeps switches and joins of very many edges from costing their square.

#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::isel;

bool isel::narrowJoins(Function &F) {
  constexpr size_t MostEdges = 128;
  bool Changed = false;
  for (BasicBlock &BB : F) {
    if (!isa<PHINode>(BB.front()) || BB.isEHPad() || BB.hasAddressTaken() ||
        !BB.hasNPredecessorsOrMore(2 * MostEdges))
      continue;
    Changed = true;
    // SplitBlockPredecessors would take out the inputs one by one.
    SmallVector<BasicBlock *> Stages;
    DenseMap<BasicBlock *, unsigned> StageOf;
    for (auto [N, From] : enumerate(cast<PHINode>(BB.front()).blocks())) {
      if (N % MostEdges == 0) {
        Stages.push_back(BasicBlock::Create(F.getContext(), "", &F, &BB));
        BranchInst::Create(&BB, Stages.back());
      }
      StageOf[From] = Stages.size() - 1;
      From->getTerminator()->replaceSuccessorWith(&BB, Stages.back());
    }
    for (PHINode &Phi : make_early_inc_range(BB.phis())) {
      auto *Whole = PHINode::Create(Phi.getType(), 0, "", Phi.getIterator());
      for (BasicBlock *Stage : Stages)
        Whole->addIncoming(
            PHINode::Create(Phi.getType(), MostEdges, "", Stage->begin()),
            Stage);
      for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks()))
        cast<PHINode>(Whole->getIncomingValue(StageOf[From]))
            ->addIncoming(Input, From);
      Phi.replaceAllUsesWith(Whole);
      Phi.eraseFromParent();
    }
  }
  return Changed;
}

namespace {

/// Makes a binary search whose leaves are tables or short switches.
class SwitchSplitter {
public:
  SwitchSplitter(SwitchInst &Whole, const CommonTargetLowering &TLI)
      : Whole(Whole), TLI(TLI), B(&Whole) {}
  bool run();

private:
  using Case = std::pair<ConstantInt *, BasicBlock *>;

  bool isLeaf(ArrayRef<Case> Cases) const;
  void build(BasicBlock *Block, ArrayRef<Case> Cases);

  SwitchInst &Whole;
  const CommonTargetLowering &TLI;
  IRBuilder<> B;
  /// The start of each new edge to a destination.
  MapVector<BasicBlock *, SmallVector<BasicBlock *, 1>> Edges;
};

} // namespace

bool SwitchSplitter::isLeaf(ArrayRef<Case> Cases) const {
  constexpr size_t LongestChain = 8;
  APInt Span = Cases.back().first->getValue() - Cases.front().first->getValue();
  return Cases.size() <= LongestChain ||
         (TLI.areJTsAllowed(Whole.getFunction()) &&
          TLI.isSuitableForJumpTable(&Whole, Cases.size(),
                                     Span.getLimitedValue(UINT32_MAX) + 1,
                                     nullptr, nullptr));
}

void SwitchSplitter::build(BasicBlock *Block, ArrayRef<Case> Cases) {
  B.SetInsertPoint(Block);
  if (isLeaf(Cases)) {
    SwitchInst *Leaf = B.CreateSwitch(Whole.getCondition(),
                                      Whole.getDefaultDest(), Cases.size());
    for (auto [Key, Target] : Cases)
      Leaf->addCase(Key, Target);
    for (BasicBlock *Target : successors(Leaf))
      Edges[Target].push_back(Block);
    return;
  }
  auto AddBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", Block->getParent(),
                              Block->getNextNode());
  };
  BasicBlock *Upper = AddBlock(), *Lower = AddBlock();
  size_t Half = Cases.size() / 2;
  B.CreateCondBr(B.CreateICmpSLT(Whole.getCondition(), Cases[Half].first),
                 Lower, Upper);
  build(Lower, Cases.take_front(Half));
  build(Upper, Cases.drop_front(Half));
}

bool SwitchSplitter::run() {
  SmallVector<Case, 0> Cases;
  for (SwitchInst::CaseHandle Each : Whole.cases())
    Cases.emplace_back(Each.getCaseValue(), Each.getCaseSuccessor());
  sort(Cases, [](const Case &L, const Case &R) {
    return L.first->getValue().slt(R.first->getValue());
  });
  if (isLeaf(Cases))
    return false;
  BasicBlock *Start = Whole.getParent();
  build(Start, Cases);
  Whole.eraseFromParent();
  for (auto &[Target, Starts] : Edges) {
    for (PHINode &Phi : Target->phis()) {
      Value *Input = Phi.getIncomingValueForBlock(Start);
      Phi.removeIncomingValueIf(
          [&](unsigned I) { return Phi.getIncomingBlock(I) == Start; },
          /*DeletePHIIfEmpty=*/false);
      for (BasicBlock *From : Starts)
        Phi.addIncoming(Input, From);
    }
  }
  return true;
}

bool isel::splitSwitches(Function &F, const CommonTargetLowering &TLI) {
  constexpr unsigned MostCases = 64;
  SmallVector<SwitchInst *, 0> Wide;
  for (BasicBlock &BB : F)
    if (auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator());
        Switch && Switch->getNumCases() > MostCases)
      Wide.push_back(Switch);
  bool Changed = false;
  for (SwitchInst *Switch : Wide)
    Changed |= SwitchSplitter(*Switch, TLI).run();
  return Changed;
}
