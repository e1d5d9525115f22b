// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Chooses ELF relocations.

#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCValue.h"

using namespace llvm;
using namespace llvm::ELF;

namespace {

struct Relocation {
  unsigned Fixup;
  MCSymbolRefExpr::VariantKind Variant;
  bool IsPCRel;
  unsigned Type;
};

using Ref = MCSymbolRefExpr;
constexpr Relocation Relocations[] = {
    {ARM::FixupCall, Ref::VK_None, true, R_ARM_CALL},
    {ARM::FixupJump, Ref::VK_None, true, R_ARM_JUMP24},
    {ARM::FixupLowHalf, Ref::VK_None, false, R_ARM_MOVW_ABS_NC},
    {ARM::FixupHighHalf, Ref::VK_None, false, R_ARM_MOVT_ABS},
    {ARM::FixupLowHalf, Ref::VK_None, true, R_ARM_MOVW_PREL_NC},
    {ARM::FixupHighHalf, Ref::VK_None, true, R_ARM_MOVT_PREL},
    {ARM::FixupThumbCall, Ref::VK_None, true, R_ARM_THM_CALL},
    {ARM::FixupThumbJump, Ref::VK_None, true, R_ARM_THM_JUMP24},
    {ARM::FixupThumbCondition, Ref::VK_None, true, R_ARM_THM_JUMP19},
    {ARM::FixupThumbLowHalf, Ref::VK_None, false, R_ARM_THM_MOVW_ABS_NC},
    {ARM::FixupThumbHighHalf, Ref::VK_None, false, R_ARM_THM_MOVT_ABS},
    {ARM::FixupThumbLowHalf, Ref::VK_None, true, R_ARM_THM_MOVW_PREL_NC},
    {ARM::FixupThumbHighHalf, Ref::VK_None, true, R_ARM_THM_MOVT_PREL},
    {ARM::FixupLiteral, Ref::VK_None, true, R_ARM_LDR_PC_G0},
    {ARM::FixupAddress, Ref::VK_None, true, R_ARM_ALU_PC_G0},
    {ARM::FixupThumbLiteral, Ref::VK_None, true, R_ARM_THM_PC12},
    {ARM::FixupThumbAddress, Ref::VK_None, true, R_ARM_THM_ALU_PREL_11_0},
    {ARM::FixupLowHalf, Ref::VK_ARM_SBREL, false, R_ARM_MOVW_BREL_NC},
    {ARM::FixupHighHalf, Ref::VK_ARM_SBREL, false, R_ARM_MOVT_BREL},
    {ARM::FixupThumbLowHalf, Ref::VK_ARM_SBREL, false, R_ARM_THM_MOVW_BREL_NC},
    {ARM::FixupThumbHighHalf, Ref::VK_ARM_SBREL, false, R_ARM_THM_MOVT_BREL},
    {ARM::FixupNarrowJump, Ref::VK_None, true, R_ARM_THM_JUMP11},
    {ARM::FixupNarrowCondition, Ref::VK_None, true, R_ARM_THM_JUMP8},
    {ARM::FixupByte0, Ref::VK_None, false, R_ARM_THM_ALU_ABS_G0_NC},
    {ARM::FixupByte1, Ref::VK_None, false, R_ARM_THM_ALU_ABS_G1_NC},
    {ARM::FixupByte2, Ref::VK_None, false, R_ARM_THM_ALU_ABS_G2_NC},
    {ARM::FixupByte3, Ref::VK_None, false, R_ARM_THM_ALU_ABS_G3},
    {FK_Data_4, Ref::VK_ARM_SBREL, false, R_ARM_SBREL32},
    {FK_Data_1, Ref::VK_None, false, R_ARM_ABS8},
    {FK_Data_2, Ref::VK_None, false, R_ARM_ABS16},
    {FK_Data_4, Ref::VK_None, false, R_ARM_ABS32},
    {FK_Data_4, Ref::VK_None, true, R_ARM_REL32},
    {FK_Data_4, Ref::VK_ARM_PREL31, false, R_ARM_PREL31},
    {FK_Data_4, Ref::VK_ARM_TARGET1, false, R_ARM_TARGET1},
    {FK_Data_4, Ref::VK_GOT, false, R_ARM_GOT_BREL},
    {FK_Data_4, Ref::VK_GOTOFF, false, R_ARM_GOTOFF32},
    {FK_Data_4, Ref::VK_ARM_TARGET2, false, R_ARM_TARGET2},
    {FK_Data_4, Ref::VK_ARM_GOT_PREL, false, R_ARM_GOT_PREL},
    {FK_Data_4, Ref::VK_TLSGD, false, R_ARM_TLS_GD32},
    {FK_Data_4, Ref::VK_GOTTPOFF, false, R_ARM_TLS_IE32},
    {FK_Data_4, Ref::VK_TPOFF, false, R_ARM_TLS_LE32},
    {FK_Data_4, Ref::VK_TLSLDM, false, R_ARM_TLS_LDM32},
    {FK_Data_4, Ref::VK_ARM_TLSLDO, false, R_ARM_TLS_LDO32},
    {FK_NONE, Ref::VK_None, false, R_ARM_NONE}};

struct ARMELFObjectWriter : MCELFObjectTargetWriter {
  explicit ARMELFObjectWriter(const Triple &TT)
      : MCELFObjectTargetWriter(/*Is64Bit=*/false, getOSABI(TT.getOS()), EM_ARM,
                                /*HasRelocationAddend=*/false) {}

  unsigned getRelocType(MCContext &Context, const MCValue &Target,
                        const MCFixup &Fixup, bool IsPCRel) const override {
    if (Fixup.getKind() >= FirstLiteralRelocationKind)
      return Fixup.getKind() - FirstLiteralRelocationKind;
    // A branch goes through the PLT whenever it has to.
    Ref::VariantKind Variant = Target.getAccessVariant() == Ref::VK_PLT
                                   ? Ref::VK_None
                                   : Target.getAccessVariant();
    for (const Relocation &R : Relocations)
      if (R.Fixup == Fixup.getTargetKind() && R.IsPCRel == IsPCRel &&
          R.Variant == Variant)
        return R.Type;
    Context.reportError(Fixup.getLoc(), "no relocation fits this expression");
    return R_ARM_NONE;
  }

  // An offset into a section would overflow an instruction's addend, and a
  // linker needs the symbol to know its instruction set.
  bool needsRelocateWithSymbol(const MCValue &, const MCSymbol &,
                               unsigned Type) const override {
    return Type != R_ARM_ABS32 && Type != R_ARM_PREL31;
  }
};

} // namespace

std::unique_ptr<MCObjectTargetWriter>
ARM::createObjectWriter(const Triple &TT) {
  return std::make_unique<ARMELFObjectWriter>(TT);
}
