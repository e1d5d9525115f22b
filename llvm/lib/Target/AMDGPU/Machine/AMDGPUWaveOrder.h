// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The order in which a wave runs a function's blocks, and where its lanes wait.
//
// The order is topological, with each loop in one piece and ending in a latch
// of its own, which every back edge goes to. Lanes that cannot go straight to a
// node park in a mask for it. The node is then open: the wave must not pass it
// without taking them up again.

#ifndef LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPUWAVEORDER_H
#define LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPUWAVEORDER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include <set>

namespace llvm::AMDGPU {

class WaveOrder {
public:
  static constexpr int None = INT_MAX;

  struct Edge {
    int Target = None;
    bool Parks = false;
  };

  struct Node {
    /// Null for a latch.
    MachineBasicBlock *Block;
    MachineLoop *Loop;
    /// A BRANCH_IF or an S_CBRANCH_SCC1, if there are two edges.
    MachineInstr *Test = nullptr;
    Edge Taken = {}, Otherwise = {};
    /// The first node after which lanes may be parked for this one.
    int OpenFrom = None;
    /// The next open node, before this one runs and after.
    int NextBefore = None, NextAfter = None;

    bool isOpen() const { return OpenFrom != None; }
    bool diverges() const;
    /// Of two edges, the one to the later node.
    Edge &getFar() {
      return Taken.Target > Otherwise.Target ? Taken : Otherwise;
    }
    Edge &getNear() { return &getFar() == &Taken ? Otherwise : Taken; }
  };

  WaveOrder(MachineFunction &MF, const MachineLoopInfo &Loops);

  /// Whether lanes that park for \p Target stay inside \p Loop.
  bool contains(const MachineLoop *Loop, int Target) const {
    return Target <= Latches.lookup(Loop);
  }

  SmallVector<Node, 0> Nodes;

private:
  using Members =
      DenseMap<const MachineLoop *, SmallVector<MachineBasicBlock *, 4>>;

  void place(MachineLoop *Loop, const Members &All);
  void readEdges(int Index);
  void park(int From, Edge &E);
  bool findOpenNodes();

  const MachineLoopInfo &Loops;
  DenseMap<const MachineBasicBlock *, int> Places;
  DenseMap<const MachineLoop *, int> Latches;
  std::set<int> Open;
  bool OpenedEarlier = false;
};

} // namespace llvm::AMDGPU

#endif
