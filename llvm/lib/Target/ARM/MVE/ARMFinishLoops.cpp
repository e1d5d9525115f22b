// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns what arm-count-loops has left into low-overhead loops, now that the
// blocks have settled. A loop that counts lanes also drops its mask, if the
// core's own, which covers every vector instruction of the last round, can
// change no result.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Machine/ARMLiteralPool.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"

using namespace llvm;
using namespace llvm::ARM;

static bool isLiveIn(const MachineBasicBlock &MBB, MCRegister Reg) {
  const TargetRegisterInfo &TRI =
      *MBB.getParent()->getSubtarget().getRegisterInfo();
  return any_of(MBB.liveins(), [&](const auto &In) {
    return TRI.regsOverlap(In.PhysReg, Reg);
  });
}

namespace {
/// Follows the last round of a loop as the core would mask it.
class TailCheck {
public:
  TailCheck(const MachineInstr &Step, unsigned LaneBytes)
      : Step(Step), LaneBytes(LaneBytes),
        TRI(*Step.getMF()->getSubtarget().getRegisterInfo()) {}

  bool isSafe(MachineBasicBlock &Body, const MachineBasicBlock &Exit);

  /// What makes the mask, and what it covers.
  SmallVector<MachineInstr *, 4> Counts, Covered;

private:
  /// A bit for each of q0 to q7 that the uses, or the results, of \p MI touch.
  unsigned findQuads(const MachineInstr &MI, bool Results) const;
  bool follow(MachineInstr &MI);
  bool followBeats(MachineInstr &MI);

  const MachineInstr &Step;
  unsigned LaneBytes;
  const TargetRegisterInfo &TRI;
  enum : uint8_t { Unrelated, IsTail, WithinTail } Predicate = Unrelated;
  /// The registers whose lanes past the end differ from what the program would
  /// have, and those in which the program has zeros there.
  unsigned Stale = 0, Cleared = 0;
  bool HasStepped = false;
};

class CountedLoop {
public:
  CountedLoop(MachineInstr &Step, unsigned LiteralBytes)
      : Step(Step), LiteralBytes(LiteralBytes), Latch(*Step.getParent()),
        MF(*Latch.getParent()), TII(*MF.getSubtarget().getInstrInfo()) {}

  void finish();

private:
  bool findTest();
  bool isInReach() const;
  void startTail(unsigned Opcode);
  void replaceBranch(unsigned Opcode);

  MachineInstr &Step;
  unsigned LiteralBytes;
  MachineBasicBlock &Latch;
  MachineFunction &MF;
  const TargetInstrInfo &TII;
  MachineInstr *Compare = nullptr;
  MachineBasicBlock *Header = nullptr, *Exit = nullptr;
};
} // namespace

unsigned TailCheck::findQuads(const MachineInstr &MI, bool Results) const {
  unsigned Quads = 0;
  for (const MachineOperand &Op : MI.operands())
    if (Op.isReg() && Op.getReg() &&
        (Results ? Op.isDef() : Op.isUse() && !Op.isUndef()))
      for (unsigned Number = 0; Number != 8; ++Number)
        Quads |= unsigned(TRI.regsOverlap(Op.getReg(), Q0 + Number)) << Number;
  return Quads;
}

bool TailCheck::followBeats(MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  bool IsCovered = MI.getOperand(Desc.getNumOperands() - 2).getImm() == Then;
  constexpr unsigned LaneCounts[] = {qVCTP8, qVCTP16, qVCTP32, qVCTP64};
  if (MI.getOpcode() == LaneCounts[Log2_32(LaneBytes)] &&
      MI.getOperand(1).getReg() == LR && !IsCovered && !HasStepped) {
    Counts.push_back(&MI);
    Predicate = IsTail;
    return true;
  }
  if (MI.getOpcode() == qVPNOT ||
      (MI.getOpcode() == qVPSEL && Predicate == IsTail) ||
      MI.readsRegister(LR, &TRI))
    return false;

  // An instruction on wider lanes could be cut in the middle of one.
  unsigned Sources = findQuads(MI, false), Results = findQuads(MI, true);
  if (getSpanBytes(Desc) > LaneBytes &&
      (Sources & Stale || MI.mayLoadOrStore() || !Results))
    return false;
  bool KeepsToTail = IsCovered && Predicate != Unrelated;
  bool HasScalarResult = Sources && !Results && !MI.definesRegister(VPR, &TRI);
  if (getSpanBytes(Desc) == 16 ||
      (!KeepsToTail &&
       (MI.mayStore() ||
        (HasScalarResult && !(ignoresZeros(Desc) && Sources & Cleared)))))
    return false;

  if (IsCovered && Predicate == IsTail)
    Covered.push_back(&MI);
  if (MI.definesRegister(VPR, &TRI))
    Predicate = KeepsToTail ? WithinTail : Unrelated;
  Cleared &= ~Results;
  if (!KeepsToTail || (MI.mayLoadOrStore() && Results & Sources)) {
    Stale |= Results;
  } else if (MI.mayLoad()) {
    Stale &= ~Results;
    Cleared |= Results;
  }
  return true;
}

