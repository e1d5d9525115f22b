// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What follows any selector, while registers are still virtual: the pseudos
// that need fixed registers, and the changes that an old core or an option asks
// for.

#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Select/ARMEmitter.h"
#include "Select/ARMSelectionRules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

/// The run-time ABI's routine keeps all but r0, r12, lr and the flags.
static void readThreadPointer(MachineInstr &Read, const ARMSubtarget &ST) {
  ARMBuilder B(Read);
  Register Result = Read.getOperand(0).getReg();
  if (unsigned Which = ST.getThreadRegister()) {
    B.emit(ARM::MRC_TP).imm(Which).def(Result);
    return;
  }
  MachineFrameInfo &Frame = Read.getMF()->getFrameInfo();
  Frame.setHasCalls(true);
  Frame.setAdjustsStack(true);
  MachineInstrBuilder Call =
      B.emit(ARM::BL).add(MachineOperand::CreateES("__aeabi_read_tp")).insert();
  for (MCPhysReg Reg : {ARM::R0, ARM::R12, ARM::CPSR})
    Call.addReg(Reg, RegState::ImplicitDefine);
  B.copy(Result, ARM::R0);
}

/// Only the pointers into the frame survive a jump back.
static void placeJump(MachineInstr &Jump, const ARMSubtarget &ST) {
  MachineFunction &MF = *Jump.getMF();
  ARMBuilder B(Jump);
  B.copy(ARM::R0, Jump.getOperand(Jump.getNumExplicitDefs()).getReg());
  if (Jump.getOpcode() == ARM::LONG_JUMP)
    return (void)B.emit(ARM::LONG_JUMP_R0).insert();
  MF.setExposesReturnsTwice(true);
  MCRegister Frame = ARMFrameLowering::getFramePointer(MF),
             Base = ARMFrameLowering::getBasePointer(MF);
  MachineInstrBuilder Set =
      B.emit(ARM::SET_JUMP_R0).imm(Frame).imm(Base).insert();
  auto Clobber = [&](MCRegister Reg) {
    Set.addReg(Reg, RegState::ImplicitDefine);
  };
  Clobber(ARM::CPSR);
  for (MCPhysReg Reg : ARM::GPRRegClass)
    if (Reg != Frame && Reg != Base && Reg != ARM::SP && Reg != ARM::PC &&
        (Reg != ARM::R9 || !ST.isR9Reserved()))
      Clobber(Reg);
  if (ST.hasVFP())
    for_each(ARM::DPRRegClass.getRegisters().take_front(ST.hasD32() ? 32 : 16),
             Clobber);
  B.copy(Jump.getOperand(0).getReg(), ARM::R0);
}

static void shiftPair(MachineInstr &Shift) {
  auto Reg = [&](unsigned Index) { return Shift.getOperand(Index).getReg(); };
  ARMEmitter Emitter(*Shift.getMF());
  Emitter.setInsertPoint(Shift);
  auto [Low, High] = Emitter.emitPairOperation(
      Shift.getOperand(5).getImm(), {Reg(2), Reg(3)}, isel::Source(Reg(4)));
  Emitter.copy(Reg(0), Low);
  Emitter.copy(Reg(1), High);
}

MachineBasicBlock *
ARMTargetLowering::EmitInstrWithCustomInserter(MachineInstr &MI,
                                               MachineBasicBlock *MBB) const {
  if (MI.getOpcode() == ARM::READ_TP)
    readThreadPointer(MI, ST);
  else if (MI.getOpcode() == ARM::SHIFT_PAIR)
    shiftPair(MI);
  else
    placeJump(MI, ST);
  MI.eraseFromParent();
  return MBB;
}

static bool isOnlyBase(Register Reg, const MachineFunction &MF) {
  return Reg.isVirtual() && !MF.getSubtarget<ARMSubtarget>().isThumb1() &&
         all_of(MF.getRegInfo().use_nodbg_operands(Reg),
                [](const MachineOperand &Use) {
                  return Use.getOperandNo() == 1 &&
                         is_contained({ARM::STRi, ARM::VSTRS, ARM::VSTRD},
                                      Use.getParent()->getOpcode());
                });
}

