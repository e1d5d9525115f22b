// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The combiner's rules for constants, shifts, bit fields and products.

#include "Machine/ARMCombiner.h"

using namespace llvm;
using namespace llvm::ARM;

namespace {

/// The forms of an operation. Each leaves the flags that anything reads as the
/// first would.
struct Family {
  unsigned Registers, Immediate, Shifted;
  /// What takes the complement of the immediate, or its negation.
  unsigned Inverted, Negated;
  /// What takes the sources the other way round.
  unsigned SwappedImmediate, SwappedShifted;
};

constexpr Family Families[] = {{ADDrr, ADDri, ADDrsi, 0, SUBri, ADDri, ADDrsi},
                               {SUBrr, SUBri, SUBrsi, 0, ADDri, RSBri, RSBrsi},
                               {ADCrr, ADCri, ADCrsi, SBCri, 0, ADCri, ADCrsi},
                               {SBCrr, SBCri, SBCrsi, ADCri, 0, 0, 0},
                               {ANDrr, ANDri, ANDrsi, BICri, 0, ANDri, ANDrsi},
                               {BICrr, BICri, BICrsi, ANDri, 0, 0, 0},
                               {ORRrr, ORRri, ORRrsi, ORNri, 0, ORRri, ORRrsi},
                               {EORrr, EORri, EORrsi, 0, 0, EORri, EORrsi},
                               {TSTrr, TSTri, TSTrsi, 0, 0, TSTri, TSTrsi},
                               {CMPrr, CMPri, CMPrsi, 0, CMNri, 0, 0}};

const Family *findFamily(unsigned Opcode) {
  const Family *Found = find_if(
      Families, [&](const Family &Row) { return Row.Registers == Opcode; });
  return Found == std::end(Families) ? nullptr : Found;
}

} // namespace

bool Combiner::foldConstant() {
  const Family *Forms = findFamily(Current->getOpcode());
  if (!Forms)
    return false;
  for (bool Swaps : {false, true}) {
    std::optional<uint32_t> Known = getConstant(reg(first() + !Swaps));
    if (!Known)
      continue;
    auto Try = [&](unsigned Opcode, uint32_t Value) {
      Register Other = reg(first() + Swaps);
      if (!Opcode || (Opcode == ORNri && !ST.isThumb()))
        return false;
      if (isImmediate(Value))
        return become(emit(Opcode).use(Other).imm(int32_t(Value)));
      return ST.isThumb() && (Opcode == ADDri || Opcode == SUBri) &&
             isUInt<12>(Value) && !setsFlags(*Current) &&
             become(emit(Opcode == ADDri ? ADDW : SUBW).use(Other).imm(Value));
    };
    if (Try(Swaps ? Forms->SwappedImmediate : Forms->Immediate, *Known) ||
        ((!Swaps || Forms->SwappedImmediate == Forms->Immediate) &&
         (Try(Forms->Inverted, ~*Known) || Try(Forms->Negated, -*Known))))
      return true;
  }
  return false;
}

bool Combiner::foldShift() {
  constexpr unsigned Shifts[] = {LSLi, LSRi, ASRi, RORi};
  const Family *Forms = findFamily(Current->getOpcode());
  for (bool Swaps : {false, true}) {
    const MachineInstr *Def =
        Forms ? getOwnDef(reg(first() + !Swaps)) : nullptr;
    if (!Def)
      continue;
    Register Other = reg(first() + Swaps);
    unsigned Opcode = Swaps ? Forms->SwappedShifted : Forms->Shifted;
    if (const unsigned *Kind = find(Shifts, Def->getOpcode());
        Opcode && Kind != std::end(Shifts))
      return become(emit(Opcode)
                        .use(Other)
                        .use(reg(*Def, 1))
                        .imm(Kind - Shifts)
                        .imm(imm(*Def, 2)));
    if (Def->getOpcode() == MVNr && Forms->Registers == ORRrr && ST.isThumb())
      return become(emit(ORNrr).use(Other).use(reg(*Def, 1)));
  }
  return false;
}

