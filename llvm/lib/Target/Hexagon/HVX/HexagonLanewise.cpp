// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Arithmetic, comparisons, selects and changes of width on wide vectors. Where
// one instruction does the work of several, it takes their operands, and what
// was written for the others is left unused.

#include "HVX/HexagonVectorLowering.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::Hexagon;
using namespace llvm::PatternMatch;

static unsigned bitsOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

Registers VectorLowering::map(Intrinsic::ID ID, ArrayRef<Registers> Vectors,
                              Value *Scalar) {
  Registers Results;
  for (size_t I = 0; I != Vectors[0].size(); ++I) {
    Registers Args;
    for (const Registers &Regs : Vectors)
      Args.push_back(Regs[I]);
    if (Scalar)
      Args.push_back(Scalar);
    Results.push_back(B.op(ID, Args));
  }
  return Results;
}

void VectorLowering::lowerMaskLogic(Instruction &I) {
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  unsigned LaneBytes = Values.getLaneBytes(L);
  Registers Regs = Values.get(L);
  bool IsAnd = I.getOpcode() == Instruction::And,
       IsXor = I.getOpcode() == Instruction::Xor;
  if (IsXor && match(R, m_AllOnes())) {
    for (Value *&Reg : Regs)
      Reg = B.invert(Reg);
    return Values.define(&I, Regs, LaneBytes);
  }
  Registers Others = Values.getMasks(R, LaneBytes);
  for (auto [Reg, Other] : zip(Regs, Others)) {
    if (B.match(Reg, HVX(pred_not)))
      std::swap(Reg, Other);
    if (!IsXor && B.match(Other, HVX(pred_not)))
      Reg = B.op(IsAnd ? HVX(pred_and_n) : HVX(pred_or_n),
                 {Reg, B.invert(Other)});
    else
      Reg = B.op(IsXor   ? HVX(pred_xor)
                 : IsAnd ? HVX(pred_and)
                         : HVX(pred_or),
                 {Reg, Other});
  }
  Values.define(&I, Regs, LaneBytes);
}

// Floats come here only without NaNs, to be greater or less.
void VectorLowering::lowerComparison(CmpInst &I) {
  static constexpr Intrinsic::ID Tests[][3] = {
      {HVX(veqb), HVX(veqh), HVX(veqw)},
      {HVX(vgtb), HVX(vgth), HVX(vgtw)},
      {HVX(vgtub), HVX(vgtuh), HVX(vgtuw)}};
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  unsigned LaneBytes = bitsOf(L) / 8;
  CmpInst::Predicate Predicate = I.getPredicate();
  bool Inverts = Predicate == CmpInst::ICMP_NE || I.isNonStrictPredicate();
  if (Inverts)
    Predicate = I.getInversePredicate();
  if (isa<FCmpInst>(I) ? Predicate & CmpInst::FCMP_OLT
                       : ICmpInst::isLT(Predicate))
    std::swap(L, R);
  Intrinsic::ID ID =
      isa<FCmpInst>(I)
          ? Unit.find(ISD::SETCC, L->getType(), I.getFastMathFlags()).First
          : Tests[I.isSigned() + 2 * I.isUnsigned()][LaneBytes / 2];
  Registers Regs = map(ID, {Values.get(L), Values.get(R)});
  for (Value *&Reg : Regs)
    Reg = Inverts ? B.invert(Reg) : Reg;
  Values.define(&I, Regs, LaneBytes);
}

Registers VectorLowering::lowerSelect(Instruction &I) {
  Value *Condition = I.getOperand(0);
  Registers Regs = Values.get(I.getOperand(1)),
            Others = Values.get(I.getOperand(2)), Masks;
  if (Condition->getType()->isVectorTy())
    Masks = Values.getMasks(Condition, bitsOf(&I) / 8);
  else
    Masks.assign(Regs.size(),
                 B.toMask(B.splat(B.CreateSExt(Condition, B.getInt32Ty()))));
  for (auto [Reg, Other, Mask] : zip(Regs, Others, Masks))
    Reg = B.choose(Mask, Reg, Other);
  return Regs;
}

