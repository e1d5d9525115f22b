// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Splits vectors into their lanes, and aggregates into their leaves. Loads and
// stores of such aggregates are gone, and no call but an intrinsic has such a
// type. A storable vector stays whole between the operations that it lacks.

#include "../IntrinsicRules.h"
#include "../Prepare.h"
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
  bool needsRewrite(const Instruction &I) const override {
    return (Splitter::needsRewrite(I) || lacksVectorOperation(I, TLI)) &&
           !isLaneMask(I, TLI);
  }
  Parts splitConstant(Constant *C) override;
  Parts rewrite(Instruction &I) override;

  size_t countParts(Type *Ty) const;
  size_t findMember(Type *Ty, ArrayRef<unsigned> Indices) const;
  Value *toPacked(Value *Vector);
  Value *fromPacked(Value *Whole, Type *Ty);
  Parts getLanes(Value *V);
  Parts fromLanes(ArrayRef<Value *> Lanes, Type *Ty);
  Parts regroup(Parts Lanes, Type *To);
  Parts loadLanes(LoadInst &I);
  void storeLanes(StoreInst &I);
  Parts shuffle(ShuffleVectorInst &I);
  Value *isLane(Value *Index, size_t Lane);
  Value *reduce(IntrinsicInst &I);
  Parts mapLanes(Instruction &I);
  Parts accessMember(Instruction &I, ArrayRef<unsigned> Indices);
  Parts accessLane(Instruction &I);
  Value *accessPackedLane(Instruction &I);
  Parts computeLanes(Instruction &I);
};

} // namespace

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

/// The vector whose comparison gives a storable \p Mask: a doubleword.
static Type *getComparedType(Type *Mask) {
  return Mask->getWithNewBitWidth(64 / countMembers(Mask));
}

/// A storable vector as one integer. A mask's lanes are widened to fill it.
Value *VectorSplitter::toPacked(Value *Vector) {
  if (isa<UndefValue>(Vector))
    Vector = Constant::getNullValue(Vector->getType());
  if (Vector->getType()->isIntOrIntVectorTy(1)) {
    Type *Wide = getComparedType(Vector->getType());
    Vector = B.CreateSelect(Vector, ConstantInt::get(Wide, 1),
                            Constant::getNullValue(Wide));
  }
  Type *Whole = B.getIntNTy(DL.getTypeSizeInBits(Vector->getType()));
  // Folding would let one poison lane spoil the others.
  return B.Insert(new BitCastInst(Vector, Whole));
}

Value *VectorSplitter::fromPacked(Value *Whole, Type *Ty) {
  if (!Ty->isIntOrIntVectorTy(1))
    return B.Insert(new BitCastInst(Whole, Ty));
  return B.CreateIsNotNull(fromPacked(Whole, getComparedType(Ty)));
}

/// Like get(), but also takes a storable vector apart.
Splitter::Parts VectorSplitter::getLanes(Value *V) {
  Type *Ty = V->getType();
  if (!Ty->isVectorTy() || needsSplit(Ty))
    return get(V);
  Parts Lanes;
  auto *Known = dyn_cast<Constant>(V);
  for (unsigned N = 0; N != countMembers(Ty); ++N) {
    Value *Lane = Known ? Known->getAggregateElement(N)
                        : B.CreateExtractElement(V, B.getInt32(N));
    Lanes.push_back(
        isa<UndefValue>(Lane) ? Constant::getNullValue(Lane->getType()) : Lane);
  }
  return Lanes;
}

/// The parts of the \p Ty that has these lanes.
Splitter::Parts VectorSplitter::fromLanes(ArrayRef<Value *> Lanes, Type *Ty) {
  if (!Ty->isVectorTy() || needsSplit(Ty))
    return Parts(Lanes);
  Value *Vector = Constant::getNullValue(Ty);
  if (TLI.hasVectorUnit() ||
      TLI.isOperationLegal(ISD::INSERT_VECTOR_ELT, EVT::getEVT(Ty))) {
    for (auto [N, Lane] : enumerate(Lanes))
      Vector = B.CreateInsertElement(Vector, Lane, B.getInt32(N));
    return {Vector};
  }
  Type *Packed = Ty->isIntOrIntVectorTy(1) ? getComparedType(Ty) : Ty;
  Parts Digits;
  for (Value *Lane : Lanes)
    Digits.push_back(B.CreateZExt(Lane, Packed->getScalarType()));
  return {fromPacked(extractBits(Digits, 0, DL.getTypeSizeInBits(Packed)), Ty)};
}

