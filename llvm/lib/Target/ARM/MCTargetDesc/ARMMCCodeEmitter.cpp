// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The operand encoders that the instruction descriptions name.

#include "ARMBaseInfo.h"
#include "ARMHalfExpr.h"
#include "ARMMCTargetDesc.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace {

class ARMMCCodeEmitter : public MCCodeEmitter {
public:
  ARMMCCodeEmitter(const MCInstrInfo &Instrs, const MCRegisterInfo &Registers)
      : Instrs(Instrs), Registers(Registers) {}

  using FixupList = SmallVectorImpl<MCFixup>;
  using Subtarget = const MCSubtargetInfo;

  void encodeInstruction(const MCInst &MI, SmallVectorImpl<char> &Bytes,
                         FixupList &Fixups, Subtarget &STI) const override {
    support::endian::write<uint32_t>(
        Bytes, getBinaryCodeForInstr(MI, Fixups, STI), endianness::little);
  }

private:
  // Generated.
  uint64_t getBinaryCodeForInstr(const MCInst &MI, FixupList &Fixups,
                                 Subtarget &STI) const;

  uint32_t getMachineOpValue(const MCInst &, const MCOperand &Op, FixupList &,
                             Subtarget &) const {
    return Op.isReg() ? Registers.getEncodingValue(Op.getReg()) : Op.getImm();
  }

  static uint32_t encodeFlagsBit(const MCInst &MI, unsigned Index, FixupList &,
                                 Subtarget &) {
    return MI.getOperand(Index).getReg() == ARM::CPSR;
  }

  static uint32_t encodeModifiedImm(const MCInst &MI, unsigned Index,
                                    FixupList &, Subtarget &) {
    int Field = ARM::encodeModifiedImm(MI.getOperand(Index).getImm());
    if (Field < 0)
      report_fatal_error("an immediate operand has no encoding");
    return Field;
  }

  static uint32_t defer(const MCExpr *Value, ARM::Fixups Kind,
                        FixupList &Fixups) {
    Fixups.push_back(MCFixup::create(0, Value, MCFixupKind(Kind)));
    return 0;
  }

  static uint32_t encodeHalfword(const MCInst &MI, unsigned Index,
                                 FixupList &Fixups, Subtarget &) {
    const MCOperand &Op = MI.getOperand(Index);
    if (Op.isImm())
      return Op.getImm();
    const auto *Half = static_cast<const ARMHalfExpr *>(Op.getExpr());
    return defer(Half->Whole,
                 Half->IsUpper ? ARM::FixupHighHalf : ARM::FixupLowHalf,
                 Fixups);
  }

  uint32_t encodeOffset(const MCInst &MI, unsigned Index, FixupList &Fixups,
                        Subtarget &) const {
    const MCOperand &Op = MI.getOperand(Index);
    ARM::AddrMode Mode = ARM::getAddrMode(Instrs.get(MI.getOpcode()));
    if (Op.isExpr())
      return defer(Op.getExpr(),
                   Mode == ARM::AddrMode::VFP ? ARM::FixupVFPLiteral
                                              : ARM::FixupLiteral,
                   Fixups);
    if (!ARM::isValidOffset(Mode, Op.getImm()))
      report_fatal_error("an offset is out of range");
    return (Op.getImm() >= 0) << 12 | std::abs(Op.getImm());
  }

  static uint32_t encodeJumpTarget(const MCInst &MI, unsigned Index,
                                   FixupList &Fixups, Subtarget &) {
    return defer(MI.getOperand(Index).getExpr(), ARM::FixupJump, Fixups);
  }

  static uint32_t encodeCallTarget(const MCInst &MI, unsigned Index,
                                   FixupList &Fixups, Subtarget &) {
    return defer(MI.getOperand(Index).getExpr(), ARM::FixupCall, Fixups);
  }

  uint32_t encodeCoreList(const MCInst &MI, unsigned Index, FixupList &,
                          Subtarget &) const {
    uint32_t Mask = 0;
    for (const MCOperand &Op : drop_begin(MI, Index))
      Mask |= 1U << Registers.getEncodingValue(Op.getReg());
    return Mask;
  }

  uint32_t encodeDoubleList(const MCInst &MI, unsigned Index, FixupList &,
                            Subtarget &) const {
    return Registers.getEncodingValue(MI.getOperand(Index).getReg()) << 8 |
           2 * (MI.getNumOperands() - Index);
  }

  const MCInstrInfo &Instrs;
  const MCRegisterInfo &Registers;
};

} // namespace

#include "ARMGenMCCodeEmitter.inc"

MCCodeEmitter *ARM::createCodeEmitter(const MCInstrInfo &Instrs,
                                      MCContext &Context) {
  return new ARMMCCodeEmitter(Instrs, *Context.getRegisterInfo());
}
