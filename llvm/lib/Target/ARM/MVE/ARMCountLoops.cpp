// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives each innermost loop of a known length a counter in lr, which alone
// decides when it ends:
//
//     n = COUNT_DOWN n, step;  br (n != 0), header, exit
//
// If the loop has a mask for the lanes that are left, the counter counts those,
// and the mask is made of it. All this is right as it stands, and
// arm-finish-loops makes of it what it can.

#include "ARM.h"
#include "ARMTargetMachine.h"
#include "Prepare/ARMCallBuilder.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace llvm::ARM;

/// By the lanes of each, from two.
static constexpr Intrinsic::ID LaneCounts[] = {
    Intrinsic::arm_mve_vctp64, Intrinsic::arm_mve_vctp32,
    Intrinsic::arm_mve_vctp16, Intrinsic::arm_mve_vctp8};

bool ARM::becomesCall(const Instruction &I, const ARMSubtarget &ST) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    Intrinsic::ID ID = Call->getIntrinsicID();
    return !ID || isa<MemIntrinsic>(Call) ||
           (I.getType()->isFloatingPointTy() &&
            !ST.getTargetLowering()->getIntrinsics().find(*Call) &&
            !is_contained(
                {Intrinsic::fmuladd, Intrinsic::fabs, Intrinsic::sqrt}, ID));
  }
  auto Lacks = [&](const Value *V) {
    Type *Ty = V->getType()->getScalarType();
    return Ty->isFloatingPointTy()
               ? !ST.hasVFP() ||
                     (Ty->getScalarSizeInBits() > 32 && !ST.hasFP64())
               : Ty->getScalarSizeInBits() > 32;
  };
  bool IsFloat =
      I.getNumOperands() && (I.getType()->isFPOrFPVectorTy() ||
                             I.getOperand(0)->getType()->isFPOrFPVectorTy());
  return I.getOpcode() == Instruction::FRem ||
         ((I.isIntDivRem() ||
           (IsFloat && isa<BinaryOperator, CmpInst, CastInst>(I) &&
            !isa<BitCastInst>(I))) &&
          (Lacks(&I) || Lacks(I.getOperand(0))));
}

namespace {
class LoopCounter {
public:
  LoopCounter(Loop &L, ScalarEvolution &SE, const ARMSubtarget &ST)
      : L(L), SE(SE), ST(ST) {}

  void run();

private:
  const SCEV *findLanes(const IntrinsicInst &Mask, unsigned Width) const;
  bool endsWith(const SCEV *Lanes, unsigned Width, bool IsKnownToRun) const;
  const SCEV *findCount();

  Loop &L;
  ScalarEvolution &SE;
  const ARMSubtarget &ST;
  const SCEV *Repeats = nullptr;
  unsigned Step = 1;
  SmallVector<IntrinsicInst *, 2> Masks;
};
} // namespace

/// Whether the loop ends with the round that takes the last of \p Lanes.
bool LoopCounter::endsWith(const SCEV *Lanes, unsigned Width,
                           bool IsKnownToRun) const {
  auto Number = [&](uint64_t Value) {
    return SE.getConstant(Lanes->getType(), Value);
  };
  auto Divided = [&](const SCEV *Value) {
    return SE.getUDivExpr(Value, Number(Width));
  };
  bool IsPositive =
      SE.isLoopEntryGuardedByCond(&L, CmpInst::ICMP_SGT, Lanes, Number(0));
  const SCEV *Padded = SE.getAddExpr(Lanes, Number(Width - 1));
  // The ways in which programs, and the vectorizer, come to that number.
  SmallVector<const SCEV *, 5> Ways = {
      Divided(SE.getMinusSCEV(Padded, SE.getUMinExpr(Lanes, Number(Width))))};
  if (IsKnownToRun || IsPositive ||
      SE.isLoopEntryGuardedByCond(&L, CmpInst::ICMP_NE, Lanes, Number(0)))
    Ways.append(
        {Divided(SE.getMinusSCEV(Lanes, Number(1))),
         Divided(SE.getMinusSCEV(SE.getMulExpr(Divided(Padded), Number(Width)),
                                 Number(Width)))});
  if (IsPositive)
    Ways.append({SE.getMinusSCEV(Divided(Padded), Number(1)),
                 Divided(SE.getMinusSCEV(
                     Padded, SE.getSMinExpr(Lanes, Number(Width))))});
  return any_of(Ways, [&](const SCEV *Way) {
    return Way == Repeats ||
           SE.applyLoopGuards(Way, &L) == SE.applyLoopGuards(Repeats, &L);
  });
}

/// The lanes of the whole loop, if \p Mask is for those that are left.
const SCEV *LoopCounter::findLanes(const IntrinsicInst &Mask,
                                   unsigned Width) const {
  bool CountsUp = Mask.getIntrinsicID() == Intrinsic::get_active_lane_mask;
  const auto *Index = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Mask.getOperand(0)));
  if (!Index || Index->getLoop() != &L || !Index->getType()->isIntegerTy(32) ||
      Index->getStepRecurrence(SE) !=
          SE.getConstant(Index->getType(), CountsUp ? Width : -Width) ||
      (CountsUp && !Index->getStart()->isZero()))
    return nullptr;
  const SCEV *Lanes =
      CountsUp ? SE.getSCEV(Mask.getOperand(1)) : Index->getStart();
  return SE.isLoopInvariant(Lanes, &L) && endsWith(Lanes, Width, CountsUp)
             ? Lanes
             : nullptr;
}

