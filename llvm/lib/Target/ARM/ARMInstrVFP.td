// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// VFP floating point.

// A register number is split into four bits and one. The lone bit is the lowest
// of a single register's number and the highest of a double's.
class VFP<dag results, dag inputs, string mnemonic, string suffix, string operands,
          list<dag> pattern, RegisterClass d, RegisterClass m = d>
    : Conditional<results, inputs, mnemonic, operands, pattern, suffix> {
  bits<5> Vd;
  bits<5> Vn;
  bits<5> Vm;
  bit Double = !or(!eq(d, DPR), !eq(d, VecD));
  bits<5> D = !if(!or(!eq(d, DPR), !eq(d, VecD)), Vd, {Vd{0}, Vd{4-1}});
  bits<5> N = !if(!eq(d, DPR), Vn, {Vn{0}, Vn{4-1}});
  bits<5> M = !if(!eq(m, DPR), Vm, {Vm{0}, Vm{4-1}});
  // What it needs besides a unit of its precision.
  list<Extension> Version = [];
  let Needs = [HasVFP] # !if(!or(Double, !eq(m, DPR)), [HasFP64], []<Extension>) # Version;
}

class Suffix<RegisterClass regs> {
  string Text = !if(!eq(regs, DPR), ".f64", ".f32");
}

class VFPBinary<bits<3> opcode, bit negate, string mnemonic, RegisterClass regs,
                dag inputs, dag value>
    : VFP<(outs regs:$Vd), !con(inputs, (ins regs:$Vn, regs:$Vm)), mnemonic,
          Suffix<regs>.Text, "$Vd, $Vn, $Vm", [(set regs:$Vd, value)], regs> {
  let Inst{27-0} = {0b1110, opcode{2}, D{4}, opcode{1-0}, N{3-0}, D{3-0}, 0b101,
                    Double, N{4}, negate, M{4}, 0, M{3-0}};
}

// Instructions of one source. `opcode` is opc2 and the upper bit of opc3.
class VFPOther<bits<5> opcode, bit double, dag results, dag inputs, string mnemonic,
               string suffix, string operands, list<dag> pattern,
               RegisterClass d, RegisterClass m = d>
    : VFP<results, inputs, mnemonic, suffix, operands, pattern, d, m> {
  let Inst{27-0} = {0b11101, D{4}, 0b11, opcode{4-1}, D{3-0}, 0b101, double,
                    opcode{0}, 1, M{4}, 0, M{3-0}};
}
class VFPUnary<bits<5> opcode, string mnemonic, SDPatternOperator op,
               RegisterClass d, RegisterClass m = d,
               string suffix = Suffix<d>.Text, bit double = !eq(m, DPR)>
    : VFPOther<opcode, double, (outs d:$Vd), (ins m:$Vm), mnemonic, suffix,
               "$Vd, $Vm", [(set d:$Vd, (op m:$Vm))], d, m>;

class VFPAccess<bit load, string mnemonic, RegisterClass regs, string address>
    : VFP<!if(load, (outs regs:$Vd), (outs)),
          !con(!if(load, (ins), (ins regs:$Vd)),
               (ins GPR:$Rn, !if(!eq(address, "$imm"), literal_label, offset):$imm)),
          mnemonic, "", "$Vd, " # address, [], regs> {
  bits<4> Rn;
  bits<13> imm;
  let Inst{27-0} = {0b1101, imm{12}, D{4}, 0, load, Rn, D{3-0}, 0b101, Double,
                    imm{9-2}};
  let mayLoad = load;
  let mayStore = !not(load);
  let Mode = AddrVFP;
  let Needs = [HasVFP];
}

