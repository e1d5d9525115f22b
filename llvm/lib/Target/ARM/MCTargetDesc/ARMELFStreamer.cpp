// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARM's additions to an ELF object: mapping symbols, unwind tables and build
// attributes.

#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "MCTargetDesc/ARMUnwindProgram.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/ISelCommon/MC/DirectStreamer.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/ARMBuildAttributes.h"
#include "llvm/Support/ARMEHABI.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace {

/// Marks where a section turns between A32 ($a), Thumb ($t) and data ($d).
class MappingStreamer : public isel::DirectStreamer {
public:
  using DirectStreamer::DirectStreamer;

  void changeSection(MCSection *Section, uint32_t Subsection) override {
    MCELFStreamer::changeSection(Section, Subsection);
    Current = &Mappings[Section];
  }
  void emitInstruction(const MCInst &Inst,
                       const MCSubtargetInfo &STI) override {
    mark(STI.hasFeature(ARM::FeatureThumb) ? Mapping::Thumb : Mapping::A32);
    DirectStreamer::emitInstruction(Inst, STI);
  }
  void emitBytes(StringRef Data) override {
    markData();
    MCELFStreamer::emitBytes(Data);
  }
  void emitFill(const MCExpr &Bytes, uint64_t Value, SMLoc Loc) override {
    markData();
    MCELFStreamer::emitFill(Bytes, Value, Loc);
  }

  void emitValueImpl(const MCExpr *Value, unsigned Size, SMLoc Loc) override {
    markData();
    MCELFStreamer::emitValueImpl(Value, Size, Loc);
  }
  void emitThumbFunc(MCSymbol *Function) override {
    getAssembler().setIsThumbFunc(Function);
  }
  // Each instruction comes with its instruction set.
  void emitAssemblerFlag(MCAssemblerFlag) override {}

  /// \p Width is 'n' or 'w' in Thumb, and 0 in A32.
  void emitRawInstruction(uint32_t Bits, char Width) {
    mark(Width ? Mapping::Thumb : Mapping::A32);
    SmallString<4> Bytes;
    endianness Order = getAssembler().getBackend().Endian;
    if (Width == 'w')
      support::endian::write<uint16_t>(Bytes, Bits >> 16, Order);
    if (Width)
      support::endian::write<uint16_t>(Bytes, Bits, Order);
    else
      support::endian::write(Bytes, Bits, Order);
    MCELFStreamer::emitBytes(Bytes);
  }

  /// Makes a linker keep \p Name, though nothing here holds its address.
  void emitDependency(StringRef Name) {
    const MCExpr *Symbol = MCSymbolRefExpr::create(
        getContext().getOrCreateSymbol(Name), getContext());
    visitUsedExpr(*Symbol);
    MCDataFragment *Fragment = getOrCreateDataFragment();
    Fragment->getFixups().push_back(
        MCFixup::create(Fragment->getContents().size(), Symbol, FK_NONE));
  }

private:
  enum class Mapping : uint8_t { None, A32, Thumb, Data };

  void markData() {
    if (getCurrentSectionOnly()->isText())
      mark(Mapping::Data);
  }
  void mark(Mapping Kind) {
    constexpr const char *Names[] = {"", "$a", "$t", "$d"};
    if (std::exchange(*Current, Kind) != Kind)
      emitLabel(getContext().createLocalSymbol(Names[size_t(Kind)]));
  }

  DenseMap<const MCSection *, Mapping> Mappings;
  Mapping *Current = nullptr;
};

class ObjectDirectives : public ARMTargetStreamer {
public:
  explicit ObjectDirectives(MappingStreamer &S)
      : ARMTargetStreamer(S), Out(S), Context(S.getContext()) {}

  void emitFnStart() override {
    Function = {};
    Function.Start = Context.createTempSymbol();
    Out.emitLabel(Function.Start);
  }
  void emitCantUnwind() override { Function.CantUnwind = true; }
  void emitPersonality(const MCSymbol *Routine) override {
    Function.Personality = Routine;
  }
  void emitPad(int64_t Bytes) override { Function.Program.pad(Bytes); }
  void emitSetFP(unsigned Frame, unsigned, int64_t Offset) override {
    Function.Program.setFramePointer(numberOf(Frame), Offset);
  }
  void emitRegSave(const SmallVectorImpl<unsigned> &Regs,
                   bool AreDoubles) override;
  void emitUnwindRaw(int64_t Bytes,
                     const SmallVectorImpl<uint8_t> &Undo) override {
    Function.Program.addRaw(Bytes, Undo);
  }
  void emitHandlerData() override { emitTable(Function.Program.finish()); }
  void emitFnEnd() override;

