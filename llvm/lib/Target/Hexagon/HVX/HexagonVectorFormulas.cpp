// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The formulas. Floats are compared, and change sign, as integers.

#include "HVX/HexagonVectorFormulas.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::Hexagon;
using namespace llvm::PatternMatch;

namespace {

class Formulas {
public:
  Formulas(IRBuilderBase &B, Instruction &I)
      : B(B), I(I), X(I.getOperand(0)),
        Y(I.getNumOperands() > 1 ? I.getOperand(1) : nullptr),
        Ty(VectorType::getInteger(cast<VectorType>(X->getType()))),
        Bits(Ty->getScalarSizeInBits()) {}

  Value *onIntegers(unsigned Node);
  Value *onFloats(unsigned Node);
  Value *compareFloats(CmpInst::Predicate Predicate);
  /// The operation on lanes of \p Width.
  Value *widen(unsigned Width, bool Signed);

private:
  Value *number(uint64_t Value) { return ConstantInt::get(Ty, Value); }
  Value *call(Intrinsic::ID ID, Value *L, Value *R) {
    return B.CreateBinaryIntrinsic(ID, L, R);
  }
  Value *countOnes(Value *V) {
    return B.CreateUnaryIntrinsic(Intrinsic::ctpop, V);
  }
  Value *multiplyHigh(Value *V, const APInt &Factor, bool Signed);
  Value *divide(bool Signed, bool IsRemainder);
  Value *swapBytes(Value *V);
  Value *reverseBits();
  Value *funnel(bool Left);

  IRBuilderBase &B;
  Instruction &I;
  Value *X, *Y;
  /// Integers as wide as the lanes of the first operand.
  Type *Ty;
  unsigned Bits;
};

} // namespace

Value *Formulas::widen(unsigned Width, bool Signed) {
  Type *Wide = Ty->getWithNewBitWidth(Width);
  SmallVector<Value *, 3> Args;
  for (Value *Op : isa<CallInst>(I) ? cast<CallInst>(I).args() : I.operands())
    Args.push_back(Op->getType() == Ty ? B.CreateIntCast(Op, Wide, Signed)
                                       : Op);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return B.CreateICmp(Compare->getPredicate(), Args[0], Args[1]);
  if (auto *Call = dyn_cast<CallInst>(&I))
    return B.CreateIntrinsic(Call->getIntrinsicID(), Wide, Args);
  return B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Args[0], Args[1]);
}

Value *Formulas::multiplyHigh(Value *V, const APInt &Factor, bool Signed) {
  if (Bits != 32) {
    Type *Wide = Ty->getWithNewBitWidth(2 * Bits);
    Value *Product = B.CreateMul(
        B.CreateIntCast(V, Wide, Signed),
        B.CreateIntCast(ConstantInt::get(Ty, Factor), Wide, Signed));
    return B.CreateTrunc(B.CreateLShr(Product, Bits), Ty);
  }
  // Long multiplication, in digits of 16 bits.
  Value *Low = B.CreateAnd(V, 0xffff), *High = B.CreateLShr(V, 16);
  Value *LowFactor = number(Factor.getZExtValue() & 0xffff),
        *HighFactor = number(Factor.getZExtValue() >> 16);
  Value *Carried = B.CreateLShr(B.CreateMul(Low, LowFactor), 16);
  Value *First = B.CreateAdd(B.CreateMul(High, LowFactor), Carried);
  Value *Kept = B.CreateAnd(First, 0xffff);
  Value *Second =
      B.CreateLShr(B.CreateAdd(B.CreateMul(Low, HighFactor), Kept), 16);
  Value *Sum = B.CreateAdd(B.CreateLShr(First, 16), Second);
  Sum = B.CreateAdd(B.CreateMul(High, HighFactor), Sum);
  if (!Signed)
    return Sum;
  Sum = B.CreateSub(Sum, B.CreateAnd(B.CreateAShr(V, 31), Factor));
  return Factor.isNegative() ? B.CreateSub(Sum, V) : Sum;
}

Value *Formulas::divide(bool Signed, bool IsRemainder) {
  const APInt *Divisor = nullptr;
  if (!match(Y, m_APInt(Divisor)))
    return nullptr;
  Value *Quotient = isel::divideByConstant(
      B, X, *Divisor, Signed, [&](Value *V, const APInt &Factor) {
        return multiplyHigh(V, Factor, Signed);
      });
  return Quotient && IsRemainder ? B.CreateSub(X, B.CreateMul(Quotient, Y))
                                 : Quotient;
}

