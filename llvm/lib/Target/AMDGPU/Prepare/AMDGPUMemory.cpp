// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Casts between address spaces, the memory model, and the stack beyond the
// frame. Fences surround the atomic accesses that need them by now.

#include "Prepare/AMDGPUPrepare.h"
#include "Select/AMDGPUTables.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace AMDGPU;

/// The high word of the flat addresses of a segment.
static Value *getAperture(IRBuilderBase &B, unsigned Space) {
  Value *Base = perform(B, Space == LocalSpace ? S_SHARED_BASE : S_PRIVATE_BASE,
                        B.getInt64Ty());
  return B.CreateTrunc(B.CreateLShr(Base, 32), B.getInt32Ty());
}

Value *AMDGPU::lowerAddressCast(IRBuilderBase &B, AddrSpaceCastInst &I) {
  unsigned From = I.getSrcAddressSpace(), To = I.getDestAddressSpace();
  if (From == RegionSpace || To == RegionSpace ||
      (isSegment(From) && To != FlatSpace) ||
      (isSegment(To) && From != FlatSpace))
    return refuse(I, "a cast from address space " + Twine(From) + " to " +
                         Twine(To));
  Value *Source = I.getPointerOperand();
  Value *Bits =
      B.CreatePtrToInt(Source, B.getIntPtrTy(I.getDataLayout(), From));
  if (isSegment(To)) {
    Bits = B.CreateSelect(B.CreateIsNull(Bits), B.getInt32(-1),
                          B.CreateTrunc(Bits, B.getInt32Ty()));
  } else if (isSegment(From)) {
    Value *High = B.CreateZExt(getAperture(B, From), B.getInt64Ty());
    Value *Flat =
        B.CreateOr(B.CreateShl(High, 32), B.CreateZExt(Bits, B.getInt64Ty()));
    Bits = isa<AllocaInst>(Source)
               ? Flat
               : B.CreateSelect(B.CreateICmpEQ(Bits, B.getInt32(-1)),
                                B.getInt64(0), Flat);
  }
  return B.CreateIntToPtr(Bits, I.getType());
}

/// The scope of an atomic operation that reaches beyond its wave.
static std::optional<Scope> findScope(Instruction &I) {
  SmallVector<StringRef, 8> Names;
  I.getContext().getSyncScopeNames(Names);
  StringRef Name = Names[*getAtomicSyncScopeID(&I)];
  Name.consume_back("one-as");
  Name.consume_back("-");
  if (Name == "singlethread" || Name == "wavefront")
    return std::nullopt;
  if (!Name.empty() && Name != "workgroup" && Name != "agent")
    refuse(I, "the scope '" + Name + "'");
  return Name == "workgroup" ? WorkGroup : Name == "agent" ? Agent : System;
}

// A fence uses those of the cache controls that the chip has, from the scope on
// that does not share the cache.
static Value *lowerFence(IRBuilderBase &B, FenceInst &I, const Chip &C) {
  using Controls = std::initializer_list<std::pair<unsigned, Scope>>;
  std::optional<Scope> Reach = findScope(I);
  if (!Reach)
    return perform(B, ORDER);
  auto Apply = [&](Controls All) {
    for (auto [Opcode, Least] : All)
      if (C.has(Opcode) && *Reach >= Least)
        getDesc(Opcode).getNumOperands()
            ? perform(B, Opcode, B.getInt32(C.Caches.Controls[*Reach]))
            : perform(B, Opcode);
  };
  if (isReleaseOrStronger(I.getOrdering()))
    Apply({{BUFFER_WBL2, C.has(BUFFER_INV) ? Agent : System},
           {GLOBAL_WB, Agent}});
  Value *Wait = perform(B, WAIT_FOR_ALL);
  if (isAcquireOrStronger(I.getOrdering()))
    Apply({{BUFFER_INVL2, System},
           {BUFFER_WBINVL1_VOL, Agent},
           {BUFFER_INV, Agent},
           {BUFFER_GL1_INV, Agent},
           {BUFFER_GL0_INV, WorkGroup},
           {GLOBAL_INV, WorkGroup}});
  return Wait;
}

Value *AMDGPU::isInAperture(IRBuilderBase &B, Value *Flat, unsigned Space) {
  Value *High = toWords(B, Flat)[1];
  return B.CreateICmpEQ(High, getAperture(B, Space));
}

/// Does what \p I does to memory that no other lane sees.
static Value *updatePlainly(IRBuilderBase &B, Instruction &I) {
  Value *Address = I.getOperand(0), *Given = I.getOperand(1);
  Value *Old = B.CreateLoad(Given->getType(), Address);
  auto *RMW = dyn_cast<AtomicRMWInst>(&I);
  B.CreateStore(
      RMW ? buildAtomicRMWValue(RMW->getOperation(), B, Old, Given)
          : B.CreateSelect(B.CreateICmpEQ(Old, Given), I.getOperand(2), Old),
      Address);
  return Old;
}

