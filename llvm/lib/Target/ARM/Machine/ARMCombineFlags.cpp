// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The combiner's rules for comparisons and conditional moves.

#include "Machine/ARMCombiner.h"

using namespace llvm;
using namespace llvm::ARM;

static constexpr unsigned Window = 12;

static bool testsEquality(ArrayRef<MachineOperand *> Conditions) {
  return all_of(Conditions, [](const MachineOperand *Code) {
    return Code->getImm() <= NE;
  });
}

MachineInstr *Combiner::findSetter() const {
  unsigned Left = Window;
  for (MachineInstr *MI = Current->getPrevNode(); MI && Left && !MI->isCall();
       MI = MI->getPrevNode()) {
    if (setsFlags(*MI))
      return MI;
    Left -= !MI->isDebugInstr();
  }
  return nullptr;
}

MachineInstr *Combiner::findBoolean(Register Reg) const {
  MachineInstr *Def = MRI.getUniqueVRegDef(Reg);
  if (!Def || Def->getOpcode() != MOVCCi || imm(*Def, 2) != 1 ||
      getConstant(reg(*Def, 1)) != 0U)
    return nullptr;
  MachineInstr *Setter = findSetter();
  return Setter &&
                 std::any_of(Setter->getIterator(), Current->getIterator(),
                             [&](const MachineInstr &MI) { return &MI == Def; })
             ? Def
             : nullptr;
}

/// A boolean is added as the carry, or by a conditional instruction.
bool Combiner::foldBoolean() {
  unsigned Opcode = Current->getOpcode();
  unsigned WithOne = Opcode == ADDrr   ? ADDri
                     : Opcode == SUBrr ? SUBri
                     : Opcode == ORRrr ? ORRri
                                       : 0;
  for (unsigned Side = 2; WithOne && Side != (Opcode == SUBrr); --Side) {
    const MachineInstr *Boolean =
        MRI.hasOneNonDBGUse(reg(Side)) ? findBoolean(reg(Side)) : nullptr;
    if (!Boolean)
      continue;
    Register Other = reg(3 - Side);
    CondCode Code = getCondition(*Boolean);
    if (Code == (Opcode == ADDrr ? HS : LO) && Opcode != ORRrr)
      return become(emit(Opcode == ADDrr ? ADCri : SBCri).use(Other).imm(0));
    return become(emit(MOVCCr)
                      .use(Other)
                      .use(emit(WithOne).use(Other).imm(1).def())
                      .when(Code));
  }
  return false;
}

/// For a comparison whose readers only ask whether something is zero.
bool Combiner::simplifyTest(ArrayRef<MachineOperand *> Conditions) {
  unsigned Opcode = Current->getOpcode();
  std::optional<uint32_t> Mask = Opcode == TSTri   ? imm(1)
                                 : Opcode == TSTrr ? getConstant(reg(1))
                                                   : std::nullopt;
  if (Mask && !(getOnes(reg(0)) & ~*Mask))
    return become(emit(CMPri).use(reg(0)).imm(0));
  if (Mask && !isImmediate(*Mask) && (isMask_32(*Mask) || isMask_32(~*Mask))) {
    emit(*Mask & 1 ? LSLi : LSRi)
        .use(reg(0))
        .imm(popcount(~*Mask))
        .setFlags()
        .insert();
    return erase();
  }
  if (Opcode != CMPri || imm(1))
    return false;
  const MachineInstr *Def = getOwnDef(reg(0));
  if (Def && Def->getOpcode() == ANDri)
    return become(emit(TSTri).use(reg(*Def, 1)).imm(int32_t(imm(*Def, 2))));
  if (Def && Def->getOpcode() == ANDrr)
    return become(emit(TSTrr).use(reg(*Def, 1)).use(reg(*Def, 2)));

  const MachineInstr *Boolean = findBoolean(reg(0));
  if (!Boolean)
    return false;
  for (MachineOperand *Code : Conditions)
    Code->setImm(Code->getImm() == NE ? getCondition(*Boolean)
                                      : invert(getCondition(*Boolean)));
  return erase();
}

/// Zero fits the narrow forms, and any result's flags may tell of it.
bool Combiner::compareWithZero(ArrayRef<MachineOperand *> Conditions) {
  if (!is_contained({CMPri, CMNri}, Current->getOpcode()) || imm(1) != 1)
    return false;
  bool IsMinus = Current->getOpcode() == CMNri;
  CondCode Old = IsMinus ? GT : HS, New = IsMinus ? GE : NE;
  if (any_of(Conditions, [&](const MachineOperand *Code) {
        return (Code->getImm() & ~1) != Old;
      }))
    return false;
  for (MachineOperand *Code : Conditions)
    Code->setImm(New ^ (Code->getImm() & 1));
  return become(emit(CMPri).use(reg(0)).imm(0));
}

bool Combiner::simplifyComparison() {
  SmallVector<MachineOperand *, 4> Conditions;
  if (!is_contained({CMPri, CMNri, TSTri, TSTrr}, Current->getOpcode()) ||
      !findConditions(*Current, Conditions))
    return false;
  return (testsEquality(Conditions) && simplifyTest(Conditions)) ||
         compareWithZero(Conditions);
}

