// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Formulas for integer division and integer intrinsics, at any width.

#include "../Prepare.h"
#include "Legalizer.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace llvm::isel;

static unsigned widthOf(const Value *V) {
  return V->getType()->getIntegerBitWidth();
}

/// A quotient by shifts or by multiplication, or null if there is none.
Value *OperationExpander::divideByConstant(Value *X, const APInt &Divisor,
                                           bool Signed) {
  auto MultiplyHigh = [&](Value *V, const APInt &Factor) {
    Value *Product =
        B.CreateMul(B.CreateIntCast(V, B.getInt64Ty(), Signed),
                    B.CreateIntCast(B.getInt(Factor), B.getInt64Ty(), Signed));
    return B.CreateTrunc(B.CreateLShr(Product, 32), V->getType());
  };
  if (widthOf(X) != 32 ||
      TLI.getOperationAction(ISD::MUL, MVT::i64) == TargetLowering::LibCall)
    return isel::divideByConstant(B, X, Divisor, Signed, nullptr);
  return isel::divideByConstant(B, X, Divisor, Signed, MultiplyHigh);
}

Value *OperationExpander::expandDivision(BinaryOperator &I) {
  Instruction::BinaryOps Op = I.getOpcode();
  bool Signed = Op == Instruction::SDiv || Op == Instruction::SRem;
  bool IsRem = Op == Instruction::SRem || Op == Instruction::URem;
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  Type *Ty = I.getType();
  unsigned Bits = widthOf(&I);

  if (isLegal(TLI.InstructionOpcodeToISD(Op), Ty) &&
      TLI.isIntDivCheap(EVT::getEVT(Ty), F.getAttributes()))
    return nullptr;
  if (Bits < 64 && Bits != 32) {
    Type *Wide = B.getIntNTy(alignTo(Bits, 32));
    Value *WideL = B.CreateIntCast(L, Wide, Signed);
    return B.CreateTrunc(
        B.CreateBinOp(Op, WideL, B.CreateIntCast(R, Wide, Signed)), Ty);
  }
  auto *Divisor = dyn_cast<ConstantInt>(R);
  Value *Quotient =
      Divisor ? divideByConstant(L, Divisor->getValue(), Signed) : nullptr;
  if (!Quotient && isLegal(Signed ? ISD::SDIV : ISD::UDIV, Ty)) {
    if (!IsRem)
      return nullptr;
    Quotient = Signed ? B.CreateSDiv(L, R) : B.CreateUDiv(L, R);
  }
  if (Quotient)
    return IsRem ? B.CreateSub(L, B.CreateMul(Quotient, R)) : Quotient;

  if (Bits > 64) {
    // Upstream's loop replaces and erases the instruction itself.
    Rescan = true;
    IsRem ? expandRemainder(&I) : llvm::expandDivision(&I);
    return nullptr;
  }
  if (RTLIB::Libcall Both = getDivRemLibcall(Signed, Bits);
      IsRem && TLI.getLibcallName(Both))
    return B.CreateExtractValue(call(Both, StructType::get(Ty, Ty), {L, R}), 1);
  static constexpr RTLIB::Libcall Routines[2][2][2] = {
      {{RTLIB::UDIV_I32, RTLIB::UDIV_I64}, {RTLIB::SDIV_I32, RTLIB::SDIV_I64}},
      {{RTLIB::UREM_I32, RTLIB::UREM_I64}, {RTLIB::SREM_I32, RTLIB::SREM_I64}}};
  return call(Routines[IsRem][Signed][Bits == 64], Ty, {L, R});
}

static Value *countOnesInWord(IRBuilderBase &B, Value *V) {
  V = B.CreateSub(V, B.CreateAnd(B.CreateLShr(V, 1), 0x55555555));
  Value *Odd = B.CreateAnd(B.CreateLShr(V, 2), 0x33333333);
  V = B.CreateAdd(B.CreateAnd(V, 0x33333333), Odd);
  V = B.CreateAnd(B.CreateAdd(V, B.CreateLShr(V, 4)), 0x0f0f0f0f);
  return B.CreateLShr(B.CreateMul(V, B.getInt32(0x01010101)), 24);
}

