// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The facts about instructions and operands that CodeGen and MC share.

#ifndef LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUBASEINFO_H
#define LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUBASEINFO_H

#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInstrDesc.h"
#include <optional>

namespace llvm {
class MCInst;
class MCRegisterInfo;
} // namespace llvm

namespace llvm::AMDGPU {

/// The operands that are a register or a constant.
enum OperandType : uint8_t {
  OPERAND_B32 = MCOI::OPERAND_FIRST_TARGET,
  OPERAND_B64,
  OPERAND_F16,
  OPERAND_F32,
  OPERAND_F64
};

} // namespace llvm::AMDGPU

#define GET_REGINFO_ENUM
#include "AMDGPUGenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#include "AMDGPUGenInstrInfo.inc"
#define GET_SUBTARGETINFO_ENUM
#include "AMDGPUGenSubtargetInfo.inc"

namespace llvm::AMDGPU {

constexpr unsigned WaveSize = 64, WaveSizeLog2 = 6;
/// The encoding of v0, and the number of encodings.
constexpr unsigned FirstVector = 256, RegisterNumbers = 512;

enum Unit : uint8_t {
  NoUnit,
  ScalarALU,
  VectorALU,
  ScalarMemory,
  VectorMemory,
  FlatMemory,
  LocalMemory
};

/// AMDGPUInstrFormats.td says what these mean.
enum Trait : uint8_t {
  Divergent = 1 << 3,
  NoMagnitudes = 1 << 4,
  TakesTurns = 1 << 5,
  IsDot = 1 << 6
};

/// Bits of a vector instruction's last operand. The first two move left by the
/// number of the source.
enum Modifier : uint8_t { Negate = 1, Magnitude = 1 << 3, Clamp = 1 << 6 };

enum CachePolicy : uint8_t { GLC = 1, SLC = 2 };

/// The bits above an image instruction's four channels.
enum ImageOption : uint16_t {
  ImageUnnormalized = 1 << 4,
  ImageGLC = 1 << 5,
  ImageIsArray = 1 << 6,
  ImageSLC = 1 << 7,
  ImageHalves = 1 << 8
};

/// Where the opcodes of each short encoding lie among those of the long one.
enum VectorOpcodes : uint16_t {
  FirstVOP2 = 0x100,
  FirstVOP1 = 0x140,
  FirstLongOnly = 0x1c0,
  NoVectorOpcode = 0x3ff
};

const MCInstrDesc &getDesc(unsigned Opcode);

inline Unit getUnit(const MCInstrDesc &Desc) { return Unit(Desc.TSFlags & 7); }
inline bool has(const MCInstrDesc &Desc, Trait T) { return Desc.TSFlags & T; }
inline unsigned getVectorOpcode(const MCInstrDesc &Desc) {
  return Desc.TSFlags >> 8 & NoVectorOpcode;
}
inline bool hasModifiers(const MCInstrDesc &Desc) {
  return getUnit(Desc) == VectorALU && getVectorOpcode(Desc) != NoVectorOpcode;
}

inline bool isSource(const MCOperandInfo &Info) {
  return Info.OperandType >= OPERAND_B32;
}
inline bool isFloatSource(const MCOperandInfo &Info) {
  return Info.OperandType >= OPERAND_F16;
}
unsigned getSourceBits(const MCOperandInfo &Info);

/// A constant that a source's own field can name.
struct InlineConstant {
  unsigned Encoding;
  /// Empty for an integer.
  StringRef Text;
};

std::optional<InlineConstant> findInlineConstant(int64_t Value, unsigned Bits);

/// Whether a vector instruction takes the 32-bit encoding.
bool fitsShortForm(const MCInst &Inst, const MCRegisterInfo &MRI);

/// How many accesses of each kind s_waitcnt leaves under way.
struct Counts {
  static constexpr unsigned AnyVector = 63, AnyExport = 7, AnyLocal = 15;

  static Counts decode(unsigned Bits) {
    return {(Bits & 15) | (Bits >> 14 & 3) << 4, Bits >> 4 & 7, Bits >> 8 & 15};
  }
  unsigned encode() const {
    return (Vector & 15) | Export << 4 | Local << 8 | (Vector >> 4) << 14;
  }

  unsigned Vector = AnyVector, Export = AnyExport, Local = AnyLocal;
};

} // namespace llvm::AMDGPU

#endif
