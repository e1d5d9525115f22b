// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reduces what FastISel and GlobalISel lack to what they have, and touches
// nothing else. SelectionDAG keeps upstream's legalizer, so that the two check
// each other.

#include "Legalizer.h"
#include "../Prepare.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::isel;

/// Whether SelectionDAG would get \p I wrong, or take the square of its size.
static bool misleadsSelectionDAG(const Instruction &I) {
  Type *Ty = I.getType()->getScalarType();
  // It rounds to bfloat by cutting bits off, or with a routine that few have.
  if (Ty->isBFloatTy())
    return true;
  switch (I.getOpcode()) {
  // In one block, which could not be cut, the lanes would be thousands of
  // nodes.
  case Instruction::Store:
    return I.getOperand(0)->getType()->isVectorTy() &&
           countMembers(I.getOperand(0)->getType()) > 256;
  // The combiner may rebuild a shuffle from lanes too narrow.
  case Instruction::ShuffleVector:
    return Ty->getScalarSizeInBits() > 64;
  // It gives one lane of a vector in memory an address, even if it has none,
  // and a store to a variable lane the alignment of the whole.
  case Instruction::ExtractElement:
  case Instruction::InsertElement: {
    bool IsOdd =
        Ty->isIntegerTy() && (Ty->getIntegerBitWidth() < 8 ||
                              !isPowerOf2_32(Ty->getIntegerBitWidth()));
    bool IsLoaded = isa<LoadInst, BitCastInst, FreezeInst>(I.getOperand(0));
    if (isa<Constant>(I.getOperand(I.getNumOperands() - 1)))
      return IsOdd && IsLoaded;
    return IsOdd || (IsLoaded && isa<InsertElementInst>(I));
  }
  // By way of float, fma rounds twice and a change of sign quiets a NaN.
  case Instruction::FNeg:
    return Ty->isHalfTy();
  case Instruction::Call:
    return Ty->isHalfTy() &&
           is_contained({Intrinsic::fma, Intrinsic::fabs, Intrinsic::copysign},
                        cast<CallInst>(I).getIntrinsicID());
  default:
    return false;
  }
}

namespace {

class FunctionLegalizer {
public:
  FunctionLegalizer(Function &F, const CommonTargetLowering &TLI)
      : F(F), TLI(TLI), PointerSize(F.getDataLayout().getPointerSize()) {}
  bool run();

private:
  bool isPlainlyLegal(const Instruction &I) const;
  void noteType(Type *Ty);
  void inspect(Instruction &I);
  bool expandOperations();

  Function &F;
  const CommonTargetLowering &TLI;
  const unsigned PointerSize;
  SmallVector<WeakVH, 32> Pending;
  SmallVector<Instruction *, 32> Candidates;
  bool HasVectors = false, HasOddScalars = false, Changed = false;
};

} // namespace

bool isel::legalizeFunction(Function &F, const CommonTargetLowering &TLI) {
  return FunctionLegalizer(F, TLI).run();
}

/// Whether a selector takes \p C as an operand: plain data, or an address plus
/// a constant.
static bool isSimple(const Constant *C) {
  if (isa<ConstantAggregate>(C))
    return all_of(C->operand_values(), [](const Value *Member) {
      return isSimple(cast<Constant>(Member));
    });
  if (!isa<ConstantExpr>(C))
    return true;
  auto IsPlainInteger = [](const Value *V) {
    return isa<ConstantInt>(V) && V->getType()->isIntegerTy(32);
  };
  const auto *GEP = dyn_cast<GEPOperator>(C);
  return GEP && GEP->getType()->isPointerTy() &&
         isa<GlobalValue>(GEP->getPointerOperand()) &&
         all_of(GEP->indices(), IsPlainInteger);
}

void isel::expandConstant(Use &Op, function_ref<void(Instruction *)> OnNew) {
  auto *Before = cast<Instruction>(Op.getUser());
  auto *Phi = dyn_cast<PHINode>(Before);
  if (Phi)
    Before = Phi->getIncomingBlock(Op)->getTerminator();

  Value *Result = nullptr;
  auto Insert = [&](Instruction *I) {
    I->insertBefore(Before);
    I->setDebugLoc(Before->getDebugLoc());
    OnNew(I);
    Result = I;
  };
  if (auto *Expr = dyn_cast<ConstantExpr>(Op)) {
    Insert(Expr->getAsInstruction());
  } else {
    Result = PoisonValue::get(Op->getType());
    for (unsigned I = 0;
         Constant *Member = cast<Constant>(Op)->getAggregateElement(I); ++I) {
      if (isa<ConstantVector>(Op))
        Insert(InsertElementInst::Create(
            Result, Member,
            ConstantInt::get(Type::getInt32Ty(Op->getContext()), I)));
      else
        Insert(InsertValueInst::Create(Result, Member, I));
    }
  }
  if (Phi)
    Phi->setIncomingValueForBlock(Before->getParent(), Result);
  else
    Op.set(Result);
}