  void emitAttribute(unsigned Tag, unsigned Value) override {
    Out.setAttributeItem(Tag, Value, /*OverwriteExisting=*/true);
  }
  void emitTextAttribute(unsigned Tag, StringRef Text) override {
    Out.setAttributeItem(Tag, Text, /*OverwriteExisting=*/true);
  }
  void emitInst(uint32_t Bits, char Width) override {
    Out.emitRawInstruction(Bits, Width);
  }
  void finish() override {
    if (!Out.Contents.empty())
      finishAttributeSection();
  }
  void emitArch(ARM::ArchKind Arch) override;
  void emitFPU(ARM::FPUKind FPU) override;
  void emitArchExtension(uint64_t Extensions) override;
  void finishAttributeSection() override {
    MCSection *Section = nullptr;
    Out.emitAttributesSection("aeabi", ".ARM.attributes",
                              ELF::SHT_ARM_ATTRIBUTES, Section);
  }

private:
  unsigned numberOf(unsigned Reg) const {
    return Context.getRegisterInfo()->getEncodingValue(Reg);
  }
  void replaceAttribute(unsigned Tag, unsigned Value);
  void switchToCompanion(StringRef Prefix, unsigned Type, unsigned Flags);
  void emitOffsetTo(const MCSymbol *Symbol);
  void emitWords(SmallVector<uint8_t, 16> Bytes);
  void emitTable(SmallVector<uint8_t, 16> Program);

  MappingStreamer &Out;
  MCContext &Context;
  ARM::ArchKind Architecture = ARM::ArchKind::ARMV7A;
  unsigned Virtualization = 0;
  struct FunctionState {
    MCSymbol *Start = nullptr, *Table = nullptr;
    const MCSymbol *Personality = nullptr;
    bool CantUnwind = false;
    ARMUnwindProgram Program;
  } Function;
};

} // namespace

/// A tag that is absent has the value 0.
void ObjectDirectives::replaceAttribute(unsigned Tag, unsigned Value) {
  if (Value)
    emitAttribute(Tag, Value);
  else
    erase_if(Out.Contents, [&](const auto &Item) { return Item.Tag == Tag; });
}

void ObjectDirectives::emitArch(ARM::ArchKind Arch) {
  using namespace ARMBuildAttrs;
  Architecture = Arch;
  Out.setAttributeItem(CPU_name, ARM::getCPUAttr(Arch), true);
  for (auto [Tag, Value] : ARM::getArchAttributes(Arch))
    replaceAttribute(Tag, Value);
  for (unsigned Tag :
       {DIV_use, DSP_extension, MPextension_use, Virtualization_use})
    replaceAttribute(Tag, 0);
  Virtualization = 0;
  emitArchExtension(ARM::getDefaultExtensions("generic", Arch));
}

void ObjectDirectives::emitArchExtension(uint64_t Extensions) {
  using namespace ARMBuildAttrs;
  unsigned Version = ARM::getArchAttr(Architecture);
  if (Extensions & ARM::AEK_DSP &&
      (Version == v8_M_Main || Version == v8_1_M_Main))
    emitAttribute(DSP_extension, Allowed);
  if (Extensions & ARM::AEK_HWDIVARM && Version == v7)
    emitAttribute(DIV_use, AllowDIVExt);
  if (Extensions & ARM::AEK_PACBTI) {
    emitAttribute(PAC_extension, AllowPAC);
    emitAttribute(BTI_extension, AllowBTI);
  }
  if (Extensions & ARM::AEK_MP)
    emitAttribute(MPextension_use, AllowMP);
  Virtualization |= (Extensions & ARM::AEK_SEC ? AllowTZ : 0) |
                    (Extensions & ARM::AEK_VIRT ? AllowVirtualization : 0);
  replaceAttribute(Virtualization_use, Virtualization);
}

void ObjectDirectives::emitFPU(ARM::FPUKind FPU) {
  using namespace ARMBuildAttrs;
  using Version = ARM::FPUVersion;
  Version Own = ARM::getFPUVersion(FPU);
  ARM::FPURestriction Limit = ARM::getFPURestriction(FPU);
  // The value for 16 doubles follows the one for 32.
  unsigned Fewer = Limit != ARM::FPURestriction::None;
  replaceAttribute(FP_arch, Own >= Version::VFPV5   ? AllowFPARMv8A + Fewer
                            : Own == Version::VFPV4 ? AllowFPv4A + Fewer
                            : Own >= Version::VFPV3 ? AllowFPv3A + Fewer
                            : Own == Version::VFPV2 ? AllowFPv2
                                                    : Not_Allowed);
  replaceAttribute(Advanced_SIMD_arch, ARM::getFPUNeonSupportLevel(FPU) ==
                                               ARM::NeonSupportLevel::None
                                           ? Not_Allowed
                                       : Own >= Version::VFPV5 ? AllowNeonARMv8
                                       : Own == Version::VFPV4 ? AllowNeon2
                                                               : AllowNeon);
  replaceAttribute(FP_HP_extension, Own == Version::VFPV3_FP16);
  replaceAttribute(ABI_HardFP_use, Limit == ARM::FPURestriction::SP_D16);
}

