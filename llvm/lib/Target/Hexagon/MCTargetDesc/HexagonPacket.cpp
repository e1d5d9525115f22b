// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Fits a packet's instructions to words and slots.

#include "MCTargetDesc/HexagonPacket.h"
#include "MCTargetDesc/HexagonShortForms.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"

using namespace llvm;
using namespace llvm::Hexagon;

Packet Packet::unpack(const MCInst &Bundle) {
  Packet P;
  if (Bundle.getOpcode() != BUNDLE) {
    P.Insts.push_back(Bundle);
    return P;
  }
  const MCOperand *Op = Bundle.begin();
  P.Marks = Op++->getImm();
  while (Op != Bundle.end()) {
    MCInst &Inst = P.Insts.emplace_back();
    Inst.setOpcode(Op++->getImm());
    Inst.setFlags(Op++->getImm());
    for (size_t N = getForm(Inst.getOpcode()).Fields.size(); N != 0; --N)
      Inst.addOperand(*Op++);
  }
  return P;
}

MCInst Packet::pack() const {
  if (Insts.size() == 1 && !Marks)
    return Insts[0];
  MCInst Bundle;
  Bundle.setOpcode(BUNDLE);
  Bundle.addOperand(MCOperand::createImm(Marks));
  for (const MCInst &Inst : Insts) {
    Bundle.addOperand(MCOperand::createImm(Inst.getOpcode()));
    Bundle.addOperand(MCOperand::createImm(Inst.getFlags()));
    for (const MCOperand &Op : Inst)
      Bundle.addOperand(Op);
    if (!Bundle.getLoc().isValid())
      Bundle.setLoc(Inst.getLoc());
  }
  return Bundle;
}

Demand::Demand(unsigned Opcode, bool IsTiny) {
  const MCInstrDesc &Desc = getDesc(Opcode);
  Slots = getSlots(Desc);
  Units = getUnits(Desc);
  UnitCount = countUnits(Desc);
  Loads = Desc.mayLoad();
  Stores = Desc.mayStore();
  IsSoleStore = isSoleStore(Desc);
  Jumps = changesFlow(Desc);
  IsNewValue = isNewValue(Desc);
  // A small core multiplies, and works on floats, only in slot 3.
  if (IsTiny && Slots == 0b1100 && !Units) {
    const Form &F = getForm(Opcode);
    if (F.Bits >> 28 == 0xe || F.Syntax.contains("mpy") ||
        F.Syntax.contains("sf") || F.Syntax.contains("df"))
      Slots = 0b1000;
  }
}

/// Whether \p D runs in slot 0, and takes slot 1 for a second access.
static bool isUnaligned(const Demand &D) {
  return D.Units == 0b1000 && (D.Loads || D.Stores);
}

/// Whether \p Later may have its slot, given that of \p Earlier.
static bool areCompatible(const Demand &Earlier, const Demand &Later,
                          bool KeepMemoryOrder) {
  bool InOrder = Earlier.Slot > Later.Slot;
  if ((isUnaligned(Earlier) && Later.Slot == 1) ||
      (isUnaligned(Later) && Earlier.Slot == 1))
    return false;
  // HVX has one load and one store.
  if (Earlier.Units && Later.Units &&
      ((Earlier.Loads && Later.Loads) || (Earlier.Stores && Later.Stores)))
    return false;
  if (Earlier.Stores && Later.Stores)
    return (InOrder || Earlier.Units) && !Earlier.IsSoleStore &&
           !Later.IsSoleStore;
  if ((Earlier.Stores && Later.Jumps && Later.IsNewValue) ||
      (Later.Stores && Earlier.Jumps && Earlier.IsNewValue))
    return false;
  // A load goes before a store, in the higher slot.
  if (Earlier.Stores && Later.Loads)
    return InOrder == KeepMemoryOrder;
  if (Earlier.Loads && Later.Stores)
    return InOrder;
  return InOrder || !Earlier.Jumps || !Later.Jumps;
}

static bool assignFrom(MutableArrayRef<Demand> Demands, size_t Next,
                       unsigned Free, bool KeepMemoryOrder) {
  if (Next == Demands.size()) {
    // Slot 1 accesses memory only if slot 0 does, or loads beside a jump there.
    auto Accesses = [&](unsigned Slot) {
      return any_of(Demands, [&](const Demand &D) {
        return D.Slot == Slot && (D.Loads || D.Stores || D.IsNewValue);
      });
    };
    return Accesses(0) || !Accesses(1);
  }
  Demand &D = Demands[Next];
  for (int Slot = 3; Slot >= 0; --Slot) {
    D.Slot = Slot;
    if ((D.Slots & Free & 1 << Slot) &&
        all_of(Demands.take_front(Next),
               [&](const Demand &Earlier) {
                 return areCompatible(Earlier, D, KeepMemoryOrder);
               }) &&
        assignFrom(Demands, Next + 1, Free & ~(1 << Slot), KeepMemoryOrder))
      return true;
  }
  return false;
}

