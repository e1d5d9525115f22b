// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes fixup values into instructions. Relocations keep their addend there
// too.

#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/ISelCommon/MC/AssemblerLimits.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCFixupKindInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

/// The form of an instruction whose label lies far away.
static unsigned widen(unsigned Opcode) {
  constexpr std::pair<unsigned, unsigned> Forms[] = {
      {ARM::nB, ARM::wB},
      {ARM::nBcc, ARM::wBcc},
      {ARM::nBfar, ARM::wBfar},
      {ARM::nLDRlit, ARM::wLDRlit},
      {ARM::nADR, ARM::wADR}};
  for (auto [Narrow, Wide] : Forms)
    if (Opcode == Narrow)
      return Wide;
  return Opcode;
}

namespace {

class ARMAsmBackend : public MCAsmBackend {
public:
  explicit ARMAsmBackend(const Triple &TT)
      : MCAsmBackend(TT.isLittleEndian() ? endianness::little
                                         : endianness::big),
        TT(TT) {}

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return ARM::createObjectWriter(TT);
  }
  unsigned getNumFixupKinds() const override {
    return ARM::FixupsEnd - FirstTargetFixupKind;
  }
  const MCFixupKindInfo &getFixupKindInfo(MCFixupKind Kind) const override;
  std::optional<MCFixupKind> getFixupKind(StringRef Name) const override;
  void applyFixup(const MCAssembler &Asm, const MCFixup &Fixup,
                  const MCValue &Target, MutableArrayRef<char> Data,
                  uint64_t Value, bool IsResolved,
                  const MCSubtargetInfo *) const override;
  bool shouldForceRelocation(const MCAssembler &Asm, const MCFixup &Fixup,
                             const MCValue &Target,
                             const MCSubtargetInfo *) override;
  bool mayNeedRelaxation(const MCInst &Inst,
                         const MCSubtargetInfo &STI) const override {
    return widen(Inst.getOpcode()) != Inst.getOpcode() &&
           (STI.hasFeature(ARM::FeatureV6T2) ||
            (STI.hasFeature(ARM::FeatureV8M) && Inst.getOpcode() == ARM::nB));
  }
  bool fixupNeedsRelaxationAdvanced(const MCAssembler &Asm,
                                    const MCFixup &Fixup, bool IsResolved,
                                    uint64_t Value, const MCRelaxableFragment *,
                                    bool) const override;
  void relaxInstruction(MCInst &Inst, const MCSubtargetInfo &) const override {
    Inst.setOpcode(widen(Inst.getOpcode()));
  }
  void finishLayout(const MCAssembler &Asm) const override {
    isel::refuseHugeSections(Asm);
  }
  bool writeNopData(raw_ostream &OS, uint64_t Count,
                    const MCSubtargetInfo *STI) const override;

private:
  void reportRange(const MCAssembler &Asm, const MCFixup &Fixup,
                   const MCValue &Target) const;

  const Triple TT;
  mutable const MCSymbol *Reported = nullptr;
};

} // namespace

const MCFixupKindInfo &ARMAsmBackend::getFixupKindInfo(MCFixupKind Kind) const {
  constexpr unsigned PCRel = MCFixupKindInfo::FKF_IsPCRel,
                     FromWord =
                         PCRel | MCFixupKindInfo::FKF_IsAlignedDownTo32Bits;
  static constexpr MCFixupKindInfo Infos[] = {{"jump", 0, 24, PCRel},
                                              {"call", 0, 24, PCRel},
                                              {"low_half", 0, 20, 0},
                                              {"high_half", 0, 20, 0},
                                              {"literal", 0, 24, PCRel},
                                              {"vfp_literal", 0, 24, PCRel},
                                              {"adr", 0, 24, PCRel},
                                              {"number", 0, 12, 0},
                                              {"literal", 0, 24, PCRel},
                                              {"jump", 0, 32, PCRel},
                                              {"call", 0, 32, PCRel},
                                              {"low_half", 0, 32, 0},
                                              {"high_half", 0, 32, 0},
                                              {"literal", 0, 32, FromWord},
                                              {"vfp_literal", 0, 32, FromWord},
                                              {"adr", 0, 32, FromWord},
                                              {"number", 0, 32, 0},
                                              {"literal", 0, 32, FromWord},
                                              {"branch", 0, 32, PCRel},
                                              {"jump", 0, 16, PCRel},
                                              {"branch", 0, 16, PCRel},
                                              {"cbz", 0, 16, PCRel},
                                              {"literal", 0, 16, FromWord},
                                              {"wls", 0, 32, PCRel},
                                              {"le", 0, 32, PCRel},
                                              {"byte", 0, 16, 0},
                                              {"byte", 0, 16, 0},
                                              {"byte", 0, 16, 0},
                                              {"byte", 0, 16, 0}};
  if (Kind >= FirstLiteralRelocationKind)
    Kind = FK_NONE;
  return Kind < FirstTargetFixupKind ? MCAsmBackend::getFixupKindInfo(Kind)
                                     : Infos[Kind - FirstTargetFixupKind];
}

