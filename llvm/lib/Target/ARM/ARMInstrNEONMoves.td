// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// NEON's constants, lanes, permutations, loads and stores.

foreach name = ["VMOVi", "VMVNi", "VORRi", "VBICi", "VGET", "VSET", "VDUP", "VDUPlane"] in
  def name : Family;

// The operand is a lane's value. Its encoding is cmode, above eight bits.
class Repeating<bit op, bits<4> set, string mnemonic, Operand type, Lanes l>
    : NEON<(outs l.Regs:$Vd), (ins type:$imm), mnemonic # "\t$Vd, $imm"> {
  bits<12> imm;
  let Inst{31-23} = {0b1111001, imm{7}, 1};
  let Inst{21-16} = {0b000, imm{6-4}};
  let Inst{11-8} = !cond(!eq(type, splat16) : {0b10, imm{9}, set{0}},
                         !eq(type, splat32) : imm{11-8},
                         !eq(type, mask32) : {0, imm{10-9}, set{0}}, true : set);
  let Inst{7-0} = {0, l.Quad, op, 1, imm{3-0}};
}
multiclass Splat<bit op, bits<4> set, string mnemonic, Operand type, list<Lanes> all> {
  foreach l = all in
    def l.Name : Repeating<op, set, mnemonic # l.Bits, type, l>, Member<NAME, l>;
}
let isReMaterializable = 1, isAsCheapAsAMove = 1 in {
defm VMOVi : Splat<0, 0b1110, "vmov.i", uimm8, Bytes>;
defm VMOVi : Splat<0, 0, "vmov.i", splat16, [Dn1, Qn1]>;
defm VMOVi : Splat<0, 0, "vmov.i", splat32, Words>;
defm VMOVi : Splat<1, 0b1110, "vmov.i", splat64, [Dn3, Qn3]>;
defm VMOVi : Splat<0, 0b1111, "vmov.f", vfp_imm, Floats>;
defm VMVNi : Splat<1, 0, "vmvn.i", splat16, [Dn1, Qn1]>;
defm VMVNi : Splat<1, 0, "vmvn.i", splat32, Words>;
}
// Only people write these, so they need not say that they read their result.
defm VORRi : Splat<0, 1, "vorr.i", splat16, [Dn1, Qn1]>;
defm VORRi : Splat<0, 1, "vorr.i", mask32, Words>;
defm VBICi : Splat<1, 1, "vbic.i", splat16, [Dn1, Qn1]>;
defm VBICi : Splat<1, 1, "vbic.i", mask32, Words>;

let Constraints = "$else = $Vd" in
def VMOVCCQ : Pseudo<(outs QPR:$Vd), (ins QPR:$else, QPR:$Vm, pred:$p)>;

