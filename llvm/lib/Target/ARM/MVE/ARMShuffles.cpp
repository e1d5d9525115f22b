// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Single lanes, and shuffles. MVE moves little within a register, so most
// shuffles gather their bytes from the stack.

#include "MVE/ARMVectorLowering.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace llvm::ARM;

/// The type in which a selector moves a lane of \p V.
static Type *getLaneType(Value *V) {
  Packing Pack = pack(V);
  Type *Lane = V->getType()->getScalarType();
  return Pack.Bits >= 32 && !Lane->isPointerTy()
             ? Lane
             : Type::getIntNTy(V->getContext(), Pack.Width);
}

bool VectorLowering::lowerExtract(ExtractElementInst &I) {
  const auto *Index = dyn_cast<ConstantInt>(I.getIndexOperand());
  Value *Vector = I.getVectorOperand();
  if (!Index || Index->uge(pack(Vector).Lanes) || !B.isDefined(Vector))
    return false;
  Held Place = B.get(Vector);
  unsigned Lane = Index->getZExtValue(), Count = 128 / Place.Width;
  Value *Reg = Place.Regs[Lane / Count];
  if (pack(Vector).isMask())
    return replace(I,
                   B.fromWord(B.CreateLShr(Reg, Lane % Count * Place.Width / 8),
                              I.getType()));
  Value *Scalar =
      B.CreateExtractElement(B.view(Reg, getLaneType(Vector)), Lane % Count);
  return replace(I, Scalar->getType() == I.getType()
                        ? Scalar
                        : B.fromWord(B.toWord(Scalar), I.getType()));
}

bool VectorLowering::lowerInsert(InsertElementInst &I) {
  const auto *Index = dyn_cast<ConstantInt>(I.getOperand(2));
  Packing Pack = pack(&I);
  if (!Index || Index->uge(Pack.Lanes) || Pack.isMask())
    return false;
  Registers Regs = B.get(I.getOperand(0)).Regs;
  unsigned Lane = Index->getZExtValue(), Count = 128 / Pack.Width;
  Value *&Reg = Regs[Lane / Count], *Scalar = I.getOperand(1);
  Type *Ty = getLaneType(&I);
  if (Scalar->getType() != Ty)
    Scalar = B.fromWord(B.toWord(Scalar), Ty);
  // Folded to words, a lane without a value would spoil its neighbours.
  Value *Others = isa<UndefValue>(Reg) && isa<Constant>(Scalar)
                      ? Constant::getNullValue(B.RegisterTy)
                      : Reg;
  if (!isa<UndefValue>(Scalar))
    Reg = B.CreateBitCast(
        B.CreateInsertElement(B.view(Others, Ty), Scalar, Lane % Count),
        B.RegisterTy);
  return define(I, Regs);
}

/// The register with these \p Bytes of \p Sources, or null if it needs memory.
Value *VectorLowering::permuteOne(ArrayRef<Value *> Sources,
                                  ArrayRef<int> Bytes) {
  const int *Known = find_if(Bytes, [](int Byte) { return Byte >= 0; });
  if (Known == Bytes.end())
    return PoisonValue::get(B.RegisterTy);
  auto Matches = [&](auto From) {
    return all_of(enumerate(Bytes), [&](auto Byte) {
      return Byte.value() < 0 || Byte.value() == From(int(Byte.index()));
    });
  };
  Value *First = Sources[*Known / 16];
  int Start = *Known & ~15,
      Flipped = (*Known ^ int(Known - Bytes.begin())) & 15;
  if (Matches([&](int Byte) { return Start + (Byte ^ Flipped); })) {
    if (!Flipped)
      return First;
    if (isShiftedMask_32(Flipped) && Flipped < 8)
      return B.op(findMember(Flipped >= 4   ? Family::qVREV64
                             : Flipped >= 2 ? Family::qVREV32
                                            : Family::qVREV16,
                             8 << countr_zero(unsigned(Flipped))),
                  First);
  }
  for (int Size : {1, 2, 4})
    if (Matches([&](int Byte) { return (*Known & -Size) + Byte % Size; }))
      return B.splat(
          B.toWord(B.CreateExtractElement(B.view(First, B.getIntNTy(8 * Size)),
                                          *Known % 16 / Size)),
          8 * Size);

  // Words are registers of their own.
  SmallVector<int, 4> Words(4, -1);
  for (auto [Index, Byte] : enumerate(Bytes))
    if (Byte >= 0)
      Words[Index / 4] = Byte / 4;
  if (!Matches([&](int Byte) { return 4 * Words[Byte / 4] + Byte % 4; }))
    return nullptr;
  Value *Result = PoisonValue::get(FixedVectorType::get(B.getFloatTy(), 4));
  for (auto [Index, Word] : enumerate(Words))
    if (Word >= 0)
      Result = B.CreateInsertElement(
          Result,
          B.CreateExtractElement(B.view(Sources[Word / 4], B.getFloatTy()),
                                 Word % 4),
          Index);
  return B.CreateBitCast(Result, B.RegisterTy);
}

bool VectorLowering::lowerShuffle(ShuffleVectorInst &I) {
  Packing From = pack(I.getOperand(0)), To = pack(&I);
  if (Value *Scalar =
          To.Width == 64 && !To.isMask() ? nullptr : getSplatValue(&I))
    return define(I, To.isMask()
                         ? Registers{B.CreateSExt(Scalar, B.getInt32Ty())}
                         : Registers(To.countRegisters(),
                                     B.splat(B.toWord(Scalar), To.Width)));
  if (To.isMask())
    return false;

  // Only the registers that are read become sources.
  Registers All = B.get(I.getOperand(0)).Regs, Sources;
  All.append(B.get(I.getOperand(1)).Regs);
  SmallVector<int, 16> Bytes;
  for (int Lane : I.getShuffleMask()) {
    unsigned Place = std::max(Lane, 0) * From.Width / 8;
    Value *Source = All[Place / 16];
    bool IsFree = Lane < 0 || isa<UndefValue>(Source);
    if (!IsFree && !is_contained(Sources, Source))
      Sources.push_back(Source);
    for (unsigned Byte = 0; Byte != To.Width / 8; ++Byte)
      Bytes.push_back(IsFree || Byte >= To.Bits / 8
                          ? -1
                          : int((find(Sources, Source) - Sources.begin()) * 16 +
                                Place % 16 + Byte));
  }
  Registers Regs;
  for (unsigned Index = 0; Index != To.countRegisters(); ++Index)
    Regs.push_back(
        permuteOne(Sources, ArrayRef(Bytes).slice(16 * size_t(Index), 16)));
  return define(I,
                is_contained(Regs, nullptr) ? B.permute(Sources, Bytes) : Regs);
}
