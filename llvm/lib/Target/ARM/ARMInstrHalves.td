// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Arithmetic in half precision. No selector has such a type: arm-lower-vectors chooses NEON's
// instructions, and only people write the scalar ones.

let Version = [HasFullFP16] in {
defm VFMA : FloatSame<0b0011001, "vfma", null_frag, Halves, Accumulates>;
defm VFMS : FloatSame<0b0111001, "vfms", null_frag, Halves, Accumulates>;
defm VADD : FloatSame<0b0011010, "vadd", null_frag, Halves>;
defm VSUB : FloatSame<0b0111010, "vsub", null_frag, Halves>;
defm VPADD : FloatSame<0b1011010, "vpadd", null_frag, [DnH]>;
defm VABDIFFs : FloatSame<0b1111010, "vabd", null_frag, Halves>;
defm VMLA : FloatSame<0b0011011, "vmla", null_frag, Halves, Accumulates>;
defm VMLS : FloatSame<0b0111011, "vmls", null_frag, Halves, Accumulates>;
defm VMUL : FloatSame<0b1011011, "vmul", null_frag, Halves>;
defm VCEQ : FloatSame<0b0011100, "vceq", null_frag, Halves>;
defm VCGEs : FloatSame<0b1011100, "vcge", null_frag, Halves>;
defm VCGTs : FloatSame<0b1111100, "vcgt", null_frag, Halves>;
defm VACGE : FloatSame<0b1011101, "vacge", null_frag, Halfwords>;
defm VACGT : FloatSame<0b1111101, "vacgt", null_frag, Halfwords>;
defm VMAXs : FloatSame<0b0011110, "vmax", null_frag, Halves>;
defm VMINs : FloatSame<0b0111110, "vmin", null_frag, Halves>;
defm VPMAXs : FloatSame<0b1011110, "vpmax", null_frag, [DnH]>;
defm VPMINs : FloatSame<0b1111110, "vpmin", null_frag, [DnH]>;
defm VRECPS : FloatSame<0b0011111, "vrecps", null_frag, Halves>;
defm VRSQRTS : FloatSame<0b0111111, "vrsqrts", null_frag, Halves>;
defm VMLA : SameByLane<0b0001, "vmla.f", Halves>;
defm VMLS : SameByLane<0b0101, "vmls.f", Halves>;
defm VMUL : SameByLane<0b1001, "vmul.f", Halves>;
defm VABS : Lanewise<0b011110, "vabs.f%", Halves>;
defm VNEG : Lanewise<0b011111, "vneg.f%", Halves>;
defm VRECPE : Lanewise<0b111010, "vrecpe.f%", Halves>;
defm VRSQRTE : Lanewise<0b111011, "vrsqrte.f%", Halves>;
defm VSITO : Lanewise<0b111100, "vcvt.f%.s%", Halves>;
defm VUITO : Lanewise<0b111101, "vcvt.f%.u%", Halves>;
defm VTOSI : Lanewise<0b111110, "vcvt.s%.f%", Halfwords>;
defm VTOUI : Lanewise<0b111111, "vcvt.u%.f%", Halfwords>;
defm VCGTZf : Lanewise<0b011000, "vcgt.f%", Halves, null_frag, ", #0">;
defm VCGEZf : Lanewise<0b011001, "vcge.f%", Halves, null_frag, ", #0">;
defm VCEQZf : Lanewise<0b011010, "vceq.f%", Halves, null_frag, ", #0">;
defm VCLEZf : Lanewise<0b011011, "vcle.f%", Halves, null_frag, ", #0">;
defm VCLTZf : Lanewise<0b011100, "vclt.f%", Halves, null_frag, ", #0">;
defm "" : Roundings<Halves, Halfwords>;
}

