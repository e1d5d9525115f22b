// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns LLVM's math intrinsics into extended instructions, or into formulas on
// them where a set has a gap.

#include "Prepare/SPIRVPrepare.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

struct Row {
  Intrinsic::ID ID;
  EnumerantId Kernel, Shader;
};

/// Lowers an intrinsic at a type that SPIR-V has.
class MathLowering {
public:
  MathLowering(MarkerBuilder &B, Intrinsic::ID ID, Type *Ty,
               ArrayRef<Value *> Args)
      : B(B), ID(ID), Ty(Ty), Args(Args) {}

  /// Null if the instruction set has no way.
  Value *lower();

private:
  Value *call(Intrinsic::ID Other, ArrayRef<Value *> Operands) {
    return MathLowering(B, Other, Operands[0]->getType(), Operands).lower();
  }
  Value *lowerFromTable();
  Value *lowerForShader();
  Value *getExponent();
  Value *fuse();

  MarkerBuilder &B;
  Intrinsic::ID ID;
  Type *Ty;
  ArrayRef<Value *> Args;
};

} // namespace

static const Row *findRow(Intrinsic::ID ID) {
  namespace I = Intrinsic;
  static constexpr Row Table[] = {{I::acos, CL_acos, GLSLAcos},
                                  {I::asin, CL_asin, GLSLAsin},
                                  {I::atan, CL_atan, GLSLAtan},
                                  {I::ceil, CL_ceil, GLSLCeil},
                                  {I::cos, CL_cos, GLSLCos},
                                  {I::cosh, CL_cosh, GLSLCosh},
                                  {I::exp, CL_exp, GLSLExp},
                                  {I::exp10, CL_exp10, NoEnumerant},
                                  {I::exp2, CL_exp2, GLSLExp2},
                                  {I::fabs, CL_fabs, GLSLFAbs},
                                  {I::floor, CL_floor, GLSLFloor},
                                  {I::fma, CL_fma, NoEnumerant},
                                  {I::fmuladd, CL_mad, GLSLFma},
                                  {I::ldexp, CL_ldexp, GLSLLdexp},
                                  {I::log, CL_log, GLSLLog},
                                  {I::log10, CL_log10, NoEnumerant},
                                  {I::log2, CL_log2, GLSLLog2},
                                  {I::maxnum, CL_fmax, GLSLNMax},
                                  {I::minnum, CL_fmin, GLSLNMin},
                                  {I::nearbyint, CL_rint, GLSLRoundEven},
                                  {I::pow, CL_pow, GLSLPow},
                                  {I::powi, CL_pown, NoEnumerant},
                                  {I::rint, CL_rint, GLSLRoundEven},
                                  {I::round, CL_round, NoEnumerant},
                                  {I::roundeven, CL_rint, GLSLRoundEven},
                                  {I::sin, CL_sin, GLSLSin},
                                  {I::sinh, CL_sinh, GLSLSinh},
                                  {I::sqrt, CL_sqrt, GLSLSqrt},
                                  {I::tan, CL_tan, GLSLTan},
                                  {I::tanh, CL_tanh, GLSLTanh},
                                  {I::trunc, CL_trunc, GLSLTrunc},
                                  {I::abs, CL_s_abs, GLSLSAbs},
                                  {I::smax, CL_s_max, GLSLSMax},
                                  {I::smin, CL_s_min, GLSLSMin},
                                  {I::umax, CL_u_max, GLSLUMax},
                                  {I::umin, CL_u_min, GLSLUMin},
                                  {I::ctlz, CL_clz, NoEnumerant},
                                  {I::cttz, CL_ctz, NoEnumerant},

                                  {I::sadd_sat, CL_s_add_sat, NoEnumerant},
                                  {I::ssub_sat, CL_s_sub_sat, NoEnumerant},
                                  {I::uadd_sat, CL_u_add_sat, NoEnumerant},
                                  {I::usub_sat, CL_u_sub_sat, NoEnumerant}};
  const Row *Found = find_if(Table, [&](const Row &R) { return R.ID == ID; });
  return Found == std::end(Table) ? nullptr : Found;
}

