// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The floating-point instructions that only people write.

class FloatControlMove<bit reads, string operands>
    : Plain<!if(reads, (outs GPR:$Rt), (outs)),
            !con(!if(reads, (ins), (ins GPR:$Rt)), (ins FloatControl:$which)), !tolower(NAME),
            operands> {
  let Inst{27-0} = {0b1110111, reads, which{3-0}, Rt, 0b101000010000};
}
def VMRS : FloatControlMove<1, "$Rt, $which">;
def VMSR : FloatControlMove<0, "$which, $Rt">;

foreach size = ["S", "D"] in {
  defvar regs = !cast<RegisterClass>(size # "PR");
  defvar double = !eq(size, "D");
  defvar suffix = Suffix<regs>.Text;
  let Pattern = []<dag> in {
  def VNMUL#size : VFPBinary<0b010, 1, "vnmul", regs, (ins), (ins)>;
  def VNMLS#size : VFPBinary<0b001, 0, "vnmls", regs, (ins), (ins)>;
  def VNMLA#size : VFPBinary<0b001, 1, "vnmla", regs, (ins), (ins)>;
  def VFMA#size : VFPBinary<0b110, 0, "vfma", regs, (ins), (ins)>;
  def VFMS#size : VFPBinary<0b110, 1, "vfms", regs, (ins), (ins)>;
  }
  def VFNMA#size : VFPBinary<0b101, 1, "vfnma", regs, (ins), (ins)> { let Pattern = []; }
  def VFNMS#size : VFPBinary<0b101, 0, "vfnms", regs, (ins), (ins)> { let Pattern = []; }
  def VCMPE#size : VFPOther<0b01001, double, (outs), (ins regs:$Vd, regs:$Vm),
                            "vcmpe", suffix, "$Vd, $Vm", [], regs>;
  let Vm = 0 in
  def VCMPEZ#size : VFPOther<0b01011, double, (outs), (ins regs:$Vd), "vcmpe",
                             suffix, "$Vd, #0", [], regs>;
  def VRINTR#size : VFPUnary<0b01100, "vrintr", null_frag, regs>;
  def VRINTZ#size : VFPUnary<0b01101, "vrintz", null_frag, regs>;
  def VRINTX#size : VFPUnary<0b01110, "vrintx", null_frag, regs>;
  def VROUNDSI#size : VFPUnary<0b11010, "vcvtr", null_frag, SPRInt, regs, ".s32" # suffix>;
  def VROUNDUI#size : VFPUnary<0b11000, "vcvtr", null_frag, SPRInt, regs, ".u32" # suffix>;

  foreach u = [0, 1] in
  foreach to_fixed = [0, 1] in {
    defvar integer = !if(u, ".u32", ".s32");
    def VFIXED#u#to_fixed#size
        : VFPOther<{1, !ne(to_fixed, 0), 1, !ne(u, 0), 1}, double, (outs regs:$Vd),
                   (ins regs:$Vm, right5:$by),
                   "vcvt", !if(to_fixed, integer # suffix, suffix # integer), "$Vd, $Vm, $by", [],
                   regs> {
      bits<5> by;
      let Inst{5-0} = {by{0}, 0, by{4-1}};
      let Constraints = "$Vm = $Vd";
    }
  }
}

foreach top = [0, 1] in {
  defvar name = !if(top, "vcvtt", "vcvtb");
  def VFROMHALF#top : VFPUnary<{0b0010, !ne(top, 0)}, name, null_frag, SPR, SPR, ".f32.f16">;
  def VTOHALF#top : VFPUnary<{0b0011, !ne(top, 0)}, name, null_frag, SPR, SPR, ".f16.f32">;
}

// ARMv8's additions have no condition.
class LaterVFP<bit high, RegisterClass d, RegisterClass m, dag first, string text>
    : Fixed<(outs d:$Vd), !con(first, (ins m:$Vm)), text> {
  bits<5> Vd;
  bits<5> Vm;
  let Inst{31-23} = {0b11111110, high};
  let Inst{11-8} = {0b101, !eq(m, DPR)};
  let Inst{4} = 0;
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

foreach regs = [SPR, DPR] in {
  def VMAXNM#regs : Choice<1, 0, 0, "vmaxnm", regs>;
  def VMINNM#regs : Choice<1, 0, 1, "vminnm", regs>;
  foreach n = 0...3 in {
    defvar way = !substr("anpm", n, 1);
    def VSEL#n#regs : Choice<0, n, 0, "vsel" # !substr("eqvsgegt", !mul(n, 2), 2), regs>;
    def VRINT#n#regs : Rounding<n, 0, 0, "vrint" # way, regs, regs>;
    def VCVTS#n#regs : Rounding<n, 1, 1, "vcvt" # way # ".s32", SPR, regs>;
    def VCVTU#n#regs : Rounding<n, 1, 0, "vcvt" # way # ".u32", SPR, regs>;
  }
}
