// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Typed buffers, images, interpolation and exports.

// A texel of a typed buffer. The address is an index and an offset, or in the
// raw form only an offset.
multiclass Formatted<int Bytes, bit Writes> {
  defvar Key = !tolower(!substr(NAME, !size("BUFFER_")));
  defvar T = Buffered<Bytes, Writes>;
  def "" : InBuffer<Key, T, (ins VReg64:$address), ["idxen", "offen"]>;
  def _RAW : InBuffer<Key, T, (ins VReg32:$address), ["offen"]>;
}

defm BUFFER_LOAD_FORMAT_XYZW : Formatted<16, 0>;
defm BUFFER_STORE_FORMAT_XYZW : Formatted<16, 1>;
defm BUFFER_LOAD_FORMAT_D16_XYZW : Formatted<8, 0>;
defm BUFFER_STORE_FORMAT_D16_XYZW : Formatted<8, 1>;

// The data and the address are tuples of any size. Length counts the words of
// the address, which gfx9 does not encode.
class OnImage<bit Stores = 0, bit Samples = 0>
    : Instr<VectorMemory, !if(Samples, MSAMPLE, MIMG),
            !if(Stores, (outs), (outs unknown:$data)),
            !con(!if(Stores, (ins unknown:$data), (ins)),
                 (ins unknown:$address, SReg256:$resource),
                 !if(Samples, (ins SReg128:$sampler), (ins)),
                 (ins i32imm:$length, i32imm:$channels, i32imm:$shape,
                      i32imm:$unorm, i32imm:$policy, i32imm:$array,
                      i32imm:$halves)),
            ["data", "address", "resource"] #
                !if(Samples, ["sampler"], []<string>)> {
  let mayLoad = !not(Stores);
  let mayStore = Stores;
  let TakesTurns = 1;
  let Lacking = [gfx942];
}

def IMAGE_LOAD : OnImage;
def IMAGE_LOAD_MIP : OnImage;
def IMAGE_STORE : OnImage<1>;
def IMAGE_STORE_MIP : OnImage<1>;
def IMAGE_GET_RESINFO : OnImage;
def IMAGE_SAMPLE : OnImage<0, 1>;
let Lacking = [gfx90a, gfx942] in {
  def IMAGE_SAMPLE_D : OnImage<0, 1>;
  def IMAGE_SAMPLE_L : OnImage<0, 1>;
  def IMAGE_SAMPLE_LZ : OnImage<0, 1>;
  def IMAGE_GATHER4_LZ : OnImage<0, 1>;
}

// An attribute is a number times four plus a channel. m0 says where they lie.
class Interpolates<Format format, dag Before, dag After = (ins),
                   dag Last = (ins), dag Old = (ins)>
    : Instr<VectorALU, format, (outs VReg32:$dst),
            !con(Old, Before, (ins i32imm:$attribute), After, Last),
            ["dst"] # NamesOf<Before>.List # ["attribute"] #
                NamesOf<After>.List> {
  let Uses = [M0];
  let Divergent = 1;
  let Lacking = [gfx90a, gfx942];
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

class Exports<dag Sources, list<string> Text>
    : Instr<Exporter, EXP, (outs),
            !con((ins i32imm:$target, i32imm:$enabled), Sources,
                 (ins i32imm:$done, i32imm:$valid)), ["target"] # Text> {
  let Key = "exp";
  let hasSideEffects = 1;
  let mayStore = 1;
}

let Lacking = [gfx90a, gfx942] in
  def EXPORT
      : Exports<(ins VReg32:$src0, VReg32:$src1, VReg32:$src2, VReg32:$src3),
                ["src0", "src1", "src2", "src3"]>;
let Lacking = [gfx90a, gfx942, gfx1100, gfx1200], Sets = ["compressed"] in
  def EXPORT_COMPRESSED : Exports<(ins VReg32:$src0, VReg32:$src1),
                                  ["src0", "src0", "src1", "src1"]>;

def : Performs<int_amdgcn_exp, EXPORT>;
def : Performs<int_amdgcn_exp_compr, EXPORT_COMPRESSED>;
def : Performs<int_amdgcn_interp_mov, V_INTERP_MOV_F32>;
def : Performs<int_amdgcn_interp_p1, V_INTERP_P1_F32>;
def : Performs<int_amdgcn_interp_p1_f16, V_INTERP_P1LL_F16>;
def : Performs<int_amdgcn_interp_p2, V_INTERP_P2_F32>;
def : Performs<int_amdgcn_interp_p2_f16, V_INTERP_P2_F16>;