static SmallVector<Value *, 4> getWords(IRBuilderBase &B, Value *V) {
  SmallVector<Value *, 4> Words;
  for (unsigned Bit = 0; Bit < widthOf(V); Bit += 32)
    Words.push_back(
        B.CreateZExtOrTrunc(Bit ? B.CreateLShr(V, Bit) : V, B.getInt32Ty()));
  return Words;
}

Value *OperationExpander::expandBitCount(Intrinsic::ID ID, Value *V) {
  unsigned Bits = widthOf(V);
  auto Count = [&](Intrinsic::ID Kind, Value *X) {
    return Kind == Intrinsic::ctpop
               ? B.CreateUnaryIntrinsic(Kind, X)
               : B.CreateBinaryIntrinsic(Kind, X, B.getFalse());
  };
  if (ID == Intrinsic::cttz) {
    if (isLegal(ISD::BITREVERSE, B.getInt32Ty()))
      return Count(Intrinsic::ctlz,
                   B.CreateUnaryIntrinsic(Intrinsic::bitreverse, V));
    Value *Below = B.CreateSub(V, B.getIntN(Bits, 1));
    Below = B.CreateAnd(B.CreateNot(V), Below);
    if (isLegal(ISD::CTLZ, V->getType()) && !isLegal(ISD::CTPOP, V->getType()))
      return B.CreateSub(B.getIntN(Bits, Bits), Count(Intrinsic::ctlz, Below));
    return Count(Intrinsic::ctpop, Below);
  }
  if (Bits == 32) {
    if (ID == Intrinsic::ctpop)
      return countOnesInWord(B, V);
    for (unsigned Shift = 1; Shift != 32; Shift *= 2)
      V = B.CreateOr(V, B.CreateLShr(V, Shift));
    return Count(Intrinsic::ctpop, B.CreateNot(V));
  }

  Value *Total = nullptr;
  for (Value *Word : getWords(B, V)) {
    Value *Part = Count(ID, Word);
    // Leading zeros of the lower words count only below a word of zeros.
    if (Total && ID == Intrinsic::ctlz)
      Total = B.CreateSelect(B.CreateIsNull(Word), Total, B.getInt32(0));
    Total = Total ? B.CreateAdd(Part, Total) : Part;
  }
  if (ID == Intrinsic::ctlz && Bits % 32)
    Total = B.CreateSub(Total, B.getInt32(32 - Bits % 32));
  return B.CreateZExtOrTrunc(Total, V->getType());
}

Value *OperationExpander::expandReversal(Intrinsic::ID ID, Value *V) {
  unsigned Bits = widthOf(V);
  if (Bits == 32) {
    unsigned Last = ID == Intrinsic::bswap ? 8 : 1;
    for (unsigned Step = 16; Step >= Last; Step /= 2) {
      APInt Low = APInt::getSplat(32, APInt::getLowBitsSet(2 * Step, Step));
      Value *Up = B.CreateShl(B.CreateAnd(V, Low), Step);
      V = B.CreateOr(Up, B.CreateAnd(B.CreateLShr(V, Step), Low));
    }
    return V;
  }
  unsigned Padded = alignTo(Bits, 32);
  Value *Result = nullptr;
  for (Value *Word : getWords(B, V)) {
    Word = B.CreateZExt(B.CreateUnaryIntrinsic(ID, Word), B.getIntNTy(Padded));
    Result = Result ? B.CreateOr(B.CreateShl(Result, 32), Word) : Word;
  }
  if (Padded != Bits)
    Result = B.CreateLShr(Result, Padded - Bits);
  return B.CreateTrunc(Result, V->getType());
}

