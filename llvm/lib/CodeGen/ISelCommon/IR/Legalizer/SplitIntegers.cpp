// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives each integer that is not storable a storable form: one i32 or i64 if it
// fits, and a list of i32 words, lowest first, if not. Bits above the width are
// junk. Half and quad floats are integers here, since only loads, stores and
// bitcasts of them are left.

#include "Legalizer.h"
#include "Splitter.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

class IntegerSplitter final : public Splitter {
public:
  using Splitter::Splitter;

private:
  // The only vectors left that are not storable are the masks that a vector
  // unit takes.
  bool needsSplit(Type *Ty) const override {
    return !Ty->isVectorTy() && !TLI.isStorable(Ty);
  }
  Parts splitConstant(Constant *C) override;
  Parts rewrite(Instruction &I) override;

  Parts getExtended(Value *V, bool Signed);
  Value *getFill(const Parts &Digits, bool Signed);
  Parts slice(ArrayRef<Value *> Digits, int64_t Offset, Type *To);
  Parts resize(Value *V, Type *To, bool Signed);
  Parts loadBytes(LoadInst &I);
  void storeBytes(StoreInst &I);
  Parts addOrSubtract(Instruction::BinaryOps Op, const Parts &L,
                      const Parts &R);
  Parts multiply(const Parts &L, const Parts &R);
  Parts shift(BinaryOperator &I);
  Parts shiftByVariable(Parts Words, Value *Amount, Value *Fill, bool Left);
  Value *compare(ICmpInst &I);
};

} // namespace

static unsigned widthOf(Type *Ty) { return Ty->getScalarSizeInBits(); }

static bool isZero(Value *V) {
  return isa<ConstantInt>(V) && cast<ConstantInt>(V)->isZero();
}

static unsigned getPartWidth(Type *Ty) {
  if (Ty->is16bitFPTy())
    return 16;
  return widthOf(Ty) > 32 && widthOf(Ty) <= 64 ? 64 : 32;
}

Splitter::Parts IntegerSplitter::splitConstant(Constant *C) {
  auto *Float = dyn_cast<ConstantFP>(C);
  APInt Bits = Float ? Float->getValue().bitcastToAPInt()
                     : cast<ConstantInt>(C)->getValue();
  unsigned Width = getPartWidth(C->getType());
  Bits = Bits.sext(alignTo(Bits.getBitWidth(), Width));
  Parts Result;
  for (unsigned Offset = 0; Offset != Bits.getBitWidth(); Offset += Width)
    Result.push_back(B.getInt(Bits.extractBits(Width, Offset)));
  return Result;
}

/// The parts of \p V, each at least a word, with no junk.
Splitter::Parts IntegerSplitter::getExtended(Value *V, bool Signed) {
  Parts Result = get(V);
  Value *&Top = Result.back();
  unsigned Bits = widthOf(V->getType());
  if (!needsSplit(V->getType())) {
    Top = B.CreateIntCast(Top, B.getIntNTy(alignTo(Bits, 32)), Signed);
    return Result;
  }
  unsigned Width = widthOf(Top->getType());
  if (unsigned Junk = Result.size() * Width - Bits)
    Top = Signed ? B.CreateAShr(B.CreateShl(Top, Junk), Junk)
                 : B.CreateAnd(Top, APInt::getLowBitsSet(Width, Width - Junk));
  return Result;
}

/// The digit that continues \p Digits upwards.
Value *IntegerSplitter::getFill(const Parts &Digits, bool Signed) {
  Type *Ty = Digits[0]->getType();
  return Signed ? B.CreateAShr(Digits.back(), widthOf(Ty) - 1)
                : Constant::getNullValue(Ty);
}

/// The parts of the value of type \p To that starts at \p Offset in \p Digits.
Splitter::Parts IntegerSplitter::slice(ArrayRef<Value *> Digits, int64_t Offset,
                                       Type *To) {
  unsigned Width = needsSplit(To) ? getPartWidth(To) : widthOf(To);
  Parts Result;
  for (unsigned Bit = 0; Bit < widthOf(To); Bit += Width)
    Result.push_back(extractBits(Digits, Offset + Bit, Width));
  return Result;
}

