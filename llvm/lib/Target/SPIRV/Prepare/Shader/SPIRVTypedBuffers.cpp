// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Declares a buffer with its members, for the tools that reflect, if each
// access can be followed to one of them. The path comes from the offset that
// the IR has, since the two layouts have the same members.

#include "Prepare/Shader/SPIRVLogicalMemory.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::SPIRV;

/// In a constant buffer, each element of an array but the last is padded.
/// Returns the type that spaces them, and their number.
static std::pair<Type *, uint64_t> matchArray(Type *Ty) {
  if (Ty->isArrayTy())
    return {Ty->getArrayElementType(), Ty->getArrayNumElements()};
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return {Vector->getElementType(), Vector->getNumElements()};
  ArrayRef<Type *> Parts = Ty->subtypes();
  if (Parts.size() != 2 || !Parts[0]->isArrayTy())
    return {};
  ArrayRef<Type *> Padded = Parts[0]->getArrayElementType()->subtypes();
  if (Padded.size() != 2 || Padded[0] != Parts[1] || !isPadding(Padded[1]))
    return {};
  return {Parts[0]->getArrayElementType(), Parts[0]->getArrayNumElements() + 1};
}

static Type *getUnpadded(Type *Whole, Type *Element) {
  return Whole->isStructTy() ? Element->getStructElementType(0) : Element;
}

namespace {

/// Vulkan aligns a vector to its size, and all that holds one likewise. Where
/// HLSL does not, the vector is declared as an array.
struct Declarer {
  Type *declare(Type *Ty, Align Grain);
  Type *declareStruct(StructType *Ty, Align Grain, ArrayRef<StringRef> Names,
                      bool IsBlock);

  BufferLayout &Layout;
  const DataLayout &DL;
  bool IsUniform;
};

} // namespace

/// Null if Vulkan has no such layout.
Type *Declarer::declare(Type *Ty, Align Grain) {
  if (Ty->isVectorTy() && isValueType(Ty, /*IsShader=*/true) &&
      Ty->getScalarSizeInBits() >= 32 &&
      (IsUniform || Grain >= DL.getABITypeAlign(Ty)))
    return Ty;
  if (auto [Element, Length] = matchArray(Ty); Element) {
    uint64_t Stride = Layout.getSize(Element);
    Type *Declared =
        declare(getUnpadded(Ty, Element), commonAlignment(Grain, Stride));
    return Declared && Length && (!IsUniform || Stride % 16 == 0)
               ? getLaidArray(Declared, Length, Stride)
               : nullptr;
  }
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    StringRef Name = Struct->isLiteral() ? "" : Struct->getName();
    Name.consume_front("struct.");
    return declareStruct(Struct, commonAlignment(Grain, Layout.getSize(Ty)),
                         Name, /*IsBlock=*/false);
  }
  // Narrower members would ask more of the device than words do.
  return isValueType(Ty, /*IsShader=*/true) && Ty->getScalarSizeInBits() >= 32
             ? Ty
             : nullptr;
}

Type *Declarer::declareStruct(StructType *Ty, Align Grain,
                              ArrayRef<StringRef> Names, bool IsBlock) {
  SmallVector<Type *, 8> Members;
  SmallVector<unsigned, 8> Offsets;
  for (auto [Member, Offset] :
       zip_equal(Ty->elements(), Layout.getOffsets(Ty))) {
    if (isPadding(Member) && IsUniform)
      continue;
    Type *Declared = declare(Member, commonAlignment(Grain, Offset));
    // There an aggregate starts a row of 16 bytes, and has its last to itself.
    if (!Declared || (IsUniform && Offset % 16 &&
                      (Declared->isTargetExtTy() ||
                       (!Members.empty() && Members.back()->isTargetExtTy()))))
      return nullptr;
    Members.push_back(Declared);
    Offsets.push_back(Offset);
  }
  return Members.empty() ? nullptr
                         : getLaidStruct(Ty->getContext(), Names, Members,
                                         Offsets, IsBlock);
}

