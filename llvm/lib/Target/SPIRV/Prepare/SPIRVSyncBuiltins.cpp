// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Barriers, fences, atomics and asynchronous copies. Atomics
// become LLVM's own, which the selectors take from there.

#include "Prepare/SPIRVBuiltins.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::SPIRV;

/// The scope for each value of OpenCL C's memory_scope.
static constexpr Scope MemoryScopes[] = {ScopeInvocation, ScopeWorkgroup,
                                         ScopeDevice, ScopeCrossDevice,
                                         ScopeSubgroup};

Value *BuiltinCall::getGroupScope() {
  return B.getInt32(Name.starts_with("sub_group") ? ScopeSubgroup
                                                  : ScopeWorkgroup);
}

// These fold to constants, unless the program chooses at run time.
Value *BuiltinCall::getScope(Value *MemoryScope) {
  // Vulkan takes only constants, and has nothing beyond these two.
  if (B.IsShader && !isa<ConstantInt>(MemoryScope))
    return B.getInt32(ScopeDevice);
  uint32_t Nibbles = 0;
  for (auto [Index, Which] : enumerate(MemoryScopes))
    Nibbles |=
        (B.IsShader ? std::clamp(Which, ScopeDevice, ScopeSubgroup) : Which)
        << 4 * Index;
  return B.CreateAnd(
      B.CreateLShr(B.getInt32(Nibbles), B.CreateShl(MemoryScope, 2)), 15);
}

// memory_order counts through the bits of the semantics.
Value *BuiltinCall::getOrder(Value *MemoryOrder) {
  return B.CreateLShr(B.CreateShl(B.getInt32(1), MemoryOrder), 1);
}

// The flags for local, global and image memory are 1, 2 and 4.
Value *BuiltinCall::getSemantics(Value *Flags, Value *Order) {
  if (B.IsShader) {
    const auto *Known = dyn_cast<ConstantInt>(Flags);
    uint64_t Bits = Known && !Known->isZero() ? Known->getZExtValue()
                    : Known                   ? 1
                                              : 7;
    if (Bits & 2)
      Call.getFunction()->addFnAttr(SharesBuffers);
    return B.getInt32(SemanticsAcquireRelease |
                      (Bits & 1 ? SemanticsWorkgroupMemory : 0) |
                      (Bits & 2 ? SemanticsUniformMemory : 0) |
                      (Bits & 4 ? SemanticsImageMemory : 0));
  }
  Value *Buffers =
      B.CreateShl(B.CreateAnd(Flags, 3), Log2_32(SemanticsWorkgroupMemory));
  Value *Images =
      B.CreateShl(B.CreateAnd(Flags, 4), Log2_32(SemanticsImageMemory / 4));
  return B.CreateOr({Buffers, Images, Order});
}

Value *BuiltinCall::lowerBarrier() {
  if (!Args[0]->getType()->isIntegerTy(32))
    return nullptr;
  Value *Reach = Args.size() > 1 ? getScope(Args[1]) : getGroupScope();
  return B.mark(OpControlBarrier, Ty,
                {getGroupScope(), Reach,
                 getSemantics(Args[0], B.getInt32(SemanticsSequential))});
}

Value *BuiltinCall::lowerFence(unsigned Order) {
  if (Args.size() != 3)
    return B.mark(OpMemoryBarrier, Ty,
                  {getGroupScope(), getSemantics(Args[0], B.getInt32(Order))});
  return B.mark(OpMemoryBarrier, Ty,
                {getScope(Args[2]), getSemantics(Args[0], getOrder(Args[1]))});
}

// An order or a scope that is not known until run time gets the strongest.
AtomicOrdering BuiltinCall::getOrdering(unsigned Index,
                                        AtomicOrdering Default) const {
  static constexpr AtomicOrdering Orders[] = {
      AtomicOrdering::Monotonic, AtomicOrdering::Acquire,
      AtomicOrdering::Acquire, AtomicOrdering::Release,
      AtomicOrdering::AcquireRelease};
  if (Index >= Args.size())
    return Default;
  const auto *Known = dyn_cast<ConstantInt>(Args[Index]);
  return Known && Known->getZExtValue() < std::size(Orders)
             ? Orders[Known->getZExtValue()]
             : AtomicOrdering::SequentiallyConsistent;
}