Splitter::Parts IntegerSplitter::resize(Value *V, Type *To, bool Signed) {
  if (widthOf(To) <= widthOf(V->getType()))
    return slice(get(V), 0, To);
  Parts Digits = getExtended(V, Signed);
  size_t Needed = divideCeil(widthOf(To), widthOf(Digits[0]->getType()));
  if (Needed > Digits.size())
    Digits.resize(Needed, getFill(Digits, Signed));
  return slice(Digits, 0, To);
}

/// The size of the next access, when \p Left bytes remain.
static uint64_t getChunk(uint64_t Left) {
  return std::min<uint64_t>(4, bit_floor(Left));
}

/// Where the chunk lies that starts \p At bytes above the least significant.
static uint64_t getOffset(uint64_t At, uint64_t Size, const DataLayout &DL) {
  return DL.isBigEndian() ? Size - At - getChunk(Size - At) : At;
}

Splitter::Parts IntegerSplitter::loadBytes(LoadInst &I) {
  uint64_t Size = DL.getTypeStoreSize(I.getType());
  Parts Words;
  for (uint64_t At = 0; At != Size; At += getChunk(Size - At)) {
    Value *Chunk = B.CreateZExt(
        load(I, B.getIntNTy(8 * getChunk(Size - At)), getOffset(At, Size, DL)),
        B.getInt32Ty());
    if (At % 4 == 0)
      Words.push_back(Chunk);
    else
      Words.back() = B.CreateOr(Words.back(), B.CreateShl(Chunk, At % 4 * 8));
  }
  return slice(Words, 0, I.getType());
}

void IntegerSplitter::storeBytes(StoreInst &I) {
  Parts Digits = getExtended(I.getValueOperand(), /*Signed=*/false);
  int64_t Size = DL.getTypeStoreSize(I.getValueOperand()->getType());
  for (int64_t At = 0; At != Size; At += getChunk(Size - At))
    store(I, extractBits(Digits, 8 * At, 8 * getChunk(Size - At)),
          getOffset(At, Size, DL));
}

Splitter::Parts IntegerSplitter::addOrSubtract(Instruction::BinaryOps Op,
                                               const Parts &L, const Parts &R) {
  Parts Result;
  // The upper word of each step is its carry: 0, 1 or, for a borrow, -1.
  Value *Carry = nullptr;
  for (auto [X, Y] : zip_equal(L, R)) {
    Value *WideX = B.CreateZExt(X, B.getInt64Ty());
    Value *Sum = B.CreateBinOp(Op, WideX, B.CreateZExt(Y, B.getInt64Ty()));
    if (Carry)
      Sum = B.CreateAdd(Sum, Carry);
    Result.push_back(B.CreateTrunc(Sum, B.getInt32Ty()));
    if (Result.size() != L.size())
      Carry = B.CreateAShr(Sum, 32);
  }
  return Result;
}

Splitter::Parts IntegerSplitter::multiply(const Parts &L, const Parts &R) {
  auto Widen = [&](Value *V) { return B.CreateZExt(V, B.getInt64Ty()); };
  Parts Result(L.size(), B.getInt32(0));
  for (size_t I = 0; I != L.size(); ++I) {
    if (isZero(L[I]))
      continue;
    Value *Carry = B.getInt64(0), *Factor = Widen(L[I]);
    for (size_t J = 0; I + J != L.size(); ++J) {
      Value *Sum = isZero(R[J])
                       ? Carry
                       : B.CreateAdd(B.CreateMul(Factor, Widen(R[J])), Carry);
      if (!isZero(Result[I + J]))
        Sum = B.CreateAdd(Sum, Widen(Result[I + J]));
      Result[I + J] = B.CreateTrunc(Sum, B.getInt32Ty());
      Carry = B.CreateLShr(Sum, 32);
    }
  }
  return Result;
}

