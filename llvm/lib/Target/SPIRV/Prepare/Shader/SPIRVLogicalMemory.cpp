// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The walk over a shader's accesses, and those that go to a device address.

#include "Prepare/Shader/SPIRVLogicalMemory.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::SPIRV;

static bool isPointer(const Value *V) { return V->getType()->isPointerTy(); }

static bool isAccess(const Instruction *I) {
  return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I);
}

static Value *getAddress(Instruction &I) {
  return I.getOperand(isa<StoreInst>(I));
}

static AtomicOrdering getOrdering(const Instruction &I) {
  return TypeSwitch<const Instruction *, AtomicOrdering>(&I)
      .Case<LoadInst, StoreInst, AtomicRMWInst, FenceInst>(
          [](const auto *Own) { return Own->getOrdering(); })
      .Case([](const AtomicCmpXchgInst *Swap) {
        return Swap->getMergedOrdering();
      });
}

static bool isMarker(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->getCalledFunction()->hasMetadata(MarkerMetadata);
}

/// Leaves no way for a pointer to come or go unseen, but as an integer.
void LogicalMemory::keepPointersAsIntegers() {
  Type *Long = B.getInt64Ty();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<FreezeInst>(I) && isPointer(&I)) {
      replace(I, I.getOperand(0));
    } else if (isa<StoreInst>(I) && isPointer(I.getOperand(0))) {
      B.SetInsertPoint(&I);
      I.setOperand(0, B.Insert(new PtrToIntInst(I.getOperand(0), Long)));
    } else if (isa<LoadInst>(I) && isPointer(&I)) {
      B.SetInsertPoint(&I);
      Instruction *Bits = I.clone();
      Bits->mutateType(Long);
      Bits->dropUnknownNonDebugMetadata();
      replace(I, B.CreateIntToPtr(B.Insert(Bits), I.getType()));
    }
  }
}

/// Vulkan wants each scalar aligned to its size.
Value *LogicalMemory::accessDevice(Instruction &I, Value *Pointer) {
  Pointer = B.CreateIntToPtr(B.CreatePtrToInt(Pointer, B.getInt64Ty()),
                             B.getPtrTy(GlobalSpace));
  Type *Ty = I.isAtomic() ? nullptr : getLoadStoreType(&I);
  // Only then does another invocation have to see it, once told.
  bool IsVolatile = I.isVolatile() || F.hasFnAttribute(SharesBuffers);
  if (!Ty || getLoadStoreAlignment(&I).value() >=
                 B.DL.getTypeStoreSize(Ty->getScalarType())) {
    Instruction *Copy = B.Insert(I.clone());
    Copy->setOperand(isa<StoreInst>(I), Pointer);
    if (auto *Load = dyn_cast<LoadInst>(Copy))
      Load->setVolatile(IsVolatile);
    else if (auto *Store = dyn_cast<StoreInst>(Copy))
      Store->setVolatile(IsVolatile);
    return Copy;
  }
  return accessInPieces(
      B, I, getLoadStoreAlignment(&I).value(),
      [&](unsigned Byte, Value *Piece) -> Value * {
        Align Size = getLoadStoreAlignment(&I);
        Type *Narrow = B.getIntNTy(8 * Size.value());
        Value *Address = B.CreatePtrAdd(Pointer, B.getInt64(Byte));
        if (Piece)
          return B.CreateAlignedStore(B.CreateTrunc(Piece, Narrow), Address,
                                      Size, IsVolatile);
        return B.CreateAlignedLoad(Narrow, Address, Size, IsVolatile);
      });
}

/// Repeats \p I on one object. Returns its result, if it has one.
Value *LogicalMemory::access(Instruction &I, Value *Object, const Place &At) {
  if (!Object)
    return accessDevice(I, getAddress(I));
  if (getBufferElement(*Object) && !Untyped.contains(Object))
    return accessLeaves(I, *cast<GlobalVariable>(Object), At);
  Value *Words = getWords(Object);
  return Words ? accessWords(I, Words, At)
               : PoisonValue::get(I.getType()->isVoidTy() ? Word : I.getType());
}

/// The last object needs no test, so that is the device's memory.
Value *LogicalMemory::lowerAccess(Instruction &I) {
  Objects Reached = findObjects(getAddress(I));
  if (Reached.empty() &&
      !isa<ConstantData>(getUnderlyingObject(getAddress(I), /*MaxLookup=*/0)))
    Obstacle = "a pointer that cannot be traced to its object";
  if (Reached.empty())
    return I.getType()->isVoidTy()
               ? &I
               : static_cast<Value *>(Constant::getNullValue(I.getType()));
  if (Reached.remove(nullptr))
    Reached.insert(nullptr);
  Place At = Reached[0] ? locate(getAddress(I)) : Place{};
  At.IsUniform = UniformChoices.contains(&I);
  Instruction *Before = &I;
  SmallVector<std::tuple<BasicBlock *, Value *, BasicBlock *>, 2> Arms;
  for (Value *Object : drop_end(Reached)) {
    B.SetInsertPoint(Before);
    Instruction *Then = nullptr, *Else = nullptr;
    SplitBlockAndInsertIfThenElse(isAt(At, Object), Before, &Then, &Else);
    B.SetInsertPoint(Then);
    Value *Found = access(I, Object, At);
    Arms.emplace_back(Before->getParent(), Found, Then->getParent());
    Before = Else;
  }
  B.SetInsertPoint(Before);
  Value *Result = access(I, Reached.back(), At);
  for (auto [Join, Found, From] : reverse(Arms)) {
    if (I.getType()->isVoidTy())
      break;
    PHINode *Either = PHINode::Create(I.getType(), 2, "", Join->begin());
    for (BasicBlock *Arm : predecessors(Join))
      Either->addIncoming(Arm == From ? Found : Result, Arm);
    Result = Either;
  }
  return Result;
}

