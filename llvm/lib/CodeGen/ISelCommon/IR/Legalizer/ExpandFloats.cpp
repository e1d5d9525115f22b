// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Floating-point operations that the hardware lacks: library calls, sign-bit
// arithmetic, and half precision by way of float.

#include "../Prepare.h"
#include "Legalizer.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/RuntimeLibcallUtil.h"

using namespace llvm;
using namespace llvm::isel;

static bool isHalf(const Value *V) { return V->getType()->is16bitFPTy(); }

static bool computesWith(EVT VT, const CommonTargetLowering &TLI) {
  return TLI.isTypeLegal(VT) && !(VT == MVT::f64 && TLI.onlyMovesDoubles());
}

/// The routine for \p Ty, given the one for float. Arithmetic routines come in
/// the order f32, f64, f80, f128, and comparisons in the order f32, f64, f128.
static RTLIB::Libcall getVariant(RTLIB::Libcall Float, Type *Ty,
                                 unsigned QuadDistance = 3) {
  unsigned Distance = Ty->isFloatTy() ? 0 : Ty->isDoubleTy() ? 1 : QuadDistance;
  return RTLIB::Libcall(Float + Distance);
}

Value *OperationExpander::getBits(Value *V) {
  return B.CreateBitCast(V, B.getIntNTy(V->getType()->getScalarSizeInBits()));
}

/// Of the two floats around an exact value, one of which is \p Rounded, the odd
/// one. Rounding that to fewer bits sees a tie only where there is one.
Value *OperationExpander::roundToOdd(Value *Rounded, Value *IsInexact,
                                     Value *IsTooLarge) {
  Value *Bits = getBits(Rounded);
  Value *Odd = B.CreateOr(
      B.CreateAdd(Bits, B.CreateSExt(IsTooLarge, Bits->getType())), 1);
  return B.CreateBitCast(B.CreateSelect(IsInexact, Odd, Bits),
                         Rounded->getType());
}

/// Few run-time libraries have a routine for this.
Value *OperationExpander::roundToBFloat(Value *V) {
  if (!V->getType()->isFloatTy()) {
    Value *Float = B.CreateFPTrunc(V, B.getFloatTy());
    Value *Back = B.CreateFPExt(Float, V->getType());
    Value *IsTooLarge = B.CreateICmpUGT(getBits(Back), getBits(V));
    V = roundToOdd(Float, B.CreateFCmpONE(Back, V), IsTooLarge);
  }
  constexpr uint32_t AlmostHalf = 0x7fff, Quiet = 1 << 22;
  Value *Bits = getBits(V);
  Value *Bias = B.CreateAdd(B.CreateAnd(B.CreateLShr(Bits, 16), 1),
                            B.getInt32(AlmostHalf));
  Value *Rounded = B.CreateAdd(Bits, Bias), *NaN = B.CreateOr(Bits, Quiet);
  Bits = B.CreateSelect(B.CreateFCmpUNO(V, V), NaN, Rounded);
  return B.CreateBitCast(B.CreateTrunc(B.CreateLShr(Bits, 16), B.getInt16Ty()),
                         B.getBFloatTy());
}

/// The product is exact in the wider type, and so is the error of the sum.
Value *OperationExpander::expandHalfFMA(IntrinsicInst &I) {
  // bfloat's exponents would overflow a float.
  Type *Wide = I.getType()->isHalfTy() ? B.getFloatTy() : B.getDoubleTy();
  auto Extended = [&](unsigned N) {
    return B.CreateFPExt(I.getOperand(N), Wide);
  };
  Value *Factor = Extended(0);
  Value *Product = B.CreateFMul(Factor, Extended(1)), *Addend = Extended(2);
  Value *Sum = B.CreateFAdd(Product, Addend),
        *Added = B.CreateFSub(Sum, Product);
  Value *Lost = B.CreateFSub(Addend, Added);
  Value *Error =
      B.CreateFAdd(B.CreateFSub(Product, B.CreateFSub(Sum, Added)), Lost);

  Value *Bits = getBits(Sum);
  Value *IsTooLarge = B.CreateIsNeg(B.CreateXor(Bits, getBits(Error)));
  Value *IsInexact = B.CreateFCmpONE(Error, ConstantFP::getZero(Wide));
  return B.CreateFPTrunc(roundToOdd(Sum, IsInexact, IsTooLarge), I.getType());
}

