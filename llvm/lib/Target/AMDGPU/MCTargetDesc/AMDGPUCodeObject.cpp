// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes the parts of a version 5 code object, as directives or as bytes.

#include "MCTargetDesc/AMDGPUCodeObject.h"
#include "MCTargetDesc/AMDGPUBaseInfo.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// The words of a descriptor.
enum Word : uint8_t {
  LocalSize,
  PrivateSize,
  ArgumentSize,
  EntryOffset = 4,
  Resources3 = 11,
  Resources1,
  Resources2,
  Properties,
  DescriptorWords = 16
};

struct Field {
  StringRef Directive;
  Word Where;
  unsigned Shift, Value;
  /// What is stored, if the directive says it in other units.
  std::optional<unsigned> Stored = {};
};

class TextStreamer final : public CodeObjectStreamer {
public:
  TextStreamer(MCStreamer &S, raw_ostream &OS)
      : CodeObjectStreamer(S), OS(OS) {}

  void emitTarget(const MCSubtargetInfo &STI) override {
    OS << "\t.amdgcn_target \"" << getTargetID(STI) << "\"\n"
       << "\t.amdhsa_code_object_version 5\n";
  }
  void emitDescriptor(MCSymbol &Kernel, const KernelDescriptor &Fields,
                      const MCSubtargetInfo &STI) override;
  void emitMetadata(msgpack::Document &Metadata) override {
    OS << "\t.amdgpu_metadata\n";
    Metadata.toYAML(OS);
    OS << "\t.end_amdgpu_metadata\n";
  }

private:
  raw_ostream &OS;
};

struct ObjectStreamer final : CodeObjectStreamer {
  using CodeObjectStreamer::CodeObjectStreamer;

  void emitTarget(const MCSubtargetInfo &STI) override;
  void emitDescriptor(MCSymbol &Kernel, const KernelDescriptor &Fields,
                      const MCSubtargetInfo &STI) override;
  void emitMetadata(msgpack::Document &Metadata) override;
};

} // namespace

unsigned AMDGPU::getPreloadRegister(unsigned Preloads, Preload What) {
  unsigned Next = 0;
  for (unsigned Earlier = 0; Earlier != What; ++Earlier)
    if (Preloads >> Earlier & 1)
      Next += Earlier == PreloadPrivateBuffer ? 4
              : Earlier < PreloadGroupX       ? 2
                                              : 1;
  return Next;
}

std::string AMDGPU::getTargetID(const MCSubtargetInfo &STI) {
  std::string ID = ("amdgcn-amd-amdhsa--" + STI.getCPU()).str();
  auto Add = [&](StringRef Name, unsigned On, unsigned Off) {
    if (STI.hasFeature(On) || STI.hasFeature(Off))
      ID += (":" + Name + (STI.hasFeature(On) ? "+" : "-")).str();
  };
  if (STI.hasFeature(FeatureECC))
    Add("sramecc", FeatureECCOn, FeatureECCOff);
  Add("xnack", FeatureXnackOn, FeatureXnackOff);
  return ID;
}

static SmallVector<Field, 24> listFields(const KernelDescriptor &K,
                                         const MCSubtargetInfo &STI) {
  auto Has = [&](Preload What) { return K.Preloads >> What & 1; };
  auto Blocks = [](unsigned Count, unsigned Granule) {
    return unsigned(divideCeil(std::max(Count, 1U), Granule) - 1);
  };
  bool IsCDNA2 = STI.hasFeature(FeatureCDNA2);
  constexpr unsigned KeepsDenormals = 3;
  SmallVector<Field, 24> Fields = {
      {"group_segment_fixed_size", LocalSize, 0, K.LocalBytes},
      {"private_segment_fixed_size", PrivateSize, 0, K.PrivateBytes},
      {"kernarg_size", ArgumentSize, 0, K.ArgumentBytes},
      {"user_sgpr_count", Resources2, 1,
       getPreloadRegister(K.Preloads, PreloadGroupX)},
      {"user_sgpr_private_segment_buffer", Properties, 0,
       Has(PreloadPrivateBuffer)},
      {"user_sgpr_dispatch_ptr", Properties, 1, Has(PreloadDispatch)},
      {"user_sgpr_queue_ptr", Properties, 2, Has(PreloadQueue)},
      {"user_sgpr_kernarg_segment_ptr", Properties, 3, Has(PreloadArguments)},
      {"user_sgpr_dispatch_id", Properties, 4, Has(PreloadDispatchID)},
      {"user_sgpr_flat_scratch_init", Properties, 5, Has(PreloadFlatScratch)},
      {"uses_dynamic_stack", Properties, 11, K.HasDynamicStack},
      {"system_sgpr_private_segment_wavefront_offset", Resources2, 0,
       Has(PreloadWaveOffset)},
      {"system_sgpr_workgroup_id_x", Resources2, 7, Has(PreloadGroupX)},
      {"system_sgpr_workgroup_id_y", Resources2, 8, Has(PreloadGroupY)},
      {"system_sgpr_workgroup_id_z", Resources2, 9, Has(PreloadGroupZ)},
      {"system_vgpr_workitem_id", Resources2, 11, K.LastItemDimension},
      {"next_free_vgpr", Resources1, 0, K.Vectors,
       Blocks(K.Vectors, IsCDNA2 ? 8 : 4)},
      {"next_free_sgpr", Resources1, 6, K.Scalars,
       Blocks(K.Scalars + HiddenScalars, 8)},
      {"float_denorm_mode_32", Resources1, 16,
       K.FlushesSingles ? 0 : KeepsDenormals},
      {"float_denorm_mode_16_64", Resources1, 18, KeepsDenormals},
      {"dx10_clamp", Resources1, 21, 1},
      {"ieee_mode", Resources1, 23, 1}};
  if (IsCDNA2)
    Fields.push_back({"accum_offset", Resources3, 0,
                      (Blocks(K.Vectors, 4) + 1) * 4, Blocks(K.Vectors, 4)});
  return Fields;
}

