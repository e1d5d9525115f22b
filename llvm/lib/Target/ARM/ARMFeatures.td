// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Subtarget features and processors. The names are those that clang passes.

class Feature<string name, string member, string description,
              list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, member, "true", description, implies>;

// A feature that no instruction of ours needs. It may still imply one.
class Unused<string name, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, "UnusedFeature", "1", "Accepted for compatibility",
                       implies>;

def FeatureFPRegs : Unused<"fpregs">;
def FeatureFP64 : Feature<"fp64", "HasFP64", "Double precision", [FeatureFPRegs]>;
def FeatureVFP2SP : Unused<"vfp2sp", [FeatureFPRegs]>;
def FeatureVFP2 : Unused<"vfp2", [FeatureVFP2SP, FeatureFP64]>;
def FeatureVFP3D16SP : Feature<"vfp3d16sp", "HasVFP3", "VFPv3 in single precision",
                               [FeatureVFP2SP]>;
def FeatureVFP3D16 : Unused<"vfp3d16", [FeatureVFP3D16SP, FeatureVFP2]>;
def FeatureD32 : Feature<"d32", "HasD32", "32 double registers">;
def FeatureVFP3 : Unused<"vfp3", [FeatureVFP3D16, FeatureD32]>;
def FeatureVFP4D16SP : Unused<"vfp4d16sp", [FeatureVFP3D16SP]>;
def FeatureVFP4D16 : Unused<"vfp4d16", [FeatureVFP4D16SP, FeatureVFP3D16]>;
def FeatureVFP4 : Unused<"vfp4", [FeatureVFP3, FeatureVFP4D16]>;
def FeatureNEON : Feature<"neon", "HasNEON", "Advanced SIMD", [FeatureVFP3]>;

def FeatureThumb : Feature<"thumb-mode", "IsThumb", "The Thumb-2 instruction set">;
def FeatureMClass
    : Feature<"mclass", "IsMClass", "The microcontroller profile">;
def FeatureDSP : Feature<"dsp", "HasDSP", "Signal processing, as in ARMv7E-M">;
def FeatureThumbDivide
    : Feature<"hwdiv", "HasThumbDivide", "Integer division in Thumb-2">;
def FeatureDivide
    : Feature<"hwdiv-arm", "HasDivide", "Integer division in A32">;
def FeatureSoftFloat
    : Feature<"soft-float", "UseSoftFloat", "No floating-point instructions">;
def FeatureStrictAlign
    : Feature<"strict-align", "StrictAlign", "No unaligned accesses">;
def FeatureReserveR9 : Feature<"reserve-r9", "ReserveR9", "Leave r9 alone">;

foreach name = ["8msecext", "aclass", "aes", "armv7-a", "armv7-m", "armv7e-m",
                "armv7ve", "armv8-a", "armv8-m.main", "bf16", "cdecp0", "cdecp1",
                "cdecp2", "cdecp3", "cdecp4", "cdecp5", "cdecp6", "cdecp7",
                "crc", "crypto", "db", "dotprod", "fix-cmse-cve-2021-35465",
                "fp-armv8", "fp-armv8d16", "fp-armv8d16sp", "fp-armv8sp", "fp16",
                "fp16fml", "fullfp16", "i8mm", "lob", "mp", "mve", "mve.fp",
                "pacbti", "ras", "read-tp-tpidruro", "sb", "sha2",
                "soft-float-abi", "trustzone", "v7", "vfp3sp", "vfp4sp",
                "virtualization"] in
  def : Unused<name>;

// Known so that they can be turned off. Turned on, they are refused.
foreach name = ["execute-only", "long-calls", "no-movt"] in
  def : SubtargetFeature<name, "UnusedFeature", "1", "Not supported">;

def HasVFP : Predicate<"Subtarget->hasVFP()">;
def HasNEON : Predicate<"Subtarget->hasNEON()">;
def IsA32 : Predicate<"!Subtarget->isThumb()">;
def HasDSP : Predicate<"Subtarget->hasDSP()">;
def HasDivide : Predicate<"Subtarget->hasDivide()">;

class CPU<string name, list<SubtargetFeature> features>
    : ProcessorModel<name, NoSchedModel, features>;

// ARM::getTripleFeatures() adds what the architecture brings.
def : CPU<"generic", []>;
defvar Virtualizing = [FeatureVFP4, FeatureNEON, FeatureDivide, FeatureThumbDivide];
def : CPU<"cortex-a5", [FeatureVFP4, FeatureNEON]>;
def : CPU<"cortex-a7", Virtualizing>;
def : CPU<"cortex-a8", [FeatureNEON]>;
def : CPU<"cortex-a9", [FeatureNEON]>;
def : CPU<"cortex-a12", Virtualizing>;
def : CPU<"cortex-a15", Virtualizing>;
def : CPU<"cortex-a17", Virtualizing>;
foreach name = ["cortex-a32", "cortex-a35", "cortex-a53"] in
  def : CPU<name, Virtualizing>;

defvar Microcontroller = [FeatureMClass, FeatureThumb, FeatureThumbDivide];
def : CPU<"cortex-m3", Microcontroller>;
def : CPU<"cortex-m4", Microcontroller # [FeatureDSP, FeatureVFP4D16SP]>;
def : CPU<"cortex-m7", Microcontroller # [FeatureDSP, FeatureVFP4D16]>;
def : CPU<"cortex-m33", Microcontroller # [FeatureDSP, FeatureVFP4D16SP]>;