/// An exponent, as an i32 in each lane. Beyond that range, all are alike.
Value *MathLowering::getExponent() {
  Value *N = Args[1];
  if (N->getType()->getScalarSizeInBits() > 32) {
    for (auto [Beyond, Bound] : {std::pair(CmpInst::ICMP_SGT, INT32_MAX),
                                 {CmpInst::ICMP_SLT, INT32_MIN}}) {
      Value *Limit = ConstantInt::getSigned(N->getType(), Bound);
      N = B.CreateSelect(B.CreateICmp(Beyond, N, Limit), Limit, N);
    }
  }
  return B.spread(B.CreateSExtOrTrunc(N, N->getType()->getWithNewBitWidth(32)),
                  Ty);
}

Value *MathLowering::lowerFromTable() {
  const Row *Found = findRow(ID);
  EnumerantId Which = !Found       ? NoEnumerant
                      : B.IsShader ? Found->Shader
                                   : Found->Kernel;
  if (Which == NoEnumerant)
    return nullptr;
  // GLSL's trigonometric and exponential instructions take no doubles.
  if (unsigned Number = lookupEnumerant(Which)->Value;
      B.IsShader && Ty->getScalarType()->isDoubleTy() &&
      Number >= lookupEnumerant(GLSLSin)->Value &&
      Number <= lookupEnumerant(GLSLLog2)->Value)
    return nullptr;
  Inputs Operands(Args.begin(), Args.end());
  if (ID == Intrinsic::ldexp || ID == Intrinsic::powi)
    Operands.back() = getExponent();
  else if (Args.back()->getType() != Ty)
    // A flag that makes some results poison.
    Operands.pop_back();
  return B.markExtended(Which, Ty, Operands);
}

/// GLSL's Fma may round its product. In a type twice as wide the product is
/// exact, and a sum that is rounded to odd can be rounded again without harm.
Value *MathLowering::fuse() {
  unsigned Bits = 2 * Ty->getScalarSizeInBits();
  if (Bits > 64)
    return nullptr;
  Type *Wide =
           Ty->getWithNewType(Bits == 64 ? B.getDoubleTy() : B.getFloatTy()),
       *Integer = Ty->getWithNewType(B.getIntNTy(Bits));
  Value *L = B.CreateFPExt(Args[0], Wide), *R = B.CreateFPExt(Args[1], Wide),
        *Addend = B.CreateFPExt(Args[2], Wide);
  Value *Product = B.CreateFMul(L, R), *Sum = B.CreateFAdd(Product, Addend);
  // Knuth's sum of two gives what that rounding lost.
  Value *Added = B.CreateFSub(Sum, Product);
  Value *Lost = B.CreateFSub(Product, B.CreateFSub(Sum, Added));
  Lost = B.CreateFAdd(Lost, B.CreateFSub(Addend, Added));
  Value *Raw = B.CreateBitCast(Sum, Integer);
  Value *WentOutwards =
      B.CreateLShr(B.CreateXor(Raw, B.CreateBitCast(Lost, Integer)), Bits - 1);
  Value *Odd = B.CreateOr(B.CreateSub(Raw, WentOutwards), 1);
  Raw =
      B.CreateSelect(B.CreateFCmpONE(Lost, ConstantFP::get(Wide, 0)), Odd, Raw);
  return B.CreateFPTrunc(B.CreateBitCast(Raw, Wide), Ty);
}

