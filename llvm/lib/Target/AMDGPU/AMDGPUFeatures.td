// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The chips, and the settings that a user may choose.
// MCTargetDesc/AMDGPUChips.cpp has the facts about each chip.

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

// The number is the chip's row in the table of facts.
class Chip<int number> : ProcessorModel<NAME, NoSchedModel, []> {
  int Bit = !shl(1, number);
}

def gfx900 : Chip<0>;
def gfx906 : Chip<1>;
def gfx90a : Chip<2>;
def gfx942 : Chip<3>;
def gfx1030 : Chip<4>;
def gfx1100 : Chip<5>;
def gfx1200 : Chip<6>;
