// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The vectorizer reads and writes structures as one long vector and shuffles.
// Upstream's pass finds those, and this makes them accesses by member.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;

bool ARMTargetLowering::movesStructures(FixedVectorType *Member,
                                        unsigned Factor,
                                        Align Alignment) const {
  unsigned LaneBits = Member->getScalarSizeInBits(),
           Bits = Member->getPrimitiveSizeInBits();
  return is_contained({8U, 16U, 32U}, LaneBits) &&
         8 * Alignment.value() >= LaneBits && Factor <= 4 &&
         (ST.hasNEON() ? Bits == 64 || Bits % 128 == 0
                       : ST.hasMVE() && Factor != 3 && Bits % 128 == 0);
}

/// The part of \p Member that one intrinsic moves.
static FixedVectorType *getPiece(FixedVectorType *Member) {
  return FixedVectorType::get(
      Member->getElementType(),
      std::min(Member->getNumElements(), 128 / Member->getScalarSizeInBits()));
}

bool ARMTargetLowering::lowerInterleavedLoad(
    LoadInst *Load, ArrayRef<ShuffleVectorInst *> Shuffles,
    ArrayRef<unsigned> Indices, unsigned Factor) const {
  auto *Member = cast<FixedVectorType>(Shuffles[0]->getType());
  if (!movesStructures(Member, Factor, Load->getAlign()))
    return false;
  using namespace Intrinsic;
  constexpr ID Loads[][3] = {{arm_mve_vld2q, 0, arm_mve_vld4q},
                             {arm_neon_vld2, arm_neon_vld3, arm_neon_vld4}};
  IRBuilder<> B(Load);
  FixedVectorType *Piece = getPiece(Member);
  SmallVector<CallInst *, 2> Calls;
  for (unsigned Index = 0;
       Index != Member->getNumElements() / Piece->getNumElements(); ++Index) {
    SmallVector<Value *, 2> Args = {
        B.CreateConstGEP1_32(Piece, Load->getPointerOperand(), Index * Factor)};
    Args.append(ST.hasNEON(), B.getInt32(1));
    Calls.push_back(B.CreateIntrinsic(Loads[ST.hasNEON()][Factor - 2],
                                      {Piece, Args[0]->getType()}, Args));
  }
  for (auto [Shuffle, Index] : zip_equal(Shuffles, Indices)) {
    SmallVector<Value *, 2> Pieces;
    for (CallInst *Call : Calls)
      Pieces.push_back(B.CreateExtractValue(Call, Index));
    Shuffle->replaceAllUsesWith(
        Pieces.size() == 1 ? Pieces[0] : concatenateVectors(B, Pieces));
  }
  for (CallInst *Call :
       ArrayRef(Calls).take_front(ST.hasNEON() ? Calls.size() : 0))
    ARM::lowerVectorIntrinsic(*cast<IntrinsicInst>(Call));
  return true;
}

/// A shuffle that looks through those which only joined its sources, since a
/// vector that is too long for a register would be taken apart.
static Value *pickLanes(IRBuilderBase &B, Value *First, Value *Second,
                        ArrayRef<int> Picks) {
  int Count = int(cast<FixedVectorType>(First->getType())->getNumElements());
  bool IsSecond = any_of(Picks, [&](int Lane) { return Lane >= Count; });
  auto *Inner = dyn_cast<ShuffleVectorInst>(IsSecond ? Second : First);
  if (!Inner || !Inner->increasesLength() || any_of(Picks, [&](int Lane) {
        return Lane >= 0 && (Lane >= Count) != IsSecond;
      }))
    return B.CreateShuffleVector(First, Second, Picks);
  SmallVector<int, 16> Own;
  for (int Lane : Picks)
    Own.push_back(Lane < 0 ? Lane : Inner->getMaskValue(Lane % Count));
  return pickLanes(B, Inner->getOperand(0), Inner->getOperand(1), Own);
}

bool ARMTargetLowering::lowerInterleavedStore(StoreInst *Store,
                                              ShuffleVectorInst *Shuffle,
                                              unsigned Factor) const {
  ArrayRef<int> Mask = Shuffle->getShuffleMask();
  auto *Member = FixedVectorType::get(Shuffle->getType()->getElementType(),
                                      Mask.size() / Factor);
  if (!movesStructures(Member, Factor, Store->getAlign()))
    return false;
  using namespace Intrinsic;
  constexpr ID Stores[][3] = {{arm_mve_vst2q, 0, arm_mve_vst4q},
                              {arm_neon_vst2, arm_neon_vst3, arm_neon_vst4}};
  IRBuilder<> B(Store);
  FixedVectorType *Piece = getPiece(Member);
  size_t Lanes = Piece->getNumElements();
  for (unsigned Index = 0; !Mask.empty();
       ++Index, Mask = Mask.drop_front(Lanes * Factor)) {
    SmallVector<Value *, 6> Args = {B.CreateConstGEP1_32(
        Piece, Store->getPointerOperand(), Index * Factor)};
    for (size_t Own = 0; Own != Factor; ++Own) {
      SmallVector<int, 16> Picks;
      for (size_t Lane = 0; Lane != Lanes; ++Lane)
        Picks.push_back(Mask[Lane * Factor + Own]);
      Args.push_back(
          pickLanes(B, Shuffle->getOperand(0), Shuffle->getOperand(1), Picks));
    }
    // The last argument is NEON's alignment, or the stage of MVE's.
    Args.push_back(nullptr);
    for (unsigned Stage = 0; Stage != (ST.hasNEON() ? 1 : Factor); ++Stage) {
      Args.back() = B.getInt32(ST.hasNEON() ? 1 : Stage);
      CallInst *Call = B.CreateIntrinsic(Stores[ST.hasNEON()][Factor - 2],
                                         {Args[0]->getType(), Piece}, Args);
      if (ST.hasNEON())
        ARM::lowerVectorIntrinsic(*cast<IntrinsicInst>(Call));
    }
  }
  return true;
}