// Between a lane and a core register.
class LaneNumber<Lanes l> { Operand Of = !cast<Operand>("lane" # !sub(3, l.Log)); }
class CoreMove<dag results, dag inputs, string mnemonic, string suffix, string operands>
    : Conditional<results, inputs, mnemonic, operands, [], suffix> {
  bits<5> Vd;
  bits<4> Rt;
  let Inst{27-24} = 0b1110;
  let Inst{19-7} = {Vd{3-0}, Rt, 0b1011, Vd{4}};
  let Inst{4-0} = 0b10000;
  let Needs = [HasNEON];
}
class LaneMove<bit u, bit to_core, Lanes l, dag results, dag inputs, string suffix, string operands>
    : CoreMove<results, !con(inputs, (ins LaneNumber<l>.Of:$lane)), "vmov", suffix # l.Bits,
               operands> {
  bits<3> lane;
  bits<4> which = !cond(!eq(l.Log, 0) : {1, lane}, !eq(l.Log, 1) : {0, lane{1-0}, 1},
                        true : {0, lane{0}, 0b00});
  let Inst{23-20} = {u, which{3-2}, to_core};
  let Inst{6-5} = which{1-0};
  let Needs = [!if(!eq(l, Dn2), HasVFP, HasNEON)];
}
foreach l = Doublewords in {
  defvar is_narrow = !ne(l, Dn2);
  def VGET#l.Name : LaneMove<is_narrow, 1, l, (outs GPR:$Rt), (ins VecD:$Vd),
                             !if(is_narrow, ".u", "."), "$Rt, $Vd[$lane]">, Member<"VGET", l>;
  if is_narrow then
    def VGETs#l.Name : LaneMove<0, 1, l, (outs GPR:$Rt), (ins VecD:$Vd), ".s", "$Rt, $Vd[$lane]">;
  let Constraints = "$old = $Vd" in
  def VSET#l.Name : LaneMove<0, 0, l, (outs VecD:$Vd), (ins VecD:$old, GPR:$Rt), ".",
                             "$Vd[$lane], $Rt">, Member<"VSET", l>;
}
foreach l = UpToWords in {
  def VDUP#l.Name : CoreMove<(outs l.Regs:$Vd), (ins GPR:$Rt), "vdup", "." # l.Bits, "$Vd, $Rt">,
                    Member<"VDUP", l> {
    let Inst{23-20} = {1, !eq(l.Log, 0), l.Quad, 0};
    let Inst{6-5} = {0, !eq(l.Log, 1)};
  }
  def VDUPlane#l.Name
      : TwoRegisters<0, l.Quad, l, l.Regs, VecD, "vdup." # l.Bits # "\t$Vd, $Vm[$lane]">,
                        Member<"VDUPlane", l> {
    let InOperandList = (ins VecD:$Vm, LaneNumber<l>.Of:$lane);
    bits<3> lane;
    let Inst{19-16} = !cond(!eq(l.Log, 0) : {lane, 1}, !eq(l.Log, 1) : {lane{1-0}, 0b10},
                            true : {lane{0}, 0b100});
    let Inst{11-7} = 0b11000;
  }
}

// These rearrange both of their registers.
multiclass Rearrange<bits<2> opcode, string mnemonic, list<Lanes> all> : Named {
  foreach l = all in
    def l.Name : TwoRegisters<{0b1000, opcode}, l.Quad, l, l.Regs, l.Regs,
                              !subst("%", !cast<string>(l.Bits), mnemonic) # "\t$Vd, $Vm">,
                 Member<NAME, l> {
      let OutOperandList = (outs l.Regs:$Vd, l.Regs:$Vm);
      let InOperandList = (ins l.Regs:$first, l.Regs:$second);
      let Constraints = "$first = $Vd, $second = $Vm";
    }
}
defm VSWP : Rearrange<0b00, "vswp", Bytes>;
defm VTRN : Rearrange<0b01, "vtrn.%", UpToWords>;
defm VUZP : Rearrange<0b10, "vuzp.%", !listremove(UpToWords, [Dn2])>;
defm VZIP : Rearrange<0b11, "vzip.%", !listremove(UpToWords, [Dn2])>;

class Permuting<bit u, RegisterClass result, dag inputs, string text, bit accumulates = 0>
    : Processing<u, result, inputs, text, accumulates> {
  let Inst{23} = 1;
  let Inst{21-16} = {0b11, Vn{3-0}};
  let Inst{7} = Vn{4};
  let Inst{4} = 0;
}
foreach l = Bytes in
  def VEXT#l.Name
      : Permuting<0, l.Regs, (ins l.Regs:$Vn, l.Regs:$Vm, !if(l.Quad, uimm4, uimm3):$imm),
                              "vext.8\t$Vd, $Vn, $Vm, $imm"> {
    bits<4> imm;
    let Inst{11-8} = {!if(l.Quad, imm{3}, 0), imm{2-0}};
    let Inst{6} = l.Quad;
  }

// People may start a list at any register. The allocator needs one that holds it all.
class Run<int count, bit allocated, int stride = 1> {
  DAGOperand Of = !cast<DAGOperand>(!if(allocated, "held", "run") # count # stride);
}
foreach count = 1...4 in {
  defvar print = "printRun<" # count;
  def held#count#1 : RegisterOperand<!cond(!eq(count, 1) : VecD, !eq(count, 2) : QPR, true : QQPR),
                                     print # ", 1>">;
  foreach stride = [1, 2] in {
    def run#count#stride : RegisterOperand<VecD, print # ", " # stride # ">">;
    // Of each register, all lanes at once or the one that the next operand names.
    def all#count#stride : RegisterOperand<VecD, print # ", " # stride # ", Lanes::All>">;
    def one#count#stride : RegisterOperand<VecD, print # ", " # stride # ", Lanes::One>">;
  }
}

foreach count = 1...4 in foreach keeps = [0, 1] in foreach allocated = [0, 1] in {
  defvar mnemonic = !if(keeps, "vtbx", "vtbl");
  def !toupper(mnemonic) # count # !if(allocated, "", "any")
      : Permuting<1, VecD, (ins Run<count, allocated>.Of:$Vn, VecD:$Vm),
                  mnemonic # ".8\t$Vd, $Vn, $Vm", keeps> {
    bits<2> length = !sub(count, 1);
    let Inst{11-8} = {0b10, length};
    let Inst{6} = keeps;
    let isCodeGenOnly = allocated;
  }
}

class Structures<bit load, bit one_lane, dag results, dag inputs, string text>
    : NEON<results, inputs, !if(load, "vld", "vst") # text> {
  bits<4> Rn;
  bits<4> Rm;
  let Inst{31-23} = {0b11110100, one_lane};
  let Inst{21-16} = {load, 0, Rn};
  let Inst{3-0} = Rm;
  let mayLoad = load;
  let mayStore = !not(load);
}

// `members` values make a structure. `layout` is the manual's type field.
multiclass WholeRegisters<bit load, int members, bits<4> layout, int count, int stride = 1> {
  defvar most = !cast<Operand>("align" #
                               !cond(!eq(count, 4) : 256, !eq(count, 2) : 128, true : 64));
  foreach l = !if(!eq(members, 1), Doublewords # [Dn3], Doublewords) in
    def "_" # l.Bits : Structures<load, 0, (outs),
                          (ins Run<count, 0, stride>.Of:$Vd, GPR:$Rn, most:$align, advance:$Rm),
                          members # "." # l.Bits # "\t$Vd, [$Rn$align]$Rm"> {
      bits<2> align;
      let Inst{11-4} = {layout, l.Size{1-0}, align};
    }
}

// No offset fits, but a stack slot needs the operand.
class Allocated<bit load, int members, bits<4> layout, int count, Lanes l = Dn0>
    : Structures<load, 0, !if(load, (outs Run<count, 1>.Of:$Vd), (outs)),
                 !con(!if(load, (ins), (ins Run<count, 1>.Of:$Vd)), (ins GPR:$Rn, offset:$unused)),
                 members # "." # l.Bits # "\t$Vd, [$Rn]"> {
  let Inst{11-0} = {layout, l.Size{1-0}, 0b001111};
  let isCodeGenOnly = 1;
}

