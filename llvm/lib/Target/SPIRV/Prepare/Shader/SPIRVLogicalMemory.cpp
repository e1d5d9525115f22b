// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Logical addressing reaches an object only through its declared type, while
// optimized IR reaches it by byte offsets, as any type. So every object is
// declared as an array of words, and a pointer becomes two numbers: its object
// and its offset. An access chooses among the objects that it might reach.

#include "Prepare/Shader/SPIRVBufferLayout.h"
#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

struct Place {
  /// The object's number. Above ObjectBits is its index in an array of buffers.
  Value *Object, *Offset;
  /// Whether a work-group is known to agree on that index.
  bool IsUniform = false;
};
constexpr unsigned ObjectBits = 16;

class LogicalMemory {
public:
  LogicalMemory(MarkerBuilder &B, Function &F, WordVariables &Variables)
      : B(B), F(F), Variables(Variables), Word(B.getInt32Ty()),
        Layout(B, B.DL) {}
  void run();

private:
  Value *getWords(Value *Object);
  GlobalVariable *createWords(GlobalVariable &Variable);
  Place locate(Value *Pointer);
  Place locateElement(GEPOperator &GEP);
  Place locatePhi(PHINode &Phi);

  BufferLayout::Position getPosition(Value *Words, const Place &At,
                                     unsigned Byte);
  Value *reach(Value *Words, const Place &At, Value *Offset);
  Value *loadPiece(Value *Words, const Place &At, unsigned Byte, unsigned Size,
                   bool IsVolatile);
  void storePiece(Value *Words, const Place &At, unsigned Byte, unsigned Size,
                  Value *Piece, bool IsVolatile);
  Value *access(Instruction &I, Value *Words, const Place &At);
  Value *lowerAccess(Instruction &I, Value *Pointer);
  Value *lowerComparison(ICmpInst &I);
  Value *lower(Instruction &I);

  MarkerBuilder &B;
  Function &F;
  WordVariables &Variables;
  IntegerType *Word;
  BufferLayout Layout;
  DenseMap<Value *, Place> Places;
  DenseMap<Value *, Value *> Locals;
  DenseSet<const Instruction *> UniformChoices;
  unsigned Objects = 0;
  /// What cannot be done, once that is known.
  StringRef Obstacle;
};

} // namespace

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

/// The variable that holds \p Object. Null if that is not an object.
Value *LogicalMemory::getWords(Value *Object) {
  if (auto *Alloca = dyn_cast<AllocaInst>(Object)) {
    Value *&Words = Locals[Alloca];
    if (!Words)
      Words = B.createVariable(
          getWordArray(B.getContext(), *Alloca->getAllocationSize(B.DL)));
    return Words;
  }
  auto *Variable = dyn_cast<GlobalVariable>(Object);
  if (Variable && Variable->hasMetadata(BindingMetadata))
    return Variable;
  if (!Variable || (!Variable->hasInitializer() &&
                    Variable->getAddressSpace() != LocalSpace)) {
    if (!isa<ConstantData>(Object))
      Obstacle = Variable ? "an undefined variable"
                          : "a pointer that cannot be traced to its object";
    return nullptr;
  }
  GlobalVariable *&Words = Variables[Variable];
  return Words ? Words : Words = createWords(*Variable);
}

Place LogicalMemory::locateElement(GEPOperator &GEP) {
  Place At = locate(GEP.getPointerOperand());
  if (auto *I = dyn_cast<Instruction>(&GEP))
    B.SetInsertPoint(I);
  auto Narrow = [&](Value *Index) {
    // Looking through the extension spares the shader 64-bit integers.
    if (isa<ZExtInst, SExtInst>(Index))
      return B.CreateIntCast(cast<CastInst>(Index)->getOperand(0), Word,
                             isa<SExtInst>(Index));
    return B.CreateSExtOrTrunc(Index, Word);
  };
  if (choosesBuffer(GEP))
    return {B.CreateOr(At.Object,
                       B.CreateShl(Narrow(GEP.getOperand(2)), ObjectBits)),
            At.Offset};

  MapVector<Value *, APInt> Scaled;
  APInt Fixed(64, 0);
  GEP.collectOffset(B.DL, 64, Scaled, Fixed);
  auto Add = [&](Value *Bytes) {
    auto *Known = dyn_cast<Constant>(At.Offset);
    At.Offset =
        Known && Known->isNullValue() ? Bytes : B.CreateAdd(At.Offset, Bytes);
  };
  for (auto &[Index, Stride] : Scaled)
    Add(B.CreateMul(Narrow(Index), B.getInt(Stride.trunc(32))));
  if (!Fixed.isZero())
    Add(B.getInt(Fixed.trunc(32)));
  return At;
}