SyncScope::ID BuiltinCall::getSyncScope(unsigned Index) const {
  Scope Which = Args[0]->getType()->getPointerAddressSpace() == LocalSpace
                    ? ScopeWorkgroup
                    : ScopeDevice;
  if (Index < Args.size()) {
    const auto *Known = dyn_cast<ConstantInt>(Args[Index]);
    Which = Known && Known->getZExtValue() < std::size(MemoryScopes)
                ? MemoryScopes[Known->getZExtValue()]
                : ScopeCrossDevice;
  }
  return B.getContext().getOrInsertSyncScopeID(getScopeName(Which));
}

/// The instruction of an extension, if that is allowed. Without it, an update
/// of a float is a loop.
Value *BuiltinCall::lowerFloatUpdate(AtomicRMWInst::BinOp Operation) {
  using RMW = AtomicRMWInst;
  bool Adds = Operation == RMW::FAdd || Operation == RMW::FSub;
  EnumerantId Need = Ty->isFloatTy() ? Adds ? CapabilityAtomicFloat32AddEXT
                                            : CapabilityAtomicFloat32MinMaxEXT
                     : Adds          ? CapabilityAtomicFloat64AddEXT
                                     : CapabilityAtomicFloat64MinMaxEXT;
  if (!RMW::isFPOperation(Operation) || Ty->isHalfTy() || B.IsShader ||
      !prefers(Need, B.Target))
    return nullptr;
  Value *Order =
      Args.size() > 2 ? getOrder(Args[2]) : B.getInt32(SemanticsSequential);
  Value *Semantics = B.CreateSelect(B.CreateIsNull(Order), Order,
                                    getSemantics(B.getInt32(3), Order));
  return B.mark(Adds                     ? OpAtomicFAddEXT
                : Operation == RMW::FMin ? OpAtomicFMinEXT
                                         : OpAtomicFMaxEXT,
                Ty,
                {Need, B.typed(Args[0], Ty),
                 Args.size() > 3 ? getScope(Args[3]) : B.getInt32(ScopeDevice),
                 Semantics,
                 Operation == RMW::FSub ? B.CreateFNeg(Args[1]) : Args[1]});
}

Value *BuiltinCall::lowerAtomicUpdate(AtomicRMWInst::BinOp Operation) {
  using RMW = AtomicRMWInst;
  constexpr std::array<RMW::BinOp, 3> Variants[] = {
      {RMW::Add, RMW::Add, RMW::FAdd},
      {RMW::Sub, RMW::Sub, RMW::FSub},
      {RMW::Min, RMW::UMin, RMW::FMin},
      {RMW::Max, RMW::UMax, RMW::FMax}};
  for (auto [Signed, Unsigned, Float] : Variants)
    if (Operation == Signed)
      Operation = Ty->isFloatingPointTy() ? Float
                  : Proto.IsSigned        ? Signed
                                          : Unsigned;
  if (Value *Old = lowerFloatUpdate(Operation))
    return Old;
  // The functions of OpenCL 1 order nothing.
  bool IsOrdered = Name.contains("fetch") || Name.contains("exchange");
  return B.CreateAtomicRMW(
      Operation, Args[0], Args.size() > 1 ? Args[1] : ConstantInt::get(Ty, 1),
      {},
      getOrdering(2, IsOrdered ? AtomicOrdering::SequentiallyConsistent
                               : AtomicOrdering::Monotonic),
      getSyncScope(3));
}