bool Combiner::foldExtension() {
  if (Current->getOpcode() != ADDrr || !ST.has(UXTAB))
    return false;
  for (unsigned Side : {2, 1}) {
    const MachineInstr *Def = getOwnDef(reg(Side));
    if (!Def)
      continue;
    unsigned Opcode = Def->getOpcode() == SXTB   ? SXTAB
                      : Def->getOpcode() == SXTH ? SXTAH
                      : Def->getOpcode() == UXTH ? UXTAH
                      : Def->getOpcode() == ANDri && imm(*Def, 2) == 0xff
                          ? UXTAB
                          : 0;
    if (Opcode)
      return become(emit(Opcode).use(reg(3 - Side)).use(reg(*Def, 1)));
  }
  return false;
}

bool Combiner::simplifyMask(Masked And) {
  uint32_t Ones = getOnes(And.Value);
  if (!(Ones & ~And.Mask))
    return become(And.Value);
  if (!ST.has(UBFX))
    return false;
  unsigned Width = countr_one(And.Mask);
  if (const MachineInstr *Shift =
          isMask_32(And.Mask) ? getOwnDef(And.Value) : nullptr;
      Shift && (Shift->getOpcode() == LSRi || Shift->getOpcode() == ASRi) &&
      imm(*Shift, 2) + Width <= 32)
    return become(
        emit(UBFX).use(reg(*Shift, 1)).imm(imm(*Shift, 2)).imm(Width));
  if (Current->getOpcode() != ANDrr || isImmediate(And.Mask) ||
      isImmediate(~And.Mask))
    return false;
  // It makes no difference what becomes of a bit that is clear.
  if (uint32_t Cleared = Ones & ~And.Mask; isImmediate(Cleared))
    return become(emit(BICri).use(And.Value).imm(int32_t(Cleared)));
  if (isMask_32(And.Mask))
    return become(emit(UBFX).use(And.Value).imm(0).imm(Width));
  return isShiftedMask_32(~And.Mask) &&
         become(emit(BFC).use(And.Value).imm(Width).imm(popcount(~And.Mask)));
}

bool Combiner::extractField() {
  if (!ST.has(UBFX))
    return false;
  if (Current->getOpcode() == ANDrsi) {
    std::optional<uint32_t> Mask = getConstant(reg(1));
    return Mask && isMask_32(*Mask) && (imm(3) == LSR || imm(3) == ASR) &&
           imm(4) + popcount(*Mask) <= 32 &&
           become(emit(UBFX).use(reg(2)).imm(imm(4)).imm(popcount(*Mask)));
  }
  const MachineInstr *Def = getOwnDef(reg(1));
  bool IsSigned = Current->getOpcode() == ASRi;
  unsigned By = imm(2);
  if (Def && Def->getOpcode() == LSLi && imm(*Def, 2) <= By)
    return become(emit(IsSigned ? SBFX : UBFX)
                      .use(reg(*Def, 1))
                      .imm(By - imm(*Def, 2))
                      .imm(32 - By));
  if (unsigned Width = !Def                       ? 0
                       : Def->getOpcode() == SXTB ? 8
                       : Def->getOpcode() == SXTH ? 16
                                                  : 0;
      IsSigned && By < Width)
    return become(emit(SBFX).use(reg(*Def, 1)).imm(By).imm(Width - By));
  std::optional<Masked> And = IsSigned ? std::nullopt : matchMask(Def);
  return And && isMask_32(And->Mask >> By) &&
         become(
             emit(UBFX).use(And->Value).imm(By).imm(popcount(And->Mask >> By)));
}

