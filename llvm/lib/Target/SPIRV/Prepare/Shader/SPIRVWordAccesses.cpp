// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Declares an object as an array of words, which any access can reach, and
// takes accesses apart into those.

#include "Prepare/Shader/SPIRVLogicalMemory.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::SPIRV;

static ArrayType *getWordArray(LLVMContext &Context, uint64_t Bytes) {
  return ArrayType::get(Type::getInt32Ty(Context),
                        std::max<uint64_t>(divideCeil(Bytes, 4), 1));
}

GlobalVariable *LogicalMemory::createWords(GlobalVariable &Variable) {
  Constant *Old = Variable.hasInitializer()
                      ? Variable.getInitializer()
                      : PoisonValue::get(Variable.getValueType());
  ArrayType *Ty =
      getWordArray(B.getContext(), B.DL.getTypeAllocSize(Old->getType()));
  bool IsShared = Variable.getAddressSpace() == LocalSpace;
  Constant *New = Constant::getNullValue(Ty);
  if (isa<UndefValue>(Old)) {
    New = PoisonValue::get(Ty);
  } else if (!Old->isNullValue()) {
    SmallVector<uint32_t, 16> Words;
    for (uint64_t Index = 0; Index != Ty->getNumElements(); ++Index) {
      Constant *Read =
          ConstantFoldLoadFromConst(Old, Word, APInt(64, 4 * Index), B.DL);
      if (!isa_and_nonnull<ConstantInt, UndefValue>(Read) || IsShared)
        Obstacle = "an initializer that holds an address, or is for work-group "
                   "memory,";
      auto *Known = dyn_cast_or_null<ConstantInt>(Read);
      Words.push_back(Known ? Known->getZExtValue() : 0);
    }
    New = ConstantDataArray::get(B.getContext(), Words);
  }
  auto *Result = new GlobalVariable(
      B.M, Ty, false, GlobalValue::InternalLinkage, New, "", nullptr,
      GlobalValue::NotThreadLocal, IsShared ? LocalSpace : PrivateSpace);
  Result->takeName(&Variable);
  return Result;
}

/// The variable that holds \p Object.
Value *LogicalMemory::getWords(Value *Object) {
  if (auto *Alloca = dyn_cast<AllocaInst>(Object)) {
    Value *&Words = Locals[Alloca];
    if (!Words)
      Words = B.createVariable(
          getWordArray(B.getContext(), *Alloca->getAllocationSize(B.DL)));
    return Words;
  }
  auto *Variable = cast<GlobalVariable>(Object);
  if (getBufferElement(*Variable) || Variable->getValueType()->isTargetExtTy())
    return Variable;
  if (!Variable->hasInitializer() && Variable->getAddressSpace() != LocalSpace)
    Obstacle = "an undefined variable";
  if (Variable->getAddressSpace() == GlobalSpace && !Variable->isConstant() &&
      isKernel(F))
    Obstacle = "a global variable that lasts from one kernel to the next";
  if (!Obstacle.empty())
    return nullptr;
  GlobalVariable *&Words = Variables[Variable];
  return Words ? Words : Words = createWords(*Variable);
}

/// The \p Ty at the end of \p Path, which starts within one buffer of an array.
Value *LogicalMemory::createChain(Value *Variable, const Place &At,
                                  ArrayRef<Value *> Path, Type *Ty) {
  auto *Global = dyn_cast<GlobalVariable>(Variable);
  Type *Whole = Global ? Global->getValueType()
                       : cast<AllocaInst>(Variable)->getAllocatedType();
  Inputs Chain = {B.typed(Variable, Whole)}, Decoration;
  if (Global && Global->hasMetadata(BindingMetadata) && Whole->isArrayTy()) {
    Value *Index = B.CreateLShr(At.Object, ObjectBits);
    Chain.push_back(Index);
    if (!isa<Constant>(Index))
      Chain.push_back(CapabilityStorageBufferArrayDynamicIndexing);
    if (!isa<Constant>(Index) && !At.IsUniform) {
      Chain.push_back(CapabilityStorageBufferArrayNonUniformIndexing);
      Decoration.push_back(DecorationNonUniform);
    }
  }
  append_range(Chain, Path);
  return B.markPointer(OpAccessChain, Ty, B.getStorageOf(Variable->getType()),
                       Variable->getType(), Chain, Decoration);
}

/// The access chain to the word that holds the byte at \p Offset.
Value *LogicalMemory::reach(Value *Words, const Place &At, Value *Offset) {
  SmallVector<Value *, 3> Path;
  if (getBufferElement(*Words))
    Path.push_back(B.getInt32(0));
  // A constant buffer's arrays go in steps of four words.
  if (Words->getType()->getPointerAddressSpace() == UniformSpace) {
    Path.push_back(B.CreateLShr(Offset, 4));
    Offset = B.CreateAnd(Offset, 15);
  }
  Path.push_back(B.CreateLShr(Offset, 2));
  return createChain(Words, At, Path, Word);
}

/// The element of a buffer that the IR lays out in another way, or null.
static Type *getRelaidElement(Value *Words, BufferLayout &Layout) {
  Type *Element = getBufferElement(*Words);
  return Element && !Layout.agrees(Element) ? Element : nullptr;
}

BufferLayout::Position LogicalMemory::getPosition(Value *Words, const Place &At,
                                                  unsigned Byte) {
  Value *Offset = Byte ? B.CreateAdd(At.Offset, B.getInt32(Byte)) : At.Offset;
  if (Type *Element = getRelaidElement(Words, getLayout(Words)))
    return getLayout(Words).translate(Element, Offset);
  return {Offset, B.getTrue()};
}

