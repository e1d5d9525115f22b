// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Cuts very long blocks, since the time of upstream's DAG combiner and of its
// MachineCSE grows with the square of their length, and that of its scheduler
// with the square of the values that leave them.

#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

constexpr unsigned LongestBlock = 1000, MostPhiInputs = 250;

} // namespace

/// Whether \p I need not stay with the instruction before it.
static bool mayStartBlock(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return !I.isDebugOrPseudoInst() &&
           (!isa<IntrinsicInst>(I) || Call->hasFnAttr(Attribute::Speculatable));
  return isa<LoadInst, StoreInst, BinaryOperator, SelectInst, InsertElementInst,
             AtomicRMWInst, FreezeInst>(I);
}

/// A phi's constant is made at the end of its predecessor, where no cut could
/// part it from the others.
static bool makeConstantsEarly(BasicBlock &BB) {
  if (!hasNItemsOrMore(BB.phis(), MostPhiInputs))
    return false;
  DenseMap<std::pair<BasicBlock *, Value *>, Value *> Made;
  for (PHINode &Phi : BB.phis()) {
    for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks())) {
      if (!isa<ConstantInt, ConstantFP>(Input))
        continue;
      Value *&Early = Made[{From, Input}];
      if (!Early)
        Early = new FreezeInst(Input, "", From->getTerminator()->getIterator());
      Input = Early;
    }
  }
  return !Made.empty();
}

/// An offset from before the cut would take a register, where the access could
/// have held it.
static void repeatOffsets(BasicBlock &Piece) {
  for (Instruction &I : Piece) {
    auto *Sum =
        dyn_cast_or_null<GetElementPtrInst>(getLoadStorePointerOperand(&I));
    if (!Sum || Sum->getParent() == &Piece || !Sum->hasAllConstantIndices())
      continue;
    Instruction *Own = Sum->clone();
    Own->insertBefore(&I);
    I.setOperand(isa<StoreInst>(I), Own);
    if (Sum->use_empty())
      Sum->eraseFromParent();
  }
}

static void extractBefore(Value &Whole, Instruction &Where) {
  for (User *U : Whole.users()) {
    if (auto *Member = dyn_cast<ExtractValueInst>(U)) {
      Member->moveBefore(&Where);
      extractBefore(*Member, Where);
    }
  }
}

/// Past a cut, SelectionDAG would read all of an argument's registers again for
/// each member.
static void takeArgumentsApart(Function &F) {
  Instruction &First =
      *find_if_not(F.getEntryBlock(), IsaPred<AllocaInst, ExtractValueInst>);
  for (Argument &Arg : F.args())
    if (isel::isLongArgument(Arg.getType(), F.getDataLayout()))
      extractBefore(Arg, First);
}

bool isel::splitLongBlocks(Function &F, const TargetMachine &TM) {
  bool Optimizes = TM.getOptLevel() != CodeGenOptLevel::None, Changed = false;
  if (!TM.Options.EnableFastISel && (!Optimizes || F.hasOptNone()))
    Changed = splitSwitches(F, CommonTargetLowering::get(TM, F));
  if (!Optimizes && TM.Options.EnableFastISel)
    return false;
  if (!Optimizes && TM.Options.EnableGlobalISel)
    return narrowJoins(F) || Changed;
  for (BasicBlock &BB : F)
    Changed |= makeConstantsEarly(BB);
  SmallVector<Instruction *, 0> Cuts;
  for (BasicBlock &BB : F) {
    unsigned Length = 0, PhiInputs = 0;
    for (Instruction &I : reverse(BB)) {
      if (auto *Alloca = dyn_cast<AllocaInst>(&I);
          Alloca && Alloca->isStaticAlloca())
        break;
      Length += !I.isDebugOrPseudoInst();
      PhiInputs += any_of(I.users(), IsaPred<PHINode>);
      if ((Length >= LongestBlock || PhiInputs >= MostPhiInputs) &&
          mayStartBlock(I)) {
        Cuts.push_back(&I);
        Length = PhiInputs = 0;
      }
    }
  }
  if (!Cuts.empty())
    takeArgumentsApart(F);
  // From the end, so that each cut moves only what follows it.
  for (Instruction *Cut : Cuts)
    repeatOffsets(*Cut->getParent()->splitBasicBlock(Cut));
  return Changed || !Cuts.empty();
}
