// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Orders the blocks, and finds the edges on which lanes park.

#include "Machine/AMDGPUWaveOrder.h"
#include "MCTargetDesc/AMDGPUBaseInfo.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace AMDGPU;

bool WaveOrder::Node::diverges() const {
  return Test && Test->getOpcode() == BRANCH_IF;
}

WaveOrder::WaveOrder(MachineFunction &MF, const MachineLoopInfo &Loops)
    : Loops(Loops) {
  // A header stands for its loop in the one around it.
  Members All;
  for (MachineBasicBlock *Block : ReversePostOrderTraversal(&MF)) {
    MachineLoop *Loop = Loops.getLoopFor(Block);
    All[Loop].push_back(Block);
    if (Loop && Loop->getHeader() == Block)
      All[Loop->getParentLoop()].push_back(Block);
  }
  auto &Top = All[nullptr];
  auto *Exit = find_if(Top, [](auto *Block) { return Block->isReturnBlock(); });
  if (Exit != Top.end())
    std::rotate(Exit, Exit + 1, Top.end());
  place(nullptr, All);
  for (int Index : seq<int>(Nodes.size()))
    if (Nodes[Index].Block)
      readEdges(Index);
  while (findOpenNodes())
    ;
}

void WaveOrder::place(MachineLoop *Loop, const Members &All) {
  for (MachineBasicBlock *Block : All.at(Loop)) {
    if (MachineLoop *Own = Loops.getLoopFor(Block); Own != Loop) {
      place(Own, All);
      Latches[Own] = int(Nodes.size());
      Nodes.push_back({nullptr, Own});
      continue;
    }
    Places[Block] = int(Nodes.size());
    Nodes.push_back({Block, Loop});
  }
}

void WaveOrder::readEdges(int Index) {
  Node &N = Nodes[Index];
  auto Find = [&](const MachineBasicBlock *Target) {
    if (int Place = Places.lookup(Target); Place > Index)
      return Place;
    if (!Loops.isLoopHeader(Target) ||
        !Loops.getLoopFor(Target)->contains(N.Block))
      report_fatal_error("control flow is still irreducible");
    return Latches.lookup(Loops.getLoopFor(Target));
  };
  if (N.Block->succ_empty())
    return;
  const MachineBasicBlock *Otherwise = N.Block->getNextNode();
  for (MachineInstr &Branch : N.Block->terminators()) {
    if (Branch.isUnconditionalBranch())
      Otherwise = Branch.getOperand(0).getMBB();
    else
      N.Test = &Branch;
  }
  N.Otherwise.Target = Find(Otherwise);
  if (N.Test && N.Test->getOperand(0).getMBB() == Otherwise)
    N.Test = nullptr;
  if (N.Test)
    N.Taken.Target = Find(N.Test->getOperand(0).getMBB());
}

// Lanes that leave a loop wait through all its later rounds.
void WaveOrder::park(int From, Edge &E) {
  E.Parks = true;
  int Start = From;
  for (const MachineLoop *Loop = Nodes[From].Loop;
       Loop && !contains(Loop, E.Target); Loop = Loop->getParentLoop())
    Start = Places.lookup(Loop->getHeader());
  int &OpenFrom = Nodes[E.Target].OpenFrom;
  OpenedEarlier |= Start < std::min(From, OpenFrom);
  OpenFrom = std::min(OpenFrom, Start);
  Open.insert(E.Target);
}

/// Returns whether that has to be done again.
bool WaveOrder::findOpenNodes() {
  SmallVector<SmallVector<int, 1>, 0> Opening(Nodes.size());
  for (auto [Index, N] : enumerate(Nodes))
    if (N.isOpen())
      Opening[N.OpenFrom].push_back(int(Index));
  OpenedEarlier = false;
  auto First = [&] { return Open.empty() ? None : *Open.begin(); };
  for (int Index : seq<int>(Nodes.size())) {
    Node &N = Nodes[Index];
    Open.erase(Index);
    N.NextBefore = First();
    Open.insert(Opening[Index].begin(), Opening[Index].end());
    if (N.diverges())
      park(Index, N.getFar());
    for (Edge *E : {&N.Taken, &N.Otherwise})
      if (E->Target != None && First() < E->Target)
        park(Index, *E);
    N.NextAfter = First();
  }
  return OpenedEarlier;
}