static Value *getBitPosition(IRBuilderBase &B, Value *Offset) {
  return B.CreateShl(B.CreateAnd(Offset, 3), 3);
}

/// A piece is an aligned byte, half or word, held in a word.
Value *LogicalMemory::loadPiece(Value *Words, const Place &At, unsigned Byte,
                                unsigned Size, bool IsVolatile) {
  Value *Offset = getPosition(Words, At, Byte).Offset;
  Value *Whole = B.CreateLoad(Word, reach(Words, At, Offset), IsVolatile);
  if (Size == 4)
    return Whole;
  return B.CreateAnd(B.CreateLShr(Whole, getBitPosition(B, Offset)),
                     maxUIntN(8 * Size));
}

void LogicalMemory::storePiece(Value *Words, const Place &At, unsigned Byte,
                               unsigned Size, Value *Piece, bool IsVolatile) {
  auto [Offset, Exists] = getPosition(Words, At, Byte);
  if (Exists == B.getFalse())
    return;
  auto Resume = make_scope_exit(
      [&, Next = &*B.GetInsertPoint()] { B.SetInsertPoint(Next); });
  if (Exists != B.getTrue())
    B.SetInsertPoint(SplitBlockAndInsertIfThen(Exists, B.GetInsertPoint(),
                                               /*Unreachable=*/false));
  Value *Pointer = reach(Words, At, Offset);
  if (Size != 4) {
    Value *Position = getBitPosition(B, Offset),
          *Mask = B.getInt32(maxUIntN(8 * Size));
    Value *Others = B.CreateNot(B.CreateShl(Mask, Position));
    Piece = B.CreateShl(B.CreateAnd(Piece, Mask), Position);
    // Another invocation may be writing the rest of the word.
    if (is_contained({LocalSpace, BufferSpace},
                     Words->getType()->getPointerAddressSpace())) {
      B.CreateAtomicRMW(AtomicRMWInst::And, Pointer, Others, {},
                        AtomicOrdering::Monotonic);
      B.CreateAtomicRMW(AtomicRMWInst::Or, Pointer, Piece, {},
                        AtomicOrdering::Monotonic);
      return;
    }
    Piece = B.CreateOr(B.CreateAnd(B.CreateLoad(Word, Pointer), Others), Piece);
  }
  B.CreateStore(Piece, Pointer, IsVolatile);
}

/// Repeats \p I on one object. Returns its result, if it has one.
Value *LogicalMemory::accessWords(Instruction &I, Value *Words,
                                  const Place &At) {
  if (I.isAtomic()) {
    if (!is_contained({LocalSpace, BufferSpace},
                      Words->getType()->getPointerAddressSpace()) ||
        !(isa<LoadInst>(I) ? &I : I.getOperand(!isa<StoreInst>(I)))
             ->getType()
             ->isIntegerTy(32))
      Obstacle = "an atomic access that is private or wider than 32 bits";
    Instruction *Copy = I.clone();
    Copy->setOperand(isa<StoreInst>(I),
                     reach(Words, At, getPosition(Words, At, 0).Offset));
    return B.Insert(Copy);
  }

  unsigned Zeros =
      std::max(Log2(getLoadStoreAlignment(&I)),
               computeKnownBits(At.Offset, B.DL).countMinTrailingZeros());
  unsigned Size = std::min<unsigned>(
      B.DL.getTypeStoreSize(getLoadStoreType(&I)->getScalarType()),
      1U << std::min(Zeros, 2U));
  if (Type *Element = getRelaidElement(Words, getLayout(Words)))
    Size = std::min<unsigned>(Size, getLayout(Words).getGrain(Element));
  return accessInPieces(B, I, Size, [&](unsigned Byte, Value *Piece) {
    if (!Piece)
      return loadPiece(Words, At, Byte, Size, I.isVolatile());
    storePiece(Words, At, Byte, Size, B.CreateTrunc(Piece, Word),
               I.isVolatile());
    return Piece;
  });
}

Value *SPIRV::accessInPieces(MarkerBuilder &B, Instruction &I, unsigned Size,
                             function_ref<Value *(unsigned, Value *)> Move) {
  Type *Ty = getLoadStoreType(&I), *Lane = Ty->getScalarType();
  unsigned LaneSize = B.DL.getTypeStoreSize(Lane);
  Type *Bits = B.getIntNTy(Lane->getScalarSizeInBits()),
       *Wide = LaneSize > 4 ? Bits : B.getInt32Ty();
  Value *Result =
      isa<LoadInst>(I) ? Constant::getNullValue(Ty) : I.getOperand(0);
  for (unsigned Start = 0; Start != B.DL.getTypeStoreSize(Ty);
       Start += LaneSize) {
    Value *Index = B.getInt32(Start / LaneSize), *Whole = nullptr;
    if (isa<StoreInst>(I)) {
      Whole = Ty->isVectorTy() ? B.CreateExtractElement(Result, Index) : Result;
      Whole = B.CreateZExt(B.CreateBitCast(Whole, Bits), Wide);
      for (unsigned Byte = 0; Byte != LaneSize; Byte += Size)
        Move(Start + Byte, Byte ? B.CreateLShr(Whole, 8 * Byte) : Whole);
      continue;
    }
    for (unsigned Byte = 0; Byte != LaneSize; Byte += Size) {
      Value *Piece = B.CreateZExt(Move(Start + Byte, nullptr), Wide);
      Whole = Byte ? B.CreateOr(Whole, B.CreateShl(Piece, 8 * Byte)) : Piece;
    }
    Whole = B.CreateBitCast(B.CreateTrunc(Whole, Bits), Lane);
    Result =
        Ty->isVectorTy() ? B.CreateInsertElement(Result, Whole, Index) : Whole;
  }
  return Result;
}
