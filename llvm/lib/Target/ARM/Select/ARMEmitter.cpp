// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Arithmetic, conditions and control flow for FastISel and GlobalISel.

#include "Select/ARMEmitter.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/ISDOpcodes.h"

using namespace llvm;
using namespace llvm::isel;

ARMEmitter::ARMEmitter(MachineFunction &MF)
    : MachineEmitter(MF, ARMBuilder::Predicates),
      ST(MF.getSubtarget<ARMSubtarget>()) {}

PendingInstr ARMEmitter::startBinary(unsigned ImmOpcode, unsigned RegOpcode,
                                     Register L, Source R) {
  if (R.isImm() && ARM::isModifiedImm(R.Imm))
    return emit(ImmOpcode).use(L).imm(R.Imm);
  return emit(RegOpcode).use(L).use(materialize(R));
}

Register ARMEmitter::emitExtend(Register Value, unsigned Bits, bool Signed) {
  bool HasExtensions = ST.hasFeature(ARM::FeatureV6);
  if (Bits == 16 && HasExtensions)
    return emit(Signed ? ARM::SXTH : ARM::UXTH).use(Value).def();
  if (Bits == 8 && Signed && HasExtensions)
    return emit(ARM::SXTB).use(Value).def();
  if (Bits <= 8 && !Signed)
    return emit(ARM::ANDri)
        .use(Value)
        .imm(maskTrailingOnes<uint8_t>(Bits))
        .def();
  return shiftBy(Signed ? ARM::ASR : ARM::LSR,
                 shiftBy(ARM::LSL, Value, 32 - Bits), 32 - Bits);
}

RegisterPair ARMEmitter::emitSplit(Register Value) {
  return emit(ARM::VMOVRRD).use(Value).defs();
}

Register ARMEmitter::emitJoin(Register Low, Register High) {
  return emit(ARM::VMOVDRR).use(Low).use(High).def();
}

Register ARMEmitter::emitFromHalf(Register Bits) {
  return emit(ARM::VFROMHALF0).use(emit(ARM::VMOVSR).use(Bits).def()).def();
}

Register ARMEmitter::emitToHalf(Register Value, bool IsDouble) {
  return emit(ARM::VMOVRS)
      .use(emit(IsDouble ? ARM::VTOHALFD0 : ARM::VTOHALF0).use(Value).def())
      .def();
}

Register ARMEmitter::shiftBy(ARM::ShiftKind Kind, Register Value,
                             unsigned Amount) {
  constexpr unsigned Opcodes[] = {ARM::LSLi, ARM::LSRi, ARM::ASRi};
  return Amount ? emit(Opcodes[Kind]).use(Value).imm(Amount).def() : Value;
}

Register ARMEmitter::orShifted(Register Into, Register Value,
                               ARM::ShiftKind Kind, unsigned Amount) {
  return emit(ARM::ORRrsi).use(Into).use(Value).imm(Kind).imm(Amount).def();
}