Place LogicalMemory::locatePhi(PHINode &Phi) {
  B.SetInsertPoint(&Phi);
  PHINode *Object = B.CreatePHI(Word, 2), *Offset = B.CreatePHI(Word, 2);
  Places[&Phi] = {Object, Offset};
  for (auto [Pointer, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Place At = locate(Pointer);
    Object->addIncoming(At.Object, From);
    Offset->addIncoming(At.Offset, From);
  }
  return {Object, Offset};
}

Place LogicalMemory::locate(Value *Pointer) {
  if (auto Known = Places.find(Pointer); Known != Places.end())
    return Known->second;
  IRBuilderBase::InsertPointGuard Restore(B);
  Place At = {B.getInt32(0), B.getInt32(0)};
  if (auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
    At = locateElement(*GEP);
  } else if (auto *Phi = dyn_cast<PHINode>(Pointer)) {
    At = locatePhi(*Phi);
  } else if (auto *Choice = dyn_cast<SelectInst>(Pointer)) {
    Place T = locate(Choice->getTrueValue()),
          E = locate(Choice->getFalseValue());
    B.SetInsertPoint(Choice);
    At = {B.CreateSelect(Choice->getCondition(), T.Object, E.Object),
          B.CreateSelect(Choice->getCondition(), T.Offset, E.Offset)};
  } else if (isa<AddrSpaceCastOperator, BitCastOperator>(Pointer)) {
    At = locate(cast<User>(Pointer)->getOperand(0));
  } else if (getWords(Pointer)) {
    At.Object = B.getInt32(++Objects);
    if (!isUIntN(ObjectBits, Objects))
      Obstacle = "this many variables";
  }
  return Places[Pointer] = At;
}

/// The access chain to the word that holds the byte at \p Offset.
Value *LogicalMemory::reach(Value *Words, const Place &At, Value *Offset) {
  auto *Variable = dyn_cast<GlobalVariable>(Words);
  Type *Ty = Variable ? Variable->getValueType()
                      : cast<AllocaInst>(Words)->getAllocatedType();
  Inputs Chain = {B.typed(Words, Ty)}, Decoration;
  if (Variable && Variable->hasMetadata(BindingMetadata)) {
    if (Ty->isArrayTy()) {
      Value *Index = B.CreateLShr(At.Object, ObjectBits);
      Chain.push_back(Index);
      if (!isa<Constant>(Index))
        Chain.push_back(CapabilityStorageBufferArrayDynamicIndexing);
      if (!isa<Constant>(Index) && !At.IsUniform) {
        Chain.push_back(CapabilityStorageBufferArrayNonUniformIndexing);
        Decoration.push_back(DecorationNonUniform);
      }
    }
    Chain.push_back(B.getInt32(0));
  }
  Chain.push_back(B.CreateLShr(Offset, 2));
  return B.markPointer(OpAccessChain, Word, B.getStorageOf(Words->getType()),
                       Words->getType(), Chain, Decoration);
}

/// The element of a buffer that the IR lays out in another way, or null.
static Type *getRelaidElement(Value *Words) {
  auto *Variable = dyn_cast<GlobalVariable>(Words);
  MDNode *Binding = Variable ? Variable->getMetadata(BindingMetadata) : nullptr;
  auto *Element =
      Binding ? mdconst::extract_or_null<Constant>(Binding->operands().back())
              : nullptr;
  return Element ? Element->getType() : nullptr;
}

BufferLayout::Position LogicalMemory::getPosition(Value *Words, const Place &At,
                                                  unsigned Byte) {
  Value *Offset = Byte ? B.CreateAdd(At.Offset, B.getInt32(Byte)) : At.Offset;
  if (Type *Element = getRelaidElement(Words))
    return Layout.translate(Element, Offset);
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
Value *LogicalMemory::access(Instruction &I, Value *Words, const Place &At) {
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

  Type *Ty = getLoadStoreType(&I), *Lane = Ty->getScalarType();
  unsigned LaneSize = B.DL.getTypeStoreSize(Lane);
  unsigned Zeros =
      std::max(Log2(getLoadStoreAlignment(&I)),
               computeKnownBits(At.Offset, B.DL).countMinTrailingZeros());
  unsigned Size = std::min(LaneSize, 1u << std::min(Zeros, 2u));
  if (Type *Element = getRelaidElement(Words))
    Size = std::min<unsigned>(Size, Layout.getGrain(Element));
  Type *Bits = B.getIntNTy(Lane->getScalarSizeInBits()),
       *Wide = LaneSize > 4 ? Bits : Word;
  Value *Result =
      isa<LoadInst>(I) ? Constant::getNullValue(Ty) : I.getOperand(0);
  for (unsigned Start = 0; Start != B.DL.getTypeStoreSize(Ty);
       Start += LaneSize) {
    Value *Index = B.getInt32(Start / LaneSize), *Whole = nullptr;
    if (isa<StoreInst>(I)) {
      Whole = Ty->isVectorTy() ? B.CreateExtractElement(Result, Index) : Result;
      Whole = B.CreateZExt(B.CreateBitCast(Whole, Bits), Wide);
      for (unsigned Byte = 0; Byte != LaneSize; Byte += Size)
        storePiece(
            Words, At, Start + Byte, Size,
            B.CreateTrunc(Byte ? B.CreateLShr(Whole, 8 * Byte) : Whole, Word),
            I.isVolatile());
      continue;
    }
    for (unsigned Byte = 0; Byte != LaneSize; Byte += Size) {
      Value *Piece = B.CreateZExt(
          loadPiece(Words, At, Start + Byte, Size, I.isVolatile()), Wide);
      Whole = Byte ? B.CreateOr(Whole, B.CreateShl(Piece, 8 * Byte)) : Piece;
    }
    Whole = B.CreateBitCast(B.CreateTrunc(Whole, Bits), Lane);
    Result =
        Ty->isVectorTy() ? B.CreateInsertElement(Result, Whole, Index) : Whole;
  }
  return Result;
}

Value *LogicalMemory::lowerAccess(Instruction &I, Value *Pointer) {
  if ((isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType()->isPointerTy())
    Obstacle = "keeping a pointer in memory";
  Place At = locate(Pointer);
  At.IsUniform = UniformChoices.contains(&I);
  SmallVector<const Value *, 2> Reached;
  getUnderlyingObjects(Pointer, Reached, nullptr, /*MaxLookup=*/0);
  Value *Result =
      I.getType()->isVoidTy()
          ? &I
          : static_cast<Value *>(Constant::getNullValue(I.getType()));
  for (const Value *Reachable : Reached) {
    auto *Object = const_cast<Value *>(Reachable);
    Value *Words = getWords(Object);
    if (!Words || !Obstacle.empty())
      continue;
    if (Reached.size() == 1)
      return access(I, Words, At);
    B.SetInsertPoint(&I);
    BasicBlock *Before = I.getParent();
    Value *IsThis = B.CreateICmpEQ(B.CreateAnd(At.Object, maxUIntN(ObjectBits)),
                                   locate(Object).Object);
    Instruction *Then =
        SplitBlockAndInsertIfThen(IsThis, &I, /*Unreachable=*/false);
    B.SetInsertPoint(Then);
    Value *Found = access(I, Words, At);
    if (I.getType()->isVoidTy())
      continue;
    B.SetInsertPoint(&I);
    PHINode *Either = B.CreatePHI(I.getType(), 2);
    Either->addIncoming(Result, Before);
    Either->addIncoming(Found, Then->getParent());
    Result = Either;
  }
  return Result;
}

Value *LogicalMemory::lowerComparison(ICmpInst &I) {
  Place L = locate(I.getOperand(0)), R = locate(I.getOperand(1));
  return B.CreateSelect(B.CreateICmpEQ(L.Object, R.Object),
                        B.CreateICmp(I.getPredicate(), L.Offset, R.Offset),
                        B.CreateICmp(I.getPredicate(), L.Object, R.Object));
}

/// What replaces \p I, which takes a pointer and gives none.
Value *LogicalMemory::lower(Instruction &I) {
  B.SetInsertPoint(&I);
  if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return lowerAccess(I, I.getOperand(isa<StoreInst>(I)));
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return lowerComparison(*Compare);
  if (isa<PtrToIntInst>(I)) {
    // Enough for the distance between two pointers.
    Place At = locate(I.getOperand(0));
    Value *High = B.CreateShl(B.CreateZExt(At.Object, B.getInt64Ty()), 32);
    return B.CreateZExtOrTrunc(
        B.CreateOr(High, B.CreateZExt(At.Offset, B.getInt64Ty())), I.getType());
  }
  Obstacle = "passing a pointer on";
  return nullptr;
}

void LogicalMemory::run() {
  auto IsPointer = [](const Value *V) { return V->getType()->isPointerTy(); };
  SmallVector<Instruction *, 32> Users, Pointers;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (Call && Call->getCalledFunction()->hasMetadata(MarkerMetadata))
      continue;
    if (IsPointer(&I) && !I.mayReadOrWriteMemory())
      Pointers.push_back(&I);
    else if (any_of(Call ? Call->args() : I.operands(), IsPointer))
      Users.push_back(&I);
  }
  if (any_of(F.getFunctionType()->subtypes(),
             [](Type *Ty) { return Ty->isPointerTy(); }))
    return refuse(F.front().front(),
                  "a pointer in the signature of an exported shader function");
  UniformChoices = findUniformChoices(F);
  // Places refer to values that accesses load, so all are found before any
  // access goes.
  SmallVector<WeakTrackingVH, 32> Results;
  for (Instruction *I : Users) {
    Results.push_back(lower(*I));
    if (!Obstacle.empty())
      return refuse(*I, Obstacle + " in a shader");
  }
  for (auto [I, Result] : zip_equal(Users, Results))
    replace(*I, Result);
  for (Instruction *I : Pointers)
    replace(*I, PoisonValue::get(I->getType()));
}

void SPIRV::lowerToLogicalMemory(MarkerBuilder &B, Function &F,
                                 WordVariables &Variables) {
  LogicalMemory(B, F, Variables).run();
}
