// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads a core from its features.

#include "MCTargetDesc/HexagonCore.h"
#include "MCTargetDesc/HexagonForms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace llvm::Hexagon;

Core::Core(const MCSubtargetInfo &STI)
    : HasIEEE(STI.hasFeature(FeatureIEEE)),
      HasQFloat(STI.hasFeature(FeatureQFloat)),
      HasAudio(STI.hasFeature(FeatureAudio)),
      IsTiny(STI.hasFeature(FeatureTiny)) {
  constexpr unsigned Versions[][3] = {
      {60, ArchV60, HVXV60}, {62, ArchV62, HVXV62}, {65, ArchV65, HVXV65},
      {66, ArchV66, HVXV66}, {67, ArchV67, HVXV67}, {68, ArchV68, HVXV68},
      {69, ArchV69, HVXV69}, {71, ArchV71, HVXV71}, {73, ArchV73, HVXV73}};
  for (auto [Number, Scalar, Vector] : Versions) {
    Version = STI.hasFeature(Scalar) ? Number : Version;
    VectorVersion = STI.hasFeature(Vector) ? Number : VectorVersion;
  }
  if (!STI.hasFeature(FeatureHVX))
    return;
  VectorVersion = VectorVersion ? VectorVersion : Version;
  // Unless it is given, the length is the one that clang would give.
  bool IsShort = !STI.hasFeature(FeatureBytes128) &&
                 (STI.hasFeature(FeatureBytes64) || VectorVersion < 66);
  VectorBytes = IsShort ? 64 : 128;
}

bool Core::has(unsigned Opcode) const {
  const MCInstrDesc &Desc = getDesc(Opcode);
  return getForm(Opcode).Since <= (isVector(Desc) ? VectorVersion : Version) &&
         (HasIEEE || !needsIEEE(Desc)) && (HasAudio || !needsAudio(Desc));
}

std::string Core::describeNeeds(unsigned Opcode) {
  const MCInstrDesc &Desc = getDesc(Opcode);
  if (needsAudio(Desc))
    return "hexagonv67t or hexagonv71t";
  return (isVector(Desc) ? "hvxv" : "hexagonv") +
         utostr(getForm(Opcode).Since) +
         (needsIEEE(Desc) ? " and hvx-ieee-fp" : "");
}