/// A selector sees a funnel shift only as a rotation to the right.
Value *OperationExpander::expandRotation(IntrinsicInst &I) {
  Value *V = I.getOperand(0), *By = I.getOperand(2);
  if (V != I.getOperand(1) || !isLegal(ISD::ROTR, I.getType()))
    return expandArithmetic(B, I);
  if (I.getIntrinsicID() == Intrinsic::fshr)
    return nullptr;
  By = B.CreateNeg(By);
  if (isa<ConstantInt>(By))
    By = B.CreateAnd(By, widthOf(V) - 1);
  return B.CreateIntrinsic(I.getType(), Intrinsic::fshr, {V, V, By});
}

std::pair<Value *, Value *>
OperationExpander::computeOverflow(Instruction::BinaryOps Op, bool Signed,
                                   Value *L, Value *R) {
  if (Op == Instruction::Mul) {
    Type *Wide = B.getIntNTy(alignTo(2 * widthOf(L), 32));
    Value *WideL = B.CreateIntCast(L, Wide, Signed);
    Value *Exact = B.CreateMul(WideL, B.CreateIntCast(R, Wide, Signed));
    Value *Result = B.CreateTrunc(Exact, L->getType());
    return {Result,
            B.CreateICmpNE(B.CreateIntCast(Result, Wide, Signed), Exact)};
  }
  Value *Result = B.CreateBinOp(Op, L, R);
  if (Op == Instruction::Shl)
    return {Result, B.CreateICmpNE(L, Signed ? B.CreateAShr(Result, R)
                                             : B.CreateLShr(Result, R))};
  if (!Signed)
    return {Result, Op == Instruction::Add ? B.CreateICmpULT(Result, L)
                                           : B.CreateICmpULT(L, R)};
  Value *Flipped = B.CreateXor(Result, L);
  Value *Against = B.CreateXor(Op == Instruction::Add ? Result : L, R);
  return {Result, B.CreateIsNeg(B.CreateAnd(Flipped, Against))};
}

Value *OperationExpander::saturate(Instruction::BinaryOps Op, bool Signed,
                                   Value *L, Value *R) {
  unsigned Bits = widthOf(L);
  auto [Result, Overflow] = computeOverflow(Op, Signed, L, R);
  // A signed result overflows towards the sign of the left operand.
  Value *Limit = Signed ? B.CreateXor(B.CreateAShr(L, Bits - 1),
                                      APInt::getSignedMaxValue(Bits))
                 : Op == Instruction::Sub ? B.getIntN(Bits, 0)
                                          : B.getInt(APInt::getAllOnes(Bits));
  return B.CreateSelect(Overflow, Limit, Result);
}

Value *OperationExpander::expandIntegerIntrinsic(IntrinsicInst &I) {
  Value *L = I.getOperand(0);
  if (auto *Checked = dyn_cast<WithOverflowInst>(&I)) {
    auto [Result, Overflow] = computeOverflow(
        Checked->getBinaryOp(), Checked->isSigned(), L, I.getOperand(1));
    return makePair(I.getType(), Result, Overflow);
  }
  if (auto *Saturating = dyn_cast<SaturatingInst>(&I))
    return saturate(Saturating->getBinaryOp(), Saturating->isSigned(), L,
                    I.getOperand(1));
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return B.CreateSelect(
        B.CreateICmp(MinMax->getPredicate(), L, I.getOperand(1)), L,
        I.getOperand(1));

  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::abs: {
    if (widthOf(L) < 32 && isLegal(ISD::ABS, B.getInt32Ty()))
      return B.CreateTrunc(
          B.CreateBinaryIntrinsic(ID, B.CreateSExt(L, B.getInt32Ty()),
                                  B.getFalse()),
          L->getType());
    Value *Sign = B.CreateAShr(L, widthOf(L) - 1);
    return B.CreateSub(B.CreateXor(L, Sign), Sign);
  }
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::ctpop:
    return expandBitCount(ID, L);
  case Intrinsic::bswap:
  case Intrinsic::bitreverse:
    return expandReversal(ID, L);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return expandRotation(I);
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return saturate(Instruction::Shl, ID == Intrinsic::sshl_sat, L,
                    I.getOperand(1));
  default:
    report_fatal_error("no formula for " + I.getCalledFunction()->getName());
  }
}