Registers VectorLowering::lowerExtension(Instruction &I) {
  Value *Source = I.getOperand(0);
  unsigned Count = countLanes(I.getType()), LaneBytes = bitsOf(&I) / 8;
  if (!isMask(Source->getType()))
    return B.resize(Values.get(Source), Count, bitsOf(Source) / 8, LaneBytes,
                    isa<SExtInst>(I));
  unsigned Own = Values.getLaneBytes(Source);
  Value *True = B.repeat(
      B.getIntN(8 * Own, isa<SExtInst>(I) ? maxUIntN(8 * uint64_t(Own)) : 1));
  return B.resize(map(HVX(vandqrt), {Values.get(Source)}, True), Count, Own,
                  LaneBytes, /*Signed=*/true);
}

/// A truncation of lanes that have been clamped to fit.
Registers VectorLowering::findSaturation(Value *Source, Type *To) {
  Value *X = nullptr;
  const APInt *Least = nullptr, *Most = nullptr;
  if (!match(Source,
             m_SMin(m_SMax(m_Value(X), m_APInt(Least)), m_APInt(Most))) &&
      !match(Source,
             m_SMax(m_SMin(m_Value(X), m_APInt(Most)), m_APInt(Least))) &&
      !(match(Source,
              m_UMin(m_SMax(m_Value(X), m_APInt(Least)), m_APInt(Most))) &&
        Least->isZero()))
    return {};
  unsigned Bits = To->getScalarSizeInBits();
  bool Signed = !Least->isZero();
  if (!Most->isMask(Bits - Signed) || (Signed && *Least != ~*Most))
    return {};
  Registers Regs = Values.get(X);
  if (bitsOf(X) == 32)
    Regs = B.pack(Signed || Bits == 8 ? HVX(vpackwh_sat) : HVX(vpackwuh_sat),
                  Regs);
  return Bits == 8 ? B.pack(Signed ? HVX(vpackhb_sat) : HVX(vpackhub_sat), Regs)
                   : Regs;
}

/// An average or a distance, which is widened only so that it cannot overflow.
Registers VectorLowering::findNarrowOperation(Value *Source, Type *To) {
  // Unsigned and signed, for bytes and for halfwords.
  static constexpr Intrinsic::ID IDs[][2][2] = {
      {{HVX(vavgub), HVX(vavguh)}, {HVX(vavgb), HVX(vavgh)}},
      {{HVX(vavgubrnd), HVX(vavguhrnd)}, {HVX(vavgbrnd), HVX(vavghrnd)}},
      {{HVX(vabsdiffub), HVX(vabsdiffuh)}, {0, HVX(vabsdiffh)}}};
  Value *L = nullptr, *R = nullptr, *X = nullptr, *Y = nullptr;
  auto Rounded = m_CombineOr(m_c_Add(m_Add(m_Value(L), m_One()), m_Value(R)),
                             m_Add(m_Add(m_Value(L), m_Value(R)), m_One()));
  unsigned Kind = 1;
  if (match(Source, m_Intrinsic<Intrinsic::abs>(m_Sub(m_Value(L), m_Value(R)))))
    Kind = 2;
  else if (!match(Source, m_Shr(Rounded, m_One())))
    Kind = match(Source, m_Shr(m_Add(m_Value(L), m_Value(R)), m_One())) ? 0 : 3;
  if (Kind == 3 || !match(L, m_ZExtOrSExt(m_Value(X))) ||
      !match(R, m_ZExtOrSExt(m_Value(Y))) || X->getType() != To ||
      Y->getType() != To || isa<SExtInst>(L) != isa<SExtInst>(R))
    return {};
  Intrinsic::ID ID =
      IDs[Kind][isa<SExtInst>(L)][To->getScalarSizeInBits() / 16];
  return Unit.has(ID) ? map(ID, {Values.get(X), Values.get(Y)}) : Registers();
}

