// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The fields of a kernel descriptor.

#include "MCTargetDesc/AMDGPUDescriptor.h"
#include "MCTargetDesc/AMDGPUBaseInfo.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// The words of a descriptor. What goes Nowhere only helps to work out others.
enum DescriptorWord : uint8_t {
  LocalSize,
  PrivateSize,
  ArgumentSize,
  Nowhere,
  Resources3 = 11,
  Resources1,
  Resources2,
  Properties
};

enum Where : uint8_t {
  Anywhere,
  WithScratch,
  WithoutScratch,
  OnCDNA,
  OnRDNA,
  BeforeGFX12,
  OnGFX12
};

struct DescriptorField {
  StringLiteral Name;
  DescriptorWord Word;
  uint8_t Shift, Width = 1;
  Where Chips = Anywhere;
  uint8_t Default = 0;
};

} // namespace

constexpr unsigned KeepsDenormals = 3;

static constexpr DescriptorField DescriptorFields[] = {
    {"group_segment_fixed_size", LocalSize, 0, 32},
    {"private_segment_fixed_size", PrivateSize, 0, 32},
    {"kernarg_size", ArgumentSize, 0, 32},
    {"user_sgpr_count", Resources2, 1, 5},
    {"user_sgpr_private_segment_buffer", Properties, 0, 1, WithoutScratch},
    {"user_sgpr_dispatch_ptr", Properties, 1},
    {"user_sgpr_queue_ptr", Properties, 2},
    {"user_sgpr_kernarg_segment_ptr", Properties, 3},
    {"user_sgpr_dispatch_id", Properties, 4},
    {"user_sgpr_flat_scratch_init", Properties, 5, 1, WithoutScratch},
    {"user_sgpr_private_segment_size", Properties, 6},
    {"user_sgpr_kernarg_preload_length", Properties, 16, 7, OnCDNA},
    {"user_sgpr_kernarg_preload_offset", Properties, 23, 9, OnCDNA},
    {"wavefront_size32", Properties, 10, 1, OnRDNA},
    {"uses_dynamic_stack", Properties, 11},
    {"system_sgpr_private_segment_wavefront_offset", Resources2, 0, 1,
     WithoutScratch},
    {"enable_private_segment", Resources2, 0, 1, WithScratch},
    {"system_sgpr_workgroup_id_x", Resources2, 7, 1, Anywhere, 1},
    {"system_sgpr_workgroup_id_y", Resources2, 8},
    {"system_sgpr_workgroup_id_z", Resources2, 9},
    {"system_sgpr_workgroup_info", Resources2, 10},
    {"system_vgpr_workitem_id", Resources2, 11, 2},
    {"next_free_vgpr", Nowhere, 0, 10},
    {"next_free_sgpr", Nowhere, 0, 7},
    {"accum_offset", Nowhere, 0, 9, OnCDNA},
    {"reserve_vcc", Nowhere, 0, 1, Anywhere, 1},
    {"reserve_flat_scratch", Nowhere, 0, 1, WithoutScratch, 1},
    {"reserve_xnack_mask", Nowhere, 0},
    {"float_round_mode_32", Resources1, 12, 2},
    {"float_round_mode_16_64", Resources1, 14, 2},
    {"float_denorm_mode_32", Resources1, 16, 2},
    {"float_denorm_mode_16_64", Resources1, 18, 2, Anywhere, KeepsDenormals},
    {"dx10_clamp", Resources1, 21, 1, BeforeGFX12, 1},
    {"round_robin_scheduling", Resources1, 21, 1, OnGFX12},
    {"ieee_mode", Resources1, 23, 1, BeforeGFX12, 1},
    {"fp16_overflow", Resources1, 26},
    {"workgroup_processor_mode", Resources1, 29, 1, OnRDNA},
    {"memory_ordered", Resources1, 30, 1, OnRDNA, 1},
    {"forward_progress", Resources1, 31, 1, OnRDNA},
    {"shared_vgpr_count", Resources3, 0, 4, OnRDNA},
    {"tg_split", Resources3, 16, 1, OnCDNA},
    {"exception_fp_ieee_invalid_op", Resources2, 24},
    {"exception_fp_denorm_src", Resources2, 25},
    {"exception_fp_ieee_div_zero", Resources2, 26},
    {"exception_fp_ieee_overflow", Resources2, 27},
    {"exception_fp_ieee_underflow", Resources2, 28},
    {"exception_fp_ieee_inexact", Resources2, 29},
    {"exception_int_div_zero", Resources2, 30}};

