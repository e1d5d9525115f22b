// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes calls of HVX's intrinsics. Its values are registers: vectors of words
// that fill one or a pair, and masks with a bit for each byte.

#ifndef LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORBUILDER_H
#define LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORBUILDER_H

#include "HVX/HexagonVectorUnit.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::Hexagon {

/// The lanes of a vector, in order. What the last register has to spare is
/// junk.
using Registers = SmallVector<Value *, 4>;

class VectorBuilder
    : public IRBuilder<ConstantFolder, IRBuilderCallbackInserter> {
public:
  VectorBuilder(Function &F, const VectorUnit &Unit);

  Value *op(Intrinsic::ID ID, ArrayRef<Value *> Args) {
    return CreateIntrinsic(Unit.getOwn(ID), {}, Args);
  }
  /// The call that \p V is, if it is one of \p ID.
  CallInst *match(Value *V, Intrinsic::ID ID) const;

  Value *zero() { return op(HVX(vd0), {}); }
  /// A word that repeats the bits of \p Lane.
  Value *repeat(Value *Lane);
  Value *splat(Value *Lane);
  Value *constant(ArrayRef<Constant *> Lanes);
  Value *constantBytes(ArrayRef<int> Values);

  Value *half(Value *Pair, bool High);
  Value *join(Value *Low, Value *High);
  void appendHalves(Registers &Regs, Value *Pair) {
    Regs.append({half(Pair, false), half(Pair, true)});
  }
  /// Appends, in order, the lanes of a pair that has the even ones in its low
  /// half.
  void appendInterleaved(Registers &Regs, Value *Pair, unsigned LaneBytes);

  /// The mask of the bytes that are not zero, and a vector of all ones under a
  /// mask.
  Value *toMask(Value *Reg);
  Value *fromMask(Value *Mask) {
    return op(HVX(vandqrt), {Mask, getInt32(-1)});
  }
  Value *invert(Value *Mask);
  /// The mask of the bytes from \p Begin up to \p End.
  Value *range(unsigned Begin, unsigned End);
  Value *choose(Value *Mask, Value *IfSet, Value *IfClear);

  /// Extends or truncates each of \p Count lanes.
  Registers resize(Registers Regs, unsigned Count, unsigned FromBytes,
                   unsigned ToBytes, bool Signed);
  /// Halves each lane with \p ID, which takes the later register first.
  Registers pack(Intrinsic::ID ID, ArrayRef<Value *> Regs);
  /// A register of the bytes that \p Picks number among \p Sources. Where one
  /// is negative, any byte will do. HexagonShuffles.cpp has this.
  Value *permute(ArrayRef<Value *> Sources, ArrayRef<int> Picks);

  AllocaInst *createSlot(unsigned Count);
  Value *at(Value *Pointer, unsigned Offset) {
    return Offset ? CreatePtrAdd(Pointer, getInt32(Offset)) : Pointer;
  }
  /// Erases what it has written to no purpose.
  void eraseUnused();

  const VectorUnit &Unit;
  const unsigned Bytes;
  FixedVectorType *const RegisterTy;

private:
  Function &F;
  SmallVector<Instruction *, 0> Written;
  DenseMap<Constant *, GlobalVariable *> Tables;
};

} // namespace llvm::Hexagon

#endif
