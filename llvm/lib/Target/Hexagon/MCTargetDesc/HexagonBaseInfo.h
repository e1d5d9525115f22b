// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The generated names, and the facts that every layer of the target needs.

#ifndef LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONBASEINFO_H
#define LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONBASEINFO_H

#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInstrDesc.h"

#define GET_REGINFO_ENUM
#include "HexagonGenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#include "HexagonGenInstrInfo.inc"
#define GET_SUBTARGETINFO_ENUM
#include "HexagonGenSubtargetInfo.inc"

namespace llvm::Hexagon {

constexpr MCPhysReg SP = R29, FP = R30, LR = R31, UGP = C10, VTMP = V32;
/// Never allocated, so that any late expansion can use it.
constexpr MCPhysReg Scratch = R28;

// HexagonInstrFormats.td explains these.
inline unsigned getSlots(const MCInstrDesc &Desc) { return Desc.TSFlags & 15; }
inline bool isSolo(const MCInstrDesc &Desc) { return Desc.TSFlags & 16; }
inline bool isSoleStore(const MCInstrDesc &Desc) { return Desc.TSFlags & 32; }
inline bool isNewValue(const MCInstrDesc &Desc) { return Desc.TSFlags & 64; }
inline bool hasOffset(const MCInstrDesc &Desc) { return Desc.TSFlags & 128; }
inline unsigned getUnits(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 8 & 15;
}
inline unsigned countUnits(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 12 & 7;
}
inline bool wasDouble(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 15 & 1;
}
inline bool needsIEEE(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 16 & 1;
}
inline bool needsAudio(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 17 & 1;
}
inline bool isVector(const MCInstrDesc &Desc) { return getUnits(Desc); }
inline bool changesFlow(const MCInstrDesc &Desc) {
  return Desc.isBranch() || Desc.isCall() || Desc.isReturn();
}

/// An extended value is split: its upper 26 bits go in the extender, and the
/// other six in the instruction's field, of whatever width.
enum Fixups {
  FixupBranch7 = FirstTargetFixupKind,
  FixupBranch9,
  FixupBranch15,
  FixupBranch22,
  FixupBranchLow7,
  FixupBranchLow9,
  FixupBranchLow15,
  FixupBranchLow22,
  FixupRelativeHigh,
  FixupRelativeLow,
  FixupHigh,
  FixupLow6,
  FixupLow16 = FixupLow6 + 10,
  /// An offset from gp in each scale, and the halves of an address.
  FixupSmall0,
  FixupHighHalf = FixupSmall0 + 4,
  FixupLowHalf,
  FixupsEnd
};

/// The fields of the four kinds of branch, in the order of their fixups.
constexpr uint32_t BranchFields[] = {0x00001f18, 0x003000fe, 0x00df20fe,
                                     0x01ff3ffe};
constexpr uint32_t ExtenderField = 0x0fff3fff;
constexpr unsigned LowBits = 6;

/// Two bits of each word say where it stands in its packet.
enum ParseBits : uint32_t {
  ParseDuplex = 0x0000,
  ParseMore = 0x4000,
  ParseLoopEnd = 0x8000,
  ParseLast = 0xc000,
  ParseField = 0xc000
};

} // namespace llvm::Hexagon

#endif
