// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The features that change the code or its build attributes, and the processors.
// ARMSettings.def has every feature that clang passes.

class Feature<string name, string member, string description,
              list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, member, "true", description, implies>;

// A feature that no instruction of ours needs. It may still imply one.
class Tag<string name, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, "TaggedFeature", "1", "Only describes the object", implies>;

def FeatureFPRegs : Tag<"fpregs">;
def FeatureFP64 : Feature<"fp64", "HasFP64", "Double precision", [FeatureFPRegs]>;
def FeatureVFP2SP : Tag<"vfp2sp", [FeatureFPRegs]>;
def FeatureVFP2 : Tag<"vfp2", [FeatureVFP2SP, FeatureFP64]>;
def FeatureVFP3D16SP : Feature<"vfp3d16sp", "HasVFP3", "VFPv3 in single precision",
                               [FeatureVFP2SP]>;
def FeatureD32 : Feature<"d32", "HasD32", "32 double registers">;
def FeatureVFP3D16 : Tag<"vfp3d16", [FeatureVFP3D16SP, FeatureVFP2]>;
def FeatureVFP3SP : Tag<"vfp3sp", [FeatureVFP3D16SP, FeatureD32]>;
def FeatureVFP3 : Tag<"vfp3", [FeatureVFP3D16, FeatureVFP3SP]>;
def FeatureFP16 : Tag<"fp16">;
def FeatureVFP4D16SP : Tag<"vfp4d16sp", [FeatureVFP3D16SP, FeatureFP16]>;
def FeatureVFP4D16 : Tag<"vfp4d16", [FeatureVFP4D16SP, FeatureVFP3D16]>;
def FeatureVFP4SP : Tag<"vfp4sp", [FeatureVFP4D16SP, FeatureVFP3SP]>;
def FeatureVFP4 : Tag<"vfp4", [FeatureVFP3, FeatureVFP4D16, FeatureVFP4SP]>;
def FeatureVFP5D16SP : Tag<"fp-armv8d16sp", [FeatureVFP4D16SP]>;
def FeatureVFP5D16 : Tag<"fp-armv8d16", [FeatureVFP5D16SP, FeatureVFP4D16]>;
def FeatureVFP5SP : Tag<"fp-armv8sp", [FeatureVFP5D16SP, FeatureVFP4SP]>;
def FeatureVFP5 : Tag<"fp-armv8", [FeatureVFP4, FeatureVFP5D16, FeatureVFP5SP]>;
def FeatureNEON : Feature<"neon", "HasNEON", "Advanced SIMD", [FeatureVFP3]>;
def FeatureMP : Tag<"mp">;
def FeatureTrustZone : Tag<"trustzone">;
def FeatureVirtualization : Tag<"virtualization">;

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
def FeatureFrameChain
    : Feature<"aapcs-frame-chain", "HasAAPCSChain", "The frame pointer is r11 in Thumb too">;
def FeatureLiteralNumbers
    : Tag<"no-neg-immediates"> { let Desc = "Assemble no instruction as its opposite"; }
// The value is the register's opc2 in coprocessor 15. Without one, a routine is asked.
foreach register = [["tpidrurw", "2"], ["tpidruro", "3"], ["tpidrprw", "4"]] in
  def : SubtargetFeature<"read-tp-" # register[0], "ThreadRegister", register[1],
                         "The thread pointer is in " # register[0]>;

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
  def : CPU<name, Virtualizing # [FeatureVFP5]>;

defvar Microcontroller = [FeatureMClass, FeatureThumb, FeatureThumbDivide];
def : CPU<"cortex-m3", Microcontroller>;
def : CPU<"cortex-m4", Microcontroller # [FeatureDSP, FeatureVFP4D16SP]>;
def : CPU<"cortex-m7", Microcontroller # [FeatureDSP, FeatureVFP5D16]>;
def : CPU<"cortex-m33", Microcontroller # [FeatureDSP, FeatureVFP5D16SP]>;
