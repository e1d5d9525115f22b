// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes out MVE's pseudos, between whose instructions nothing may come.

#include "ARMSubtarget.h"
#include "MVE/ARMVectorUnit.h"
#include "Machine/ARMAsmPrinter.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/MC/MCInstBuilder.h"

using namespace llvm;
using namespace llvm::ARM;

void ARMAsmPrinter::emitTupleAccess(const MachineInstr &MI) {
  Register Tuple = MI.getOperand(0).getReg(), Base = MI.getOperand(1).getReg();
  unsigned First = ST->getRegisterInfo()->getSubReg(Tuple, qsub_0),
           Count = MI.getDesc().getSize() / 4;
  constexpr unsigned Stages[] = {Family::qVLD20, Family::qVLD21,
                                 Family::qVLD40, Family::qVLD41,
                                 Family::qVLD42, Family::qVLD43};
  for (unsigned Index = 0; Index != Count; ++Index) {
    if (is_contained({qLOAD_MEMBERS2, qLOAD_MEMBERS4}, MI.getOpcode()))
      emit(MCInstBuilder(
               findMember(Stages[Count - 2 + Index], MI.getOperand(2).getImm()))
               .addReg(First)
               .addReg(Base));
    else
      emit(MCInstBuilder(MI.mayLoad() ? qVLDRWuv4i32 : qVSTRWv4i32)
               .addReg(First + Index)
               .addReg(Base)
               .addImm(16 * int64_t(Index))
               .addImm(Uncovered)
               .addReg(NoRegister));
  }
}

void ARMAsmPrinter::emitWithCarry(const MachineInstr &MI) {
  constexpr int64_t Flags = 2;
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  int64_t Code = MI.getOperand(6).getImm();
  emit(MCInstBuilder(VMSR).addReg(Reg(5)).addImm(Flags));
  if (Code == Then)
    emit(MCInstBuilder(qVPST).addImm(8));
  emit(MCInstBuilder(MI.getOpcode() == qVADC_CARRY ? qVADC : qVSBC)
           .addReg(Reg(0))
           .addReg(Reg(2))
           .addReg(Reg(3))
           .addReg(Reg(4))
           .addImm(Code)
           .addReg(Reg(7)));
  emit(MCInstBuilder(VMRS).addReg(Reg(1)).addImm(Flags));
}