const SCEV *LoopCounter::findCount() {
  const SCEV *Count = nullptr;
  for (Instruction &I : *L.getHeader()) {
    auto *Mask = dyn_cast<IntrinsicInst>(&I);
    if (!Mask || !(Mask->getIntrinsicID() == Intrinsic::get_active_lane_mask ||
                   is_contained(LaneCounts, Mask->getIntrinsicID())))
      continue;
    unsigned Width = cast<FixedVectorType>(I.getType())->getNumElements();
    const SCEV *Lanes = ST.hasMVE() && is_contained({2U, 4U, 8U, 16U}, Width)
                            ? findLanes(*Mask, Width)
                            : nullptr;
    if (Lanes && (!Count || (Count == Lanes && Step == Width))) {
      Count = Lanes;
      Step = Width;
      Masks.push_back(Mask);
    }
  }
  if (Count)
    return Count;

  // A word cannot count 1 << 32 rounds.
  Type *Word = Type::getInt32Ty(SE.getContext());
  if (SE.getUnsignedRangeMax(SE.getConstantMaxBackedgeTakenCount(&L))
          .ult(UINT32_MAX))
    return SE.getAddExpr(SE.getTruncateOrZeroExtend(Repeats, Word),
                         SE.getOne(Word));
  if (Repeats->getType() != Word)
    return nullptr;
  Count = SE.getAddExpr(Repeats, SE.getOne(Word));
  // Nor has memory that many places to walk through.
  auto Walks = [&](Instruction &I) {
    Value *Pointer = getLoadStorePointerOperand(&I);
    const auto *Address = dyn_cast_or_null<SCEVAddRecExpr>(
        Pointer && !I.isVolatile() ? SE.getSCEV(Pointer) : nullptr);
    return Address && Address->getLoop() == &L &&
           isa<SCEVConstant>(Address->getStepRecurrence(SE));
  };
  return any_of(*L.getHeader(), Walks) ||
                 SE.isLoopEntryGuardedByCond(&L, CmpInst::ICMP_NE, Count,
                                             SE.getZero(Word))
             ? Count
             : nullptr;
}

void LoopCounter::run() {
  BasicBlock *Latch = L.getLoopLatch(), *Before = L.getLoopPreheader();
  auto *Branch = Latch && Before && L.getExitingBlock() == Latch
                     ? dyn_cast<BranchInst>(Latch->getTerminator())
                     : nullptr;
  if (!Branch ||
      isa<SCEVCouldNotCompute>(Repeats = SE.getBackedgeTakenCount(&L)))
    return;
  const SCEV *Count = findCount();
  SCEVExpander Expander(SE, Latch->getDataLayout(), "count");
  auto IsDivision = [](const SCEV *Part) {
    const auto *Quotient = dyn_cast<SCEVUDivExpr>(Part);
    const auto *Divisor =
        Quotient ? dyn_cast<SCEVConstant>(Quotient->getRHS()) : nullptr;
    return Quotient && !(Divisor && Divisor->getAPInt().isPowerOf2());
  };
  if (!Count || SCEVExprContains(Count, IsDivision) ||
      !Expander.isSafeToExpandAt(Count, Before->getTerminator()))
    return;
  Value *Start =
      Expander.expandCodeFor(Count, Count->getType(), Before->getTerminator());
  SE.forgetLoop(&L);

  CallBuilder B(*Latch->getParent(), ST);
  B.SetInsertPoint(L.getHeader()->begin());
  PHINode *Left = B.CreatePHI(B.getInt32Ty(), 2);
  SmallVector<WeakTrackingVH, 4> Spent = {Branch->getCondition()};
  for (IntrinsicInst *Mask : Masks) {
    B.SetInsertPoint(Mask);
    Mask->replaceAllUsesWith(
        B.CreateIntrinsic(LaneCounts[Log2_32(Step) - 1], {}, Left));
    Spent.push_back(Mask);
  }
  B.SetInsertPoint(Branch);
  Value *Next = B.call(COUNT_DOWN, {Left, B.getInt32(Step)});
  Left->addIncoming(Start, Before);
  Left->addIncoming(Next, Latch);
  Branch->setCondition(L.contains(Branch->getSuccessor(0))
                           ? B.CreateIsNotNull(Next)
                           : B.CreateIsNull(Next));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Spent);
  DeleteDeadPHIs(L.getHeader());
}

// Few functions are for such a core, so the analyses are made here.
bool ARM::countLoops(Function &F, const ARMTargetMachine &TM) {
  const auto &ST = TM.getSubtarget<ARMSubtarget>(F);
  if (!ST.has(LOOP_END) || !ST.hasFeature(FeatureV81M) || F.hasOptNone())
    return false;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  AssumptionCache Assumptions(F);
  TargetLibraryInfoImpl Routines(TM.getTargetTriple());
  TargetLibraryInfo Library(Routines, &F);
  ScalarEvolution SE(F, Library, Assumptions, Dominators, Loops);
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!L->isInnermost() || any_of(L->blocks(), [&](BasicBlock *BB) {
          return any_of(*BB,
                        [&](Instruction &I) { return becomesCall(I, ST); });
        }))
      continue;
    simplifyLoop(L, &Dominators, &Loops, &SE, &Assumptions, nullptr,
                 /*PreserveLCSSA=*/false);
    LoopCounter(*L, SE, ST).run();
  }
  return !Loops.empty();
}
