// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Measures types as HLSL does, and translates offsets. An offset that is known
// but for its element's index costs nothing at run time.

#include "Prepare/Shader/SPIRVBufferLayout.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::SPIRV;

BufferLayout::Shape BufferLayout::measureStruct(StructType *Ty) {
  Shape Whole;
  Whole.Alignment = Align(Rows && !Ty->isLiteral() ? 16 : 1);
  for (auto [Index, Member] : enumerate(Ty->elements())) {
    const Shape &Part = measure(Member);
    // A struct that is not packed has chosen its alignments.
    Align Alignment =
        Ty->isPacked() ? Part.Alignment
                       : std::max(Part.Alignment, DL.getABITypeAlign(Member));
    uint64_t Start = Whole.Members.emplace_back(alignTo(Whole.Size, Alignment));
    // The IR's padding may complete a row that is complete here.
    bool IsFull = Rows && isPadding(Member) && Start % 16 == 0;
    Whole.Size = Start + (IsFull ? alignDown(Part.Size, 16) : Part.Size);
    Whole.Grain = std::min(Whole.Grain, Part.Grain);
    Whole.Alignment = std::max(Whole.Alignment, Alignment);
    Whole.Agrees &=
        Part.Agrees && Start == DL.getStructLayout(Ty)->getElementOffset(Index);
  }
  Whole.Size = alignTo(Whole.Size, Whole.Alignment);
  return Whole;
}

const BufferLayout::Shape &BufferLayout::measure(Type *Ty) {
  if (auto Known = Shapes.find(Ty); Known != Shapes.end())
    return *Known->second;
  Shape New;
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    New = measureStruct(Struct);
  } else if (Ty->isArrayTy()) {
    New = measure(Ty->getArrayElementType());
    New.Size *= Ty->getArrayNumElements();
    New.Agrees |= New.Size == 0;
  } else {
    New.Alignment = DL.getABITypeAlign(Ty->getScalarType());
    New.Size = alignTo(DL.getTypeStoreSize(Ty), New.Alignment);
    New.Grain = std::min(New.Grain, New.Alignment.value());
  }
  New.Agrees &= New.Size == DL.getTypeAllocSize(Ty);
  return *(Shapes[Ty] = std::make_unique<Shape>(std::move(New)));
}

/// The quotient and the remainder.
static std::pair<Value *, Value *> divide(IRBuilderBase &B, Value *Offset,
                                          uint32_t Stride) {
  using namespace PatternMatch;
  Value *Rest = Offset, *Index = nullptr;
  int64_t Fixed = 0;
  for (ConstantInt *Term = nullptr;
       match(Rest, m_Add(m_Value(Index), m_ConstantInt(Term))); Rest = Index)
    Fixed += Term->getSExtValue();
  if (Fixed >= 0 && Fixed < Stride &&
      match(Rest, m_Mul(m_Value(Index), m_SpecificInt(Stride))))
    return {Index, B.getInt32(Fixed)};
  return {B.CreateUDiv(Offset, B.getInt32(Stride)),
          B.CreateURem(Offset, B.getInt32(Stride))};
}

BufferLayout::Position BufferLayout::findInArray(Type *Element, Value *Offset) {
  auto [Index, Within] = divide(B, Offset, DL.getTypeAllocSize(Element));
  Position Inner = find(Element, Within);
  return {B.CreateAdd(B.CreateMul(Index, B.getInt32(measure(Element).Size)),
                      Inner.Offset),
          Inner.Exists};
}

BufferLayout::Position
BufferLayout::findInMember(StructType *Ty, unsigned Index, Value *Offset) {
  Type *Member = Ty->getElementType(Index);
  Value *Within = B.CreateSub(
      Offset, B.getInt32(DL.getStructLayout(Ty)->getElementOffset(Index)));
  Position Inner = find(Member, Within);
  return {B.CreateAdd(Inner.Offset, B.getInt32(measure(Ty).Members[Index])),
          B.CreateAnd(
              B.CreateICmpULT(Within, B.getInt32(DL.getTypeAllocSize(Member))),
              Inner.Exists)};
}

BufferLayout::Position BufferLayout::find(Type *Ty, Value *Offset) {
  if (agrees(Ty))
    return {Offset, B.getTrue()};
  if (Ty->isArrayTy())
    return findInArray(Ty->getArrayElementType(), Offset);
  auto *Struct = dyn_cast<StructType>(Ty);
  if (!Struct)
    return {Offset, B.CreateICmpULT(Offset, B.getInt32(measure(Ty).Size))};
  if (auto *Known = dyn_cast<ConstantInt>(Offset))
    return findInMember(Struct,
                        DL.getStructLayout(Struct)->getElementContainingOffset(
                            Known->getZExtValue()),
                        Offset);
  Position Found = findInMember(Struct, 0, Offset);
  for (unsigned Index = 1; Index != Struct->getNumElements(); ++Index) {
    Position Next = findInMember(Struct, Index, Offset);
    Found = {B.CreateSelect(Next.Exists, Next.Offset, Found.Offset),
             B.CreateOr(Next.Exists, Found.Exists)};
  }
  return Found;
}

BufferLayout::Position BufferLayout::translate(Type *Element, Value *Offset) {
  Position Found = findInArray(Element, Offset);
  // Padding may be read, so it gets a place that every buffer has.
  if (Found.Exists != B.getTrue())
    Found.Offset = B.CreateSelect(Found.Exists, Found.Offset, B.getInt32(0));
  return Found;
}