/// The bits of \p Lanes, as the lanes of \p To or as the scalar \p To.
Splitter::Parts VectorSplitter::regroup(Parts Lanes, Type *To) {
  for (Value *&Lane : Lanes)
    Lane = B.CreateBitCast(Lane,
                           B.getIntNTy(Lane->getType()->getScalarSizeInBits()));
  // In big-endian order, the first lane is the most significant.
  if (DL.isBigEndian())
    std::reverse(Lanes.begin(), Lanes.end());
  unsigned Bits = To->getScalarSizeInBits();
  for (unsigned Width = Lanes[0]->getType()->getIntegerBitWidth();
       Width > std::max(Bits, LongestShift) && Width % 2 == 0; Width /= 2) {
    Parts Halves;
    for (size_t I = 0; I != 2 * Lanes.size(); ++I)
      Halves.push_back(extractBits(Lanes, I * (Width / 2), Width / 2));
    Lanes = std::move(Halves);
  }
  Parts Result;
  for (int64_t I = 0, E = To->isVectorTy() ? countMembers(To) : 1; I != E; ++I)
    Result.push_back(B.CreateBitCast(extractBits(Lanes, I * Bits, Bits),
                                     To->getScalarType()));
  if (DL.isBigEndian())
    std::reverse(Result.begin(), Result.end());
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
  Parts Lanes = getLanes(I.getValueOperand());
  uint64_t Bits = DL.getTypeSizeInBits(Lanes[0]->getType());
  if (Bits % 8)
    Lanes = regroup(Lanes, B.getIntNTy(Bits * Lanes.size()));
  for (auto [N, Lane] : enumerate(Lanes))
    store(I, Lane, N * Bits / 8);
}

