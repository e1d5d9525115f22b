// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The math, integer, common, geometric and relational functions, conversions,
// and vector loads and stores.

#include "Prepare/SPIRVBuiltins.h"

using namespace llvm;
using namespace llvm::SPIRV;

static EnumerantId findExtended(const Twine &Name) {
  SmallString<32> Storage;
  StringRef Text = Name.toStringRef(Storage);
  const EnumerantInfo *Found = lookupEnumerantByName("CL_", Text);
  return Found && Found->Name == Text ? Found->Self : NoEnumerant;
}

/// Removes a suffix such as _rte.
static EnumerantId consumeRounding(StringRef &Name) {
  auto [Stem, Suffix] = Name.rsplit('_');
  const EnumerantInfo *Found = lookupEnumerantByName("Rounding", Suffix);
  if (!Found)
    return NoEnumerant;
  Name = Stem;
  return Found->Self;
}

Value *BuiltinCall::lowerByName() {
  if (Args.empty() || !Proto.Element)
    return nullptr;
  if (Name.starts_with("convert_"))
    return lowerConversion();
  if (Name.starts_with("vload") || Name.starts_with("vstore"))
    return lowerVectorAccess();
  return lowerExtended(NoEnumerant);
}

Value *BuiltinCall::lowerExtended(EnumerantId ForFloats) {
  if (!Proto.Element || Ty->isVoidTy() || Args[0]->getType() != Proto.Element)
    return nullptr;
  bool OfFloats = Proto.Element->isFPOrFPVectorTy();
  EnumerantId Which = OfFloats
                          ? ForFloats
                          : findExtended((Proto.IsSigned ? "s_" : "u_") + Name);
  if (Which == NoEnumerant)
    Which = findExtended(Name);
  if (Which == NoEnumerant)
    return nullptr;
  // A program may overload a name for the other kind of number.
  unsigned Number = lookupEnumerant(Which)->Value;
  bool IsForFloats =
      Number <= lookupEnumerant(CL_fast_normalize)->Value && Which != CL_nan;
  if (Number < lookupEnumerant(CL_shuffle)->Value && IsForFloats != OfFloats)
    return nullptr;

  Type *Written = is_contained({CL_frexp, CL_lgamma_r, CL_remquo}, Which)
                      ? Ty->getWithNewType(B.getInt32Ty())
                      : Ty;
  Inputs Operands;
  for (Value *Arg : Args)
    Operands.push_back(Arg->getType()->isPointerTy() ? B.typed(Arg, Written)
                                                     : B.spread(Arg, Ty));
  return B.markExtended(Which, Ty, Operands);
}

/// Clamps the integer \p V to the range of the result.
Value *BuiltinCall::saturate(Value *V, bool ToSigned) {
  unsigned From = V->getType()->getScalarSizeInBits(),
           To = Ty->getScalarSizeInBits();
  auto Limit = [&](Intrinsic::ID Kind, const APInt &Bound) {
    V = B.CreateBinaryIntrinsic(Kind, V, ConstantInt::get(V->getType(), Bound));
  };
  if (Proto.IsSigned && !ToSigned)
    Limit(Intrinsic::smax, APInt(From, 0));
  else if (Proto.IsSigned && To < From)
    Limit(Intrinsic::smax, APInt::getSignedMinValue(To).sext(From));
  if (To - ToSigned < From - Proto.IsSigned)
    Limit(Proto.IsSigned ? Intrinsic::smin : Intrinsic::umin,
          APInt::getLowBitsSet(From, To - ToSigned));
  return V;
}

Value *BuiltinCall::lowerConversion() {
  EnumerantId Rounding = consumeRounding(Name);
  bool Saturates = Name.consume_back("_sat");
  Name = Name.drop_front(strlen("convert_")).rtrim("0123456789");
  bool ToSigned = !Name.consume_front("u");
  Value *V = Args[0];
  if (!is_contained({"char", "short", "int", "long", "half", "float", "double"},
                    Name) ||
      V->getType() != Proto.Element ||
      V->getType()->getWithNewType(Ty->getScalarType()) != Ty)
    return nullptr;
  bool FromFloat = V->getType()->isFPOrFPVectorTy();
  if (Ty->isIntOrIntVectorTy() && !FromFloat)
    return B.CreateIntCast(Saturates ? saturate(V, ToSigned) : V, Ty,
                           Proto.IsSigned);

  if (Ty->isIntOrIntVectorTy()) {
    if (Rounding != NoEnumerant && Rounding != RoundingRTZ)
      V = B.markExtended(Rounding == RoundingRTE   ? CL_rint
                         : Rounding == RoundingRTP ? CL_ceil
                                                   : CL_floor,
                         V->getType(), {V});
    if (Saturates)
      return B.mark(ToSigned ? OpConvertFToS : OpConvertFToU, Ty, {V},
                    {DecorationSaturatedConversion});
    return ToSigned ? B.CreateFPToSI(V, Ty) : B.CreateFPToUI(V, Ty);
  }

  bool IsExact = FromFloat && V->getType()->getScalarSizeInBits() <=
                                  Ty->getScalarSizeInBits();
  if (Rounding != NoEnumerant && Rounding != RoundingRTE && !IsExact)
    return B.mark(FromFloat        ? OpFConvert
                  : Proto.IsSigned ? OpConvertSToF
                                   : OpConvertUToF,
                  Ty, {V}, {DecorationFPRoundingMode, Rounding});
  if (FromFloat)
    return B.CreateFPCast(V, Ty);
  return Proto.IsSigned ? B.CreateSIToFP(V, Ty) : B.CreateUIToFP(V, Ty);
}

Value *BuiltinCall::lowerVectorAccess() {
  EnumerantId Rounding = consumeRounding(Name);
  bool IsLoad = Name.starts_with("vload");
  StringRef Stem = Name.rtrim("0123456789");
  Type *Data = IsLoad ? Ty : Args[0]->getType();
  auto *Vector = dyn_cast<FixedVectorType>(Data);
  // A scalar has no alignment of its own to promise.
  if (!Vector && Stem.ends_with("a_half"))
    Stem = IsLoad ? "vload_half" : "vstore_half";
  EnumerantId Which = findExtended(Stem + (Vector ? "n" : "") +
                                   (Rounding == NoEnumerant ? "" : "_r"));
  if (Which == NoEnumerant || !Args.back()->getType()->isPointerTy())
    return nullptr;

  Inputs Operands(Args.begin(), Args.end());
  Operands.back() =
      B.typed(Args.back(),
              Stem.ends_with("half") ? B.getHalfTy() : Data->getScalarType());
  if (IsLoad && Vector)
    Operands.push_back(Input::number(Vector->getNumElements()));
  if (Rounding != NoEnumerant)
    Operands.push_back(Rounding);
  return B.markExtended(Which, Ty, Operands);
}

// True is 1 in a scalar, and -1 in a lane.
Value *BuiltinCall::lowerRelation(Value *Holds) {
  return B.CreateIntCast(Holds, Ty, Ty->isVectorTy());
}

Value *BuiltinCall::lowerReduction(unsigned Opcode) {
  if (!Args[0]->getType()->isIntOrIntVectorTy() || !Ty->isIntegerTy())
    return nullptr;
  Value *Signs = B.CreateIsNeg(Args[0]);
  return lowerRelation(Signs->getType()->isVectorTy()
                           ? B.mark(Opcode, B.getInt1Ty(), {Signs})
                           : Signs);
}