// For .reloc, whose addend is in the instruction already.
std::optional<MCFixupKind> ARMAsmBackend::getFixupKind(StringRef Name) const {
  constexpr std::pair<StringLiteral, unsigned> Types[] = {
#define ELF_RELOC(NAME, NUMBER) {#NAME, NUMBER},
#include "llvm/BinaryFormat/ELFRelocs/ARM.def"
#undef ELF_RELOC
      {"BFD_RELOC_NONE", ELF::R_ARM_NONE},
      {"BFD_RELOC_8", ELF::R_ARM_ABS8},
      {"BFD_RELOC_16", ELF::R_ARM_ABS16},
      {"BFD_RELOC_32", ELF::R_ARM_ABS32}};
  for (auto [Own, Type] : Types)
    if (Own == Name)
      return MCFixupKind(FirstLiteralRelocationKind + Type);
  return std::nullopt;
}

static std::optional<uint64_t> encodeThumbDistance(unsigned Kind,
                                                   int64_t Distance) {
  int64_t Halves = Distance >> 1, Sign = Distance < 0;
  auto Bit = [&](unsigned Index) { return Halves >> Index & 1; };
  auto If = [](bool Fits, int64_t Bits) {
    return Fits ? std::optional<uint64_t>(Bits) : std::nullopt;
  };
  switch (Kind) {
  case ARM::FixupNarrowJump:
    return If(isInt<11>(Halves), Halves & 0x7ff);
  case ARM::FixupNarrowCondition:
    return If(isInt<8>(Halves), Halves & 0xff);
  case ARM::FixupZeroTest:
    return If(isUInt<6>(Halves), Bit(5) << 9 | (Halves & 31) << 3);
  case ARM::FixupNarrowLiteral:
    return If(isShiftedUInt<8, 2>(Distance), Distance >> 2);
  case ARM::FixupLoopEnd:
    Halves = -Halves;
    [[fallthrough]];
  case ARM::FixupLoopSkip:
    return If(isUInt<11>(Halves), Bit(0) << 11 | (Halves & 0x7fe));
  case ARM::FixupThumbCondition:
    return If(isInt<20>(Halves), Sign << 26 | (Halves >> 11 & 63) << 16 |
                                     Bit(17) << 13 | Bit(18) << 11 |
                                     (Halves & 0x7ff));
  default:
    return If(isInt<24>(Halves), Sign << 26 | (Halves >> 11 & 0x3ff) << 16 |
                                     (Bit(22) ^ Sign ^ 1) << 13 |
                                     (Bit(21) ^ Sign ^ 1) << 11 |
                                     (Halves & 0x7ff));
  }
}