foreach load = [0, 1] in {
  defvar verb = !if(load, "VLD", "VST");
  defm verb#"1x1" : WholeRegisters<load, 1, 0b0111, 1>;
  defm verb#"1x2" : WholeRegisters<load, 1, 0b1010, 2>;
  defm verb#"1x3" : WholeRegisters<load, 1, 0b0110, 3>;
  defm verb#"1x4" : WholeRegisters<load, 1, 0b0010, 4>;
  defm verb#"2x1" : WholeRegisters<load, 2, 0b1000, 2>;
  defm verb#"2apart" : WholeRegisters<load, 2, 0b1001, 2, 2>;
  defm verb#"2x2" : WholeRegisters<load, 2, 0b0011, 4>;
  defm verb#"3x1" : WholeRegisters<load, 3, 0b0100, 3>;
  defm verb#"3apart" : WholeRegisters<load, 3, 0b0101, 3, 2>;
  defm verb#"4x1" : WholeRegisters<load, 4, 0b0000, 4>;
  defm verb#"4apart" : WholeRegisters<load, 4, 0b0001, 4, 2>;

  // Bytes need no alignment.
  def verb#"1D" : Allocated<load, 1, 0b0111, 1>;
  def verb#"1Q" : Allocated<load, 1, 0b1010, 2>;
  def verb#"1QQ" : Allocated<load, 1, 0b0010, 4>;
  foreach members = 2...4 in {
    def verb#members : Family;
    foreach l = Doublewords in
      def verb#members#l.Name
          : Allocated<load, members, !cond(!eq(members, 2) : 8, !eq(members, 3) : 4, true : 0),
                      members, l>,
            Member<verb#members, l>;
  }
}