/// Few Thumb instructions take sp, so its copies must not be coalesced.
static void pinStackCopies(MachineFunction &MF) {
  SmallSetVector<MachineInstr *, 4> Copies;
  for (MachineInstr &MI : MF.getRegInfo().reg_nodbg_instructions(ARM::SP))
    if (MI.isCopy() && !isOnlyBase(MI.getOperand(0).getReg(), MF))
      Copies.insert(&MI);
  for (MachineInstr *Copy : Copies) {
    ARMBuilder(*Copy)
        .emit(ARM::MOVr)
        .use(Copy->getOperand(1).getReg())
        .def(Copy->getOperand(0).getReg());
    Copy->eraseFromParent();
  }
}

static void adaptCall(MachineInstr &Call, const ARMSubtarget &ST) {
  MachineFunction &MF = *Call.getMF();
  MachineOperand &Callee = Call.getOperand(0);
  ARMBuilder B(Call);
  const uint32_t *Mask =
      ST.getRegisterInfo()->getCallPreservedMask(MF, ARM::NonSecure);
  bool IsNonSecure = any_of(Call.operands(), [&](const MachineOperand &Op) {
    return Op.isRegMask() && Op.getRegMask() == Mask;
  });
  // Thumb-1 has no jump that reaches another function.
  bool IsLowJump = ST.isThumb1() && Call.isReturn();
  if (!Callee.isReg() &&
      (IsNonSecure || IsLowJump || ST.hasFeature(ARM::FeatureLongCalls))) {
    MachineOperand Symbol = Callee;
    Symbol.setTargetFlags(
        Callee.isSymbol() && MF.getTarget().isPositionIndependent()
            ? isel::ThroughGOT
            : ARM::getSymbolAccess(
                  Callee.isGlobal() ? Callee.getGlobal() : nullptr, MF));
    Register Address =
        B.emit(ST.isThumb1() ? ARM::tSYM : ARM::MOVsym).add(Symbol).def();
    Callee.ChangeToRegister(
        Call.isReturn() ? B.copy(&ARM::tcGPRRegClass, Address) : Address,
        /*isDef=*/false);
    Call.setDesc(
        ST.getInstrInfo()->get(Call.isReturn() ? ARM::TAIL_BX : ARM::BLX));
  }
  if (IsNonSecure)
    Call.setDesc(ST.getInstrInfo()->get(ARM::NONSECURE_CALL));
  if (!Call.isReturn() || !Callee.isReg() || Callee.getReg().isPhysical())
    return;
  if (IsLowJump) {
    MF.getRegInfo().setRegClass(Callee.getReg(), &ARM::LowGPRRegClass);
    Callee.setReg(B.copy(ARM::R12, Callee.getReg()));
  } else if (ARMFrameLowering::maySign(MF.getFunction())) {
    Callee.setReg(B.copy(&ARM::ArgumentGPRRegClass, Callee.getReg()));
  }
}

/// Makes a float of words, where it cannot be a literal.
static void buildFloat(MachineInstr &Load, const ARMSubtarget &ST) {
  ARMBuilder B(Load);
  auto Word = [&](unsigned Shift) {
    ARM::ImmForm Move = ARM::getConstantMove(
        MVT::i32, uint64_t(Load.getOperand(1).getImm()) >> Shift, ST);
    return B.emit(Move.Opcode).imm(Move.Imm).def();
  };
  Register Result = Load.getOperand(0).getReg(), Low = Word(0);
  if (Load.getOpcode() == ARM::VCONSTS)
    B.emit(ARM::VMOVSR).use(Low).def(Result);
  else
    B.emit(ARM::VMOVDRR).use(Low).use(Word(32)).def(Result);
  Load.eraseFromParent();
}

/// Before ARMv7, a barrier is an operation of coprocessor 15.
static void buildBarrier(MachineInstr &Barrier) {
  ARMBuilder B(Barrier);
  Register Zero = B.emit(ARM::MOVi).imm(0).def();
  B.emit(ARM::MCR).imm(15).imm(0).use(Zero).imm(7).imm(10).imm(5).insert();
  Barrier.eraseFromParent();
}

/// NEON's accesses take bytes in the order of their addresses, and big-endian
/// code has them in reverse.
static void reverseAccess(MachineInstr &Access) {
  bool IsQuad =
      Access.getOpcode() == ARM::VLD1Q || Access.getOpcode() == ARM::VST1Q;
  MachineOperand &Data = Access.getOperand(0);
  Register Value = Data.getReg();
  ARMBuilder B(*Access.getParent(),
               std::next(Access.getIterator(), Data.isDef()),
               Access.getDebugLoc());
  Register Reg = Value;
  if (Data.isDef())
    Data.setReg(Reg = Access.getMF()->getRegInfo().cloneVirtualRegister(Value));
  Reg = B.emit(IsQuad ? ARM::VREV64v16i8 : ARM::VREV64v8i8).use(Reg).def();
  if (IsQuad)
    Reg = B.emit(ARM::VEXTv16i8).use(Reg).use(Reg).imm(8).def();
  if (Data.isDef())
    B.copy(Value, Reg);
  else
    Data.setReg(Reg);
}

