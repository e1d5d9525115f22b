// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes the parts of a code object, as directives or as bytes.

#include "MCTargetDesc/AMDGPUCodeObject.h"
#include "MCTargetDesc/AMDGPUBaseInfo.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/CodeGen/ISelCommon/MC/DirectStreamer.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;
using namespace AMDGPU;

static cl::opt<unsigned>
    AskedVersion("amdhsa-code-object-version", cl::Hidden,
                 cl::desc("The version of code objects, from 4 to 6, for a "
                          "module that names none"));

unsigned AMDGPU::getDefaultVersion(const Chip &C) {
  return AskedVersion.getNumOccurrences() ? AskedVersion
         : C.is(Generic)                  ? 6
                                          : 5;
}

std::string AMDGPU::checkVersion(int64_t Version, const Chip &C) {
  if (Version >= (C.is(Generic) ? 6 : 4) && Version <= 6)
    return {};
  return ("code object version " + Twine(Version) + " is not supported" +
          (C.is(Generic) ? " on " + C.Name + "; use version 6"
                         : "; use 4, 5 or 6"))
      .str();
}

static bool isHSA(const MCSubtargetInfo &STI) {
  return STI.getTargetTriple().getOS() == Triple::AMDHSA;
}

namespace {

class TextStreamer final : public CodeObjectStreamer {
public:
  TextStreamer(MCStreamer &S, raw_ostream &OS)
      : CodeObjectStreamer(S), OS(OS) {}

  void emitTarget(const MCSubtargetInfo &STI) override {
    OS << "\t.amdgcn_target \"" << getTargetID(STI) << "\"\n";
  }
  void emitVersion(unsigned Version) override {
    OS << "\t.amdhsa_code_object_version " << Version << '\n';
  }
  void emitDescriptor(MCSymbol &Kernel, ArrayRef<Setting> Settings,
                      const MCSubtargetInfo &STI) override;
  void emitMetadata(msgpack::Document &Metadata,
                    const MCSubtargetInfo &STI) override {
    OS << "\t." << getMetadataDirective(STI) << '\n';
    Metadata.toYAML(OS);
    OS << "\t.end_" << getMetadataDirective(STI) << '\n';
  }

private:
  raw_ostream &OS;
};

struct ObjectStreamer final : CodeObjectStreamer {
  using CodeObjectStreamer::CodeObjectStreamer;

  void emitTarget(const MCSubtargetInfo &STI) override;
  void emitVersion(unsigned Version) override {
    getWriter().setOverrideABIVersion(ELF::ELFABIVERSION_AMDGPU_HSA_V4 +
                                      Version - 4);
  }
  ELFObjectWriter &getWriter() {
    return static_cast<MCELFStreamer &>(Streamer).getWriter();
  }
  void emitDescriptor(MCSymbol &Kernel, ArrayRef<Setting> Settings,
                      const MCSubtargetInfo &STI) override;
  void emitMetadata(msgpack::Document &Metadata,
                    const MCSubtargetInfo &STI) override;
};

} // namespace

StringRef AMDGPU::getMetadataDirective(const MCSubtargetInfo &STI) {
  return isHSA(STI) ? "amdgpu_metadata" : "amdgpu_pal_metadata";
}

std::string AMDGPU::getTargetID(const MCSubtargetInfo &STI) {
  const Triple &TT = STI.getTargetTriple();
  const Chip &C = getChip(STI);
  std::string ID = ("amdgcn-" + TT.getVendorName() + "-" + TT.getOSName() +
                    "-" + TT.getEnvironmentName() + "-" + C.Name)
                       .str();
  auto Add = [&](StringRef Name, unsigned On, unsigned Off) {
    if (STI.hasFeature(On) || STI.hasFeature(Off))
      ID += (":" + Name + (STI.hasFeature(On) ? "+" : "-")).str();
  };
  if (C.HasECC && isHSA(STI))
    Add("sramecc", FeatureECCOn, FeatureECCOff);
  if (C.HasXnack && isHSA(STI))
    Add("xnack", FeatureXnackOn, FeatureXnackOff);
  return ID;
}

void TextStreamer::emitDescriptor(MCSymbol &Kernel, ArrayRef<Setting> Settings,
                                  const MCSubtargetInfo &) {
  OS << "\t.amdhsa_kernel ";
  Kernel.print(OS, Streamer.getContext().getAsmInfo());
  OS << '\n';
  for (auto [Name, Value] : Settings)
    OS << "\t\t.amdhsa_" << Name << ' ' << Value << '\n';
  OS << "\t.end_amdhsa_kernel\n";
}