/// Repeats \p I on a type wide enough that rounding twice changes nothing.
Value *OperationExpander::promoteHalf(Instruction &I) {
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  if (Intrinsic && Intrinsic->getIntrinsicID() == Intrinsic::fma)
    return expandHalfFMA(*Intrinsic);
  Type *Wide = B.getFloatTy();
  SmallVector<Value *, 3> Ops;
  for (Value *Op : Intrinsic ? Intrinsic->args() : I.operands())
    Ops.push_back(isHalf(Op) ? B.CreateFPExt(Op, Wide) : Op);

  if (auto *Tuple = dyn_cast<StructType>(I.getType())) {
    Value *Pair =
        B.CreateIntrinsic(StructType::get(Wide, Tuple->getElementType(1)),
                          Intrinsic->getIntrinsicID(), Ops);
    Value *Fraction = B.CreateFPTrunc(B.CreateExtractValue(Pair, 0),
                                      Tuple->getElementType(0));
    return makePair(Tuple, Fraction, B.CreateExtractValue(Pair, 1));
  }
  Type *ResultTy = isHalf(&I) ? Wide : I.getType();
  Value *Result = nullptr;
  if (Intrinsic)
    Result = B.CreateIntrinsic(ResultTy, Intrinsic->getIntrinsicID(), Ops);
  else if (auto *Compare = dyn_cast<FCmpInst>(&I))
    Result = B.CreateFCmp(Compare->getPredicate(), Ops[0], Ops[1]);
  else if (auto *Cast = dyn_cast<CastInst>(&I))
    Result = B.CreateCast(Cast->getOpcode(), Ops[0], ResultTy);
  else
    Result = B.CreateNAryOp(I.getOpcode(), Ops);
  return isHalf(&I) ? B.CreateFPTrunc(Result, I.getType()) : Result;
}

Value *OperationExpander::expandFloatArithmetic(Instruction &I) {
  Type *Ty = I.getType();
  if (I.getOpcode() == Instruction::FNeg) {
    APInt Sign = APInt::getSignMask(Ty->getScalarSizeInBits());
    return isLegal(ISD::FNEG, Ty)
               ? nullptr
               : B.CreateBitCast(B.CreateXor(getBits(I.getOperand(0)), Sign),
                                 Ty);
  }
  if (isLegal(TLI.InstructionOpcodeToISD(I.getOpcode()), Ty))
    return nullptr;
  if (isHalf(&I))
    return promoteHalf(I);
  RTLIB::Libcall Routine = I.getOpcode() == Instruction::FAdd   ? RTLIB::ADD_F32
                           : I.getOpcode() == Instruction::FSub ? RTLIB::SUB_F32
                           : I.getOpcode() == Instruction::FMul ? RTLIB::MUL_F32
                           : I.getOpcode() == Instruction::FDiv
                               ? RTLIB::DIV_F32
                               : RTLIB::REM_F32;
  return call(getVariant(Routine, Ty), Ty, {I.getOperand(0), I.getOperand(1)});
}

