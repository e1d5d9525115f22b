// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Follows the two sides of each divergent branch until they are one again.

#include "llvm/CodeGen/ISelCommon/IR/Parting.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include <map>

using namespace llvm;
using namespace llvm::isel;

Parting::Parting(Function &F, const CycleInfo &Loops,
                 function_ref<bool(const BasicBlock &)> Diverges)
    : Loops(Loops) {
  Members All;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    const Cycle *Loop = Loops.getCycle(Block);
    All[Loop].push_back(Block);
    if (Loop && Loop->getHeader() == Block)
      All[Loop->getParentCycle()].push_back(Block);
  }
  number(nullptr, All);
  for (unsigned Index = Nodes.size(); Index--;)
    if (!Nodes[Index].EndsRound && Diverges(*Nodes[Index].Block))
      follow(Index);
}

void Parting::number(const Cycle *Loop, const Members &All) {
  for (BasicBlock *Block : All.at(Loop)) {
    const Cycle *Own = Loops.getCycle(Block);
    if (Own != Loop) {
      number(Own, All);
      RoundEnds[Block] = Nodes.size();
    } else {
      Places[Block] = Nodes.size();
    }
    Nodes.push_back({Block, /*EndsRound=*/Own != Loop});
  }
}

unsigned Parting::findTarget(const BasicBlock &From,
                             const BasicBlock &To) const {
  unsigned Place = Places.at(&To);
  return Place > Places.at(&From) ? Place : RoundEnds.at(&To);
}

void Parting::follow(unsigned Branch) {
  // The nodes that lanes have reached, and where those lanes last were one.
  std::map<unsigned, unsigned> Front;
  auto Reach = [&](unsigned Index, unsigned Origin) {
    if (unsigned &Own = Front.try_emplace(Index, Origin).first->second;
        Own != Origin) {
      Own = Index;
      Joins.insert(Nodes[Index].Block);
    }
  };
  const BasicBlock &Start = *Nodes[Branch].Block;
  for (const BasicBlock *Next : successors(&Start))
    Reach(findTarget(Start, *Next), findTarget(Start, *Next));
  while (Front.size() > 1) {
    auto [Index, Origin] = *Front.begin();
    Front.erase(Front.begin());
    const Node &Own = Nodes[Index];
    if (Own.EndsRound) {
      // Some lanes go round while others wait outside.
      const Cycle *Loop = Loops.getCycle(Own.Block);
      if (!Loop->contains(Loops.getCycle(&Start)))
        continue;
      Uneven.insert(Loop);
      SmallVector<BasicBlock *, 4> Exits;
      Loop->getExitBlocks(Exits);
      for (BasicBlock *Exit : Exits) {
        unsigned Target = findTarget(*Own.Block, *Exit);
        Front[Target] = Target;
        Joins.insert(Exit);
      }
    } else if (Own.Meeting && Own.Meeting <= Front.begin()->first &&
               !Nodes[Own.Meeting].EndsRound) {
      // What lies between has been seen, which keeps the time linear.
      Reach(Own.Meeting, Origin);
    } else {
      for (const BasicBlock *Next : successors(Own.Block))
        Reach(findTarget(*Own.Block, *Next), Origin);
    }
  }
  Nodes[Branch].Meeting = Front.empty() ? 0 : Front.begin()->first;
}

bool Parting::separates(const BasicBlock &From, const BasicBlock &To) const {
  for (const Cycle *Loop = Loops.getCycle(&From);
       Loop && !Loop->contains(Loops.getCycle(&To));
       Loop = Loop->getParentCycle())
    if (Uneven.contains(Loop))
      return true;
  return false;
}