Splitter::Parts IntegerSplitter::shiftByVariable(Parts Words, Value *Amount,
                                                 Value *Fill, bool Left) {
  // With the words reversed, a shift to the left also moves them downwards.
  if (Left)
    std::reverse(Words.begin(), Words.end());
  for (size_t Step = 1; Step < Words.size(); Step *= 2) {
    Parts Moved(Words.begin() + Step, Words.end());
    Moved.resize(Words.size(), Fill);
    Words =
        select(B.CreateIsNotNull(B.CreateAnd(Amount, Step * 32)), Moved, Words);
  }
  for (size_t I = 0; I != Words.size(); ++I) {
    Value *Next = I + 1 == Words.size() ? Fill : Words[I + 1];
    Words[I] = Left ? B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::fshl,
                                        {Words[I], Next, Amount})
                    : B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::fshr,
                                        {Next, Words[I], Amount});
  }
  if (Left)
    std::reverse(Words.begin(), Words.end());
  return Words;
}

Splitter::Parts IntegerSplitter::shift(BinaryOperator &I) {
  bool Left = I.getOpcode() == Instruction::Shl;
  bool Signed = I.getOpcode() == Instruction::AShr;
  Parts Words =
      Left ? get(I.getOperand(0)) : getExtended(I.getOperand(0), Signed);
  Value *Amount = getExtended(I.getOperand(1), /*Signed=*/false)[0];
  if (Words.size() == 1)
    return {B.CreateBinOp(I.getOpcode(), Words[0], Amount)};

  Value *Fill = getFill(Words, Signed);
  auto *Known = dyn_cast<ConstantInt>(Amount);
  if (!Known)
    return shiftByVariable(Words, Amount, Fill, Left);
  Words.resize(2 * Words.size(), Fill);
  int64_t By = Known->getZExtValue();
  return slice(Words, Left ? -By : By, I.getType());
}

Value *IntegerSplitter::compare(ICmpInst &I) {
  Parts L = getExtended(I.getOperand(0), I.isSigned());
  Parts R = getExtended(I.getOperand(1), I.isSigned());
  // The highest pair of words that differ decides.
  Value *Result = nullptr;
  for (auto [N, X, Y] : enumerate(L, R)) {
    Value *Here = B.CreateICmp(
        N + 1 == L.size() ? I.getPredicate() : I.getUnsignedPredicate(), X, Y);
    Result = Result ? B.CreateSelect(B.CreateICmpEQ(X, Y), Result, Here) : Here;
  }
  return Result;
}

Splitter::Parts IntegerSplitter::rewrite(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
    return loadBytes(cast<LoadInst>(I));
  case Instruction::Store:
    storeBytes(cast<StoreInst>(I));
    return {};
  case Instruction::BitCast: {
    // Of the two 16-bit floats, a target may have registers for just one.
    Parts Bits = get(I.getOperand(0));
    if (I.getType()->is16bitFPTy())
      Bits[0] = B.CreateBitCast(
          Bits[0], needsSplit(I.getType()) ? B.getInt16Ty() : I.getType());
    return Bits;
  }
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
    return resize(I.getOperand(0), I.getType(), isa<SExtInst>(I));
  case Instruction::ICmp:
    return {compare(cast<ICmpInst>(I))};
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return shift(cast<BinaryOperator>(I));
  default:
    break;
  }
  if (!I.isBinaryOp() || I.isIntDivRem() || !I.getType()->isIntegerTy())
    unexpected(I);

  Instruction::BinaryOps Op = cast<BinaryOperator>(I).getOpcode();
  Parts L = get(I.getOperand(0)), R = get(I.getOperand(1));
  if (L.size() > 1 && !I.isBitwiseLogicOp())
    return Op == Instruction::Mul ? multiply(L, R) : addOrSubtract(Op, L, R);
  // Most words of pieces that are being joined are zero.
  for (auto [X, Y] : zip_equal(L, R))
    if (Op == Instruction::Or && (isZero(X) || isZero(Y)))
      X = isZero(X) ? Y : X;
    else
      X = B.CreateBinOp(Op, X, Y);
  return L;
}

void isel::splitIntegers(Function &F, const CommonTargetLowering &TLI) {
  IntegerSplitter(F, TLI).run();
}
