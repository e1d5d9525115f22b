// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns counted loops into hardware loops. Upstream's HardwareLoops pass has
// given each a counter that starts above zero, and a latch that does
//
//   r = COUNT_DOWN r;  p = cmp.eq(r,#0);  if (!p) jump header
//
// That is right as it stands. So this pass runs once the blocks have settled,
// and takes only the loops that still have that shape.

#include "Hexagon.h"
#include "Machine/HexagonBuilder.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class CountedLoop {
public:
  CountedLoop(MachineInstr &Step, const MachineLoopInfo &Loops)
      : Step(Step), Latch(*Step.getParent()), Loops(Loops),
        L(Loops.getLoopFor(&Latch)),
        TII(*Step.getMF()->getSubtarget().getInstrInfo()),
        TRI(Step.getMF()->getSubtarget().getRegisterInfo()),
        Counter(Step.getOperand(0).getReg()) {}

  bool isIntact();
  void convert();

private:
  bool findCompare();
  bool isLiveIn(const MachineBasicBlock &MBB, MCRegister Reg) const;
  void emitSetUp(MachineBasicBlock &Before);

  MachineInstr &Step;
  MachineBasicBlock &Latch;
  const MachineLoopInfo &Loops;
  MachineLoop *L;
  const TargetInstrInfo &TII;
  const TargetRegisterInfo *TRI;
  Register Counter;
  MachineInstr *Compare = nullptr;
  MachineBasicBlock *Exit = nullptr;
};

} // namespace

bool CountedLoop::isLiveIn(const MachineBasicBlock &MBB, MCRegister Reg) const {
  LiveRegUnits Live(*TRI);
  for (const auto &In : MBB.liveins())
    Live.addRegMasked(In.PhysReg, In.LaneMask);
  return !Live.available(Reg);
}

/// Whether the latch goes round while the counter is not zero, by a predicate
/// that serves nothing else.
bool CountedLoop::findCompare() {
  MachineBasicBlock *Taken = nullptr, *Other = nullptr;
  SmallVector<MachineOperand, 2> Cond;
  if (TII.analyzeBranch(Latch, Taken, Other, Cond) || Cond.empty())
    return false;
  Other = Other ? Other : Latch.getNextNode();
  Register Predicate = Cond[0].getReg();
  for (MachineInstr &MI : reverse(
           make_range(Step.getIterator(), Latch.getFirstInstrTerminator()))) {
    if (MI.isDebugInstr() || !(MI.readsRegister(Predicate, TRI) ||
                               MI.modifiesRegister(Predicate, TRI)))
      continue;
    Compare = &MI;
    break;
  }
  if (!Compare || Compare->getOpcode() != CMPEQi ||
      Compare->getOperand(1).getReg() != Counter ||
      !Compare->getOperand(2).isImm() || Compare->getOperand(2).getImm() != 0)
    return false;
  if (Cond[1].getImm() == Compare->getOperand(3).getImm())
    std::swap(Taken, Other);
  Exit = Other;
  return Taken == L->getHeader() && !L->contains(Exit) &&
         !isLiveIn(*Taken, Predicate) && !isLiveIn(*Exit, Predicate);
}

bool CountedLoop::isIntact() {
  if (!L || !L->isInnermost() || L->getLoopLatch() != &Latch || !findCompare())
    return false;
  // The set-up must not land inside another hardware loop.
  for (const MachineBasicBlock *Before : L->getHeader()->predecessors())
    if (const MachineLoop *Outer = Loops.getLoopFor(Before);
        Outer && Outer != L && Outer->isInnermost())
      return false;
  for (const MachineBasicBlock *MBB : L->blocks()) {
    for (const MachineBasicBlock *Next : MBB->successors())
      if (!L->contains(Next) && isLiveIn(*Next, Counter))
        return false;
    for (const MachineInstr &MI :
         instructionsWithoutDebug(MBB->begin(), MBB->end()))
      if (MI.isCall() || MI.isInlineAsm() ||
          (&MI != &Step && &MI != Compare &&
           (MI.readsRegister(Counter, TRI) ||
            MI.modifiesRegister(Counter, TRI))))
        return false;
  }
  return !L->getHeader()->isEHPad();
}

void CountedLoop::emitSetUp(MachineBasicBlock &Before) {
  MachineBasicBlock::iterator End = Before.getFirstTerminator();
  HexagonBuilder B(Before, End, Before.findBranchDebugLoc());
  for (MachineInstr &MI : reverse(make_range(Before.begin(), End))) {
    if (MI.isDebugInstr() ||
        !(MI.readsRegister(Counter, TRI) || MI.modifiesRegister(Counter, TRI)))
      continue;
    if (Before.succ_size() != 1 || MI.getOpcode() != TFRI ||
        MI.getNumOperands() != 2 || !MI.getOperand(1).isImm() ||
        !isUInt<10>(MI.getOperand(1).getImm()))
      break;
    B.emit(LOOP0i).block(L->getHeader()).add(MI.getOperand(1)).insert();
    return MI.eraseFromParent();
  }
  B.emit(LOOP0).use(Counter).block(L->getHeader()).insert();
}

void CountedLoop::convert() {
  for (MachineBasicBlock *Before : L->getHeader()->predecessors())
    if (Before != &Latch)
      emitSetUp(*Before);
  for (MachineBasicBlock *MBB : L->blocks())
    MBB->removeLiveIn(Counter);
  HexagonBuilder B(Latch, Latch.end(), Latch.findBranchDebugLoc());
  TII.removeBranch(Latch);
  B.emit(ENDLOOP0).block(L->getHeader()).insert();
  if (!Latch.isLayoutSuccessor(Exit))
    B.emit(JUMP).block(Exit).insert();
  Compare->eraseFromParent();
}

bool Hexagon::formHardwareLoops(MachineFunction &MF) {
  SmallVector<MachineInstr *, 4> Steps;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == COUNT_DOWN)
        Steps.push_back(&MI);
  if (Steps.empty())
    return false;

  MachineDominatorTree Dominators(MF);
  MachineLoopInfo Loops(Dominators);
  for (MachineInstr *Step : Steps) {
    if (CountedLoop Loop(*Step, Loops); Loop.isIntact())
      Loop.convert();
    else
      HexagonBuilder(*Step)
          .emit(ADDi)
          .add(Step->getOperand(1))
          .imm(-1)
          .def(Step->getOperand(0).getReg());
    Step->eraseFromParent();
  }
  return true;
}
