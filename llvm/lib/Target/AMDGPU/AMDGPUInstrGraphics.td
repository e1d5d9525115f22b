// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Interpolation, exports, and the lanes that a pixel shader drops.

// An attribute is a number times four plus a channel. m0 says where they lie.
class Interpolates<Format format, dag Before, dag After = (ins),
                   dag Last = (ins), dag Old = (ins)>
    : Instr<VectorALU, format, (outs VReg32:$dst),
            !con(Old, Before, (ins i32imm:$attribute), After, Last),
            ["dst"] # NamesOf<Before>.List # ["attribute"] #
                NamesOf<After>.List> {
  let Uses = [M0];
  let Divergent = 1;
  let Lacking = WithoutGraphics;
}

class Interpolates16<dag After>
    : Interpolates<VINTRP16, (ins VReg32:$src1), After, (ins i32imm:$high)>;

// With 16 banks it takes two passes, and reads its source in both.
let Constraints = "@earlyclobber $dst" in
  def V_INTERP_P1_F32 : Interpolates<VINTRP, (ins VReg32:$src0)>;
let Constraints = "$old = $dst" in
  def V_INTERP_P2_F32 : Interpolates<VINTRP, (ins VReg32:$src0), (ins), (ins),
                                     (ins VReg32:$old)>;
def V_INTERP_MOV_F32 : Interpolates<VINTRP, (ins i32imm:$src0)>;
def V_INTERP_P1LL_F16 : Interpolates16<(ins)>;
def V_INTERP_P1LV_F16 : Interpolates16<(ins VReg32:$src2)>;
def V_INTERP_P2_F16 : Interpolates16<(ins VReg32:$src2)>;

// From gfx11 on, a load puts an attribute's three parameters in the lanes of each quad,
// where the arithmetic finds them. Waits of zero wait for all.
class LoadsDirectly<dag Ins> : Instr<Exporter, LDSDIR, (outs VReg32:$dst),
                                     !con(Ins, (ins Optional:$waitVdst, Optional:$waitVsrc)),
                                     ["dst"] # NamesOf<Ins>.List> {
  let Uses = [M0];
  let Divergent = 1;
  let mayLoad = 1;
}
def LDS_PARAM_LOAD : LoadsDirectly<(ins i32imm:$attribute)>;
def LDS_DIRECT_LOAD : LoadsDirectly<(ins)>;

class InQuad : Instr<VectorALU, VINTERP, (outs VReg32:$dst),
                     (ins VReg32:$src0, VReg32:$src1, VReg32:$src2, Optional:$mods,
                          Optional:$waitExp), ["dst", "src0", "src1", "src2"]> {
  let Divergent = 1;
  let isConvergent = 1;
}
def V_INTERP_P10_F32 : InQuad;
def V_INTERP_P2_F32_INREG : InQuad;
foreach Step = ["P10", "P2", "P10_RTZ", "P2_RTZ"] in
  def V_INTERP_#Step#_F16_F32 : InQuad;

class Exports<dag Sources, list<string> Text>
    : Instr<Exporter, EXP, (outs),
            !con((ins i32imm:$target, i32imm:$enabled), Sources,
                 (ins i32imm:$done, i32imm:$valid)), ["target"] # Text> {
  let Key = "exp";
  let hasSideEffects = 1;
  let mayStore = 1;
}

let Lacking = WithoutGraphics in
  def EXPORT
      : Exports<(ins VReg32:$src0, VReg32:$src1, VReg32:$src2, VReg32:$src3),
                ["src0", "src1", "src2", "src3"]>;
let Lacking = WithoutGraphics # SinceRDNA3, Sets = ["compressed"] in
  def EXPORT_COMPRESSED : Exports<(ins VReg32:$src0, VReg32:$src1),
                                  ["src0", "src0", "src1", "src1"]>;

let Lacking = BeforeCDNA3 # [CDNA3] # RDNA1 # [RDNA2], Sets = ["row"], Uses = [M0] in
def EXPORT_ROW : Exports<(ins VReg32:$src0, VReg32:$src1, VReg32:$src2, VReg32:$src3),
                         ["src0", "src1", "src2", "src3"]>;

// The lanes that are not helpers.
let Divergent = 1 in
def LIVE_LANES : Pseudo<(outs LaneMask:$dst), (ins)>;
let hasSideEffects = 1, isConvergent = 1 in {
// Turns the other lanes off for good, just before a shader ends.
def KEEP_LANES : Pseudo<(outs), (ins LaneMask:$mask)>;
// With no lane left the wave ends, after an empty export to the target unless that is -1.
let Size = 32 in
def END_IF_EMPTY : Pseudo<(outs), (ins i32imm:$target)>;
}

def : Performs<int_amdgcn_exp, EXPORT>;
def : Performs<int_amdgcn_exp_row, EXPORT_ROW>;
def : Performs<int_amdgcn_exp_compr, EXPORT_COMPRESSED>;
def : Performs<int_amdgcn_interp_mov, V_INTERP_MOV_F32>;
def : Performs<int_amdgcn_interp_p1, V_INTERP_P1_F32>;
def : Performs<int_amdgcn_interp_p1_f16, V_INTERP_P1LL_F16>;
def : Performs<int_amdgcn_interp_p2, V_INTERP_P2_F32>;
def : Performs<int_amdgcn_interp_p2_f16, V_INTERP_P2_F16>;
def : Performs<int_amdgcn_interp_inreg_p10, V_INTERP_P10_F32>;
def : Performs<int_amdgcn_interp_inreg_p10_f16, V_INTERP_P10_F16_F32>;
def : Performs<int_amdgcn_interp_inreg_p2, V_INTERP_P2_F32_INREG>;
def : Performs<int_amdgcn_interp_inreg_p2_f16, V_INTERP_P2_F16_F32>;
def : Performs<int_amdgcn_interp_p10_rtz_f16, V_INTERP_P10_RTZ_F16_F32>;
def : Performs<int_amdgcn_interp_p2_rtz_f16, V_INTERP_P2_RTZ_F16_F32>;
def : Performs<int_amdgcn_lds_direct_load, LDS_DIRECT_LOAD>;
def : Performs<int_amdgcn_lds_param_load, LDS_PARAM_LOAD>;
