// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes fixup values, and chooses relocations.

#include "AMDGPUBaseInfo.h"
#include "AMDGPUChips.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCFixupKindInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

struct AMDGPUObjectWriter final : MCELFObjectTargetWriter {
  explicit AMDGPUObjectWriter(Triple::OSType OS)
      : MCELFObjectTargetWriter(
            /*Is64Bit_=*/true,
            OS == Triple::AMDHSA   ? ELF::ELFOSABI_AMDGPU_HSA
            : OS == Triple::AMDPAL ? ELF::ELFOSABI_AMDGPU_PAL
                                   : ELF::ELFOSABI_AMDGPU_MESA3D,
            ELF::EM_AMDGPU, /*HasRelocationAddend_=*/OS == Triple::AMDHSA) {}

  unsigned getRelocType(MCContext &Context, const MCValue &Target,
                        const MCFixup &Fixup, bool IsPCRel) const override;
};

struct AMDGPUAsmBackend final : MCAsmBackend {
  explicit AMDGPUAsmBackend(Triple::OSType OS)
      : MCAsmBackend(endianness::little), OS(OS) {}

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return std::make_unique<AMDGPUObjectWriter>(OS);
  }
  unsigned getNumFixupKinds() const override { return 1; }
  const MCFixupKindInfo &getFixupKindInfo(MCFixupKind Kind) const override {
    static constexpr MCFixupKindInfo Branch = {"branch", 0, 16,
                                               MCFixupKindInfo::FKF_IsPCRel};
    return Kind == FixupBranch ? Branch : MCAsmBackend::getFixupKindInfo(Kind);
  }
  void applyFixup(const MCAssembler &Asm, const MCFixup &Fixup, const MCValue &,
                  MutableArrayRef<char> Data, uint64_t Value, bool IsResolved,
                  const MCSubtargetInfo *) const override;
  // RDNA1 goes wrong at a branch over exactly 0x3f words.
  bool mayNeedRelaxation(const MCInst &Inst,
                         const MCSubtargetInfo &STI) const override {
    return getDesc(Inst.getOpcode()).isBranch() &&
           Inst.getOperand(0).isExpr() && Inst.getFlags() != PaddedBranch &&
           getChip(STI).isRDNA1();
  }
  bool fixupNeedsRelaxation(const MCFixup &, uint64_t Bytes) const override {
    return Bytes / 4 - 1 == 0x3f;
  }
  void relaxInstruction(MCInst &Inst, const MCSubtargetInfo &) const override {
    Inst.setFlags(PaddedBranch);
  }
  bool writeNopData(raw_ostream &Out, uint64_t Count,
                    const MCSubtargetInfo *) const override;

  const Triple::OSType OS;
};

} // namespace

unsigned AMDGPUObjectWriter::getRelocType(MCContext &Context,
                                          const MCValue &Target,
                                          const MCFixup &Fixup,
                                          bool IsPCRel) const {
  using Ref = MCSymbolRefExpr;
  static constexpr std::pair<Ref::VariantKind, unsigned> Modified[] = {
      {Ref::VK_AMDGPU_REL32_LO, ELF::R_AMDGPU_REL32_LO},
      {Ref::VK_AMDGPU_REL32_HI, ELF::R_AMDGPU_REL32_HI},
      {Ref::VK_AMDGPU_GOTPCREL32_LO, ELF::R_AMDGPU_GOTPCREL32_LO},
      {Ref::VK_AMDGPU_GOTPCREL32_HI, ELF::R_AMDGPU_GOTPCREL32_HI},
      {Ref::VK_AMDGPU_ABS32_LO, ELF::R_AMDGPU_ABS32_LO},
      {Ref::VK_AMDGPU_ABS32_HI, ELF::R_AMDGPU_ABS32_HI},
      {Ref::VK_AMDGPU_REL64, ELF::R_AMDGPU_REL64}};
  for (auto [Variant, Type] : Modified)
    if (Target.getAccessVariant() == Variant)
      return Type;
  if (Fixup.getKind() == FK_Data_8)
    return IsPCRel ? ELF::R_AMDGPU_REL64 : ELF::R_AMDGPU_ABS64;
  if (Fixup.getKind() == FK_Data_4)
    return IsPCRel ? ELF::R_AMDGPU_REL32 : ELF::R_AMDGPU_ABS32;
  Context.reportError(Fixup.getLoc(),
                      Fixup.getKind() == FixupBranch
                          ? "a branch has to stay in its section"
                          : "no relocation has this size");
  return ELF::R_AMDGPU_NONE;
}

void AMDGPUAsmBackend::applyFixup(const MCAssembler &Asm, const MCFixup &Fixup,
                                  const MCValue &, MutableArrayRef<char> Data,
                                  uint64_t Value, bool IsResolved,
                                  const MCSubtargetInfo *) const {
  // Only HSA's relocations hold their addends.
  if (!IsResolved && (OS == Triple::AMDHSA || Fixup.getKind() == FixupBranch))
    return;
  if (Fixup.getKind() == FixupBranch) {
    Value = int64_t(Value) / 4 - 1;
    if (!isInt<16>(int64_t(Value)))
      return Asm.getContext().reportError(
          Fixup.getLoc(), "the target of the branch is out of range");
  }
  for (unsigned I = 0; I * 8 < getFixupKindInfo(Fixup.getKind()).TargetSize;
       ++I)
    Data[Fixup.getOffset() + I] = char(Value >> I * 8);
}

bool AMDGPUAsmBackend::writeNopData(raw_ostream &Out, uint64_t Count,
                                    const MCSubtargetInfo *) const {

  Out.write_zeros(Count % 4);
  for (uint64_t Left = Count / 4; Left != 0; --Left)
    support::endian::write(Out, NopWord, Endian);
  return true;
}

MCAsmBackend *AMDGPU::createAsmBackend(const Target &,
                                       const MCSubtargetInfo &STI,
                                       const MCRegisterInfo &,
                                       const MCTargetOptions &) {
  return new AMDGPUAsmBackend(STI.getTargetTriple().getOS());
}