void FunctionLegalizer::noteType(Type *Ty) {
  if (Ty->isPointerTy() || Ty->isVoidTy() || Ty->isIntegerTy(32) ||
      TLI.isStorable(Ty))
    return;
  (Ty->isVectorTy() || Ty->isAggregateType() ? HasVectors : HasOddScalars) =
      true;
}

/// Whether \p I is a plain branch, or loads or stores an aligned word. Most of
/// unoptimized code is, and no target needs to be asked.
bool FunctionLegalizer::isPlainlyLegal(const Instruction &I) const {
  auto IsWord = [&](const Type *Ty, Align Alignment) {
    return Ty->isPointerTy()
               ? !Ty->getPointerAddressSpace() && Alignment >= PointerSize
               : (Ty->isIntegerTy(32) || Ty->isFloatTy()) && Alignment >= 4;
  };
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return IsWord(I.getType(), Load->getAlign()) &&
           Load->getOrdering() == AtomicOrdering::NotAtomic &&
           !isa<Constant>(Load->getPointerOperand());
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return IsWord(Store->getValueOperand()->getType(), Store->getAlign()) &&
           Store->getOrdering() == AtomicOrdering::NotAtomic &&
           !isa<Constant>(Store->getPointerOperand()) &&
           !isa<ConstantExpr>(Store->getValueOperand());
  const auto *Branch = dyn_cast<BranchInst>(&I);
  return Branch &&
         (Branch->isUnconditional() || !isa<Constant>(Branch->getCondition()));
}

void FunctionLegalizer::inspect(Instruction &I) {
  if (isPlainlyLegal(I))
    return;
  if (!I.getType()->isVectorTy() || !isLaneMask(I, TLI)) {
    noteType(I.getType());
    HasVectors |= lacksVectorOperation(I, TLI);
  }
  for (Use &Op : I.operands()) {
    auto *C = dyn_cast<Constant>(Op);
    if (!C || isa<LandingPadInst>(I))
      continue;
    noteType(C->getType());
    if (!isSimple(C)) {
      expandConstant(Op, [&](Instruction *New) { Pending.push_back(New); });
      Changed = true;
    }
  }
  if (OperationExpander::isCandidate(I) || TLI.hasOwnExpansion(I))
    Candidates.push_back(&I);
}

/// Expands until only types are left to split. Returns whether it saw every
/// instruction that it made.
bool FunctionLegalizer::expandOperations() {
  OperationExpander Expander(F, TLI, Pending);
  while (!Pending.empty() || !Candidates.empty()) {
    if (Pending.empty())
      Changed |= Expander.expand(*Candidates.pop_back_val());
    else if (Value *Created = Pending.pop_back_val())
      inspect(*cast<Instruction>(Created));
  }
  return !Expander.needsRescan();
}

bool FunctionLegalizer::run() {
  while (true) {
    HasVectors = HasOddScalars = false;
    for (Instruction &I : instructions(F))
      inspect(I);
    // What was expanded ahead of the walk has been inspected by it.
    SmallPtrSet<Value *, 8> Queued(Pending.begin(), Pending.end());
    erase_if(Candidates, [&](Instruction *I) { return Queued.contains(I); });
    if (!expandOperations())
      continue;
    if (!HasVectors && !HasOddScalars)
      return Changed;
    Changed = true;
    EliminateUnreachableBlocks(F);
    if (HasVectors && TLI.hasVectorUnit())
      widenMasks(F, TLI);
    if (HasVectors)
      splitVectors(F, TLI);
    else
      splitIntegers(F, TLI);
  }
}

bool isel::legalizeForSelector(Function &F, const TargetMachine &TM) {
  const CommonTargetLowering &TLI = CommonTargetLowering::get(TM, F);
  if (!TM.Options.EnableFastISel && !TM.Options.EnableGlobalISel &&
      !TLI.onlyMovesDoubles() && none_of(instructions(F), misleadsSelectionDAG))
    return false;
  return legalizeFunction(F, TLI);
}
