// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the combiner can tell of a register.

#include "Machine/ARMCombiner.h"

using namespace llvm;
using namespace llvm::ARM;

MachineInstr *Combiner::getDef(Register Reg) const {
  MachineInstr *Def = Reg.isVirtual() ? MRI.getUniqueVRegDef(Reg) : nullptr;
  auto IsPlain = [](const MachineOperand &Op) {
    return Op.isImm() || (Op.isReg() && !Op.getReg().isPhysical() &&
                          !Op.getSubReg() && !Op.isUndef());
  };
  return Def && all_of(Def->explicit_operands(), IsPlain) ? Def : nullptr;
}

MachineInstr *Combiner::getOwnDef(Register Reg) const {
  MachineInstr *Def = getDef(Reg);
  return Def && Def->getParent() == MBB && MRI.hasOneNonDBGUse(Reg) ? Def
                                                                    : nullptr;
}

std::optional<uint32_t> Combiner::getConstant(Register Reg) const {
  const MachineInstr *Def = getDef(Reg);
  if (!Def || !Def->isMoveImmediate() ||
      !GPRRegClass.hasSubClassEq(MRI.getRegClass(Reg)))
    return std::nullopt;
  return Def->getOpcode() == MVNi ? ~imm(*Def, 1) : imm(*Def, 1);
}

std::optional<Combiner::Masked>
Combiner::matchMask(const MachineInstr *MI) const {
  switch (MI ? MI->getOpcode() : 0) {
  case ANDri:
    return Masked{reg(*MI, 1), imm(*MI, 2)};
  case BICri:
    return Masked{reg(*MI, 1), ~imm(*MI, 2)};
  case UXTH:
    return Masked{reg(*MI, 1), 0xffff};
  case BFC:
    return Masked{reg(*MI, 1),
                  ~(maskTrailingOnes<uint32_t>(imm(*MI, 3)) << imm(*MI, 2))};
  case UBFX:
    if (imm(*MI, 2) == 0)
      return Masked{reg(*MI, 1), maskTrailingOnes<uint32_t>(imm(*MI, 3))};
    return std::nullopt;
  case ANDrr:
    for (unsigned Side : {1, 2})
      if (std::optional<uint32_t> Mask = getConstant(reg(*MI, Side)))
        return Masked{reg(*MI, 3 - Side), *Mask};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

uint32_t Combiner::getOnes(Register Reg) const {
  SmallVector<Register, 8> Open;
  unsigned Budget = 24;
  return getOnes(Reg, Open, Budget);
}

/// \p Open has the phis whose value can only have been copied on the way here.
uint32_t Combiner::getOnes(Register Reg, SmallVectorImpl<Register> &Open,
                           unsigned &Budget) const {
  if (is_contained(Open, Reg))
    return 0;
  const MachineInstr *Def =
      Reg.isVirtual() && Budget ? MRI.getUniqueVRegDef(Reg) : nullptr;
  if (!Def || Def->isInlineAsm() || reg(*Def, 0) != Reg ||
      !GPRRegClass.hasSubClassEq(MRI.getRegClass(Reg)))
    return ~0U;
  --Budget;
  auto Copied = [&](unsigned Index) {
    return Def->getOperand(Index).getSubReg()
               ? ~0U
               : getOnes(reg(*Def, Index), Open, Budget);
  };
  auto Source = [&](unsigned Index) {
    SmallVector<Register, 8> None;
    return Def->getOperand(Index).getSubReg()
               ? ~0U
               : getOnes(reg(*Def, Index), None, Budget);
  };
  if (Def->isPHI()) {
    uint32_t Ones = 0;
    Open.push_back(Reg);
    for (unsigned Index = 1; Index < Def->getNumOperands() && ~Ones; Index += 2)
      Ones |= Copied(Index);
    Open.pop_back();
    return Ones;
  }
  if (Def->getOpcode() == MOVCCr || Def->getOpcode() == MOVCCi)
    return Copied(1) | (Def->getOpcode() == MOVCCr ? Copied(2) : imm(*Def, 2));
  if (getCondition(*Def) != AL)
    return ~0U;
  if (std::optional<uint32_t> Known = getConstant(Reg))
    return *Known;
  if (std::optional<Masked> And = matchMask(getDef(Reg))) {
    SmallVector<Register, 8> None;
    return And->Mask & getOnes(And->Value, None, Budget);
  }
  switch (Def->getOpcode()) {
  case COPY:
    return Copied(1);
  case LDRBi:
  case LDRBr:
  case LDRB_PRE:
  case LDRB_POST:
    return 0xff;
  case LDRHi:
  case LDRHr:
  case LDRHscaled:
  case LDRH_PRE:
  case LDRH_POST:
    return 0xffff;
  case CLZ:
    return 0x3f;
  case UBFX:
    return maskTrailingOnes<uint32_t>(imm(*Def, 3));
  case LSLi:
    return Source(1) << imm(*Def, 2);
  case LSRi:
    return Source(1) >> imm(*Def, 2);
  case ANDrr:
    return Source(1) & Source(2);
  case ORRrr:
  case EORrr:
    return Source(1) | Source(2);
  case ORRri:
  case EORri:
    return Source(1) | imm(*Def, 2);
  case ORRrsi:
    return imm(*Def, 3) == LSL ? Source(1) | Source(2) << imm(*Def, 4) : ~0U;
  default:
    return ~0U;
  }
}