foreach size = ["S", "D"] in {
  defvar regs = !cast<RegisterClass>(size # "PR");
  defvar type = !head(regs.RegTypes);
  defvar double = !eq(size, "D");
  defvar suffix = Suffix<regs>.Text;
  defvar product = (fmul regs:$Vn, regs:$Vm);

  def VADD#size : VFPBinary<0b011, 0, "vadd", regs, (ins), (fadd regs:$Vn, regs:$Vm)>;
  def VSUB#size : VFPBinary<0b011, 1, "vsub", regs, (ins), (fsub regs:$Vn, regs:$Vm)>;
  def VMUL#size : VFPBinary<0b010, 0, "vmul", regs, (ins), product>;
  def VDIV#size : VFPBinary<0b100, 0, "vdiv", regs, (ins), (fdiv regs:$Vn, regs:$Vm)>;
  // These round the product, so they give just what two instructions would.
  let Constraints = "$sum = $Vd" in {
  def VMLA#size : VFPBinary<0b000, 0, "vmla", regs, (ins regs:$sum),
                            (fadd regs:$sum, product)>;
  def VMLS#size : VFPBinary<0b000, 1, "vmls", regs, (ins regs:$sum),
                            (fsub regs:$sum, product)>;
  }

  def VABS#size : VFPUnary<0b00001, "vabs", fabs, regs>;
  def VNEG#size : VFPUnary<0b00010, "vneg", fneg, regs>;
  def VSQRT#size : VFPUnary<0b00011, "vsqrt", fsqrt, regs>;
  let isMoveReg = 1 in
  def VMOV#size : VFPUnary<0b00000, "vmov", null_frag, regs>;
  let Constraints = "$else = $Vd", isCodeGenOnly = 1 in
  def VMOVCC#size : VFPOther<0b00000, double, (outs regs:$Vd),
                             (ins regs:$else, regs:$Vm), "vmov", suffix,
                             "$Vd, $Vm", [], regs>;

  def VSITO#size : VFPUnary<0b10001, "vcvt", sint_to_fp, regs, SPRInt,
                            suffix # ".s32", double>;
  def VUITO#size : VFPUnary<0b10000, "vcvt", uint_to_fp, regs, SPRInt,
                            suffix # ".u32", double>;
  def VTOSI#size : VFPUnary<0b11011, "vcvt", fp_to_sint, SPRInt, regs,
                            ".s32" # suffix>;
  def VTOUI#size : VFPUnary<0b11001, "vcvt", fp_to_uint, SPRInt, regs,
                            ".u32" # suffix>;

  let Defs = [FPSCR_NZCV] in {
  def VCMP#size : VFPOther<0b01000, double, (outs), (ins regs:$Vd, regs:$Vm),
                           "vcmp", suffix, "$Vd, $Vm", [], regs>;
  let Vm = 0 in
  def VCMPZ#size : VFPOther<0b01010, double, (outs), (ins regs:$Vd), "vcmp",
                            suffix, "$Vd, #0", [], regs>;
  }

  // ARM::getConstantMove() chooses between these.
  let isReMaterializable = 1 in {
  def VMOV#size#i : VFP<(outs regs:$Vd), (ins vfp_imm:$imm), "vmov", suffix,
                        "$Vd, $imm", [], regs> {
    bits<8> imm;
    let Inst{27-0} = {0b11101, D{4}, 0b11, imm{7-4}, D{3-0}, 0b101, Double,
                      0b0000, imm{3-0}};
    let isAsCheapAsAMove = 1;
    let Version = [HasVFP3];
  }
  def VCONST#size : Pseudo<(outs regs:$Vd), (ins i64imm:$bits)>;
  }

  def VLDR#size : VFPAccess<1, "vldr", regs, "[$Rn$imm]">;
  def VSTR#size : VFPAccess<0, "vstr", regs, "[$Rn$imm]">;
  let Rn = 15 in
  def VLDR#size#lit : VFPAccess<1, "vldr", regs, "$imm">;
  let Predicates = [HasVFP] in {
  def : Pat<(type (load (addr_vfp GPR:$Rn, offset:$imm))),
            (!cast<Instruction>("VLDR" # size) GPR:$Rn, offset:$imm)>;
  def : Pat<(store regs:$Vd, (addr_vfp GPR:$Rn, offset:$imm)),
            (!cast<Instruction>("VSTR" # size) regs:$Vd, GPR:$Rn, offset:$imm)>;
  }
}

let isCodeGenOnly = 1 in {
def VLDRV : VFPAccess<1, "vldr", VecD, "[$Rn$imm]">;
def VSTRV : VFPAccess<0, "vstr", VecD, "[$Rn$imm]">;
}

def VCVTDS : VFPUnary<0b01111, "vcvt", fpextend, DPR, SPR, ".f64.f32">;
def VCVTSD : VFPUnary<0b01111, "vcvt", fpround, SPR, DPR, ".f32.f64">;

// Transfers to and from core registers.

class WordTransfer<bit to_core, dag results, dag inputs, string operands, dag pattern>
    : VFP<results, inputs, "vmov", "", operands, [pattern], SPR> {
  bits<4> Rt;
  let Inst{27-0} = {0b1110000, to_core, N{3-0}, Rt, 0b1010, N{4}, 0b0010000};
  let isBitcast = 1;
}
def VMOVRS : WordTransfer<1, (outs GPR:$Rt), (ins SPR:$Vn), "$Rt, $Vn",
                          (set GPR:$Rt, (bitconvert SPR:$Vn))>;
def VMOVSR : WordTransfer<0, (outs SPR:$Vn), (ins GPR:$Rt), "$Vn, $Rt",
                          (set SPR:$Vn, (bitconvert GPR:$Rt))>;

class PairTransfer<bit to_core, dag results, dag inputs, string operands>
    : VFP<results, inputs, "vmov", "", operands, [], DPR> {
  bits<4> Rt;
  bits<4> Rt2;
  let Inst{27-0} = {0b1100010, to_core, Rt2, Rt, 0b101100, M{4}, 1, M{3-0}};
  let Needs = [HasVFP];
}
def VMOVRRD : PairTransfer<1, (outs GPR:$Rt, GPR:$Rt2), (ins DPR:$Vm),
                           "$Rt, $Rt2, $Vm">;
def VMOVDRR : PairTransfer<0, (outs DPR:$Vm), (ins GPR:$Rt, GPR:$Rt2),
                           "$Vm, $Rt, $Rt2">;
def : DAGPat<(f64 (isel_join GPR:$Rt, GPR:$Rt2)), (VMOVDRR GPR:$Rt, GPR:$Rt2)>;
def : DAGPat<(isel_split DPR:$Vm), (VMOVRRD DPR:$Vm)>;

let Defs = [CPSR], Uses = [FPSCR_NZCV] in
def FMSTAT : Conditional<(outs), (ins), "vmrs", "APSR_nzcv, fpscr"> {
  let Inst{27-0} = 0xef1fa10;
  let Needs = [HasVFP];
}

// The registers are consecutive.
class DoubleList<bit load, string mnemonic>
    : Conditional<(outs), (ins), mnemonic, "$regs", [], "",
                  (ins double_list:$regs, variable_ops)> {
  // The first register's number, above the count of words.
  bits<13> regs;
  let Inst{27-0} = {0b110, !not(load), load, regs{12}, 1, load, 0b1101,
                    regs{11-8}, 0b1011, regs{7-0}};
  let mayLoad = load;
  let mayStore = !not(load);
  let variadicOpsAreDefs = load;
  let Needs = [HasVFP];
  let Defs = [SP];
  let Uses = [SP];
}
def VPUSH : DoubleList<0, "vpush">;
def VPOP : DoubleList<1, "vpop">;
