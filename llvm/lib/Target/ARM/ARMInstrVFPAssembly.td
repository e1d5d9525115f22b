// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The floating-point instructions that only people write.

// The bits of a halfword's fraction, from 0 to 16.
def fraction : Encoded<"encodeFraction">;

class FloatControlMove<bit reads, string operands>
    : Plain<!if(reads, (outs GPR:$Rt), (outs)),
            !con(!if(reads, (ins), (ins GPR:$Rt)), (ins FloatControl:$which)), !tolower(NAME),
            operands> {
  let Inst{27-0} = {0b1110111, reads, which{3-0}, Rt, 0b101000010000};
  let Needs = [HasVFP];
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
  }
  def VCMPE#size : VFPOther<0b01001, double, (outs), (ins regs:$Vd, regs:$Vm),
                            "vcmpe", suffix, "$Vd, $Vm", [], regs>;
  let Vm = 0 in
  def VCMPEZ#size : VFPOther<0b01011, double, (outs), (ins regs:$Vd), "vcmpe",
                             suffix, "$Vd, #0", [], regs>;
  def VROUNDSI#size : VFPUnary<0b11010, "vcvtr", null_frag, SPRInt, regs, ".s32" # suffix>;
  def VROUNDUI#size : VFPUnary<0b11000, "vcvtr", null_frag, SPRInt, regs, ".u32" # suffix>;

  foreach u = [0, 1] in
  foreach to_fixed = [0, 1] in
  foreach word = [0, 1] in {
    defvar integer = !if(u, ".u", ".s") # !if(word, "32", "16");
    def VFIXED#u#to_fixed#word#size
        : VFPOther<{1, !ne(to_fixed, 0), 1, !ne(u, 0), !ne(word, 0)}, double, (outs regs:$Vd),
                   (ins regs:$Vm, !if(word, right5, fraction):$by),
                   "vcvt", !if(to_fixed, integer # suffix, suffix # integer), "$Vd, $Vm, $by", [],
                   regs> {
      bits<5> by;
      let Inst{5-0} = {by{0}, 0, by{4-1}};
      let Constraints = "$Vm = $Vd";
      let Version = [HasVFP3];
    }
  }
}

// The second single is the one after the first.
foreach to_core = [0, 1] in
def !if(to_core, "VMOVRRSS", "VMOVSSRR")
    : VFP<(outs), (ins GPR:$Rt, GPR:$Rt2, SPR:$Vm, SPR:$Vm2), "vmov", "",
          !if(to_core, "$Rt, $Rt2, $Vm, $Vm2", "$Vm, $Vm2, $Rt, $Rt2"), [], SPR> {
  bits<4> Rt;
  bits<4> Rt2;
  let Inst{27-0} = {0b1100010, !ne(to_core, 0), Rt2, Rt, 0b101000, M{4}, 1, M{3-0}};
}

// These take a word more than their doubles.
foreach load = [0, 1] in foreach way = 0...2 in
def !if(load, "FLDMX", "FSTMX") # way : SeveralFloats<load, !eq(way, 2), !ne(way, 0), double_list> {
  let AsmString = !if(load, "fldm", "fstm") # !if(!eq(way, 2), "db", "ia") # "x${p}\t$Rn" #
                  !if(way, "!", "") # ", $regs";
  let Inst{0} = 1;
}
