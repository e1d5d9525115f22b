// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The walk, and the instructions that treat all parts alike.

#include "Splitter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace llvm::isel;

void Splitter::unexpected(const Instruction &I) {
  report_fatal_error(Twine("cannot legalize ") + I.getOpcodeName() + " in " +
                     I.getFunction()->getName());
}

Splitter::Parts Splitter::get(Value *V) {
  if (!needsSplit(V->getType()))
    return {V};
  auto *C = dyn_cast<Constant>(V);
  if (!C)
    return Split.lookup(V);
  return splitConstant(isa<UndefValue>(C) ? Constant::getNullValue(C->getType())
                                          : C);
}

Splitter::Parts Splitter::select(Value *Condition, const Parts &IfTrue,
                                 const Parts &IfFalse) {
  Parts Result;
  for (auto [T, E] : zip_equal(IfTrue, IfFalse))
    Result.push_back(T == E ? T : B.CreateSelect(Condition, T, E));
  return Result;
}

Value *Splitter::extractBits(ArrayRef<Value *> Digits, int64_t Offset,
                             unsigned Bits) {
  int64_t Width = Digits[0]->getType()->getIntegerBitWidth();
  Type *Ty = B.getIntNTy(Bits);
  if (Bits > LongestShift && Bits > 2 * Width) {
    unsigned Half = alignTo(Bits / 2, Width);
    Value *Low = B.CreateZExt(extractBits(Digits, Offset, Half), Ty);
    Value *High = extractBits(Digits, Offset + Half, Bits - Half);
    return B.CreateOr(B.CreateShl(B.CreateZExt(High, Ty), Half), Low);
  }
  Value *Result = nullptr;
  for (int64_t I = std::max<int64_t>(Offset, 0) / Width;
       I < int64_t(Digits.size()) && I * Width < Offset + Bits; ++I) {
    Value *Digit = Digits[I];
    if (auto *C = dyn_cast<Constant>(Digit);
        C && (C->isNullValue() || isa<UndefValue>(C)))
      continue;
    int64_t Position = I * Width - Offset;
    if (Position < 0)
      Digit = B.CreateLShr(Digit, -Position);
    Digit = B.CreateZExtOrTrunc(Digit, Ty);
    if (Position > 0)
      Digit = B.CreateShl(Digit, Position);
    Result = Result ? B.CreateOr(Result, Digit) : Digit;
  }
  return Result ? Result : Constant::getNullValue(Ty);
}

Value *Splitter::addOffset(Value *Pointer, uint64_t Offset) {
  return Offset ? B.CreateInBoundsPtrAdd(Pointer, B.getInt32(Offset)) : Pointer;
}

Value *Splitter::load(LoadInst &I, Type *Ty, uint64_t Offset) {
  return B.CreateAlignedLoad(Ty, addOffset(I.getPointerOperand(), Offset),
                             commonAlignment(I.getAlign(), Offset),
                             I.isVolatile());
}

void Splitter::store(StoreInst &I, Value *V, uint64_t Offset) {
  B.CreateAlignedStore(V, addOffset(I.getPointerOperand(), Offset),
                       commonAlignment(I.getAlign(), Offset), I.isVolatile());
}

Splitter::Parts Splitter::rewriteCommon(Instruction &I) {
  Parts Result;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    for (Value *Part : get(Constant::getNullValue(I.getType())))
      Result.push_back(
          B.CreatePHI(Part->getType(), Phi->getNumIncomingValues()));
  } else if (isa<FreezeInst>(I)) {
    for (Value *Part : get(I.getOperand(0)))
      Result.push_back(B.CreateFreeze(Part));
  } else if (isa<SelectInst>(I) && !I.getOperand(0)->getType()->isVectorTy()) {
    Result =
        select(I.getOperand(0), get(I.getOperand(1)), get(I.getOperand(2)));
  } else {
    Result = rewrite(I);
  }
  return Result;
}

bool Splitter::needsRewrite(const Instruction &I) const {
  auto NeedsSplit = [&](const Value *V) { return needsSplit(V->getType()); };
  return NeedsSplit(&I) || any_of(I.operand_values(), NeedsSplit);
}

void Splitter::run() {
  SmallVector<Instruction *, 32> Replaced;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : *BB) {
      if (!needsRewrite(I))
        continue;
      B.SetInsertPoint(&I);
      Parts Result = rewriteCommon(I);
      if (needsSplit(I.getType()))
        Split[&I] = std::move(Result);
      else if (!I.getType()->isVoidTy())
        I.replaceAllUsesWith(Result[0]);
      Replaced.push_back(&I);
    }
  }

  for (Instruction *I : Replaced) {
    auto *Phi = dyn_cast<PHINode>(I);
    if (!Phi)
      continue;
    Parts NewPhis = get(Phi);
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
      for (auto [New, Part] : zip_equal(NewPhis, get(Incoming)))
        cast<PHINode>(New)->addIncoming(Part, From);
  }
  for (Instruction *I : Replaced)
    I->dropAllReferences();
  for (Instruction *I : Replaced)
    I->eraseFromParent();
}
