// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The last pass on IR, which has only branches and reducible loops by now. It
// makes lanes take turns where an instruction needs them to agree, keeps lane
// masks out of phis, gives each lane a copy of what it carries out of a loop,
// and marks the phis and branches on which lanes agree.

#include "AMDGPU.h"
#include "AMDGPUSubtarget.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/ISelCommon/IR/Parting.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// The uniformity of a function as it is now.
struct Agreement {
  Agreement(Function &F, const TargetMachine &TM)
      : Whole(F), Values(prepare(TM).getResult<UniformityInfoAnalysis>(F)),
        Loops(Analyses.getResult<CycleAnalysis>(F)) {}

  const isel::Parting &getParting() {
    if (!Paths)
      Paths.emplace(Whole, Loops, [&](const BasicBlock &Block) {
        return Values.hasDivergentTerminator(Block);
      });
    return *Paths;
  }

  FunctionAnalysisManager &prepare(const TargetMachine &TM) {
    Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    Analyses.registerPass([] { return DominatorTreeAnalysis(); });
    Analyses.registerPass([] { return CycleAnalysis(); });
    Analyses.registerPass([] { return UniformityInfoAnalysis(); });
    Analyses.registerPass([&] { return TM.getTargetIRAnalysis(); });
    return Analyses;
  }

  Function &Whole;
  FunctionAnalysisManager Analyses;
  UniformityInfo &Values;
  CycleInfo &Loops;
  std::optional<isel::Parting> Paths;
};

} // namespace

static std::unique_ptr<Agreement> settle(Function &F, const TargetMachine &TM);

/// A wave returns once, with all its lanes.
void AMDGPU::mergeReturns(Function &F) {
  SmallVector<ReturnInst *, 4> Returns;
  for (BasicBlock &BB : F)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
      Returns.push_back(Return);
  if (Returns.size() < 2)
    return;
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  PHINode *Result = F.getReturnType()->isVoidTy()
                        ? nullptr
                        : B.CreatePHI(F.getReturnType(), Returns.size());
  B.CreateRet(Result);
  for (ReturnInst *Return : Returns) {
    if (Result)
      Result->addIncoming(Return->getReturnValue(), Return->getParent());
    ReplaceInstWithInst(Return, BranchInst::Create(B.GetInsertBlock()));
  }
}

/// The operands that have to be in scalar registers.
static SmallVector<Use *, 4> getScalarOperands(CallInst &Call) {
  SmallVector<Use *, 4> Uses;
  Use &Callee = Call.getCalledOperandUse();
  if (!isa<Constant>(Callee))
    Uses.push_back(&Callee);
  else if (isMarker(Callee) &&
           has(getDesc(getPerformedOpcode(Call)), TakesTurns))
    for (Use &Arg : Call.args())
      if (Call.paramHasAttr(Call.getArgOperandNo(&Arg), Attribute::InReg))
        Uses.push_back(&Arg);
  return Uses;
}

/// Each round serves the lanes that agree with the first one left. The call has
/// to stay inside the loop, so a second branch leaves it.
static void takeTurns(CallInst &Call, ArrayRef<Use *> Uses) {
  BasicBlock *Header = SplitBlock(Call.getParent(), &Call);
  IRBuilder<> B(&Call);
  Value *Agrees = nullptr;
  for (Use *U : Uses) {
    Value *Own = U->get();
    auto ReadFirst = [&](Value *V) -> Value * {
      return perform(B, V_READFIRSTLANE_B32, B.getInt32Ty(), V);
    };
    U->set(fromWords(B, map_to_vector(toWords(B, Own), ReadFirst),
                     Own->getType()));
    Value *Same = B.CreateICmpEQ(Own, U->get());
    Agrees = Agrees ? B.CreateAnd(Agrees, Same) : Same;
  }
  Instruction *Served = SplitBlockAndInsertIfThen(Agrees, &Call, false);
  BasicBlock *Latch = Call.getParent();
  BasicBlock *Exit = SplitBlock(Latch, Call.getNextNode());
  ReplaceInstWithInst(Latch->getTerminator(),
                      BranchInst::Create(Exit, Header, Agrees));
  Call.moveBefore(Served);
  if (Call.use_empty())
    return;
  auto *Result = PHINode::Create(Call.getType(), 2, "", Latch->begin());
  Call.replaceAllUsesWith(Result);
  Result->addIncoming(&Call, Call.getParent());
  Result->addIncoming(PoisonValue::get(Call.getType()), Header);
}