/// The bits that \p Value sets, if it is in range.
static std::optional<uint64_t> encode(unsigned Kind, int64_t Value,
                                      bool IsResolved) {
  bool IsThumb = Kind >= ARM::FixupThumbJump;
  int64_t Distance = Value - ARM::getPCAhead(IsThumb);
  // As with the halves, a relocation holds the whole addend.
  if (Kind >= ARM::FixupByte0)
    return IsResolved ? std::optional<uint64_t>(
                            Value >> 8 * (Kind - ARM::FixupByte0) & 0xff)
           : isUInt<8>(Value) ? std::optional<uint64_t>(Value)
                              : std::nullopt;
  if (Kind >= ARM::FixupThumbCondition || Kind == ARM::FixupThumbJump ||
      Kind == ARM::FixupThumbCall)
    return encodeThumbDistance(Kind, Distance);
  if (IsThumb)
    Kind -= ARM::FixupThumbJump - ARM::FixupJump;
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
    if (IsThumb)
      return (Value & 0xf000) << 4 | (Value & 0x800) << 15 |
             (Value & 0x700) << 4 | (Value & 0xff);
    return (Value & 0xf000) << 4 | (Value & 0xfff);
  case ARM::FixupLiteral:
  case ARM::FixupVFPLiteral: {
    bool IsVFP = Kind == ARM::FixupVFPLiteral;
    if (!ARM::isValidOffset(IsVFP ? ARM::AddrMode::VFP : ARM::AddrMode::Imm12,
                            Distance))
      return std::nullopt;
    return (Distance >= 0) << 23 | std::abs(Distance) >> (IsVFP ? 2 : 0);
  }
  case ARM::FixupAddress: {
    int64_t Size = std::abs(Distance);
    if (IsThumb && isUInt<12>(Size))
      return (Distance < 0 ? 0xa00000 : 0) | (Size & 0x800) << 15 |
             (Size & 0x700) << 4 | (Size & 0xff);
    int Field = IsThumb ? -1 : ARM::encodeModifiedImm(Size);
    if (Field < 0)
      return std::nullopt;
    return (Distance < 0 ? 0x400000 : 0x800000) | Field;
  }
  case ARM::FixupShortLiteral:
    if (!ARM::isValidOffset(ARM::AddrMode::Imm8, Distance))
      return std::nullopt;
    return (Distance >= 0) << 23 | (std::abs(Distance) & 0xf0) << 4 |
           (std::abs(Distance) & 15);
  case ARM::FixupNumber: {
    int64_t Field =
        (IsThumb ? ARM::encodeThumbImm : ARM::encodeModifiedImm)(Value);
    if (Field < 0)
      return std::nullopt;
    return IsThumb
               ? (Field & 0x800) << 15 | (Field & 0x700) << 4 | (Field & 0xff)
               : Field;
  }
  default:
    return Value;
  }
}

bool ARMAsmBackend::fixupNeedsRelaxationAdvanced(
    const MCAssembler &Asm, const MCFixup &Fixup, bool IsResolved,
    uint64_t Value, const MCRelaxableFragment *, bool) const {
  // The address of a Thumb function is odd.
  const auto *Label = dyn_cast<MCSymbolRefExpr>(Fixup.getValue());
  return !IsResolved || !encode(Fixup.getKind(), int64_t(Value), IsResolved) ||
         (Fixup.getTargetKind() == ARM::FixupNarrowLiteral && Label &&
          Asm.isThumbFunc(&Label->getSymbol()));
}

// Only a linker can change a branch so that it switches instruction sets.
bool ARMAsmBackend::shouldForceRelocation(const MCAssembler &Asm,
                                          const MCFixup &Fixup,
                                          const MCValue &Target,
                                          const MCSubtargetInfo *) {
  unsigned Kind = Fixup.getKind();
  if (Kind >= FirstLiteralRelocationKind)
    return true;
  bool FromThumb = Kind == ARM::FixupThumbJump || Kind == ARM::FixupThumbCall;
  if (!Target.getSymA() ||
      (!FromThumb && Kind != ARM::FixupJump && Kind != ARM::FixupCall))
    return false;
  const auto &Symbol = cast<MCSymbolELF>(Target.getSymA()->getSymbol());
  return Symbol.getType() == ELF::STT_FUNC &&
         Asm.isThumbFunc(&Symbol) != FromThumb;
}

/// The last function that starts at or before the label of \p Target.
static const MCSymbol *findFunction(const MCAssembler &Asm,
                                    const MCValue &Target) {
  const MCSymbol *Label =
      Target.getSymA() ? &Target.getSymA()->getSymbol() : nullptr;
  if (!Label || !Label->isInSection() || Label->isVariable())
    return nullptr;
  const MCSymbol *Found = nullptr;
  for (const MCSymbol &Symbol : Asm.symbols())
    if (cast<MCSymbolELF>(Symbol).getType() == ELF::STT_FUNC &&
        !Symbol.isVariable() && Symbol.isInSection() &&
        &Symbol.getSection() == &Label->getSection() &&
        Asm.getSymbolOffset(Symbol) <= Asm.getSymbolOffset(*Label) &&
        (!Found || Asm.getSymbolOffset(*Found) < Asm.getSymbolOffset(Symbol)))
      Found = &Symbol;
  return Found;
}

