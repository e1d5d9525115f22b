// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Where each wide vector of a function is: in registers, in memory, or as a
// list of scalars. It is moved from one to another only on demand, and once.

#ifndef LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORVALUES_H
#define LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORVALUES_H

#include "HVX/HexagonVectorBuilder.h"

namespace llvm::Hexagon {

class VectorValues {
public:
  using Lanes = SmallVector<Value *, 0>;

  explicit VectorValues(VectorBuilder &B) : B(B), Unit(B.Unit) {}

  /// These note that \p V has been made, ahead of the builder's place. The
  /// lanes of a mask may have any width.
  void define(Value *V, Registers Regs, unsigned LaneBytes = 0);
  void defineLanes(Value *V, Lanes Scalars);
  /// \p V is one register or a pair, as \p Whole.
  void defineWhole(Value *V, Value *Whole);

  unsigned getLaneBytes(Value *V) const;
  Registers get(Value *V);
  Value *getWhole(Value *V);
  /// A mask for lanes of \p LaneBytes.
  Registers getMasks(Value *V, unsigned LaneBytes);
  /// The same as vectors, with all ones for true. Other types are as they are.
  Registers getBytes(Value *V, unsigned LaneBytes);
  Value *getLane(Value *V, Value *Index);
  /// Memory that holds getBytes().
  Value *getSlot(Value *V);
  /// Whether \p V is only scalars so far, which getLanes() then gives.
  bool isScattered(Value *V) const;
  Lanes getLanes(Value *V);
  /// The same, for the last user of \p V.
  Lanes takeLanes(Value *V);

  /// The bits of a lane, as an integer of \p LaneBytes.
  Value *toInteger(Value *Lane, unsigned LaneBytes);

private:
  struct Place {
    Registers Regs;
    Lanes Scalars;
    Value *Slot = nullptr;
    unsigned LaneBytes = 0;
    /// What the code for a move goes before.
    Instruction *Anchor = nullptr;
  };

  Registers gather(ArrayRef<Value *> Scalars, Type *Ty);
  Value *gatherOne(ArrayRef<Value *> Scalars, unsigned LaneBytes);

  VectorBuilder &B;
  const VectorUnit &Unit;
  DenseMap<Value *, Place> Places;
};

} // namespace llvm::Hexagon

#endif