/// Scratch has no 64-bit atomics, so lanes whose flat address is private go
/// around \p Atomic.
static Value *avoidScratch(IRBuilderBase &B, Instruction &I,
                           function_ref<Value *()> Atomic) {
  Instruction *IfPrivate = nullptr, *IfShared = nullptr;
  SplitBlockAndInsertIfThenElse(isInAperture(B, I.getOperand(0), PrivateSpace),
                                &I, &IfPrivate, &IfShared);
  B.SetInsertPoint(IfPrivate);
  Value *Own = updatePlainly(B, I);
  B.SetInsertPoint(IfShared);
  Value *Shared = Atomic();
  B.SetInsertPoint(&I);
  PHINode *Old = B.CreatePHI(Own->getType(), 2);
  Old->addIncoming(Own, IfPrivate->getParent());
  Old->addIncoming(Shared, IfShared->getParent());
  return Old;
}

static Value *update(IRBuilderBase &B, Instruction &I,
                     AtomicRMWInst::BinOp Operation,
                     SmallVector<Value *, 5> Args, const Chip &C) {
  Type *Ty = Args.back()->getType();
  unsigned Space = Args[0]->getType()->getPointerAddressSpace();
  unsigned Bytes = I.getDataLayout().getTypeStoreSize(Ty);
  unsigned Opcode = findUpdate(Space, Operation, Bytes);
  if (!Opcode) {
    refuse(I, "an atomic update in address space " + Twine(Space));
    return Args.back();
  }
  // glc asks for the old value.
  std::optional<Scope> Reach = findScope(I);
  unsigned Policy = GLC | (Reach ? C.Caches.Updates[*Reach] : 0);
  Args.append({B.getInt32(0), B.getInt32(Space == LocalSpace ? 0 : Policy)});
  auto Atomic = [&] { return perform(B, Opcode, Ty, Args); };
  return Space == FlatSpace && Bytes == 8 ? avoidScratch(B, I, Atomic)
                                          : Atomic();
}

Value *AMDGPU::lowerAtomic(IRBuilderBase &B, Instruction &I, const Chip &C) {
  if (auto *Fence = dyn_cast<FenceInst>(&I))
    return lowerFence(B, *Fence, C);
  if (auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return update(B, I, RMW->getOperation(),
                  {RMW->getPointerOperand(), RMW->getValOperand()}, C);
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Value *Expected = Swap->getCompareOperand(),
          *New = Swap->getNewValOperand();
    bool ComparesFirst =
        Swap->getPointerAddressSpace() == LocalSpace && C.Gen < GFX11;
    Value *Old =
        update(B, I, AtomicRMWInst::BAD_BINOP,
               {Swap->getPointerOperand(), ComparesFirst ? Expected : New,
                ComparesFirst ? New : Expected},
               C);
    return buildLeaves(B, I.getType(), [&](ArrayRef<unsigned> Path) {
      return Path[0] ? B.CreateICmpEQ(Old, Expected) : Old;
    });
  }
  // A volatile access is whole, and passes the first cache level.
  auto Relax = [](auto &Access) {
    Access.setAtomic(AtomicOrdering::NotAtomic);
    Access.setVolatile(true);
  };
  isa<LoadInst>(I) ? Relax(cast<LoadInst>(I)) : Relax(cast<StoreInst>(I));
  return &I;
}

void AMDGPU::widenInputLoad(LoadInst &Load) {
  Type *Ty = Load.getType();
  if (!Load.isSimple() || Load.getPointerAddressSpace() != ConstantSpace ||
      !(Ty->isIntegerTy(8) || Ty->isIntegerTy(16)))
    return;
  APInt Offset(64, 0);
  auto *Base = dyn_cast<IntrinsicInst>(
      Load.getPointerOperand()->stripAndAccumulateInBoundsConstantOffsets(
          Load.getDataLayout(), Offset));
  unsigned Before = 8 * (Offset.getZExtValue() % 4);
  if (!Base || Before + Ty->getIntegerBitWidth() > 32 ||
      !is_contained(
          {Intrinsic::amdgcn_implicitarg_ptr, Intrinsic::amdgcn_dispatch_ptr},
          Base->getIntrinsicID()))
    return;
  IRBuilder<> B(&Load);
  Value *Word = B.CreateAlignedLoad(
      B.getInt32Ty(), B.CreatePtrAdd(Base, B.getInt(Offset & ~UINT64_C(3))),
      Align(4));
  Load.replaceAllUsesWith(
      B.CreateTrunc(Before ? B.CreateLShr(Word, Before) : Word, Ty));
  Load.eraseFromParent();
}

