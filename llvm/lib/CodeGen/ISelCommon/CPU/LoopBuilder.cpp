// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes the blocks of a loop, with their edges and live registers.

#include "llvm/CodeGen/ISelCommon/CPU/LoopBuilder.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace llvm::isel;

LoopBuilder::LoopBuilder(MachineInstr &Pseudo, Predication Predicates)
    : InstrBuilder(*Pseudo.getMF(), Predicates), Pseudo(Pseudo) {
  setInsertPoint(Pseudo);
  inheritUndefs(Pseudo);
}

Register LoopBuilder::half(unsigned Index, unsigned SubReg) const {
  return TRI.getSubReg(reg(Index), SubReg);
}

void LoopBuilder::begin() {
  Exit = addBlock();
  Exit->splice(Exit->end(), MBB, std::next(InsertPt), MBB->end());
  Exit->transferSuccessors(MBB);
  continueInNewBlock();
}

void LoopBuilder::exitIf(ArrayRef<MachineOperand> Condition) {
  branch(Condition, Exit);
  continueInNewBlock();
}

void LoopBuilder::repeatIf(ArrayRef<MachineOperand> Condition) {
  branch(Condition, Blocks[1]);
  MBB->addSuccessor(Exit);
  std::reverse(Blocks.begin() + 1, Blocks.end());
  fullyRecomputeLiveIns(Blocks);
}

MachineBasicBlock *LoopBuilder::addBlock() {
  Blocks.push_back(MF.CreateMachineBasicBlock(MBB->getBasicBlock()));
  MF.insert(std::next(MBB->getIterator()), Blocks.back());
  return Blocks.back();
}

void LoopBuilder::continueInNewBlock() {
  MachineBasicBlock *Next = addBlock();
  MBB->addSuccessor(Next);
  setInsertPoint(*Next, Next->end());
}

void LoopBuilder::branch(ArrayRef<MachineOperand> Condition,
                         MachineBasicBlock *Target) {
  TII.insertBranch(*MBB, Target, nullptr, Condition, Loc);
  MBB->addSuccessor(Target);
}

bool isel::expandLoops(MachineFunction &MF,
                       InstrBuilder::Predication Predicates,
                       function_ref<LoopExpander(unsigned)> GetExpander) {
  SmallVector<MachineInstr *, 8> Pseudos;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (GetExpander(MI.getOpcode()))
        Pseudos.push_back(&MI);
  // From the end, so that each split moves only the instructions up to the
  // last.
  for (MachineInstr *Pseudo : reverse(Pseudos)) {
    LoopBuilder B(*Pseudo, Predicates);
    GetExpander(Pseudo->getOpcode())(B);
    Pseudo->eraseFromParent();
  }
  return !Pseudos.empty();
}
