// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Sums and constants that have no register to spare.

#include "Machine/ARMBuilder.h"
#include "ARMSubtarget.h"
#include "Select/ARMSelectionRules.h"

using namespace llvm;

// Before ARMv6, Thumb copies one low register to another only with the flags.
void ARMBuilder::move(Register To, Register From) {
  isel::PendingInstr Move = emit(ARM::MOVr).use(From);
  (isThumb1() && ARM::isLow(To) && ARM::isLow(From) ? Move.setFlags() : Move)
      .def(To);
}

void ARMBuilder::addImmediate(Register To, Register From, int64_t Value) {
  if (Value == 0 && To != From)
    return move(To, From);
  if (isThumb1())
    return addInThumb1(To, From, Value);
  for (uint32_t Left = std::abs(Value); Left != 0; From = To) {
    uint32_t Step = Left & 0xffU << (countr_zero(Left) & ~1);
    if (isThumb() && Step != Left && (Left & 0xfff) > Step) {
      Step = Left & 0xfff;
      emit(Value < 0 ? ARM::SUBW : ARM::ADDW).use(From).imm(Step).def(To);
    } else {
      emit(Value < 0 ? ARM::SUBri : ARM::ADDri).use(From).imm(Step).def(To);
    }
    Left -= Step;
  }
}

void ARMBuilder::addInThumb1(Register To, Register From, int64_t Value) {
  unsigned Opcode = Value < 0 ? ARM::SUBri : ARM::ADDri;
  int64_t Size = std::abs(Value);
  if (To == ARM::SP) {
    constexpr int64_t LongestStep = 508;
    for (; Size > 0; Size -= LongestStep)
      emit(Opcode).use(To).imm(std::min(Size, LongestStep)).def(To);
  } else if (From == ARM::SP && Value > 0 && Value <= 1020 + 255) {
    int64_t Words = std::min<int64_t>(Value & ~3, 1020);
    emit(ARM::ADDri).use(From).imm(Words).def(To);
    addInThumb1(To, To, Value - Words);
  } else if (Size > 255) {
    moveImmediate(To, int32_t(Value));
    emit(ARM::ADDrr).use(To).use(From).def(To);
  } else if (Size != 0) {
    if (To != From && (Size > 7 || !ARM::isLow(From)))
      move(To, std::exchange(From, To));
    emit(Opcode).use(From).imm(Size).setFlags().def(To);
  }
}

void ARMBuilder::moveImmediate(Register To, int32_t Value) {
  if (isThumb1())
    return moveInThumb1(To, Value);
  ARM::ImmForm Move =
      ARM::getConstantMove(MVT::i32, Value, getSubtarget<ARMSubtarget>());
  emit(Move.Opcode).imm(Move.Imm).def(To);
}

// Two instructions are shorter than a load and its literal.
void ARMBuilder::moveInThumb1(Register To, uint32_t Value) {
  const auto &ST = getSubtarget<ARMSubtarget>();
  auto Change = [&](unsigned Opcode, uint32_t By) {
    emit(Opcode).use(To).imm(By).setFlags().def(To);
  };
  unsigned Zeros = countr_zero(Value);
  if (Value < 256) {
    emit(ARM::MOVi).imm(Value).setFlags().def(To);
  } else if (isUInt<16>(Value) && ST.has(ARM::MOVW)) {
    emit(ARM::MOVW).imm(Value).def(To);
  } else if (~Value < 256) {
    moveInThumb1(To, ~Value);
    emit(ARM::MVNr).use(To).setFlags().def(To);
  } else if (Value < 511) {
    moveInThumb1(To, 255);
    Change(ARM::ADDri, Value - 255);
  } else if (Value >> Zeros >= 256 && (!ST.isExecuteOnly() || ST.usesMovt())) {
    emit(ST.usesMovt() ? ARM::MOVi32 : ARM::LITERAL)
        .imm(int32_t(Value))
        .def(To);
  } else if (Zeros != 0 && (Value >> Zeros < 256 || Zeros >= 8)) {
    moveInThumb1(To, Value >> Zeros);
    Change(ARM::LSLi, Zeros);
  } else {
    moveInThumb1(To, Value & ~0xffU);
    Change(ARM::ADDri, Value & 0xff);
  }
}
