// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The combiner's walk, which meets each definition before its uses, and its
// choice of rules.

#include "Machine/ARMCombiner.h"
#include "ARM.h"
#include "Select/ARMSelectionRules.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::ARM;

Register Combiner::makeConstant(uint32_t Value) {
  ImmForm Move = getConstantMove(MVT::i32, Value, ST);
  return emit(Move.Opcode).imm(Move.Imm).def();
}

bool Combiner::become(isel::PendingInstr &New) {
  if (getCondition(*Current) != AL)
    (void)New.when(getCondition(*Current));
  if (Current->hasOptionalDef() && setsFlags(*Current))
    (void)New.setFlags();
  MachineInstr *Made = New.insert(first() ? reg(0) : Register());
  erase();
  Current = Made;
  return true;
}

bool Combiner::become(Register Value) {
  copy(reg(0), Value);
  MachineInstr *Made = Current->getPrevNode();
  erase();
  Current = Made;
  return true;
}

bool Combiner::erase() {
  SmallVector<Register, 4> Sources;
  for (const MachineOperand &Op : Current->all_uses())
    Sources.push_back(Op.getReg());
  std::exchange(Current, nullptr)->eraseFromParent();
  for (Register Source : Sources)
    eraseIfDead(Source);
  return true;
}

void Combiner::eraseIfDead(Register Reg) {
  MachineInstr *Def = Reg.isVirtual() ? MRI.getUniqueVRegDef(Reg) : nullptr;
  if (!Def || Def->getNumOperands() != Def->getDesc().getNumOperands() ||
      setsFlags(*Def) || Def->mayLoadOrStore() ||
      Def->hasUnmodeledSideEffects() ||
      !isTargetSpecificOpcode(Def->getOpcode()) ||
      !all_of(Def->defs(), [&](const MachineOperand &Op) {
        return MRI.use_nodbg_empty(Op.getReg());
      }))
    return;
  for (const MachineOperand &Op : Def->defs())
    MRI.markUsesInDebugValueAsUndef(Op.getReg());
  SaveAndRestore Held(Current, Def);
  erase();
}

bool Combiner::propagateCopy() {
  if (!reg(0).isVirtual() || !reg(1).isVirtual() ||
      MRI.getRegClass(reg(0)) != &GPRRegClass ||
      MRI.getRegClass(reg(1)) != &GPRRegClass)
    return false;
  Register Old = reg(0), New = reg(1);
  std::exchange(Current, nullptr)->eraseFromParent();
  MRI.replaceRegWith(Old, New);
  return true;
}

bool Combiner::combine() {
  if (any_of(Current->operands(), [](const MachineOperand &Op) {
        return Op.isReg() &&
               (Op.getSubReg() || Op.isUndef() ||
                (Op.getReg().isPhysical() && Op.getReg() != CPSR));
      }))
    return false;
  if (Current->isCopy())
    return propagateCopy();
  unsigned Opcode = Current->getOpcode();
  if (Opcode == MOVCCr || Opcode == MOVCCi)
    return simplifyChoice() || predicateChoice();
  if (getCondition(*Current) != AL)
    return Current->isCompare() && foldConstant();
  if (Current->isCompare())
    return simplifyComparison() || foldConstant() || foldShift() ||
           shareFlags();
  if (Current->mayLoadOrStore())
    return narrowStore() || scaleIndex() || writeBack();
  if (SmallVector<MachineOperand *, 4> Readers;
      Current->hasOptionalDef() && setsFlags(*Current) &&
      findConditions(*Current, Readers) && Readers.empty())
    Current->getOperand(Current->getDesc().getNumOperands() - 1)
        .ChangeToRegister(NoRegister, false);
  if (setsFlags(*Current))
    return foldConstant();
  if (std::optional<Masked> And = matchMask(Current); And && simplifyMask(*And))
    return true;
  switch (Opcode) {
  case MOVi32:
    return !ST.usesMovt(MF) && become(emit(LITERAL).imm(int32_t(imm(1))));
  case MUL:
  case MLA:
  case MLS:
    return multiplyByShifts();
  case ADCri:
  case ADCrr:
    return accumulateProduct() || foldConstant();
  case ORRrr:
  case ORRrsi:
    return foldConstant() || foldBoolean() || insertField() || foldShift();
  case LSRi:
  case ASRi:
  case ANDrsi:
    return extractField();
  case SXTB:
  case SXTH:
    return isUIntN(Opcode == SXTB ? 7 : 15, getOnes(reg(1))) && become(reg(1));
  default:
    return foldConstant() || foldBoolean() || foldShift() || foldExtension();
  }
}

void Combiner::run() {
  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : Block)
      MI.clearKillInfo();
  for (MachineBasicBlock *Block : ReversePostOrderTraversal(&MF))
    for (MachineInstr &MI : make_early_inc_range(*Block)) {
      if (!MI.isCopy() && (!isTargetSpecificOpcode(MI.getOpcode()) ||
                           MI.isCall() || MI.isTerminator()))
        continue;
      for (Current = &MI; Current;) {
        setInsertPoint(*Current);
        if (!combine())
          break;
      }
    }
}

void ARM::combine(MachineFunction &MF) {
  if (!MF.getSubtarget<ARMSubtarget>().isThumb1())
    Combiner(MF).run();
}
