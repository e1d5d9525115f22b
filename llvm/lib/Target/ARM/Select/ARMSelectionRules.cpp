// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tables behind the shared choices.

#include "Select/ARMSelectionRules.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"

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
        Imm && ST.has(IsDouble ? VMOVDi : VMOVSi))
      return {IsDouble ? VMOVDi : VMOVSi, *Imm};
    return {IsDouble ? VCONSTD : VCONSTS, int64_t(Bits)};
  }
  auto Value = int32_t(Bits);
  if (ST.isThumb1())
    return {isUInt<8>(Value) ? tMOVi : tCONST, Value};
  auto *Encode = ST.isThumb() ? encodeThumbImm : encodeModifiedImm;
  if (Encode(Value) >= 0)
    return {MOVi, Value};
  if (Encode(~Value) >= 0)
    return {MVNi, ~Value};
  if (isUInt<16>(Value) && ST.has(MOVW))
    return {MOVW, Value};
  return {ST.usesMovt() ? MOVi32 : LITERAL, Value};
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

static bool isReadOnly(const GlobalValue &Global) {
  const auto *Variable =
      dyn_cast_or_null<GlobalVariable>(Global.getAliaseeObject());
  return !Variable || Variable->isConstant();
}

isel::SymbolAccess ARM::getSymbolAccess(const GlobalValue *Global,
                                        const MachineFunction &MF) {
  const auto &TM = static_cast<const ARMTargetMachine &>(MF.getTarget());
  isel::SymbolAccess Access = isel::getSymbolAccess(Global, TM);
  // Execute-only code has no GOT, so it is linked with all of its variables.
  if (Access > isel::ThreadOffset &&
      MF.getSubtarget<ARMSubtarget>().isExecuteOnly())
    return isel::ThreadOffset;
  if (Access != isel::Absolute || TM.getRelocationModel() == Reloc::Static)
    return Access;
  if (!Global || isReadOnly(*Global))
    return TM.hasMovingCode() ? isel::PCRelative : Access;
  return TM.hasStaticBase() ? isel::BaseRelative : Access;
}

std::optional<Choice> ARM::getFloatChoice(MVT VT, unsigned Code,
                                          const ARMSubtarget &ST) {
  constexpr struct {
    CondCode Code;
    unsigned Single, Double;
  } Choices[] = {{EQ, VSELEQS, VSELEQD},
                 {VS, VSELVSS, VSELVSD},
                 {GE, VSELGES, VSELGED},
                 {GT, VSELGTS, VSELGTD}};
  if (VT == MVT::f32 || VT == MVT::f64)
    for (auto [Own, Single, Double] : Choices)
      if (unsigned Opcode = VT == MVT::f32 ? Single : Double;
          Own == (Code & ~1U) && ST.has(Opcode))
        return Choice{Opcode, Own != Code};
  return std::nullopt;
}

unsigned ARM::getOrderedAccess(unsigned Bytes, bool IsLoad) {
  constexpr unsigned Opcodes[][2] = {{STLB, LDAB}, {STLH, LDAH}, {STL, LDA}};
  return Opcodes[Log2_32(Bytes)][IsLoad];
}

LowTest ARM::getLowTest(CmpInst::Predicate Predicate,
                        std::optional<int32_t> Known) {
  using P = CmpInst::Predicate;
  // Any instruction tells the sign of its result, which may spare the
  // comparison.
  if (Known == 0 && (Predicate == P::ICMP_SLT || Predicate == P::ICMP_SGE))
    return {Predicate == P::ICMP_SLT ? MI : PL, 0};
  if (Known == -1 && (Predicate == P::ICMP_SLE || Predicate == P::ICMP_SGT))
    return {Predicate == P::ICMP_SLE ? MI : PL, 0};
  if (Known == 256 && (ICmpInst::isLT(Predicate) || ICmpInst::isGE(Predicate)))
    return getLowTest(CmpInst::getFlippedStrictnessPredicate(Predicate), 255);
  unsigned Code = getConditionCodes(Predicate)[0];
  if (Known && isUInt<8>(*Known))
    return {Code, *Known};
  if (Known && *Known < 0 && *Known > -8 && CmpInst::isEquality(Predicate))
    return {Code, 0, -*Known};
  return {Code};
}

#define FORMS(NAME, MODE)                                                      \
  {NAME##i, NAME##r, NAME##_PRE, NAME##_POST, AddrMode::MODE}

static size_t getRow(MVT VT) {
  return VT == MVT::f64 ? 4 : VT == MVT::f32 ? 3 : Log2_32(VT.getStoreSize());
}

const AccessForms &ARM::getLowForms(MVT MemoryVT, bool IsLoad) {
  static constexpr AccessForms Forms[][2] = {
      {{tSTRBi, tSTRBr, 0, 0, AddrMode::LowByte},
       {tLDRBi, tLDRBr, 0, 0, AddrMode::LowByte}},
      {{tSTRHi, tSTRHr, 0, 0, AddrMode::LowHalf},
       {tLDRHi, tLDRHr, 0, 0, AddrMode::LowHalf}},
      {{tSTRi, tSTRr, 0, tSTR_POST, AddrMode::LowWord},
       {tLDRi, tLDRr, 0, tLDR_POST, AddrMode::LowWord}}};
  return Forms[Log2_32(MemoryVT.getStoreSize())][IsLoad];
}

const AccessForms &ARM::getBeatForms(bool IsLoad, Align Alignment) {
  static constexpr AccessForms Forms[][2] = {
      {{qVSTRWv4i32, 0, 0, 0, AddrMode::Words},
       {qVLDRWuv4i32, 0, 0, 0, AddrMode::Words}},
      {{qVSTRBv16i8, 0, 0, 0, AddrMode::Bytes},
       {qVLDRBuv16i8, 0, 0, 0, AddrMode::Bytes}}};
  return Forms[Alignment < 4][IsLoad];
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