/// Null if the buffer can only be words.
GlobalVariable *LogicalMemory::getTyped(GlobalVariable &Buffer) {
  auto [Found, IsNew] = Variables.try_emplace(&Buffer);
  if (!IsNew)
    return Found->second;
  unsigned Space = Buffer.getAddressSpace();
  Type *Element = getBufferElement(Buffer), *Block = nullptr;
  BufferLayout &Layout = getLayout(&Buffer);
  Declarer Types = {Layout, B.DL, Space == UniformSpace};
  SmallVector<StringRef, 8> Names = getBufferNames(Buffer);
  if (Space != BufferSpace)
    Block = Types.declareStruct(cast<StructType>(Element), Align(32), Names,
                                /*IsBlock=*/true);
  else if (Type *Declared = Types.declare(
               Element, commonAlignment(Align(32), Layout.getSize(Element))))
    Block = getLaidStruct(B.getContext(), Names,
                          getLaidArray(Declared, 0, Layout.getSize(Element)), 0,
                          /*IsBlock=*/true);
  if (!Block)
    return nullptr;
  if (Buffer.getValueType()->isArrayTy())
    Block = ArrayType::get(Block, Buffer.getValueType()->getArrayNumElements());
  auto *Typed = new GlobalVariable(B.M, Block, false,
                                   GlobalValue::ExternalLinkage, nullptr, "",
                                   nullptr, GlobalValue::NotThreadLocal, Space);
  Typed->copyMetadata(&Buffer, 0);
  return Found->second = Typed;
}

/// Adds \p V to a sum of products and a constant.
static bool decompose(Value *V,
                      SmallVectorImpl<std::pair<Value *, uint32_t>> &Terms,
                      uint32_t &Fixed) {
  using namespace PatternMatch;
  Value *L = nullptr, *R = nullptr;
  uint64_t Number = 0;
  if (match(V, m_Add(m_Value(L), m_Value(R))))
    return decompose(L, Terms, Fixed) && decompose(R, Terms, Fixed);
  if (match(V, m_ConstantInt(Number)))
    Fixed += Number;
  else if (match(V, m_Mul(m_Value(L), m_ConstantInt(Number))) &&
           !match(L, m_ZExtOrSExtOrSelf(m_TruncOrSelf(m_Freeze(m_Value())))))
    Terms.emplace_back(L, Number);
  else
    return false;
  return true;
}

/// The scalar that starts \p Byte past \p Offset. It has no type if that is not
/// sure, and is void if it is padding.
LogicalMemory::Leaf LogicalMemory::findLeaf(GlobalVariable &Buffer,
                                            Value *Offset, unsigned Byte) {
  SmallVector<std::pair<Value *, uint32_t>, 4> Terms;
  uint32_t Fixed = Byte;
  if (!decompose(Offset, Terms, Fixed) || int32_t(Fixed) < 0)
    return {};
  Leaf Found;
  Type *Ty = getBufferElement(Buffer);
  if (Buffer.getAddressSpace() == BufferSpace) {
    Found.Path.push_back({{nullptr, 0}});
    Ty = ArrayType::get(Ty, UINT32_MAX);
  }
  auto Padding = [&] {
    return Leaf{{}, Terms.empty() ? B.getVoidTy() : nullptr};
  };
  for (bool IsOuter = true; Ty->isAggregateType() || Ty->isVectorTy();
       IsOuter = false) {
    auto [Element, Length] = matchArray(Ty);
    if (!Element) {
      const StructLayout &Own = *B.DL.getStructLayout(cast<StructType>(Ty));
      if (Fixed >= Own.getSizeInBytes())
        return Padding();
      unsigned Index = Own.getElementContainingOffset(Fixed);
      Found.Path.push_back(
          {{nullptr,
            Index - count_if(Ty->subtypes().take_front(Index), isPadding)}});
      Fixed -= Own.getElementOffset(Index);
      Ty = Ty->getStructElementType(Index);
      if (isPadding(Ty))
        return Padding();
      continue;
    }
    uint32_t Stride = B.DL.getTypeAllocSize(Element), First = Fixed / Stride;
    if (First >= Length)
      return Padding();
    auto &Sum = Found.Path.emplace_back();
    for (auto [V, Factor] : Terms)
      if (Factor % Stride == 0)
        Sum.emplace_back(V, Factor / Stride);
    // An index from the middle of a member may be a neighbour's, less a
    // constant.
    if (!IsOuter && First && !Sum.empty())
      return {};
    erase_if(Terms,
             [&](const auto &Term) { return Term.second % Stride == 0; });
    Sum.emplace_back(nullptr, First);
    Fixed %= Stride;
    Ty = getUnpadded(Ty, Element);
  }
  if (Fixed >= B.DL.getTypeAllocSize(Ty))
    return Padding();
  Found.Ty = Terms.empty() && !Fixed ? Ty : nullptr;
  return Found;
}