void ObjectStreamer::emitTarget(const MCSubtargetInfo &STI) {
  using namespace ELF;
  // For HSA, each setting has a field that reads: absent, any, off, on.
  auto Choose = [&](unsigned Any, unsigned Single, unsigned On, unsigned Off) {
    if (!isHSA(STI))
      return STI.hasFeature(Off) ? 0 : Single;
    return Any * (STI.hasFeature(On) ? 3 : STI.hasFeature(Off) ? 2 : 1);
  };
  const Chip &C = getChip(STI);
  unsigned Flags = C.Machine;
  if (C.is(Generic))
    Flags |= 1 << EF_AMDGPU_GENERIC_VERSION_OFFSET;
  if (C.HasXnack)
    Flags |= Choose(EF_AMDGPU_FEATURE_XNACK_ANY_V4, EF_AMDGPU_FEATURE_XNACK_V3,
                    FeatureXnackOn, FeatureXnackOff);
  if (C.HasECC)
    Flags |= Choose(EF_AMDGPU_FEATURE_SRAMECC_ANY_V4,
                    EF_AMDGPU_FEATURE_SRAMECC_V3, FeatureECCOn, FeatureECCOff);
  getWriter().setELFHeaderEFlags(Flags);
}

void ObjectStreamer::emitDescriptor(MCSymbol &Kernel,
                                    ArrayRef<Setting> Settings,
                                    const MCSubtargetInfo &STI) {
  MCContext &Context = Streamer.getContext();
  auto &Code = cast<MCSymbolELF>(Kernel);
  auto &Self =
      cast<MCSymbolELF>(*Context.getOrCreateSymbol(Kernel.getName() + ".kd"));
  Self.setBinding(Code.getBinding());
  Self.setVisibility(Code.getVisibility());
  Self.setType(ELF::STT_OBJECT);
  Self.setSize(MCConstantExpr::create(sizeof(Descriptor), Context));
  // The distance between the two has to be known at link time.
  if (Code.getVisibility() == ELF::STV_DEFAULT)
    Code.setVisibility(ELF::STV_PROTECTED);

  Descriptor Words = cantFail(encodeDescriptor(Settings, STI));
  Streamer.emitLabel(&Self);
  for (uint32_t Bits : ArrayRef(Words).take_front(EntryOffsetWord))
    Streamer.emitInt32(Bits);
  Streamer.emitValue(MCBinaryExpr::createSub(
                         MCSymbolRefExpr::create(
                             &Code, MCSymbolRefExpr::VK_AMDGPU_REL64, Context),
                         MCSymbolRefExpr::create(&Self, Context), Context),
                     8);
  for (uint32_t Bits : ArrayRef(Words).drop_front(EntryOffsetWord + 2))
    Streamer.emitInt32(Bits);
}

void ObjectStreamer::emitMetadata(msgpack::Document &Metadata,
                                  const MCSubtargetInfo &STI) {
  constexpr StringLiteral Owner = StringLiteral::withInnerNUL("AMDGPU\0");
  std::string Bytes;
  Metadata.writeToBlob(Bytes);
  Streamer.pushSection();
  Streamer.switchSection(Streamer.getContext().getELFSection(
      ".note", ELF::SHT_NOTE, isHSA(STI) ? ELF::SHF_ALLOC : 0));
  Streamer.emitInt32(Owner.size());
  Streamer.emitInt32(Bytes.size());
  Streamer.emitInt32(ELF::NT_AMDGPU_METADATA);
  for (StringRef Part : {StringRef(Owner), StringRef(Bytes)}) {
    Streamer.emitBytes(Part);
    Streamer.emitValueToAlignment(Align(4));
  }
  Streamer.popSection();
}

void AMDGPU::registerCodeObjectStreamers(Target &T) {
  TargetRegistry::RegisterELFStreamer(T, isel::DirectStreamer::create);
  TargetRegistry::RegisterNullTargetStreamer(
      T, [](MCStreamer &S) -> MCTargetStreamer * {
        return new TextStreamer(S, nulls());
      });
  TargetRegistry::RegisterAsmTargetStreamer(
      T,
      [](MCStreamer &S, formatted_raw_ostream &OS, MCInstPrinter *)
          -> MCTargetStreamer * { return new TextStreamer(S, OS); });
  TargetRegistry::RegisterObjectTargetStreamer(
      T, [](MCStreamer &S, const MCSubtargetInfo &STI) -> MCTargetStreamer * {
        auto *Own = new ObjectStreamer(S);
        Own->emitTarget(STI);
        unsigned Version = getDefaultVersion(getChip(STI));
        if (std::string Fault = checkVersion(Version, getChip(STI));
            !Fault.empty())
          S.getContext().reportError({}, Fault);
        else if (isHSA(STI))
          Own->emitVersion(Version);
        return Own;
      });
}
