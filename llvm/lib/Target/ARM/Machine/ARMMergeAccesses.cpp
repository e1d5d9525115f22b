// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Merges accesses to neighbouring words. Before registers are allocated it only
// brings them together, so that each gets a register of its own. Afterwards it
// makes ldrd, strd, ldm and stm. Those fault on a misaligned address, so the
// words must be declared as aligned. At -O0 only the frame is touched.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::ARM;

namespace {

using Run = ArrayRef<MachineInstr *>;

/// Other accesses are moved to an anchor: first those that follow it, and then
/// those before it.
class Merger {
public:
  explicit Merger(MachineFunction &MF)
      : MRI(MF.getRegInfo()), ST(MF.getSubtarget<ARMSubtarget>()),
        TRI(*ST.getRegisterInfo()), Frame(TRI.getFrameRegister(MF)),
        IsOptimizing(MF.getTarget().getOptLevel() != CodeGenOptLevel::None) {}
  void run(MachineBasicBlock &MBB);

private:
  bool canPass(const MachineInstr &Access, const MachineInstr &Other) const;
  bool startsPairOfSlots(const MachineInstr &MI) const;
  void findNeighbours(MachineInstr &Anchor, bool Forwards);
  unsigned number(const MachineInstr *Access) const {
    return TRI.getEncodingValue(Access->getOperand(0).getReg());
  }
  MachineInstr *gather(MachineInstr &Anchor);
  MachineInstr *makeList(MachineInstr &Anchor, unsigned Least);
  MachineInstr *makePair(MachineInstr &Anchor);
  MachineInstr *finish(MachineInstrBuilder Merged, Run Parts);

  MachineRegisterInfo &MRI;
  const ARMSubtarget &ST;
  const TargetRegisterInfo &TRI;
  Register Frame;
  bool IsOptimizing;
  /// The words around the anchor's, in order, and what lies on the way to them.
  SmallVector<MachineInstr *, 8> Words, Passed;
};

} // namespace

static int64_t getOffset(const MachineInstr *Access) {
  return Access->getOperand(2).getImm();
}

static bool isWordAccess(const MachineInstr &MI) {
  return (MI.getOpcode() == LDRi || MI.getOpcode() == STRi) &&
         MI.getOperand(0).getReg() != SP && !MI.getOperand(0).getSubReg() &&
         MI.getNumOperands() == MI.getDesc().getNumOperands() &&
         getCondition(MI) == AL && MI.hasOneMemOperand() &&
         !MI.hasOrderedMemoryRef() && MI.memoperands()[0]->getAlign() >= 4;
}

static bool haveOneBase(const MachineInstr &L, const MachineInstr &R) {
  return L.getOperand(1).isIdenticalTo(R.getOperand(1));
}

/// Nothing between the two has changed the base.
bool Merger::canPass(const MachineInstr &Access,
                     const MachineInstr &Other) const {
  Register Value = Access.getOperand(0).getReg();
  if (Other.modifiesRegister(Value, &TRI) ||
      (Access.mayLoad() && Other.readsRegister(Value, &TRI)))
    return false;
  if (isWordAccess(Other) && haveOneBase(Access, Other))
    return std::abs(getOffset(&Access) - getOffset(&Other)) >= 4;
  return !Other.mayLoadOrStore() ||
         !Access.mayAlias(nullptr, Other, /*UseTBAA=*/false);
}

void Merger::findNeighbours(MachineInstr &Anchor, bool Forwards) {
  const MachineOperand &Base = Anchor.getOperand(1);
  auto ChangesBase = [&](const MachineInstr &MI) {
    return Base.isReg() && MI.modifiesRegister(Base.getReg(), &TRI);
  };
  auto Step = [&](MachineInstr *MI) {
    return Forwards ? MI->getNextNode() : MI->getPrevNode();
  };
  SmallVector<MachineInstr *, 8> Found;
  Passed.clear();
  for (MachineInstr *MI = Forwards && ChangesBase(Anchor) ? nullptr
                                                          : Step(&Anchor);
       MI && Passed.size() < (IsOptimizing ? 8 : 1); MI = Step(MI)) {
    if (MI->isDebugInstr())
      continue;
    bool IsLast = ChangesBase(*MI);
    if ((IsLast && !Forwards) || MI->isCall() || MI->isInlineAsm() ||
        MI->hasUnmodeledSideEffects() || MI->isPosition() || MI->isPHI() ||
        MI->modifiesRegister(SP, &TRI) ||
        (MI->mayLoadOrStore() && MI->hasOrderedMemoryRef()))
      break;
    if (MI->getOpcode() == Anchor.getOpcode() && isWordAccess(*MI) &&
        haveOneBase(*MI, Anchor) &&
        (MI->mayStore() ||
         MI->getOperand(0).getReg() != Anchor.getOperand(0).getReg()) &&
        all_of(Passed,
               [&](const MachineInstr *Other) { return canPass(*MI, *Other); }))
      Found.push_back(MI);
    Passed.push_back(MI);
    if (IsLast)
      break;
  }
  Words = {&Anchor};
  for (int64_t By : {4, -4})
    for (int64_t Offset = getOffset(&Anchor) + By;; Offset += By) {
      auto *Next = find_if(Found, [&](const MachineInstr *MI) {
        return getOffset(MI) == Offset;
      });
      if (Next == Found.end())
        break;
      Words.insert(By > 0 ? Words.end() : Words.begin(), *Next);
    }
}

