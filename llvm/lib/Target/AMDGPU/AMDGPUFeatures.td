// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The chips, and the settings that a user may choose.
// MCTargetDesc/AMDGPUChips.cpp has the facts about each family.

class Setting<string Name, string Field, string Help>
    : SubtargetFeature<Name, Field, "true", Help>;

// A setting that is neither on nor off makes code that runs with both.
def FeatureXnackOn : Setting<"xnack", "XnackOn", "Page faults replay accesses">;
def FeatureXnackOff : Setting<"no-xnack", "XnackOff", "Nothing is replayed">;
def FeatureECCOn : Setting<"sramecc", "ECCOn", "Error correction is on">;
def FeatureECCOff : Setting<"no-sramecc", "ECCOff", "Error correction is off">;

def FeatureWave32 : Setting<"wavefrontsize32", "Wave32", "Waves of 32 lanes">;
def FeatureWave64 : Setting<"wavefrontsize64", "Wave64", "Waves of 64 lanes">;
def FeatureCUMode
    : Setting<"cumode", "CUMode", "A work-group stays on one compute unit">;
def FeatureBanks16 : Setting<"ldsbankcount16", "Banks16", "LDS has 16 banks">;

// Chips that have the same instructions. The enumerators of AMDGPU::Family are
// these numbers.
class Family<int number, int generation> {
  int Bit = !shl(1, number);
  int Generation = generation;
}
def Vega10 : Family<0, 9>;
def Vega20 : Family<1, 9>;
def CDNA1 : Family<2, 9>;
def CDNA2 : Family<3, 9>;
def CDNA3 : Family<4, 9>;
def Navi10 : Family<5, 10>;
def Navi12 : Family<6, 10>;
def RDNA2 : Family<7, 10>;
def RDNA3 : Family<8, 11>;
def RDNA4 : Family<9, 12>;

defvar Vega = [Vega10, Vega20];
defvar BeforeCDNA2 = Vega # [CDNA1];
defvar BeforeCDNA3 = BeforeCDNA2 # [CDNA2];
defvar WithoutGraphics = [CDNA2, CDNA3];
defvar RDNA1 = [Navi10, Navi12];
defvar SinceRDNA3 = [RDNA3, RDNA4];

// AMDGPU::Quirk says what the words mean.
class Chip<Family family, list<string> quirks = []> : ProcessorModel<NAME, NoSchedModel, []> {
  Family Kin = family;
  string FamilyName = !cast<string>(family);
  string Machine = "ELF::EF_AMDGPU_MACH_AMDGCN_"#!toupper(!subst("-", "_", NAME));
  string Quirks = !interleave(["0"] # quirks, " | ");
}
def ChipRows : GenericTable {
  let FilterClass = "Chip";
  let CppTypeName = "ChipRow";
  let Fields = ["Name", "FamilyName", "Machine", "Quirks"];
  string TypeOf_FamilyName = "code";
  string TypeOf_Machine = "code";
  string TypeOf_Quirks = "code";
}

foreach Name = ["gfx900", "gfx902", "gfx904", "gfx909", "gfx90c"] in
  def Name : Chip<Vega10>;
def gfx906 : Chip<Vega20>;
def gfx908 : Chip<CDNA1>;
def gfx90a : Chip<CDNA2>;
def gfx940 : Chip<CDNA3, ["StoresPassCaches"]>;
def gfx941 : Chip<CDNA3, ["StoresPassCaches"]>;
def gfx942 : Chip<CDNA3>;

def gfx1010 : Chip<Navi10>;
def gfx1011 : Chip<Navi12>;
def gfx1012 : Chip<Navi12>;
def gfx1013 : Chip<Navi10>;
foreach Last = 0...6 in
  def gfx103#Last : Chip<RDNA2>;

defvar FirstRDNA3 = ["IgnoresTraps", "LateTranscendentals"];
def gfx1100 : Chip<RDNA3, FirstRDNA3 # ["PadsUserScalars", "LargeFile"]>;
def gfx1101 : Chip<RDNA3, FirstRDNA3 # ["LargeFile"]>;
def gfx1102 : Chip<RDNA3, FirstRDNA3 # ["PadsUserScalars"]>;
def gfx1103 : Chip<RDNA3, FirstRDNA3>;
def gfx1150 : Chip<RDNA3, ["ExportsYield"]>;
def gfx1151 : Chip<RDNA3, ["ExportsYield", "LargeFile"]>;
def gfx1152 : Chip<RDNA3, ["ExportsYield"]>;

def gfx1200 : Chip<RDNA4, ["LargeFile"]>;
def gfx1201 : Chip<RDNA4, ["LargeFile"]>;

// Code for one of these runs on several chips, so it has the errata of all.
def "gfx9-generic" : Chip<Vega10, ["Generic"]>;
def "gfx10-1-generic" : Chip<Navi10, ["Generic"]>;
def "gfx10-3-generic" : Chip<RDNA2, ["Generic"]>;
def "gfx11-generic" : Chip<RDNA3, FirstRDNA3 # ["PadsUserScalars", "ExportsYield", "Generic"]>;
def "gfx12-generic" : Chip<RDNA4, ["LargeFile", "Generic"]>;