static bool assignUnits(ArrayRef<Demand> Demands, unsigned Free) {
  Demands = Demands.drop_while([](const Demand &D) { return !D.UnitCount; });
  if (Demands.empty())
    return true;
  const Demand &D = Demands.front();
  for (unsigned Taken = maxUIntN(D.UnitCount); Taken < 16;
       Taken <<= D.UnitCount)
    if (!(Taken & ~(D.Units & Free)) &&
        assignUnits(Demands.drop_front(), Free & ~Taken))
      return true;
  return false;
}

bool Hexagon::assignSlots(MutableArrayRef<Demand> Demands, unsigned Free,
                          bool KeepMemoryOrder) {
  return Demands.size() <= unsigned(popcount(Free)) &&
         assignUnits(Demands, 0b1111) &&
         assignFrom(Demands, 0, Free, KeepMemoryOrder);
}

// Neither a pair of words nor an updated address can be a new value.
bool Hexagon::offersNewValue(unsigned Opcode) {
  const MCInstrDesc &Desc = getDesc(Opcode);
  return Desc.getNumDefs() && !Desc.mayStore() &&
         is_contained(
             {IntRegsRegClassID, VectorRegsRegClassID, VectorPairsRegClassID},
             Desc.operands()[0].RegClass);
}

MCRegister Hexagon::getNewValueResult(const MCInst &Inst) {
  if (getDesc(Inst.getOpcode()).hasImplicitDefOfPhysReg(VTMP))
    return VTMP;
  return offersNewValue(Inst.getOpcode()) ? Inst.getOperand(0).getReg() : 0;
}

bool Hexagon::isPartOf(MCRegister Reg, MCRegister Result) {
  return Reg == Result ||
         (Result >= W0 && Reg == getHalf(Result, getNumber(Reg) % 2));
}

namespace {

class Layout {
public:
  Layout(const Packet &P, const MCSubtargetInfo &STI);
  SmallVector<Word, MostWords> finish();

private:
  void add(const MCInst &Inst);
  void formCompounds();
  bool formDuplex();
  bool tryDuplex(size_t High, size_t Low, uint32_t Bits);
  void erase(size_t Index) {
    Words.erase(Words.begin() + Index);
    Demands.erase(Demands.begin() + Index);
  }
  unsigned countWords() const {
    return Words.size() +
           count_if(Words, [](const Word &W) { return W.IsExtended; });
  }

  const Packet &P;
  bool IsTiny;
  SmallVector<Word, 6> Words;
  SmallVector<Demand, 6> Demands;
  std::optional<Word> Duplex;
};

} // namespace

static Word makeWord(const MCInst &Inst) {
  const Form &F = getForm(Inst.getOpcode());
  int Index = F.findExtendable();
  return {encode(Inst), &Inst, Index < 0 ? 0 : F.Fields[Index].Mask,
          isExtended(Inst), false};
}

void Layout::add(const MCInst &Inst) {
  Words.push_back(makeWord(Inst));
  Demands.emplace_back(Inst.getOpcode(), IsTiny);
}

Layout::Layout(const Packet &P, const MCSubtargetInfo &STI)
    : P(P), IsTiny(STI.hasFeature(FeatureTiny)) {
  for (const MCInst &Inst : P.Insts)
    add(Inst);
  bool HasNewValue = any_of(P.Insts, [](const MCInst &Inst) {
    return isNewValue(getDesc(Inst.getOpcode()));
  });
  if (STI.hasFeature(FeatureCompound))
    formCompounds();
  if (STI.hasFeature(FeatureDuplex) && !IsTiny && !HasNewValue &&
      !(P.Marks & Packet::KeepsMemoryOrder))
    formDuplex();
}

/// A compound reaches so little that it is made only for a local label.
static bool jumpsToLabel(const MCInst &Jump) {
  if (Jump.getOpcode() != JUMP && Jump.getOpcode() != JUMP_if)
    return false;
  const MCOperand &Target = Jump.getOperand(0);
  const auto *Ref =
      Target.isExpr() ? dyn_cast<MCSymbolRefExpr>(Target.getExpr()) : nullptr;
  return Ref && Ref->getSymbol().isTemporary() && Jump.getFlags() != KeepApart;
}

