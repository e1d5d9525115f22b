// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Moves a value's bits into another type, as a store and a load would.

#include "Prepare.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"
#include <numeric>

using namespace llvm;
using namespace llvm::isel;

static const DataLayout &getLayout(IRBuilderBase &B) {
  return B.GetInsertBlock()->getDataLayout();
}

unsigned isel::countMembers(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  return Ty->isArrayTy() ? Ty->getArrayNumElements()
                         : Ty->getStructNumElements();
}

static unsigned countBits(Type *Ty, const DataLayout &DL) {
  if (!Ty->isAggregateType())
    return DL.getTypeSizeInBits(Ty);
  unsigned Bits = 0;
  for (unsigned I = 0; I != countMembers(Ty); ++I)
    Bits += countBits(ExtractValueInst::getIndexedType(Ty, I), DL);
  return Bits;
}

/// The double, or vector of them, that \p Ty is or has as its members.
static Type *findDoubles(Type *Ty) {
  if (Ty->isArrayTy() && Ty->getArrayElementType()->isDoubleTy() &&
      countMembers(Ty) != 0)
    return FixedVectorType::get(Ty->getArrayElementType(), countMembers(Ty));
  return Ty->getScalarType()->isDoubleTy() ? Ty : nullptr;
}

/// The integer that has \p Pieces one after another in memory. It goes by
/// halves, since each operation costs as many words as its integer has.
static Value *joinBits(IRBuilderBase &B, ArrayRef<Value *> Pieces) {
  if (Pieces.size() == 1)
    return Pieces[0];
  Value *Low = joinBits(B, Pieces.take_front(Pieces.size() / 2));
  Value *High = joinBits(B, Pieces.drop_front(Pieces.size() / 2));
  if (getLayout(B).isBigEndian())
    std::swap(Low, High);
  unsigned Position = Low->getType()->getIntegerBitWidth();
  Type *Whole = B.getIntNTy(Position + High->getType()->getIntegerBitWidth());
  Low = B.CreateZExt(Low, Whole);
  return B.CreateOr(B.CreateShl(B.CreateZExt(High, Whole), Position), Low);
}

/// The reverse, for pieces of \p Widths in the low end of \p Bits.
static void cutBits(IRBuilderBase &B, Value *Bits, ArrayRef<unsigned> Widths,
                    SmallVectorImpl<Value *> &Pieces) {
  auto Sum = [](ArrayRef<unsigned> Some) {
    return std::accumulate(Some.begin(), Some.end(), 0U);
  };
  Bits = B.CreateTrunc(Bits, B.getIntNTy(Sum(Widths)));
  if (Widths.size() == 1) {
    Pieces.push_back(Bits);
    return;
  }
  ArrayRef<unsigned> Front = Widths.take_front(Widths.size() / 2),
                     Back = Widths.drop_front(Widths.size() / 2);
  bool IsBig = getLayout(B).isBigEndian();
  cutBits(B, IsBig ? B.CreateLShr(Bits, Sum(Back)) : Bits, Front, Pieces);
  cutBits(B, IsBig ? Bits : B.CreateLShr(Bits, Sum(Front)), Back, Pieces);
}

static Value *toInteger(IRBuilderBase &B, Value *V) {
  const DataLayout &DL = getLayout(B);
  Type *Ty = V->getType();
  if (Ty->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, DL.getIntPtrType(Ty));
  if (!Ty->isAggregateType())
    return B.CreateBitCast(V, B.getIntNTy(countBits(Ty, DL)));
  SmallVector<Value *, 8> Members;
  for (unsigned I = 0; I != countMembers(Ty); ++I)
    Members.push_back(toInteger(B, B.CreateExtractValue(V, I)));
  return joinBits(B, Members);
}

static Value *fromInteger(IRBuilderBase &B, Value *Bits, Type *Ty) {
  const DataLayout &DL = getLayout(B);
  if (Ty->isPtrOrPtrVectorTy())
    return B.CreateIntToPtr(B.CreateBitCast(Bits, DL.getIntPtrType(Ty)), Ty);
  if (!Ty->isAggregateType())
    return B.CreateBitCast(Bits, Ty);
  SmallVector<unsigned, 8> Widths;
  for (unsigned I = 0; I != countMembers(Ty); ++I)
    Widths.push_back(countBits(ExtractValueInst::getIndexedType(Ty, I), DL));
  SmallVector<Value *, 8> Members;
  cutBits(B, Bits, Widths, Members);
  Value *Result = PoisonValue::get(Ty);
  for (unsigned I = 0; I != countMembers(Ty); ++I)
    Result = B.CreateInsertValue(
        Result,
        fromInteger(B, Members[I], ExtractValueInst::getIndexedType(Ty, I)), I);
  return Result;
}

