// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The operand encoders that the instruction descriptions name.

#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "MCTargetDesc/ARMPartExpr.h"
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
    size_t Earlier = Fixups.size();
    uint32_t Bits = getBinaryCodeForInstr(MI, Fixups, STI);
    for (MCFixup &Own : drop_begin(Fixups, Earlier))
      Own = MCFixup::create(0, Own.getValue(), Own.getKind(), MI.getLoc());
    const MCInstrDesc &Desc = Instrs.get(MI.getOpcode());
    endianness Order = STI.getTargetTriple().isLittleEndian()
                           ? endianness::little
                           : endianness::big;
    if (!isThumb(STI))
      return support::endian::write(Bytes, Bits, Order);
    if (!ARM::hasThumbEncoding(Desc)) {
      std::optional<uint32_t> Shared = ARM::toThumbSpace(Bits);
      if (!Shared)
        report_fatal_error(Instrs.getName(MI.getOpcode()) +
                           " has no Thumb encoding");
      Bits = *Shared;
    }
    // The upper halfword comes first.
    if (Desc.getSize() == 4)
      support::endian::write<uint16_t>(Bytes, Bits >> 16, Order);
    support::endian::write<uint16_t>(Bytes, Bits, Order);
  }

private:
  static bool isThumb(Subtarget &STI) {
    return STI.hasFeature(ARM::FeatureThumb);
  }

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

  uint32_t encodeModifiedImm(const MCInst &MI, unsigned Index,
                             FixupList &Fixups, Subtarget &STI) const {
    if (const MCOperand &Op = MI.getOperand(Index); Op.isExpr()) {
      const ARMPartExpr *Byte = ARMPartExpr::get(Op.getExpr());
      return Byte ? defer(Byte->Whole,
                          ARM::FixupByte0 + Byte->Part - ARMPartExpr::Byte0,
                          Fixups, STI)
                  : defer(Op.getExpr(), ARM::FixupNumber, Fixups, STI);
    }
    auto Value = uint32_t(MI.getOperand(Index).getImm());
    if (MI.getOperand(Index).getImm() >= ARM::Rotated)
      return Value;
    if (Instrs.get(MI.getOpcode()).getSize() == 2)
      return Value;
    int Field = isThumb(STI) ? ARM::encodeThumbImm(Value)
                             : ARM::encodeModifiedImm(Value);
    if (Field < 0)
      report_fatal_error("an immediate operand has no encoding");
    return Field;
  }

  /// The Thumb fixups follow those of A32, in the same order.
  static uint32_t defer(const MCExpr *Value, unsigned Kind, FixupList &Fixups,
                        Subtarget &STI) {
    if (isThumb(STI) && Kind < ARM::FixupThumbJump)
      Kind += ARM::FixupThumbJump - ARM::FixupJump;
    Fixups.push_back(MCFixup::create(0, Value, MCFixupKind(Kind)));
    return 0;
  }

  static uint32_t encodeHalfword(const MCInst &MI, unsigned Index,
                                 FixupList &Fixups, Subtarget &STI) {
    const MCOperand &Op = MI.getOperand(Index);
    if (Op.isImm())
      return Op.getImm();
    const ARMPartExpr *Half = ARMPartExpr::get(Op.getExpr());
    return defer(Half->Whole, ARM::FixupLowHalf + Half->Part, Fixups, STI);
  }

  uint32_t encodeOffset(const MCInst &MI, unsigned Index, FixupList &Fixups,
                        Subtarget &STI) const {
    const MCOperand &Op = MI.getOperand(Index);
    ARM::AddrMode Mode = ARM::getAddrMode(Instrs.get(MI.getOpcode()));
    if (MI.getOpcode() == ARM::nLDRlit)
      return defer(Op.getExpr(), ARM::FixupNarrowLiteral, Fixups, STI);
    if (Op.isExpr())
      return defer(Op.getExpr(),
                   Mode == ARM::AddrMode::VFP    ? ARM::FixupVFPLiteral
                   : Mode == ARM::AddrMode::Imm8 ? ARM::FixupShortLiteral
                                                 : ARM::FixupLiteral,
                   Fixups, STI);
    if (Op.getImm() == ARM::MinusZero)
      return 0;
    if (!ARM::isValidOffset(Mode, Op.getImm()))
      report_fatal_error("an offset is out of range");
    return (Op.getImm() >= 0) << 12 | std::abs(Op.getImm());
  }

  static uint32_t encodeJumpTarget(const MCInst &MI, unsigned Index,
                                   FixupList &Fixups, Subtarget &STI) {
    constexpr std::pair<unsigned, ARM::Fixups> Others[] = {
        {ARM::wBcc, ARM::FixupThumbCondition},
        {ARM::nB, ARM::FixupNarrowJump},
        {ARM::nBfar, ARM::FixupNarrowJump},
        {ARM::nBcc, ARM::FixupNarrowCondition},
        {ARM::CBZ, ARM::FixupZeroTest},
        {ARM::CBNZ, ARM::FixupZeroTest},
        {ARM::wBLcc, ARM::FixupThumbCall}};
    for (auto [Opcode, Kind] : Others)
      if (Opcode == MI.getOpcode())
        return defer(MI.getOperand(Index).getExpr(), Kind, Fixups, STI);
    return defer(MI.getOperand(Index).getExpr(), ARM::FixupJump, Fixups, STI);
  }

  template <bool IsEnd>
  static uint32_t encodeLoopTarget(const MCInst &MI, unsigned Index,
                                   FixupList &Fixups, Subtarget &STI) {
    return defer(MI.getOperand(Index).getExpr(),
                 IsEnd ? ARM::FixupLoopEnd : ARM::FixupLoopSkip, Fixups, STI);
  }

  static uint32_t encodeCallTarget(const MCInst &MI, unsigned Index,
                                   FixupList &Fixups, Subtarget &STI) {
    return defer(MI.getOperand(Index).getExpr(), ARM::FixupCall, Fixups, STI);
  }

  static uint32_t encodeNearLabel(const MCInst &MI, unsigned Index,
                                  FixupList &Fixups, Subtarget &STI) {
    return defer(MI.getOperand(Index).getExpr(),
                 MI.getOpcode() == ARM::nADR ? ARM::FixupNarrowLiteral
                                             : ARM::FixupAddress,
                 Fixups, STI);
  }

  static uint32_t encodeCount(const MCInst &MI, unsigned Index, FixupList &,
                              Subtarget &) {
    return MI.getOperand(Index).getImm() - 1;
  }

  static uint32_t encodeFraction(const MCInst &MI, unsigned Index, FixupList &,
                                 Subtarget &) {
    return 16 - MI.getOperand(Index).getImm();
  }

  static uint32_t encodeNegated(const MCInst &MI, unsigned Index, FixupList &,
                                Subtarget &) {
    return -MI.getOperand(Index).getImm();
  }

  template <unsigned Width>
  static uint32_t encodeSplat(const MCInst &MI, unsigned Index, FixupList &,
                              Subtarget &) {
    return ARM::encodeSplat(MI.getOperand(Index).getImm(), Width);
  }

  static uint32_t encodeAlignment(const MCInst &MI, unsigned Index, FixupList &,
                                  Subtarget &) {
    return bit_width(uint64_t(MI.getOperand(Index).getImm() / 64));
  }

  static uint32_t encodeFieldEnd(const MCInst &MI, unsigned Index, FixupList &,
                                 Subtarget &) {
    return MI.getOperand(Index - 1).getImm() + MI.getOperand(Index).getImm() -
           1;
  }

  uint32_t encodeSingleList(const MCInst &MI, unsigned Index, FixupList &,
                            Subtarget &) const {
    unsigned First = Registers.getEncodingValue(MI.getOperand(Index).getReg());
    return (First & 1) << 12 | First >> 1 << 8 | (MI.getNumOperands() - Index);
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