multiclass FixedHalves<bit u, bits<4> opcode, string mnemonic, list<Lanes> all> {
  foreach l = all in
    def l.Name : Shifting<u, opcode, l.Quad, 1, l.Regs, (ins l.Regs:$Vm, right4:$by),
                          mnemonic # "\t$Vd, $Vm, $by">,
                 Member<NAME, l> {
      let Inst{21} = 1;
      let Version = [HasFullFP16];
    }
}
defm VFROMFIXEDs : FixedHalves<0, 0b1100, "vcvt.f16.s16", Halves>;
defm VFROMFIXEDu : FixedHalves<1, 0b1100, "vcvt.f16.u16", Halves>;
defm VTOFIXEDs : FixedHalves<0, 0b1101, "vcvt.s16.f16", Halfwords>;
defm VTOFIXEDu : FixedHalves<1, 0b1101, "vcvt.u16.f16", Halfwords>;

let Version = [HasV83A, HasFullFP16] in
defm "" : Complex<Halves, 0>;

// Products of halves, added to singles. Each source is half as long as the result.
foreach subtracts = [0, 1] in let Version = [HasFP16FML] in {
  defvar name = !if(subtracts, "VFMSL", "VFMAL");
  defvar mnemonic = !tolower(name) # ".f16";
  defvar whole = !or(0xfc200810, !shl(subtracts, 23));
  defvar by_lane = !or(0xfe000810, !shl(subtracts, 20));
  def name#Q : Later<whole, mnemonic, QPR, (ins VecD:$Vn, VecD:$Vm)>;
  def name#Qlane : ByHalfword<by_lane, mnemonic, VecD>;
  def name#D : Later<whole, mnemonic, VecD, (ins SPR:$Vn, SPR:$Vm)> {
    let Inst{19-16, 7, 3-0, 5} = {Vn, Vm};
  }
  def name#Dlane : Later<by_lane, mnemonic, VecD, (ins SPR:$Vn, LowSPR:$Vm, lane1:$lane), "[$lane]"> {
    let Inst{19-16, 7, 3, 2-0, 5} = {Vn, lane{0}, Vm{3-0}};
  }
}

// The scalar ones have no condition. `word` has no operands in it.
class OnHalf<bits<32> word, string text, dag inputs> : Fixed<(outs), inputs, text> {
  bits<5> Vd;
  bits<5> Vn;
  bits<5> Vm;
  let Inst = word;
  let Inst{15-12, 22} = !if(!ge(!find(text, "$Vd"), 0), Vd, {word{15-12}, word{22}});
  let Inst{19-16, 7} = !if(!ge(!find(text, "$Vn"), 0), Vn, {word{19-16}, word{7}});
  let Inst{3-0, 5} = !if(!ge(!find(text, "$Vm"), 0), Vm, {word{3-0}, word{5}});
  let Needs = [HasFullFP16];
}
class OfTwoHalves<int word, string mnemonic = !tolower(!substr(NAME, 0, !sub(!size(NAME), 1)))>
    : OnHalf<word, mnemonic # ".f16\t$Vd, $Vn, $Vm", (ins SPR:$Vd, SPR:$Vn, SPR:$Vm)>;
class OfOneHalf<int word, string mnemonic = !tolower(!substr(NAME, 0, !sub(!size(NAME), 1))) # ".f16">
    : OnHalf<word, mnemonic # "\t$Vd, $Vm", (ins SPR:$Vd, SPR:$Vm)>;

