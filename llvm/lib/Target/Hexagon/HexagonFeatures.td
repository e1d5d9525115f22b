// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Architecture versions and options.

class Version<int number, list<SubtargetFeature> earlier = []>
    : SubtargetFeature<"v"#number, "Version", !cast<string>(number),
                       "Hexagon V"#number, earlier>;
def ArchV60 : Version<60>;
def ArchV62 : Version<62, [ArchV60]>;
def ArchV65 : Version<65, [ArchV62]>;
def ArchV66 : Version<66, [ArchV65]>;
def ArchV67 : Version<67, [ArchV66]>;
def ArchV68 : Version<68, [ArchV67]>;
def ArchV69 : Version<69, [ArchV68]>;
def ArchV71 : Version<71, [ArchV69]>;
def ArchV73 : Version<73, [ArchV71]>;

def FeatureDuplex : SubtargetFeature<"duplex", "HasDuplex", "true",
                                     "Pair sub-instructions in one word">;
def FeatureCompound : SubtargetFeature<"compound", "HasCompound", "true",
                                       "Merge an instruction with a jump">;
def FeatureNewValueStores : SubtargetFeature<"nvs", "HasNewValueStores", "true",
                                             "Store a result in its own packet">;
def FeatureNewValueJumps : SubtargetFeature<"nvj", "HasNewValueJumps", "true",
                                            "Test a result in its own packet">;
def FeatureMemOps : SubtargetFeature<"memops", "HasMemOps", "true", "Update memory in place">;
def FeaturePackets : SubtargetFeature<"packets", "HasPackets", "true",
                                      "Put several instructions in a packet">;
def FeatureLongCalls : SubtargetFeature<"long-calls", "HasLongCalls", "true",
                                        "Extend the target of every call">;
def FeatureReserveR19 : SubtargetFeature<"reserved-r19", "ReserveR19", "true",
                                         "Leave r19 alone">;

def FeatureAudio : SubtargetFeature<"audio", "HasAudio", "true", "The instructions for audio">;
def FeatureTiny : SubtargetFeature<"tinycore", "IsTiny", "true", "A core without slot 1">;

// HVX has versions of its own. By default it has the core's.
def FeatureHVX : SubtargetFeature<"hvx", "HasHVX", "true", "The vector unit">;
defvar VectorVersions = [60, 62, 65, 66, 67, 68, 69, 71, 73];
foreach n = !range(VectorVersions) in {
  defvar number = VectorVersions[n];
  def HVXV#number : SubtargetFeature<"hvxv"#number, "HasHVXV"#number, "true", "HVX V"#number,
      [!cast<SubtargetFeature>(!if(n, "HVXV"#!listconcat([0], VectorVersions)[n], "FeatureHVX"))]>;
}
foreach bytes = [64, 128] in
def FeatureBytes#bytes : SubtargetFeature<"hvx-length"#bytes#"b", "HasBytes"#bytes, "true",
                                          "Vectors of "#bytes#" bytes", [FeatureHVX]>;
def FeatureIEEE : SubtargetFeature<"hvx-ieee-fp", "HasIEEE", "true", "IEEE arithmetic on vectors">;
def FeatureQFloat : SubtargetFeature<"hvx-qfloat", "HasQFloat", "true",
                                     "Compute vectors of floats in Qualcomm's format">;
// HexagonRegisterInfo chooses the mode.
def Bytes64 : HwMode<"+hvx-length64b", []>;

class CPU<string name, list<SubtargetFeature> features>
    : ProcessorModel<name, HexagonModel,
                     !listconcat(features, [FeatureCompound, FeatureNewValueStores,
                                            FeatureNewValueJumps, FeatureMemOps, FeaturePackets])>;
def : CPU<"generic", [ArchV60, FeatureDuplex]>;
foreach version = [ArchV60, ArchV62, ArchV65, ArchV66, ArchV67, ArchV68, ArchV69, ArchV71, ArchV73] in
def : CPU<"hexagon"#version.Name, [version, FeatureDuplex]>;
foreach version = [ArchV67, ArchV71] in
def : CPU<"hexagon"#version.Name#"t", [version, FeatureAudio, FeatureTiny]>;
