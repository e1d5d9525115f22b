// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rewrites each instruction on wide vectors that HVX has no counterpart for: by
// a formula if there is one, and otherwise lane by lane. Aggregates that hold
// such vectors are taken apart, except where a call takes or gives them.

#include "HVX/HexagonVectorFormulas.h"
#include "HVX/HexagonVectorLowering.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class Expander {
public:
  Expander(Function &F, const VectorUnit &Unit)
      : F(F), Unit(Unit), B(F.getContext(), TargetFolder(F.getDataLayout()),
                            IRBuilderCallbackInserter([this](Instruction *I) {
                              Pending.push_back(I);
                            })) {}
  void run();

private:
  bool holdsWide(Type *Ty) const {
    return Unit.isWide(Ty) ||
           (Ty->isAggregateType() &&
            any_of(Ty->subtypes(), [&](Type *Sub) { return holdsWide(Sub); }));
  }
  bool isAllWide(const Instruction &I) const;
  bool isDirect(const Instruction &I) const;
  void expandConstants(Instruction &I);
  Value *makeMember(Instruction &I, unsigned Index);
  Value *splitAggregate(Instruction &I, Type *Ty);
  Value *packMasks(Instruction &I);
  Value *makeLane(Instruction &I, unsigned Index);
  Value *scalarize(Instruction &I);
  Value *expand(Instruction &I);

  Function &F;
  const VectorUnit &Unit;
  IRBuilder<TargetFolder, IRBuilderCallbackInserter> B;
  SmallVector<Instruction *, 0> Pending;
  SmallVector<Instruction *, 0> Members;
};

} // namespace

static unsigned countMembers(Type *Ty) {
  return Ty->isArrayTy() ? Ty->getArrayNumElements()
                         : Ty->getStructNumElements();
}

bool Expander::isAllWide(const Instruction &I) const {
  return Unit.isWide(I.getType()) &&
         all_of(I.operand_values(), [&](const Value *Op) {
           return !Op->getType()->isVectorTy() || Unit.isWide(Op->getType());
         });
}

/// Whether VectorLowering takes \p I, if its vectors are all wide.
bool Expander::isDirect(const Instruction &I) const {
  Type *Ty = I.getType();
  FastMathFlags Flags =
      isa<FPMathOperator>(I) ? I.getFastMathFlags() : FastMathFlags();
  switch (I.getOpcode()) {
  case Instruction::ShuffleVector:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    return true;
  case Instruction::Select:
  case Instruction::Trunc:
  case Instruction::Mul:
    return !isMask(Ty);
  case Instruction::ICmp:
    return !isMask(I.getOperand(0)->getType());
  case Instruction::FCmp: {
    const auto &Compare = cast<FCmpInst>(I);
    return (Compare.isStrictPredicate() || Compare.isNonStrictPredicate()) &&
           Unit.find(ISD::SETCC, I.getOperand(0)->getType(), Flags);
  }
  case Instruction::Shl:
  case Instruction::LShr:
    if (!isMask(Ty) && getSplatValue(I.getOperand(1)))
      return true;
    [[fallthrough]];
  default:
    return bool(Unit.find(getNode(I), Ty, Flags));
  }
}

/// Leaves no wide vector inside another constant, and no expression inside a
/// wide vector, of which a formula would make an ever larger one.
void Expander::expandConstants(Instruction &I) {
  auto IsNested = [&](const Constant &C) {
    if (isa<ConstantExpr>(C))
      return holdsWide(C.getType()) || holdsWide(C.getOperand(0)->getType());
    return holdsWide(C.getType()) &&
           (C.getType()->isAggregateType() ? !isa<UndefValue>(C)
                                           : C.containsConstantExpression());
  };
  for (Use &Op : I.operands())
    if (auto *C = dyn_cast<Constant>(Op); C && IsNested(*C))
      isel::expandConstant(Op,
                           [&](Instruction *New) { Pending.push_back(New); });
}

