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
def FeatureFP64 : Unused<"fp64", [FeatureFPRegs]>;
def FeatureVFP2SP : Unused<"vfp2sp", [FeatureFPRegs]>;
def FeatureVFP2 : Unused<"vfp2", [FeatureVFP2SP, FeatureFP64]>;
def FeatureVFP3D16
    : Feature<"vfp3d16", "HasVFP3", "VFPv3 with 16 doubles", [FeatureVFP2]>;
def FeatureD32 : Feature<"d32", "HasD32", "32 double registers">;
def FeatureVFP3 : Unused<"vfp3", [FeatureVFP3D16, FeatureD32]>;
def FeatureVFP4D16 : Unused<"vfp4d16", [FeatureVFP3D16]>;
def FeatureVFP4 : Unused<"vfp4", [FeatureVFP3, FeatureVFP4D16]>;
def FeatureNEON : Unused<"neon", [FeatureVFP3]>;

def FeatureDivide
    : Feature<"hwdiv-arm", "HasDivide", "Integer division instructions">;
def FeatureSoftFloat
    : Feature<"soft-float", "UseSoftFloat", "No floating-point instructions">;
def FeatureStrictAlign
    : Feature<"strict-align", "StrictAlign", "No unaligned accesses">;
def FeatureReserveR9 : Feature<"reserve-r9", "ReserveR9", "Leave r9 alone">;

foreach name = ["aclass", "aes", "armv7-a", "armv7ve", "bf16", "cdecp0", "cdecp1",
                "cdecp2", "cdecp3", "cdecp4", "cdecp5", "cdecp6", "cdecp7",
                "crc", "crypto", "db", "dotprod", "dsp", "fp-armv8",
                "fp-armv8d16", "fp-armv8d16sp", "fp-armv8sp", "fp16", "fp16fml",
                "fullfp16", "hwdiv", "i8mm", "lob", "mp", "mve", "mve.fp",
                "pacbti", "ras", "read-tp-tpidruro", "sb", "sha2",
                "soft-float-abi", "trustzone", "v7", "vfp3d16sp", "vfp3sp",
                "vfp4d16sp", "vfp4sp", "virtualization"] in
  def : Unused<name>;

// Known so that they can be turned off. Turned on, they are refused.
foreach name = ["execute-only", "long-calls", "no-movt", "thumb-mode"] in
  def : SubtargetFeature<name, "UnusedFeature", "1", "Not supported">;

def HasVFP : Predicate<"Subtarget->hasVFP()">;
def HasDivide : Predicate<"Subtarget->hasDivide()">;

class CPU<string name, list<SubtargetFeature> features>
    : ProcessorModel<name, NoSchedModel, features>;

def : CPU<"generic", [FeatureVFP3D16]>;
def : CPU<"cortex-a5", [FeatureVFP4]>;
def : CPU<"cortex-a7", [FeatureVFP4, FeatureDivide]>;
def : CPU<"cortex-a8", [FeatureVFP3]>;
def : CPU<"cortex-a9", [FeatureVFP3]>;
def : CPU<"cortex-a12", [FeatureVFP4, FeatureDivide]>;
def : CPU<"cortex-a15", [FeatureVFP4, FeatureDivide]>;
def : CPU<"cortex-a17", [FeatureVFP4, FeatureDivide]>;