static bool isOn(const DescriptorField &F, const Chip &C) {
  const bool Holds[] = {true,          C.HasScratch,  !C.HasScratch,
                        C.SinceCDNA2,  C.Gen != GFX9, C.Gen != GFX12,
                        C.Gen == GFX12};
  return Holds[F.Chips];
}

std::string AMDGPU::checkSetting(StringRef Name, uint64_t Value,
                                 const Chip &C) {
  const auto *F = find_if(DescriptorFields,
                          [&](const auto &Row) { return Row.Name == Name; });
  if (F == std::end(DescriptorFields) || !isOn(*F, C))
    return ("a descriptor for " + C.Name + " has no such setting").str();
  return isUIntN(F->Width, Value) ? "" : "the value is out of range";
}

unsigned AMDGPU::getPreloadRegister(unsigned Preloads, Preload What,
                                    const Chip &C) {
  unsigned Next = 0;
  for (unsigned Earlier = 0; Earlier != What; ++Earlier) {
    if (Preloads >> Earlier & 1)
      Next += Earlier == PreloadPrivateBuffer ? 4
              : Earlier < PreloadGroupX       ? 2
                                              : 1;
    if (Earlier == PreloadFlatScratch && C.is(PadsUserScalars) &&
        C.WaveSize == 32)
      Next = std::max(Next, 16U - popcount(Preloads >> PreloadGroupX & 7));
  }
  return Next;
}

static unsigned getAccumulatorOffset(unsigned Vectors) {
  return alignTo(std::max(Vectors, 1U), 4);
}

unsigned Resources::countAllVectors(const Chip &C) const {
  return C.SinceCDNA2 && Accumulators
             ? getAccumulatorOffset(Vectors) + Accumulators
             : std::max(Vectors, Accumulators);
}

SmallVector<Setting, 32> AMDGPU::listSettings(const Resources &R,
                                              const Chip &C) {
  auto Has = [&](Preload What) { return R.Preloads >> What & 1; };
  SmallVector<Setting, 32> Settings = {
      {"group_segment_fixed_size", R.LocalBytes},
      {"private_segment_fixed_size", R.PrivateBytes},
      {"kernarg_size", R.ArgumentBytes},
      {"user_sgpr_count", getPreloadRegister(R.Preloads, PreloadGroupX, C)},
      {"user_sgpr_private_segment_buffer", Has(PreloadPrivateBuffer)},
      {"user_sgpr_dispatch_ptr", Has(PreloadDispatch)},
      {"user_sgpr_queue_ptr", Has(PreloadQueue)},
      {"user_sgpr_kernarg_segment_ptr", Has(PreloadArguments)},
      {"user_sgpr_dispatch_id", Has(PreloadDispatchID)},
      {"user_sgpr_flat_scratch_init", Has(PreloadFlatScratch)},
      {"wavefront_size32", C.WaveSize == 32},

      {"system_sgpr_private_segment_wavefront_offset", Has(PreloadWaveOffset)},
      {"enable_private_segment", Has(PreloadWaveOffset)},
      {"system_sgpr_workgroup_id_x", Has(PreloadGroupX)},
      {"system_sgpr_workgroup_id_y", Has(PreloadGroupY)},
      {"system_sgpr_workgroup_id_z", Has(PreloadGroupZ)},
      {"system_vgpr_workitem_id", R.LastItemDimension},
      {"next_free_vgpr", R.countAllVectors(C)},
      {"next_free_sgpr", R.Scalars},
      {"accum_offset", getAccumulatorOffset(R.Vectors)},
      {"float_denorm_mode_32", R.FlushesSingles ? 0 : KeepsDenormals},
      {"dx10_clamp", R.ClampsNaNs},
      {"ieee_mode", R.QuietsNaNs}};
  // Version 4 has no such setting.
  if (R.HasDynamicStack)
    Settings.emplace_back("uses_dynamic_stack", 1);
  erase_if(Settings,
           [&](Setting S) { return !checkSetting(S.first, 0, C).empty(); });
  return Settings;
}