Value *Expander::makeMember(Instruction &I, unsigned Index) {
  Type *Whole = (isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType(),
       *Ty = ExtractValueInst::getIndexedType(Whole, Index);
  auto Member = [&](Value *V) { return B.CreateExtractValue(V, Index); };
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(Phi);
    PHINode *Own = B.CreatePHI(Ty, Phi->getNumIncomingValues());
    for (auto [V, From] : zip(Phi->incoming_values(), Phi->blocks())) {
      B.SetInsertPoint(From->getTerminator());
      Own->addIncoming(Own->getBasicBlockIndex(From) < 0
                           ? Member(V)
                           : Own->getIncomingValueForBlock(From),
                       From);
    }
    return Own;
  }
  if (isa<FreezeInst>(I))
    return B.CreateFreeze(Member(I.getOperand(0)));
  if (isa<SelectInst>(I)) {
    Value *IfTrue = Member(I.getOperand(1));
    return B.CreateSelect(I.getOperand(0), IfTrue, Member(I.getOperand(2)));
  }
  uint64_t Offset = F.getDataLayout().getIndexedOffsetInType(
      Whole, {B.getInt32(0), B.getInt32(Index)});
  Value *Pointer =
      B.CreatePtrAdd(getLoadStorePointerOperand(&I), B.getInt32(Offset));
  Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Offset);
  if (isa<LoadInst>(I))
    return B.CreateAlignedLoad(Ty, Pointer, Alignment, I.isVolatile());
  return B.CreateAlignedStore(Member(I.getOperand(0)), Pointer, Alignment,
                              I.isVolatile());
}

Value *Expander::splitAggregate(Instruction &I, Type *Ty) {
  if (isa<PHINode>(I))
    B.SetInsertPoint(&*I.getParent()->getFirstInsertionPt());
  Value *Result = PoisonValue::get(Ty);
  for (unsigned Index = 0; Index != countMembers(Ty); ++Index) {
    Value *Member = makeMember(I, Index);
    Result =
        isa<StoreInst>(I) ? Member : B.CreateInsertValue(Result, Member, Index);
  }
  return Result;
}

/// In memory, and to a cast, a mask is an integer with a bit for each lane.
Value *Expander::packMasks(Instruction &I) {
  Value *Source = I.getOperand(0);
  auto BitsOf = [&](Value *V) {
    return B.getIntNTy(V->getType()->getPrimitiveSizeInBits());
  };
  auto IsWideMask = [&](Value *V) {
    return Unit.isWide(V->getType()) && isMask(V->getType());
  };
  if (IsWideMask(&I) && Source->getType() != I.getType()) {
    Value *Bits =
        isa<LoadInst>(I)
            ? B.CreateAlignedLoad(BitsOf(&I), Source, getLoadStoreAlignment(&I),
                                  I.isVolatile())
            : B.CreateBitCast(Source, BitsOf(&I));
    return unpackMask(B, Bits, I.getType());
  }
  if (!IsWideMask(Source) || Source->getType() == I.getType())
    return nullptr;
  Value *Bits = packMask(B, Source);
  if (isa<StoreInst>(I))
    return B.CreateAlignedStore(Bits, I.getOperand(1),
                                getLoadStoreAlignment(&I), I.isVolatile());
  return B.CreateBitCast(Bits, I.getType());
}

Value *Expander::makeLane(Instruction &I, unsigned Index) {
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    int Pick = Shuffle->getMaskValue(Index),
        Count = int(countLanes(I.getOperand(0)->getType()));
    return Pick < 0 ? PoisonValue::get(I.getType()->getScalarType())
                    : B.CreateExtractElement(I.getOperand(Pick / Count),
                                             Pick % Count);
  }
  SmallVector<Value *, 4> Args;
  auto *Call = dyn_cast<CallInst>(&I);
  for (Value *Op : Call ? Call->args() : I.operands())
    Args.push_back(
        Op->getType()->isVectorTy() ? B.CreateExtractElement(Op, Index) : Op);
  if (Call) {
    SmallVector<Type *, 2> Types;
    Intrinsic::getIntrinsicSignature(Call->getCalledFunction(), Types);
    for (Type *&Ty : Types)
      Ty = Ty->getScalarType();
    return B.CreateIntrinsic(Call->getIntrinsicID(), Types, Args,
                             isa<FPMathOperator>(I) ? &I : nullptr);
  }
  Instruction *Lane = I.clone();
  Lane->mutateType(I.getType()->getScalarType());
  for (auto [Op, Arg] : zip(Lane->operands(), Args))
    Op.set(Arg);
  return B.Insert(Lane);
}