Value *Formulas::swapBytes(Value *V) {
  SmallVector<int, 128> Mask;
  for (unsigned Byte = 0; Byte != countLanes(Ty) * Bits / 8; ++Byte)
    Mask.push_back(int(Byte ^ (Bits / 8 - 1)));
  V = B.CreateBitCast(V, FixedVectorType::get(B.getInt8Ty(), Mask.size()));
  return B.CreateBitCast(B.CreateShuffleVector(V, Mask), Ty);
}

Value *Formulas::reverseBits() {
  Value *V = swapBytes(X);
  for (auto [By, Lower] : {std::pair(4, 0x0f), {2, 0x33}, {1, 0x55}}) {
    APInt Mask = APInt::getSplat(Bits, APInt(8, Lower));
    Value *Up = B.CreateShl(B.CreateAnd(V, Mask), By);
    V = B.CreateOr(Up, B.CreateAnd(B.CreateLShr(V, By), Mask));
  }
  return V;
}

// The other operand moves in two steps, unless it is known to need less than
// all.
Value *Formulas::funnel(bool Left) {
  Value *By = B.CreateAnd(I.getOperand(2), Bits - 1),
        *Rest = B.CreateXor(By, Bits - 1);
  Instruction::BinaryOps Own = Left ? Instruction::Shl : Instruction::LShr,
                         Other = Left ? Instruction::LShr : Instruction::Shl;
  Value *Main = B.CreateBinOp(Own, Left ? X : Y, By), *Fill = Left ? Y : X;
  if (const APInt *Known = nullptr;
      match(By, m_APInt(Known)) && !Known->isZero())
    return B.CreateOr(
        Main, B.CreateBinOp(Other, Fill, number(Bits - Known->getZExtValue())));
  return B.CreateOr(
      Main, B.CreateBinOp(Other, B.CreateBinOp(Other, Fill, number(1)), Rest));
}

Value *Formulas::onIntegers(unsigned Node) {
  switch (Node) {
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA:
    return B.CreateTrunc(widen(16, Node == ISD::SRA), Ty);
  case ISD::SDIV:
  case ISD::UDIV:
  case ISD::SREM:
  case ISD::UREM:
    return divide(Node == ISD::SDIV || Node == ISD::SREM,
                  Node == ISD::SREM || Node == ISD::UREM);
  case ISD::SMIN:
  case ISD::SMAX:
  case ISD::UMIN:
  case ISD::UMAX:
    return B.CreateSelect(
        B.CreateICmp(cast<MinMaxIntrinsic>(I).getPredicate(), X, Y), X, Y);
  case ISD::ABS:
    return call(Intrinsic::umin, X, B.CreateNeg(X));
  case ISD::UADDSAT:
    return B.CreateAdd(call(Intrinsic::umin, X, B.CreateNot(Y)), Y);
  case ISD::USUBSAT:
    return B.CreateSub(call(Intrinsic::umax, X, Y), Y);
  case ISD::SADDSAT:
  case ISD::SSUBSAT: {
    Value *Wide = widen(16, /*Signed=*/true);
    Wide = call(Intrinsic::smax, Wide,
                ConstantInt::getSigned(Wide->getType(), INT8_MIN));
    return B.CreateTrunc(call(Intrinsic::smin, Wide,
                              ConstantInt::get(Wide->getType(), INT8_MAX)),
                         Ty);
  }
  case ISD::CTLZ:
    return B.CreateSub(B.CreateTrunc(widen(16, false), Ty), number(8));
  case ISD::CTTZ: {
    Value *Below = B.CreateSub(X, number(1));
    return B.CreateSub(number(Bits),
                       call(Intrinsic::ctlz, B.CreateAnd(B.CreateNot(X), Below),
                            B.getFalse()));
  }
  case ISD::CTPOP: {
    if (Bits == 8)
      return B.CreateTrunc(widen(16, false), Ty);
    Value *Halves = B.CreateBitCast(
        X, FixedVectorType::get(B.getInt16Ty(), 2 * countLanes(Ty)));
    Halves = B.CreateBitCast(countOnes(Halves), Ty);
    return B.CreateLShr(B.CreateAdd(Halves, B.CreateShl(Halves, 16)), 16);
  }
  case ISD::BSWAP:
    return swapBytes(X);
  case ISD::BITREVERSE:
    return reverseBits();
  case ISD::FSHL:
  case ISD::FSHR:
    return funnel(Node == ISD::FSHL);
  default:
    return nullptr;
  }
}

