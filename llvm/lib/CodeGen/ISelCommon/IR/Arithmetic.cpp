// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Formulas for the arithmetic that SelectionDAG's legalizer cannot expand for
// every type. They serve all three selectors.

#include "Prepare.h"
#include "llvm/CodeGen/ExpandLargeDivRem.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace llvm;
using namespace llvm::isel;

/// IEEE 754-2019's minimum and maximum: a NaN wins, and -0 is less than +0.
static Value *expandMinMax(IRBuilderBase &B, Value *L, Value *R, bool IsMax) {
  Type *Ty = L->getType();
  Type *Bits = Ty->getWithNewType(B.getIntNTy(Ty->getScalarSizeInBits()));
  Value *Merged =
      B.CreateBinOp(IsMax ? Instruction::And : Instruction::Or,
                    B.CreateBitCast(L, Bits), B.CreateBitCast(R, Bits));
  Value *Ordered = B.CreateSelect(
      IsMax ? B.CreateFCmpOGT(L, R) : B.CreateFCmpOLT(L, R), L, R);
  Ordered = B.CreateSelect(B.CreateFCmpOEQ(L, R), B.CreateBitCast(Merged, Ty),
                           Ordered);
  return B.CreateSelect(B.CreateFCmpUNO(L, R), ConstantFP::getQNaN(Ty),
                        Ordered);
}

/// Goes a word at a time, since no routine divides the widest integers.
static Value *reduceModuloWidth(IRBuilderBase &B, Value *V) {
  unsigned Bits = V->getType()->getIntegerBitWidth();
  if (isPowerOf2_32(Bits))
    return B.CreateAnd(V, Bits - 1);
  if (Bits <= 64)
    return B.CreateURem(V, B.getIntN(Bits, Bits));
  Value *Rest = B.getInt64(0);
  for (int Low = int(alignDown(Bits - 1, 32)); Low >= 0; Low -= 32) {
    Value *Word = B.CreateTrunc(B.CreateLShr(V, Low), B.getInt32Ty());
    Word = B.CreateZExt(Word, B.getInt64Ty());
    Rest =
        B.CreateURem(B.CreateOr(B.CreateShl(Rest, 32), Word), B.getInt64(Bits));
  }
  return B.CreateZExt(Rest, V->getType());
}

static Value *shiftFunnel(IRBuilderBase &B, Value *High, Value *Low,
                          Value *Amount, bool Left) {
  unsigned Bits = High->getType()->getIntegerBitWidth();
  if (Bits == 1)
    return Left ? High : Low;

  Value *By = reduceModuloWidth(B, Amount);
  if (auto *Known = dyn_cast<ConstantInt>(By)) {
    uint64_t Up = Left ? Known->getZExtValue() : Bits - Known->getZExtValue();
    if (Known->isZero())
      return Left ? High : Low;
    Value *Upper = B.CreateShl(High, Up);
    return B.CreateOr(Upper, B.CreateLShr(Low, Bits - Up));
  }
  // The other operand moves in two steps, neither as wide as the type.
  Value *Rest = B.CreateSub(B.getIntN(Bits, Bits - 1), By);
  Value *Upper =
      Left ? B.CreateShl(High, By) : B.CreateShl(B.CreateShl(High, 1), Rest);
  return B.CreateOr(Upper, Left ? B.CreateLShr(B.CreateLShr(Low, 1), Rest)
                                : B.CreateLShr(Low, By));
}

