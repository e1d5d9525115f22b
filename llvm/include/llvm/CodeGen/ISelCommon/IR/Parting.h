// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Where lanes meet after a divergent branch, and which loops they leave in
// different rounds. Upstream's analysis misses some of both: it stops early,
// and does not follow a loop's header round to the exits.

#ifndef LLVM_CODEGEN_ISELCOMMON_IR_PARTING_H
#define LLVM_CODEGEN_ISELCOMMON_IR_PARTING_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CycleInfo.h"

namespace llvm::isel {

/// The loops of the function must be reducible.
class Parting {
public:
  Parting(Function &F, const CycleInfo &Loops,
          function_ref<bool(const BasicBlock &)> Diverges);

  /// Whether lanes may come to \p To from different rounds of \p From.
  bool separates(const BasicBlock &From, const BasicBlock &To) const;

  SetVector<BasicBlock *> Joins;

private:
  /// A block, or the end of a round of the loop that it heads.
  struct Node {
    BasicBlock *Block;
    bool EndsRound;
    /// After a divergent branch, the first node with all its lanes.
    unsigned Meeting = 0;
  };
  using Members = DenseMap<const Cycle *, SmallVector<BasicBlock *, 4>>;

  void number(const Cycle *Loop, const Members &All);
  unsigned findTarget(const BasicBlock &From, const BasicBlock &To) const;
  void follow(unsigned Branch);

  const CycleInfo &Loops;
  /// In a topological order that keeps each loop in one piece.
  SmallVector<Node, 0> Nodes;
  DenseMap<const BasicBlock *, unsigned> Places, RoundEnds;
  SmallPtrSet<const Cycle *, 4> Uneven;
};

} // namespace llvm::isel

#endif
