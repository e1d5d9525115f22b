// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A killed lane goes straight to the shader's end, where it is turned off. A
// demoted one goes on as a helper, around whatever others could see, until its
// whole quad is dead.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace AMDGPU;

namespace {
class Killer {
public:
  Killer(Function &F, const Chip &C) : F(F), C(C), B(&F.front().front()) {}
  void run();

private:
  Value *isAlive() { return B.CreateLoad(B.getInt1Ty(), Alive); }
  Value *isVisible() {
    Value *Own = isAlive();
    return B.CreateAnd(Own,
                       B.CreateIntrinsic(Intrinsic::amdgcn_ps_live, {}, {}));
  }
  void makeExit();
  int getLastTarget() const;
  void kill(IntrinsicInst &Call);
  void guard(Instruction &I);

  Function &F;
  const Chip &C;
  IRBuilder<> B;
  AllocaInst *Alive = nullptr;
  BasicBlock *Exit = nullptr;
};
} // namespace

static Intrinsic::ID getID(const Instruction &I) {
  return isa<CallInst>(I) ? cast<CallInst>(I).getIntrinsicID()
                          : Intrinsic::not_intrinsic;
}

bool AMDGPU::isKill(const Instruction &I) {
  return getID(I) == Intrinsic::amdgcn_kill ||
         getID(I) == Intrinsic::amdgcn_wqm_demote;
}

static bool isExport(const Instruction &I) {
  return is_contained({Intrinsic::amdgcn_exp, Intrinsic::amdgcn_exp_compr,
                       Intrinsic::amdgcn_exp_row},
                      getID(I));
}

static bool writesSharedMemory(const Instruction &I) {
  if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(I))
    return !isIn(I.getOperand(isa<StoreInst>(I)), PrivateSpace);
  StringRef Name = getID(I) ? Intrinsic::getBaseName(getID(I)) : "";
  return Name.contains(".store") || Name.contains(".atomic.");
}

/// A pixel shader has to export something. This is where a wave with no lane
/// left does, or -1.
int Killer::getLastTarget() const {
  constexpr int Colour = 0, Depth = 8, Null = 9;
  bool HasColour = F.getFnAttributeAsParsedInteger("amdgpu-color-export", 1),
       HasDepth = F.getFnAttributeAsParsedInteger("amdgpu-depth-export");
  if (F.getCallingConv() != CallingConv::AMDGPU_PS || !C.has(EXPORT) ||
      (C.Gen != GFX9 && !HasColour && !HasDepth))
    return -1;
  return C.Gen < GFX11 ? Null : HasColour ? Colour : Depth;
}

void Killer::makeExit() {
  mergeReturns(F);
  Exit = BasicBlock::Create(F.getContext(), "", &F);
  B.SetInsertPoint(Exit);
  PHINode *Result = F.getReturnType()->isVoidTy()
                        ? nullptr
                        : B.CreatePHI(F.getReturnType(), 2);
  for (BasicBlock &Block : F) {
    auto *Return = dyn_cast_or_null<ReturnInst>(Block.getTerminator());
    if (Return && Result)
      Result->addIncoming(Return->getReturnValue(), &Block);
    if (Return)
      ReplaceInstWithInst(Return, BranchInst::Create(Exit));
  }
  if (int Target = getLastTarget(); Result || Target >= 0) {
    perform(B, KEEP_LANES, isAlive());
    perform(B, END_IF_EMPTY, B.getInt32(Target));
  }
  B.CreateRet(Result);
}

void Killer::kill(IntrinsicInst &Call) {
  B.SetInsertPoint(&Call);
  Value *Stays = Call.getArgOperand(0);
  B.CreateStore(B.CreateAnd(isAlive(), Stays), Alive);
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_wqm_demote)
    Stays = B.CreateIntrinsic(Intrinsic::amdgcn_wqm_vote, {}, isVisible());
  BasicBlock *Block = Call.getParent(), *Rest = SplitBlock(Block, &Call);
  ReplaceInstWithInst(Block->getTerminator(),
                      BranchInst::Create(Rest, Exit, Stays));
  for (PHINode &Result : Exit->phis())
    Result.addIncoming(PoisonValue::get(Result.getType()), Block);
  Call.eraseFromParent();
}

void Killer::guard(Instruction &I) {
  B.SetInsertPoint(&I);
  BasicBlock *Before = I.getParent();
  Instruction *End =
      SplitBlockAndInsertIfThen(isVisible(), &I, /*Unreachable=*/false);
  BasicBlock *After = I.getParent();
  I.moveBefore(End);
  if (I.use_empty())
    return;
  auto *Result = PHINode::Create(I.getType(), 2, "", After->begin());
  I.replaceAllUsesWith(Result);
  Result->addIncoming(&I, I.getParent());
  Result->addIncoming(PoisonValue::get(I.getType()), Before);
}

void Killer::run() {
  auto All = to_vector(make_pointer_range(instructions(F)));
  bool Demotes = any_of(All, [](Instruction *I) {
    return getID(*I) == Intrinsic::amdgcn_wqm_demote;
  });
  erase_if(All, IsaPred<ReturnInst>);
  Alive = B.CreateAlloca(B.getInt1Ty());
  B.CreateStore(B.getTrue(), Alive);
  makeExit();
  for (Instruction *I : All) {
    if (isKill(*I)) {
      kill(cast<IntrinsicInst>(*I));
    } else if (getID(*I) == Intrinsic::amdgcn_live_mask) {
      B.SetInsertPoint(I);
      I->replaceAllUsesWith(isVisible());
      I->eraseFromParent();
    } else if (isExport(*I) || (Demotes && writesSharedMemory(*I))) {
      // Were helpers to export alone, the empty export would be a second one.
      guard(*I);
    }
  }
  DominatorTree Dominators(F);
  PromoteMemToReg(Alive, Dominators);
}

void AMDGPU::lowerKills(Function &Entry, const Chip &C) {
  Killer(Entry, C).run();
}
