// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Chooses ELF relocations.

#include "MCTargetDesc/HexagonBaseInfo.h"
#include "MCTargetDesc/HexagonMCTargetDesc.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/MCValue.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace llvm::Hexagon;

namespace {

using Ref = MCSymbolRefExpr;

/// The relocations that every kind of absolute value has.
struct Family {
  Ref::VariantKind Variant;
  bool IsThreadLocal;
  unsigned Data, High, Low16, Low11;
};
constexpr Family Families[] = {
    {Ref::VK_None, false, R_HEX_32, R_HEX_32_6_X, R_HEX_16_X, R_HEX_11_X},
    {Ref::VK_GOT, false, R_HEX_GOT_32, R_HEX_GOT_32_6_X, R_HEX_GOT_16_X,
     R_HEX_GOT_11_X},
    {Ref::VK_GOTREL, false, R_HEX_GOTREL_32, R_HEX_GOTREL_32_6_X,
     R_HEX_GOTREL_16_X, R_HEX_GOTREL_11_X},
    {Ref::VK_TPREL, true, R_HEX_TPREL_32, R_HEX_TPREL_32_6_X, R_HEX_TPREL_16_X,
     R_HEX_TPREL_11_X},
    {Ref::VK_DTPREL, true, R_HEX_DTPREL_32, R_HEX_DTPREL_32_6_X,
     R_HEX_DTPREL_16_X, R_HEX_DTPREL_11_X},
    {Ref::VK_Hexagon_IE, true, R_HEX_IE_32, R_HEX_IE_32_6_X, R_HEX_IE_16_X,
     R_HEX_NONE},
    {Ref::VK_Hexagon_IE_GOT, true, R_HEX_IE_GOT_32, R_HEX_IE_GOT_32_6_X,
     R_HEX_IE_GOT_16_X, R_HEX_IE_GOT_11_X},
    {Ref::VK_Hexagon_GD_GOT, true, R_HEX_GD_GOT_32, R_HEX_GD_GOT_32_6_X,
     R_HEX_GD_GOT_16_X, R_HEX_GD_GOT_11_X}};

struct Relocation {
  unsigned Fixup;
  Ref::VariantKind Variant;
  unsigned Type;
};
constexpr Relocation Absolutes[] = {
    {FK_Data_1, Ref::VK_None, R_HEX_8},
    {FK_Data_2, Ref::VK_None, R_HEX_16},
    {FK_Data_4, Ref::VK_PCREL, R_HEX_32_PCREL},
    {FixupLow6, Ref::VK_None, R_HEX_6_X},
    {FixupLow6 + 1, Ref::VK_None, R_HEX_8_X},
    {FixupLow6 + 2, Ref::VK_None, R_HEX_8_X},
    {FixupLow6 + 3, Ref::VK_None, R_HEX_9_X},
    {FixupLow6 + 4, Ref::VK_None, R_HEX_10_X},
    {FixupLow6 + 6, Ref::VK_None, R_HEX_12_X},
    {FixupSmall0, Ref::VK_None, R_HEX_GPREL16_0},
    {FixupSmall0 + 1, Ref::VK_None, R_HEX_GPREL16_1},
    {FixupSmall0 + 2, Ref::VK_None, R_HEX_GPREL16_2},
    {FixupSmall0 + 3, Ref::VK_None, R_HEX_GPREL16_3},
    {FixupHighHalf, Ref::VK_None, R_HEX_HI16},
    {FixupLowHalf, Ref::VK_None, R_HEX_LO16}};
constexpr Relocation Relatives[] = {
    {FK_Data_4, Ref::VK_None, R_HEX_32_PCREL},
    {FixupBranch7, Ref::VK_None, R_HEX_B7_PCREL},
    {FixupBranch9, Ref::VK_None, R_HEX_B9_PCREL},
    {FixupBranch15, Ref::VK_None, R_HEX_B15_PCREL},
    {FixupBranch22, Ref::VK_None, R_HEX_B22_PCREL},
    {FixupBranch22, Ref::VK_PLT, R_HEX_PLT_B22_PCREL},
    {FixupBranch22, Ref::VK_Hexagon_GD_PLT, R_HEX_GD_PLT_B22_PCREL},
    {FixupBranchLow7, Ref::VK_None, R_HEX_B7_PCREL_X},
    {FixupBranchLow9, Ref::VK_None, R_HEX_B9_PCREL_X},
    {FixupBranchLow15, Ref::VK_None, R_HEX_B15_PCREL_X},
    {FixupBranchLow22, Ref::VK_None, R_HEX_B22_PCREL_X},
    {FixupRelativeHigh, Ref::VK_None, R_HEX_B32_PCREL_X},
    {FixupRelativeHigh, Ref::VK_PCREL, R_HEX_B32_PCREL_X},
    {FixupRelativeLow, Ref::VK_None, R_HEX_6_PCREL_X},
    {FixupRelativeLow, Ref::VK_PCREL, R_HEX_6_PCREL_X}};

struct HexagonELFObjectWriter : MCELFObjectTargetWriter {
  HexagonELFObjectWriter()
      : MCELFObjectTargetWriter(/*Is64Bit=*/false, ELFOSABI_NONE, EM_HEXAGON,
                                /*HasRelocationAddend=*/true) {}

  unsigned getRelocType(MCContext &Context, const MCValue &Target,
                        const MCFixup &Fixup, bool IsPCRel) const override;
  // A table entry belongs to a symbol, not to a place in its section.
  bool needsRelocateWithSymbol(const MCValue &Target, const MCSymbol &,
                               unsigned) const override {
    return !is_contained({Ref::VK_None, Ref::VK_PCREL},
                         Target.getAccessVariant());
  }
};

} // namespace

unsigned HexagonELFObjectWriter::getRelocType(MCContext &Context,
                                              const MCValue &Target,
                                              const MCFixup &Fixup,
                                              bool IsPCRel) const {
  unsigned Kind = Fixup.getTargetKind(), Type = R_HEX_NONE;
  Ref::VariantKind Variant = Target.getAccessVariant();
  for (const Relocation &R :
       IsPCRel ? ArrayRef(Relatives) : ArrayRef(Absolutes))
    if (R.Fixup == Kind && R.Variant == Variant)
      return R.Type;
  for (const Family &F : Families) {
    if (IsPCRel || F.Variant != Variant)
      continue;
    if (F.IsThreadLocal)
      cast<MCSymbolELF>(Target.getSymA()->getSymbol()).setType(STT_TLS);
    Type = Kind == FK_Data_4       ? F.Data
           : Kind == FixupHigh     ? F.High
           : Kind == FixupLow16    ? F.Low16
           : Kind == FixupLow6 + 5 ? F.Low11
                                   : Type;
  }
  if (Type == R_HEX_NONE)
    Context.reportError(Fixup.getLoc(), "no relocation fits this expression");
  return Type;
}

std::unique_ptr<MCObjectTargetWriter> Hexagon::createObjectWriter() {
  return std::make_unique<HexagonELFObjectWriter>();
}