def VMLAH : OfTwoHalves<0xee000900>;
def VMLSH : OfTwoHalves<0xee000940>;
def VNMLSH : OfTwoHalves<0xee100900>;
def VNMLAH : OfTwoHalves<0xee100940>;
def VMULH : OfTwoHalves<0xee200900>;
def VNMULH : OfTwoHalves<0xee200940>;
def VADDH : OfTwoHalves<0xee300900>;
def VSUBH : OfTwoHalves<0xee300940>;
def VDIVH : OfTwoHalves<0xee800900>;
def VFNMSH : OfTwoHalves<0xee900900>;
def VFNMAH : OfTwoHalves<0xee900940>;
def VFMAH : OfTwoHalves<0xeea00900>;
def VFMSH : OfTwoHalves<0xeea00940>;
def VMAXNMH : OfTwoHalves<0xfe800900>;
def VMINNMH : OfTwoHalves<0xfe800940>;
def VABSH : OfOneHalf<0xeeb009c0>;
def VNEGH : OfOneHalf<0xeeb10940>;
def VSQRTH : OfOneHalf<0xeeb109c0>;
def VCMPH : OfOneHalf<0xeeb40940>;
def VCMPEH : OfOneHalf<0xeeb409c0>;
def VRINTRH : OfOneHalf<0xeeb60940>;
def VRINTZH : OfOneHalf<0xeeb609c0>;
def VRINTXH : OfOneHalf<0xeeb70940>;
def VMOVXH : OfOneHalf<0xfeb00a40>;
def VINSH : OfOneHalf<0xfeb00ac0>;
def VCMPZH : OnHalf<0xeeb50940, "vcmp.f16\t$Vd, #0", (ins SPR:$Vd)>;
def VCMPEZH : OnHalf<0xeeb509c0, "vcmpe.f16\t$Vd, #0", (ins SPR:$Vd)>;
foreach n = 0...3 in {
  def VSEL#!toupper(!substr("eqvsgegt", !mul(n, 2), 2))#H : OfTwoHalves<!or(0xfe000900, !shl(n, 20))>;
  def VRINT#!substr("ANPM", n, 1)#H : OfOneHalf<!or(0xfeb80940, !shl(n, 16))>;
}
foreach s = [0, 1] in {
  defvar sign = !if(s, ".s", ".u");
  def VFROMINTH#s : OfOneHalf<!or(0xeeb80940, !shl(s, 7)), "vcvt.f16" # sign # "32">;
  def VTOINTH#s : OfOneHalf<!or(0xeebc09c0, !shl(s, 16)), "vcvt" # sign # "32.f16">;
  def VROUNDH#s : OfOneHalf<!or(0xeebc0940, !shl(s, 16)), "vcvtr" # sign # "32.f16">;
  foreach n = 0...3 in
    def VCVTH#s#n : OfOneHalf<!or(0xfebc0940, !shl(n, 16), !shl(s, 7)),
                              "vcvt" # !substr("anpm", n, 1) # sign # "32.f16">;
  foreach to_fixed = [0, 1] in foreach word = [0, 1] in {
    defvar integer = sign # !if(word, "32", "16");
    def VFIXEDH#s#to_fixed#word
        : OnHalf<!or(0xeeba0940, !shl(to_fixed, 18), !shl(!not(s), 16), !shl(word, 7)),
                 "vcvt" # !if(to_fixed, integer # ".f16", ".f16" # integer) # "\t$Vd, $Vm, $by",
                 (ins SPR:$Vm, !if(word, right5, fraction):$by)> {
      bits<5> by;
      let OutOperandList = (outs SPR:$Vd);
      let Inst{3-0, 5} = by;
      let Constraints = "$Vm = $Vd";
    }
  }
}

def VMOVHi : OnHalf<0xeeb00900, "vmov.f16\t$Vd, $imm", (ins SPR:$Vd, vfp_imm:$imm)> {
  bits<8> imm;
  let Inst{19-16, 3-0} = imm;
}
foreach load = [0, 1] in {
  def !if(load, "VMOVRH", "VMOVHR")
      : OnHalf<!or(0xee000910, !shl(load, 20)), "vmov.f16\t" # !if(load, "$Rt, $Vn", "$Vn, $Rt"),
               (ins SPR:$Vn, GPR:$Rt)> {
    bits<4> Rt;
    let Inst{15-12} = Rt;
  }
  def !if(load, "VLDRH", "VSTRH")
      : OnHalf<!or(0xed000900, !shl(load, 20)), !if(load, "vldr", "vstr") # ".16\t$Vd, [$Rn$imm]",
               (ins SPR:$Vd, GPR:$Rn, offset:$imm)> {
    bits<4> Rn;
    bits<13> imm;
    let Inst{23, 19-16, 7-0} = {imm{12}, Rn, imm{8-1}};
    let Mode = AddrHalf;
  }
}
