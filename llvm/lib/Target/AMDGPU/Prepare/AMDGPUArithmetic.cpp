// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers the arithmetic intrinsics that no row of the table can describe.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace AMDGPU;

/// The instructions read the lowest byte or two.
static Value *widenBytes(IRBuilderBase &B, IntrinsicInst &I, unsigned Opcode) {
  bool IsPair = I.getType()->isVectorTy();
  Value *Low = B.CreateLShr(I.getArgOperand(0), getNumber(I.getArgOperand(1)) %
                                                    4 * (IsPair ? 16 : 8));
  return B.CreateBitCast(
      perform(B, Opcode, IsPair ? B.getInt64Ty() : I.getType(), Low),
      I.getType());
}

/// The instructions write the lowest byte or two, which replace those of the
/// third argument that the fourth names.
static Value *narrowToBytes(IRBuilderBase &B, IntrinsicInst &I,
                            unsigned Opcode) {
  unsigned Bytes = I.getArgOperand(3)->getType()->isIntegerTy(1) ? 2 : 1;
  unsigned Shift = getNumber(I.getArgOperand(3)) % 4 * 8 * Bytes;
  uint32_t Mask = maxUIntN(8 * Bytes) << Shift;
  Value *New =
      perform(B, Opcode, I.getType(), {I.getArgOperand(0), I.getArgOperand(1)});
  return perform(
      B, V_PERM_B32, I.getType(),
      {New, I.getArgOperand(2),
       B.getInt32((0x03020100 & ~Mask) | (0x0504U << Shift & Mask))});
}

static Value *readExponent(IRBuilderBase &B, Value *X, Type *Ty) {
  Type *Real = X->getType();
  Value *Word = perform(B,
                        Real->isHalfTy()    ? V_FREXP_EXP_I16_F16
                        : Real->isFloatTy() ? V_FREXP_EXP_I32_F32
                                            : V_FREXP_EXP_I32_F64,
                        B.getInt32Ty(), X);
  return B.CreateSExtOrTrunc(
      Real->isHalfTy() ? B.CreateTrunc(Word, B.getInt16Ty()) : Word, Ty);
}

static Value *multiply24(IRBuilderBase &B, IntrinsicInst &I, unsigned Low,
                         unsigned High) {
  SmallVector<Value *, 2> Args(I.args()),
      Words = {perform(B, Low, B.getInt32Ty(), Args)};
  if (I.getType()->getIntegerBitWidth() > 32)
    Words.push_back(perform(B, High, B.getInt32Ty(), Args));
  return B.CreateZExtOrTrunc(
      fromWords(B, Words, B.getIntNTy(32 * Words.size())), I.getType());
}

/// A huge divisor is scaled first, since its reciprocal would be denormal.
static Value *divideFast(IRBuilderBase &B, Value *X, Value *Y) {
  Type *Ty = X->getType();
  Value *IsHuge = B.CreateFCmpOGT(B.CreateUnaryIntrinsic(Intrinsic::fabs, Y),
                                  ConstantFP::get(Ty, 0x1p96));
  Value *Scale = B.CreateSelect(IsHuge, ConstantFP::get(Ty, 0x1p-32),
                                ConstantFP::get(Ty, 1));
  return B.CreateFMul(Scale, B.CreateFMul(X, perform(B, V_RCP_F32, Ty,
                                                     B.CreateFMul(Y, Scale))));
}

static Value *clampInverseRoot(IRBuilderBase &B, Value *X) {
  Type *Ty = X->getType();
  APFloat Largest = APFloat::getLargest(Ty->getFltSemantics());
  Value *Root = perform(B,
                        Ty->isHalfTy()    ? V_RSQ_F16
                        : Ty->isFloatTy() ? V_RSQ_F32
                                          : V_RSQ_F64,
                        Ty, X);
  return B.CreateMaxNum(B.CreateMinNum(Root, ConstantFP::get(Ty, Largest)),
                        ConstantFP::get(Ty, neg(Largest)));
}

Value *AMDGPU::lowerArithmetic(IRBuilderBase &B, IntrinsicInst &I,
                               const Chip &C) {
  auto Arg = [&](unsigned Index) { return I.getArgOperand(Index); };
  Type *Ty = I.getType();
  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::amdgcn_sudot4:
  case Intrinsic::amdgcn_sudot8:
    return perform(B, findIntrinsicOpcode(ID), Ty,
                   {Arg(1), Arg(3), Arg(4),
                    B.getInt32(getNumber(Arg(0)) | getNumber(Arg(2)) << 1 |
                               getNumber(Arg(5)) * Clamp)});
  case Intrinsic::amdgcn_div_scale:
    if (Arg(0)->getType()->isHalfTy())
      return nullptr;
    return perform(
        B, Arg(0)->getType()->isFloatTy() ? V_DIV_SCALE_F32 : V_DIV_SCALE_F64,
        Ty,
        {Arg(cast<Constant>(Arg(2))->isOneValue() ? 0 : 1), Arg(1), Arg(0)});
  case Intrinsic::amdgcn_cvt_f32_fp8:
  case Intrinsic::amdgcn_cvt_f32_bf8:
  case Intrinsic::amdgcn_cvt_pk_f32_fp8:
  case Intrinsic::amdgcn_cvt_pk_f32_bf8:
    return widenBytes(B, I, findIntrinsicOpcode(ID));
  case Intrinsic::amdgcn_cvt_pk_fp8_f32:
  case Intrinsic::amdgcn_cvt_pk_bf8_f32:
  case Intrinsic::amdgcn_cvt_sr_fp8_f32:
  case Intrinsic::amdgcn_cvt_sr_bf8_f32:
    return narrowToBytes(B, I, findIntrinsicOpcode(ID));
  case Intrinsic::amdgcn_frexp_exp:
    return Ty->isVectorTy() || Arg(0)->getType()->isBFloatTy()
               ? refuseOn(C, I)
               : readExponent(B, Arg(0), Ty);
  case Intrinsic::amdgcn_mul_i24:
    return multiply24(B, I, V_MUL_I32_I24, V_MUL_HI_I32_I24);
  case Intrinsic::amdgcn_mul_u24:
    return multiply24(B, I, V_MUL_U32_U24, V_MUL_HI_U32_U24);
  case Intrinsic::amdgcn_fdiv_fast:
    return divideFast(B, Arg(0), Arg(1));
  case Intrinsic::amdgcn_rsq_clamp:
    return Ty->isVectorTy() || Ty->isBFloatTy() ? nullptr
                                                : clampInverseRoot(B, Arg(0));
  case Intrinsic::amdgcn_mqsad_u32_u8: {
    SmallVector<Value *, 6> Args = {Arg(0), Arg(1)};
    append_range(Args, toWords(B, Arg(2)));
    Value *Sums =
        perform(B, V_MQSAD_U32_U8, ArrayType::get(B.getInt32Ty(), 4), Args);
    return fromWords(B,
                     map_to_vector(seq(4U),
                                   [&](unsigned Index) {
                                     return B.CreateExtractValue(Sums, Index);
                                   }),
                     Ty);
  }
  default:
    return nullptr;
  }
}
