// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Splits vectors into their lanes, and aggregates into their leaves. Loads and
// stores of aggregates are gone, and no call but an intrinsic has such a type.

#include "Legalizer.h"
#include "Splitter.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

class VectorSplitter final : public Splitter {
public:
  using Splitter::Splitter;

private:
  bool needsSplit(Type *Ty) const override {
    return (Ty->isVectorTy() || Ty->isAggregateType()) && !TLI.isStorable(Ty);
  }
  Parts splitConstant(Constant *C) override;
  Parts rewrite(Instruction &I) override;

  size_t countParts(Type *Ty) const;
  size_t findMember(Type *Ty, ArrayRef<unsigned> Indices) const;
  Parts regroup(Parts Lanes, Type *To);
  Parts loadLanes(LoadInst &I);
  void storeLanes(StoreInst &I);
  Parts shuffle(ShuffleVectorInst &I);
  Value *isLane(Value *Index, size_t Lane);
  Value *reduce(IntrinsicInst &I);
  Parts mapLanes(Instruction &I);
};

} // namespace

static unsigned countMembers(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  return Ty->isArrayTy() ? Ty->getArrayNumElements()
                         : Ty->getStructNumElements();
}

static Type *getMember(Type *Ty, unsigned Index) {
  return GetElementPtrInst::getTypeAtIndex(Ty, Index);
}

size_t VectorSplitter::countParts(Type *Ty) const {
  if (!needsSplit(Ty))
    return 1;
  if (!Ty->isStructTy())
    return countMembers(Ty) * countParts(getMember(Ty, 0));
  size_t Count = 0;
  for (Type *Member : Ty->subtypes())
    Count += countParts(Member);
  return Count;
}

/// The first part of the member that \p Indices name.
size_t VectorSplitter::findMember(Type *Ty, ArrayRef<unsigned> Indices) const {
  size_t First = 0;
  for (unsigned Index : Indices) {
    for (unsigned I = 0; I != Index; ++I)
      First += countParts(getMember(Ty, I));
    Ty = getMember(Ty, Index);
  }
  return First;
}

Splitter::Parts VectorSplitter::splitConstant(Constant *C) {
  Parts Result;
  for (unsigned I = 0, E = countMembers(C->getType()); I != E; ++I)
    Result.append(get(C->getAggregateElement(I)));
  return Result;
}

/// The bits of \p Lanes, as the lanes of \p To or as the scalar \p To.
Splitter::Parts VectorSplitter::regroup(Parts Lanes, Type *To) {
  for (Value *&Lane : Lanes)
    Lane = B.CreateBitCast(Lane,
                           B.getIntNTy(Lane->getType()->getScalarSizeInBits()));
  unsigned Bits = To->getScalarSizeInBits();
  Parts Result;
  for (int64_t I = 0, E = To->isVectorTy() ? countMembers(To) : 1; I != E; ++I)
    Result.push_back(B.CreateBitCast(extractBits(Lanes, I * Bits, Bits),
                                     To->getScalarType()));
  return Result;
}

Splitter::Parts VectorSplitter::loadLanes(LoadInst &I) {
  Type *Lane = I.getType()->getScalarType();
  uint64_t Bits = DL.getTypeSizeInBits(Lane), Count = countMembers(I.getType());
  if (Bits % 8)
    return regroup({load(I, B.getIntNTy(Bits * Count), 0)}, I.getType());
  Parts Result;
  for (uint64_t N = 0; N != Count; ++N)
    Result.push_back(load(I, Lane, N * Bits / 8));
  return Result;
}

void VectorSplitter::storeLanes(StoreInst &I) {
  Parts Lanes = get(I.getValueOperand());
  uint64_t Bits = DL.getTypeSizeInBits(Lanes[0]->getType());
  if (Bits % 8)
    Lanes = regroup(Lanes, B.getIntNTy(Bits * Lanes.size()));
  for (auto [N, Lane] : enumerate(Lanes))
    store(I, Lane, N * Bits / 8);
}

Splitter::Parts VectorSplitter::shuffle(ShuffleVectorInst &I) {
  Parts Lanes = get(I.getOperand(0)), Result;
  Lanes.append(get(I.getOperand(1)));
  for (int Index : I.getShuffleMask())
    Result.push_back(Lanes[std::max(Index, 0)]);
  return Result;
}

Value *VectorSplitter::isLane(Value *Index, size_t Lane) {
  return B.CreateICmpEQ(B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                        B.getInt32(Lane));
}

Value *VectorSplitter::reduce(IntrinsicInst &I) {
  Parts Lanes;
  for (Value *Arg : I.args())
    Lanes.append(get(Arg));
  Intrinsic::ID ID = I.getIntrinsicID();
  unsigned Opcode = getArithmeticReductionInstruction(ID);
  Value *Result = Lanes[0];
  for (Value *Lane : drop_begin(Lanes))
    Result = Instruction::isBinaryOp(Opcode)
                 ? B.CreateNAryOp(Opcode, {Result, Lane})
                 : B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID),
                                           Result, Lane);
  return Result;
}