Registers VectorLowering::lowerTruncation(Instruction &I) {
  Value *Source = I.getOperand(0), *X = nullptr;
  if (Registers Regs = findSaturation(Source, I.getType()); !Regs.empty())
    return Regs;
  if (Registers Regs = findNarrowOperation(Source, I.getType()); !Regs.empty())
    return Regs;
  unsigned Count = countLanes(I.getType()), Bits = bitsOf(Source);
  if (!match(Source, m_Shr(m_Value(X), m_SpecificInt(Bits / 2))))
    return B.resize(Values.get(Source), Count, Bits / 8, bitsOf(&I) / 8, false);
  return B.resize(
      B.pack(Bits == 32 ? HVX(vpackoh) : HVX(vpackob), Values.get(X)), Count,
      Bits / 16, bitsOf(&I) / 8, false);
}

/// A shift of all lanes alike. Bytes move as halfwords, and are then masked.
Registers VectorLowering::findShift(Instruction &I) {
  static constexpr Intrinsic::ID IDs[][2] = {{HVX(vaslh), HVX(vaslw)},
                                             {HVX(vlsrh), HVX(vlsrw)},
                                             {HVX(vasrh), HVX(vasrw)}};
  Value *By = getSplatValue(I.getOperand(1));
  if (!By)
    return {};
  Registers Regs =
      map(IDs[I.getOpcode() - Instruction::Shl][bitsOf(&I) / 32],
          {Values.get(I.getOperand(0))}, B.CreateZExt(By, B.getInt32Ty()));
  if (bitsOf(&I) != 8)
    return Regs;
  Value *Kept = B.splat(
      B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), B.getInt8(0xff), By));
  return map(HVX(vand), {Regs, Registers(Regs.size(), Kept)});
}

namespace {
/// Lanes that have been extended, and how.
struct Extension {
  explicit Extension(Value *V) : Signed(isa<SExtInst>(V)) {
    Source = isa<ZExtInst, SExtInst>(V) ? cast<Instruction>(V)->getOperand(0)
                                        : nullptr;
  }
  bool isFrom(unsigned Bits, const VectorUnit &Unit) const {
    return Source && bitsOf(Source) == Bits && Unit.isWide(Source->getType());
  }

  Value *Source;
  bool Signed;
};
} // namespace

/// The product \p I, plus any \p Addend. Empty if that sum takes another step.
Registers VectorLowering::multiply(Instruction &I, Value *Addend) {
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  unsigned Bits = bitsOf(&I);
  if (!getSplatValue(R) && (getSplatValue(L) || isa<ZExtInst>(L)))
    std::swap(L, R);
  auto Apply = [&](Intrinsic::ID Plain, Intrinsic::ID Adding, Value *Scalar) {
    SmallVector<Registers, 3> Vectors = {Values.get(L)};
    if (!Scalar)
      Vectors.push_back(Values.get(R));
    if (Addend)
      Vectors.insert(Vectors.begin(), Values.get(Addend));
    return map(Addend ? Adding : Plain, Vectors, Scalar);
  };
  // One multiplier is enough for a small scalar.
  if (Value *Scalar = getSplatValue(R); Scalar && Bits != 8) {
    unsigned Needed = ComputeMaxSignificantBits(Scalar, I.getDataLayout());
    auto Repeated = [&](unsigned Width) {
      return B.repeat(B.CreateTrunc(Scalar, B.getIntNTy(Width)));
    };
    if (Needed <= 8)
      return Bits == 16 ? Apply(HVX(vmpyihb), HVX(vmpyihb_acc), Repeated(8))
                        : Apply(HVX(vmpyiwb), HVX(vmpyiwb_acc), Repeated(8));
    if (Needed <= 16 && Bits == 32)
      return Apply(HVX(vmpyiwh), HVX(vmpyiwh_acc), Repeated(16));
  }

  // Products of narrow lanes fill a pair, with the even ones in its low half.
  Extension X(L), Y(R);
  Registers Regs;
  if (X.isFrom(Bits / 2, Unit) && Y.isFrom(Bits / 2, Unit) && Bits != 8) {
    if (Addend)
      return {};
    static constexpr Intrinsic::ID IDs[][3] = {
        {HVX(vmpyubv), HVX(vmpybusv), HVX(vmpybv)},
        {HVX(vmpyuhv), HVX(vmpyhus), HVX(vmpyhv)}};
    if (X.Signed == (Bits == 16))
      std::swap(X, Y);
    for (Value *Pair : map(IDs[Bits / 32][X.Signed + Y.Signed],
                           {Values.get(X.Source), Values.get(Y.Source)}))
      B.appendInterleaved(Regs, Pair, Bits / 8);
    Regs.truncate(Unit.countRegisters(I.getType()));
    return Regs;
  }
  if (Bits == 16)
    return Apply(HVX(vmpyih), HVX(vmpyih_acc), nullptr);
  if (Bits == 32 &&
      computeKnownBits(R, I.getDataLayout()).countMaxActiveBits() <= 16)
    return Apply(HVX(vmpyiewuh), HVX(vmpyiewuh_acc), nullptr);
  if (Addend)
    return {};
  Registers Left = Values.get(L), Right = Values.get(R);
  if (Bits == 32)
    return map(HVX(vmpyiewuh_acc),
               {map(HVX(vmpyieoh), {Left, Right}), Left, Right});
  for (Value *Pair : map(HVX(vmpybv), {Left, Right}))
    Regs.push_back(
        B.op(HVX(vshuffeb), {B.half(Pair, true), B.half(Pair, false)}));
  return Regs;
}

