// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each rule looks at one instruction among the others of its packet.

#include "AsmParser/HexagonPacketRules.h"
#include "MCTargetDesc/HexagonMCTargetDesc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCRegisterInfo.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

/// The predicate under which an instruction runs. No register means always.
struct Guard {
  explicit Guard(const MCInst &Inst);

  MCRegister Reg;
  bool Negated = false, IsNew = false;
};

} // namespace

Guard::Guard(const MCInst &Inst) {
  const Form &F = getForm(Inst.getOpcode());
  if (F.find('p') < 0)
    return;
  Reg = Inst.getOperand(F.find('p')).getReg();
  Negated = Inst.getOperand(F.find('n')).getImm();
  IsNew = F.find('w') < 0 ? F.Syntax.contains("$Pp.new")
                          : Inst.getOperand(F.find('w')).getImm();
}

static SmallVector<MCRegister, 4> getWritten(const MCInst &Inst) {
  const MCInstrDesc &Desc = getDesc(Inst.getOpcode());
  SmallVector<MCRegister, 4> Regs(Desc.implicit_defs());
  for (unsigned I = 0; I != Desc.getNumDefs(); ++I)
    Regs.push_back(Inst.getOperand(I).getReg());
  return Regs;
}

static std::string checkWrites(const MCInst &Inst, ArrayRef<MCInst> Earlier,
                               const MCRegisterInfo &MRI) {
  SmallVector<MCRegister, 4> Mine = getWritten(Inst);
  if (Mine.size() == 2 && MRI.regsOverlap(Mine[0], Mine[1]))
    return "'" + getName(Mine[0]) + "' is written twice";
  for (const MCInst &Other : Earlier) {
    Guard G(Inst), H(Other);
    if (G.Reg && H.Reg && (G.Reg != H.Reg || G.Negated != H.Negated))
      continue;
    // Two results for one predicate are combined by and.
    for (MCRegister Reg : Mine)
      for (MCRegister Theirs : getWritten(Other))
        if (MRI.regsOverlap(Reg, Theirs) &&
            !MRI.getRegClass(PredRegsRegClassID).contains(Reg))
          return "'" + getName(Reg) + "' is written twice in this packet";
  }
  return is_contained(Mine, C9) ? "'pc' cannot be written" : "";
}

static std::string checkNewValues(const MCInst &Inst, ArrayRef<MCInst> All) {
  Guard G(Inst);
  if (G.IsNew && none_of(All, [&](const MCInst &Other) {
        return is_contained(getWritten(Other), G.Reg);
      }))
    return "nothing in this packet writes '" + getName(G.Reg) +
           "', so it has no new value";
  if (!isNewValue(getDesc(Inst.getOpcode())))
    return {};
  MCRegister Value =
      Inst.getOperand(getForm(Inst.getOpcode()).find('v')).getReg();
  if (any_of(All, [&](const MCInst &Other) {
        Guard H(Other);
        return getNewValueResult(Other) == Value &&
               (!H.Reg || (H.Reg == G.Reg && H.Negated == G.Negated));
      }))
    return {};
  return "nothing in this packet gives '" + getName(Value) +
         "' a new value that can be stored";
}

static std::string checkFlow(const MCInst &Inst, ArrayRef<MCInst> Earlier,
                             unsigned Marks) {
  if (!changesFlow(getDesc(Inst.getOpcode())))
    return {};
  if (Marks & (Packet::EndsLoop0 | Packet::EndsLoop1))
    return "the last packet of a loop cannot branch";
  // Only a conditional jump can have another, direct, branch after it.
  for (const MCInst &Other : Earlier)
    if (changesFlow(getDesc(Other.getOpcode())) &&
        (Other.getOpcode() != JUMP_if ||
         getForm(Inst.getOpcode()).findExtendable() < 0))
      return "these two branches cannot share a packet";
  return {};
}

static std::string checkAlone(const MCInst &Inst, const Packet &P,
                              unsigned Version) {
  if (unsigned Since = getForm(Inst.getOpcode()).Since; Since > Version)
    return "this instruction needs hexagonv" + utostr(Since);
  // Those that use memory allow company that does not.
  const MCInstrDesc &Desc = getDesc(Inst.getOpcode());
  if (isSolo(Desc) && any_of(P.Insts, [&](const MCInst &Other) {
        const MCInstrDesc &Theirs = getDesc(Other.getOpcode());
        return &Other != &Inst && (getSlots(Desc) != 1 || Theirs.mayLoad() ||
                                   Theirs.mayStore() || changesFlow(Theirs));
      }))
    return "this instruction cannot share a packet with the others";
  return {};
}

std::optional<Problem> Hexagon::checkPacket(const Packet &P, SMLoc Loc,
                                            const MCSubtargetInfo &STI,
                                            const MCRegisterInfo &MRI) {
  unsigned Version = getVersion(STI);
  for (auto [I, Inst] : enumerate(P.Insts)) {
    ArrayRef<MCInst> Earlier = ArrayRef(P.Insts).take_front(I);
    for (const std::string &Message :
         {checkAlone(Inst, P, Version), checkWrites(Inst, Earlier, MRI),
          checkNewValues(Inst, P.Insts), checkFlow(Inst, Earlier, P.Marks)})
      if (!Message.empty())
        return {{Inst.getLoc(), Message}};
  }
  if ((P.Marks & Packet::KeepsMemoryOrder) && Version < 65)
    return {{Loc, "':mem_noshuf' needs hexagonv65"}};
  if (!layOut(P, STI).empty())
    return std::nullopt;
  if (P.Insts.size() + count_if(P.Insts, isExtended) > MostWords)
    return {{Loc, "this packet needs more than four words"}};
  return {{Loc, "the instructions of this packet cannot each have a slot"}};
}