void TextStreamer::emitDescriptor(MCSymbol &Kernel,
                                  const KernelDescriptor &Fields,
                                  const MCSubtargetInfo &STI) {
  OS << "\t.amdhsa_kernel ";
  Kernel.print(OS, Streamer.getContext().getAsmInfo());
  OS << '\n';
  for (const Field &F : listFields(Fields, STI))
    OS << "\t\t.amdhsa_" << F.Directive << ' ' << F.Value << '\n';
  OS << "\t.end_amdhsa_kernel\n";
}

void ObjectStreamer::emitTarget(const MCSubtargetInfo &STI) {
  using namespace ELF;
  // Each setting has a field that reads: absent, any, off, on.
  auto Setting = [&](unsigned Any, unsigned On, unsigned Off) {
    return Any * (STI.hasFeature(On) ? 3 : STI.hasFeature(Off) ? 2 : 1);
  };
  unsigned Flags = StringSwitch<unsigned>(STI.getCPU())
                       .Case("gfx906", EF_AMDGPU_MACH_AMDGCN_GFX906)
                       .Case("gfx90a", EF_AMDGPU_MACH_AMDGCN_GFX90A)
                       .Default(EF_AMDGPU_MACH_AMDGCN_GFX900);
  Flags |=
      Setting(EF_AMDGPU_FEATURE_XNACK_ANY_V4, FeatureXnackOn, FeatureXnackOff);
  if (STI.hasFeature(FeatureECC))
    Flags |=
        Setting(EF_AMDGPU_FEATURE_SRAMECC_ANY_V4, FeatureECCOn, FeatureECCOff);
  static_cast<MCELFStreamer &>(Streamer).getWriter().setELFHeaderEFlags(Flags);
}

void ObjectStreamer::emitDescriptor(MCSymbol &Kernel,
                                    const KernelDescriptor &Fields,
                                    const MCSubtargetInfo &STI) {
  MCContext &Context = Streamer.getContext();
  auto &Code = cast<MCSymbolELF>(Kernel);
  auto &Self =
      cast<MCSymbolELF>(*Context.getOrCreateSymbol(Kernel.getName() + ".kd"));
  Self.setBinding(Code.getBinding());
  Self.setVisibility(Code.getVisibility());
  Self.setType(ELF::STT_OBJECT);
  Self.setSize(MCConstantExpr::create(int64_t(4) * DescriptorWords, Context));
  // The distance between the two has to be known at link time.
  if (Code.getVisibility() == ELF::STV_DEFAULT)
    Code.setVisibility(ELF::STV_PROTECTED);

  uint32_t Words[DescriptorWords] = {};
  for (const Field &F : listFields(Fields, STI))
    Words[F.Where] |= F.Stored.value_or(F.Value) << F.Shift;
  Streamer.emitLabel(&Self);
  for (uint32_t Bits : ArrayRef(Words).take_front(EntryOffset))
    Streamer.emitInt32(Bits);
  Streamer.emitValue(MCBinaryExpr::createSub(
                         MCSymbolRefExpr::create(
                             &Code, MCSymbolRefExpr::VK_AMDGPU_REL64, Context),
                         MCSymbolRefExpr::create(&Self, Context), Context),
                     8);
  for (uint32_t Bits : ArrayRef(Words).drop_front(EntryOffset + 2))
    Streamer.emitInt32(Bits);
}

void ObjectStreamer::emitMetadata(msgpack::Document &Metadata) {
  constexpr StringLiteral Owner = StringLiteral::withInnerNUL("AMDGPU\0");
  std::string Bytes;
  Metadata.writeToBlob(Bytes);
  Streamer.switchSection(Streamer.getContext().getELFSection(
      ".note", ELF::SHT_NOTE, ELF::SHF_ALLOC));
  Streamer.emitInt32(Owner.size());
  Streamer.emitInt32(Bytes.size());
  Streamer.emitInt32(ELF::NT_AMDGPU_METADATA);
  for (StringRef Part : {StringRef(Owner), StringRef(Bytes)}) {
    Streamer.emitBytes(Part);
    Streamer.emitValueToAlignment(Align(4));
  }
}

void AMDGPU::registerCodeObjectStreamers(Target &T) {
  TargetRegistry::RegisterAsmTargetStreamer(
      T,
      [](MCStreamer &S, formatted_raw_ostream &OS, MCInstPrinter *)
          -> MCTargetStreamer * { return new TextStreamer(S, OS); });
  TargetRegistry::RegisterObjectTargetStreamer(
      T, [](MCStreamer &S, const MCSubtargetInfo &) -> MCTargetStreamer * {
        return new ObjectStreamer(S);
      });
}
