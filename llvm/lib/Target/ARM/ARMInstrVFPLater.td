// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What came after VFPv3: halves, fused products, and ARMv8's rounding and choices.

foreach top = [0, 1] in {
  defvar name = !if(top, "vcvtt", "vcvtb");
  let Version = [HasFP16] in {
  def VFROMHALF#top : VFPUnary<{0b0010, !ne(top, 0)}, name, null_frag, SPR, SPR, ".f32.f16">;
  def VTOHALF#top : VFPUnary<{0b0011, !ne(top, 0)}, name, null_frag, SPR, SPR, ".f16.f32">;
  }
  let Version = [HasVFP5] in {
  def VFROMHALFD#top : VFPUnary<{0b0010, !ne(top, 0)}, name, null_frag, DPR, SPR, ".f64.f16", 1>;
  def VTOHALFD#top : VFPUnary<{0b0011, !ne(top, 0)}, name, null_frag, SPR, DPR, ".f16.f64">;
  }
}
// A conversion leaves the upper half of its result as it was.
def : DAGPat<(f32 (f16_to_fp GPR:$Rm)), (VFROMHALF0 (VMOVSR GPR:$Rm))>;
def : DAGPat<(i32 (fp_to_f16 SPR:$Vm)), (UXTH (VMOVRS (VTOHALF0 SPR:$Vm)))>;
def : DAGPat<(i32 (fp_to_f16 DPR:$Vm)), (UXTH (VMOVRS (VTOHALFD0 DPR:$Vm)))>;

foreach size = ["S", "D"] in {
  defvar regs = !cast<RegisterClass>(size # "PR");
  defvar negated = (fneg regs:$Vn);
  let Version = [HasVFP4], Constraints = "$sum = $Vd" in {
  def VFMA#size : VFPBinary<0b110, 0, "vfma", regs, (ins regs:$sum),
                            (fma regs:$Vn, regs:$Vm, regs:$sum)>;
  def VFMS#size : VFPBinary<0b110, 1, "vfms", regs, (ins regs:$sum),
                            (fma negated, regs:$Vm, regs:$sum)>;
  def VFNMS#size : VFPBinary<0b101, 0, "vfnms", regs, (ins regs:$sum),
                             (fma regs:$Vn, regs:$Vm, (fneg regs:$sum))>;
  def VFNMA#size : VFPBinary<0b101, 1, "vfnma", regs, (ins regs:$sum),
                             (fma negated, regs:$Vm, (fneg regs:$sum))>;
  }
  let Version = [HasVFP5] in {
  def VRINTR#size : VFPUnary<0b01100, "vrintr", fnearbyint, regs>;
  def VRINTZ#size : VFPUnary<0b01101, "vrintz", ftrunc, regs>;
  def VRINTX#size : VFPUnary<0b01110, "vrintx", frint, regs>;
  }
}

// ARMv8's additions have no condition.
class LaterVFP<bit high, RegisterClass d, RegisterClass m, dag first, string text>
    : Fixed<(outs d:$Vd), !con(first, (ins m:$Vm)), text> {
  bits<5> Vd;
  bits<5> Vm;
  let Inst{31-23} = {0b11111110, high};
  let Inst{11-8} = {0b101, !eq(m, DPR)};
  let Inst{4} = 0;
  let Needs = [HasVFP, HasVFP5] # !if(!eq(m, DPR), [HasFP64], []<Extension>);
  let Inst{22, 15-12} = !if(!eq(d, DPR), Vd, {Vd{0}, Vd{4-1}});
  let Inst{5, 3-0} = !if(!eq(m, DPR), Vm, {Vm{0}, Vm{4-1}});
}

class Choice<bit high, bits<2> opcode, bit least, string mnemonic, RegisterClass regs>
    : LaterVFP<high, regs, regs, (ins regs:$Vn), mnemonic # Suffix<regs>.Text # "\t$Vd, $Vn, $Vm"> {
  bits<5> Vn;
  let Inst{21-20, 6} = {opcode, least};
  let Inst{7, 19-16} = !if(!eq(regs, DPR), Vn, {Vn{0}, Vn{4-1}});
}

class Rounding<bits<2> way, bit converts, bit signed, string mnemonic, RegisterClass d,
               RegisterClass m>
    : LaterVFP<1, d, m, (ins), mnemonic # Suffix<m>.Text # "\t$Vd, $Vm"> {
  let Inst{21-16, 7-6} = {0b111, converts, way, signed, 1};
}

foreach size = ["S", "D"] in {
  defvar regs = !cast<RegisterClass>(size # "PR");
  def VMAXNM#size : Choice<1, 0, 0, "vmaxnm", regs> {
    let Pattern = [(set regs:$Vd, (fmaxnum regs:$Vn, regs:$Vm))];
  }
  def VMINNM#size : Choice<1, 0, 1, "vminnm", regs> {
    let Pattern = [(set regs:$Vd, (fminnum regs:$Vn, regs:$Vm))];
  }
  foreach n = 0...3 in {
    defvar way = !substr("anpm", n, 1);
    defvar code_ = !substr("eqvsgegt", !mul(n, 2), 2);
    defvar rounding = [fround, froundeven, fceil, ffloor][n];
    let Uses = [CPSR] in
    def VSEL#!toupper(code_)#size : Choice<0, n, 0, "vsel" # code_, regs>;
    def VRINT#!toupper(way)#size : Rounding<n, 0, 0, "vrint" # way, regs, regs> {
      let Pattern = [(set regs:$Vd, (rounding regs:$Vm))];
    }
    def VCVTS#n#size : Rounding<n, 1, 1, "vcvt" # way # ".s32", SPR, regs>;
    def VCVTU#n#size : Rounding<n, 1, 0, "vcvt" # way # ".u32", SPR, regs>;
  }
}
