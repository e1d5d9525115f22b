// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Encodes an instruction, in the short form where one fits, and its literal.

#include "MCTargetDesc/AMDGPUBaseInfo.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "llvm/ADT/APInt.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class AMDGPUMCCodeEmitter final : public MCCodeEmitter {
public:
  explicit AMDGPUMCCodeEmitter(const MCRegisterInfo &MRI) : MRI(MRI) {}

  void encodeInstruction(const MCInst &Inst, SmallVectorImpl<char> &Bytes,
                         SmallVectorImpl<MCFixup> &Fixups,
                         const MCSubtargetInfo &STI) const override;

private:
  static constexpr unsigned Literal = 255;

  uint64_t getBinaryCodeForInstr(const MCInst &, SmallVectorImpl<MCFixup> &,
                                 const MCSubtargetInfo &) const;
  uint64_t getMachineOpValue(const MCInst &, const MCOperand &Op,
                             SmallVectorImpl<MCFixup> &,
                             const MCSubtargetInfo &) const {
    return Op.isReg() ? MRI.getEncodingValue(Op.getReg()) : Op.getImm();
  }
  uint64_t encodeSource(const MCInst &Inst, unsigned Index,
                        SmallVectorImpl<MCFixup> &,
                        const MCSubtargetInfo &) const;
  static uint64_t encodeLabel(const MCInst &Inst, unsigned Index,
                              SmallVectorImpl<MCFixup> &Fixups,
                              const MCSubtargetInfo &) {
    Fixups.push_back(
        MCFixup::create(0, Inst.getOperand(Index).getExpr(), FixupBranch));
    return 0;
  }

  const MCRegisterInfo &MRI;
};

} // namespace

uint64_t AMDGPUMCCodeEmitter::encodeSource(const MCInst &Inst, unsigned Index,
                                           SmallVectorImpl<MCFixup> &,
                                           const MCSubtargetInfo &) const {
  const MCOperand &Op = Inst.getOperand(Index);
  if (Op.isReg())
    return MRI.getEncodingValue(Op.getReg());
  unsigned Bits = getSourceBits(getDesc(Inst.getOpcode()).operands()[Index]);
  auto Inline =
      Op.isImm() ? findInlineConstant(Op.getImm(), Bits) : std::nullopt;
  return Inline ? Inline->Encoding : Literal;
}

static uint32_t shorten(uint64_t Long, unsigned Opcode) {
  uint32_t Result = Long & 0xff, First = Long >> 32 & 0x1ff,
           Second = Long >> 41 & 0xff;
  if (Opcode < FirstVOP2)
    return 0x3eU << 25 | Opcode << 17 | Second << 9 | First;
  if (Opcode < FirstVOP1)
    return (Opcode - FirstVOP2) << 25 | Result << 17 | Second << 9 | First;
  return 0x3fU << 25 | Result << 17 | (Opcode - FirstVOP1) << 9 | First;
}

/// A symbol with a modifier counts from the literal; a distance is a number.
static MCFixupKind getFixupKind(const MCExpr *Expr) {
  const auto *Sum = dyn_cast<MCBinaryExpr>(Expr);
  return !Sum || Sum->getOpcode() == MCBinaryExpr::Add ? FK_PCRel_4 : FK_Data_4;
}

void AMDGPUMCCodeEmitter::encodeInstruction(const MCInst &Inst,
                                            SmallVectorImpl<char> &Bytes,
                                            SmallVectorImpl<MCFixup> &Fixups,
                                            const MCSubtargetInfo &STI) const {
  auto Write = [&](uint32_t Word) {
    support::endian::write(Bytes, Word, endianness::little);
  };
  const MCInstrDesc &Desc = getDesc(Inst.getOpcode());
  uint64_t Bits = getBinaryCodeForInstr(Inst, Fixups, STI);
  bool IsShortened = hasModifiers(Desc) && fitsShortForm(Inst, MRI);
  Write(IsShortened ? shorten(Bits, getVectorOpcode(Desc)) : Bits);
  bool IsLong = Desc.getSize() == 8 && !IsShortened;
  if (IsLong)
    Write(Bits >> 32);

  for (auto [Index, Info] : enumerate(Desc.operands())) {
    if (!isSource(Info) || encodeSource(Inst, Index, Fixups, STI) != Literal)
      continue;
    if (IsLong)
      report_fatal_error("a 64-bit encoding has no room for a literal");
    const MCOperand &Op = Inst.getOperand(Index);
    if (Op.isExpr())
      Fixups.push_back(
          MCFixup::create(4, Op.getExpr(), getFixupKind(Op.getExpr())));
    return Write(Op.isExpr() ? 0 : Op.getImm() & maxUIntN(getSourceBits(Info)));
  }
}

#include "AMDGPUGenMCCodeEmitter.inc"

MCCodeEmitter *AMDGPU::createCodeEmitter(const MCInstrInfo &,
                                         MCContext &Context) {
  return new AMDGPUMCCodeEmitter(*Context.getRegisterInfo());
}
