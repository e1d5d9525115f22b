// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A pointer in address spaces 7 to 9 holds a buffer's descriptor in its highest
// four words. This makes each an integer, and each access through one an
// intrinsic that takes those words.

#include "Prepare/AMDGPUAccessOperands.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace AMDGPU;

static bool isBuffer(const Type *Ty) {
  return Ty->isPointerTy() && isBufferSpace(Ty->getPointerAddressSpace());
}

static Type *widen(Type *Ty) {
  if (!isBuffer(Ty))
    return Ty;
  unsigned Space = Ty->getPointerAddressSpace();
  return Type::getIntNTy(Ty->getContext(), Space == FatSpace      ? 160
                                           : Space == BufferSpace ? 128
                                                                  : 192);
}

static FunctionType *widen(FunctionType *Ty) {
  return FunctionType::get(
      widen(Ty->getReturnType()),
      map_to_vector(Ty->params(), [](Type *Param) { return widen(Param); }),
      Ty->isVarArg());
}

/// An integer takes none of a pointer's attributes.
static AttributeList widen(AttributeList Attributes, Type *Result,
                           ArrayRef<Type *> Params) {
  LLVMContext &Context = Result->getContext();
  for (auto [Index, Ty] : enumerate(Params))
    if (isBuffer(Ty))
      Attributes = Attributes.removeParamAttributes(Context, Index);
  return isBuffer(Result) ? Attributes.removeAttributesAtIndex(
                                Context, AttributeList::ReturnIndex)
                          : Attributes;
}

static Function &widenSignature(Function &Old) {
  FunctionType *Ty = Old.getFunctionType();
  if (widen(Ty) == Ty)
    return Old;
  Function &New = *moveBody(Old, widen(Ty));
  New.setAttributes(
      widen(Old.getAttributes(), Ty->getReturnType(), Ty->params()));
  IRBuilder<> B(&*New.front().getFirstNonPHIOrDbgOrAlloca());
  for (auto [Before, After] : zip(Old.args(), New.args()))
    Before.replaceAllUsesWith(
        B.CreateBitOrPointerCast(&After, Before.getType()));
  Old.eraseFromParent();
  return New;
}

static Value *getDescriptor(IRBuilderBase &B, Value *Pointer) {
  return fromWords(B, ArrayRef<Value *>(toWords(B, Pointer)).take_back(4),
                   FixedVectorType::get(B.getInt32Ty(), 4));
}

static Intrinsic::ID findIntrinsic(const Twine &Name) {
  return Function::lookupIntrinsicID(Name.str());
}

/// What stands for a call, in terms of casts to and from descriptors, or null.
static Value *rewriteCall(IRBuilderBase &B, CallInst &Call) {
  SmallVector<Value *, 5> Args(Call.args());
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::amdgcn_make_buffer_rsrc) {
    SmallVector<Value *, 8> Words = toWords(B, Args[0]);
    if (Words.size() != 2)
      return nullptr;
    Value *Stride = B.CreateShl(B.CreateZExt(Args[1], B.getInt32Ty()), 16);
    return fromWords(B,
                     {Words[0],
                      B.CreateOr(B.CreateAnd(Words[1], 0xffff), Stride),
                      Args[2], Args[3]},
                     Call.getType());
  }
  if (ID == Intrinsic::ptrmask) {
    SmallVector<Value *, 8> Words = toWords(B, Args[0]);
    Words[0] =
        B.CreateAnd(Words[0], B.CreateZExtOrTrunc(Args[1], B.getInt32Ty()));
    return fromWords(B, Words, Call.getType());
  }
  // Each of a buffer's intrinsics has a twin that takes the words.
  auto [Before, After] = Intrinsic::getBaseName(ID).split(".ptr.");
  if (After.empty() || isBuffer(Call.getType()) ||
      count_if(Args, [](Value *V) { return isBuffer(V->getType()); }) != 1)
    return nullptr;
  for (Value *&Arg : Args)
    if (isBuffer(Arg->getType()))
      Arg = getDescriptor(B, Arg);
  return B.CreateIntrinsic(Call.getType(), findIntrinsic(Before + "." + After),
                           Args);
}

/// How a buffer's intrinsics name what \p I does.
static std::string nameAccess(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  if (!Update)
    return isa<AtomicCmpXchgInst>(I) ? "atomic.cmpswap" : I.getOpcodeName();
  StringRef Own = AtomicRMWInst::getOperationName(Update->getOperation());
  return ("atomic." + StringSwitch<StringRef>(Own)
                          .Case("xchg", "swap")
                          .Case("min", "smin")
                          .Case("max", "smax")
                          .Case("uinc_wrap", "inc")
                          .Case("udec_wrap", "dec")
                          .Default(Own))
      .str();
}

static AtomicOrdering getOrdering(const Instruction &I) {
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return Swap->getMergedOrdering();
  return isa<LoadInst>(I)    ? cast<LoadInst>(I).getOrdering()
         : isa<StoreInst>(I) ? cast<StoreInst>(I).getOrdering()
                             : cast<AtomicRMWInst>(I).getOrdering();
}

