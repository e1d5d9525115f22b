// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// MVE's instructions between vectors and scalars: constants, lanes, totals and predicates.

// The operand is a lane's value, which is encoded as NEON's is.
class BeatSplat<bit op, bits<4> set, string mnemonic, Operand type, Lanes l, bit accumulates>
    : Beats<!or(0xef800050, !shl(op, 5)), (outs QPR:$Qd),
            !con(!if(accumulates, (ins QPR:$old), (ins)), (ins type:$imm)), mnemonic,
            !if(l.IsFloat, ".f", ".i") # l.Bits # "\t$Qd, $imm", 0> {
  bits<12> imm;
  let Inst{28, 18-16, 3-0} = imm{7-0};
  let Inst{11-8} = !cond(!eq(type, splat16) : {0b10, imm{9}, accumulates}, !eq(type, splat32) : imm{11-8},
                         !eq(type, mask32) : {0, imm{10-9}, 1}, true : set);
  let Constraints = !if(accumulates, "$old = $Qd", "");
  let isReMaterializable = !not(accumulates);
  let isAsCheapAsAMove = !not(accumulates);
  let Needs = [HasMVE];
}
multiclass BeatSplats<bit op, bits<4> set, string mnemonic, list<Operand> types, list<Lanes> all,
                      bit accumulates = 0> : Named {
  foreach i = !range(all) in
    def all[i].Name : BeatSplat<op, set, mnemonic, types[i], all[i], accumulates>, Member<NAME, all[i]>;
}
defm qVMOVi : BeatSplats<0, 0b1110, "vmov", [uimm8, splat16, splat32], BeatIntegers>;
defm qVMOVi : BeatSplats<1, 0b1110, "vmov", [splat64], [Qn3]>;
defm qVMOVi : BeatSplats<0, 0b1111, "vmov", [vfp_imm], [QnF]>;
defm qVMVNi : BeatSplats<1, 0, "vmvn", [splat16, splat32], [Qn1, Qn2]>;
defm qVORRi : BeatSplats<0, 1, "vorr", [splat16, mask32], [Qn1, Qn2], Accumulates>;
defm qVBICi : BeatSplats<1, 1, "vbic", [splat16, mask32], [Qn1, Qn2], Accumulates>;