Value *BuiltinCall::lowerCompareExchange() {
  Type *Bits = B.getIntNTy(Args[2]->getType()->getScalarSizeInBits());
  AtomicOrdering Success =
      getOrdering(3, AtomicOrdering::SequentiallyConsistent);
  AtomicOrdering Failure =
      AtomicCmpXchgInst::getStrongestFailureOrdering(getOrdering(4, Success));
  Value *Expected = B.CreateLoad(Bits, Args[1]);
  Value *Pair =
      B.CreateAtomicCmpXchg(Args[0], Expected, B.CreateBitCast(Args[2], Bits),
                            {}, Success, Failure, getSyncScope(5));
  Value *Old = B.CreateExtractValue(Pair, 0),
        *Swapped = B.CreateExtractValue(Pair, 1);
  B.SetInsertPoint(
      SplitBlockAndInsertIfElse(Swapped, &Call, /*Unreachable=*/false));
  B.CreateStore(Old, Args[1]);
  return Swapped;
}

Value *BuiltinCall::lowerAtomic(unsigned Form) {
  if (!Args[0]->getType()->isPointerTy() || !Proto.Element)
    return nullptr;
  // A load cannot release, and a store cannot acquire.
  auto Order = [&](auto *Access, unsigned Index, AtomicOrdering Allowed) {
    AtomicOrdering Asked =
        getOrdering(Index, AtomicOrdering::SequentiallyConsistent);
    Access->setAtomic(Asked == Allowed || Asked == AtomicOrdering::Monotonic
                          ? Asked
                          : AtomicOrdering::SequentiallyConsistent,
                      getSyncScope(Index + 1));
    return Access;
  };
  switch (Form) {
  case AtomicSwapIfEqual:
    if (Args.size() != 3 || !Ty->isIntegerTy())
      return nullptr;
    return B.CreateExtractValue(
        B.CreateAtomicCmpXchg(Args[0], Args[1], Args[2], {},
                              AtomicOrdering::Monotonic,
                              AtomicOrdering::Monotonic, getSyncScope(3)),
        0);
  case AtomicCompareExchange:
    return Args.size() >= 3 ? lowerCompareExchange() : nullptr;
  case AtomicInit:
    return B.CreateStore(Args.back(), Args[0]);
  case AtomicLoad:
    return Order(B.CreateLoad(Ty, Args[0]), 1, AtomicOrdering::Acquire);
  case AtomicStore:
    return Args.size() >= 2 ? Order(B.CreateStore(Args[1], Args[0]), 2,
                                    AtomicOrdering::Release)
                            : nullptr;
  case AtomicFlagSet:
    return B.CreateIsNotNull(B.CreateAtomicRMW(
        AtomicRMWInst::Xchg, Args[0], B.getInt32(1), {},
        getOrdering(1, AtomicOrdering::SequentiallyConsistent),
        getSyncScope(2)));
  case AtomicFlagClear:
    return Order(B.CreateStore(B.getInt32(0), Args[0]), 1,
                 AtomicOrdering::Release);
  default:
    // Programs often overload these for floats, which OpenCL 1 can only swap.
    if (Ty != Proto.Element ||
        (Ty->isFloatingPointTy() && Form != AtomicRMWInst::Xchg &&
         !Name.contains("fetch")))
      return nullptr;
    return lowerAtomicUpdate(AtomicRMWInst::BinOp(Form));
  }
}

Value *BuiltinCall::lowerAsyncCopy() {
  if (Args.size() < 4 || !Proto.Element)
    return nullptr;
  Value *Stride =
      Args.size() == 5 ? Args[3] : ConstantInt::get(Args[2]->getType(), 1);
  // Three lanes are copied as four.
  Type *Element = Proto.Element;
  if (auto *Vector = dyn_cast<FixedVectorType>(Element);
      Vector && Vector->getNumElements() == 3)
    Element = FixedVectorType::get(Vector->getElementType(), 4);
  return B.mark(OpGroupAsyncCopy, Ty,
                {getGroupScope(), B.typed(Args[0], Element),
                 B.typed(Args[1], Element), Args[2], Stride, Args.back()});
}