static Value *rewriteAccess(IRBuilderBase &B, Instruction &I, const Chip &C) {
  bool Stores = isa<StoreInst>(I), Updates = !Stores && !isa<LoadInst>(I);
  Value *Pointer = I.getOperand(Stores);
  bool IsIndexed = isIn(Pointer, StridedSpace);
  Intrinsic::ID ID =
      findIntrinsic(Twine("llvm.amdgcn.") + (IsIndexed ? "struct" : "raw") +
                    ".buffer." + nameAccess(I));
  SmallVector<Value *, 8> Args, Words = toWords(B, Pointer);
  for (Value *Given : reverse(I.operand_values()))
    if (Args.size() + 1 != I.getNumOperands())
      Args.push_back(Stores ? I.getOperand(0) : Given);
  Type *Ty = Args.empty() ? I.getType() : Args[0]->getType();
  if (!ID || Words.size() == 4 || Ty->isAggregateType())
    return nullptr;
  Type *Carrier = Ty->isPointerTy() ? I.getDataLayout().getIntPtrType(Ty) : Ty;
  for (Value *&Arg : Args)
    Arg = B.CreateBitOrPointerCast(Arg, Carrier);

  uint32_t Policy = I.hasMetadata(LLVMContext::MD_nontemporal) && !Updates
                        ? C.Caches.Streaming[Stores]
                        : 0;
  if (Updates)
    Policy = C.Caches.Updates[System];
  else if (I.isVolatile() || I.isAtomic())
    Policy = VolatileAccess;
  Args.push_back(getDescriptor(B, Pointer));
  if (IsIndexed)
    Args.push_back(Words[1]);
  Args.append({Words[0], B.getInt32(0), B.getInt32(Policy)});

  if (isReleaseOrStronger(getOrdering(I)))
    B.CreateFence(AtomicOrdering::Release, *getAtomicSyncScopeID(&I));
  Value *Old = B.CreateIntrinsic(Stores ? B.getVoidTy() : Carrier, ID, Args);
  if (isAcquireOrStronger(getOrdering(I)) && !Stores)
    B.CreateFence(AtomicOrdering::Acquire, *getAtomicSyncScopeID(&I));
  if (I.use_empty())
    return Old;
  return buildLeaves(B, I.getType(), [&](ArrayRef<unsigned> Path) {
    return !Path.empty() && Path[0] ? B.CreateICmpEQ(Old, Args[1])
                                    : B.CreateBitOrPointerCast(Old, Ty);
  });
}

static Value *rewrite(IRBuilderBase &B, Instruction &I, const Chip &C) {
  if (auto *Call = dyn_cast<CallInst>(&I))
    return rewriteCall(B, *Call);
  if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return isBuffer(I.getOperand(isa<StoreInst>(I))->getType())
               ? rewriteAccess(B, I, C)
               : nullptr;
  if (!isBuffer(I.getType()) || isIn(&I, BufferSpace) ||
      !isa<GetElementPtrInst, AddrSpaceCastInst>(I))
    return nullptr;
  SmallVector<Value *, 8> Words = toWords(B, I.getOperand(0));
  if (isa<GetElementPtrInst>(I))
    Words[0] = B.CreateAdd(Words[0], emitGEPOffset(&B, I.getDataLayout(), &I,
                                                   /*NoAssumptions=*/true));
  else if (isIn(I.getOperand(0), BufferSpace))
    Words.insert(Words.begin(), isIn(&I, FatSpace) ? 1 : 2, B.getInt32(0));
  else
    return nullptr;
  return fromWords(B, Words, I.getType());
}

static bool touchesBuffer(const Instruction &I) {
  return isBuffer(I.getType()) ||
         any_of(I.operand_values(),
                [](const Value *V) { return isBuffer(V->getType()); });
}

/// Whether the instruction only moves or compares descriptors.
static bool isPlain(const Instruction &I) {
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return !isBuffer(Pointer->getType());
  if (isa<CallInst>(I))
    return !isa<IntrinsicInst>(I);
  return isa<ReturnInst, PHINode, SelectInst, FreezeInst, ICmpInst,
             IntToPtrInst, PtrToIntInst>(I);
}

void AMDGPU::lowerBufferPointers(Function &Original, const Chip &C) {
  Function &F = widenSignature(Original);
  IRBuilder<> B(F.getContext());
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isPlain(I) || !touchesBuffer(I))
      continue;
    B.SetInsertPoint(&I);
    Value *Result = rewrite(B, I, C);
    if (!Result)
      return isel::refuse(
          F,
          (isa<CallInst>(I)
               ? "the intrinsic " +
                     cast<CallInst>(I).getCalledFunction()->getName().str()
               : "this use of a pointer to a buffer") +
              " is not supported",
          I.getDebugLoc());
    if (!I.use_empty())
      I.replaceAllUsesWith(Result);
    I.eraseFromParent();
  }

  SmallVector<Instruction *, 16> Casts;
  for (Instruction &I : instructions(F))
    if (isa<CastInst>(I) && touchesBuffer(I))
      Casts.push_back(&I);
  for (Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && !isa<IntrinsicInst>(Call)) {
      FunctionType *Ty = Call->getFunctionType();
      Call->setAttributes(
          widen(Call->getAttributes(), Ty->getReturnType(), Ty->params()));
      Call->mutateFunctionType(widen(Ty));
    }
    for (Use &Op : I.operands())
      if (isa<Constant>(Op) && isBuffer(Op->getType()))
        Op.set(ConstantFoldCastOperand(Instruction::PtrToInt,
                                       cast<Constant>(Op), widen(Op->getType()),
                                       F.getDataLayout()));
    if (isBuffer(I.getType())) {
      I.mutateType(widen(I.getType()));
      I.dropUnknownNonDebugMetadata();
    }
  }
  for (Instruction *Cast : Casts) {
    B.SetInsertPoint(Cast);
    Cast->replaceAllUsesWith(
        B.CreateZExtOrTrunc(Cast->getOperand(0), Cast->getType()));
    Cast->eraseFromParent();
  }
}