/// One source has had a field cleared, and the other has nothing outside it.
bool Combiner::insertField() {
  bool IsShifted = Current->getOpcode() == ORRrsi;
  if (!ST.has(BFI) || (IsShifted && imm(3) != LSL))
    return false;
  for (unsigned Side = 1; Side != (IsShifted ? 2 : 3); ++Side) {
    std::optional<Masked> Kept = matchMask(getOwnDef(reg(Side)));
    if (!Kept)
      continue;
    uint32_t Field = ~Kept->Mask & getOnes(Kept->Value);
    if (!isShiftedMask_32(Field))
      continue;
    Register Value = reg(3 - Side);
    unsigned By = IsShifted ? imm(4) : 0;
    if (getOnes(Value) << By & ~Field)
      continue;
    if (std::optional<Masked> Cut = matchMask(getOwnDef(Value));
        Cut && !(Field & ~(Cut->Mask << By)))
      Value = Cut->Value;
    if (const MachineInstr *Shift = getOwnDef(Value);
        Shift && Shift->getOpcode() == LSLi)
      Value = reg(*Shift, 1), By += imm(*Shift, 2);
    if (By == unsigned(countr_zero(Field)))
      return become(
          emit(BFI).use(Kept->Value).use(Value).imm(By).imm(popcount(Field)));
  }
  return false;
}

/// For a factor whose odd part is 1, or next to a power of two.
bool Combiner::multiplyByShifts() {
  unsigned Opcode = Current->getOpcode(), Side = getConstant(reg(2)) ? 2 : 1;
  uint32_t Factor = getConstant(reg(Side)).value_or(0);
  if (int32_t(Factor) < 2)
    return false;
  unsigned By = countr_zero(Factor);
  uint32_t Odd = Factor >> By;
  bool IsAbove = isPowerOf2_32(Odd - 1),
       TakesTwo = Odd != 1 && (By || Opcode != MUL);
  if ((!IsAbove && !isPowerOf2_32(Odd + 1)) ||
      (TakesTwo && MF.getFunction().hasOptSize()))
    return false;
  Register Value = reg(3 - Side);
  if (Odd != 1)
    Value = emit(IsAbove ? ADDrsi : RSBrsi)
                .use(Value)
                .use(Value)
                .imm(LSL)
                .imm(Log2_32(Odd + !IsAbove))
                .def();
  if (By)
    Value = emit(LSLi).use(Value).imm(By).def();
  return Opcode == MUL
             ? become(Value)
             : become(
                   emit(Opcode == MLA ? ADDrr : SUBrr).use(reg(3)).use(Value));
}

/// The instruction in hand ends a sum of doublewords.
bool Combiner::accumulateProduct() {
  MachineInstr *Sum = findSetter();
  bool IsNumber = Current->getOpcode() == ADCri;
  if (!ST.hasFeature(FeatureV6) || !Sum || Sum->getOpcode() != ADDrr ||
      getCondition(*Sum) != AL || (IsNumber && imm(2)) ||
      Current->readsRegister(reg(*Sum, 0), nullptr))
    return false;
  for (const MachineInstr &MI : instructionsWithoutDebug(
           std::next(Sum->getIterator()), Current->getIterator()))
    if (MI.readsRegister(reg(*Sum, 0), nullptr) ||
        MI.readsRegister(CPSR, nullptr))
      return false;
  if (SmallVector<MachineOperand *, 4> Readers;
      !findConditions(*Current, Readers) || !Readers.empty())
    return false;
  for (unsigned Low : {1, 2})
    for (unsigned High = 1; High != (IsNumber ? 2 : 3); ++High) {
      const MachineInstr *Product = getOwnDef(reg(*Sum, Low));
      if (!Product || Product != getOwnDef(reg(High)) ||
          reg(*Product, 0) != reg(*Sum, Low))
        continue;
      unsigned Kind = Product->getOpcode();
      bool AddsTwo = Kind == UMLAL && IsNumber && ST.has(UMAAL) &&
                     getConstant(reg(*Product, 5)) == 0U;
      if (Kind != UMULL && Kind != SMULL && !AddsTwo)
        continue;
      Register Upper = AddsTwo    ? reg(*Product, 4)
                       : IsNumber ? makeConstant(0)
                                  : reg(3 - High);
      emit(AddsTwo         ? UMAAL
           : Kind == UMULL ? UMLAL
                           : SMLAL)
          .use(reg(*Product, 2))
          .use(reg(*Product, 3))
          .use(reg(*Sum, 3 - Low))
          .use(Upper)
          .insert({reg(*Sum, 0), reg(0)});
      Sum->eraseFromParent();
      return erase();
    }
  return false;
}
