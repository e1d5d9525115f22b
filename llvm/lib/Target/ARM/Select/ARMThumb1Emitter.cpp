// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Thumb-1's instruction sequences for FastISel and GlobalISel, where they
// differ.

#include "ARMSubtarget.h"
#include "Select/ARMEmitter.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

/// A comparison emits nothing. Its operands wait here for what asks the
/// outcome.
class Thumb1Emitter final : public ARMEmitter {
public:
  using ARMEmitter::ARMEmitter;

  Register emitAddress(const Address &Addr) override;
  Register emitExtend(Register Value, unsigned Bits, bool Signed) override;
  RegisterPair emitPairOperation(unsigned Opcode, ArrayRef<Register> L,
                                 ArrayRef<Source> R) override;
  Condition emitCompare(CmpInst::Predicate Predicate, MVT, ArrayRef<Register> L,
                        ArrayRef<Source> R) override;
  Condition emitTest(Register Value, bool Invert) override;
  Register emitBoolean(const Condition &Cond) override {
    return emit(ARM::tSETCC).imm(Cond.Codes[0]).use(Compared).add(With).def();
  }
  Register emitSelect(const Condition &Cond, MVT, Source IfTrue,
                      Source IfFalse) override;
  void emitBranch(const Condition &Cond, MachineBasicBlock *Target) override {
    emit(ARM::tBRANCH)
        .block(Target)
        .imm(Cond.Codes[0])
        .use(Compared)
        .add(With)
        .insert();
  }

private:
  Register addOffset(Register Base, int64_t Offset) override;
  Register shiftBy(ARM::ShiftKind Kind, Register Value,
                   unsigned Amount) override {
    constexpr unsigned Opcodes[] = {ARM::tLSLi, ARM::tLSRi, ARM::tASRi};
    return Amount ? emit(Opcodes[Kind]).use(Value).imm(Amount).def() : Value;
  }
  Register orShifted(Register Into, Register Value, ARM::ShiftKind Kind,
                     unsigned Amount) override {
    return combine(ARM::tORR, Into, shiftBy(Kind, Value, Amount));
  }
  PendingInstr startAccess(MVT VT, Register Stored, Address Addr,
                           Align) override;

  Register combine(unsigned Opcode, Register L, Source R) {
    return emit(Opcode).use(L).use(materialize(R)).def();
  }
  MachineOperand getByteOrRegister(Source Value);
  RegisterPair callOnPair(RTLIB::Libcall Routine, ArrayRef<Register> L,
                          ArrayRef<Source> R);

  Register Compared;
  MachineOperand With = MachineOperand::CreateImm(0);
};

} // namespace

static bool isSlot(const Address &Addr) {
  return Addr.Base.isFI() || Addr.Base.getReg() == ARM::SP;
}

Register Thumb1Emitter::addOffset(Register Base, int64_t Offset) {
  int64_t Size = std::abs(Offset);
  if (Size == 0)
    return Base;
  if (Size > 255)
    return combine(ARM::tADDrr, Base, Source::constant(Offset));
  constexpr unsigned Opcodes[][2] = {{ARM::tADDi3, ARM::tADDi8},
                                     {ARM::tSUBi3, ARM::tSUBi8}};
  return emit(Opcodes[Offset < 0][Size > 7]).use(Base).imm(Size).def();
}

Register Thumb1Emitter::emitAddress(const Address &Addr) {
  Register Base =
      isSlot(Addr) ? emit(ARM::tADDslot).add(Addr.Base).imm(Addr.Offset).def()
                   : addOffset(Addr.Base.getReg(), Addr.Offset);
  if (!Addr.Index || Addr.Shift >= 32)
    return Base;
  return combine(ARM::tADDrr, Base, shiftBy(ARM::LSL, Addr.Index, Addr.Shift));
}

PendingInstr Thumb1Emitter::startAccess(MVT VT, Register Stored, Address Addr,
                                        Align) {
  auto Start = [&](unsigned Opcode) {
    PendingInstr Access = emit(Opcode);
    return Stored ? Access.use(Stored) : Access;
  };
  const ARM::AccessForms &Forms = ARM::getLowForms(VT, !Stored);
  if (Addr.Index && Addr.Shift < 32) {
    Register Base = emitAddress({Addr.Base, Addr.Offset});
    return Start(Forms.Index)
        .use(Base)
        .use(shiftBy(ARM::LSL, Addr.Index, Addr.Shift));
  }
  if (isSlot(Addr) && Forms.Mode == ARM::AddrMode::LowWord &&
      (Addr.Base.isFI() ||
       ARM::isValidOffset(ARM::AddrMode::LowSlot, Addr.Offset)))
    return Start(Stored ? ARM::tSTRslot : ARM::tLDRslot)
        .add(Addr.Base)
        .imm(Addr.Offset);
  int64_t Folded = ARM::getFoldableOffset(Forms.Mode, Addr.Offset);
  return Start(Forms.Offset).use(emitAddress(Addr + -Folded)).imm(Folded);
}