static StringRef describeReach(unsigned Kind) {
  switch (Kind) {
  case ARM::FixupJump:
  case ARM::FixupCall:
    return "32 MiB either way";
  case ARM::FixupThumbJump:
  case ARM::FixupThumbCall:
    return "16 MiB either way";
  case ARM::FixupThumbCondition:
    return "1 MiB either way";
  case ARM::FixupZeroTest:
    return "126 bytes ahead";
  case ARM::FixupLoopSkip:
    return "4 KiB ahead";
  case ARM::FixupLoopEnd:
    return "4 KiB back";
  default:
    return {};
  }
}

/// Compiled code has no line to show, so its error names the function, once.
void ARMAsmBackend::reportRange(const MCAssembler &Asm, const MCFixup &Fixup,
                                const MCValue &Target) const {
  std::string Message =
      (Twine("the target of a ") + getFixupKindInfo(Fixup.getKind()).Name +
       " is out of range")
          .str();
  if (StringRef Reach = describeReach(Fixup.getKind()); !Reach.empty())
    Message += (": the limit is " + Reach).str();
  if (const MCSymbol *Function =
          Fixup.getLoc().isValid() ? nullptr : findFunction(Asm, Target)) {
    if (std::exchange(Reported, Function) == Function)
      return;
    Message = "in '" + demangle(Function->getName()) + "': " + Message;
  }
  Asm.getContext().reportError(Fixup.getLoc(), Message);
}

void ARMAsmBackend::applyFixup(const MCAssembler &Asm, const MCFixup &Fixup,
                               const MCValue &Target,
                               MutableArrayRef<char> Data, uint64_t Value,
                               bool IsResolved,
                               const MCSubtargetInfo *STI) const {
  if (Fixup.getKind() >= FirstLiteralRelocationKind)
    return;
  const MCFixupKindInfo &Info = getFixupKindInfo(Fixup.getKind());
  if (is_contained({ARM::FixupAddress, ARM::FixupThumbAddress},
                   Fixup.getTargetKind()) &&
      Target.getSymA() && Asm.isThumbFunc(&Target.getSymA()->getSymbol()))
    // Linux writes `function + 1`, and lld would add Thumb's bit to that.
    Value = IsResolved ? Value | 1 : Value & ~uint64_t(1);
  std::optional<uint64_t> Bits =
      encode(Fixup.getKind(), int64_t(Value), IsResolved);
  // Before Thumb-2 and ARMv6-M, bl has two bits fewer.
  bool IsShort = Fixup.getTargetKind() == ARM::FixupThumbCall && STI &&
                 !STI->hasFeature(ARM::FeatureV6T2) &&
                 !STI->hasFeature(ARM::FeatureMClass);
  if (!Bits || (IsShort && !isInt<23>(int64_t(Value) - 4)))
    return reportRange(Asm, Fixup, Target);
  if (Fixup.getTargetKind() >= ARM::FixupThumbJump && Info.TargetSize == 32)
    Bits = rotl(uint32_t(*Bits), 16);
  // Each word, or halfword in Thumb, has the byte order of the object.
  unsigned Unit = Fixup.getTargetKind() >= ARM::FixupThumbJump ? 2
                  : Fixup.getKind() >= FirstTargetFixupKind
                      ? 4
                      : Info.TargetSize / 8;
  for (unsigned I = 0; I * 8 < Info.TargetSize; ++I)
    Data[Fixup.getOffset() +
         (Endian == endianness::big ? I ^ (Unit - 1) : I)] |=
        char(*Bits >> I * 8);
}

bool ARMAsmBackend::writeNopData(raw_ostream &OS, uint64_t Count,
                                 const MCSubtargetInfo *STI) const {
  // Older cores move a register to itself.
  bool HasHint = STI && STI->hasFeature(ARM::FeatureV6T2);
  if (STI && STI->hasFeature(ARM::FeatureThumb)) {
    OS.write_zeros(Count % 2);
    for (uint64_t I = 0; I != Count / 2; ++I)
      support::endian::write<uint16_t>(OS, HasHint ? 0xbf00 : 0x46c0, Endian);
    return true;
  }
  uint32_t Nop = HasHint ? 0xe320f000 : 0xe1a00000;
  OS.write_zeros(Count % 4);
  for (uint64_t I = 0; I != Count / 4; ++I)
    support::endian::write(OS, Nop, Endian);
  return true;
}

MCAsmBackend *ARM::createAsmBackend(const Target &, const MCSubtargetInfo &STI,
                                    const MCRegisterInfo &,
                                    const MCTargetOptions &) {
  return new ARMAsmBackend(STI.getTargetTriple());
}
