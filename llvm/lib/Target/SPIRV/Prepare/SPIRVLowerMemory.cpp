// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Block copies and fills, casts between address spaces, arrays of variable
// length, and the atomics that SPIR-V lacks.

#include "Prepare/SPIRVPrepare.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace llvm::SPIRV;

Value *SPIRV::castAddressSpace(MarkerBuilder &B, Value *Address, Type *To) {
  if (auto *Vector = dyn_cast<FixedVectorType>(To)) {
    Value *Result = Constant::getNullValue(To);
    for (unsigned I = 0; I != Vector->getNumElements(); ++I)
      Result = B.CreateInsertElement(
          Result,
          castAddressSpace(B, B.CreateExtractElement(Address, I),
                           To->getScalarType()),
          I);
    return Result;
  }
  // A shader's pointers are traced through their casts.
  if (Address->getType() == To || B.IsShader)
    return B.CreateAddrSpaceCast(Address, To);
  EnumerantId Source = B.getStorageOf(Address->getType()),
              Target = B.getStorageOf(To);
  // Generic pointers do not reach constant memory.
  if (Source == Target || Source == StorageUniformConstant ||
      Target == StorageUniformConstant)
    return B.CreateIntToPtr(B.CreatePtrToInt(Address, B.getIntPtrTy(B.DL)), To);
  if (Source != StorageGeneric && Target != StorageGeneric)
    return castAddressSpace(
        B, castAddressSpace(B, Address, B.getPtrTy(GenericSpace)), To);
  return B.markPointer(
      Target == StorageGeneric ? OpPtrCastToGeneric : OpGenericCastToPtr,
      B.getInt8Ty(), Target, To, B.typed(Address, B.getInt8Ty()));
}

Value *SPIRV::lowerDynamicAlloca(MarkerBuilder &B, AllocaInst &I) {
  Type *Word = B.getIntPtrTy(B.DL);
  Value *Size = B.CreateMul(
      B.CreateZExtOrTrunc(I.getArraySize(), Word),
      ConstantInt::get(Word, B.DL.getTypeAllocSize(I.getAllocatedType())));
  // An array of bytes promises no alignment, so it has room to move up.
  Value *Slack = ConstantInt::get(Word, I.getAlign().value() - 1);
  Value *Bytes =
      B.markPointer(OpVariableLengthArrayINTEL, B.getInt8Ty(), StorageFunction,
                    I.getType(), {B.CreateAdd(Size, Slack)});
  Value *Start = B.CreateAdd(B.CreatePtrToInt(Bytes, Word), Slack);
  return B.CreateIntToPtr(B.CreateAnd(Start, B.CreateNot(Slack)), I.getType());
}

void SPIRV::lowerPrivateAtomics(MarkerBuilder &B, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!I.isAtomic() || isa<FenceInst>(I))
      continue;
    Value *Address = I.getOperand(isa<StoreInst>(I));
    if (B.getStorageOf(Address->getType()) != StorageFunction &&
        !isa<AllocaInst>(getUnderlyingObject(Address)))
      continue;
    if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
      lowerAtomicRMWInst(Update);
    else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
      lowerAtomicCmpXchgInst(Swap);
    else if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->setAtomic(AtomicOrdering::NotAtomic);
    else
      cast<StoreInst>(I).setAtomic(AtomicOrdering::NotAtomic);
  }
}

Value *SPIRV::widenAtomicLoad(MarkerBuilder &B, LoadInst &I) {
  Value *Address = I.getPointerOperand();
  Value *Skew = B.CreateAnd(B.CreatePtrToInt(Address, B.getInt32Ty()), 3);
  LoadInst *Whole =
      B.CreateLoad(B.getInt32Ty(), B.CreatePtrAdd(Address, B.CreateNeg(Skew)),
                   I.isVolatile());
  Whole->setAtomic(I.getOrdering(), I.getSyncScopeID());
  return B.CreateTrunc(B.CreateLShr(Whole, B.CreateShl(Skew, 3)), I.getType());
}

