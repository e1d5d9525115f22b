// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes fixup values into words, and relaxes a branch that does not reach by
// giving it an extender.

#include "MCTargetDesc/HexagonMCTargetDesc.h"
#include "MCTargetDesc/HexagonPacket.h"
#include "llvm/CodeGen/ISelCommon/MC/AssemblerLimits.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCFixupKindInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class HexagonAsmBackend : public MCAsmBackend {
public:
  HexagonAsmBackend() : MCAsmBackend(endianness::little) {}

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return Hexagon::createObjectWriter();
  }
  unsigned getNumFixupKinds() const override {
    return FixupsEnd - FirstTargetFixupKind;
  }
  const MCFixupKindInfo &getFixupKindInfo(MCFixupKind Kind) const override;
  void applyFixup(const MCAssembler &Asm, const MCFixup &Fixup, const MCValue &,
                  MutableArrayRef<char> Data, uint64_t Value, bool IsResolved,
                  const MCSubtargetInfo *) const override;
  bool mayNeedRelaxation(const MCInst &Bundle,
                         const MCSubtargetInfo &) const override;
  bool fixupNeedsRelaxationAdvanced(const MCAssembler &, const MCFixup &Fixup,
                                    bool IsResolved, uint64_t Value,
                                    const MCRelaxableFragment *Fragment,
                                    bool) const override;
  void relaxInstruction(MCInst &Bundle,
                        const MCSubtargetInfo &STI) const override;
  void finishLayout(const MCAssembler &Asm) const override {
    isel::refuseHugeSections(Asm);
  }
  bool writeNopData(raw_ostream &OS, uint64_t Count,
                    const MCSubtargetInfo *) const override;
};

} // namespace

const MCFixupKindInfo &
HexagonAsmBackend::getFixupKindInfo(MCFixupKind Kind) const {
  static constexpr MCFixupKindInfo Relative = {"relative", 0, 32,
                                               MCFixupKindInfo::FKF_IsPCRel},
                                   Absolute = {"absolute", 0, 32, 0};
  if (Kind < FirstTargetFixupKind)
    return MCAsmBackend::getFixupKindInfo(Kind);
  return unsigned(Kind) < FixupHigh ? Relative : Absolute;
}

static bool isShortBranch(unsigned Kind) {
  return Kind >= FixupBranch7 && Kind <= FixupBranch22;
}

static bool reaches(unsigned Kind, int64_t Distance) {
  return isIntN(popcount(BranchFields[Kind - FixupBranch7]) + 2, Distance);
}

/// The field of \p Word that takes a part of a symbol.
static const Field &getPartialField(uint32_t Word) {
  const Form &F = getForm(findOpcode(Word, /*IsExtended=*/false));
  return F.Fields[F.find('i')];
}

static uint32_t place(unsigned Kind, int64_t Value, uint32_t Word) {
  if (Kind >= FixupSmall0) {
    const Field &Place = getPartialField(Word);
    return deposit(Value >> (Kind == FixupHighHalf ? 16 : Place.Scale),
                   Place.Mask);
  }
  if (isShortBranch(Kind))
    return deposit(Value >> 2, BranchFields[Kind - FixupBranch7]);
  if (Kind == FixupHigh || Kind == FixupRelativeHigh)
    return deposit(Value >> LowBits, ExtenderField);
  Value &= maxUIntN(LowBits);
  if (Kind <= FixupBranchLow22)
    return deposit(Value, BranchFields[Kind - FixupBranchLow7]);
  const Form &F = getForm(findOpcode(Word, /*IsExtended=*/true));
  return deposit(Value, F.Fields[F.findExtendable()].Mask);
}