Value *MathLowering::lowerForShader() {
  Value *X = Args[0];
  auto Number = [&](double Value) { return ConstantFP::get(Ty, Value); };
  switch (ID) {
  case Intrinsic::fma:
    return fuse();
  case Intrinsic::log10: {
    Value *Binary = call(Intrinsic::log2, X);
    return Binary ? B.CreateFMul(Binary, Number(numbers::ln2 / numbers::ln10))
                  : nullptr;
  }
  case Intrinsic::exp10:
    return call(Intrinsic::exp2,
                B.CreateFMul(X, Number(numbers::ln10 / numbers::ln2)));
  case Intrinsic::round: {
    // GLSL's Round may take a half either way.
    Value *Whole = call(Intrinsic::trunc, X);
    Value *IsFar = B.CreateFCmpOGE(
        call(Intrinsic::fabs, B.CreateFSub(X, Whole)), Number(0.5));
    return B.CreateSelect(
        IsFar, B.CreateFAdd(Whole, B.markExtended(GLSLFSign, Ty, {X})), Whole);
  }
  case Intrinsic::powi: {
    // GLSL's Pow takes neither a negative base nor zero to the zeroth.
    Value *N = getExponent(), *Size = call(Intrinsic::fabs, X);
    Size = call(Intrinsic::pow, {Size, B.CreateSIToFP(N, Ty)});
    if (!Size)
      return nullptr;
    Value *IsOdd = B.CreateTrunc(N, CmpInst::makeCmpResultType(Ty));
    Value *IsNegative = B.CreateAnd(IsOdd, B.CreateFCmpOLT(X, Number(0)));
    Size = B.CreateSelect(IsNegative, B.CreateFNeg(Size), Size);
    return B.CreateSelect(B.CreateIsNull(N), Number(1), Size);
  }

  case Intrinsic::bitreverse:
    return Ty->isIntOrIntVectorTy(32) ? B.mark(OpBitReverse, Ty, {X}) : nullptr;
  default:
    return nullptr;
  }
}

Value *MathLowering::lower() {
  if (Value *Result = lowerFromTable())
    return Result;
  switch (ID) {
  case Intrinsic::lround:
  case Intrinsic::llround:
    return B.CreateFPToSI(call(Intrinsic::round, Args), Ty);
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return B.CreateFPToSI(call(Intrinsic::rint, Args), Ty);
  case Intrinsic::copysign: {
    // OpenCL's function may change a NaN, and GLSL has none.
    APInt Sign = APInt::getSignMask(Ty->getScalarSizeInBits());
    Type *Bits = Ty->getWithNewType(B.getIntNTy(Sign.getBitWidth()));
    Value *Size = B.CreateAnd(B.CreateBitCast(Args[0], Bits), ~Sign);
    return B.CreateBitCast(
        B.CreateOr(Size, B.CreateAnd(B.CreateBitCast(Args[1], Bits), Sign)),
        Ty);
  }
  case Intrinsic::convert_from_fp16:
    return B.CreateFPExt(B.CreateBitCast(Args[0], B.getHalfTy()), Ty);
  case Intrinsic::convert_to_fp16:
    return B.CreateBitCast(B.CreateFPTrunc(Args[0], B.getHalfTy()), Ty);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    if (B.IsShader || Args[0] != Args[1])
      return nullptr;
    return B.markExtended(
        CL_rotate, Ty,
        {Args[0], ID == Intrinsic::fshl ? Args[2] : B.CreateNeg(Args[2])});
  default:
    return B.IsShader ? lowerForShader() : nullptr;
  }
}

/// Applies \p Lower to each lane of a vector that SPIR-V lacks.
static Value *
lowerLanes(MarkerBuilder &B, Type *Ty, ArrayRef<Value *> Args,
           function_ref<Value *(Type *, ArrayRef<Value *>)> Lower) {
  auto *Vector = dyn_cast<FixedVectorType>(Args[0]->getType());
  if (!Vector || isValueType(Vector, B.IsShader))
    return Lower(Ty, Args);
  Value *Result = Constant::getNullValue(Ty);
  for (unsigned I = 0; I != Vector->getNumElements(); ++I) {
    SmallVector<Value *, 3> Lanes;
    for (Value *Arg : Args)
      Lanes.push_back(Arg->getType()->isVectorTy()
                          ? B.CreateExtractElement(Arg, B.getInt32(I))
                          : Arg);
    Value *Lane = Lower(Ty->getScalarType(), Lanes);
    if (!Lane)
      return nullptr;
    Result = B.CreateInsertElement(Result, Lane, B.getInt32(I));
  }
  return Result;
}