Value *Formulas::compareFloats(CmpInst::Predicate Predicate) {
  Value *Infinity = B.CreateBitCast(ConstantFP::getInfinity(X->getType()), Ty);
  Value *Unordered = Constant::getNullValue(CmpInst::makeCmpResultType(Ty));
  // A magnitude with its sign is in the order of the floats, with one zero.
  auto Rank = [&](Value *V) {
    Value *Word = B.CreateBitCast(V, Ty),
          *Magnitude = B.CreateAnd(Word, maxIntN(Bits));
    if (!I.hasNoNaNs())
      Unordered = B.CreateOr(B.CreateICmpSGT(Magnitude, Infinity), Unordered);
    Value *Sign = B.CreateAShr(Word, Bits - 1);
    return B.CreateSub(B.CreateXor(Magnitude, Sign), Sign);
  };
  Value *L = Rank(X), *R = Rank(Y);
  // The low three bits of a predicate are less, greater and equal.
  static constexpr CmpInst::Predicate Orders[] = {
      CmpInst::ICMP_EQ,  CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
      CmpInst::ICMP_SLT, CmpInst::ICMP_SLE, CmpInst::ICMP_NE};
  unsigned Order = Predicate & CmpInst::FCMP_ORD;
  Value *Holds = Order % CmpInst::FCMP_ORD
                     ? B.CreateICmp(Orders[Order - 1], L, R)
                     : ConstantInt::getBool(Unordered->getType(), Order);
  if (I.hasNoNaNs())
    return Holds;
  return Predicate & CmpInst::FCMP_UNO
             ? B.CreateOr(Unordered, Holds)
             : B.CreateAnd(B.CreateNot(Unordered), Holds);
}

Value *Formulas::onFloats(unsigned Node) {
  auto Masked = [&](Value *V, uint64_t Mask) {
    return B.CreateAnd(B.CreateBitCast(V, Ty), Mask);
  };
  uint64_t Sign = uint64_t(1) << (Bits - 1);
  switch (Node) {
  case ISD::FNEG:
    return B.CreateBitCast(B.CreateXor(B.CreateBitCast(X, Ty), Sign),
                           X->getType());
  case ISD::FABS:
    return B.CreateBitCast(Masked(X, Sign - 1), X->getType());
  case ISD::FCOPYSIGN: {
    Value *Magnitude = Masked(X, Sign - 1);
    return B.CreateBitCast(B.CreateOr(Magnitude, Masked(Y, Sign)),
                           X->getType());
  }
  case ISD::FMINNUM:
  case ISD::FMAXNUM: {
    Value *Wins =
        Node == ISD::FMINNUM ? B.CreateFCmpOLT(X, Y) : B.CreateFCmpOGT(X, Y);
    return B.CreateSelect(B.CreateOr(Wins, B.CreateFCmpUNO(Y, Y)), X, Y);
  }
  case ISD::FMAD:
    return B.CreateFAddFMF(B.CreateFMulFMF(X, Y, &I), I.getOperand(2), &I);
  default:
    return nullptr;
  }
}

Value *Hexagon::findFormula(IRBuilderBase &B, Instruction &I,
                            const VectorUnit &Unit) {
  Value *X = I.getOperand(0);
  if (isa<SelectInst>(I)) {
    // A mask is chosen by logic, which must not spread poison from the other.
    if (!X->getType()->isVectorTy())
      X = B.CreateVectorSplat(countLanes(I.getType()), X);
    auto Frozen = [&](Value *V) {
      return isa<Constant>(V) ? V : B.CreateFreeze(V);
    };
    Value *IfTrue = Frozen(I.getOperand(1)), *IfFalse = Frozen(I.getOperand(2));
    if (match(IfTrue, m_AllOnes()))
      return B.CreateOr(X, IfFalse);
    Value *Taken = B.CreateAnd(X, IfTrue);
    return match(IfFalse, m_Zero())
               ? Taken
               : B.CreateOr(Taken, B.CreateAnd(IfFalse, B.CreateNot(X)));
  }
  if (isa<TruncInst>(I))
    return B.CreateIsNotNull(B.CreateAnd(X, 1));
  if (auto *Compare = dyn_cast<FCmpInst>(&I))
    return Formulas(B, I).compareFloats(Compare->getPredicate());
  unsigned Node = getNode(I);
  if (isMask(X->getType()) &&
      (isa<ICmpInst>(I) ||
       is_contained({ISD::ADD, ISD::SUB, ISD::MUL, ISD::SMIN, ISD::SMAX,
                     ISD::UMIN, ISD::UMAX},
                    Node)))
    return B.CreateTrunc(
        Formulas(B, I).widen(8 * Unit.getLaneBytes(X->getType()),
                             /*Signed=*/true),
        I.getType());
  if (!Node || isMask(X->getType()) ||
      (Node == ISD::FMAD &&
       !Unit.find(ISD::FMUL, I.getType(), I.getFastMathFlags())))
    return nullptr;
  return I.getType()->isIntOrIntVectorTy() ? Formulas(B, I).onIntegers(Node)
                                           : Formulas(B, I).onFloats(Node);
}

