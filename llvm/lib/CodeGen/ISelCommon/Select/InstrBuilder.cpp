// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns a pending instruction into a constrained MachineInstr.

#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::isel;

InstrBuilder::InstrBuilder(MachineFunction &MF, Predication Predicates)
    : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
      TRI(*MF.getSubtarget().getRegisterInfo()), Predicates(Predicates) {}

MachineInstrBuilder InstrBuilder::emitRaw(unsigned Opcode) {
  MachineInstr *MI = MF.CreateMachineInstr(TII.get(Opcode), Loc);
  MI->setFlags(InstrFlags);
  MBB->insert(InsertPt, MI);
  return {MF, MI};
}

Register InstrBuilder::copy(Register To, Register From, unsigned SubReg) {
  emitRaw(TargetOpcode::COPY).addDef(To).addReg(From, 0, SubReg);
  return To;
}

Register InstrBuilder::copy(const TargetRegisterClass *Class, Register From,
                            unsigned SubReg) {
  return copy(MRI.createVirtualRegister(Class), From, SubReg);
}

Register InstrBuilder::join(const TargetRegisterClass *Class,
                            ArrayRef<Register> Parts,
                            ArrayRef<unsigned> Indices) {
  MachineInstrBuilder MIB = emitRaw(TargetOpcode::REG_SEQUENCE)
                                .addDef(MRI.createVirtualRegister(Class));
  for (auto [Part, Index] : zip_equal(Parts, Indices))
    MIB.addReg(Part).addImm(Index);
  return MIB.getReg(0);
}

void InstrBuilder::constrain(MachineInstr &MI, unsigned Index) {
  MachineOperand &Op = MI.getOperand(Index);
  const MCInstrDesc &Desc = MI.getDesc();
  int ClassID = Desc.operands()[Index].RegClass;
  // The class of a part does not follow from that of the whole.
  if (ClassID < 0 || Op.getSubReg())
    return;
  const TargetRegisterClass *Have = MRI.getRegClassOrNull(Op.getReg());
  if (Have && TRI.getRegClass(ClassID)->hasSubClassEq(Have))
    return;
  // GlobalISel's legalizer mishandles a generic register that has a class.
  if (Op.isUse() && MRI.getRegClassOrRegBank(Op.getReg()).isNull()) {
    Register Copy =
        MRI.createVirtualRegister(TII.getRegClass(Desc, Index, &TRI, MF));
    BuildMI(*MBB, MI, Loc, TII.get(TargetOpcode::COPY), Copy)
        .addReg(Op.getReg());
    Op.setReg(Copy);
    return;
  }
  constrainOperandRegClass(MF, TRI, MRI, TII,
                           *MF.getSubtarget().getRegBankInfo(), MI, Desc, Op,
                           Index);
}

void InstrBuilder::inheritUndefs(const MachineInstr &Pseudo) {
  Undefs.clear();
  for (const MachineOperand &Op : Pseudo.all_uses())
    if (Op.isUndef())
      append_range(Undefs, TRI.subregs_inclusive(Op.getReg()));
  // The allocator may have given it the register of another operand.
  for (const MachineOperand &Op : Pseudo.all_uses())
    if (!Op.isUndef())
      erase_if(Undefs,
               [&](MCRegister R) { return TRI.regsOverlap(R, Op.getReg()); });
}

void InstrBuilder::markUndefs(MachineInstr &MI) {
  for (MachineOperand &Op : MI.all_uses())
    if (is_contained(Undefs, Op.getReg().asMCReg()))
      Op.setIsUndef();
  erase_if(Undefs, [&](MCRegister R) { return MI.modifiesRegister(R, &TRI); });
}

void PendingInstr::appendDefaultOperands(MachineInstrBuilder &MIB) const {
  const MCInstrDesc &Desc = MIB->getDesc();
  const InstrBuilder::Predication &Predicates = Builder.Predicates;
  size_t Given = Desc.getNumDefs() + Inputs.size();
  if (Given > Desc.getNumOperands() && !Desc.isVariadic())
    report_fatal_error("too many operands for " + Builder.TII.getName(Opcode));
  for (size_t I = Given; I < Desc.getNumOperands(); ++I) {
    const MCOperandInfo &Info = Desc.operands()[I];
    if (Info.isOptionalDef())
      MIB.addReg(SetsFlags ? Predicates.Flags : MCRegister(),
                 getDefRegState(SetsFlags));
    else if (!Info.isPredicate())
      report_fatal_error("too few operands for " + Builder.TII.getName(Opcode));
    else if (Info.RegClass < 0)
      MIB.addImm(Condition.value_or(Predicates.Always));
    else
      MIB.addReg(Condition ? Predicates.Flags : MCRegister());
  }
}

MachineInstrBuilder PendingInstr::insert(ArrayRef<Register> Results) {
  // Operands go in quicker before the implicit ones, and outside a block.
  MachineFunction &MF = Builder.MF;
  const MCInstrDesc &Desc = Builder.TII.get(Opcode);
  MachineInstrBuilder MIB(
      MF, MF.CreateMachineInstr(Desc, Builder.Loc, /*NoImplicit=*/true));
  MIB.setMIFlags(Builder.InstrFlags);
  assert((Results.size() <= Desc.getNumDefs() || !Results.back()) &&
         "a result has no operand");
  for (unsigned I = 0; I != Desc.getNumDefs(); ++I) {
    if (I < Results.size() && Results[I])
      MIB.addDef(Results[I]);
    else
      MIB.addDef(Builder.MRI.createVirtualRegister(
          Builder.TII.getRegClass(Desc, I, &Builder.TRI, MF)));
  }
  MIB.add(Inputs);
  appendDefaultOperands(MIB);
  if (Desc.NumImplicitDefs || Desc.NumImplicitUses)
    MIB->addImplicitDefUseOperands(MF);
  Builder.MBB->insert(Builder.InsertPt, MIB);
  if (Memory)
    MIB.addMemOperand(Memory);
  // A new result has its class, and an operand that we appended needs none.
  unsigned Given = std::min<unsigned>(Desc.getNumDefs() + Inputs.size(),
                                      Desc.getNumOperands());
  for (unsigned I = 0; I != Given; ++I)
    if ((I >= Desc.getNumDefs() || (I < Results.size() && Results[I])) &&
        MIB->getOperand(I).isReg() && MIB.getReg(I).isVirtual())
      Builder.constrain(*MIB, I);
  if (!Builder.Undefs.empty())
    Builder.markUndefs(*MIB);
  return MIB;
}
