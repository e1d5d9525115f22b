// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Overlaps the iterations of a loop of one block. The body is cut into an early
// stage, which begins with its loads, and a late one. The loop then runs one
// iteration's late stage and the next one's early stage, which the scheduler
// can interleave:
//
//   do { early; late; } while (more);
//
//   early;  while (more) { late; early; }  late;
//
// No access is made that was not. A store follows the next iteration's loads
// only where it is known to miss them.

#ifndef LLVM_LIB_TARGET_HEXAGON_PREPARE_HEXAGONOVERLAP_H
#define LLVM_LIB_TARGET_HEXAGON_PREPARE_HEXAGONOVERLAP_H

#include "HVX/HexagonVectorUnit.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace llvm {
class AAResults;
class ScalarEvolution;
} // namespace llvm

namespace llvm::Hexagon {

class Overlap {
public:
  /// \p Unit is null for a loop without its vectors.
  Overlap(BasicBlock &Body, const VectorUnit *Unit)
      : Body(Body), Unit(Unit), End(*cast<BranchInst>(Body.getTerminator())) {}

  bool plan(AAResults &Aliases, ScalarEvolution &SE);
  void apply();

private:
  using Copies = DenseMap<Value *, Value *>;
  static constexpr unsigned Never = UINT_MAX / 2;

  // HexagonOverlapLoops.cpp
  bool isVectorStep(const Instruction &I) const;
  bool isStep(const Instruction &I) const {
    return Unit ? isVectorStep(I) : isScalarStep(I);
  }
  unsigned getDepth(const Value *V) const { return Depths.lookup(V); }
  bool measure(AAResults &Aliases);
  void addEarly(Value *V);
  unsigned cutAt(unsigned Depth);
  void copyStage(bool IsEarly, BasicBlock &To, Copies &Made);

  // HexagonScalarStages.cpp
  bool isScalarStep(const Instruction &I) const;
  bool canDelayStores(AAResults &Aliases, ScalarEvolution &SE) const;
  unsigned countPackets() const;
  bool planScalar(AAResults &Aliases, ScalarEvolution &SE);

  BasicBlock &Body;
  const VectorUnit *Unit;
  BranchInst &End;
  /// How many steps lead up to each value. Never, if it is late.
  DenseMap<const Value *, unsigned> Depths;
  unsigned Deepest = 0;
  /// With the phis.
  SmallPtrSet<Value *, 32> Early;
  bool DelaysStores = false;
};

} // namespace llvm::Hexagon

#endif
