// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives any reducible graph a structure, without copying a block. A variable
// holds the number of the block that runs next. Blocks follow each other in
// topological order, each inside its dominator and behind a test of that
// variable, unless nothing else could run there. A loop repeats while the
// variable names its header. So invocations reconverge as early as they can.

#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

class Structurizer {
public:
  explicit Structurizer(Function &F) : F(F), B(F.getContext()) {}
  void run();

private:
  struct Node {
    unsigned Number = 0;
    bool IsHeader = false;
    /// The blocks that it dominates, within its loop and after it.
    SmallVector<BasicBlock *, 2> Inside, After;
  };
  /// The blocks that might run next. Null stands for returning.
  using Targets = SmallPtrSet<BasicBlock *, 4>;

  bool plan();
  void demoteValues();
  Value *getNumber(BasicBlock *BB) {
    return B.getInt32(BB ? Nodes[BB].Number : 0);
  }
  Value *isNext(BasicBlock *BB);
  BasicBlock *createBlock() { return BasicBlock::Create(F.getContext()); }
  void enter(BasicBlock *BB);
  void emitBlock(BasicBlock *BB, Targets &Pending);
  ArrayRef<BasicBlock *> emitNode(BasicBlock *BB, Targets &Pending);
  void emitSequence(ArrayRef<BasicBlock *> Blocks, Targets &Pending);
  void tidy();

  Function &F;
  IRBuilder<> B;
  DenseMap<BasicBlock *, Node> Nodes;
  SmallVector<AllocaInst *, 32> Slots;
  SmallVector<Instruction *, 16> Tests;
  AllocaInst *Next = nullptr, *Result = nullptr;
  unsigned Depth = 0;
};

} // namespace

bool Structurizer::plan() {
  DominatorTree Tree(F);
  LoopInfo Loops(Tree);
  ReversePostOrderTraversal<Function *> Order(&F);
  if (containsIrreducibleCFG<BasicBlock *>(Order, Loops))
    return false;
  for (auto [Index, BB] : enumerate(Order)) {
    Nodes[BB] = {unsigned(Index + 1), Loops.isLoopHeader(BB), {}, {}};
    if (BB->isEntryBlock())
      continue;
    BasicBlock *Dominator = Tree[BB]->getIDom()->getBlock();
    Loop *Left = nullptr;
    for (Loop *L = Loops.getLoopFor(Dominator); L && !L->contains(BB);
         L = L->getParentLoop())
      Left = L;
    (Left ? Nodes[Left->getHeader()].After : Nodes[Dominator].Inside)
        .push_back(BB);
  }
  return true;
}

/// Values wait in memory while the edges change.
void Structurizer::demoteValues() {
  SmallVector<Instruction *, 32> Escaping;
  SmallVector<PHINode *, 16> Phis;
  for (BasicBlock &BB : drop_begin(F)) {
    for (Instruction &I : BB) {
      if (I.isUsedOutsideOfBlock(&BB) || any_of(I.users(), IsaPred<PHINode>))
        Escaping.push_back(&I);
      if (auto *Phi = dyn_cast<PHINode>(&I))
        Phis.push_back(Phi);
    }
  }
  for (Instruction *I : Escaping)
    Slots.push_back(DemoteRegToStack(*I));
  for (PHINode *Phi : Phis)
    if (AllocaInst *Slot = DemotePHIToStack(Phi))
      Slots.push_back(Slot);
}

Value *Structurizer::isNext(BasicBlock *BB) {
  Value *Test =
      B.CreateICmpEQ(B.CreateLoad(B.getInt32Ty(), Next), getNumber(BB));
  return Tests.emplace_back(cast<Instruction>(Test));
}

/// Makes \p BB the last block, and goes on at its end.
void Structurizer::enter(BasicBlock *BB) {
  if (BB->getParent())
    BB->removeFromParent();
  BB->insertInto(&F);
  B.SetInsertPoint(BB);
}

