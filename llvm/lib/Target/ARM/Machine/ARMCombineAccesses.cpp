// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The combiner's rules for loads and stores.

#include "Machine/ARMCombiner.h"
#include "Select/ARMSelectionRules.h"

using namespace llvm;
using namespace llvm::ARM;

static const AccessForms *findForms(unsigned Opcode) {
  for (const AccessForms *Forms :
       {&getLoadForms(MVT::i32), &getStoreForms(MVT::i32),
        &getLoadForms(MVT::i8), &getStoreForms(MVT::i8),
        &getLoadForms(MVT::i16), &getStoreForms(MVT::i16),
        &getLoadForms(MVT::i8, true), &getLoadForms(MVT::i16, true)})
    if (Forms->Offset == Opcode)
      return Forms;
  return nullptr;
}

bool Combiner::narrowStore() {
  unsigned Opcode = Current->getOpcode();
  uint32_t Stored = Opcode == STRBi || Opcode == STRBr   ? 0xff
                    : Opcode == STRHi || Opcode == STRHr ? 0xffff
                                                         : 0;
  std::optional<Masked> And =
      Stored ? matchMask(getOwnDef(reg(0))) : std::nullopt;
  if (!And || Stored & ~And->Mask)
    return false;
  Register Old = reg(0);
  Current->getOperand(0).setReg(And->Value);
  eraseIfDead(Old);
  return true;
}

/// For the accesses that shift their index only in Thumb.
bool Combiner::scaleIndex() {
  constexpr std::pair<unsigned, unsigned> Forms[] = {{LDRHr, LDRHscaled},
                                                     {LDRSHr, LDRSHscaled},
                                                     {LDRSBr, LDRSBscaled},
                                                     {STRHr, STRHscaled}};
  for (auto [Plain, Scaled] : Forms)
    for (unsigned Side = 2;
         Side && Current->getOpcode() == Plain && ST.isThumb(); --Side) {
      const MachineInstr *Shift = MF.getFunction().hasOptSize()
                                      ? getOwnDef(reg(Side))
                                      : getDef(reg(Side));
      if (!Shift || Shift->getParent() != MBB || Shift->getOpcode() != LSLi ||
          imm(*Shift, 2) > ST.getLargestIndexShift())
        continue;
      isel::PendingInstr Access = emit(Scaled);
      (Current->mayStore() ? Access.use(reg(0)) : Access)
          .use(reg(3 - Side))
          .use(reg(*Shift, 1))
          .imm(imm(*Shift, 2))
          .insert(first() ? reg(0) : Register())
          .cloneMemRefs(*Current);
      return erase();
    }
  return false;
}

/// An access takes over a sum of its base, where nothing needs the old base
/// afterwards.
bool Combiner::writeBack() {
  const AccessForms *Forms = findForms(Current->getOpcode());
  if (!Forms || !Current->getOperand(1).isReg() || reg(0) == reg(1) ||
      !MRI.hasAtMostUserInstrs(reg(1), 16))
    return false;
  Register Base = reg(1);
  auto Offset = int32_t(imm(2));
  MachineInstr *Sum = nullptr;
  for (MachineInstr &User : MRI.use_nodbg_instructions(Base)) {
    if (User.getParent() != MBB || User.isPHI())
      return false;
    if (is_contained({ADDri, SUBri}, User.getOpcode()) && getDef(reg(User, 0)))
      Sum = &User;
  }
  if (!Sum || MRI.getVRegDef(Base)->getParent() != MBB ||
      reg(*Sum, 0) == reg(0))
    return false;
  int32_t Step = Sum->getOpcode() == ADDri ? int32_t(imm(*Sum, 2))
                                           : -int32_t(imm(*Sum, 2));
  if ((Offset && Offset != Step) ||
      !isValidOffset(ST.getSteps(Forms->Mode), Step))
    return false;
  // Any other user of the base is to come before, and any of the sum after.
  unsigned Later =
               std::distance(MRI.use_nodbg_begin(Base), MRI.use_nodbg_end()) -
               2,
           Window = 64;
  bool SumIsEarlier = false;
  for (MachineInstr *MI = Current->getPrevNode();
       MI && !MI->isPHI() && !MI->definesRegister(Base, nullptr);
       MI = MI->getPrevNode()) {
    if (MI->isDebugInstr())
      continue;
    if (!--Window || MI->readsRegister(reg(*Sum, 0), nullptr))
      return false;
    SumIsEarlier |= MI == Sum;
    Later -= MI != Sum && MI->readsRegister(Base, nullptr);
  }
  if (Later)
    return false;
  Register Next = reg(*Sum, 0),
           Result = SumIsEarlier ? Next : MRI.cloneVirtualRegister(Next);
  isel::PendingInstr Access =
      emit(Offset ? Forms->PreIndexed : Forms->PostIndexed);
  (Current->mayLoad() ? Access.use(Base).imm(Step).insert({reg(0), Result})
                      : Access.use(reg(0)).use(Base).imm(Step).insert(Result))
      .cloneMemRefs(*Current);
  // The walk has yet to come to a later sum, and so that must stay.
  if (!SumIsEarlier) {
    Sum->setDesc(TII.get(COPY));
    Sum->getOperand(1).setReg(Result);
    while (Sum->getNumOperands() > 2)
      Sum->removeOperand(2);
  } else {
    Sum->eraseFromParent();
  }
  return erase();
}
