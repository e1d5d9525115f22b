// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes fixup values into instructions. Relocations keep their addend there
// too.

#include "ARMBaseInfo.h"
#include "ARMMCTargetDesc.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCFixupKindInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace {

class ARMAsmBackend : public MCAsmBackend {
public:
  ARMAsmBackend() : MCAsmBackend(endianness::little) {}

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return ARM::createObjectWriter();
  }
  unsigned getNumFixupKinds() const override {
    return ARM::FixupsEnd - FirstTargetFixupKind;
  }
  const MCFixupKindInfo &getFixupKindInfo(MCFixupKind Kind) const override;
  void applyFixup(const MCAssembler &Asm, const MCFixup &Fixup,
                  const MCValue &Target, MutableArrayRef<char> Data,
                  uint64_t Value, bool IsResolved,
                  const MCSubtargetInfo *) const override;
  bool writeNopData(raw_ostream &OS, uint64_t Count,
                    const MCSubtargetInfo *) const override;
};

} // namespace

const MCFixupKindInfo &ARMAsmBackend::getFixupKindInfo(MCFixupKind Kind) const {
  constexpr unsigned PCRel = MCFixupKindInfo::FKF_IsPCRel;
  static constexpr MCFixupKindInfo Infos[] = {
      {"jump", 0, 24, PCRel},    {"call", 0, 24, PCRel},
      {"low_half", 0, 20, 0},    {"high_half", 0, 20, 0},
      {"literal", 0, 24, PCRel}, {"vfp_literal", 0, 24, PCRel}};
  return Kind < FirstTargetFixupKind ? MCAsmBackend::getFixupKindInfo(Kind)
                                     : Infos[Kind - FirstTargetFixupKind];
}

/// The bits that \p Value sets, if it is in range.
static std::optional<uint64_t> encode(unsigned Kind, int64_t Value,
                                      bool IsResolved) {
  int64_t Distance = Value - ARM::PCAhead;
  switch (Kind) {
  case ARM::FixupJump:
  case ARM::FixupCall:
    if (!isShiftedInt<24, 2>(Distance))
      return std::nullopt;
    return Distance >> 2 & 0xffffff;
  case ARM::FixupLowHalf:
  case ARM::FixupHighHalf:
    // Both relocations hold the whole addend, in 16 signed bits.
    if (!IsResolved && !isInt<16>(Value))
      return std::nullopt;
    if (IsResolved && Kind == ARM::FixupHighHalf)
      Value >>= 16;
    return (Value & 0xf000) << 4 | (Value & 0xfff);
  case ARM::FixupLiteral:
  case ARM::FixupVFPLiteral: {
    bool IsVFP = Kind == ARM::FixupVFPLiteral;
    if (!ARM::isValidOffset(IsVFP ? ARM::AddrMode::VFP : ARM::AddrMode::Imm12,
                            Distance))
      return std::nullopt;
    return (Distance >= 0) << 23 | std::abs(Distance) >> (IsVFP ? 2 : 0);
  }
  default:
    return Value;
  }
}

void ARMAsmBackend::applyFixup(const MCAssembler &Asm, const MCFixup &Fixup,
                               const MCValue &Target,
                               MutableArrayRef<char> Data, uint64_t Value,
                               bool IsResolved, const MCSubtargetInfo *) const {
  const MCFixupKindInfo &Info = getFixupKindInfo(Fixup.getKind());
  std::optional<uint64_t> Bits =
      encode(Fixup.getKind(), int64_t(Value), IsResolved);
  if (!Bits)
    return Asm.getContext().reportError(Fixup.getLoc(),
                                        Twine("the target of a ") + Info.Name +
                                            " is out of range");
  for (unsigned I = 0; I * 8 < Info.TargetSize; ++I)
    Data[Fixup.getOffset() + I] |= char(*Bits >> I * 8);
}

bool ARMAsmBackend::writeNopData(raw_ostream &OS, uint64_t Count,
                                 const MCSubtargetInfo *) const {
  constexpr uint32_t Nop = 0xe320f000;
  OS.write_zeros(Count % 4);
  for (uint64_t I = 0; I != Count / 4; ++I)
    support::endian::write(OS, Nop, Endian);
  return true;
}

MCAsmBackend *ARM::createAsmBackend(const Target &, const MCSubtargetInfo &,
                                    const MCRegisterInfo &,
                                    const MCTargetOptions &) {
  return new ARMAsmBackend();
}
