// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The table of chips.

#include "MCTargetDesc/AMDGPUChips.h"
#include "MCTargetDesc/AMDGPUEncoding.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace AMDGPU;

static constexpr Chip gfx900() {
  Chip C = {"gfx900", ELF::EF_AMDGPU_MACH_AMDGCN_GFX900, 1};
  C.Hazards = {/*ValuToMemory=*/5,  /*ValuToLaneSelect=*/4,
               /*ValuToDivFmas=*/4,
               /*ValuToDpp=*/2,     /*M0ToUse=*/1,
               /*AfterSetReg=*/2,   /*AfterWideStore=*/1};
  return C;
}

/// The chip that follows \p C in AMDGPUFeatures.td.
static constexpr Chip after(Chip C, StringLiteral Name, unsigned Machine) {
  C.Name = Name;
  C.Machine = Machine;
  C.Bit *= 2;
  return C;
}

static constexpr Chip gfx906() {
  Chip C = after(gfx900(), "gfx906", ELF::EF_AMDGPU_MACH_AMDGCN_GFX906);
  C.HasECC = true;
  return C;
}

static constexpr Chip gfx90a() {
  Chip C = after(gfx906(), "gfx90a", ELF::EF_AMDGPU_MACH_AMDGCN_GFX90A);
  C.IsCDNA = C.PacksIds = true;
  C.VectorFile = 512;
  C.Hazards.AfterDot = 4;
  return C;
}

static constexpr Chip gfx942() {
  Chip C = after(gfx90a(), "gfx942", ELF::EF_AMDGPU_MACH_AMDGCN_GFX942);
  C.HasScratch = true;
  C.CountersReadM0 = false;
  C.Caches = {
      {GLC | SC1, GLC | SC1}, {SLC, SLC}, {0, 0, SC1}, {0, SC1, GLC | SC1}};
  C.Hazards.AfterWideStore = C.Hazards.ScalarResultToValu = 2;
  C.Hazards.ValuToReadLane = C.Hazards.TranscendentalToValu = 1;
  return C;
}

static constexpr Chip gfx1030() {
  Chip C = after(gfx942(), "gfx1030", ELF::EF_AMDGPU_MACH_AMDGCN_GFX1030);
  C.Gen = GFX10;
  C.HasECC = C.IsCDNA = C.PacksIds = C.HasScratch = false;
  C.CountersReadM0 = true;
  C.ConstantBus = 2;
  C.Caches = {{GLC | DLC, 0}, {SLC, GLC | SLC}};
  C.Hazards = {};
  return C;
}

static constexpr Chip gfx1100() {
  Chip C = after(gfx1030(), "gfx1100", ELF::EF_AMDGPU_MACH_AMDGCN_GFX1100);
  C.Gen = GFX11;
  C.VectorFile = 768;
  C.PacksIds = C.HasScratch = true;
  C.Caches = {{GLC | DLC, DLC}, {SLC | DLC, GLC | SLC | DLC}};
  return C;
}

static constexpr Chip gfx1200() {
  Chip C = after(gfx1100(), "gfx1200", ELF::EF_AMDGPU_MACH_AMDGCN_GFX1200);
  C.Gen = GFX12;
  C.CountersReadM0 = false;
  C.Caches = {{ScopeSystem, ScopeSystem},
              {NonTemporal, NonTemporal},
              {ScopeEngine, ScopeDevice, ScopeSystem},
              {ScopeEngine, ScopeDevice, ScopeSystem}};
  return C;
}

static constexpr Chip inWavesOf32(Chip C) {
  C.WaveSize = 32;
  return C;
}

/// Each chip's usual size of wave comes first.
static constexpr Chip Chips[] = {gfx900(),
                                 gfx906(),
                                 gfx90a(),
                                 gfx942(),
                                 inWavesOf32(gfx1030()),
                                 gfx1030(),
                                 inWavesOf32(gfx1100()),
                                 gfx1100(),
                                 inWavesOf32(gfx1200()),
                                 gfx1200()};

const Chip &AMDGPU::getChip(const MCSubtargetInfo &STI) {
  const Chip *Found = find_if(Chips, [&](const Chip &C) {
    return C.Name == STI.getCPU() &&
           (C.WaveSize == 64 || !STI.hasFeature(FeatureWave64));
  });
  // -mcpu=help names none.
  return Found == std::end(Chips) ? Chips[0] : *Found;
}

bool Chip::has(unsigned Opcode) const {
  const Encoding &Row = getEncoding(Opcode);
  return Row.Form == NoFormat ||
         (Row.Codes[Gen] >= 0 && !(Row.LackingChips & Bit));
}

Counts Counts::decode(unsigned Bits, Generation Gen) {
  if (Gen >= GFX11)
    return {Bits >> 10 & 63, Bits & 7, Bits >> 4 & 63};
  return {(Bits & 15) | (Bits >> 14 & 3) << 4, Bits >> 4 & 7,
          Bits >> 8 & (Gen == GFX9 ? 15 : 63)};
}

unsigned Counts::encode(Generation Gen) const {
  if (Gen >= GFX11)
    return Export | Local << 4 | Vector << 10;
  return (Vector & 15) | Export << 4 | Local << 8 | (Vector >> 4) << 14;
}
