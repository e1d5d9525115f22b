// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Atomics for which the core has no exclusive access. Under Linux, libgcc's
// __sync routines have the kernel do them. Elsewhere a load or store of up to a
// word is atomic as it is, and AtomicExpand makes the rest calls of the
// __atomic routines.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

static Value *call(IRBuilderBase &B, const Twine &Name, Type *Result,
                   ArrayRef<Value *> Args) {
  auto Types = to_vector(map_range(Args, std::mem_fn(&Value::getType)));
  CallInst *Call =
      B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                       Name.str(), FunctionType::get(Result, Types, false)),
                   Args);
  Call->setDoesNotThrow();
  // The routines take and give their narrow values as signed.
  for (auto [Index, Ty] : enumerate(Types))
    if (Ty->isIntegerTy() && Ty->getIntegerBitWidth() < 32)
      Call->addParamAttr(Index, Attribute::SExt);
  return Call;
}

static void fence(IRBuilderBase &B, const ARMSubtarget &ST) {
  if (ST.has(ARM::DMB) || (ST.hasFeature(ARM::FeatureV6) && !ST.isThumb()))
    B.CreateFence(AtomicOrdering::SequentiallyConsistent);
  // A core before ARMv6 keeps its accesses in order, but a Linux program may
  // find itself on a later one.
  else if (ST.hasFeature(ARM::FeatureV6) || ST.getTargetTriple().isOSLinux())
    call(B, "__sync_synchronize", B.getVoidTy(), {});
  else
    B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                  SyncScope::SingleThread);
}

/// Returns the old value, and whether it was the expected one.
static std::pair<Value *, Value *> compareAndSwap(IRBuilderBase &B,
                                                  Value *Pointer,
                                                  Value *Expected,
                                                  Value *Desired) {
  Type *Ty = Expected->getType();
  unsigned Bytes = B.GetInsertBlock()->getDataLayout().getTypeStoreSize(Ty);
  Type *Bits = B.getIntNTy(8 * Bytes);
  Expected = B.CreateBitOrPointerCast(Expected, Bits);
  Value *Old =
      call(B, "__sync_val_compare_and_swap_" + Twine(Bytes), Bits,
           {Pointer, Expected, B.CreateBitOrPointerCast(Desired, Bits)});
  return {B.CreateBitOrPointerCast(Old, Ty), B.CreateICmpEQ(Old, Expected)};
}

/// Without an \p Operand, the value stays as it is.
static Value *update(IRBuilderBase &B, AtomicRMWInst::BinOp Operation, Type *Ty,
                     Value *Pointer, Value *Operand) {
  Value *First = B.CreateFreeze(B.CreateLoad(Ty, Pointer, /*isVolatile=*/true));
  BasicBlock *Before = B.GetInsertBlock(),
             *Loop = SplitBlock(Before, B.GetInsertPoint()),
             *After = SplitBlock(Loop, Loop->begin());
  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  PHINode *Seen = B.CreatePHI(Ty, 2);
  auto [Old, IsDone] = compareAndSwap(
      B, Pointer, Seen,
      Operand ? buildAtomicRMWValue(Operation, B, Seen, Operand) : Seen);
  Seen->addIncoming(First, Before);
  Seen->addIncoming(Old, Loop);
  B.CreateCondBr(IsDone, After, Loop);
  return Old;
}

static Value *askKernel(IRBuilderBase &B, Instruction &I) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return update(B, Update->getOperation(), I.getType(), I.getOperand(0),
                  I.getOperand(1));
  if (isa<StoreInst>(I))
    return update(B, AtomicRMWInst::Xchg, getLoadStoreType(&I), I.getOperand(1),
                  I.getOperand(0));
  // What libgcc returns of a swap that fails may be torn.
  if (isa<LoadInst>(I))
    return update(B, AtomicRMWInst::Xchg, I.getType(), I.getOperand(0),
                  nullptr);
  auto [Old, IsDone] =
      compareAndSwap(B, I.getOperand(0), I.getOperand(1), I.getOperand(2));
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(I.getType()), Old, 0), IsDone, 1);
}

template <typename Access>
static void fenceAccess(IRBuilderBase &B, Access &I, const ARMSubtarget &ST) {
  AtomicOrdering Ordering = I.getSyncScopeID() == SyncScope::SingleThread
                                ? AtomicOrdering::Monotonic
                                : I.getOrdering();
  auto Order = [&](bool IsNeeded) {
    IsNeeded ? fence(B, ST)
             : (void)B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                                   SyncScope::SingleThread);
  };
  Order(isa<StoreInst>(I) && isReleaseOrStronger(Ordering));
  B.SetInsertPoint(I.getNextNode());
  Order(isAcquireOrStronger(Ordering));
  I.setAtomic(AtomicOrdering::NotAtomic);
  I.setVolatile(true);
}

void ARM::lowerAtomic(Instruction &I, const ARMSubtarget &ST) {
  IRBuilder<> B(&I);
  if (auto *Fence = dyn_cast<FenceInst>(&I)) {
    if (Fence->getSyncScopeID() != SyncScope::SingleThread && !ST.has(DMB)) {
      fence(B, ST);
      I.eraseFromParent();
    }
    return;
  }
  bool IsAccess = isa<LoadInst, StoreInst>(I);
  uint64_t Bytes = I.getDataLayout().getTypeStoreSize(
      IsAccess ? getLoadStoreType(&I) : I.getOperand(1)->getType());
  Align Alignment = IsAccess ? getLoadStoreAlignment(&I)
                    : isa<AtomicRMWInst>(I)
                        ? cast<AtomicRMWInst>(I).getAlign()
                        : cast<AtomicCmpXchgInst>(I).getAlign();
  if (8 * Bytes <= ST.getAtomicBits() || Bytes > 8 || Alignment < Bytes)
    return;
  if (IsAccess && Bytes <= 4)
    return isa<LoadInst>(I) ? fenceAccess(B, cast<LoadInst>(I), ST)
                            : fenceAccess(B, cast<StoreInst>(I), ST);
  if (!ST.getTargetTriple().isOSLinux() || ST.isMClass())
    return;
  if (Value *Result = askKernel(B, I); !I.use_empty())
    I.replaceAllUsesWith(Result);
  I.eraseFromParent();
}
