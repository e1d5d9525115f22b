// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers the intrinsics of the matrix cores. Their matrices are words like any
// others until the finisher joins them.

#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUEncoding.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace AMDGPU;

/// Doubles stay whole, since nothing would put their halves together again.
static Type *getPartType(IRBuilderBase &B, Type *Ty) {
  return Ty->getScalarType()->isDoubleTy() ? B.getDoubleTy() : B.getInt32Ty();
}

static SmallVector<Value *, 8> toParts(IRBuilderBase &B, Value *V) {
  if (!V->getType()->getScalarType()->isDoubleTy())
    return toWords(B, V);
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  if (!Vector)
    return {V};
  return map_to_vector<8>(seq(Vector->getNumElements()), [&](unsigned I) {
    return B.CreateExtractElement(V, I);
  });
}

static Value *performForParts(IRBuilderBase &B, unsigned Opcode, Type *Ty,
                              ArrayRef<Value *> Args) {
  Type *Part = getPartType(B, Ty);
  unsigned Count =
      Ty->getPrimitiveSizeInBits() / Part->getPrimitiveSizeInBits();
  Value *Parts = perform(B, Opcode, ArrayType::get(Part, Count), Args);
  Value *Whole = PoisonValue::get(FixedVectorType::get(Part, Count));
  for (unsigned I = 0; I != Count; ++I)
    Whole = B.CreateInsertElement(Whole, B.CreateExtractValue(Parts, I), I);
  return B.CreateBitCast(Whole, Ty);
}

static unsigned getWords(const Type *Ty) {
  return Ty->getPrimitiveSizeInBits() / 32;
}

/// The booleans of integers say whether A and B have signs, and whether to
/// clamp. That of a 16-bit sum says which half of its words it is in.
static unsigned getModifiers(ArrayRef<unsigned> Flags) {
  if (Flags.size() == 3)
    return Flags[0] * Negate | Flags[1] * Negate << 1 | Flags[2] * Clamp;
  return !Flags.empty() && Flags[0] ? HighForLow << 2 : 0;
}

static Value *lowerProduct(IRBuilderBase &B, IntrinsicInst &I,
                           const Matrix &Shape, const Chip &C) {
  SmallVector<Value *, 6> Given;
  SmallVector<unsigned, 3> Flags;
  for (Use &Arg : I.args()) {
    if (Arg->getType()->isIntegerTy(1) &&
        I.paramHasAttr(Arg.getOperandNo(), Attribute::ImmArg))
      Flags.push_back(getNumber(Arg));
    else
      Given.push_back(Arg);
  }
  SmallVector<Value *, 64> Args;
  for (unsigned Operand : {Matrix::A, Matrix::B, Matrix::C}) {
    Value *Own = Given[Operand - Matrix::A];
    if (getWords(Own->getType()) != Shape.countWords(Operand, C))
      return refuseOn(C, I, "in a wave of " + utostr(C.WaveSize) + ",");
    Args.push_back(B.getInt32(getWords(Own->getType())));
    append_range(Args, toParts(B, Own));
  }
  if (C.Gen == GFX12 && Flags.size() == 1 && Flags[0])
    return refuseOn(C, I, "the high half of");
  if (Shape.IsSparse)
    Args.push_back(toWords(B, Given[3])[0]);
  // cbsz, abid and blgp have three, four and three bits.
  for (auto [Index, Option] : enumerate(drop_begin(Given, 3 + Shape.IsSparse)))
    Args.push_back(B.getInt32(getNumber(Option) & (Index == 1 ? 15 : 7)));
  if (C.Gen != GFX9)
    Args.push_back(B.getInt32(getModifiers(Flags)));
  return performForParts(B, Shape.MatrixOpcode, I.getType(), Args);
}

Value *AMDGPU::lowerMatrixIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                                    const AMDGPUSubtarget &ST) {
  const Chip &C = ST.getChip();
  const isel::IntrinsicRow *Row =
      ST.getTargetLowering()->getIntrinsics().find(I);
  if (!Row)
    return nullptr;
  if (const Matrix *Shape = findMatrix(Row->Opcode))
    return lowerProduct(B, I, *Shape, C);
  if (Row->Opcode != GLOBAL_LOAD_TR_B64 && Row->Opcode != GLOBAL_LOAD_TR_B128)
    return nullptr;
  if (getWords(I.getType()) * C.WaveSize !=
      getMoreWords(getDesc(Row->Opcode)) * 32)
    return refuseOn(C, I, "in a wave of " + utostr(C.WaveSize) + ",");
  return performForParts(B, Row->Opcode, I.getType(), I.getArgOperand(0));
}