/// Two at a time, which costs at most one register.
MachineInstr *Merger::gather(MachineInstr &Anchor) {
  size_t Low =
      std::min<size_t>(find(Words, &Anchor) - Words.begin(), Words.size() - 2);
  MachineInstr *First = Words[Low], *Second = Words[Low + 1];
  for (MachineInstr *MI : concat<MachineInstr *>(Words, Passed))
    MI->clearKillInfo();
  MachineBasicBlock &MBB = *Anchor.getParent();
  if (First != &Anchor)
    MBB.splice(Second, &MBB, First);
  else
    MBB.splice(std::next(First->getIterator()), &MBB, Second);
  Register Even = First->getOperand(0).getReg(),
           Odd = Second->getOperand(0).getReg();
  if (!ST.isThumb() && Even.isVirtual() && Odd.isVirtual() && Even != Odd) {
    MRI.setRegAllocationHint(Even, ARMRegisterInfo::EvenOfPair, Odd);
    MRI.setRegAllocationHint(Odd, ARMRegisterInfo::OddOfPair, Even);
  }
  return Second;
}

MachineInstr *Merger::finish(MachineInstrBuilder Merged, Run Parts) {
  Merged.cloneMergedMemRefs(SmallVector<const MachineInstr *, 8>(Parts));
  Merged->clearKillInfo();
  for (MachineInstr *MI : Passed)
    MI->clearKillInfo();
  for (MachineInstr *Part : Parts)
    Part->eraseFromParent();
  return Merged;
}

/// A list has its registers in order, and starts or ends at its base.
MachineInstr *Merger::makeList(MachineInstr &Anchor, unsigned Least) {
  auto *First = find(Words, &Anchor), *End = First + 1;
  while (First != Words.begin() && getOffset(*First) &&
         number(First[-1]) < number(*First))
    --First;
  while (End != Words.end() && number(End[-1]) < number(*End))
    ++End;
  Run Parts(First, End);
  bool Loads = Anchor.mayLoad();
  int64_t Start = getOffset(*First);
  unsigned Opcode = Start == 0                    ? (Loads ? LDMIA : STMIA)
                    : getOffset(End[-1]) == -4    ? (Loads ? LDMDB : STMDB)
                    : Start == 4 && !ST.isThumb() ? (Loads ? LDMIB : STMIB)
                                                  : 0;
  if (!Opcode || Parts.size() < Least)
    return nullptr;
  MachineInstrBuilder List = ARMBuilder(Anchor)
                                 .emitRaw(Opcode)
                                 .add(Anchor.getOperand(1))
                                 .addImm(AL)
                                 .addReg(0);
  for (const MachineInstr *Part : Parts)
    List.add(Part->getOperand(0));
  return finish(List, Parts);
}

/// A32 takes an even register and the next. Thumb takes any two. Before ARMv7,
/// they need more than a word's alignment.
MachineInstr *Merger::makePair(MachineInstr &Anchor) {
  size_t Own = find(Words, &Anchor) - Words.begin();
  for (size_t Low : {Own, Own - 1}) {
    if (Low >= Words.size() - 1 || !ST.hasFeature(FeatureV7))
      continue;
    Run Parts = Run(Words).slice(Low, 2);
    if (!isValidOffset(ST.isThumb() ? AddrMode::VFP : AddrMode::Imm8,
                       getOffset(Parts[0])) ||
        (!ST.isThumb() &&
         (number(Parts[0]) % 2 || number(Parts[1]) != number(Parts[0]) + 1)))
      continue;
    // An interrupt can spoil a Cortex-M3's ldrd that loads its base first
    // (erratum 602117).
    if (Anchor.mayLoad() && ST.isMClass() && !ST.hasFeature(FeatureDSP) &&
        Parts[0]->getOperand(0).getReg() == Anchor.getOperand(1).getReg())
      continue;
    return finish(ARMBuilder(Anchor)
                      .emitRaw(Anchor.mayLoad() ? LDRD : STRD)
                      .add(Parts[0]->getOperand(0))
                      .add(Parts[1]->getOperand(0))
                      .add(Anchor.getOperand(1))
                      .addImm(getOffset(Parts[0]))
                      .addImm(AL)
                      .addReg(0),
                  Parts);
  }
  return nullptr;
}

bool Merger::startsPairOfSlots(const MachineInstr &MI) const {
  if (MI.getOpcode() != LDRi && MI.getOpcode() != STRi)
    return false;
  auto End = MI.getParent()->instr_end(),
       Next = next_nodbg(MI.getIterator(), End);
  return Next != End && Next->getOpcode() == MI.getOpcode() &&
         std::abs(getOffset(&MI) - getOffset(&*Next)) == 4 &&
         is_contained({Register(SP), Frame}, MI.getOperand(1).getReg());
}

void Merger::run(MachineBasicBlock &MBB) {
  for (bool Forwards : {true, false}) {
    for (MachineInstr *MI = &MBB.front(); MI; MI = MI->getNextNode()) {
      // Loads rise and stores sink, to leave time for their values.
      if ((!IsOptimizing && !startsPairOfSlots(*MI)) || !isWordAccess(*MI) ||
          (MRI.isSSA() && MI->mayLoad() != Forwards))
        continue;
      findNeighbours(*MI, Forwards);
      if (Words.size() == 1)
        continue;
      MachineInstr *Made = MRI.isSSA() ? gather(*MI) : makeList(*MI, 3);
      Made = Made ? Made : makePair(*MI);
      Made = Made ? Made : makeList(*MI, 2);
      MI = Made ? Made : MI;
    }
    if (!IsOptimizing)
      break;
  }
}

void ARM::mergeAccesses(MachineFunction &MF) {
  if (MF.getSubtarget<ARMSubtarget>().isThumb1())
    return;
  Merger Own(MF);
  for (MachineBasicBlock &MBB : MF)
    if (!MBB.empty())
      Own.run(MBB);
}