/// The instruction writes its exponent to memory, and each half of the pair
/// comes from an instruction of its own.
static Value *lowerFrexp(MarkerBuilder &B, IntrinsicInst &I) {
  Value *Pair = PoisonValue::get(I.getType());
  for (auto [Index, Half] : enumerate(I.getType()->subtypes())) {
    auto Lower = [&, IsExponent = Index](Type *Ty, ArrayRef<Value *> Args) {
      Type *Exponent = Ty->getWithNewType(B.getInt32Ty());
      Value *Slot = B.createVariable(Exponent);
      Value *Fraction = B.markExtended(
          CL_frexp, Args[0]->getType(),
          {Args[0], {Slot, getTypedPointer(Exponent, StorageFunction)}});
      return IsExponent ? B.CreateSExtOrTrunc(B.CreateLoad(Exponent, Slot), Ty)
                        : Fraction;
    };
    Pair = B.CreateInsertValue(
        Pair, lowerLanes(B, Half, I.getArgOperand(0), Lower), Index);
  }
  return Pair;
}

/// SelectionDAG would call fmax or fmin for each lane.
static Value *reduceToExtreme(MarkerBuilder &B, Intrinsic::ID Pick,
                              Value *Vector) {
  Value *Result = B.CreateExtractElement(Vector, B.getInt32(0));
  for (unsigned I = 1,
                E = cast<FixedVectorType>(Vector->getType())->getNumElements();
       I != E; ++I)
    Result =
        MathLowering(B, Pick, Result->getType(),
                     {Result, B.CreateExtractElement(Vector, B.getInt32(I))})
            .lower();
  return Result;
}

Value *SPIRV::lowerRemainder(MarkerBuilder &B, Instruction &I) {
  return lowerLanes(B, I.getType(), {I.getOperand(0), I.getOperand(1)},
                    [&](Type *Ty, ArrayRef<Value *> Args) {
                      return B.markExtended(CL_fmod, Ty, {Args[0], Args[1]});
                    });
}

void SPIRV::forbidContraction(MarkerBuilder &B, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    unsigned Opcode = I.getOpcode() == Instruction::FAdd   ? OpFAdd
                      : I.getOpcode() == Instruction::FSub ? OpFSub
                      : I.getOpcode() == Instruction::FMul ? OpFMul
                      : I.getOpcode() == Instruction::FDiv ? OpFDiv
                                                           : 0;
    if (!Opcode || I.hasAllowContract() || I.hasAllowReassoc())
      continue;
    B.SetInsertPoint(&I);
    replace(I, B.mark(Opcode, I.getType(), {I.getOperand(0), I.getOperand(1)},
                      {DecorationNoContraction}));
  }
}

Value *SPIRV::lowerMathIntrinsic(MarkerBuilder &B, IntrinsicInst &I,
                                 bool &Missing) {
  Intrinsic::ID ID = I.getIntrinsicID();
  if (ID == Intrinsic::fma && B.IsShader &&
      (I.hasAllowReassoc() || I.hasApproxFunc()))
    ID = Intrinsic::fmuladd;
  if (ID == Intrinsic::frexp) {
    Missing = B.IsShader;
    return Missing ? nullptr : lowerFrexp(B, I);
  }
  if (ID == Intrinsic::vector_reduce_fmax ||
      ID == Intrinsic::vector_reduce_fmin)
    return reduceToExtreme(B,
                           ID == Intrinsic::vector_reduce_fmax
                               ? Intrinsic::maxnum
                               : Intrinsic::minnum,
                           I.getArgOperand(0));
  if (I.arg_empty() || I.getType()->isVoidTy())
    return nullptr;
  // The legalizers have a formula for every integer operation.
  Type *First = I.getArgOperand(0)->getType();
  if (!First->isFPOrFPVectorTy() &&
      (!isValueType(First, B.IsShader) || First->isIntOrIntVectorTy(1)))
    return nullptr;
  if (First->isVectorTy() && !I.getType()->isVectorTy())
    return nullptr;
  Value *Result = lowerLanes(B, I.getType(), SmallVector<Value *, 3>(I.args()),
                             [&](Type *Ty, ArrayRef<Value *> Args) {
                               return MathLowering(B, ID, Ty, Args).lower();
                             });
  Missing = !Result && First->isFPOrFPVectorTy() && findRow(ID);
  return Result;
}