RegisterPair ARMEmitter::shiftPair(unsigned Opcode, Register Low, Register High,
                                   Source Amount) {
  ARM::ShiftKind Kind = Opcode == ISD::SHL   ? ARM::LSL
                        : Opcode == ISD::SRL ? ARM::LSR
                                             : ARM::ASR;
  // Bits move out of one word, From, and into the other.
  bool Left = Kind == ARM::LSL;
  Register From = Left ? Low : High, Into = Left ? High : Low;
  ARM::ShiftKind Along = Left ? ARM::LSL : ARM::LSR;
  ARM::ShiftKind Against = Left ? ARM::LSR : ARM::LSL;
  auto Result = [&](Register NewFrom, Register NewInto) {
    return Left ? RegisterPair(NewFrom, NewInto)
                : RegisterPair(NewInto, NewFrom);
  };

  if (Amount.isImm()) {
    unsigned By = Amount.Imm & 63;
    if (By >= 32) {
      Into = shiftBy(Kind, From, By - 32);
      return Result(Kind == ARM::ASR ? shiftBy(Kind, From, 31)
                                     : emitConstant(MVT::i32, 0),
                    Into);
    }
    if (By != 0)
      Into = orShifted(shiftBy(Along, Into, By), From, Against, 32 - By);
    return Result(shiftBy(Kind, From, By), Into);
  }

  // A register shift by 32 or more, or by a small negative amount, gives zero.
  constexpr unsigned Opcodes[] = {ARM::LSLr, ARM::LSRr, ARM::ASRr};
  Register By = Amount.Reg;
  Register Rest = emit(ARM::RSBri).use(By).imm(32).def();
  Into = emit(Opcodes[Along]).use(Into).use(By).def();
  if (ST.isThumb())
    Into = emit(ARM::ORRrr)
               .use(Into)
               .use(emit(Opcodes[Against]).use(From).use(Rest).def())
               .def();
  else
    Into = emit(ARM::ORRrsr).use(Into).use(From).imm(Against).use(Rest).def();
  Register Beyond = emit(ARM::SUBri).use(By).imm(32).setFlags().def();
  Register Far = emit(Opcodes[Kind]).use(From).use(Beyond).def();
  Into = emit(ARM::MOVCCr).use(Into).use(Far).when(ARM::PL).def();
  return Result(emit(Opcodes[Kind]).use(From).use(By).def(), Into);
}

static bool isZero(Source Value, const MachineRegisterInfo &MRI) {
  if (Value.isImm())
    return !Value.Imm;
  const MachineInstr *Def = MRI.getUniqueVRegDef(Value.Reg);
  if (Def && Def->getOpcode() == ARM::G_CONSTANT)
    return Def->getOperand(1).getCImm()->isZero();
  return Def && Def->getOpcode() == ARM::MOVi && !Def->getOperand(1).getImm();
}

RegisterPair ARMEmitter::emitPairOperation(unsigned Opcode,
                                           ArrayRef<Register> L,
                                           ArrayRef<Source> R) {
  if (Opcode == ISD::ADD || Opcode == ISD::SUB) {
    bool IsAdd = Opcode == ISD::ADD;
    Register Low = startBinary(IsAdd ? ARM::ADDri : ARM::SUBri,
                               IsAdd ? ARM::ADDrr : ARM::SUBrr, L[0], R[0])
                       .setFlags()
                       .def();
    return {Low, startBinary(IsAdd ? ARM::ADCri : ARM::SBCri,
                             IsAdd ? ARM::ADCrr : ARM::SBCrr, L[1], R[1])
                     .def()};
  }
  if (Opcode != ISD::MUL)
    return shiftPair(Opcode, L[0], L[1], R[0]);

  Register Factor = materialize(R[0]);
  auto [Low, High] = emit(ARM::UMULL).use(L[0]).use(Factor).defs();
  if (!isZero(R[1], MRI))
    High = emit(ARM::MLA).use(L[0]).use(materialize(R[1])).use(High).def();
  if (!isZero(L[1], MRI))
    High = emit(ARM::MLA).use(L[1]).use(Factor).use(High).def();
  return {Low, High};
}

PendingInstr ARMEmitter::startCompare(Register L, Source R) {
  if (R.isImm())
    if (std::optional<ARM::ImmForm> Form = ARM::getImmCompare(int32_t(R.Imm)))
      return emit(Form->Opcode).use(L).imm(Form->Imm);
  return emit(ARM::CMPrr).use(L).use(materialize(R));
}

