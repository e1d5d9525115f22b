// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Conversions between integers and floats, done on their bits: for integers
// that no routine takes, and for bfloat, where going by float would round
// twice.

#include "Prepare.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

/// An IEEE 754 binary format.
struct Format {
  explicit Format(Type *Ty)
      : Bits(Ty->getPrimitiveSizeInBits()),
        Precision(APFloat::semanticsPrecision(Ty->getFltSemantics())),
        Bias(APFloat::semanticsMaxExponent(Ty->getFltSemantics())) {}

  unsigned Bits, Precision, Bias;
};

} // namespace

static Value *convertToFloat(IRBuilderBase &B, Value *V, Type *To,
                             bool Signed) {
  Format F(To);
  unsigned Width =
      alignTo(std::max(V->getType()->getIntegerBitWidth(), F.Bits), 32);
  V = B.CreateIntCast(B.CreateFreeze(V), B.getIntNTy(Width), Signed);
  Value *IsNegative = Signed ? B.CreateIsNeg(V) : B.getFalse();
  if (Signed)
    V = B.CreateSelect(IsNegative, B.CreateNeg(V), V);
  // The extra bit keeps the shift of a zero in range.
  Value *Zeros =
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, B.CreateOr(V, 1), B.getFalse());
  Value *Normal = B.CreateShl(V, Zeros);
  Type *Word = B.getIntNTy(F.Bits);
  Value *Kept = B.CreateLShr(Normal, Width - F.Precision);
  // With the last kept bit in it, a tie exceeds the half if that bit is odd.
  Value *Rest = B.CreateShl(Normal, F.Precision);
  Rest = B.CreateOr(Rest, B.CreateAnd(Kept, 1));
  Value *RoundsUp = B.CreateICmpUGT(Rest, B.getInt(APInt::getSignMask(Width)));

  // The leading one carries into the exponent, as rounding may, up to infinity.
  Value *Exponent =
      B.CreateSub(B.getInt32(Width - 1), B.CreateTrunc(Zeros, B.getInt32Ty()));
  Value *Field = B.CreateAdd(Exponent, B.getInt32(F.Bias - 1));
  Value *Bits = B.CreateShl(B.CreateZExtOrTrunc(Field, Word), F.Precision - 1);
  Bits = B.CreateAdd(Bits, B.CreateTrunc(Kept, Word));
  Bits = B.CreateAdd(Bits, B.CreateZExt(RoundsUp, Word));
  Bits =
      B.CreateSelect(B.CreateICmpUGT(Exponent, B.getInt32(F.Bias)),
                     B.CreateBitCast(ConstantFP::getInfinity(To), Word), Bits);
  Bits = B.CreateSelect(B.CreateIsNull(V), Constant::getNullValue(Word), Bits);
  return B.CreateBitCast(
      B.CreateOr(Bits, B.CreateShl(B.CreateZExt(IsNegative, Word), F.Bits - 1)),
      To);
}

static Value *convertToInteger(IRBuilderBase &B, Value *V, Type *To) {
  Format F(V->getType());
  Type *Wide =
      B.getIntNTy(alignTo(std::max(To->getIntegerBitWidth(), F.Bits), 32));
  unsigned Point = F.Precision - 1;
  Value *Bits = B.CreateBitCast(B.CreateFreeze(V), B.getIntNTy(F.Bits));
  Value *Digits = B.CreateAnd(Bits, APInt::getLowBitsSet(F.Bits, Point));
  Digits = B.CreateZExt(B.CreateOr(Digits, APInt::getOneBitSet(F.Bits, Point)),
                        Wide);
  Value *Field = B.CreateZExtOrTrunc(B.CreateLShr(Bits, Point), B.getInt32Ty());
  Field = B.CreateAnd(Field, 2 * F.Bias + 1);

  // A shift that is out of range is either not chosen, or the result is too.
  Value *Up = B.CreateSub(Field, B.getInt32(F.Bias + Point));
  Value *Raised = B.CreateShl(Digits, B.CreateZExt(Up, Wide));
  Value *Lowered = B.CreateLShr(Digits, B.CreateZExt(B.CreateNeg(Up), Wide));
  Value *Size =
      B.CreateTrunc(B.CreateSelect(B.CreateIsNeg(Up), Lowered, Raised), To);
  Size = B.CreateSelect(B.CreateICmpULT(Field, B.getInt32(F.Bias)),
                        Constant::getNullValue(To), Size);
  Value *Negated = B.CreateNeg(Size);
  return B.CreateSelect(B.CreateIsNeg(Bits), Negated, Size);
}

static bool needsBits(Instruction::CastOps Opcode, Type *From, Type *To) {
  if (Opcode == Instruction::FPToSI || Opcode == Instruction::FPToUI)
    return To->getScalarSizeInBits() > 64;
  return (Opcode == Instruction::SIToFP || Opcode == Instruction::UIToFP) &&
         From->getScalarSizeInBits() >
             (To->getScalarType()->isBFloatTy() ? 24 : 64);
}

bool isel::convertsByBits(const Instruction &I) {
  const auto *Cast = dyn_cast<CastInst>(&I);
  return Cast &&
         needsBits(Cast->getOpcode(), Cast->getSrcTy(), Cast->getDestTy());
}

Value *isel::convert(IRBuilderBase &B, Instruction::CastOps Opcode, Value *V,
                     Type *To) {
  if (!needsBits(Opcode, V->getType(), To))
    return B.CreateCast(Opcode, V, To);
  if (To->isIntegerTy())
    return convertToInteger(B, V, To);
  if (!To->isVectorTy())
    return convertToFloat(B, V, To, Opcode == Instruction::SIToFP);
  Value *Result = PoisonValue::get(To);
  for (unsigned N = 0; N != countMembers(To); ++N) {
    Value *Lane = B.CreateExtractElement(V, B.getInt32(N));
    Result = B.CreateInsertElement(
        Result, convert(B, Opcode, Lane, To->getScalarType()), B.getInt32(N));
  }
  return Result;
}
