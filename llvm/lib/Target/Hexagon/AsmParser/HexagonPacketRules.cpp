// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each rule looks at one instruction among the others of its packet.

#include "AsmParser/HexagonPacketRules.h"
#include "MCTargetDesc/HexagonCore.h"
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
  Negated = isNegated(Inst);
  IsNew = F.find('w') < 0 ? F.Syntax.contains("$Pp.new")
                          : Inst.getOperand(F.find('w')).getImm();
}

static SmallVector<MCRegister, 4> getWritten(const MCInst &Inst) {
  const MCInstrDesc &Desc = getDesc(Inst.getOpcode());
  SmallVector<MCRegister, 4> Regs(Desc.implicit_defs());
  for (unsigned I = getForm(Inst.getOpcode()).isTemporary();
       I < Desc.getNumDefs(); ++I)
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

static std::string checkTemporary(const MCInst &Inst, ArrayRef<MCInst> All,
                                  const MCRegisterInfo &MRI) {
  if (!getForm(Inst.getOpcode()).isTemporary())
    return {};
  MCRegister Reg = Inst.getOperand(0).getReg();
  for (const MCInst &Other : All)
    if (int Sum = getForm(Other.getOpcode()).find('x');
        Sum >= 0 && MRI.regsOverlap(Reg, Other.getOperand(Sum).getReg()))
      return "'" + getName(Reg) + "' is temporary, so it cannot accumulate";
  return {};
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
        return isPartOf(Value, getNewValueResult(Other)) &&
               (!H.Reg || (H.Reg == G.Reg && H.Negated == G.Negated));
      }))
    return {};
  return "nothing in this packet gives '" + getName(Value) +
         "' a new value that can be " +
         (getDesc(Inst.getOpcode()).isBranch() ? "tested" : "stored");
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
                              const Core &Target) {
  if (!Target.has(Inst.getOpcode()))
    return "this instruction needs " + Core::describeNeeds(Inst.getOpcode());
  // Those that use memory allow company that does not.
  const MCInstrDesc &Desc = getDesc(Inst.getOpcode());
  if (isSolo(Desc) && any_of(P.Insts, [&](const MCInst &Other) {
        const MCInstrDesc &Theirs = getDesc(Other.getOpcode());
        return &Other != &Inst &&
               (getSlots(Desc) != 1 || isVector(Desc) || Theirs.mayLoad() ||
                Theirs.mayStore() || changesFlow(Theirs));
      }))
    return "this instruction cannot share a packet with the others";
  return {};
}

std::optional<Problem> Hexagon::checkPacket(const Packet &P, SMLoc Loc,
                                            const MCSubtargetInfo &STI,
                                            const MCRegisterInfo &MRI) {
  Core Target(STI);
  for (auto [I, Inst] : enumerate(P.Insts)) {
    ArrayRef<MCInst> Earlier = ArrayRef(P.Insts).take_front(I);
    for (const std::string &Message :
         {checkAlone(Inst, P, Target), checkTemporary(Inst, P.Insts, MRI),
          checkWrites(Inst, Earlier, MRI), checkNewValues(Inst, P.Insts),
          checkFlow(Inst, Earlier, P.Marks)})
      if (!Message.empty())
        return {{Inst.getLoc(), Message}};
  }
  if ((P.Marks & Packet::KeepsMemoryOrder) && Target.Version < 65)
    return {{Loc, "':mem_noshuf' needs hexagonv65"}};
  if (!layOut(P, STI).empty())
    return std::nullopt;
  if (P.Insts.size() + count_if(P.Insts, isExtended) > MostWords)
    return {{Loc, "this packet needs more than four words"}};
  bool HasVectors = any_of(P.Insts, [](const MCInst &Inst) {
    return isVector(getDesc(Inst.getOpcode()));
  });
  return {{Loc, std::string(
                    "the instructions of this packet cannot each have a slot") +
                    (HasVectors ? " and their vector units" : "")}};
}