static unsigned countBlocks(unsigned Count, unsigned Granule) {
  return divideCeil(std::max(Count, 1U), Granule) - 1;
}

// From gfx10 on, every wave has all the scalar registers.
uint32_t AMDGPU::encodeRegisterCounts(unsigned Vectors, unsigned Scalars,
                                      const Chip &C) {
  return countBlocks(Vectors, C.getVectorGranule()) |
         (C.Gen == GFX9 ? countBlocks(Scalars, 8) << 6 : 0);
}

Expected<Descriptor> AMDGPU::encodeDescriptor(ArrayRef<Setting> Settings,
                                              const MCSubtargetInfo &STI) {
  const Chip &C = getChip(STI);
  StringMap<uint32_t> Values;
  for (auto [Name, Value] : Settings)
    if (!Values.try_emplace(Name, Value).second)
      return createStringError(".amdhsa_" + Name + " is given twice");
  for (StringRef Name : {"next_free_vgpr", "next_free_sgpr", "accum_offset"})
    if (checkSetting(Name, 0, C).empty() && !Values.contains(Name))
      return createStringError(".amdhsa_" + Name + " is missing");

  unsigned Users = 4 * Values["user_sgpr_private_segment_buffer"] +
                   Values["user_sgpr_private_segment_size"] +
                   Values["user_sgpr_kernarg_preload_length"];
  for (StringRef Name : {"dispatch_ptr", "queue_ptr", "kernarg_segment_ptr",
                         "dispatch_id", "flat_scratch_init"})
    Users += 2 * Values[("user_sgpr_" + Name).str()];
  if (Values.try_emplace("user_sgpr_count", Users).first->second < Users)
    return createStringError(
        ".amdhsa_user_sgpr_count is less than the settings need");
  if (Values.try_emplace("wavefront_size32", C.WaveSize == 32).first->second !=
      (C.WaveSize == 32))
    return createStringError(
        ".amdhsa_wavefront_size32 disagrees with the target's features");
  Values.try_emplace("workgroup_processor_mode",
                     !STI.hasFeature(FeatureCUMode));
  Values.try_emplace("reserve_xnack_mask", !STI.hasFeature(FeatureXnackOff));

  Descriptor Words = {};
  for (const DescriptorField &F : DescriptorFields)
    if (uint32_t Value = Values.try_emplace(F.Name, F.Default).first->second;
        isOn(F, C) && F.Word != Nowhere)
      Words[F.Word] |= Value << F.Shift;
  unsigned Vectors = Values["next_free_vgpr"],
           Scalars = Values["next_free_sgpr"];
  if (Vectors > (C.SinceCDNA2 ? 512 : 256) ||
      Scalars > (C.Gen == GFX9 ? 102 : 106))
    return createStringError(C.Name + " has fewer registers");
  Scalars += Values["reserve_flat_scratch"] ? 6
             : Values["reserve_xnack_mask"] ? 4
                                            : 2 * Values["reserve_vcc"];
  Words[Resources1] |= encodeRegisterCounts(Vectors, Scalars, C);
  if (unsigned First = Values["accum_offset"];
      C.SinceCDNA2 && (First % 4 || First - 4 > 252))
    return createStringError(
        ".amdhsa_accum_offset has to be a multiple of 4 from 4 to 256");
  Words[Resources3] |=
      C.SinceCDNA2 ? countBlocks(Values["accum_offset"], 4) : 0;
  return Words;
}