/// What replaces \p I, which takes a pointer and gives none. It is \p I itself
/// if that is right on the integer form.
Value *LogicalMemory::lower(Instruction &I) {
  B.SetInsertPoint(&I);
  if (isAccess(&I))
    return lowerAccess(I);
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (!Compare && !isa<PtrToIntInst>(I))
    Obstacle = "passing a pointer on";
  // Places spare a shader that has no other use for 64 bits.
  if (!Compare || isKernel(F))
    return &I;
  Place L = locate(I.getOperand(0)), R = locate(I.getOperand(1));
  return B.CreateSelect(
      B.CreateICmpEQ(L.Object, R.Object),
      B.CreateICmp(Compare->getPredicate(), L.Offset, R.Offset),
      B.CreateICmp(Compare->getPredicate(), L.Object, R.Object));
}

/// Gives the objects their integer forms in whatever is still used, and erases
/// the rest.
void LogicalMemory::settlePointers(ArrayRef<Instruction *> Pointers) {
  SmallPtrSet<Value *, 32> Unused(Pointers.begin(), Pointers.end());
  SmallVector<Instruction *, 32> Work;
  for (Instruction &I : instructions(F))
    if (!Unused.contains(&I) && !isMarker(&I))
      Work.push_back(&I);
  while (!Work.empty()) {
    for (Use &Op : Work.pop_back_val()->operands()) {
      auto *GEP = dyn_cast<GEPOperator>(Op);
      if (GEP && choosesBuffer(*GEP))
        Obstacle = "an address in an array of buffers as a number";
      else if (isObject(Op))
        Op.set(B.CreateIntToPtr(
            B.CreateShl(B.CreateZExt(locate(Op).Object, B.getInt64Ty()), 32),
            Op->getType()));
      else if (Unused.erase(Op))
        Work.push_back(cast<Instruction>(Op));
    }
  }
  for (Instruction *I : Pointers) {
    B.SetInsertPoint(I);
    if (Unused.contains(I))
      replace(*I, PoisonValue::get(I->getType()));
    else if (isa<AddrSpaceCastInst>(I))
      replace(*I, B.CreateIntToPtr(
                      B.CreatePtrToInt(I->getOperand(0), B.getInt64Ty()),
                      I->getType()));
  }
}

void LogicalMemory::run() {
  if (any_of(F.getFunctionType()->subtypes(),
             [](Type *Ty) { return Ty->isPointerTy(); }))
    return refuse(F.front().front(),
                  "a pointer in the signature of an exported shader function");
  keepPointersAsIntegers();
  SmallVector<Instruction *, 32> Users, Pointers;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (isMarker(&I))
      continue;
    if (isPointer(&I) && !I.mayReadOrWriteMemory())
      Pointers.push_back(&I);
    else if (any_of(Call ? Call->args() : I.operands(), isPointer))
      Users.push_back(&I);
    if (isa<PtrToIntInst>(I))
      for (Value *Object : findObjects(I.getOperand(0)))
        if (Object)
          Escaped.insert(Object);
    if (I.isAtomic() && isStrongerThanMonotonic(getOrdering(I)))
      F.addFnAttr(SharesBuffers);
  }
  UniformChoices = findUniformChoices(F);
  if (!isKernel(F))
    for (Instruction *I : make_filter_range(Users, isAccess))
      for (Value *Object : findObjects(getAddress(*I)))
        if (Object && getBufferElement(*Object) &&
            !reachesLeaves(*I, *cast<GlobalVariable>(Object),
                           locate(getAddress(*I)).Offset))
          Untyped.insert(Object);
  // Places refer to values that accesses load, so all are found before any
  // access goes.
  SmallVector<WeakTrackingVH, 32> Results;
  for (Instruction *I : Users) {
    Results.push_back(lower(*I));
    if (!Obstacle.empty())
      return refuse(*I, Obstacle + " in a shader");
  }
  for (auto [I, Result] : zip_equal(Users, Results))
    if (Result != I || isAccess(I))
      replace(*I, Result);
  settlePointers(Pointers);
  if (!Obstacle.empty())
    refuse(F.front().front(), Obstacle + " in a shader");
}

void SPIRV::lowerToLogicalMemory(MarkerBuilder &B, Function &F,
                                 WordVariables &Variables) {
  LogicalMemory(B, F, Variables).run();
}