// A few intrinsics give a structure of vectors.
Value *Expander::scalarize(Instruction &I) {
  Type *Ty = I.getType();
  SmallVector<Value *, 2> Vectors;
  for (Type *Own : Ty->isStructTy() ? Ty->subtypes() : ArrayRef(Ty))
    Vectors.push_back(PoisonValue::get(Own));
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
  Value *Lane = nullptr;
  for (unsigned Index = 0; Index != countLanes(Vectors[0]->getType());
       ++Index) {
    if (!Lane || !Shuffle ||
        Shuffle->getMaskValue(Index) != Shuffle->getMaskValue(Index - 1))
      Lane = makeLane(I, Index);
    for (auto [N, Vector] : enumerate(Vectors))
      Vector = B.CreateInsertElement(
          Vector, Ty->isStructTy() ? B.CreateExtractValue(Lane, N) : Lane,
          Index);
  }
  Value *Result = Ty->isStructTy() ? PoisonValue::get(Ty) : Vectors[0];
  for (unsigned N = 0; Ty->isStructTy() && N != Vectors.size(); ++N)
    Result = B.Insert(InsertValueInst::Create(Result, Vectors[N], N));
  return Result;
}

/// What takes the place of \p I, or null if it stays.
Value *Expander::expand(Instruction &I) {
  if (isa<ExtractValueInst, InsertValueInst>(I)) {
    Members.push_back(&I);
    return nullptr;
  }
  if (isa<PHINode, FreezeInst, SelectInst, LoadInst, StoreInst>(I))
    if (Type *Ty = (isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType();
        Ty->isAggregateType())
      return splitAggregate(I, Ty);
  if (isa<LoadInst, StoreInst, BitCastInst>(I))
    return packMasks(I);
  if (isa<PHINode, FreezeInst, ExtractElementInst, InsertElementInst>(I) ||
      I.isTerminator())
    return nullptr;
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    Intrinsic::ID ID = Call->getIntrinsicID();
    if (!ID || Call->getCalledFunction()->isTargetIntrinsic() ||
        ID == Intrinsic::masked_load || ID == Intrinsic::masked_store)
      return nullptr;
    if (ID == Intrinsic::vector_reduce_add && I.getType()->isIntegerTy(32) &&
        countLanes(I.getOperand(0)->getType()) * 4 % Unit.Bytes == 0)
      return nullptr;
    if (!I.getType()->isVectorTy() && !I.getType()->isStructTy())
      return expandReduction(B, *Call, Unit);
  }
  if (!isAllWide(I))
    return scalarize(I);
  if (isDirect(I))
    return nullptr;
  Value *Formula = findFormula(B, I, Unit);
  return Formula ? Formula : scalarize(I);
}

void Expander::run() {
  for (BasicBlock &BB : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(BB.getTerminator());
        Invoke && holdsWide(Invoke->getType()))
      isel::getContinuation(*Invoke);
  append_range(Pending, make_pointer_range(instructions(F)));
  auto HoldsWide = [&](const Value *V) { return holdsWide(V->getType()); };
  while (!Pending.empty()) {
    Instruction &I = *Pending.pop_back_val();
    expandConstants(I);
    if (!HoldsWide(&I) && none_of(I.operand_values(), HoldsWide))
      continue;
    B.SetInsertPoint(&I);
    if (Value *Result = expand(I)) {
      // The users may have had their constants expanded already.
      if (auto *Expr = dyn_cast<ConstantExpr>(Result))
        Result = B.Insert(Expr->getAsInstruction());
      if (!I.use_empty())
        I.replaceAllUsesWith(Result);
      I.eraseFromParent();
    }
  }
  // What is read from an aggregate that was put together here is at hand.
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Value *V : Members)
      if (auto *Read = dyn_cast<ExtractValueInst>(V);
          Read && !Read->use_empty())
        if (Value *Member =
                FindInsertedValue(Read->getAggregateOperand(),
                                  Read->getIndices(), Read->getIterator())) {
          Read->replaceAllUsesWith(Member);
          Changed = true;
        }
  SmallVector<WeakTrackingVH, 0> Spent(Members.begin(), Members.end());
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Spent);
}

void Hexagon::expandVectors(Function &F, const VectorUnit &Unit) {
  Expander(F, Unit).run();
}