// No VPT block covers the move of a lane.
class BeatLane<int word, Lanes l, dag results, dag inputs, string rest>
    : Mainline<word, results, !con(inputs, (ins !cast<Operand>("lane" # !sub(4, l.Log)):$lane, pred:$p)),
               "vmov${p}" # Typed<rest, l>.Text, HasMVE> {
  bits<4> Qn;
  bits<4> Rt;
  bits<4> lane;
  let Inst{19-17, 15-12} = {Qn{3-1}, Rt};
  let Inst{22, 16, 21, 6-5} = !cond(!eq(l.Log, 0) : {1, lane}, !eq(l.Log, 1) : {0, lane{2-0}, 1},
                                    true : {0, lane{1-0}, 0b00});
}
foreach name = ["qVGET", "qVSET", "qVDUP"] in
  def name : Family;
foreach l = BeatIntegers in {
  defvar is_narrow = !ne(l, Qn2);
  def qVGET#l.Name : BeatLane<!or(0xee100b10, !shl(is_narrow, 23)), l, (outs GPR:$Rt), (ins QPR:$Qn),
                              !if(is_narrow, ".u", ".") # "%\t$Rt, $Qn[$lane]">, Member<"qVGET", l>;
  if is_narrow then
    def qVGETs#l.Name : BeatLane<0xee100b10, l, (outs GPR:$Rt), (ins QPR:$Qn), ".s%\t$Rt, $Qn[$lane]">;
  let Constraints = "$old = $Qn" in {
  def qVSET#l.Name : BeatLane<0xee000b10, l, (outs QPR:$Qn), (ins QPR:$old, GPR:$Rt),
                              ".%\t$Qn[$lane], $Rt">, Member<"qVSET", l>;
  def qVDUP#l.Name : Beats<!or(0xeea00b10, !shl(!eq(l.Log, 0), 22), !shl(!eq(l.Log, 1), 5)),
                           (outs QPR:$Qn), (ins QPR:$old, GPR:$Rt), "vdup", "." # l.Bits # "\t$Qn, $Rt", 0>,
                     Member<"qVDUP", l>;
  }
}
foreach to_core = [0, 1] in foreach low = [0, 1] in {
  defvar lanes = "$Qd[" # !add(low, 2) # "], $Qd[" # low # "]";
  def qVMOVpair#to_core#low
      : Mainline<!or(0xec000f00, !shl(!not(to_core), 20), !shl(low, 4)), (outs),
                 (ins QPR:$Qd, GPR:$Rm, GPR:$Rn, pred:$p),
                 "vmov${p}\t" # !if(to_core, "$Rm, $Rn, " # lanes, lanes # ", $Rm, $Rn"), HasMVE> {
    bits<4> Qd;
    let Inst{19-13, 3-0} = {Rn, Qd{3-1}, Rm};
  }
}

// The lanes count up or down from a register, which moves on. With a limit, they wrap.
foreach down = [0, 1] in foreach wraps = [0, 1] in foreach step = 0...3 in foreach l = BeatIntegers in {
  defvar name = "V" # !if(down, "D", "I") # !if(wraps, "W", "") # "DUP";
  def q#name#!shl(1, step)#l.Name
      : ToVector<!or(0xee010f6e, !mul(down, Top), !shl(l.Log, 20), !and(step, 1), !shl(!srl(step, 1), 7)),
                 !con((ins EvenGPR:$Rn), !if(wraps, (ins OddGPR:$Rm), (ins))), !tolower(name),
                 ".u" # l.Bits # "\t$Qd, $Rn, " # !if(wraps, "$Rm, #", "#") # !shl(1, step), 0,
                 (outs EvenGPR:$back)> {
    let Inst{16} = 1;
    let Inst{0} = !and(step, 1);
    let Constraints = "$old = $Qd, $Rn = $back";
  }
}

// Totals. The family whose name ends in a adds to what its result held.

foreach adds = ["", "a"] in foreach sign = ["s", "u"] in {
  foreach name = ["qVADDV", "qVADDLV"] in
    def name#sign#adds : Family;
  foreach name = ["qVMLADAV", "qVMLALDAV", "qVRMLALDAVH"] in foreach digits = ["00", "01", "10", "11"] in
    def name#digits#sign#adds : Family;
}
multiclass Total<int word, string mnemonic, string type, Form form, Lanes l, bit long,
                 string ending = "", int pairs = 0> {
  foreach adds = [0, 1] in {
    defvar name = NAME # !if(adds, "a", "");
    def name#l.Name
        : Beats<!or(word, !shl(adds, 5)), !if(long, (outs EvenGPR:$Rd, OddGPR:$Rd2), (outs EvenGPR:$Rd)),
                !con(!cond(!not(adds) : (ins), long : (ins EvenGPR:$old, OddGPR:$old2),
                           true : (ins EvenGPR:$old)), form.Inputs),
                mnemonic # !if(adds, "a", "") # ending,
                type # l.Bits # "\t$Rd, " # !if(long, "$Rd2, ", "") # form.Text, !add(l.Log, pairs)>,
          Member<name, l> {
      bits<4> Rd2;
      let Inst{22-20} = !if(long, Rd2{3-1}, {0b111});
      let Constraints = !if(adds, "$old = $Rd" # !if(long, ", $old2 = $Rd2", ""), "");
      let TSFlags{13} = 1;
    }
  }
  def : Related<NAME # "a" # l.Name, FromZero, NAME # l.Name>;
}
// The digits of a product's name say whether it subtracts odd lanes, and exchanges them with even.
multiclass SumsOfProducts<int subtracts, int exchanges, string sign> {
  defvar flags = !or(subtracts, !mul(exchanges, Top), !if(!eq(sign, "u"), Unsigned, 0));
  defvar stem = !if(subtracts, "mls", "mla");
  defvar x = !if(exchanges, "x", "");
  defvar name = subtracts # exchanges # sign;
  foreach l = BeatIntegers in {
    defvar size = !cond(!eq(l.Log, 2) : 0x10000, !eq(l.Log, 1) : 0, subtracts : Unsigned, true : 0x100);
    defm qVMLADAV#name : Total<!or(0xeef00e00, flags, size), "v" # stem # "dav", "." # sign, QnQm, l, 0,
                               x, exchanges>;
    if l.Log then
      defm qVMLALDAV#name : Total<!or(0xee800e00, flags, size), "v" # stem # "ldav", "." # sign, QnQm, l,
                                  1, x, exchanges>;
  }
  defm qVRMLALDAVH#name : Total<!or(!if(subtracts, 0xfe800e00, 0xee800f00), flags), "vr" # stem # "ldavh",
                                "." # sign, QnQm, Qn2, 1, x, exchanges>;
}
foreach subtracts = [0, 1] in foreach exchanges = [0, 1] in
  defm "" : SumsOfProducts<subtracts, exchanges, "s">;
defm "" : SumsOfProducts<0, 0, "u">;
foreach u = [0, 1] in {
  defvar sign = !if(u, "u", "s");
  foreach l = BeatIntegers in
    defm qVADDV#sign : Total<!or(0xeef10f00, !mul(u, Unsigned), !shl(l.Log, 18)), "vaddv", "." # sign,
                             OnlyQm, l, 0>;
  defm qVADDLV#sign : Total<!or(0xee890f00, !mul(u, Unsigned)), "vaddlv", "." # sign, OnlyQm, Qn2, 1>;
}

// These always take in what their result held.
multiclass Folding<int word, string mnemonic, string type, Form form, list<Lanes> all = BeatIntegers>
    : Named {
  foreach l = all in
    def l.Name : Beats<Sized<word, form, l>.Word, (outs GPR:$Rt), !con((ins GPR:$old), form.Inputs),
                       mnemonic, type # l.Bits # "\t$Rt, " # form.Text, l.Log>,
                 Member<NAME, l> {
      let Constraints = "$old = $Rt";
    }
}
defm qVABAVs : Folding<0xee800f01, "vabav", ".s", QnQm>;
defm qVABAVu : Folding<0xfe800f01, "vabav", ".u", QnQm>;
foreach least = [0, 1] in {
  defvar stem = !if(least, "vmin", "vmax");
  defvar name = "q" # !toupper(stem);
  defvar word = !or(0xeee00f00, !shl(least, 7));
  defm name#Vs : Folding<!or(word, 0x20000), stem # "v", ".s", OnlyQm>;
  defm name#Vs : Folding<!or(word, 0xe0000), stem # "nmv", ".f", OnlyQm28, BeatFloats>;
  defm name#Vu : Folding<!or(word, 0x20000, Unsigned), stem # "v", ".u", OnlyQm>;
  defm name#AV : Folding<word, stem # "av", ".s", OnlyQm>;
  defm name#AV : Folding<!or(word, 0xc0000), stem # "nmav", ".f", OnlyQm28, BeatFloats>;
}

// Predicates. Under one, each of these clears the bits that it has clear.

// Up to four instructions follow. Each bit above the lowest that is set inverts the predicate.
def beat_mask : Operand<i32> { let PrintMethod = "printBeatMask"; }
class Opening<int word, dag results, dag inputs, string mnemonic, string rest, Extension need = HasMVE>
    : Mainline<word, results, !con(inputs, (ins beat_mask:$mask)), mnemonic # "${mask}" # rest, need> {
  bits<4> mask;
  let Inst{22, 15-13} = mask;
  let TSFlags{14} = 1;
  let hasSideEffects = 1;
}
def qVPST : Opening<0xfe310f4d, (outs), (ins), "vpst", "">;

defvar Conditions = ["eq", "ne", "cs", "hi", "ge", "lt", "gt", "le"];
foreach n = !range(Conditions) in foreach scalar = [0, 1] in {
  defvar condition = Conditions[n];
  defvar name = condition # !if(scalar, "r", "");
  defvar inputs = !if(scalar, (ins QPR:$Qn, GPRorZR:$Rm), QnQm.Inputs);
  defvar test = !or(!mul(!srl(n, 2), Top), !shl(!and(n, 1), 7), !shl(scalar, 6),
                    !shl(!and(!srl(n, 1), 1), !mul(scalar, 5)));
  def qVCMP#name : Family;
  foreach l = BeatIntegers # !if(!eq(!srl(n, 1), 1), []<Lanes>, BeatFloats) in {
    defvar word = Sized<!or(!if(l.IsFloat, 0xee310f00, 0xfe010f00), test), QnRm, l>.Word;
    defvar rest = "." # !if(l.IsFloat, "f", !substr("iiuussss", n, 1)) # l.Bits # "\t" # condition #
                  !if(scalar, ", $Qn, $Rm", ", $Qn, $Qm");
    def qVCMP#name#l.Name : Beats<word, (outs VCCR:$result), inputs, "vcmp", rest, l.Log>,
                            Member<"qVCMP" # name, l>;
    def qVPT#name#l.Name : Opening<word, (outs VCCR:$result), inputs, "vpt", rest,
                                   !if(l.IsFloat, HasMVEFloat, HasMVE)> {
      bits<4> Qn;
      bits<4> Qm;
      let Inst{19-17} = Qn{3-1};
      let Inst{3-0} = !if(scalar, Rm, {Qm{3-1}, !ne(!and(n, 2), 0)});
    }
  }
  defm : Relate<"qVCMP" # name, OpeningBlock, "qVPT" # name>;
  if scalar then
    defm : Relate<"qVCMP" # condition, WithScalar, "qVCMP" # name>;
}