Value *Hexagon::expandReduction(IRBuilderBase &B, CallInst &I,
                                const VectorUnit &Unit) {
  Intrinsic::ID ID = I.getIntrinsicID();
  Value *Start = I.arg_size() == 2 ? I.getArgOperand(0) : nullptr,
        *V = I.getArgOperand(I.arg_size() - 1);
  unsigned Opcode = getArithmeticReductionInstruction(ID),
           Count = countLanes(V->getType());
  IRBuilderBase::FastMathFlagGuard Guard(B);
  if (isa<FPMathOperator>(I))
    B.setFastMathFlags(I.getFastMathFlags());
  if (Start &&
      !(I.hasAllowReassoc() &&
        Unit.find(getNodeOfOpcode(Opcode), V->getType(), I.getFastMathFlags())))
    return getOrderedReduction(B, Start, V, Opcode);
  if (isMask(V->getType()))
    V = B.CreateSExt(V, V->getType()->getWithNewBitWidth(
                            8 * Unit.getLaneBytes(V->getType())));
  auto Combine = [&](Value *L, Value *R) {
    return Instruction::isBinaryOp(Opcode)
               ? B.CreateBinOp(Instruction::BinaryOps(Opcode), L, R)
               : B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID), L,
                                         R);
  };
  // Each step folds the later lanes onto the earlier. An odd one is set aside.
  unsigned Least =
      std::min(Count, Unit.Bytes / Unit.getLaneBytes(V->getType()));
  for (; Count > 1; Count /= 2) {
    if (Count % 2) {
      Value *Odd = B.CreateExtractElement(V, Count - 1);
      Start = Start ? Combine(Start, Odd) : Odd;
    }
    unsigned Half = Count / 2, Spare = std::max(Least, Half) - Half;
    Value *Earlier =
        B.CreateShuffleVector(V, createSequentialMask(0, Half, Spare));
    V = Combine(Earlier, B.CreateShuffleVector(
                             V, createSequentialMask(Half, Half, Spare)));
  }
  Value *Result = B.CreateExtractElement(V, uint64_t(0));
  return B.CreateTruncOrBitCast(Start ? Combine(Start, Result) : Result,
                                I.getType());
}

/// Words with the bit that each of \p Count lanes has in its word of a packed
/// mask.
static Constant *getWeights(IRBuilderBase &B, unsigned Count) {
  SmallVector<uint32_t, 128> Weights;
  for (unsigned Lane = 0; Lane != Count; ++Lane)
    Weights.push_back(1U << Lane % 32);
  return ConstantDataVector::get(B.getContext(), Weights);
}

Value *Hexagon::unpackMask(IRBuilderBase &B, Value *Bits, Type *Ty) {
  unsigned Count = countLanes(Ty);
  Constant *Weights = getWeights(B, Count);
  Value *Words = PoisonValue::get(Weights->getType()), *Word = nullptr;
  for (unsigned Lane = 0; Lane != Count; ++Lane) {
    if (Lane % 32 == 0)
      Word = B.CreateZExtOrTrunc(Lane ? B.CreateLShr(Bits, Lane) : Bits,
                                 B.getInt32Ty());
    Words = B.CreateInsertElement(Words, Word, Lane);
  }
  return B.CreateIsNotNull(B.CreateAnd(Words, Weights));
}

Value *Hexagon::packMask(IRBuilderBase &B, Value *Mask) {
  unsigned Count = countLanes(Mask->getType());
  Constant *Weights = getWeights(B, Count);
  Value *Words = B.CreateSelect(Mask, Weights,
                                Constant::getNullValue(Weights->getType())),
        *Bits = nullptr;
  for (unsigned First = 0; First < Count; First += 32) {
    Value *Word = B.CreateOrReduce(B.CreateShuffleVector(
        Words, createSequentialMask(First, std::min(32U, Count - First), 0)));
    Word = B.CreateZExtOrTrunc(Word, B.getIntNTy(Count));
    Bits = Bits ? B.CreateOr(Bits, B.CreateShl(Word, First)) : Word;
  }
  return Bits;
}