Register Thumb1Emitter::emitExtend(Register Value, unsigned Bits, bool Signed) {
  constexpr unsigned Opcodes[][2] = {{ARM::tUXTB, ARM::tSXTB},
                                     {ARM::tUXTH, ARM::tSXTH}};
  if (Bits == 8 || Bits == 16)
    return emit(Opcodes[Bits == 16][Signed]).use(Value).def();
  return shiftBy(Signed ? ARM::ASR : ARM::LSR,
                 shiftBy(ARM::LSL, Value, 32 - Bits), 32 - Bits);
}

RegisterPair Thumb1Emitter::callOnPair(RTLIB::Libcall Routine,
                                       ArrayRef<Register> L,
                                       ArrayRef<Source> R) {
  SmallVector<Register, 4> Args(L);
  for (Source Word : R)
    Args.push_back(materialize(Word));
  if (!ST.isLittleEndian())
    for (size_t First = 0; First + 1 < Args.size(); First += 2)
      std::swap(Args[First], Args[First + 1]);
  CallPlan ArgPlan(CallingConv::ARM_AAPCS, /*IsVarArg=*/false),
      ResultPlan = ArgPlan;
  ArgPlan.Parts.assign(Args.size(), {MVT::i32, {}});
  ResultPlan.Parts.assign(2, {MVT::i32, {}});
  TLI.placeArguments(ArgPlan);
  TLI.placeResults(ResultPlan);
  Register Words[2];
  emitCall(MachineOperand::CreateES(TLI.getLibcallName(Routine)), ArgPlan, Args,
           ResultPlan, Words);
  return {Words[!ST.isLittleEndian()], Words[ST.isLittleEndian()]};
}

RegisterPair Thumb1Emitter::emitPairOperation(unsigned Opcode,
                                              ArrayRef<Register> L,
                                              ArrayRef<Source> R) {
  if (Opcode == ISD::ADD || Opcode == ISD::SUB)
    return emit(Opcode == ISD::ADD ? ARM::tADD_PAIR : ARM::tSUB_PAIR)
        .use(L[0])
        .use(L[1])
        .use(materialize(R[0]))
        .use(materialize(R[1]))
        .defs();
  if (Opcode == ISD::MUL)
    return callOnPair(RTLIB::MUL_I64, L, R);
  if (R[0].isImm())
    return shiftPair(Opcode, L[0], L[1], R[0]);
  return callOnPair(Opcode == ISD::SHL   ? RTLIB::SHL_I64
                    : Opcode == ISD::SRL ? RTLIB::SRL_I64
                                         : RTLIB::SRA_I64,
                    L, R[0]);
}

MachineOperand Thumb1Emitter::getByteOrRegister(Source Value) {
  if (Value.isImm() && isUInt<8>(Value.Imm))
    return MachineOperand::CreateImm(Value.Imm);
  return MachineOperand::CreateReg(materialize(Value), /*isDef=*/false);
}

Condition Thumb1Emitter::emitCompare(CmpInst::Predicate Predicate, MVT VT,
                                     ArrayRef<Register> L, ArrayRef<Source> R) {
  if (L.size() == 1) {
    ARM::LowTest Test = ARM::getLowTest(
        Predicate,
        R[0].isImm() ? std::optional(int32_t(R[0].Imm)) : std::nullopt);
    Compared = addOffset(L[0], Test.Addend);
    With = getByteOrRegister(Test.Byte ? Source::constant(*Test.Byte) : R[0]);
    return {{uint8_t(Test.Code)}};
  }
  if (CmpInst::isEquality(Predicate)) {
    auto Differ = [&](unsigned Word) {
      return R[Word].isImm() && !R[Word].Imm
                 ? L[Word]
                 : combine(ARM::tSUBrr, L[Word], R[Word]);
    };
    Register Low = Differ(0);
    return emitCompare(Predicate, VT, combine(ARM::tORR, Low, Differ(1)),
                       Source::constant(0));
  }
  if (ARM::needsSwapForPairs(Predicate))
    return emitCompare(CmpInst::getSwappedPredicate(Predicate), VT,
                       {materialize(R[0]), materialize(R[1])}, {L[0], L[1]});
  Register Sign = emit(ARM::tLESS_PAIR)
                      .use(L[0])
                      .use(L[1])
                      .use(materialize(R[0]))
                      .use(materialize(R[1]))
                      .imm(CmpInst::isSigned(Predicate))
                      .def();
  return emitCompare(ICmpInst::isLT(Predicate) ? CmpInst::ICMP_SLT
                                               : CmpInst::ICMP_SGE,
                     VT, Sign, Source::constant(0));
}

Condition Thumb1Emitter::emitTest(Register Value, bool Invert) {
  return emitCompare(Invert ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE, MVT::i32,
                     shiftBy(ARM::LSL, Value, 31), Source::constant(0));
}

Register Thumb1Emitter::emitSelect(const Condition &Cond, MVT, Source IfTrue,
                                   Source IfFalse) {
  bool Inverts = IfFalse.isImm() && !IfTrue.isImm();
  if (Inverts)
    std::swap(IfTrue, IfFalse);
  return emit(ARM::tSELECT)
      .use(materialize(IfFalse))
      .add(getByteOrRegister(IfTrue))
      .imm(Cond.Codes[0] ^ Inverts)
      .use(Compared)
      .add(With)
      .def();
}

std::unique_ptr<ARMEmitter> llvm::createThumb1Emitter(MachineFunction &MF) {
  return std::make_unique<Thumb1Emitter>(MF);
}
