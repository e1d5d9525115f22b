// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The encodings are those of the EHABI's "frame unwinding instructions".

#include "MCTargetDesc/ARMUnwindProgram.h"
#include "llvm/Support/ARMEHABI.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::ARM::EHABI;

void ARMUnwindProgram::prepend(std::initializer_list<uint8_t> Bytes) {
  Program.insert(Program.begin(), Bytes);
}

void ARMUnwindProgram::adjustStack(int64_t Bytes) {
  constexpr int64_t ShortReach = 0x100, LongBias = 0x204;
  if (Bytes >= LongBias) {
    uint8_t Long[16] = {UNWIND_OPCODE_INC_VSP_ULEB128};
    unsigned Size = encodeULEB128((Bytes - LongBias) / 4, Long + 1);
    Program.insert(Program.begin(), Long, Long + 1 + Size);
    return;
  }
  uint8_t Opcode = Bytes < 0 ? UNWIND_OPCODE_DEC_VSP : UNWIND_OPCODE_INC_VSP;
  for (int64_t Left = std::abs(Bytes); Left > 0; Left -= ShortReach)
    prepend({uint8_t(Opcode | (std::min(Left, ShortReach) / 4 - 1))});
}

void ARMUnwindProgram::beginSave(int64_t Bytes) {
  adjustStack(Unrecorded);
  SaveDepth += Unrecorded + Bytes;
  Unrecorded = 0;
}

void ARMUnwindProgram::saveCore(uint16_t Mask) {
  beginSave(4 * int64_t(popcount(Mask)));
  constexpr unsigned LinkBit = 1 << 14;
  unsigned Run = (Mask & ~LinkBit) >> 4;
  if (isMask_32(Run) && Run <= 0xff)
    prepend({uint8_t((Mask & LinkBit ? UNWIND_OPCODE_POP_REG_RANGE_R4_R14
                                     : UNWIND_OPCODE_POP_REG_RANGE_R4) |
                     (popcount(Run) - 1))});
  else if (Mask >> 4)
    prepend({uint8_t(UNWIND_OPCODE_POP_REG_MASK_R4 >> 8 | Mask >> 12),
             uint8_t(Mask >> 4)});
  if (Mask & 15)
    prepend({uint8_t(UNWIND_OPCODE_POP_REG_MASK >> 8), uint8_t(Mask & 15)});
}

void ARMUnwindProgram::saveSignature() {
  beginSave(4);
  prepend({UNWIND_OPCODE_POP_RA_AUTH_CODE});
}

void ARMUnwindProgram::saveDoubles(unsigned First, unsigned Count) {
  beginSave(8 * int64_t(Count));
  // Each bank of 16 has an instruction of its own.
  unsigned End = First + Count, Middle = std::clamp(16U, First, End);
  if (Middle != End)
    prepend({uint8_t(UNWIND_OPCODE_POP_VFP_REG_RANGE_FSTMFDD_D16 >> 8),
             uint8_t((Middle - 16) << 4 | (End - Middle - 1))});
  if (Middle != First)
    prepend({uint8_t(UNWIND_OPCODE_POP_VFP_REG_RANGE_FSTMFDD >> 8),
             uint8_t(First << 4 | (Middle - First - 1))});
}

void ARMUnwindProgram::addRaw(int64_t Bytes, ArrayRef<uint8_t> Undo) {
  beginSave(Bytes);
  Program.insert(Program.begin(), Undo.begin(), Undo.end());
}

void ARMUnwindProgram::setFramePointer(unsigned Reg, int64_t AboveSP) {
  FramePointer = Reg;
  FrameDepth = SaveDepth + Unrecorded - AboveSP;
}

SmallVector<uint8_t, 16> ARMUnwindProgram::finish() {
  adjustStack(FramePointer ? FrameDepth - SaveDepth : Unrecorded);
  if (FramePointer)
    prepend({uint8_t(UNWIND_OPCODE_SET_VSP | *FramePointer)});
  return Program;
}