/// Runs the code of \p BB, whose terminator only says what is next.
void Structurizer::emitBlock(BasicBlock *BB, Targets &Pending) {
  if (B.GetInsertBlock() != BB) {
    B.CreateBr(BB);
    enter(BB);
  }
  Instruction *End = BB->getTerminator();
  B.SetInsertPoint(End);
  Value *Number =
      getNumber(End->getNumSuccessors() ? End->getSuccessor(0) : nullptr);
  if (auto *Switch = dyn_cast<SwitchInst>(End)) {
    for (SwitchInst::CaseHandle Case : Switch->cases())
      Number = B.CreateSelect(
          B.CreateICmpEQ(Switch->getCondition(), Case.getCaseValue()),
          getNumber(Case.getCaseSuccessor()), Number);
  } else if (End->getNumSuccessors() == 2) {
    Number = B.CreateSelect(End->getOperand(0), Number,
                            getNumber(End->getSuccessor(1)));
  } else if (isa<ReturnInst>(End) && Result) {
    B.CreateStore(End->getOperand(0), Result);
  }
  B.CreateStore(Number, Next);
  Pending.erase(BB);
  Pending.insert(succ_begin(End), succ_end(End));
  if (!End->getNumSuccessors())
    Pending.insert(nullptr);
  End->eraseFromParent();
  B.SetInsertPoint(BB);
}

/// Emits a block, or the loop that it heads. Returns the blocks that follow.
ArrayRef<BasicBlock *> Structurizer::emitNode(BasicBlock *BB,
                                              Targets &Pending) {
  const Node &N = Nodes[BB];
  if (!N.IsHeader) {
    emitBlock(BB, Pending);
    return N.Inside;
  }
  // A header and a continue block hold nothing else. The test comes first so
  // that only phis outlive the loop: lavapipe 22 goes on computing any other
  // value in the invocations that have left.
  BasicBlock *Header = createBlock(), *Body = createBlock(),
             *Continue = createBlock(), *Merge = createBlock();
  B.CreateBr(Header);
  enter(Header);
  B.CreateCondBr(isNext(BB), Body, Merge);
  enter(Body);
  emitBlock(BB, Pending);
  emitSequence(N.Inside, Pending);
  B.CreateBr(Continue);
  enter(Continue);
  B.CreateBr(Header);
  enter(Merge);
  Pending.erase(BB);
  return N.After;
}

void Structurizer::emitSequence(ArrayRef<BasicBlock *> Blocks,
                                Targets &Pending) {
  // SPIR-V limits nesting to 1023. Past this depth, tests stand side by side.
  constexpr unsigned DeepestNesting = 64;
  SmallVector<BasicBlock *, 8> Stack(reverse(Blocks));
  while (!Stack.empty()) {
    BasicBlock *BB = Stack.pop_back_val();
    if (Pending.size() == 1) {
      append_range(Stack, reverse(emitNode(BB, Pending)));
      continue;
    }
    BasicBlock *Then = createBlock(), *Merge = createBlock();
    B.CreateCondBr(isNext(BB), Then, Merge);
    enter(Then);
    Targets Reached;
    ArrayRef<BasicBlock *> Rest = emitNode(BB, Reached);
    if (++Depth < DeepestNesting)
      emitSequence(Rest, Reached);
    else
      append_range(Stack, reverse(Rest));
    --Depth;
    B.CreateBr(Merge);
    enter(Merge);
    Pending.erase(BB);
    Pending.insert(Reached.begin(), Reached.end());
  }
}

/// Most tests turn out to be the condition of the branch before them.
void Structurizer::tidy() {
  DominatorTree Tree(F);
  PromoteMemToReg(Slots, Tree);
  for (Instruction *Test : Tests)
    if (Value *Simpler = simplifyInstruction(
            Test, SimplifyQuery(F.getDataLayout()).getWithoutUndef());
        Simpler && !isa<Constant>(Simpler))
      replace(*Test, Simpler);
  for (BasicBlock &BB : reverse(F))
    for (Instruction &I : make_early_inc_range(reverse(BB)))
      if (isInstructionTriviallyDead(&I))
        I.eraseFromParent();
}

void Structurizer::run() {
  BasicBlock *Entry = &F.getEntryBlock();
  if (!plan())
    return refuse(Entry->front(), "a loop with several entries in a shader");
  demoteValues();
  B.SetInsertPoint(&Entry->front());
  Next = Slots.emplace_back(B.CreateAlloca(B.getInt32Ty()));
  if (!F.getReturnType()->isVoidTy())
    Result = Slots.emplace_back(B.CreateAlloca(F.getReturnType()));
  Targets Pending = {Entry};
  emitSequence(Entry, Pending);
  B.CreateRet(Result ? B.CreateLoad(F.getReturnType(), Result) : nullptr);
  tidy();
}

void SPIRV::structurize(Function &F) { Structurizer(F).run(); }
