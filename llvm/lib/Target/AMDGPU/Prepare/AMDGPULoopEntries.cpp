// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives every cycle one entry. Upstream's pass for this crashes when a branch
// in the cycle depends on a phi of an entry.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;

/// Sends every edge to one of \p Entries through a new header, which takes
/// their phis and passes on by a number.
static void joinEntries(ArrayRef<BasicBlock *> Entries) {
  Function &F = *Entries[0]->getParent();
  BasicBlock *Header = BasicBlock::Create(F.getContext(), "", &F, Entries[0]);
  IRBuilder<> B(Header);
  PHINode *Choice = B.CreatePHI(B.getInt32Ty(), 0);
  for (auto [Number, Entry] : enumerate(Entries)) {
    for (BasicBlock *From : to_vector(predecessors(Entry))) {
      // A phi has one value for each block, so a second edge needs its own.
      BasicBlock *Via = From;
      if (Choice->getBasicBlockIndex(From) >= 0) {
        Via = BasicBlock::Create(F.getContext(), "", &F, Header);
        BranchInst::Create(Header, Via);
        Entry->replacePhiUsesWith(From, Via);
      }
      From->getTerminator()->replaceSuccessorWith(Entry,
                                                  Via == From ? Header : Via);
      Choice->addIncoming(B.getInt32(Number), Via);
    }
  }
  for (BasicBlock *Entry : Entries) {
    for (PHINode &Phi : make_early_inc_range(Entry->phis())) {
      Phi.moveBefore(*Header, Header->end());
      for (BasicBlock *From : Choice->blocks())
        if (Phi.getBasicBlockIndex(From) < 0)
          Phi.addIncoming(PoisonValue::get(Phi.getType()), From);
    }
  }
  for (auto [Number, Entry] : enumerate(Entries.drop_back())) {
    BasicBlock *Next =
        Number + 2 == Entries.size()
            ? Entries.back()
            : BasicBlock::Create(F.getContext(), "", &F, Entries[0]);
    B.CreateCondBr(B.CreateICmpEQ(Choice, B.getInt32(Number)), Entry, Next);
    B.SetInsertPoint(Next);
  }
}

void AMDGPU::joinLoopEntries(Function &F) {
  for (bool Changed = F.size() > 2; std::exchange(Changed, false);) {
    CycleInfo Cycles;
    Cycles.compute(F);
    // Joining changes the cycles inside, so those wait for the next round.
    SmallVector<const Cycle *, 8> Pending(Cycles.toplevel_cycles());
    while (!Pending.empty()) {
      const Cycle *Next = Pending.pop_back_val();
      if (Next->isReducible()) {
        append_range(Pending, Next->children());
      } else {
        joinEntries(Next->getEntries());
        Changed = true;
      }
    }
  }
}