/// Runs \p Body for each index below \p Count.
static void repeat(MarkerBuilder &B, Value *Count,
                   function_ref<void(Value *)> Body) {
  // A shader's buffer keeps its type only if each offset is known.
  const uint64_t LongestUnrolled = B.IsShader ? 32 : 8;
  auto *Known = dyn_cast<ConstantInt>(Count);
  if (Known && Known->getZExtValue() <= LongestUnrolled) {
    for (uint64_t Index = 0; Index != Known->getZExtValue(); ++Index)
      Body(ConstantInt::get(Count->getType(), Index));
    return;
  }
  Instruction *Before = &*B.GetInsertPoint();
  if (!Known)
    Before = SplitBlockAndInsertIfThen(B.CreateIsNotNull(Count), Before,
                                       /*Unreachable=*/false);
  auto [Inside, Index] = SplitBlockAndInsertSimpleForLoop(Count, Before);
  B.SetInsertPoint(Inside);
  Body(Index);
}

/// Whether a move has to start from its end. Null if its ends cannot overlap.
static Value *mustGoBackwards(MarkerBuilder &B, MemMoveInst &I) {
  Value *To = I.getRawDest(), *From = I.getRawSource();
  if (To->getType() != From->getType()) {
    if (B.getStorageOf(To->getType()) != StorageGeneric &&
        B.getStorageOf(From->getType()) != StorageGeneric)
      return nullptr;
    To = castAddressSpace(B, To, B.getPtrTy(GenericSpace));
    From = castAddressSpace(B, From, To->getType());
  }
  return B.CreateICmpUGT(To, From);
}

void SPIRV::lowerMemoryIntrinsic(MarkerBuilder &B, MemIntrinsic &I) {
  auto *Known = dyn_cast<ConstantInt>(I.getLength());
  if (Known && Known->isZero())
    return;
  auto AlignOf = [&](Value *Address, MaybeAlign Stated) {
    return std::max(Stated.valueOrOne(), getKnownAlignment(Address, B.DL));
  };
  Value *To = I.getRawDest(), *From = I.getArgOperand(1);
  auto *Transfer = dyn_cast<MemTransferInst>(&I);
  Align Common = AlignOf(To, I.getDestAlign());
  if (Transfer)
    Common = std::min(Common, AlignOf(From, Transfer->getSourceAlign()));
  Value *Backwards =
      isa<MemMoveInst>(I) ? mustGoBackwards(B, cast<MemMoveInst>(I)) : nullptr;
  if (Transfer && !Backwards && !B.IsShader) {
    B.mark(OpCopyMemorySized, B.getVoidTy(),
           {B.typed(To, B.getInt8Ty()), B.typed(From, B.getInt8Ty()),
            I.getLength(),
            I.isVolatile() ? MemoryVolatileAligned : MemoryAligned,
            Input::number(std::min(Common, Align(128)).value())});
    return;
  }

  // HLSL promises no alignment, and a shader's words are cut up later if need
  // be.
  Align Unit = Known ? commonAlignment(B.IsShader ? Align(4)
                                                  : std::min(Common, Align(4)),
                                       Known->getZExtValue())
                     : Align(1);
  Common = std::min(Common, Unit);
  Type *Ty = B.getIntNTy(8 * Unit.value());
  Value *Count = B.CreateLShr(
      B.CreateZExtOrTrunc(I.getLength(),
                          B.IsShader ? B.getInt32Ty() : B.getIntPtrTy(B.DL)),
      Log2(Unit));
  Value *Fill =
      Transfer ? nullptr
               : B.CreateMul(
                     B.CreateZExt(From, Ty),
                     B.getInt(APInt::getSplat(8 * Unit.value(), APInt(8, 1))));
  repeat(B, Count, [&](Value *Index) {
    if (Backwards)
      Index = B.CreateSelect(Backwards, B.CreateAdd(Count, B.CreateNot(Index)),
                             Index);
    // In a shader this hides the index, which may run from member to member.
    if (B.IsShader && !isa<Constant>(Index))
      Index = B.CreateFreeze(Index);
    Value *Piece = Fill ? Fill
                        : B.CreateAlignedLoad(Ty, B.CreateGEP(Ty, From, Index),
                                              Common, I.isVolatile());
    B.CreateAlignedStore(Piece, B.CreateGEP(Ty, To, Index), Common,
                         I.isVolatile());
  });
}
