// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The features, and the extensions that an instruction may need. ARMCores.cpp says which
// features a CPU has, and ARMSettings.def what becomes of each that clang passes.

// C++ asks for one with hasFeature(), so the member that it sets is never read.
class Feature<string name, string description, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, "AnyFeature", "1", description, implies>;

// Architectures.
def FeatureV4T : Feature<"v4t", "ARMv4T">;
def FeatureV5T : Feature<"v5t", "ARMv5T", [FeatureV4T]>;
def FeatureV5TE : Feature<"v5te", "ARMv5TE", [FeatureV5T]>;
def FeatureV6 : Feature<"v6", "ARMv6", [FeatureV5TE]>;
def FeatureV6K : Feature<"v6k", "ARMv6K", [FeatureV6]>;
def FeatureV6T2 : Feature<"v6t2", "Thumb-2", [FeatureV6]>;
def FeatureBarriers : Feature<"db", "barrier instructions">;
def FeatureAcquire : Feature<"acquire-release", "acquire and release">;
def FeatureV7 : Feature<"v7", "ARMv7", [FeatureV6K, FeatureV6T2, FeatureBarriers]>;
def FeatureV8 : Feature<"v8", "ARMv8", [FeatureV7, FeatureAcquire]>;
def FeatureV81A : Feature<"v8.1a", "ARMv8.1-A", [FeatureV8]>;
def FeatureV83A : Feature<"v8.3a", "ARMv8.3-A", [FeatureV81A]>;
def FeatureV6M : Feature<"v6m", "ARMv6-M", [FeatureV6, FeatureBarriers]>;
def FeatureV8M : Feature<"v8m", "ARMv8-M", [FeatureV6M, FeatureAcquire]>;
def FeatureV8MMain : Feature<"v8m.main", "ARMv8-M Mainline", [FeatureV8M, FeatureV7]>;
def FeatureV81M : Feature<"v8.1m.main", "ARMv8.1-M", [FeatureV8MMain]>;
def FeatureMClass : Feature<"mclass", "the microcontroller profile">;

// Options of the core.
def FeatureDSP : Feature<"dsp", "the DSP extension">;
def FeatureDivide : Feature<"hwdiv-arm", "division in A32">;
def FeatureThumbDivide : Feature<"hwdiv", "division in Thumb">;
def FeatureMP : Feature<"mp", "the multiprocessing extension">;
def FeatureTrustZone : Feature<"trustzone", "the security extension">;
def FeatureVirtualization : Feature<"virtualization", "the virtualization extension">;
def FeatureCRC : Feature<"crc", "the CRC extension">;
def FeatureRAS : Feature<"ras", "the RAS extension">;
def FeatureSB : Feature<"sb", "the speculation barrier">;
def FeatureLoops : Feature<"lob", "low-overhead loops">;
def FeaturePACBTI : Feature<"pacbti", "the PACBTI extension">;