/// Whether all that counts of \p I is the total of its lanes.
static bool isOnlySummed(Instruction &I) {
  SmallSetVector<Instruction *, 8> Reached;
  Reached.insert(&I);
  for (size_t N = 0; N != Reached.size(); ++N) {
    for (User *Next : Reached[N]->users()) {
      if (match(Next, m_Intrinsic<Intrinsic::vector_reduce_add>()))
        continue;
      if (Reached.size() == 32 ||
          !(isa<PHINode>(Next) || match(Next, m_Add(m_Value(), m_Value()))))
        return false;
      Reached.insert(cast<Instruction>(Next));
    }
  }
  return true;
}

/// Adds narrow \p Terms, or their products, to whichever words of \p Sum are
/// nearest, four or two at a time.
Registers VectorLowering::findReducingSum(Value *Sum, Value *Terms) {
  // A product of bytes may have been made in halfwords, where it fits.
  Value *L = Terms, *R = nullptr, *Inner = Extension(Terms).Source;
  bool IsProduct = match(Terms, m_Mul(m_Value(L), m_Value(R)));
  bool IsNarrow =
      !IsProduct && Inner && bitsOf(Inner) == 16 &&
      match(Inner, m_Mul(m_ZExtOrSExt(m_Value()), m_ZExtOrSExt(m_Value())));
  if (IsNarrow) {
    L = cast<User>(Inner)->getOperand(0);
    R = cast<User>(Inner)->getOperand(1);
  }
  Extension X(L), Y(R ? R : L);
  unsigned Bits = X.Source ? bitsOf(X.Source) : 0;
  if (Bits < 8 || !X.isFrom(Bits, Unit) || !Y.isFrom(Bits, Unit) ||
      countLanes(Sum->getType()) * Bits / 8 % B.Bytes ||
      (IsNarrow && Extension(Terms).Signed != (X.Signed || Y.Signed)))
    return {};
  Registers Regs = Values.get(Sum), Left = Values.get(X.Source),
            Right = Values.get(Y.Source);
  if (!R) {
    Right.assign(Left.size(), B.splat(B.getIntN(Bits, 1)));
    Y.Signed = X.Signed;
  }
  if (X.Signed == (Bits == 8))
    std::swap(Left, Right);
  static constexpr Intrinsic::ID IDs[][3] = {
      {HVX(vrmpyubv_acc), HVX(vrmpybusv_acc), HVX(vrmpybv_acc)},
      {HVX(vmpyuhv_acc), HVX(vmpyhus_acc), HVX(vmpyhv_acc)}};
  Intrinsic::ID ID = IDs[Bits / 16][X.Signed + Y.Signed];
  for (size_t N = 0; N != Left.size(); ++N) {
    if (Bits == 8) {
      Regs[N] = B.op(ID, {Regs[N], Left[N], Right[N]});
      continue;
    }
    Value *Pair =
        B.op(ID, {B.join(Regs[2 * N], Regs[2 * N + 1]), Left[N], Right[N]});
    Regs[2 * N] = B.half(Pair, false);
    Regs[2 * N + 1] = B.half(Pair, true);
  }
  return Regs;
}

