// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Encodings that the assembler, the disassembler and the code generator share.

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

uint64_t ARM::decodeSplat(unsigned Field, unsigned Width) {
  uint64_t Byte = Field & 0xff, Mode = Field >> 8, Mask = 0;
  if (Width != 64)
    return Mode >= 12 ? ((Byte + 1) << 8 * (Mode - 11)) - 1
                      : Byte << 4 * (Mode & 6);
  for (unsigned Bit = 0; Bit != 8; ++Bit)
    Mask |= (Byte >> Bit & 1) * 0xff << 8 * Bit;
  return Mask;
}

int ARM::encodeSplat(uint64_t Value, unsigned Width) {
  for (unsigned Mode : {0, 2, 4, 6, 12, 13}) {
    // Only a word can have ones below its byte.
    if (Mode >= 12 && Width != 32)
      break;
    unsigned Field = Mode << 8;
    for (unsigned Bit = 1; Bit != 256; Bit <<= 1)
      if (Value & (decodeSplat(Field | Bit, Width) ^ decodeSplat(Field, Width)))
        Field |= Bit;
    if (decodeSplat(Field, Width) == Value && isUIntN(Width, Value))
      return int(Field);
  }
  return -1;
}

// NEON's top bytes in A32 and in Thumb.
static constexpr std::pair<uint32_t, uint32_t> Spaces[] = {
    {0xf2, 0xef}, {0xf3, 0xff}, {0xf4, 0xf9}};

std::optional<uint32_t> ARM::toThumbSpace(uint32_t Word) {
  for (auto [A32, Thumb] : Spaces)
    if (Word >> 24 == A32)
      return Thumb << 24 | (Word & 0xffffff);
  if ((Word >> 26 & 3) != 3)
    return std::nullopt;
  return Word >> 28 > AL ? Word : uint32_t(AL) << 28 | (Word & 0xfffffff);
}

std::optional<uint32_t> ARM::fromThumbSpace(uint32_t Word) {
  // Signed loads share a top byte with NEON's accesses.
  for (auto [A32, Thumb] : Spaces)
    if (Word >> 24 == Thumb && (Thumb != 0xf9 || !(Word >> 20 & 1)))
      return A32 << 24 | (Word & 0xffffff);
  return (Word >> 26 | 4) == 0x3f ? std::optional(Word) : std::nullopt;
}

bool ARM::takesPCInThumb(const MCInstrDesc &Desc, StringRef Field) {
  unsigned Opcode = Desc.getOpcode();
  if (Field == "Rt")
    return is_contained({wLDRi, wLDRbelow, wLDRr, wLDR_PRE, wLDR_POST, wLDRlit},
                        Opcode);
  return Desc.getSize() == 2 ||
         (Field == "Rn" &&
          (getAddrMode(Desc) == AddrMode::Imm12 ||
           is_contained({wLDRD, TBB, TBH, ADDW, SUBW}, Opcode)));
}

void ARM::forEachOperand(StringRef Types, StringRef Names,
                         function_ref<void(StringRef, StringRef)> Visit) {
  for (; !Types.empty();
       Types = Types.split(' ').second, Names = Names.split(' ').second)
    Visit(Types.split(' ').first, Names.split(' ').first);
}
