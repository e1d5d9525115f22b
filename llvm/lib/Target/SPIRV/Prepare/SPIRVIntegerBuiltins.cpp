// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Bit fields, and dot products of bytes. Both are plain arithmetic, which every
// runtime takes, unless the module may have the instruction for a product.

#include "Prepare/SPIRVBuiltins.h"

using namespace llvm;
using namespace llvm::SPIRV;

Value *BuiltinCall::lowerBits() {
  size_t Count = Name == "bit_reverse" ? 1 : Name == "bitfield_insert" ? 4 : 3;
  if (Args.size() != Count || !Ty->isIntOrIntVectorTy() ||
      Args[0]->getType() != Ty)
    return nullptr;
  if (Count == 1)
    return B.CreateUnaryIntrinsic(Intrinsic::bitreverse, Args[0]);
  auto Amount = [&](Value *Bits) {
    return B.spread(B.CreateZExtOrTrunc(Bits, Ty->getScalarType()), Ty);
  };
  Value *Offset = Amount(Args[Count - 2]), *Field = nullptr;
  Value *Spare =
      Amount(B.CreateSub(B.getInt32(Ty->getScalarSizeInBits()), Args.back()));
  if (Count == 4) {
    Value *Mask =
        B.CreateShl(B.CreateLShr(Constant::getAllOnesValue(Ty), Spare), Offset);
    Value *Changed = B.CreateXor(Args[0], B.CreateShl(Args[1], Offset));
    Field = B.CreateXor(Args[0], B.CreateAnd(Changed, Mask));
  } else {
    Value *AtTop = B.CreateShl(Args[0], B.CreateSub(Spare, Offset));
    Field = Name.ends_with("_signed") ? B.CreateAShr(AtTop, Spare)
                                      : B.CreateLShr(AtTop, Spare);
  }
  // A field of no bits would be a shift by all of them.
  return B.CreateSelect(B.CreateIsNull(Args.back()),
                        Count == 4 ? Args[0] : Constant::getNullValue(Ty),
                        Field);
}

Value *BuiltinCall::lowerPackedDot() {
  bool Accumulates = Name.contains("acc_sat");
  Type *Bytes = FixedVectorType::get(B.getInt8Ty(), 4);
  if (Args.size() != 2U + Accumulates || !Ty->isIntegerTy(32) ||
      Args[0]->getType() != Args[1]->getType() ||
      !is_contained({Bytes, Ty}, Args[0]->getType()) ||
      (Args[0]->getType() == Ty) != Name.contains("packed"))
    return nullptr;
  // A mangled name spells its second vector only if that is of the other kind.
  StringRef Signs = Name.split("packed_").second;
  bool LeftIsSigned = Signs.empty() ? Proto.IsSigned : Signs[0] == 's';
  bool RightIsSigned =
      Signs.empty()
          ? LeftIsSigned ==
                (Call.getCalledFunction()->getName().count("Dv4_") == 1)
          : Signs[1] == 's';
  Value *L = Args[0], *R = Args[1];
  if (RightIsSigned && !LeftIsSigned) {
    std::swap(L, R);
    std::swap(LeftIsSigned, RightIsSigned);
  }

  if (prefers(CapabilityDotProductKHR, B.Target) && !B.IsShader) {
    constexpr unsigned Opcodes[][2] = {{OpUDotKHR, OpUDotAccSatKHR},
                                       {OpSUDotKHR, OpSUDotAccSatKHR},
                                       {OpSDotKHR, OpSDotAccSatKHR}};
    Inputs Operands = {B.CreateBitCast(L, Ty), B.CreateBitCast(R, Ty)};
    append_range(Operands, drop_begin(Args, 2));
    Operands.append({PackedPackedVectorFormat4x8BitKHR,
                     CapabilityDotProductInput4x8BitPackedKHR});
    return B.mark(Opcodes[LeftIsSigned + RightIsSigned][Accumulates], Ty,
                  Operands);
  }
  Type *Words = Bytes->getWithNewType(Ty);
  L = B.CreateIntCast(B.CreateBitCast(L, Bytes), Words, LeftIsSigned);
  R = B.CreateIntCast(B.CreateBitCast(R, Bytes), Words, RightIsSigned);
  Value *Sum = B.CreateAddReduce(B.CreateMul(L, R));
  return Accumulates
             ? B.CreateBinaryIntrinsic(LeftIsSigned ? Intrinsic::sadd_sat
                                                    : Intrinsic::uadd_sat,
                                       Sum, Args[2])
             : Sum;
}