// Units.
def FeatureFPRegs : Feature<"fpregs", "floating-point registers">;
def FeatureFP64 : Feature<"fp64", "double precision", [FeatureFPRegs]>;
def FeatureD32 : Feature<"d32", "32 double registers">;
def FeatureFP16 : Feature<"fp16", "half-precision conversions">;
def FeatureVFP2SP : Feature<"vfp2sp", "VFP", [FeatureFPRegs]>;
def FeatureVFP2 : Feature<"vfp2", "VFPv2 with doubles", [FeatureVFP2SP, FeatureFP64]>;
// A version comes with 16 or 32 double registers, and in single or double precision.
multiclass Unit<string name, string description, SubtargetFeature earlier,
                list<SubtargetFeature> more = []> {
  defvar before = !cast<string>(earlier);
  defvar kin = !if(!eq(earlier, FeatureVFP2), ["SP", "", "SP"], ["D16SP", "D16", "SP"]);
  defvar least = !cast<SubtargetFeature>(before # kin[0]);
  def D16SP : Feature<name # "d16sp", description, [least] # more>;
  defvar own = !cast<SubtargetFeature>(NAME # "D16SP");
  def D16 : Feature<name # "d16", description # " with doubles",
                    [own, !cast<SubtargetFeature>(before # kin[1])]>;
  def SP : Feature<name # "sp", description # " with 32 registers",
                   [own, FeatureD32, !cast<SubtargetFeature>(before # kin[2])]>;
  def "" : Feature<name, description # " with both",
                   [!cast<SubtargetFeature>(NAME # "D16"), !cast<SubtargetFeature>(NAME # "SP"),
                    earlier]>;
}
defm FeatureVFP3 : Unit<"vfp3", "VFPv3", FeatureVFP2>;
defm FeatureVFP4 : Unit<"vfp4", "VFPv4", FeatureVFP3, [FeatureFP16]>;
defm FeatureVFP5 : Unit<"fp-armv8", "ARMv8's floating point", FeatureVFP4>;
def FeatureNEON : Feature<"neon", "NEON", [FeatureVFP3]>;
def FeatureAES : Feature<"aes", "the AES extension", [FeatureNEON]>;
def FeatureSHA2 : Feature<"sha2", "the SHA extension", [FeatureNEON]>;
def FeatureCrypto : Feature<"crypto", "AES and SHA", [FeatureAES, FeatureSHA2]>;
def FeatureDotProduct : Feature<"dotprod", "dot products", [FeatureNEON]>;
def FeatureFullFP16 : Feature<"fullfp16", "half-precision arithmetic", [FeatureVFP5D16SP]>;
def FeatureFP16FML : Feature<"fp16fml", "long products of halves", [FeatureFullFP16]>;
def FeatureBF16 : Feature<"bf16", "the bfloat extension", [FeatureNEON]>;
def FeatureI8MM : Feature<"i8mm", "products of matrices", [FeatureNEON]>;
def FeatureMVE : Feature<"mve", "MVE", [FeatureV81M, FeatureDSP]>;
def FeatureMVEFloat : Feature<"mve.fp", "MVE's floats", [FeatureMVE, FeatureFullFP16]>;
def FeatureMendAES : Feature<"fix-cortex-a57-aes-1742098", "Rewrite the inputs of AES">;

// Ways to make code.
def FeatureThumb : Feature<"thumb-mode", "Use the Thumb instruction set">;
def FeatureSoftFloat : Feature<"soft-float", "Use no floating-point instructions">;
def FeatureStrictAlign : Feature<"strict-align", "Make no unaligned accesses">;
def FeatureReserveR9 : Feature<"reserve-r9", "Leave r9 alone">;
def FeatureFrameChain : Feature<"aapcs-frame-chain", "Make r11 the frame pointer in Thumb too">;
def FeatureLiteralNumbers : Feature<"no-neg-immediates", "Assemble no instruction as its opposite">;
def FeatureLongCalls : Feature<"long-calls", "Call through a register">;
def FeatureExecuteOnly : Feature<"execute-only", "Put no data among the code">;
def FeatureNoMovt : Feature<"no-movt", "Load addresses from literals">;
def FeatureHardenJumps : Feature<"harden-sls-retbr", "Stop speculation past returns and jumps">;
def FeatureHardenCalls : Feature<"harden-sls-blr", "Stop speculation past indirect calls">;
def FeatureNoPadAfterSetJump : Feature<"no-bti-at-return-twice", "Put no bti after setjmp">;
// The value is the register's opc2 in coprocessor 15. Without one, a routine is asked.
foreach register = [["tpidrurw", "2"], ["tpidruro", "3"], ["tpidrprw", "4"]] in
  def : SubtargetFeature<"read-tp-" # register[0], "ThreadRegister", register[1],
                         "The thread pointer is in " # register[0]>;

// What an instruction needs. The assembler and the printer refuse it on a core without
// that, and its patterns do not match there.
class Extension<string text, dag features, string test = "true">
    : Predicate<test>, AssemblerPredicate<features> {
  string Text = text;
  string Bit = "ARM_MC::Feature_" # NAME # "Bit";
}
def Extensions : GenericTable {
  let FilterClass = "Extension";
  let Fields = ["Bit", "Text"];
  string TypeOf_Bit = "code";
}
class Has<SubtargetFeature feature,
          string test = "Subtarget->hasFeature(ARM::" # !cast<string>(feature) # ")">
    : Extension<feature.Desc, (all_of feature), test>;

foreach name = ["V4T", "V5T", "V5TE", "V6", "V6K", "V7", "V8", "V81A", "V8M", "V8MMain", "V81M",
                "Barriers", "Acquire",  "DSP", "ThumbDivide", "MP", "TrustZone",
                "Virtualization", "CRC", "RAS", "SB", "PACBTI", "FP64", "FP16", "AES", "SHA2",
                "DotProduct", "V83A", "Loops", "FullFP16", "FP16FML", "BF16", "I8MM", "MVEFloat"] in
  def Has#name : Has<!cast<SubtargetFeature>("Feature" # name)>;
def HasThumb2 : Has<FeatureV6T2>;
def HasDivide : Has<FeatureDivide, "Subtarget->hasDivide()">;
def HasVFP : Has<FeatureVFP2SP, "Subtarget->hasVFP()">;
def HasVFP3 : Has<FeatureVFP3D16SP>;
def HasVFP4 : Has<FeatureVFP4D16SP>;
def HasVFP5 : Has<FeatureVFP5D16SP>;
def HasNEON : Has<FeatureNEON, "Subtarget->hasNEON()">;
def HasMVE : Has<FeatureMVE, "Subtarget->hasMVE()">;
def HasA32 : Extension<"the A or R profile", (all_of (not FeatureMClass))>;
def BeforeV8 : Extension<"an architecture before ARMv8", (all_of (not FeatureV8))>;
// ARMv8-M Baseline has a few of Thumb-2's instructions.
def HasBaseline : Extension<"Thumb-2 or ARMv8-M", (any_of FeatureV6T2, FeatureV8M)>;
def HasHints : Extension<"ARMv6K or ARMv6-M", (any_of FeatureV6K, FeatureV6T2, FeatureV6M)>;
def HasExclusives : Extension<"ARMv6K or ARMv8-M", (any_of FeatureV6K, FeatureV8M)>;

def IsA32 : Predicate<"!Subtarget->isThumb()">;
def IsThumb1 : Predicate<"Subtarget->isThumb1()">;
def NotThumb1 : Predicate<"!Subtarget->isThumb1()">;