/// The size of the pieces in which \p I is tried.
static unsigned getPieceSize(Instruction &I, Type *First) {
  unsigned Lane = I.isAtomic() ? 4
                               : I.getDataLayout().getTypeStoreSize(
                                     getLoadStoreType(&I)->getScalarType());
  return First && !First->isVoidTy()
             ? std::min(Lane, First->getScalarSizeInBits() / 8)
             : Lane;
}

bool LogicalMemory::reachesLeaves(Instruction &I, GlobalVariable &Buffer,
                                  Value *Offset) {
  if (!getTyped(Buffer))
    return false;
  Type *First = findLeaf(Buffer, Offset, 0).Ty;
  if (I.isAtomic())
    return First == Word &&
           (isa<LoadInst>(I) ? &I : I.getOperand(!isa<StoreInst>(I)))
                   ->getType() == Word;
  unsigned Size = getPieceSize(I, First);
  for (unsigned Byte = 0; Byte < B.DL.getTypeStoreSize(getLoadStoreType(&I));
       Byte += Size)
    if (Type *Ty = findLeaf(Buffer, Offset, Byte).Ty;
        !Ty || (!Ty->isVoidTy() && Ty->getScalarSizeInBits() != 8 * Size))
      return false;
  return true;
}

Value *LogicalMemory::accessLeaves(Instruction &I, GlobalVariable &Buffer,
                                   const Place &At) {
  GlobalVariable *Typed = getTyped(Buffer);
  if (!Typed->hasName())
    Typed->takeName(&Buffer);
  auto Reach = [&](const Leaf &Own) {
    SmallVector<Value *, 4> Path;
    for (const auto &Terms : Own.Path) {
      Value *Sum = nullptr;
      for (auto [V, Factor] : Terms) {
        Value *Term = !V            ? B.getInt32(Factor)
                      : Factor == 1 ? V
                                    : B.CreateMul(V, B.getInt32(Factor));
        Sum = !Sum ? Term : Factor ? B.CreateAdd(Sum, Term) : Sum;
      }
      Path.push_back(Sum);
    }
    return createChain(Typed, At, Path, Own.Ty);
  };
  Leaf First = findLeaf(Buffer, At.Offset, 0);
  if (I.isAtomic()) {
    Instruction *Copy = I.clone();
    Copy->setOperand(isa<StoreInst>(I), Reach(First));
    return B.Insert(Copy);
  }
  // As markers, since GlobalISel would not keep a float's type.
  unsigned Size = getPieceSize(I, First.Ty);
  return accessInPieces(
      B, I, Size, [&](unsigned Byte, Value *Piece) -> Value * {
        Leaf Own = findLeaf(Buffer, At.Offset, Byte);
        Type *Bits = B.getIntNTy(8 * Size);
        if (Own.Ty->isVoidTy())
          return Constant::getNullValue(Bits);
        Inputs Operands = {B.typed(Reach(Own), Own.Ty)};
        if (Piece)
          Operands.push_back(
              B.CreateBitCast(B.CreateTrunc(Piece, Bits), Own.Ty));
        if (I.isVolatile())
          Operands.push_back(MemoryVolatile);
        return Piece ? B.mark(OpStore, B.getVoidTy(), Operands)
                     : B.CreateBitCast(B.mark(OpLoad, Own.Ty, Operands), Bits);
      });
}