Value *OperationExpander::expandFloatCompare(FCmpInst &I) {
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  CmpInst::Predicate Predicate = I.getPredicate();
  if (Predicate == CmpInst::FCMP_TRUE || Predicate == CmpInst::FCMP_FALSE)
    return B.getInt1(Predicate == CmpInst::FCMP_TRUE);
  if (computesWith(EVT::getEVT(L->getType()), TLI))
    return nullptr;
  if (isHalf(L))
    return promoteHalf(I);
  if (Predicate == CmpInst::FCMP_UEQ) {
    Value *Equal = B.CreateFCmpOEQ(L, R);
    return B.CreateOr(Equal, B.CreateFCmpUNO(L, R));
  }

  constexpr std::pair<CmpInst::Predicate, RTLIB::Libcall> Routines[] = {
      {CmpInst::FCMP_OEQ, RTLIB::OEQ_F32}, {CmpInst::FCMP_OLT, RTLIB::OLT_F32},
      {CmpInst::FCMP_OLE, RTLIB::OLE_F32}, {CmpInst::FCMP_OGT, RTLIB::OGT_F32},
      {CmpInst::FCMP_OGE, RTLIB::OGE_F32}, {CmpInst::FCMP_UNO, RTLIB::UO_F32}};
  for (auto [Tested, Float] : Routines) {
    if (Tested != Predicate)
      continue;
    RTLIB::Libcall Routine = getVariant(Float, L->getType(), 2);
    return B.CreateICmp(getICmpCondCode(TLI.getCmpLibcallCC(Routine)),
                        call(Routine, B.getInt32Ty(), {L, R}), B.getInt32(0));
  }
  return B.CreateNot(B.CreateFCmp(I.getInversePredicate(), L, R));
}

Value *OperationExpander::expandFloatResize(CastInst &I) {
  Value *V = I.getOperand(0);
  EVT From = EVT::getEVT(V->getType()), To = EVT::getEVT(I.getType());
  if (computesWith(From, TLI) && computesWith(To, TLI))
    return nullptr;
  // The routines pass half-precision values as integers.
  if (isHalf(V)) {
    Value *Bits = B.CreateZExt(getBits(V), B.getInt32Ty());
    Value *Float = From == MVT::bf16
                       ? B.CreateBitCast(B.CreateShl(Bits, 16), B.getFloatTy())
                       : call(RTLIB::FPEXT_F16_F32, B.getFloatTy(), Bits);
    return B.CreateFPExt(Float, I.getType());
  }
  if (To == MVT::bf16)
    return roundToBFloat(V);
  if (To == MVT::f16)
    return B.CreateBitCast(call(RTLIB::getFPROUND(From, To), B.getInt16Ty(), V),
                           I.getType());
  return call(isa<FPExtInst>(I) ? RTLIB::getFPEXT(From, To)
                                : RTLIB::getFPROUND(From, To),
              I.getType(), V);
}

Value *OperationExpander::expandFloatConversion(CastInst &I) {
  Value *V = I.getOperand(0);
  bool ToFloat = I.getType()->isFloatingPointTy();
  bool Signed = isa<SIToFPInst, FPToSIInst>(I);
  if (isHalf(V) || isHalf(&I))
    return promoteHalf(I);

  Type *Integer = ToFloat ? V->getType() : I.getType();
  if (unsigned Bits = Integer->getIntegerBitWidth(); Bits % 32) {
    Type *Wide = B.getIntNTy(alignTo(Bits, 32));
    if (ToFloat)
      return B.CreateCast(I.getOpcode(), B.CreateIntCast(V, Wide, Signed),
                          I.getType());
    return B.CreateTrunc(B.CreateCast(I.getOpcode(), V, Wide), Integer);
  }
  EVT From = EVT::getEVT(V->getType()), To = EVT::getEVT(I.getType());
  if (computesWith(From, TLI) && computesWith(To, TLI))
    return nullptr;
  auto *GetRoutine = ToFloat
                         ? (Signed ? RTLIB::getSINTTOFP : RTLIB::getUINTTOFP)
                         : (Signed ? RTLIB::getFPTOSINT : RTLIB::getFPTOUINT);
  return call(GetRoutine(From, To), I.getType(), V);
}