/// Whether \p Sum sets the carry where the comparison in hand finds it to have
/// wrapped. If so, the readers are told.
bool Combiner::readsCarry(const MachineInstr &Sum) {
  if (Current->getOpcode() != CMPrr)
    return false;
  bool IsFirst = reg(0) == reg(Sum, 0);
  CondCode Wraps = IsFirst ? LO : HI;
  SmallVector<MachineOperand *, 4> Conditions;
  if (reg(!IsFirst) != reg(Sum, 0) ||
      !is_contained({reg(Sum, 1), reg(Sum, 2)}, reg(IsFirst)) ||
      !findConditions(*Current, Conditions) ||
      any_of(Conditions, [&](const MachineOperand *Code) {
        return Code->getImm() >> 1 != Wraps >> 1;
      }))
    return false;
  for (MachineOperand *Code : Conditions)
    Code->setImm(Code->getImm() == Wraps ? HS : LO);
  return true;
}

/// A difference or a sum just before may be able to set the flags.
bool Combiner::shareFlags() {
  bool IsNumber = Current->getOpcode() == CMPri;
  if (!IsNumber && Current->getOpcode() != CMPrr)
    return false;
  unsigned Left = Window;
  for (MachineInstr *MI = Current->getPrevNode(); MI && Left;
       MI = MI->getPrevNode()) {
    if (MI->isCall() || setsFlags(*MI) || MI->readsRegister(CPSR, nullptr))
      return false;
    Left -= !MI->isDebugInstr();
    if ((MI->getOpcode() == (IsNumber ? SUBri : SUBrr) &&
         MI->getOperand(1).isIdenticalTo(Current->getOperand(0)) &&
         MI->getOperand(2).isIdenticalTo(Current->getOperand(1))) ||
        (MI->getOpcode() == ADDrr && getDef(reg(*MI, 0)) && readsCarry(*MI))) {
      MI->getOperand(MI->getDesc().getNumOperands() - 1)
          .ChangeToRegister(CPSR, /*isDef=*/true);
      return erase();
    }
  }
  return false;
}

bool Combiner::isTestedHere(Register Boolean) const {
  return any_of(MRI.use_nodbg_instructions(Boolean),
                [&](const MachineInstr &User) {
                  return is_contained({CMPri, TSTri}, User.getOpcode()) &&
                         User.getParent() == MBB;
                });
}

/// For a choice of a number, by a comparison with one.
bool Combiner::simplifyChoice() {
  MachineInstr *Compare =
      Current->getOpcode() == MOVCCi ? findSetter() : nullptr;
  if (!Compare || Compare->getOpcode() != CMPri ||
      getCondition(*Compare) != AL || !reg(*Compare, 0).isVirtual())
    return false;
  Register Compared = reg(*Compare, 0), Other = reg(1), Result;
  uint32_t With = imm(*Compare, 1), Chosen = imm(2);
  CondCode Code = getCondition(*Current);
  std::optional<uint32_t> Known = getConstant(Other);
  SmallVector<MachineOperand *, 4> Readers;
  bool IsAlone = findConditions(*Compare, Readers) && Readers.size() == 1;
  if (Code == EQ && Other == Compared && Chosen == With) {
    Result = Other;
  } else if (IsAlone && !With && !Chosen && Other == Compared &&
             (Code == LT || Code == LE)) {
    Result = emit(BICrsi).use(Other).use(Other).imm(ASR).imm(31).def();
  } else if (IsAlone && !With && Code == EQ && Chosen == 1 && Known == 0U &&
             ST.has(CLZ) && !isTestedHere(reg(0))) {
    Result = emit(LSRi).use(emit(CLZ).use(Compared).def()).imm(5).def();
  } else if (Code == NE && Known == With && Other != Compared &&
             MRI.hasOneNonDBGUse(Compared) && !isTestedHere(reg(0))) {
    Current->getOperand(1).setReg(Compared);
    eraseIfDead(Other);
    return false;
  } else {
    return false;
  }
  if (IsAlone)
    Compare->eraseFromParent();
  return become(Result);
}

/// What makes one of the choices is done only if that is chosen. Where there is
/// csel, that serves.
bool Combiner::predicateChoice() {
  if (Current->getOpcode() != MOVCCr || ST.hasFeature(FeatureV81M))
    return false;
  for (unsigned Side : {2, 1}) {
    const MachineInstr *Def = getOwnDef(reg(Side));
    if (!Def || !Def->isPredicable() || Def->getNumExplicitDefs() != 1 ||
        Def->mayLoadOrStore() || Def->hasUnmodeledSideEffects() ||
        Def->getNumOperands() != Def->getDesc().getNumOperands() ||
        Def->getOperand(0).isTied() || Def->getOperand(0).isEarlyClobber() ||
        MRI.getRegClass(reg(Side)) != &GPRRegClass ||
        any_of(Def->all_uses(), [&](const MachineOperand &Op) {
          return Op.getReg() &&
                 !GPRRegClass.hasSubClassEq(MRI.getRegClass(Op.getReg()));
        }))
      continue;
    isel::PendingInstr New = emit(Def->getOpcode());
    for (int Index = 1; Index != Def->findFirstPredOperandIdx(); ++Index)
      (void)New.add(Def->getOperand(Index));
    CondCode Code = getCondition(*Current);
    MachineInstrBuilder Made =
        New.when(Side == 2 ? Code : invert(Code)).insert(reg(0));
    Made.addReg(reg(3 - Side), RegState::Implicit)
        ->tieOperands(0, Made->getNumOperands() - 1);
    return erase();
  }
  return false;
}