// The first lanes, as many as the register says.
let isReMaterializable = 1 in
foreach size = 0...3 in
  def qVCTP#!shl(8, size) : Beats<!or(0xf000e801, !shl(size, 20)), (outs VCCR:$result), (ins GPR:$Rn),
                                  "vctp", "." # !shl(8, size) # "\t$Rn", 0>;
def qVPNOT : Beats<0xfe310f4d, (outs VCCR:$result), (ins VCCR:$mask), "vpnot", "", 0>;

let isCodeGenOnly = 1 in {
def qFROM_P0 : Mainline<0xeefd0a10, (outs GPR:$Rd), (ins VCCR:$mask, pred:$p), "vmrs${p}\t$Rd, p0",
                        HasMVE> {
  let Inst{15-12} = Rd;
}
def qTO_P0 : Mainline<0xeeed0a10, (outs VCCR:$result), (ins GPR:$Rd, pred:$p), "vmsr${p}\tp0, $Rd",
                      HasMVE> {
  let Inst{15-12} = Rd;
}
let which = 13 in {
def qLOAD_P0 : ContextAccess<1, 0, (outs VCCR:$result), (ins), "p0">;
def qSTORE_P0 : ContextAccess<0, 0, (outs), (ins VCCR:$mask), "p0">;
}
}