void HexagonAsmBackend::applyFixup(const MCAssembler &Asm, const MCFixup &Fixup,
                                   const MCValue &, MutableArrayRef<char> Data,
                                   uint64_t Value, bool IsResolved,
                                   const MCSubtargetInfo *) const {
  // A relocation has its own addend.
  if (!IsResolved)
    return;
  unsigned Kind = Fixup.getKind();
  if (isShortBranch(Kind) && (Value % 4 || !reaches(Kind, int64_t(Value))))
    return Asm.getContext().reportError(
        Fixup.getLoc(), Value % 4
                            ? "the target of the branch is misaligned"
                            : "the target of the branch is out of range, and "
                              "its packet has no room for an extender");
  char *At = &Data[Fixup.getOffset()];
  if (Kind >= FixupSmall0 && Kind < FixupHighHalf &&
      !getPartialField(support::endian::read32le(At)).fits(int64_t(Value)))
    return Asm.getContext().reportError(
        Fixup.getLoc(), "the offset from gp is misaligned or out of range");
  if (Kind >= FirstTargetFixupKind)
    Value = place(Kind, int64_t(Value), support::endian::read32le(At));
  for (unsigned I = 0; I * 8 < getFixupKindInfo(Fixup.getKind()).TargetSize;
       ++I)
    At[I] |= char(Value >> I * 8);
}

// A lone jump or call reaches 8 MB.
bool HexagonAsmBackend::mayNeedRelaxation(const MCInst &Bundle,
                                          const MCSubtargetInfo &) const {
  auto IsShort = [&](const MCInst &Inst) {
    const Form &F = getForm(Inst.getOpcode());
    int Index = F.findExtendable();
    return Index >= 0 && F.Fields[Index].IsTarget && Inst.getOpcode() != CALL &&
           Bundle.getOpcode() != JUMP && !isExtended(Inst);
  };
  if (Bundle.getOpcode() != BUNDLE)
    return IsShort(Bundle);
  return any_of(Packet::unpack(Bundle).Insts, IsShort);
}

/// \p Bundle with more reach for its shortest branch, if there is room.
static std::optional<MCInst> extendBranch(const MCInst &Bundle,
                                          const MCSubtargetInfo &STI) {
  Packet P = Packet::unpack(Bundle);
  const Word *Shortest = nullptr;
  SmallVector<Word, MostWords> Words = layOut(P, STI);
  for (const Word &W : Words)
    if (!W.IsExtended && is_contained(BranchFields, W.Field) &&
        (!Shortest || popcount(W.Field) < popcount(Shortest->Field)))
      Shortest = &W;
  if (!Shortest)
    return std::nullopt;
  MCInst &Branch = P.Insts[Shortest->Inst - P.Insts.begin()];
  // The two halves of a compound take no more room than it would with an
  // extender.
  bool IsCompound =
      Shortest->Field == BranchFields[FixupBranch9 - FixupBranch7] &&
      !isNewValue(getDesc(Branch.getOpcode()));
  for (unsigned Flag :
       {IsCompound ? KeepApart : ForceExtender, ForceExtender}) {
    Branch.setFlags(Flag);
    if (!layOut(P, STI).empty())
      return P.pack();
  }
  return std::nullopt;
}

bool HexagonAsmBackend::fixupNeedsRelaxationAdvanced(
    const MCAssembler &, const MCFixup &Fixup, bool IsResolved, uint64_t Value,
    const MCRelaxableFragment *Fragment, bool) const {
  unsigned Kind = Fixup.getKind();
  return isShortBranch(Kind) &&
         (IsResolved ? !reaches(Kind, int64_t(Value))
                     : Kind != FixupBranch22) &&
         extendBranch(Fragment->getInst(), *Fragment->getSubtargetInfo());
}

void HexagonAsmBackend::relaxInstruction(MCInst &Bundle,
                                         const MCSubtargetInfo &STI) const {
  Bundle = *extendBranch(Bundle, STI);
}

bool HexagonAsmBackend::writeNopData(raw_ostream &OS, uint64_t Count,
                                     const MCSubtargetInfo *STI) const {
  unsigned Most = MostWords - (STI && STI->hasFeature(FeatureTiny));
  OS.write_zeros(Count % 4);
  for (uint64_t Left = Count / 4; Left != 0; --Left)
    support::endian::write<uint32_t>(
        OS, getForm(NOP).Bits | (Left % Most == 1 ? ParseLast : ParseMore),
        Endian);
  return true;
}

MCAsmBackend *Hexagon::createAsmBackend(const Target &, const MCSubtargetInfo &,
                                        const MCRegisterInfo &,
                                        const MCTargetOptions &) {
  return new HexagonAsmBackend();
}
