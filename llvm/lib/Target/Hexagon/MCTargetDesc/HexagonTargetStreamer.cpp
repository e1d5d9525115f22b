// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes the attributes at the end of assembly, or into their section.

#include "MCTargetDesc/HexagonTargetStreamer.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/HexagonAttributes.h"

using namespace llvm;
using namespace llvm::Hexagon;

void TargetStreamer::require(MCStreamer &Out, unsigned Tag, unsigned Value) {
  if (auto *Own = static_cast<TargetStreamer *>(Out.getTargetStreamer()))
    Own->Attributes[Tag] = std::max(Own->Attributes[Tag], Value);
}

void TargetStreamer::require(MCStreamer &Out, const Core &Used) {
  using namespace HexagonAttrs;
  const std::pair<unsigned, unsigned> Values[] = {
      {ARCH, Used.Version},
      {HVXARCH, Used.VectorVersion},
      {HVXIEEEFP, Used.HasIEEE},
      {HVXQFLOAT, Used.VectorVersion >= 68},
      {AUDIO, Used.HasAudio}};
  for (auto [Tag, Value] : Values)
    if (Value)
      require(Out, Tag, Value);
}

namespace {

struct TextStreamer final : TargetStreamer {
  TextStreamer(MCStreamer &Out, raw_ostream &OS)
      : TargetStreamer(Out), OS(OS) {}
  void finish() override {
    for (auto [Tag, Value] : Attributes)
      OS << "\t.attribute\t" << Tag << ", " << Value << '\n';
  }

  raw_ostream &OS;
};

struct ObjectStreamer final : TargetStreamer {
  using TargetStreamer::TargetStreamer;
  void finish() override {
    auto &Out = static_cast<MCELFStreamer &>(Streamer);
    for (auto [Tag, Value] : Attributes)
      Out.setAttributeItem(Tag, Value, /*OverwriteExisting=*/true);
    MCSection *Section = nullptr;
    if (!Attributes.empty())
      Out.emitAttributesSection("hexagon", ".hexagon.attributes",
                                ELF::SHT_HEXAGON_ATTRIBUTES, Section);
  }
};

} // namespace

MCTargetStreamer *Hexagon::createTextStreamer(MCStreamer &Out,
                                              formatted_raw_ostream &OS,
                                              MCInstPrinter *) {
  return new TextStreamer(Out, OS);
}

MCTargetStreamer *Hexagon::createObjectStreamer(MCStreamer &Out,
                                                const MCSubtargetInfo &STI) {
  // The flags spell the version in hexadecimal.
  Core Own(STI);
  static_cast<MCELFStreamer &>(Out).getWriter().setELFHeaderEFlags(
      Own.Version / 10 * 16 + Own.Version % 10 + (Own.IsTiny ? 0x8000 : 0));
  return new ObjectStreamer(Out);
}