/// Repeats \p I on each lane. Its scalar operands serve all lanes.
Splitter::Parts VectorSplitter::mapLanes(Instruction &I) {
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  auto *Tuple = dyn_cast<StructType>(I.getType());
  Type *First = Tuple ? Tuple->getElementType(0) : I.getType();
  Type *Ty = First->getScalarType();
  if (Tuple)
    Ty = StructType::get(Ty, Tuple->getElementType(1)->getScalarType());
  SmallVector<Parts, 3> Operands;
  for (Value *Op : Intrinsic ? Intrinsic->args() : I.operands())
    Operands.push_back(get(Op));

  Parts Result, Seconds;
  for (unsigned N = 0, E = countMembers(First); N != E; ++N) {
    Parts Args;
    for (const Parts &Lanes : Operands)
      Args.push_back(Lanes[Lanes.size() == 1 ? 0 : N]);
    Instruction *Lane = nullptr;
    if (Intrinsic) {
      Lane = B.CreateIntrinsic(Ty, Intrinsic->getIntrinsicID(), Args);
    } else {
      Lane = B.Insert(I.clone());
      Lane->mutateType(Ty);
      for (auto [Op, Arg] : zip_equal(Lane->operands(), Args))
        Op.set(Arg);
    }
    Result.push_back(Tuple ? B.CreateExtractValue(Lane, 0) : Lane);
    if (Tuple)
      Seconds.push_back(B.CreateExtractValue(Lane, 1));
  }
  Result.append(Seconds);
  return Result;
}

/// The leading indices that stay within split aggregates; the rest index a
/// part.
static size_t countSplitIndices(Type *Ty, ArrayRef<unsigned> Indices,
                                const CommonTargetLowering &TLI) {
  size_t Count = 0;
  while (Count != Indices.size() && !TLI.isStorable(Ty))
    Ty = getMember(Ty, Indices[Count++]);
  return Count;
}

Splitter::Parts VectorSplitter::rewrite(Instruction &I) {
  Type *Outer = I.getOperand(0)->getType();
  switch (I.getOpcode()) {
  case Instruction::Load:
    return loadLanes(cast<LoadInst>(I));
  case Instruction::Store:
    storeLanes(cast<StoreInst>(I));
    return {};
  case Instruction::BitCast:
    if (Outer->isPtrOrPtrVectorTy())
      return get(I.getOperand(0));
    return regroup(get(I.getOperand(0)), I.getType());
  case Instruction::ShuffleVector:
    return shuffle(cast<ShuffleVectorInst>(I));
  case Instruction::ExtractElement:
  case Instruction::InsertElement: {
    Parts Lanes = get(I.getOperand(0));
    Value *Index = I.getOperand(I.getNumOperands() - 1), *Picked = Lanes[0];
    bool IsInsert = isa<InsertElementInst>(I);
    for (auto [N, Lane] : enumerate(Lanes)) {
      Value *&Old = IsInsert ? Lane : Picked;
      Value *New = IsInsert ? I.getOperand(1) : Lane, *Hit = isLane(Index, N);
      if (auto *Known = dyn_cast<ConstantInt>(Hit))
        Old = Known->isOne() ? New : Old;
      else
        Old = B.CreateSelect(Hit, New, Old);
    }
    return IsInsert ? Lanes : Parts{Picked};
  }
  case Instruction::ExtractValue: {
    ArrayRef<unsigned> Indices = cast<ExtractValueInst>(I).getIndices();
    size_t Depth = countSplitIndices(Outer, Indices, TLI);
    Parts All = get(I.getOperand(0));
    auto *First = All.begin() + findMember(Outer, Indices.take_front(Depth));
    if (Depth != Indices.size())
      return {B.CreateExtractValue(*First, Indices.drop_front(Depth))};
    return Parts(First, First + countParts(I.getType()));
  }
  case Instruction::InsertValue: {
    ArrayRef<unsigned> Indices = cast<InsertValueInst>(I).getIndices();
    size_t Depth = countSplitIndices(Outer, Indices, TLI);
    Parts All = get(I.getOperand(0));
    auto *First = All.begin() + findMember(Outer, Indices.take_front(Depth));
    if (Depth != Indices.size())
      *First = B.CreateInsertValue(*First, I.getOperand(1),
                                   Indices.drop_front(Depth));
    else
      copy(get(I.getOperand(1)), First);
    return All;
  }
  case Instruction::Call:
    if (!isa<IntrinsicInst>(I))
      unexpected(I);
    if (!needsSplit(I.getType()))
      return {reduce(cast<IntrinsicInst>(I))};
    return mapLanes(I);
  default:
    if (!I.getType()->isVectorTy())
      unexpected(I);
    return mapLanes(I);
  }
}

void isel::splitVectors(Function &F, const CommonTargetLowering &TLI) {
  VectorSplitter(F, TLI).run();
}