Splitter::Parts VectorSplitter::shuffle(ShuffleVectorInst &I) {
  Parts Lanes = getLanes(I.getOperand(0)), Result;
  Lanes.append(getLanes(I.getOperand(1)));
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
    Lanes.append(getLanes(Arg));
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
    Operands.push_back(getLanes(Op));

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

Splitter::Parts VectorSplitter::accessMember(Instruction &I,
                                             ArrayRef<unsigned> Indices) {
  Type *Outer = I.getOperand(0)->getType();
  size_t Depth = countSplitIndices(Outer, Indices, TLI);
  ArrayRef<unsigned> Inner = Indices.drop_front(Depth);
  Parts All = get(I.getOperand(0));
  auto *First = All.begin() + findMember(Outer, Indices.take_front(Depth));
  if (isa<ExtractValueInst>(I))
    return Inner.empty() ? Parts(First, First + countParts(I.getType()))
                         : Parts{B.CreateExtractValue(*First, Inner)};
  if (Inner.empty())
    copy(get(I.getOperand(1)), First);
  else
    *First = B.CreateInsertValue(*First, I.getOperand(1), Inner);
  return All;
}

Splitter::Parts VectorSplitter::accessLane(Instruction &I) {
  Parts Lanes = getLanes(I.getOperand(0));
  Value *Index = I.getOperand(I.getNumOperands() - 1), *Picked = Lanes[0];
  bool IsInsert = isa<InsertElementInst>(I);
  if (auto *Known = dyn_cast<ConstantInt>(Index);
      Known && Known->getValue().ult(Lanes.size())) {
    if (!IsInsert)
      return {Lanes[Known->getZExtValue()]};
    Lanes[Known->getZExtValue()] = I.getOperand(1);
    return Lanes;
  }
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

/// A lane of a vector that is one integer in its register.
Value *VectorSplitter::accessPackedLane(Instruction &I) {
  Value *Vector = I.getOperand(0), *Whole = toPacked(Vector);
  Type *Ty = Whole->getType(), *LaneTy = Vector->getType()->getScalarType();
  unsigned Count = countMembers(Vector->getType());
  unsigned Bits = Ty->getIntegerBitWidth() / Count;
  Value *Index = B.CreateZExtOrTrunc(I.getOperand(I.getNumOperands() - 1), Ty);
  Value *Position =
      B.CreateMul(B.CreateURem(Index, ConstantInt::get(Ty, Count)),
                  ConstantInt::get(Ty, Bits));
  if (isa<ExtractElementInst>(I))
    return B.CreateTrunc(B.CreateLShr(Whole, Position), LaneTy);
  Value *Mask = B.CreateShl(ConstantInt::get(Ty, maxUIntN(Bits)), Position);
  Value *Lane = B.CreateShl(B.CreateZExt(I.getOperand(1), Ty), Position);
  Value *Rest = B.CreateAnd(Whole, B.CreateNot(Mask));
  return fromPacked(B.CreateOr(Rest, Lane), Vector->getType());
}

/// The lanes of the result of \p I, or the result if that is no vector.
Splitter::Parts VectorSplitter::computeLanes(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
    return loadLanes(cast<LoadInst>(I));
  case Instruction::Store:
    storeLanes(cast<StoreInst>(I));
    return {};
  case Instruction::BitCast:
    if (I.getType()->isPtrOrPtrVectorTy())
      return get(I.getOperand(0));
    return regroup(getLanes(I.getOperand(0)), I.getType());
  case Instruction::ShuffleVector:
    return shuffle(cast<ShuffleVectorInst>(I));
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return accessLane(I);
  case Instruction::Call:
    if (!isa<IntrinsicInst>(I))
      unexpected(I);
    if (!I.getType()->isVectorTy() && !I.getType()->isStructTy())
      return {reduce(cast<IntrinsicInst>(I))};
    return mapLanes(I);
  default:
    if (!I.getType()->isVectorTy())
      unexpected(I);
    return mapLanes(I);
  }
}

Splitter::Parts VectorSplitter::rewrite(Instruction &I) {
  if (auto *Extract = dyn_cast<ExtractValueInst>(&I))
    return accessMember(I, Extract->getIndices());
  if (auto *Insert = dyn_cast<InsertValueInst>(&I))
    return accessMember(I, Insert->getIndices());
  if (isa<ExtractElementInst, InsertElementInst>(I) && !TLI.hasVectorUnit() &&
      !needsSplit(I.getOperand(0)->getType()))
    return {accessPackedLane(I)};

  // A vector of one lane is its scalar.
  auto Whole = [](Type *Ty) {
    return Ty->isVectorTy() && countMembers(Ty) == 1 ? Ty->getScalarType() : Ty;
  };
  if (isa<BitCastInst>(I) && TLI.hasVectorUnit() &&
      TLI.isStorable(Whole(I.getType())) &&
      TLI.isStorable(Whole(I.getOperand(0)->getType())))
    return {B.CreateBitCast(get(I.getOperand(0))[0], Whole(I.getType()))};

  Parts Lanes = computeLanes(I);
  auto *Tuple = dyn_cast<StructType>(I.getType());
  if (!Tuple)
    return fromLanes(Lanes, I.getType());
  Parts Members;
  for (auto [N, Member] : enumerate(Tuple->elements()))
    Members.append(fromLanes(
        ArrayRef(Lanes).slice(N * countMembers(Member), countMembers(Member)),
        Member));
  if (needsSplit(Tuple))
    return Members;
  Value *Result = PoisonValue::get(Tuple);
  for (auto [N, Member] : enumerate(Members))
    Result = B.CreateInsertValue(Result, Member, N);
  return {Result};
}

bool isel::lacksVectorOperation(const Instruction &I,
                                const CommonTargetLowering &TLI) {
  auto IsVector = [](const Value *V) { return V->getType()->isVectorTy(); };
  // In memory, a mask has one bit a lane.
  if (isa<LoadInst, StoreInst>(I)) {
    Type *Ty = getLoadStoreType(const_cast<Instruction *>(&I));
    return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(1);
  }
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (!isa<IntrinsicInst>(I) || none_of(Call->args(), IsVector) ||
        getIntrinsicRule(Call->getIntrinsicID()).Kind == IntrinsicRule::Unknown)
      return false;
  } else if (I.getNumOperands() == 0 || I.isTerminator() ||
             isa<PHINode, FreezeInst>(I) ||
             !(IsVector(I.getOperand(0)) || (I.isCast() && IsVector(&I)))) {
    return false;
  }
  if (isa<BitCastInst>(I) && !(TLI.isStorable(I.getType()) &&
                               TLI.isStorable(I.getOperand(0)->getType())))
    return true;
  return !TLI.selectsVectorOperation(I);
}

void isel::splitVectors(Function &F, const CommonTargetLowering &TLI) {
  VectorSplitter(F, TLI).run();
}