bool TailCheck::follow(MachineInstr &MI) {
  if (isBeatwise(MI.getDesc()))
    return followBeats(MI);
  HasStepped |= &MI == &Step;
  if (MI.isCall() || MI.isInlineAsm() || MI.readsRegister(VPR, &TRI) ||
      findQuads(MI, false) & Stale ||
      (!HasStepped &&
       (MI.readsRegister(LR, &TRI) || MI.modifiesRegister(LR, &TRI))))
    return false;
  // Structures, and the pseudos for them, are not to be masked at all.
  if ((MI.isPseudo() || (isMainline(MI.getDesc()) && MI.mayLoadOrStore())) &&
      !MI.isKill() && !MI.isImplicitDef() &&
      (findQuads(MI, false) | findQuads(MI, true)) &&
      !is_contained({VCONSTS, VCONSTD}, MI.getOpcode()))
    return false;
  if (MI.definesRegister(VPR, &TRI))
    Predicate = Unrelated;
  Cleared &= ~findQuads(MI, true);
  return true;
}

bool TailCheck::isSafe(MachineBasicBlock &Body, const MachineBasicBlock &Exit) {
  return !isLiveIn(Body, VPR) && !isLiveIn(Exit, VPR) &&
         all_of(instructionsWithoutDebug(Body.begin(), Body.end()),
                [&](MachineInstr &MI) { return follow(MI); }) &&
         none_of(seq(8), [&](int Number) {
           return Stale >> Number & 1 && isLiveIn(Exit, Q0 + Number);
         });
}

/// Whether the block goes round while the count is not zero, and nothing else
/// looks at the count or the flags.
bool CountedLoop::findTest() {
  SmallVector<MachineOperand, 2> Cond;
  if (TII.analyzeBranch(Latch, Header, Exit, Cond) || Cond.empty() ||
      Cond[0].getImm() > NE)
    return false;
  Exit = Exit ? Exit : Latch.getNextNode();
  if (Cond[0].getImm() == EQ)
    std::swap(Header, Exit);
  for (MachineInstr &MI : instructionsWithoutDebug(
           std::next(Step.getIterator()), Latch.getFirstInstrTerminator())) {
    if (!Compare && MI.getOpcode() == CMPri &&
        MI.getOperand(0).getReg() == LR && MI.getOperand(1).getImm() == 0 &&
        !TII.isPredicated(MI))
      Compare = &MI;
    else if (MI.isCall() || any_of(MI.operands(), [](const MachineOperand &Op) {
               return Op.isReg() && (Op.getReg() == LR || Op.getReg() == CPSR);
             }))
      return false;
  }
  return Compare && !isLiveIn(*Exit, LR) && !isLiveIn(*Exit, CPSR) &&
         !isLiveIn(*Header, CPSR);
}

/// Each instruction may yet gain an IT or a VPST, and literals may come
/// between.
bool CountedLoop::isInReach() const {
  unsigned Bytes = 0;
  for (const MachineBasicBlock *MBB = &Latch; MBB && Bytes < 4096;
       MBB = MBB->getPrevNode()) {
    Bytes += MBB->getAlignment().value();
    for (const MachineInstr &MI :
         instructionsWithoutDebug(MBB->begin(), MBB->end()))
      Bytes += TII.getInstSizeInBytes(MI) + 4;
    if (MBB == Header)
      return Bytes + LiteralBytes < 4080;
  }
  return false;
}

