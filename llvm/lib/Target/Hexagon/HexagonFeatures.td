// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Architecture versions and options.

class Version<int number, list<SubtargetFeature> earlier = []>
    : SubtargetFeature<"v"#number, "Version", !cast<string>(number),
                       "Hexagon V"#number, earlier>;
def V60 : Version<60>;
def V62 : Version<62, [V60]>;
def V65 : Version<65, [V62]>;
def V66 : Version<66, [V65]>;
def V67 : Version<67, [V66]>;
def V68 : Version<68, [V67]>;
def V69 : Version<69, [V68]>;
def V71 : Version<71, [V69]>;
def V73 : Version<73, [V71]>;

def FeatureDuplex : SubtargetFeature<"duplex", "HasDuplex", "true",
                                     "Pair sub-instructions in one word">;
def FeatureCompound : SubtargetFeature<"compound", "HasCompound", "true",
                                       "Merge an instruction with a jump">;
def FeatureNewValueStores : SubtargetFeature<"nvs", "HasNewValueStores", "true",
                                             "Store a result in its own packet">;
def FeaturePackets : SubtargetFeature<"packets", "HasPackets", "true",
                                      "Put several instructions in a packet">;
def FeatureLongCalls : SubtargetFeature<"long-calls", "HasLongCalls", "true",
                                        "Extend the target of every call">;
def FeatureReserveR19 : SubtargetFeature<"reserved-r19", "ReserveR19", "true",
                                         "Leave r19 alone">;

class CPU<string name, SubtargetFeature version>
    : ProcessorModel<name, HexagonModel,
                     [version, FeatureDuplex, FeatureCompound,
                      FeatureNewValueStores, FeaturePackets]>;
def : CPU<"generic", V60>;
foreach version = [V60, V62, V65, V66, V67, V68, V69, V71, V73] in
def : CPU<"hexagon"#version.Name, version>;
