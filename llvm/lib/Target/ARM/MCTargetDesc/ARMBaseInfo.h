// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Facts about the instruction set that both the code generator and the MC layer
// need.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMBASEINFO_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMBASEINFO_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/bit.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInstrDesc.h"
#include <cmath>
#include <cstdint>
#include <cstdlib>

#define GET_REGINFO_ENUM
#include "ARMGenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#include "ARMGenInstrInfo.inc"
#define GET_SUBTARGETINFO_ENUM
#include "ARMGenSubtargetInfo.inc"

namespace llvm {
class MCInst;
} // namespace llvm

namespace llvm::ARM {

enum CondCode : uint8_t {
  EQ,
  NE,
  HS,
  LO,
  MI,
  PL,
  VS,
  VC,
  HI,
  LS,
  GE,
  LT,
  GT,
  LE,
  AL
};

inline CondCode invert(CondCode Code) { return CondCode(Code ^ 1); }

inline const char *getConditionName(unsigned Code) {
  constexpr const char *Names[] = {"eq", "ne", "hs", "lo", "mi",
                                   "pl", "vs", "vc", "hi", "ls",
                                   "ge", "lt", "gt", "le", ""};
  return Names[Code];
}

/// vmov's eight bits: a sign, three of exponent and four of fraction.
inline double decodeFloatImm(int Bits) {
  return std::ldexp(16 + (Bits & 15), ((Bits >> 4 & 7) ^ 4) - 7) *
         (Bits & 0x80 ? -1 : 1);
}

inline bool isLow(MCRegister Reg) {
  static_assert(R0 + 7 == R7);
  return Reg >= R0 && Reg <= R7;
}

enum ShiftKind : uint8_t { LSL, LSR, ASR, ROR };

/// How far the program counter reads ahead of an instruction.
inline int getPCAhead(bool IsThumb) { return IsThumb ? 4 : 8; }

/// A32's 12-bit field for \p Value, or -1 if it is not eight bits rotated by an
/// even amount.
inline int encodeModifiedImm(uint32_t Value) {
  for (int Rotation = 0; Rotation != 16; ++Rotation)
    if (uint32_t Byte = rotl(Value, 2 * Rotation); Byte < 256)
      return Rotation << 8 | int(Byte);
  return -1;
}

/// Thumb's field, or -1 if \p Value is neither a byte moved left nor one that
/// repeats.
inline int encodeThumbImm(uint32_t Value) {
  constexpr uint32_t Repeats[] = {1, 0x00010001, 0x01000100, 0x01010101};
  for (int Kind = 0; Kind != 4; ++Kind)
    if (Value % Repeats[Kind] == 0 && Value / Repeats[Kind] < 256)
      return Kind << 8 | int(Value / Repeats[Kind]);
  int Rotation = countl_zero(Value) + 8;
  uint32_t Byte = rotl(Value, Rotation);
  return Byte < 256 ? Rotation << 7 | int(Byte & 0x7f) : -1;
}

inline uint32_t decodeThumbImm(unsigned Field) {
  constexpr uint32_t Repeats[] = {1, 0x00010001, 0x01000100, 0x01010101};
  return Field < 0x400 ? (Field & 0xff) * Repeats[Field >> 8]
                       : rotr(0x80 | (Field & 0x7f), int(Field >> 7));
}

/// The lane of \p Width bits that a vector move's cmode and eight bits stand
/// for.
uint64_t decodeSplat(unsigned Field, unsigned Width);
/// The field for such a lane, or -1.
int encodeSplat(uint64_t Value, unsigned Width);

/// Whether both instruction sets have \p Value, so that patterns need not ask
/// which one they serve.
inline bool isModifiedImm(uint32_t Value) {
  return !Value || Value >> (countr_zero(Value) & ~1) < 256;
}

inline bool hasThumbEncoding(const MCInstrDesc &Desc) {
  return Desc.TSFlags & 8;
}

inline bool isNEON(const MCInstrDesc &Desc) { return Desc.TSFlags & 16; }

/// Whether the encoding means something else before ARMv8.1-M.
inline bool isMainline(const MCInstrDesc &Desc) { return Desc.TSFlags & 4; }

/// Whether a VPT block can cover it. Its last two operands are then a BeatCode
/// and the predicate.
inline bool isBeatwise(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 12 & 1;
}
enum BeatCode : uint8_t { Uncovered = AL, Then, Else };
/// ARMBeatFormats.td explains these two.
inline unsigned getSpanBytes(const MCInstrDesc &Desc) {
  return 1U << (Desc.TSFlags >> 9 & 7);
}
inline bool ignoresZeros(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 13 & 1;
}

/// Its last operand is then the block's mask.
inline bool opensBeatBlock(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 14 & 1;
}

/// The place of an assembler or a disassembler in a VPT block.
class BeatBlock {
public:
  bool isOpen() const { return Mask; }
  void open(unsigned NewMask) { Mask = NewMask, Next = Then; }
  /// The code of the next instruction, which is then past.
  BeatCode advance() {
    BeatCode Code = Mask ? Next : Uncovered;
    Next = (Next == Then) == !(Mask & 8) ? Then : Else;
    Mask = Mask << 1 & 15;
    return Code;
  }

private:
  unsigned Mask = 0;
  BeatCode Next = Then;
};

/// Coprocessor and NEON instructions have no twins: Thumb changes their top
/// bits.
std::optional<uint32_t> toThumbSpace(uint32_t Word);
std::optional<uint32_t> fromThumbSpace(uint32_t Word);

/// In most fields of a wide twin, 15 stands for some other instruction.
bool takesPCInThumb(const MCInstrDesc &Desc, StringRef Field);

/// The state of an IT block, one instruction later.
inline unsigned advanceITState(unsigned State) {
  return State & 7 ? (State & 0xe0) | (State << 1 & 0x1f) : 0;
}

/// Calls \p Visit with the type and the name of each operand in a table's row.
void forEachOperand(StringRef Types, StringRef Names,
                    function_ref<void(StringRef, StringRef)> Visit);

/// What a spelling says of the form: `.w`, or that the first source is left
/// out.
enum class ThumbWish : uint8_t { None, Wide, InPlace };

/// The opcode that stands for \p Inst in Thumb code.
unsigned findThumbForm(const MCInst &Inst, const MCInstrDesc &Desc,
                       ThumbWish Wish = ThumbWish::None);

/// The smallest twin of an instruction, or itself if it has none.
unsigned getFirstTwin(unsigned Opcode);

/// Keep in step with ARMInstrFormats.td. Thumb replaces Imm12 and Imm8. The
/// last four are Thumb-1's, which only add.
enum class AddrMode : uint8_t {
  None,
  Imm12,
  Imm8,
  VFP,
  Half,
  Bytes,
  Halfwords,
  Words,
  Doublewords,
  Thumb,
  LowByte,
  LowHalf,
  LowWord,
  LowSlot
};

inline AddrMode getAddrMode(const MCInstrDesc &Desc) {
  return AddrMode(Desc.TSFlags >> 5 & 15);
}

/// The part of \p Offset that an instruction of this mode can hold.
inline int64_t getFoldableOffset(AddrMode Mode, int64_t Offset) {
  constexpr int64_t Masks[] = {0,     0xfff, 0xff,  0x3fc, 0x1fe, 0x7f, 0xfe,
                               0x1fc, 0x3f8, 0xfff, 0x1f,  0x3e,  0x7c, 0x3fc};
  if (Mode >= AddrMode::Thumb && Offset < 0)
    Mode = Mode == AddrMode::Thumb ? AddrMode::Imm8 : AddrMode::None;
  int64_t Magnitude = std::abs(Offset) & Masks[size_t(Mode)];
  return Offset < 0 ? -Magnitude : Magnitude;
}

/// People may write these two: an offset of #-0, and in the bits below this, a
/// byte and the rotation that is to move it.
constexpr int64_t MinusZero = -(int64_t(1) << 40), Rotated = int64_t(1) << 40;

inline bool isValidOffset(AddrMode Mode, int64_t Offset) {
  return getFoldableOffset(Mode, Offset) == Offset;
}

enum Fixups : uint16_t {
  FixupJump = FirstTargetFixupKind,
  FixupCall,
  FixupLowHalf,
  FixupHighHalf,
  FixupLiteral,
  FixupVFPLiteral,
  FixupAddress,
  FixupNumber,
  FixupShortLiteral,
  FixupThumbJump,
  FixupThumbCall,
  FixupThumbLowHalf,
  FixupThumbHighHalf,
  FixupThumbLiteral,
  FixupThumbVFPLiteral,
  FixupThumbAddress,
  FixupThumbNumber,
  FixupThumbShortLiteral,
  FixupThumbCondition,
  FixupNarrowJump,
  FixupNarrowCondition,
  FixupZeroTest,
  FixupNarrowLiteral,
  FixupLoopSkip,
  FixupLoopEnd,
  /// Each byte of an address, from the lowest.
  FixupByte0,
  FixupByte1,
  FixupByte2,
  FixupByte3,
  FixupsEnd
};

} // namespace llvm::ARM

#endif
