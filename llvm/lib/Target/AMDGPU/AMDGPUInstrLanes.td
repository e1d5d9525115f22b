// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Instructions that work across lanes, and the pseudos that ask for lanes which
// are not active.

let Divergent = 1 in {
  def V_MBCNT_LO_U32_B32 : Binary<B32>;
  def V_MBCNT_HI_U32_B32 : Binary<B32>;
}
def : Lowers<int_amdgcn_mbcnt_hi, V_MBCNT_HI_U32_B32>;
def : Lowers<int_amdgcn_mbcnt_lo, V_MBCNT_LO_U32_B32>;

// A lane that gets nothing keeps its old value.
class Moves<Format format, dag Ins, list<string> Text = ["dst", "src0"]>
    : Instr<VectorALU, format, (outs VReg32:$dst),
            !con((ins VReg32:$old, VReg32:$src0), Ins), Text> {
  let Constraints = "$old = $dst";
  let Divergent = 1;
}

class Permutes : Moves<VOP3, (ins Scalar32:$src1, Scalar32:$src2,
                       i32imm:$fetch),
                       ["dst", "src0", "src1", "src2"]>;

let isConvergent = 1 in {
  def V_READLANE_B32 : Vector<Shared, [Lanes, Shared]>;
  // It writes an inactive lane too. The second is for values, which keep their other lanes.
def V_WRITELANE_B32 : Vector<Lanes, [Shared, Shared]>;
let Key = "v_writelane_b32", Constraints = "$old = $dst", isCodeGenOnly = 1, Divergent = 1,
    ThroughM0 = 1 in
def V_REPLACE_LANE : Instr<VectorALU, VOP3, (outs VReg32:$dst),
                           (ins VReg32:$old, Scalar32:$src0, Scalar32:$src1),
                           ["dst", "src0", "src1"]>;
  def V_READFIRSTLANE_B32
      : Listed<VectorALU, VOP1, (outs SReg32:$dst), (ins VReg32:$src0)>;

  let Key = "v_mov_b32", Suffix = "_dpp" in {
    def V_MOV_B32_DPP : Moves<DPP16, (ins i32imm:$control, i32imm:$rows,
                                          i32imm:$banks, i32imm:$zero)>;
    let Lacking = BeforeCDNA3 # [CDNA3] in
      def V_MOV_B32_DPP8 : Moves<DPP8, (ins i32imm:$lanes)>;
  }
  def V_PERMLANE16_B32 : Permutes;
  def V_PERMLANEX16_B32 : Permutes;
foreach Name = ["V_PERMLANE16_VAR_B32", "V_PERMLANEX16_VAR_B32"] in
  def Name : Moves<VOP3, (ins VReg32:$src1, i32imm:$fetch), ["dst", "src0", "src1"]>;
let Divergent = 1 in
def V_PERMLANE64_B32 : Listed<VectorALU, VOP1, (outs VReg32:$dst), (ins VReg32:$src0)>;
}

// Each lane's bit of a mask on which all agree.
let Divergent = 1 in
def OWN_BIT : Compound<Mask, [Mask]>;

// Each copies a word that is computed in the lanes that its name says.
let Divergent = 1, isConvergent = 1 in {
  def V_IN_QUADS : Compound<B32, [B32]>;
  def V_IN_STRICT_QUADS : Compound<B32, [B32]>;
  def V_IN_WAVE : Compound<B32, [B32]>;
  // The first source in active lanes, and the second in the others.
  def V_SET_INACTIVE : Compound<B32, [B32, B32]>;
}

def : Performs<int_amdgcn_mov_dpp, V_MOV_B32_DPP>;
def : Performs<int_amdgcn_update_dpp, V_MOV_B32_DPP>;
def : Performs<int_amdgcn_mov_dpp8, V_MOV_B32_DPP8>;
def : Performs<int_amdgcn_permlane16, V_PERMLANE16_B32>;
def : Performs<int_amdgcn_permlanex16, V_PERMLANEX16_B32>;
def : Performs<int_amdgcn_permlane16_var, V_PERMLANE16_VAR_B32>;
def : Performs<int_amdgcn_permlanex16_var, V_PERMLANEX16_VAR_B32>;
def : Performs<int_amdgcn_permlane64, V_PERMLANE64_B32>;
def : Performs<int_amdgcn_set_inactive, V_SET_INACTIVE>;
def : Performs<int_amdgcn_strict_wqm, V_IN_STRICT_QUADS>;
def : Performs<int_amdgcn_strict_wwm, V_IN_WAVE>;
def : Performs<int_amdgcn_wqm, V_IN_QUADS>;
def : Performs<int_amdgcn_wwm, V_IN_WAVE>;
