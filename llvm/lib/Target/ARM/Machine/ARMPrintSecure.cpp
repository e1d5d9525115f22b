// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes out the two ways from ARMv8-M's secure state to the other. Each
// overwrites whatever could hold a secret with the address that it goes to,
// which is none.

#include "Machine/ARMAsmPrinter.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;

/// The numbers of the system registers that are used here.
enum : int64_t { APSR = 0, Control = 20, FPSCR = 1, P0 = 13 };

static bool carries(const MachineInstr &MI, MCRegister Reg) {
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  return any_of(MI.implicit_operands(), [&](const MachineOperand &Op) {
    return Op.isReg() && Op.isUse() && !Op.isUndef() &&
           TRI.regsOverlap(Op.getReg(), Reg);
  });
}

static bool passesFloats(const MachineInstr &MI) {
  return any_of(MI.implicit_operands(), [](const MachineOperand &Op) {
    return Op.isReg() && (ARM::SPRRegClass.contains(Op.getReg()) ||
                          ARM::DPRRegClass.contains(Op.getReg()));
  });
}

void ARMAsmPrinter::clearCore(const MachineInstr &MI, ArrayRef<MCPhysReg> Regs,
                              MCRegister With) {
  constexpr int64_t WithGE = 3 << 8, OnlyFlags = 2 << 8;
  for (MCPhysReg Reg : Regs)
    if (Reg != With && !carries(MI, Reg))
      emitMove(Reg, With);
  emit(
      MCInstBuilder(ARM::MSR_M)
          .addImm(APSR | (ST->hasFeature(ARM::FeatureDSP) ? WithGE : OnlyFlags))
          .addReg(With));
}

/// Also clears the outcomes and the exceptions in FPSCR, and MVE's predicate.
void ARMAsmPrinter::clearFloats(const MachineInstr &MI, unsigned Count,
                                MCRegister With, MCRegister Work) {
  for (MCPhysReg Double : ARM::DPRRegClass.getRegisters().take_front(Count)) {
    if (!carries(MI, Double)) {
      emit(
          MCInstBuilder(ARM::VMOVDRR).addReg(Double).addReg(With).addReg(With));
      continue;
    }
    for (MCPhysReg Single : ST->getRegisterInfo()->subregs(Double))
      if (!carries(MI, Single))
        emit(MCInstBuilder(ARM::VMOVSR).addReg(Single).addReg(With));
  }
  if (ST->hasFeature(ARM::FeatureMVE))
    emit(MCInstBuilder(ARM::VMSR).addReg(With).addImm(P0));
  emit(MCInstBuilder(ARM::VMRS).addReg(Work).addImm(FPSCR));
  emitWithNumber(ARM::BICri, Work, Work, 0x9f);
  emitWithNumber(ARM::BICri, Work, Work, int32_t(0xf0000000));
  emit(MCInstBuilder(ARM::VMSR).addReg(Work).addImm(FPSCR));
}

/// CONTROL.SFPA says whether the unit holds anything of the secure state's.
void ARMAsmPrinter::emitIfUnitIsActive(MCRegister Work,
                                       function_ref<void()> Emit) {
  MCSymbol *After = OutContext.createTempSymbol();
  emit(MCInstBuilder(ARM::MRS_M).addReg(Work).addImm(Control));
  emit(MCInstBuilder(ARM::TSTri).addReg(Work).addImm(8));
  emitJump(After, ARM::EQ);
  Emit();
  OutStreamer->emitLabel(After);
}

void ARMAsmPrinter::emitSecureReturn(const MachineInstr &MI) {
  using namespace ARM;
  if (ST->hasVFP())
    emitIfUnitIsActive(R12, [&] { clearFloats(MI, 8, LR, R12); });
  clearCore(MI, {R0, R1, R2, R3, R12}, LR);
  emit(MCInstBuilder(BXNS).addReg(LR));
}

// The callee is not trusted to preserve anything.
void ARMAsmPrinter::emitNonSecureCall(const MachineInstr &MI) {
  using namespace ARM;
  ArrayRef<MCPhysReg> Core = GPRRegClass.getRegisters().take_front(13),
                      Low = Core.slice(4, 4), High = Core.slice(8, 4);
  ArrayRef<MCPhysReg> Doubles = DPRRegClass.getRegisters().slice(8, 8);
  constexpr int64_t LazyBytes = 136;
  bool IsBaseline = ST->isThumb1(), IsLazy = !IsBaseline && !passesFloats(MI);

  emitMove(LR, MI.getOperand(0).getReg());
  if (IsBaseline) {
    emitList(PUSH, Low);
    for (auto [To, From] : zip(Low, High))
      emitMove(To, From);
  }
  emitList(PUSH, IsBaseline ? Low : Core.slice(4, 8));
  // An even address is in the non-secure state.
  emitMove(R4, LR);
  emitWithNumber(LSRi, R4, R4, 1);
  emitWithNumber(LSLi, R4, R4, 1);
  if (IsLazy) {
    emitWithNumber(SUBri, SP, SP, LazyBytes);
    emit(MCInstBuilder(VLSTM).addReg(SP));
  } else if (!IsBaseline) {
    emit(MCInstBuilder(VMRS).addReg(R5).addImm(FPSCR));
    emitList(PUSH, {R4, R5});
    emitList(VPUSH, Doubles);
    clearFloats(MI, 16, R4, R5);
  }
  clearCore(MI, Core, R4);
  emit(MCInstBuilder(BLXNS).addReg(R4));

  if (IsLazy) {
    // Some cores corrupt the registers in a vlldm that is the first to touch
    // the unit (CVE-2021-35465). This is `vmov.f32 s0, s0`, which the core may
    // lack.
    emitIfUnitIsActive(R5, [&] { directives().emitInst(0xeeb00a40, 'w'); });
    emit(MCInstBuilder(VLLDM).addReg(SP));
    emitWithNumber(ADDri, SP, SP, LazyBytes);
  } else if (!IsBaseline) {
    emitList(VPOP, Doubles);
    emitList(POP, {R4, R5});
    emit(MCInstBuilder(VMSR).addReg(R5).addImm(FPSCR));
  }
  if (IsBaseline) {
    emitList(POP, Low);
    for (auto [From, To] : zip(Low, High))
      emitMove(To, From);
  }
  emitList(POP, IsBaseline ? Low : Core.slice(4, 8));
}