/// Each class is a range of magnitudes, read as integers.
Value *OperationExpander::expandClassTest(Value *V, FPClassTest Test) {
  const fltSemantics &Format = V->getType()->getFltSemantics();
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  APInt Normal = APFloat::getSmallestNormalized(Format).bitcastToAPInt();
  APInt Quiet = APFloat::getQNaN(Format).bitcastToAPInt();
  unsigned Bits = Infinity.getBitWidth();
  const std::pair<FPClassTest, APInt> Starts[] = {
      {fcZero, APInt(Bits, 0)},
      {fcSubnormal, APInt(Bits, 1)},
      {fcNormal, Normal},
      {fcInf, Infinity},
      {fcSNan, Infinity + 1},
      {fcQNan, Quiet},
      {fcNone, APInt::getSignMask(Bits)}};

  Value *Raw = getBits(V);
  Value *Magnitude = B.CreateAnd(Raw, APInt::getSignedMaxValue(Bits));
  Value *Result = nullptr;
  for (size_t I = 0; I + 1 != std::size(Starts); ++I) {
    auto [Class, Start] = Starts[I];
    FPClassTest Wanted = Test & Class;
    if (!Wanted)
      continue;
    APInt Size = Starts[I + 1].second - Start;
    if (Wanted != Class && (Wanted & fcNegative))
      Start.setSignBit();
    Value *Distance =
        B.CreateSub(Wanted == Class ? Magnitude : Raw, B.getInt(Start));
    Value *Inside = B.CreateICmpULT(Distance, B.getInt(Size));
    Result = Result ? B.CreateOr(Result, Inside) : Inside;
  }
  return Result ? Result : B.getFalse();
}

Value *OperationExpander::expandFloatIntrinsic(IntrinsicInst &I,
                                               RTLIB::Libcall Routine) {
  Value *V = I.getOperand(0);
  Type *Ty = V->getType();
  APInt Sign = APInt::getSignMask(Ty->getScalarSizeInBits());
  Intrinsic::ID ID = I.getIntrinsicID();
  switch (ID) {
  case Intrinsic::fabs:
    return B.CreateBitCast(B.CreateAnd(getBits(V), ~Sign), Ty);
  case Intrinsic::copysign: {
    Value *Magnitude = B.CreateAnd(getBits(V), ~Sign);
    return B.CreateBitCast(
        B.CreateOr(Magnitude, B.CreateAnd(getBits(I.getOperand(1)), Sign)), Ty);
  }
  case Intrinsic::fmuladd:
    return B.CreateFAdd(B.CreateFMul(V, I.getOperand(1)), I.getOperand(2));
  case Intrinsic::is_fpclass:
    return expandClassTest(
        V, FPClassTest(cast<ConstantInt>(I.getOperand(1))->getZExtValue()));
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return expandArithmetic(B, I);
  case Intrinsic::convert_from_fp16:
    return B.CreateFPExt(B.CreateBitCast(V, B.getHalfTy()), I.getType());
  case Intrinsic::convert_to_fp16:
    return getBits(B.CreateFPTrunc(V, B.getHalfTy()));
  default:
    break;
  }

  if (isHalf(V))
    return promoteHalf(I);
  Routine = getVariant(Routine, Ty);
  Type *Int = B.getInt32Ty();
  if (ID == Intrinsic::frexp) {
    Value *Slot = createTemporary(F, Int, DL.getABITypeAlign(Int));
    Value *Fraction = call(Routine, Ty, {V, Slot});
    return makePair(I.getType(), Fraction,
                    B.CreateSExtOrTrunc(B.CreateLoad(Int, Slot),
                                        I.getType()->getStructElementType(1)));
  }
  SmallVector<Value *, 3> Args;
  for (Value *Arg : I.args())
    Args.push_back(Arg->getType() == Ty ? Arg : B.CreateSExtOrTrunc(Arg, Int));
  if (I.getType() == Ty)
    return call(Routine, Ty, Args);
  bool IsLongLong = ID == Intrinsic::llround || ID == Intrinsic::llrint;
  Type *Long = IsLongLong ? B.getInt64Ty() : B.getIntPtrTy(DL);
  return B.CreateSExtOrTrunc(call(Routine, Long, Args), I.getType());
}
