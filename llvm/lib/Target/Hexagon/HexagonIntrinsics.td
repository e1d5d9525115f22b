// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The intrinsics, and the instruction for each.

// An instruction says which version it came with.
def ItsVersion : Need<"isInVersion">;
class Lowers<Intrinsic intrinsic, Instruction opcode, list<OperandSource> sources = []>
    : IntrinsicRow<intrinsic, opcode, sources, ItsVersion, 0>;

def : Lowers<int_hexagon_A2_addsat, ADDsat>;
def : Lowers<int_hexagon_A2_subsat, SUBsat>;
def : Lowers<int_hexagon_A2_sat, SAT>;
def : Lowers<int_hexagon_A2_satb, SATB>;
def : Lowers<int_hexagon_A2_sath, SATH>;
def : Lowers<int_hexagon_A2_satub, SATUB>;
def : Lowers<int_hexagon_A2_satuh, SATUH>;
def : Lowers<int_hexagon_A2_vaddh, VADDH>;
def : Lowers<int_hexagon_M2_dpmpyss_acc_s0, ADD_MPY>;
def : Lowers<int_hexagon_S2_extractu, EXTRACTU,
             [Argument<0>, Immediate<1, 0, 31>, Immediate<2, 0, 31>]>;
def : Lowers<int_hexagon_F2_dfadd, DFADD>;