Condition ARMEmitter::emitCompare(CmpInst::Predicate Predicate, MVT VT,
                                  ArrayRef<Register> L, ArrayRef<Source> R) {
  if (VT.isFloatingPoint()) {
    bool IsDouble = VT == MVT::f64;
    if (R[0].isImm())
      emit(IsDouble ? ARM::VCMPZD : ARM::VCMPZS).use(L[0]).insert();
    else
      emit(IsDouble ? ARM::VCMPD : ARM::VCMPS).use(L[0]).use(R[0].Reg).insert();
    emit(ARM::FMSTAT).insert();
  } else if (L.size() == 1) {
    startCompare(L[0], R[0]).insert();
  } else if (CmpInst::isEquality(Predicate)) {
    startCompare(L[0], R[0]).insert();
    startCompare(L[1], R[1]).when(ARM::EQ).insert();
  } else if (ARM::needsSwapForPairs(Predicate)) {
    return emitCompare(CmpInst::getSwappedPredicate(Predicate), VT,
                       {materialize(R[0]), materialize(R[1])}, {L[0], L[1]});
  } else {
    startCompare(L[0], R[0]).insert();
    startBinary(ARM::SBCri, ARM::SBCrr, L[1], R[1]).setFlags().insert();
  }
  return {ARM::getConditionCodes(Predicate)};
}

Condition ARMEmitter::emitTest(Register Value, bool Invert) {
  emit(ARM::TSTri).use(Value).imm(1).insert();
  return {{Invert ? ARM::EQ : ARM::NE}};
}

Register ARMEmitter::emitBoolean(const Condition &Cond) {
  return emitSelect(Cond, MVT::i32, Source::constant(1), Source::constant(0));
}

Register ARMEmitter::emitSelect(const Condition &Cond, MVT VT, Source IfTrue,
                                Source IfFalse) {
  auto Fits = [](Source S) { return S.isImm() && ARM::isModifiedImm(S.Imm); };
  SmallVector<uint8_t, 2> Codes = Cond.Codes;
  if (auto Choice = Codes.size() == 1 ? ARM::getFloatChoice(VT, Codes[0], ST)
                                      : std::nullopt) {
    if (Choice->IsSwapped)
      std::swap(IfTrue, IfFalse);
    return emit(Choice->Opcode).use(IfTrue.Reg).use(IfFalse.Reg).def();
  }
  if (Codes.size() == 1 && Fits(IfFalse) && !Fits(IfTrue)) {
    std::swap(IfTrue, IfFalse);
    Codes[0] = ARM::invert(ARM::CondCode(Codes[0]));
  }
  MachineOperand Taken =
      Fits(IfTrue) ? MachineOperand::CreateImm(IfTrue.Imm)
                   : MachineOperand::CreateReg(materialize(IfTrue), false);
  Register Result = materialize(IfFalse);
  for (uint8_t Code : Codes)
    Result = emit(Taken.isImm() ? ARM::MOVCCi : ARM::getConditionalMove(VT))
                 .use(Result)
                 .add(Taken)
                 .when(Code)
                 .def();
  return Result;
}

void ARMEmitter::emitBranch(const Condition &Cond, MachineBasicBlock *Target) {
  for (uint8_t Code : Cond.Codes)
    emit(ARM::Bcc).block(Target).when(Code).insert();
}

void ARMEmitter::emitIndirectJump(Register Target) {
  emit(ARM::BX).use(Target).insert();
}

void ARMEmitter::emitTableJump(Register Index, unsigned Table) {
  emit(ARM::BR_JT).use(Index).add(MachineOperand::CreateJTI(Table)).insert();
}

MachineInstrBuilder ARMEmitter::emitCallInstr(const MachineOperand &Callee,
                                              bool IsTail) {
  if (Callee.isReg())
    return emit(IsTail ? ARM::TAIL_BX : ARM::BLX).use(Callee.getReg()).insert();
  return emit(IsTail ? ARM::TAIL_B : ARM::BL).add(Callee).insert();
}

MachineInstrBuilder ARMEmitter::emitReturnInstr() {
  return emit(ARM::BX_RET).insert();
}

std::optional<Register> ARMEmitter::emitIntrinsic(Intrinsic::ID ID,
                                                  ArrayRef<Register> Args) {
  if (ID != Intrinsic::trap && ID != Intrinsic::debugtrap)
    return MachineEmitter::emitIntrinsic(ID, Args);
  emit(ID == Intrinsic::debugtrap && ST.has(ARM::BKPT) ? ARM::BKPT : ARM::UDF)
      .insert();
  return Register();
}
