// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Sums and extremes of all the lanes of a vector.

#include "MVE/ARMVectorLowering.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::ARM;
using namespace llvm::ARM::Family;
using namespace llvm::PatternMatch;

namespace {
/// What is added up: the lanes of one vector, or the products of those of two.
struct Terms {
  explicit Terms(Value *Vector);

  SmallVector<Value *, 2> Factors;
  /// Nothing if they are as wide as the sum.
  std::optional<bool> Signed;
};
} // namespace

/// The vector that \p V extends, if it does so in that way.
static Value *findNarrow(Value *V, bool Signed) {
  Value *Narrow = nullptr;
  bool Extends = Signed ? match(V, m_SExtLike(m_Value(Narrow)))
                        : match(V, m_ZExt(m_Value(Narrow)));
  return Extends && pack(Narrow).Bits >= 8 ? Narrow : nullptr;
}

Terms::Terms(Value *Vector) : Factors{Vector} {
  Value *X = nullptr, *Y = nullptr;
  if (match(Vector, m_Mul(m_Value(X), m_Value(Y))))
    Factors = {X, Y};
  for (bool Guess : {true, false}) {
    Value *Narrow = findNarrow(Vector, Guess);
    // A product may have been made in lanes that are just wide enough for it.
    if (match(Narrow ? Narrow : Vector, m_Mul(m_Value(X), m_Value(Y)))) {
      Value *L = findNarrow(X, Guess), *R = findNarrow(Y, Guess);
      if (L && R && L->getType() == R->getType() &&
          (!Narrow || pack(Narrow).Bits >= 2 * pack(L).Bits)) {
        Factors = {L, R};
        Signed = Guess;
        return;
      }
    }
    if (Narrow) {
      Factors = {Narrow};
      Signed = Guess;
    }
  }
}

Value *VectorLowering::addLanes(Value *Vector) {
  Value *Mask = nullptr;
  if (Value *Condition = nullptr, *Chosen = nullptr;
      match(Vector, m_Select(m_Value(Condition), m_Value(Chosen), m_Zero())) &&
      Condition->getType()->isVectorTy())
    Mask = Condition, Vector = Chosen;
  Terms All(Vector);
  Packing Pack = pack(All.Factors[0]);
  Type *Ty = Vector->getType()->getScalarType();
  if (Pack.Width == 64)
    return nullptr;

  // A word has room for all that bytes come to, and for a sum of halfwords.
  bool Signed = All.Signed.value_or(false),
       Multiplies = All.Factors.size() == 2;
  bool IsLong = Ty->isIntegerTy(64) && Pack.Width >= (Multiplies ? 16 : 32);
  constexpr unsigned Families[][2][2] = {
      {{qVADDVua, qVADDVsa}, {qVADDLVua, qVADDLVsa}},
      {{qVMLADAV00ua, qVMLADAV00sa}, {qVMLALDAV00ua, qVMLALDAV00sa}}};
  SmallVector<Registers, 2> Factors;
  for (Value *Factor : All.Factors)
    Factors.push_back(B.get(Factor, !All.Signed ? Filling::Any
                                    : Signed    ? Filling::Signs
                                                : Filling::Zeros));
  Registers Masks =
      Mask ? B.getMasks(Mask, Pack.Width) : Registers(Factors[0].size());
  Value *Sum = B.getIntN(IsLong ? 64 : 32, 0), *Last = nullptr;
  for (auto [Index, Own] : enumerate(Masks)) {
    Registers Operands = IsLong ? B.split(Sum) : Registers{Sum};
    for (const Registers &Factor : Factors)
      Operands.push_back(Factor[Index]);
    Last = B.call(findMember(Families[Multiplies][IsLong][Signed], Pack.Width),
                  Operands, Own);
    Sum = IsLong ? B.join(Last) : Last;
  }
  Totals[Sum] = Last;
  return B.CreateIntCast(Sum, Ty, Signed);
}

Value *VectorLowering::findExtreme(IntrinsicInst &I) {
  Intrinsic::ID ID = I.getIntrinsicID();
  bool Signed = ID == Intrinsic::vector_reduce_smin ||
                ID == Intrinsic::vector_reduce_smax,
       IsLeast = ID == Intrinsic::vector_reduce_smin ||
                 ID == Intrinsic::vector_reduce_umin;
  unsigned Width = pack(I.getOperand(0)).Width;
  if (Width == 64)
    return nullptr;
  APInt Start =
      Signed ? APInt::getSignedMinValue(Width) : APInt::getZero(Width);
  Value *Result = B.getInt((IsLeast ? ~Start : Start).zext(32));
  for (Value *Reg :
       B.get(I.getOperand(0), Signed ? Filling::Signs : Filling::Zeros))
    Result = B.call(findMember(IsLeast  ? (Signed ? qVMINVs : qVMINVu)
                               : Signed ? qVMAXVs
                                        : qVMAXVu,
                               Width),
                    {Result, Reg});
  return B.CreateTrunc(Result, I.getType());
}

bool VectorLowering::lowerReduction(IntrinsicInst &I) {
  if (!I.arg_size() || pack(I.getOperand(0)).Bits < 8)
    return false;
  switch (I.getIntrinsicID()) {
  case Intrinsic::vector_reduce_add:
    return replace(I, addLanes(I.getOperand(0)));
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_umax:
    return replace(I, findExtreme(I));
  default:
    return false;
  }
}

/// The operands that \p Total adds to, if they are zero.
static unsigned countZeros(const Beats &Total, Type *Ty) {
  unsigned Count = Ty->isStructTy() ? 2 : 1;
  return findRelative(Total.Opcode, Relation::FromZero) &&
                 all_of(ArrayRef(Total.Operands).take_front(Count),
                        [](Value *V) { return match(V, m_Zero()); })
             ? Count
             : 0;
}

bool VectorLowering::lowerAccumulation(Instruction &I) {
  for (unsigned Index : {0, 1}) {
    Value *Sum = I.getOperand(Index), *Other = I.getOperand(!Index);
    Value *Call = Totals.lookup(Sum) ? Totals.lookup(Sum) : Sum;
    std::optional<Beats> Total = Beats::of(Call, ST);
    unsigned Count = Total && Sum->hasOneUse() &&
                             cast<CallInst>(Call)->getParent() == I.getParent()
                         ? countZeros(*Total, Call->getType())
                         : 0;
    if (!Count)
      continue;
    copy(Count == 2 ? B.split(Other) : Registers{Other},
         Total->Operands.begin());
    Value *Result = B.call(Total->Opcode, Total->Operands, Total->Mask);
    return replace(I, Count == 2 ? B.join(Result) : Result);
  }
  return false;
}

// With no lane on, a total that adds to nothing is still zero.
void VectorLowering::startTotals(BasicBlock &BB) {
  for (Instruction &I : make_early_inc_range(BB)) {
    std::optional<Beats> Total = Beats::of(&I, ST);
    if (unsigned Count = Total ? countZeros(*Total, I.getType()) : 0) {
      B.SetInsertPoint(&I);
      I.replaceAllUsesWith(
          B.call(findRelative(Total->Opcode, Relation::FromZero)->To,
                 ArrayRef(Total->Operands).drop_front(Count), Total->Mask));
      I.eraseFromParent();
    }
  }
}
