// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tables behind the shared choices.

#include "Select/ARMSelectionRules.h"
#include "ARMSubtarget.h"

using namespace llvm;
using namespace llvm::ARM;

std::optional<int64_t> ARM::encodeFloatImm(uint64_t Bits, unsigned Width) {
  unsigned Fraction = Width == 64 ? 52 : 23, Bias = Width == 64 ? 1023 : 127;
  int Exponent = int(Bits >> Fraction & (2 * Bias + 1)) - int(Bias);
  if (Exponent < -3 || Exponent > 4 ||
      Bits & maskTrailingOnes<uint64_t>(Fraction - 4))
    return std::nullopt;
  return (Bits >> (Width - 1)) << 7 | ((Exponent + 3) ^ 4) << 4 |
         (Bits >> (Fraction - 4) & 15);
}

ImmForm ARM::getConstantMove(MVT VT, uint64_t Bits, const ARMSubtarget &ST) {
  if (VT.isFloatingPoint()) {
    bool IsDouble = VT == MVT::f64;
    if (std::optional<int64_t> Imm = encodeFloatImm(Bits, VT.getSizeInBits());
        Imm && (!IsDouble || ST.hasFP64()))
      return {IsDouble ? VMOVDi : VMOVSi, *Imm};
    return {IsDouble ? VCONSTD : VCONSTS, int64_t(Bits)};
  }
  auto Value = int32_t(Bits);
  auto *Encode = ST.isThumb() ? encodeThumbImm : encodeModifiedImm;
  if (Encode(Value) >= 0)
    return {MOVi, Value};
  if (Encode(~Value) >= 0)
    return {MVNi, ~Value};
  return {isUInt<16>(Value) ? MOVW : MOVi32, Value};
}

// cmn sets all four flags as cmp would, except against 0 and INT32_MIN, which
// cmp takes itself.
std::optional<ImmForm> ARM::getImmCompare(int32_t Value) {
  if (isModifiedImm(Value))
    return ImmForm{CMPri, Value};
  if (isModifiedImm(-Value))
    return ImmForm{CMNri, -Value};
  return std::nullopt;
}

#define FORMS(NAME, MODE)                                                      \
  {NAME##i, NAME##r, NAME##_PRE, NAME##_POST, AddrMode::MODE}

static size_t getRow(MVT VT) {
  return VT == MVT::f64 ? 4 : VT == MVT::f32 ? 3 : Log2_32(VT.getStoreSize());
}

const AccessForms &ARM::getVectorForms(MVT VT, bool IsLoad, Align Alignment) {
  static constexpr AccessForms Forms[][2] = {
      {{VSTRV}, {VLDRV}},
      {{VST1D, 0, 0, 0, AddrMode::None}, {VLD1D, 0, 0, 0, AddrMode::None}},
      {{VST1Q, 0, 0, 0, AddrMode::None}, {VLD1Q, 0, 0, 0, AddrMode::None}}};
  return Forms[VT.is128BitVector() ? 2 : Alignment < 4][IsLoad];
}

const AccessForms &ARM::getLoadForms(MVT MemoryVT, bool SignExtend) {
  if (MemoryVT.isVector())
    return getVectorForms(MemoryVT, /*IsLoad=*/true, Align(1));
  static constexpr AccessForms Plain[] = {FORMS(LDRB, Imm12),
                                          FORMS(LDRH, Imm8),
                                          FORMS(LDR, Imm12),
                                          {VLDRS},
                                          {VLDRD}};
  static constexpr AccessForms Signed[] = {FORMS(LDRSB, Imm8),
                                           FORMS(LDRSH, Imm8)};
  return SignExtend ? Signed[getRow(MemoryVT)] : Plain[getRow(MemoryVT)];
}

const AccessForms &ARM::getStoreForms(MVT MemoryVT) {
  static constexpr AccessForms Forms[] = {FORMS(STRB, Imm12),
                                          FORMS(STRH, Imm8),
                                          FORMS(STR, Imm12),
                                          {VSTRS},
                                          {VSTRD}};
  return Forms[getRow(MemoryVT)];
}

SmallVector<uint8_t, 2> ARM::getConditionCodes(CmpInst::Predicate Predicate) {
  // Both in the order of CmpInst::Predicate. An unordered vcmp sets C and V.
  static constexpr CondCode Integer[] = {EQ, NE, HI, HS, LO,
                                         LS, GT, GE, LT, LE};
  static constexpr CondCode Float[] = {AL, EQ, GT, GE, MI, LS, AL, VC,
                                       VS, AL, HI, PL, LT, LE, NE, AL};
  switch (Predicate) {
  case CmpInst::FCMP_FALSE:
    return {};
  case CmpInst::FCMP_TRUE:
    return {EQ, NE};
  case CmpInst::FCMP_ONE:
    return {MI, GT};
  case CmpInst::FCMP_UEQ:
    return {EQ, VS};
  default:
    return {CmpInst::isFPPredicate(Predicate)
                ? Float[Predicate]
                : Integer[Predicate - CmpInst::FIRST_ICMP_PREDICATE]};
  }
}