// The limit is twice what a lane's registers hold.
void AMDGPU::demoteLargeValues(Function &F, const TargetMachine &TM) {
  constexpr uint64_t MostBytes = 2048;
  auto IsLarge = [&](const Instruction &I) {
    Type *Ty = (isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType();
    return Ty->isAggregateType() &&
           F.getDataLayout().getTypeAllocSize(Ty) > MostBytes;
  };
  if (none_of(instructions(F), IsLarge))
    return;
  isel::demoteValues(F, MostBytes);
  TargetTransformInfo TTI = TM.getTargetTransformInfo(F);
  SmallVector<MemIntrinsic *, 8> Moves;
  for (Instruction &I : instructions(F))
    if (auto *Move = dyn_cast<MemIntrinsic>(&I))
      Moves.push_back(Move);
  for (MemIntrinsic *Move : Moves) {
    if (auto *Copy = dyn_cast<MemCpyInst>(Move))
      expandMemCpyAsLoop(Copy, TTI);
    else if (auto *Fill = dyn_cast<MemSetInst>(Move))
      expandMemSetAsLoop(Fill);
    else if (!expandMemMoveAsLoop(cast<MemMoveInst>(Move), TTI))
      continue;
    Move->eraseFromParent();
  }
}

void AMDGPU::hoistFixedAllocas(Function &F) {
  Instruction *First = &*F.front().getFirstNonPHIOrDbgOrAlloca();
  for (Instruction &I : make_early_inc_range(F.front())) {
    auto *Alloca = dyn_cast<AllocaInst>(&I);
    if (Alloca && !Alloca->isStaticAlloca() && I.comesBefore(First))
      First = &I;
    else if (Alloca && Alloca->isStaticAlloca() && First->comesBefore(&I))
      I.moveBefore(First);
  }
}

static Value *alignUp(IRBuilderBase &B, Value *Address, Align Alignment) {
  return B.CreateAnd(B.CreateAdd(Address, B.getInt32(Alignment.value() - 1)),
                     B.getInt32(-Alignment.value()));
}

/// Raises the wave's stack pointer until it is above every lane's \p Top.
static void reserveStack(IRBuilderBase &B, Value *Top) {
  Instruction *Next = &*B.GetInsertPoint();
  BasicBlock *Test = SplitBlock(Next->getParent(), Next);
  B.SetInsertPoint(Next);
  Value *IsShort = B.CreateICmpUGT(Top, perform(B, READ_STACK, B.getInt32Ty()));
  Instruction *Back = SplitBlockAndInsertIfThen(IsShort, Next, false);
  Back->setSuccessor(0, Test);
  B.SetInsertPoint(Back);
  perform(B, WRITE_STACK, perform(B, V_READFIRSTLANE_B32, B.getInt32Ty(), Top));
  B.SetInsertPoint(Next);
}

// Lanes may allocate and free at different times, so each has its own top of
// the stack. The wave's only grows.
void AMDGPU::lowerStack(Function &F, ArrayRef<Instruction *> Users) {
  const DataLayout &DL = F.getDataLayout();
  IRBuilder<> B(F.getContext());
  Type *Word = B.getInt32Ty();
  auto AtEntry = [&](Type *Ty) {
    return new AllocaInst(Ty, PrivateSpace, nullptr, Align(4), "",
                          F.front().begin());
  };
  AllocaInst *Top = nullptr;
  for (Instruction *I : Users) {
    auto *Alloca = dyn_cast<AllocaInst>(I);
    if (!Top && !(Alloca && Alloca->isStaticAlloca())) {
      Top = AtEntry(Word);
      B.SetInsertPoint(Top->getNextNode());
      B.CreateStore(perform(B, READ_STACK, Word), Top);
    }
    B.SetInsertPoint(I);
    Value *Address = nullptr;
    if (Alloca && Alloca->isStaticAlloca()) {
      uint64_t Room =
          *Alloca->getAllocationSize(DL) + Alloca->getAlign().value();
      Address = alignUp(
          B,
          B.CreatePtrToInt(AtEntry(ArrayType::get(B.getInt8Ty(), Room)), Word),
          Alloca->getAlign());
    } else if (Alloca) {
      Address = alignUp(B, B.CreateLoad(Word, Top), Alloca->getAlign());
      Value *Bytes = B.CreateMul(
          B.CreateZExtOrTrunc(Alloca->getArraySize(), Word),
          B.getInt32(DL.getTypeAllocSize(Alloca->getAllocatedType())));
      Value *End = alignUp(B, B.CreateAdd(Address, Bytes), StackAlignment);
      B.CreateStore(End, Top);
      reserveStack(B, End);
    } else if (I->getType()->isVoidTy()) {
      B.CreateStore(B.CreatePtrToInt(I->getOperand(0), Word), Top);
    } else {
      Address = B.CreateLoad(Word, Top);
    }
    if (Address)
      I->replaceAllUsesWith(B.CreateIntToPtr(Address, I->getType()));
    I->eraseFromParent();
  }
}