static bool takeTurns(Function &F, const TargetMachine &TM) {
  SmallVector<std::pair<CallInst *, SmallVector<Use *, 4>>, 4> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (SmallVector<Use *, 4> Uses = getScalarOperands(*Call); !Uses.empty())
        Calls.emplace_back(Call, std::move(Uses));
  if (Calls.empty())
    return false;
  std::unique_ptr<Agreement> Known = settle(F, TM);
  for (auto &[Call, Uses] : Calls)
    erase_if(Uses, [&](Use *U) { return !Known->Values.isDivergentUse(*U); });
  erase_if(Calls, [](const auto &Entry) { return Entry.second.empty(); });
  for (auto &[Call, Uses] : Calls)
    takeTurns(*Call, Uses);
  return !Calls.empty();
}

/// The scalar that stands for \p V in a register that lanes write apart.
static Value *widen(IRBuilderBase &B, Value *V) {
  Type *Ty = V->getType();
  return Ty->isIntegerTy() && Ty->getIntegerBitWidth() < 32
             ? B.CreateZExt(V, B.getInt32Ty())
             : V;
}

static Value *narrow(IRBuilderBase &B, Value *V, Type *Ty) {
  return Ty->isIntegerTy(1) ? B.CreateIsNotNull(V) : B.CreateTrunc(V, Ty);
}

/// Replaces a phi of booleans or aggregates with phis of wider scalars.
static void splitPhi(PHINode &Phi) {
  BasicBlock *Block = Phi.getParent();
  IRBuilder<> B(Block, Block->getFirstInsertionPt()), AtEdge(Phi.getContext());
  Phi.replaceAllUsesWith(
      buildLeaves(B, Phi.getType(), [&](ArrayRef<unsigned> Path) {
        Type *Ty = ExtractValueInst::getIndexedType(Phi.getType(), Path);
        auto *Leaf =
            PHINode::Create(widen(B, Constant::getNullValue(Ty))->getType(),
                            Phi.getNumIncomingValues(), "", Block->begin());
        SmallDenseMap<BasicBlock *, Value *> Made;
        for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
          AtEdge.SetInsertPoint(From->getTerminator());
          Value *&Wide = Made[From];
          if (!Wide)
            Wide = widen(AtEdge, getLeaf(AtEdge, Incoming, Path));
          Leaf->addIncoming(Wide, From);
        }
        return narrow(B, Leaf, Ty);
      }));
  Phi.eraseFromParent();
}

static void normalizePhis(Function &F) {
  for (BasicBlock &BB : F) {
    for (PHINode *Phi : to_vector(make_pointer_range(BB.phis())))
      if (Phi->getType()->isIntegerTy(1) || Phi->getType()->isAggregateType())
        splitPhi(*Phi);
    // The analysis would take an undefined input to agree with any other, but
    // it overwrites a scalar register all the same.
    for (PHINode &Phi : BB.phis())
      for (Use &Op : Phi.incoming_values())
        if (isa<UndefValue>(Op))
          Op.set(Constant::getNullValue(Phi.getType()));
  }
}

/// A phi reads its input where the edge starts.
static Instruction *getReader(const Use &U) {
  auto *User = cast<Instruction>(U.getUser());
  auto *Phi = dyn_cast<PHINode>(User);
  return Phi ? Phi->getIncomingBlock(U)->getTerminator() : User;
}

/// The loop goes on without the lanes that left, and overwrites its scalar
/// registers and lane masks.
static void keepForEachLane(Value &I, BasicBlock::iterator Where,
                            ArrayRef<Use *> Later) {
  IRBuilder<> B(Where->getParent(), Where);
  SmallVector<Value *, 2> Kept;
  // Only the leaves matter here.
  buildLeaves(B, I.getType(), [&](ArrayRef<unsigned> Path) {
    Value *Leaf = getLeaf(B, &I, Path), *Wide = widen(B, Leaf);
    bool IsPair =
        Where->getDataLayout().getTypeSizeInBits(Wide->getType()) == 64;
    Kept.push_back(
        perform(B, IsPair ? V_KEEP64 : V_KEEP32, Wide->getType(), Wide));
    return PoisonValue::get(Leaf->getType());
  });
  SmallDenseMap<Instruction *, Value *> Made;
  for (Use *U : Later) {
    B.SetInsertPoint(getReader(*U));
    Value *&Whole = Made[getReader(*U)];
    Value **Next = Kept.begin();
    if (!Whole)
      Whole = buildLeaves(B, I.getType(), [&](ArrayRef<unsigned> Path) {
        return narrow(B, *Next++,
                      ExtractValueInst::getIndexedType(I.getType(), Path));
      });
    U->set(Whole);
  }
}