/// On a Cortex-A57 or A72, an interrupt can spoil a round of AES whose input
/// was last written a word at a time (errata 1742098 and 1655431).
static void rewriteInputs(MachineInstr &Round) {
  for (MachineOperand &Input : Round.explicit_uses())
    if (!is_contained({ARM::AESMC, ARM::AESIMC}, Round.getMF()
                                                     ->getRegInfo()
                                                     .getVRegDef(Input.getReg())
                                                     ->getOpcode()))
      Input.setReg(ARMBuilder(Round)
                       .emit(ARM::VORRv16i8)
                       .use(Input.getReg())
                       .use(Input.getReg())
                       .def());
}

static void adapt(MachineInstr &MI, const ARMSubtarget &ST) {
  switch (MI.getOpcode()) {
  case ARM::BL:
  case ARM::BLX:
  case ARM::TAIL_B:
  case ARM::TAIL_BX:
    return adaptCall(MI, ST);
  case ARM::VCONSTS:
  case ARM::VCONSTD:
    if (ST.isExecuteOnly())
      buildFloat(MI, ST);
    return;
  case ARM::VLD1D:
  case ARM::VLD1Q:
  case ARM::VST1D:
  case ARM::VST1Q:
    if (!ST.isLittleEndian())
      reverseAccess(MI);
    return;
  case ARM::AESE:
  case ARM::AESD:
    if (ST.hasFeature(ARM::FeatureMendAES))
      rewriteInputs(MI);
    return;
  // clang has no name for the predicate among the clobbers.
  case ARM::INLINEASM:
    if (ST.hasMVE())
      MachineInstrBuilder(*MI.getMF(), MI)
          .addReg(ARM::VPR, RegState::ImplicitDefine | RegState::Dead);
    return;
  case ARM::DMB:
    if (!ST.has(ARM::DMB))
      buildBarrier(MI);
    return;
  // Before ARMv6, a product may not overwrite its first factor.
  case ARM::MUL:
  case ARM::MLA:
  case ARM::UMULL:
  case ARM::SMULL:
  case ARM::tMUL:
    if (!ST.hasFeature(ARM::FeatureV6))
      for (MachineOperand &Result : MI.defs())
        Result.setIsEarlyClobber();
    return;
  default:
    return;
  }
}

/// Thumb-1 spills only low registers, and adds only whole words to sp.
static void confineToThumb1(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (unsigned Index = 0; Index != MRI.getNumVirtRegs(); ++Index)
    if (Register Reg = Register::index2VirtReg(Index);
        MRI.getRegClassOrNull(Reg) == &ARM::GPRRegClass)
      MRI.setRegClass(Reg, &ARM::LowGPRRegClass);
  MachineFrameInfo &MFI = MF.getFrameInfo();
  for (int Index = 0; Index != MFI.getObjectIndexEnd(); ++Index)
    if (!MFI.isDeadObjectIndex(Index) && MFI.getObjectAlign(Index) < 4)
      MFI.setObjectAlignment(Index, Align(4));
}

void ARMTargetLowering::finalizeLowering(MachineFunction &MF) const {
  using namespace ARM;
  // GlobalISel's selector calls this too, before the pass that all three share.
  using Property = MachineFunctionProperties::Property;
  if (MF.getProperties().hasProperty(Property::RegBankSelected) &&
      !MF.getProperties().hasProperty(Property::Selected))
    return CPUTargetLowering::finalizeLowering(MF);
  if (ST.isThumb())
    pinStackCopies(MF);
  if (!ST.hasFeature(FeatureV7) || ST.hasFeature(FeatureLongCalls) ||
      ST.isExecuteOnly() || ST.isMClass() || !ST.isLittleEndian() ||
      ST.hasFeature(FeatureMendAES))
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : make_early_inc_range(MBB))
        adapt(MI, ST);
  if (ST.isThumb1())
    confineToThumb1(MF);
  CPUTargetLowering::finalizeLowering(MF);
}