/// The hardware may round either way. These round down, as upstream's do.
static Value *computeFixedPoint(IRBuilderBase &B, Intrinsic::ID ID,
                                ArrayRef<Value *> Args) {
  StringRef Name = Intrinsic::getBaseName(ID);
  bool Signed = Name.starts_with("llvm.s");
  unsigned Bits = Args[0]->getType()->getIntegerBitWidth();
  uint64_t Scale = cast<ConstantInt>(Args[2])->getZExtValue();
  Type *Wide = B.getIntNTy(2 * Bits);
  Value *L = B.CreateIntCast(Args[0], Wide, Signed);
  Value *R = B.CreateIntCast(Args[1], Wide, Signed), *V = nullptr;
  if (Name.contains("mul")) {
    V = B.CreateMul(L, R);
    V = Signed ? B.CreateAShr(V, Scale) : B.CreateLShr(V, Scale);
  } else if (L = B.CreateShl(L, Scale); Signed) {
    V = B.CreateSDiv(L, R);
    Value *IsInexact = B.CreateICmpNE(B.CreateMul(V, R), L);
    Value *RoundedUp = B.CreateAnd(IsInexact, B.CreateIsNeg(B.CreateXor(L, R)));
    V = B.CreateAdd(V, B.CreateSExt(RoundedUp, Wide));
  } else {
    V = B.CreateUDiv(L, R);
  }
  auto Clamp = [&](Intrinsic::ID Kind, const APInt &Limit) {
    V = B.CreateBinaryIntrinsic(Kind, V,
                                B.CreateIntCast(B.getInt(Limit), Wide, Signed));
  };
  if (Name.ends_with(".sat") && Signed) {
    Clamp(Intrinsic::smin, APInt::getSignedMaxValue(Bits));
    Clamp(Intrinsic::smax, APInt::getSignedMinValue(Bits));
  } else if (Name.ends_with(".sat")) {
    Clamp(Intrinsic::umin, APInt::getMaxValue(Bits));
  }
  return B.CreateTrunc(V, Args[0]->getType());
}

static Value *convertSaturating(IRBuilderBase &B, Value *V, Type *To,
                                bool Signed) {
  unsigned Bits = To->getIntegerBitWidth();
  APInt Min = Signed ? APInt::getSignedMinValue(Bits) : APInt(Bits, 0);
  auto Bound = [&](const APInt &Limit) {
    APFloat Value(V->getType()->getFltSemantics());
    Value.convertFromAPInt(Limit, Signed, APFloat::rmTowardZero);
    return ConstantFP::get(V->getType(), Value);
  };
  Value *Result =
      convert(B, Signed ? Instruction::FPToSI : Instruction::FPToUI, V, To);
  Result =
      B.CreateSelect(B.CreateFCmpOLT(V, Bound(Min)), B.getInt(Min), Result);
  Result =
      B.CreateSelect(B.CreateFCmpOGT(V, Bound(~Min)), B.getInt(~Min), Result);
  return B.CreateSelect(B.CreateFCmpUNO(V, V), B.getIntN(Bits, 0), Result);
}

static Value *expandScalar(IRBuilderBase &B, Intrinsic::ID ID, Type *Ty,
                           ArrayRef<Value *> Args) {
  switch (ID) {
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return shiftFunnel(B, Args[0], Args[1], Args[2], ID == Intrinsic::fshl);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return convertSaturating(B, Args[0], Ty, ID == Intrinsic::fptosi_sat);
  default:
    return computeFixedPoint(B, ID, Args);
  }
}

