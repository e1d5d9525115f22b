// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What differs between chips.

class Feature<string Name, string Field, string Help>
    : SubtargetFeature<Name, Field, "true", Help>;

def FeatureDot : Feature<"dot-insts", "HasDot", "Dot products">;
def FeatureECC : Feature<"has-sramecc", "HasECC", "Error-correcting memory">;
def FeatureCDNA2
    : Feature<"gfx90a-insts", "IsCDNA2",
              "Packed work-item ids, a second cache level, basic images only">;

// A setting that is neither on nor off makes code that runs with both.
def FeatureXnackOn : Feature<"xnack", "XnackOn", "Page faults replay accesses">;
def FeatureXnackOff : Feature<"no-xnack", "XnackOff", "Nothing is replayed">;
def FeatureECCOn : Feature<"sramecc", "ECCOn", "Error correction is on">;
def FeatureECCOff : Feature<"no-sramecc", "ECCOff", "Error correction is off">;

def : ProcessorModel<"gfx900", NoSchedModel, []>;
def : ProcessorModel<"gfx906", NoSchedModel, [FeatureDot, FeatureECC]>;
def : ProcessorModel<"gfx90a", NoSchedModel,
                     [FeatureDot, FeatureECC, FeatureCDNA2]>;