Registers VectorLowering::findSum(Instruction &I) {
  bool IsTotal = bitsOf(&I) == 32 && isOnlySummed(I);
  for (unsigned Index : {1, 0}) {
    Value *Terms = I.getOperand(Index), *Sum = I.getOperand(1 - Index);
    Registers Regs = IsTotal ? findReducingSum(Sum, Terms) : Registers();
    if (Regs.empty() && match(Terms, m_OneUse(m_Mul(m_Value(), m_Value()))) &&
        cast<Instruction>(Terms)->getParent() == I.getParent())
      Regs = multiply(*cast<Instruction>(Terms), Sum);
    if (!Regs.empty())
      return Regs;
  }
  return {};
}

/// One instruction for two, if the operands are pairs already.
Registers VectorLowering::findOnPairs(Intrinsic::ID ID,
                                      ArrayRef<Registers> Operands) {
  static constexpr Intrinsic::ID IDs[][2] = {
      {HVX(vaddb), HVX(vaddb_dv)}, {HVX(vaddh), HVX(vaddh_dv)},
      {HVX(vaddw), HVX(vaddw_dv)}, {HVX(vsubb), HVX(vsubb_dv)},
      {HVX(vsubh), HVX(vsubh_dv)}, {HVX(vsubw), HVX(vsubw_dv)}};
  const auto *Row =
      find_if(IDs, [&](const auto &Each) { return Each[0] == ID; });
  if (Row == std::end(IDs) || Operands[0].size() % 2)
    return {};
  Registers Regs;
  for (size_t N = 0; N != Operands[0].size(); N += 2) {
    Value *L = B.join(Operands[0][N], Operands[0][N + 1]),
          *R = B.join(Operands[1][N], Operands[1][N + 1]);
    if (B.match(L, HVX(vcombine)) || B.match(R, HVX(vcombine)))
      return {};
    B.appendHalves(Regs, B.op((*Row)[1], {L, R}));
  }
  return Regs;
}

void VectorLowering::lowerLanewise(Instruction &I) {
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return lowerComparison(*Compare);
  if (isMask(I.getType()))
    return lowerMaskLogic(I);
  Registers Regs = isa<SelectInst>(I)                  ? lowerSelect(I)
                   : isa<TruncInst>(I)                 ? lowerTruncation(I)
                   : isa<CastInst>(I)                  ? lowerExtension(I)
                   : I.isShift()                       ? findShift(I)
                   : I.getOpcode() == Instruction::Mul ? multiply(I, nullptr)
                   : I.getOpcode() == Instruction::Add ? findSum(I)
                                                       : Registers();
  if (!Regs.empty())
    return Values.define(&I, Regs);

  SmallVector<Registers, 2> Operands;
  for (Value *Op : I.operand_values())
    if (Op->getType()->isVectorTy())
      Operands.push_back(Values.get(Op));
  VectorUnit::Steps Own = Unit.find(
      getNode(I), I.getType(),
      isa<FPMathOperator>(I) ? I.getFastMathFlags() : FastMathFlags());
  Regs = findOnPairs(Own.First, Operands);
  if (Regs.empty())
    Regs = map(Own.First, Operands);
  Values.define(&I, Own.Then ? map(Own.Then, {Regs}) : Regs);
}
