// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Facts about the instruction set that both the code generator and the MC layer
// need.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMBASEINFO_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMBASEINFO_H

#include "llvm/ADT/bit.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInstrDesc.h"
#include <cstdint>
#include <cstdlib>

#define GET_REGINFO_ENUM
#include "ARMGenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#include "ARMGenInstrInfo.inc"
#define GET_SUBTARGETINFO_ENUM
#include "ARMGenSubtargetInfo.inc"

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

enum ShiftKind : uint8_t { LSL, LSR, ASR, ROR };

/// How far the program counter reads ahead of an instruction.
constexpr int PCAhead = 8;

/// The 12-bit field for \p Value, or -1 if it is not eight bits rotated by an
/// even amount.
inline int encodeModifiedImm(uint32_t Value) {
  for (int Rotation = 0; Rotation != 16; ++Rotation)
    if (uint32_t Byte = rotl(Value, 2 * Rotation); Byte < 256)
      return Rotation << 8 | int(Byte);
  return -1;
}

inline bool isModifiedImm(uint32_t Value) {
  return encodeModifiedImm(Value) >= 0;
}

/// Keep in step with ARMInstrFormats.td.
enum class AddrMode : uint8_t { None, Imm12, Imm8, VFP };

inline AddrMode getAddrMode(const MCInstrDesc &Desc) {
  return AddrMode(Desc.TSFlags & 3);
}

/// The part of \p Offset that an instruction of this mode can hold.
inline int64_t getFoldableOffset(AddrMode Mode, int64_t Offset) {
  constexpr int64_t Masks[] = {0, 0xfff, 0xff, 0x3fc};
  int64_t Magnitude = std::abs(Offset) & Masks[size_t(Mode)];
  return Offset < 0 ? -Magnitude : Magnitude;
}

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
  FixupsEnd
};

} // namespace llvm::ARM

#endif