/// Whether \p Ty is a vector of whole bytes, or an array of them, that no
/// integer should carry.
static bool isLongVector(Type *Ty) {
  if (Ty->isArrayTy())
    return countMembers(Ty) && isLongVector(Ty->getArrayElementType());
  return Ty->isVectorTy() && Ty->getPrimitiveSizeInBits() >= 256 &&
         Ty->getScalarSizeInBits() % 8 == 0;
}

/// Cuts or pads the bytes of one long vector to make another.
static Value *repackBytes(IRBuilderBase &B, Value *V, Type *To) {
  auto BytesOf = [&](Type *Ty) {
    return FixedVectorType::get(B.getInt8Ty(), countBits(Ty, getLayout(B)) / 8);
  };
  SmallVector<Value *, 4> Pieces;
  for (unsigned I = 0;
       V->getType()->isArrayTy() && I != countMembers(V->getType()); ++I)
    Pieces.push_back(B.CreateExtractValue(V, I));
  if (!Pieces.empty())
    V = Pieces.size() == 1 ? Pieces[0] : concatenateVectors(B, Pieces);
  V = B.CreateBitCast(V, BytesOf(V->getType()));
  auto Cut = [&](Type *Ty, unsigned Index) {
    unsigned Count = countMembers(BytesOf(Ty)), First = Index * Count;
    unsigned Given = std::min(Count, countMembers(V->getType()) - First);
    return B.CreateBitCast(
        B.CreateShuffleVector(
            V, createSequentialMask(First, Given, Count - Given)),
        Ty);
  };
  if (To->isVectorTy())
    return Cut(To, 0);
  Value *Result = PoisonValue::get(To);
  for (unsigned I = 0; I != countMembers(To); ++I)
    Result = B.CreateInsertValue(Result, Cut(To->getArrayElementType(), I), I);
  return Result;
}

Value *isel::repackInMemory(IRBuilderBase &B, Value *V, Type *To, bool Signed) {
  const DataLayout &DL = getLayout(B);
  Type *Aggregate = To->isAggregateType() ? To : V->getType();
  unsigned Bits = countBits(Aggregate, DL);
  if (To->isIntegerTy() && To != B.getIntNTy(Bits))
    return B.CreateTrunc(repackInMemory(B, V, B.getIntNTy(Bits), Signed), To);
  if (V->getType()->isIntegerTy())
    V = B.CreateIntCast(V, B.getIntNTy(Bits), Signed);
  else if (V->getType()->isVectorTy())
    V = B.CreateFreeze(V);
  Align Alignment = DL.getABITypeAlign(Aggregate);
  Value *Slot =
      createTemporary(*B.GetInsertBlock()->getParent(), Aggregate, Alignment);
  // A shorter value is at the aggregate's least significant end.
  auto Locate = [&](Type *Ty) {
    unsigned Offset = DL.isBigEndian() ? (Bits - countBits(Ty, DL)) / 8 : 0;
    return std::pair(B.CreatePtrAdd(Slot, B.getInt32(Offset)),
                     commonAlignment(Alignment, Offset));
  };
  auto [Written, WrittenAlign] = Locate(V->getType());
  B.CreateAlignedStore(V, Written, WrittenAlign);
  auto [Read, ReadAlign] = Locate(To);
  return B.CreateAlignedLoad(To, Read, ReadAlign);
}

Value *isel::repack(IRBuilderBase &B, Value *V, Type *To, bool Signed) {
  if (V->getType() == To)
    return V;
  // A vector and an array of its lanes need no integer between them.
  if (Type *From = V->getType();
      (From->isVectorTy() ? To->isArrayTy()
                          : From->isArrayTy() && To->isVectorTy()) &&
      From->getContainedType(0) == To->getContainedType(0) &&
      countMembers(From) == countMembers(To)) {
    Value *Result = PoisonValue::get(To);
    for (unsigned I = 0; I != countMembers(To); ++I)
      Result =
          To->isArrayTy()
              ? B.CreateInsertValue(Result, B.CreateExtractElement(V, I), I)
              : B.CreateInsertElement(Result, B.CreateExtractValue(V, I), I);
    return Result;
  }
  // One poison lane must not spoil the lanes that share its word.
  if (V->getType()->isVectorTy())
    V = B.CreateFreeze(V);
  if (isLongVector(V->getType()) && isLongVector(To))
    return repackBytes(B, V, To);
  // Vectors and doubles may share their registers, so no integer comes between.
  for (auto [Vector, Other] :
       {std::pair(V->getType(), To), std::pair(To, V->getType())})
    if (Type *Doubles = findDoubles(Other);
        Doubles && Vector->isVectorTy() &&
        CastInst::isBitCastable(Vector, Doubles))
      return repack(B,
                    B.CreateBitCast(Vector == To ? repack(B, V, Doubles) : V,
                                    Vector == To ? To : Doubles),
                    To);
  Type *Whole = B.getIntNTy(countBits(To, getLayout(B)));
  return fromInteger(B, B.CreateIntCast(toInteger(B, V), Whole, Signed), To);
}