Value *isel::expandArithmetic(IRBuilderBase &B, const IntrinsicInst &I) {
  Intrinsic::ID ID = I.getIntrinsicID();
  Value *First = I.getOperand(0);
  Type *Ty = I.getType();
  if (ID == Intrinsic::minimum || ID == Intrinsic::maximum)
    return expandMinMax(B, First, I.getOperand(1), ID == Intrinsic::maximum);
  if (const auto *Order = dyn_cast<CmpIntrinsic>(&I)) {
    auto Test = [&](CmpInst::Predicate P) {
      return B.CreateZExt(B.CreateICmp(P, First, I.getOperand(1)), Ty);
    };
    Value *Greater = Test(Order->getGTPredicate());
    return B.CreateSub(Greater, Test(Order->getLTPredicate()));
  }
  // Without flushing to zero, only a signalling NaN is not canonical.
  if (ID == Intrinsic::canonicalize)
    return B.CreateSelect(B.CreateFCmpUNO(First, First),
                          ConstantFP::getQNaN(Ty), First);
  if (!First->getType()->isVectorTy())
    return expandScalar(B, ID, Ty, SmallVector<Value *, 3>(I.args()));

  Value *Result = Ty->isVectorTy() ? PoisonValue::get(Ty) : nullptr;
  for (unsigned N = 0; N != countMembers(First->getType()); ++N) {
    SmallVector<Value *, 3> Args;
    for (Value *Arg : I.args())
      Args.push_back(Arg->getType()->isVectorTy()
                         ? B.CreateExtractElement(Arg, B.getInt32(N))
                         : Arg);
    if (Ty->isVectorTy())
      Result = B.CreateInsertElement(
          Result, expandScalar(B, ID, Ty->getScalarType(), Args),
          B.getInt32(N));
    else
      Result = N ? expandMinMax(B, Result, Args[0],
                                ID == Intrinsic::vector_reduce_fmaximum)
                 : Args[0];
  }
  return Result;
}

Value *isel::divideByConstant(
    IRBuilderBase &B, Value *X, const APInt &Divisor, bool Signed,
    function_ref<Value *(Value *, const APInt &)> MultiplyHigh) {
  unsigned Bits = Divisor.getBitWidth();
  if (Divisor.isPowerOf2() && !(Signed && Divisor.isNegative())) {
    if (!Signed || Divisor.isOne())
      return B.CreateLShr(X, Divisor.logBase2());
    Value *Bias = B.CreateAnd(B.CreateAShr(X, Bits - 1), Divisor - 1);
    return B.CreateAShr(B.CreateAdd(X, Bias), Divisor.logBase2());
  }
  if (!MultiplyHigh || Divisor.isZero() || Divisor.isAllOnes())
    return nullptr;
  if (!Signed) {
    auto Magic = UnsignedDivisionByConstantInfo::get(Divisor);
    Value *Q = MultiplyHigh(
        Magic.PreShift ? B.CreateLShr(X, Magic.PreShift) : X, Magic.Magic);
    if (Magic.IsAdd)
      Q = B.CreateAdd(B.CreateLShr(B.CreateSub(X, Q), 1), Q);
    return B.CreateLShr(Q, Magic.PostShift);
  }
  auto Magic = SignedDivisionByConstantInfo::get(Divisor);
  Value *Q = MultiplyHigh(X, Magic.Magic);
  if (Divisor.isNegative() != Magic.Magic.isNegative())
    Q = Divisor.isNegative() ? B.CreateSub(Q, X) : B.CreateAdd(Q, X);
  Q = B.CreateAShr(Q, Magic.ShiftAmount);
  return B.CreateAdd(Q, B.CreateLShr(Q, Bits - 1));
}

bool isel::exceedsSelectors(const IntrinsicInst &I) {
  unsigned Bits = I.getType()->getScalarSizeInBits();
  switch (I.getIntrinsicID()) {
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    // SelectionDAG would reduce the amount with a division that it lacks.
    return Bits > 64 && !isPowerOf2_32(Bits);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return Bits < 8 || Bits > 64 || !isPowerOf2_32(Bits);
  default:
    return false;
  }
}

bool isel::needsWideDivision(const Instruction &I) {
  using namespace Intrinsic;
  if (I.isIntDivRem())
    return I.getType()->getScalarSizeInBits() > 64;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained({sdiv_fix, udiv_fix, sdiv_fix_sat, udiv_fix_sat},
                              Call->getIntrinsicID());
}

void isel::expandWideDivisions(Function &F, const TargetMachine &TM) {
  FunctionAnalysisManager Unused;
  ExpandLargeDivRemPass(&TM).run(F, Unused);
}
