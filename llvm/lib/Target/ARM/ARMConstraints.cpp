// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The registers and the numbers that inline assembly may ask for.

#include "ARMSubtarget.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

TargetLowering::ConstraintType
ARMTargetLowering::getConstraintType(StringRef Code) const {
  if (is_contained({"h", "l", "t", "w", "x", "Te", "To"}, Code))
    return C_RegisterClass;
  if (is_contained({"Q", "Uq", "Uv"}, Code))
    return C_Memory;
  return TargetLowering::getConstraintType(Code);
}

std::pair<unsigned, const TargetRegisterClass *>
ARMTargetLowering::getRegForInlineAsmConstraint(const TargetRegisterInfo *TRI,
                                                StringRef Code, MVT VT) const {
  if ((Code == "l" && ST.isThumb()) || (Code == "r" && ST.isThumb1()))
    return {0, &ARM::LowGPRRegClass};
  if (Code == "r" || Code == "l")
    return {0, &ARM::GPRRegClass};
  if (Code == "h" && ST.isThumb())
    return {0, &ARM::HighGPRRegClass};
  if ((Code == "Te" || Code == "To") && !ST.isThumb1())
    return {0, Code == "Te" ? &ARM::EvenGPRRegClass : &ARM::OddGPRRegClass};
  if (is_contained({"t", "w", "x"}, Code) && VT.is128BitVector())
    return {0, !ST.hasVectors() ? nullptr
               : Code == "w"    ? &ARM::QPRRegClass
               : Code == "t"    ? &ARM::QPR_with_ssub_0RegClass
                                : &ARM::QPR_with_dsub_0_in_LowestDPRRegClass};
  if (is_contained({"t", "w", "x"}, Code) && ST.hasVFP()) {
    if (VT.getSizeInBits() != 64)
      return {0, &ARM::SPRRegClass};
    return {0, Code == "w"   ? &ARM::DPRRegClass
               : Code == "t" ? &ARM::LowDPRRegClass
                             : &ARM::LowestDPRRegClass};
  }
  if (Code.equals_insensitive("{cc}"))
    return {ARM::CPSR, &ARM::CCRRegClass};

  constexpr std::pair<StringLiteral, MCPhysReg> Aliases[] = {
      {"{sb}", ARM::R9},  {"{sl}", ARM::R10}, {"{fp}", ARM::R11},
      {"{ip}", ARM::R12}, {"{r13}", ARM::SP}, {"{r14}", ARM::LR},
      {"{r15}", ARM::PC}};
  for (auto [Name, Reg] : Aliases)
    if (Code.equals_insensitive(Name))
      return {Reg, &ARM::GPRRegClass};
  auto [Reg, Class] =
      TargetLowering::getRegForInlineAsmConstraint(TRI, Code, VT);
  for (const TargetRegisterClass *Widest :
       {&ARM::GPRRegClass, &ARM::SPRRegClass, &ARM::DPRRegClass,
        &ARM::QPRRegClass})
    if (Widest->contains(Reg))
      Class = Widest;
  if (ST.isThumb1() && ARM::LowGPRRegClass.contains(Reg))
    Class = &ARM::LowGPRRegClass;
  return {Reg, Class};
}

// A32's doubleword accesses take an even register and the next. So do Thumb's,
// where the second is left out.
ArrayRef<MCPhysReg> ARMTargetLowering::getAsmPairs(bool NamesBoth) const {
  static constexpr MCPhysReg Firsts[] = {ARM::R2, ARM::R0, ARM::R4, ARM::R8};
  return ArrayRef(Firsts).take_front(
      ST.isThumb1() || (ST.isThumb() && NamesBoth) ? 0 : 4 - ST.isR9Reserved());
}

bool ARMTargetLowering::holdsVariable(const Function &F, MCRegister Reg,
                                      bool) const {
  return (Reg == ARM::R9 && ST.isR9Reserved()) ||
         (Reg == ARM::R8 && F.hasFnAttribute(ARM::HandlesSwiftErrors));
}

bool ARMTargetLowering::isValidAsmImmediate(StringRef Code,
                                            int64_t Value) const {
  if (ST.isThumb1())
    return StringSwitch<bool>(Code)
        .Case("I", isUInt<8>(Value))
        .Case("J", Value < 0 && Value > -256)
        .Case("K",
              !Value || uint32_t(Value) >> countr_zero(uint32_t(Value)) < 256)
        .Case("L", std::abs(Value) < 8)
        .Case("M", isShiftedUInt<8, 2>(Value))
        .Case("N", isUInt<5>(Value))
        .Case("O", isShiftedUInt<7, 2>(std::abs(Value)))
        .Case("j", isUInt<16>(Value))
        .Default(false);
  auto Fits = [&](uint32_t Bits) {
    return (ST.isThumb() ? ARM::encodeThumbImm
                         : ARM::encodeModifiedImm)(Bits) >= 0;
  };
  return StringSwitch<bool>(Code)
      .Case("I", Fits(Value))
      .Case("J", std::abs(Value) <= 4095)
      .Case("K", Fits(~Value))
      .Case("L", Fits(-Value))
      .Case("M", uint32_t(Value) <= 32 || isPowerOf2_32(Value))
      .Case("j", isUInt<16>(Value))
      .Default(false);
}

StringRef ARMTargetLowering::getAsmChoice() const {
  return ST.isThumb1() ? "movs {0}, #{1}\n\tb {2}" : "mov {0}, #{1}\n\tb {2}";
}