// One structure of `members` values. Where it may promise alignment, that is to its size or 64
// bits.
class OneStructure<bit load, int members, Lanes l, dag data, int size = !mul(members, l.Bits),
                   bit aligns = !and(!ne(members, 3), !ne(size, 8))>
    : Structures<load, 1, (outs),
                 !con(data, (ins GPR:$Rn),
                      !if(aligns, (ins !cast<Operand>("exact" #
                          !cond(!gt(size, 32) : 64, !gt(size, 16) : 32, true : 16)):$align), (ins)),
                      (ins advance:$Rm)),
                 members # "." # l.Bits # "\t$Vd, [$Rn" # !if(aligns, "$align", "") # "]$Rm"> {
  bits<1> align;
  bits<2> Members = !sub(members, 1);
  let Inst{9-8} = Members;
  let Inst{4} = !if(aligns, align{0}, 0);
}

foreach members = 1...4 in
foreach l = Doublewords in
foreach apart = [0, 1] in {
  defvar name = members # "_" # l.Bits # !if(apart, "apart", "");
  defvar list_ = !if(!eq(members, 1), !add(apart, 1) # "1", members # !add(apart, 1));
  def VLDall#name : OneStructure<1, members, l, (ins !cast<DAGOperand>("all" # list_):$Vd)> {
    let Inst{11-10, 7-5} = {0b11, l.Size{1-0}, !ne(apart, 0)};
  }

  if !or(!not(apart), !and(!ne(members, 1), !ne(l, Dn0))) then
  foreach load = [0, 1] in
  def !if(load, "VLDone", "VSTone") # name
      : OneStructure<load, members, l,
                     (ins !cast<DAGOperand>("one" # list_):$Vd, LaneNumber<l>.Of:$lane)> {
    bits<3> lane;
    let Inst{11-10} = l.Size;
    let Inst{7-5} = !cond(!eq(l.Log, 0) : lane, !eq(l.Log, 1) : {lane{1-0}, !ne(apart, 0)},
                          true : {lane{0}, !ne(apart, 0), !if(!eq(members, 1), align{0}, 0)});
  }
}

// Four words may also promise the alignment of them all.
def whole128 : Operand<i32> { let PrintMethod = "printWholeAlignment"; }
foreach apart = [0, 1] in {
  defvar list_ = "4" # !add(apart, 1);
  defvar text = "4.32\t$Vd, [$Rn$align]$Rm";
  def VLDall128#apart : Structures<1, 1, (outs), (ins !cast<DAGOperand>("all" # list_):$Vd, GPR:$Rn,
                                                      whole128:$align, advance:$Rm), text> {
    let Inst{11-4} = {0b111111, !ne(apart, 0), 1};
  }
  foreach load = [0, 1] in
  def !if(load, "VLDone128", "VSTone128") # apart
      : Structures<load, 1, (outs), (ins !cast<DAGOperand>("one" # list_):$Vd, lane1:$lane, GPR:$Rn,
                                         whole128:$align, advance:$Rm), text> {
    bits<1> lane;
    let Inst{11-4} = {0b1011, lane, !ne(apart, 0), 0b10};
  }
}

def aligned_load : PatFrag<(ops node:$p), (load node:$p)> {
  let IsLoad = 1;
  let MinAlignment = 4;
}
def aligned_store : PatFrag<(ops node:$v, node:$p), (store node:$v, node:$p)> {
  let IsStore = 1;
  let MinAlignment = 4;
}
foreach regs = [VecD, QPR] in foreach type = regs.RegTypes in {
  defvar is_quad = !eq(regs, QPR);
  def : NEONPat<(type (load (addr_plain GPR:$Rn, offset:$imm))),
                (!cast<Instruction>(!if(is_quad, "VLD1Q", "VLD1D")) GPR:$Rn, offset:$imm)>;
  def : NEONPat<(store (type regs:$Vd), (addr_plain GPR:$Rn, offset:$imm)),
                (!cast<Instruction>(!if(is_quad, "VST1Q", "VST1D")) regs:$Vd, GPR:$Rn,
                 offset:$imm)>;
  if !not(is_quad) then let AddedComplexity = 1 in {
    def : NEONPat<(type (aligned_load (addr_vfp GPR:$Rn, offset:$imm))),
                  (VLDRV GPR:$Rn, offset:$imm)>;
    def : NEONPat<(aligned_store (type regs:$Vd), (addr_vfp GPR:$Rn, offset:$imm)),
                  (VSTRV regs:$Vd, GPR:$Rn, offset:$imm)>;
  }
}