void Layout::formCompounds() {
  auto FeedsStore = [&](const MCInst &Producer) {
    return any_of(P.Insts, [&](const MCInst &Inst) {
      return isNewValue(getDesc(Inst.getOpcode())) &&
             Inst.getOperand(getForm(Inst.getOpcode()).find('v')).getReg() ==
                 getNewValueResult(Producer);
    });
  };
  for (const MCInst &Jump : make_filter_range(P.Insts, jumpsToLabel)) {
    Word *Merged =
        find_if(Words, [&](const Word &W) { return W.Inst == &Jump; });
    for (auto [I, First] : enumerate(Words)) {
      std::optional<uint32_t> Bits = encodeCompound(*First.Inst, Jump);
      if (!Bits || First.IsExtended || FeedsStore(*First.Inst))
        continue;
      Merged->Bits = *Bits;
      Merged->Field = BranchFields[FixupBranch9 - FixupBranch7];
      erase(I);
      break;
    }
  }
}

bool Layout::tryDuplex(size_t High, size_t Low, uint32_t Bits) {
  if (Demands[High].Stores && High > Low)
    return false;
  SmallVector<Demand, 4> Others;
  for (auto [I, D] : enumerate(Demands))
    if (I != High && I != Low)
      Others.push_back(D);
  if (!assignSlots(Others, 0b1100))
    return false;
  Duplex = {Bits, nullptr, 0, false, true};
  erase(std::max(High, Low));
  erase(std::min(High, Low));
  return true;
}

bool Layout::formDuplex() {
  SmallVector<std::optional<SubInstruction>, 4> Subs;
  for (const Word &W : Words)
    Subs.push_back(W.IsExtended ? std::nullopt : findSubInstruction(*W.Inst));
  for (auto [High, HighSub] : enumerate(Subs))
    for (auto [Low, LowSub] : enumerate(Subs))
      if (High != Low && HighSub && LowSub)
        if (auto Bits = encodeDuplex(*HighSub, *LowSub);
            Bits && tryDuplex(High, Low, *Bits))
          return true;
  return false;
}

SmallVector<Word, MostWords> Layout::finish() {
  static const MCInst Nop = [] {
    MCInst Inst;
    Inst.setOpcode(NOP);
    return Inst;
  }();
  // The first word marks the end of loop 0, the second that of loop 1, and
  // neither can be the last.
  unsigned Least = P.Marks & Packet::EndsLoop1   ? 3
                   : P.Marks & Packet::EndsLoop0 ? 2
                                                 : 1;
  while (countWords() + Duplex.has_value() < Least)
    add(Nop);
  if (countWords() + Duplex.has_value() > MostWords ||
      !assignSlots(Demands, Duplex ? 0b1100 : getAllSlots(IsTiny),
                   P.Marks & Packet::KeepsMemoryOrder))
    return {};

  SmallVector<Word, MostWords> Ordered;
  for (int Slot = 3; Slot >= 0; --Slot)
    for (auto [W, D] : zip(Words, Demands))
      if (D.Slot == Slot)
        Ordered.push_back(W);
  if (Duplex)
    Ordered.push_back(*Duplex);
  return Ordered;
}

/// A new value is named by how many instructions back its producer stands, and
/// by which half of a pair it is. For a vector, only HVX's instructions count.
static void linkNewValue(MutableArrayRef<Word> Words) {
  Word &User = Words.back();
  if (!User.Inst || !isNewValue(getDesc(User.Inst->getOpcode())))
    return;
  const Form &F = getForm(User.Inst->getOpcode());
  int Index = F.find('v');
  MCRegister Reg = User.Inst->getOperand(Index).getReg();
  unsigned Distance = 0, Name = 0;
  for (const Word &W : reverse(Words.drop_back())) {
    Distance += Reg < V0 || isVector(getDesc(W.Inst->getOpcode()));
    // Of two producers under opposite predicates, it is the one like the user.
    if (MCRegister Result = getNewValueResult(*W.Inst);
        isPartOf(Reg, Result) &&
        (!Name || isNegated(*W.Inst) == isNegated(*User.Inst)))
      Name = Distance << 1 | (Result != Reg && getNumber(Reg) % 2);
  }
  User.Bits |= deposit(Name, F.Fields[Index].Mask);
}

SmallVector<Word, MostWords> Hexagon::layOut(const Packet &P,
                                             const MCSubtargetInfo &STI) {
  if (P.Insts.size() == 1 && !P.Marks)
    return {makeWord(P.Insts[0])};
  SmallVector<Word, MostWords> Words = Layout(P, STI).finish();
  if (!Words.empty())
    linkNewValue(Words);
  return Words;
}