void CountedLoop::replaceBranch(unsigned Opcode) {
  ARMBuilder B(Latch, Latch.end(), Latch.findBranchDebugLoc());
  TII.removeBranch(Latch);
  B.emit(Opcode).block(Header).insert();
  if (!Latch.isLayoutSuccessor(Exit))
    B.emit(ARM::B).block(Exit).insert();
}

/// The mask starts in a block of its own, which only the loop follows.
void CountedLoop::startTail(unsigned Opcode) {
  MachineBasicBlock *Before = MF.CreateMachineBasicBlock();
  for (const auto &In : Header->liveins())
    Before->addLiveIn(In);
  for (MachineBasicBlock *From : to_vector(Header->predecessors()))
    if (From != &Latch)
      From->ReplaceUsesOfBlockWith(Header, Before);
  if (MachineJumpTableInfo *Tables = MF.getJumpTableInfo())
    Tables->ReplaceMBBInJumpTables(Header, Before);
  MF.insert(Header->getIterator(), Before);
  Before->addSuccessor(Header);

  // It can also do the move that sets the counter.
  Register Count = LR;
  if (MachineBasicBlock *Only = Before->getSinglePredecessor();
      Only && Only->succ_size() == 1) {
    const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
    auto Set = find_if(reverse(*Only), [&](const MachineInstr &MI) {
      return !MI.isDebugInstr() &&
             (MI.readsRegister(LR, TRI) || MI.modifiesRegister(LR, TRI));
    });
    if (Set != Only->rend() && Set->getOpcode() == MOVr &&
        Set->getOperand(0).getReg() == LR && !TII.isPredicated(*Set) &&
        !Set->definesRegister(CPSR, TRI) && Set->getOperand(1).getReg() != SP &&
        none_of(make_range(Only->rbegin(), Set), [&](MachineInstr &MI) {
          MI.clearKillInfo();
          return MI.modifiesRegister(Set->getOperand(1).getReg(), TRI);
        })) {
      Count = Set->getOperand(1).getReg();
      Set->eraseFromParent();
      Before->removeLiveIn(LR);
      if (!Before->isLiveIn(Count))
        Before->addLiveIn(Count);
    }
  }
  ARMBuilder(*Before, Before->end(), DebugLoc())
      .emit(Opcode)
      .use(Count)
      .insert();
}

void CountedLoop::finish() {
  int64_t Lanes = Step.getOperand(2).getImm();
  if (!findTest()) {
    ARMBuilder B(Step);
    B.emit(SUBri).use(LR).imm(Lanes).setFlags().def(LR);
    if (Lanes != 1)
      B.emit(MOVCCi).use(LR).imm(0).when(LO).def(LR);
    return Step.eraseFromParent();
  }

  TailCheck Tail(Step, Lanes == 1 ? 1 : 16 / Lanes);
  if (Lanes == 1 && isInReach()) {
    replaceBranch(LOOP_END);
  } else if (Lanes != 1 && Header == &Latch && !Latch.hasAddressTaken() &&
             isInReach() && Tail.isSafe(Latch, *Exit)) {
    for (MachineInstr *MI : Tail.Covered) {
      unsigned Last = MI->getDesc().getNumOperands() - 1;
      MI->getOperand(Last - 1).setImm(Uncovered);
      MI->getOperand(Last).ChangeToRegister(NoRegister, /*isDef=*/false);
    }
    for_each(Tail.Counts, std::mem_fn(&MachineInstr::eraseFromParent));
    constexpr unsigned Starts[] = {DLSTP64, DLSTP32, DLSTP16, DLSTP8};
    startTail(Starts[Log2_64(Lanes) - 1]);
    replaceBranch(LETP);
  } else {
    ARMBuilder(*Compare).emit(SUBri).use(LR).imm(Lanes).setFlags().def(LR);
    MachineOperand &Code = Latch.getFirstTerminator()->getOperand(1);
    Code.setImm(Code.getImm() == NE ? HI : LS);
  }
  Compare->eraseFromParent();
  Step.eraseFromParent();
}

bool ARM::finishLoops(MachineFunction &MF) {
  if (!MF.getSubtarget().hasFeature(FeatureV81M))
    return false;
  SmallVector<MachineInstr *, 4> Steps;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == COUNT_DOWN)
        Steps.push_back(&MI);
  unsigned LiteralBytes = countLiteralBytes(MF);
  for (MachineInstr *Step : Steps)
    CountedLoop(*Step, LiteralBytes).finish();
  return !Steps.empty();
}