/// Shows any analysis that lanes disagree on \p Phi.
static void makeDivergent(PHINode &Phi) {
  BasicBlock *From = Phi.getIncomingBlock(0);
  SmallVector<Use *, 2> Inputs;
  for (Use &Input : Phi.incoming_values())
    if (Phi.getIncomingBlock(Input) == From)
      Inputs.push_back(&Input);
  keepForEachLane(*Phi.getIncomingValue(0),
                  From->getTerminator()->getIterator(), Inputs);
}

/// Keeps the values that leave their loops for a use that \p Needs it. Returns
/// whether there were any.
static bool keepLeaving(Function &F, const CycleInfo &Loops,
                        function_ref<bool(const Use &)> Needs) {
  SmallVector<std::pair<Instruction *, SmallVector<Use *, 2>>, 8> Leaving;
  for (BasicBlock &BB : F) {
    const Cycle *Loop = Loops.getCycle(&BB);
    if (!Loop)
      continue;
    for (Instruction &I : BB) {
      SmallVector<Use *, 2> Later;
      for (Use &U : I.uses())
        if (BasicBlock *Where = getReader(U)->getParent();
            Where != &BB && !Loop->contains(Loops.getCycle(Where)) && Needs(U))
          Later.push_back(&U);
      if (!Later.empty())
        Leaving.emplace_back(&I, std::move(Later));
    }
  }
  for (auto &[I, Later] : Leaving)
    keepForEachLane(*I, *I->getInsertionPointAfterDef(), Later);
  return !Leaving.empty();
}

/// Makes plain what upstream's analysis has missed, until it misses nothing.
static std::unique_ptr<Agreement> settle(Function &F, const TargetMachine &TM) {
  while (true) {
    auto Known = std::make_unique<Agreement>(F, TM);
    bool Misses = keepLeaving(F, Known->Loops, [&](const Use &U) {
      return !Known->Values.isDivergentUse(U) &&
             Known->getParting().separates(*cast<Instruction>(U)->getParent(),
                                           *getReader(U)->getParent());
    });
    for (BasicBlock &BB : F) {
      for (PHINode &Phi : BB.phis()) {
        if (!Known->Values.isUniform(&Phi) || Phi.getType()->isEmptyTy() ||
            !Known->getParting().Joins.contains(&BB))
          continue;
        makeDivergent(Phi);
        Misses = true;
      }
    }
    if (!Misses)
      return Known;
  }
}

static void annotate(Function &F, const TargetMachine &TM) {
  std::unique_ptr<Agreement> Known = settle(F, TM);
  for (BasicBlock &BB : F) {
    for (PHINode &Phi : BB.phis())
      if (Known->Values.isUniform(&Phi))
        markUniform(Phi);
    if (BB.getTerminator()->getNumSuccessors() > 1 &&
        !Known->Values.hasDivergentTerminator(BB))
      markUniform(*BB.getTerminator());
  }
  keepLeaving(F, Known->Loops,
              [&](const Use &U) { return Known->Values.isDivergentUse(U); });
  // Its own analysis has the blocks in another order, and may miss other joins.
  if (TM.Options.EnableGlobalISel)
    for (BasicBlock *Join : Known->getParting().Joins)
      for_each(Join->phis(), makeDivergent);
}

void AMDGPU::annotateFlow(Function &F, const TargetMachine &TM) {
  if (TM.getOptLevel() != CodeGenOptLevel::None)
    for (BasicBlock &BB : F)
      ConstantFoldTerminator(&BB);
  EliminateUnreachableBlocks(F);
  mergeReturns(F);
  if (SmallVector<CallInst *, 0> Writes = findLaneWrites(F); !Writes.empty()) {
    std::unique_ptr<Agreement> Known = settle(F, TM);
    guardLaneWrites(
        Writes,
        [&](const BasicBlock &Block) {
          return Known->Values.hasDivergentTerminator(Block);
        },
        AMDGPUSubtarget::get(TM, F).getChip());
  }
  // Both optimization and the loops for turns may make what is not legal.
  if (takeTurns(F, TM) || TM.getOptLevel() != CodeGenOptLevel::None)
    isel::legalizeFunction(F, *AMDGPUSubtarget::get(TM, F).getTargetLowering());
  normalizePhis(F);
  if (F.size() > 1)
    annotate(F, TM);
  if (isKernel(F) && TM.getOptLevel() != CodeGenOptLevel::None)
    markUnchangedLoads(F);
}