void ObjectDirectives::emitRegSave(const SmallVectorImpl<unsigned> &Regs,
                                   bool AreDoubles) {
  if (AreDoubles)
    return Function.Program.saveDoubles(numberOf(Regs.front()), Regs.size());
  // The signature of the return address lies where r12 would.
  uint16_t Mask = 0;
  for (unsigned Reg : Regs)
    Mask |= Reg == ARM::RA_AUTH_CODE ? 0 : 1U << numberOf(Reg);
  if (is_contained(Regs, ARM::RA_AUTH_CODE)) {
    Function.Program.saveCore(Mask & 0xe000);
    Function.Program.saveSignature();
    Mask &= 0xfff;
  }
  Function.Program.saveCore(Mask);
}

/// The table sections are kept or dropped along with the function's own.
void ObjectDirectives::switchToCompanion(StringRef Prefix, unsigned Type,
                                         unsigned Flags) {
  const auto &Code = cast<MCSectionELF>(Function.Start->getSection());
  StringRef Suffix = Code.getName() == ".text" ? "" : Code.getName();
  const MCSymbolELF *Group = Code.getGroup();
  Out.switchSection(Context.getELFSection(
      Prefix + Suffix, Type,
      Flags | ELF::SHF_ALLOC | (Group ? ELF::SHF_GROUP : 0), 0, Group,
      Code.isComdat(), Code.getUniqueID(),
      cast<MCSymbolELF>(Code.getBeginSymbol())));
  Out.emitValueToAlignment(Align(4), 0, 1, 0);
}

void ObjectDirectives::emitOffsetTo(const MCSymbol *Symbol) {
  Out.emitValue(
      MCSymbolRefExpr::create(Symbol, MCSymbolRefExpr::VK_ARM_PREL31, Context),
      4);
}

/// Each word holds four bytes of a program, the first in its top bits.
void ObjectDirectives::emitWords(SmallVector<uint8_t, 16> Bytes) {
  Bytes.resize(alignTo(Bytes.size(), 4), ARM::EHABI::UNWIND_OPCODE_FINISH);
  for (size_t I = 0; I != Bytes.size(); I += 4)
    Out.emitInt32(support::endian::read32be(&Bytes[I]));
}

void ObjectDirectives::emitTable(SmallVector<uint8_t, 16> Program) {
  switchToCompanion(".ARM.extab", ELF::SHT_PROGBITS, 0);
  Function.Table = Context.createTempSymbol();
  Out.emitLabel(Function.Table);
  // The header counts the words after the first.
  if (Function.Personality) {
    emitOffsetTo(Function.Personality);
    Program.insert(Program.begin(), Program.size() / 4);
  } else {
    Out.emitDependency("__aeabi_unwind_cpp_pr1");
    Program.insert(Program.begin(), {ARM::EHABI::EHT_COMPACT | 1,
                                     uint8_t((Program.size() + 1) / 4)});
  }
  emitWords(std::move(Program));
}

void ObjectDirectives::emitFnEnd() {
  constexpr size_t LongestInline = 3;
  SmallVector<uint8_t, 16> Program;
  if (!Function.Table && !Function.CantUnwind) {
    Program = Function.Program.finish();
    if (Program.size() > LongestInline) {
      emitTable(Program);
      // An empty list of descriptors.
      Out.emitInt32(0);
    }
  }

  switchToCompanion(".ARM.exidx", ELF::SHT_ARM_EXIDX, ELF::SHF_LINK_ORDER);
  if (!Function.Table && !Function.CantUnwind)
    Out.emitDependency("__aeabi_unwind_cpp_pr0");
  emitOffsetTo(Function.Start);
  if (Function.CantUnwind) {
    Out.emitInt32(ARM::EHABI::EXIDX_CANTUNWIND);
  } else if (Function.Table) {
    emitOffsetTo(Function.Table);
  } else {
    Program.insert(Program.begin(), ARM::EHABI::EHT_COMPACT);
    emitWords(Program);
  }
  Out.switchSection(&Function.Start->getSection());
}

MCStreamer *
ARM::createObjectStreamer(const Triple &, MCContext &Context,
                          std::unique_ptr<MCAsmBackend> &&Backend,
                          std::unique_ptr<MCObjectWriter> &&Writer,
                          std::unique_ptr<MCCodeEmitter> &&Emitter) {
  auto *Streamer = new MappingStreamer(Context, std::move(Backend),
                                       std::move(Writer), std::move(Emitter));
  Streamer->getWriter().setELFHeaderEFlags(ELF::EF_ARM_EABI_VER5);
  // The streamer takes ownership.
  return &(new ObjectDirectives(*Streamer))->getStreamer();
}
