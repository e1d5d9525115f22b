// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// MVE's instructions from vectors to a vector. A float joins the signed family, and the name of a
// family whose last source is a scalar ends in r.

foreach n = 0...4 in {
  defvar name = ["AND", "BIC", "ORR", "ORN", "EOR"][n];
  def qV#name : ToVector<!or(0xef000150, !shl(!and(n, 3), 20), !shl(!srl(n, 2), 28)), QnQm.Inputs,
                         "v" # !tolower(name), "\t$Qd, $Qn, $Qm", 0>;
}
def qVMVN : ToVector<0xffb005c0, OnlyQm.Inputs, "vmvn", "\t$Qd, $Qm", 0>;
def qVPSEL : ToVector<0xfe310f01, (ins QPR:$Qn, QPR:$Qm, VCCR:$mask), "vpsel", "\t$Qd, $Qn, $Qm", 0>;

defm qVADD : Each<0xef000840, "vadd", ".i%", QnQm>;
defm qVADD : EachFloat<0xef000d40, "vadd", QnQm>;
defm qVSUB : Each<0xff000840, "vsub", ".i%", QnQm>;
defm qVSUB : EachFloat<0xef200d40, "vsub", QnQm>;
defm qVMUL : Each<0xef000950, "vmul", ".i%", QnQm>;
defm qVMUL : EachFloat<0xff000d50, "vmul", QnQm>;
defm qVADDr : Each<0xee010f40, "vadd", ".i%", QnRm>;
defm qVADDr : EachFloat<0xee300f40, "vadd", QnRm>;
defm qVSUBr : Each<0xee011f40, "vsub", ".i%", QnRm>;
defm qVSUBr : EachFloat<0xee301f40, "vsub", QnRm>;
defm qVMULr : Each<0xee011e60, "vmul", ".i%", QnRm>;
defm qVMULr : EachFloat<0xee310e60, "vmul", QnRm>;
defm qVHADD : EachSign<0xef000040, "vhadd", QnQm>;
defm qVHSUB : EachSign<0xef000240, "vhsub", QnQm>;
defm qVQADD : EachSign<0xef000050, "vqadd", QnQm>;
defm qVQSUB : EachSign<0xef000250, "vqsub", QnQm>;
defm qVHADDr : EachSign<0xee000f40, "vhadd", QnRm>;
defm qVHSUBr : EachSign<0xee001f40, "vhsub", QnRm>;
defm qVQADDr : EachSign<0xee000f60, "vqadd", QnRm>;
defm qVQSUBr : EachSign<0xee001f60, "vqsub", QnRm>;
defm qVRHADD : EachSign<0xef000140, "vrhadd", QnQm>;
defm qVMAX : EachSign<0xef000640, "vmax", QnQm>;
defm qVMIN : EachSign<0xef000650, "vmin", QnQm>;
defm qVABD : EachSign<0xef000740, "vabd", QnQm>;
defm qVMAXs : EachFloat<0xff000f50, "vmaxnm", QnQm>;
defm qVMINs : EachFloat<0xff200f50, "vminnm", QnQm>;
defm qVABDs : EachFloat<0xff200d40, "vabd", QnQm>;
defm qVBRSR : Each<0xfe011e60, "vbrsr", ".%", QnRm>;

// Products.

defm qVMULH : EachSign<0xee010e01, "vmulh", QnQm>;
defm qVRMULH : EachSign<0xee011e01, "vrmulh", QnQm>;
defm qVQDMULH : Each<0xef000b40, "vqdmulh", ".s%", QnQm>;
defm qVQRDMULH : Each<0xff000b40, "vqrdmulh", ".s%", QnQm>;
defm qVQDMULHr : Each<0xee010e60, "vqdmulh", ".s%", QnRm>;
defm qVQRDMULHr : Each<0xfe010e60, "vqrdmulh", ".s%", QnRm>;
defm qVFMA : EachFloat<0xef000c50, "vfma", QnQm>;
defm qVFMS : EachFloat<0xef200c50, "vfms", QnQm>;
defm qVFMAr : EachFloat<0xee310e40, "vfma", QnRm>;
// With an s, the result is a factor and the scalar is added.
defm qVFMAS : EachFloat<0xee311e40, "vfmas", QnRm>;
defm qVMLA : Each<0xee010e40, "vmla", ".i%", QnRm>;
defm qVMLAS : Each<0xee011e40, "vmlas", ".i%", QnRm>;
defm qVQDMLAH : Each<0xee000e60, "vqdmlah", ".s%", QnRm>;
defm qVQDMLASH : Each<0xee001e60, "vqdmlash", ".s%", QnRm>;
defm qVQRDMLAH : Each<0xee000e40, "vqrdmlah", ".s%", QnRm>;
defm qVQRDMLASH : Each<0xee001e40, "vqrdmlash", ".s%", QnRm>;
foreach exchanges = [0, 1] in foreach rounds = [0, 1] in foreach subtracts = [0, 1] in
  defm qVQDMLADH#exchanges#rounds#subtracts
      : Each<!or(0xee000e00, !mul(exchanges, Top), rounds, !shl(subtracts, 28)),
             "vq" # !if(rounds, "r", "") # !if(subtracts, "dmlsdh", "dmladh") # !if(exchanges, "x", ""),
             ".s%", QnQm, BeatIntegers, 1>;

foreach name = ["VADD", "VMUL", "VQDMULH", "VQRDMULH", "VFMA"] in
  defm : Relate<"q" # name, WithEitherScalar, "q" # name # "r">;
defm : Relate<"qVSUB", WithScalar, "qVSUBr">;
foreach sign = ["s", "u"] in {
  foreach name = ["qVHADD", "qVQADD"] in
    defm : Relate<name # sign, WithEitherScalar, name # "r" # sign>;
  foreach name = ["qVHSUB", "qVQSUB"] in
    defm : Relate<name # sign, WithScalar, name # "r" # sign>;
}

// A complex number is two lanes. The second source is turned first.
foreach turn = 0...3 in {
  defvar angle = ", #" # !mul(turn, 90);
  defvar far = !srl(turn, 1);
  defm qVCMLA#turn : EachFloat<!or(0xfc300840, !shl(turn, 23)), "vcmla", QnQm, 1, angle>;
  defm qVCMUL#turn : EachFloat<!or(0xfe300e00, !and(turn, 1), !mul(far, Top)), "vcmul", QnQm28, 1, angle>;
  if !and(turn, 1) then {
    defm qVCADD#far : Each<!or(0xfe000f00, !mul(far, Top)), "vcadd", ".i%", QnQm, BeatIntegers, 1, angle>;
    defm qVCADD#far : EachFloat<!or(0xfc900840, !shl(far, 24)), "vcadd", QnQm, 1, angle>;
    defm qVHCADD#far : Each<!or(0xee000f00, !mul(far, Top)), "vhcadd", ".s%", QnQm, BeatIntegers, 1, angle>;
  }
}

// One source.

defm qVABS : Each<0xffb10340, "vabs", ".s%", OnlyQm>;
defm qVABS : EachFloat<0xffb10740, "vabs", OnlyQm>;
defm qVNEG : Each<0xffb103c0, "vneg", ".s%", OnlyQm>;
defm qVNEG : EachFloat<0xffb107c0, "vneg", OnlyQm>;
defm qVQABS : Each<0xffb00740, "vqabs", ".s%", OnlyQm>;
defm qVQNEG : Each<0xffb007c0, "vqneg", ".s%", OnlyQm>;
defm qVCLS : Each<0xffb00440, "vcls", ".s%", OnlyQm>;
defm qVCLZ : Each<0xffb004c0, "vclz", ".i%", OnlyQm>;
defm qVMAXA : Each<0xee330e81, "vmaxa", ".s%", OnlyQm>;
defm qVMAXA : EachFloat<0xee3f0e81, "vmaxnma", OnlyQm28>;
defm qVMINA : Each<0xee331e81, "vmina", ".s%", OnlyQm>;
defm qVMINA : EachFloat<0xee3f1e81, "vminnma", OnlyQm28>;
foreach span = 1...3 in foreach l = BeatIntegers in
  if !lt(l.Log, span) then
    defm qVREV#!shl(8, span) : Each<!or(0xffb00040, !shl(!sub(3, span), 7)), "vrev" # !shl(8, span),
                                    ".%", OnlyQm, [l], !sub(span, l.Log)>;

foreach way = [0, 1, 2, 3, 5, 7] in {
  defvar letter = !substr("nxaz.m.p", way, 1);
  defm qVRINT#letter : EachFloat<!or(0xffb20440, !shl(way, 7)), "vrint" # letter, OnlyQm>;
}
foreach u = [0, 1] in {
  defvar sign = !if(u, "u", "s");
  defm qVTOFLOAT#sign : Each<!or(0xffb30640, !shl(u, 7)), "vcvt", ".f%." # sign # "%", OnlyQm, BeatFloats>;
  defm qVTOINT#sign : Each<!or(0xffb30740, !shl(u, 7)), "vcvt", "." # sign # "%.f%", OnlyQm, BeatFloats>;
  foreach way = 0...3 in {
    defvar letter = !substr("anpm", way, 1);
    defm qVCVT#letter#sign : Each<!or(0xffb30040, !shl(way, 8), !shl(u, 7)), "vcvt" # letter,
                                  "." # sign # "%.f%", OnlyQm, BeatFloats>;
  }
}

// Shifts. A negative amount in a register goes to the right.

foreach saturates = [0, 1] in foreach rounds = [0, 1] in {
  defvar name = "V" # !if(saturates, "Q", "") # !if(rounds, "R", "") # "SHL";
  defm q#name : EachSign<!or(0xef000440, !shl(saturates, 4), !shl(rounds, 8)), !tolower(name), QmQn>;
  defm q#name#r : EachSign<!or(0xee311e60, !shl(saturates, 7), !shl(rounds, 17)), !tolower(name), OnlyRm>;
}

// The bit above the amount gives a lane's size.
multiclass ByNumber<int word, string mnemonic, string type, string direction,
                    list<Lanes> all = BeatIntegers, int pairs = 0> : Named {
  foreach l = all in
    def l.Name : ToVector<!or(word, !shl(1, !add(19, l.Log))), (ins QPR:$Qm, Amount<direction, l>.Of:$by),
                          mnemonic, Typed<type, l>.Text # "\t$Qd, $Qm, $by", !add(l.Log, pairs)>,
                 Member<NAME, l> {
      bits<5> by;
      let Inst{20-16} = !cond(!eq(l.Log, 0) : {0b01, by{2-0}}, !eq(l.Log, 1) : {1, by{3-0}}, true : by);
    }
}
multiclass EitherByNumber<int word, string mnemonic, string direction, list<Lanes> all = BeatIntegers,
                          int pairs = 0, string bits_ = "%"> {
  defm s : ByNumber<word, mnemonic, ".s" # bits_, direction, all, pairs>;
  defm u : ByNumber<!or(word, Unsigned), mnemonic, ".u" # bits_, direction, all, pairs>;
}
defm qVSHLi : ByNumber<0xef800550, "vshl", ".i%", "uimm">;
defm qVSLI : ByNumber<0xff800550, "vsli", ".%", "uimm">;
defm qVSRI : ByNumber<0xff800450, "vsri", ".%", "right">;
defm qVQSHLU : ByNumber<0xff800650, "vqshlu", ".s%", "uimm">;
defm qVQSHLi : EitherByNumber<0xef800750, "vqshl", "uimm">;
defm qVSHRi : EitherByNumber<0xef800050, "vshr", "right">;
defm qVRSHRi : EitherByNumber<0xef800250, "vrshr", "right">;
// These count bits of fraction.
foreach u = [0, 1] in foreach l = BeatFloats in {
  defvar sign = !if(u, "u", "s");
  defvar word = !or(0xefa00c50, !mul(u, Unsigned), !shl(!eq(l.Log, 2), 9));
  defm qVFROMFIXED#sign : ByNumber<word, "vcvt", ".f%." # sign # "%", "right", [l]>;
  defm qVTOFIXED#sign : ByNumber<!or(word, 0x100), "vcvt", "." # sign # "%.f%", "right", [l]>;
}

// Each wide lane lies over two narrow ones, its bottom (0) and its top (1).

foreach top = [0, 1] in {
  defvar t = !mul(top, Top);
  defvar end = !if(top, "t", "b");
  defm qVMULL#top : EachSign<!or(0xee010e00, t), "vmull" # end, QnQm, BeatIntegers, 1>;
  foreach l = BeatNarrow in {
    defvar size = !or(t, !shl(l.Log, 28));
    defvar wide = Twice<l>.Of;
    defvar type = ".s" # wide.Bits # "\t$Qd, ";
    def qVMULLp#top#l.Name : ToVector<!or(0xee310e00, size), QnQm.Inputs, "vmull" # end,
                                      ".p" # l.Bits # "\t$Qd, $Qn, $Qm", wide.Log>;
    def qVQDMULL#top#wide.Name : ToVector<!or(0xee300f01, size), QnQm.Inputs, "vqdmull" # end,
                                          type # "$Qn, $Qm", !add(wide.Log, 1)>;
    def qVQDMULLr#top#wide.Name : ToVector<!or(0xee300f60, size), QnRm.Inputs, "vqdmull" # end,
                                           type # "$Qn, $Rm", !add(wide.Log, 1)>;
    foreach u = [0, 1] in {
      defvar sign = !if(u, "u", "s");
      defm qVMOVL#top#sign : Each<!or(0xeea00f40, t, !mul(u, Unsigned), !shl(!eq(l.Log, 0), 19)),
                                  "vmovl" # end, "." # sign # "%", Form<(ins QPR:$Qm), "$Qm", 20>, [l], 1>;
    }
    defm qVSHLLall#top : EachSign<!or(0xee310e01, t), "vshll" # end, OnlyQm, [l], 1, "%", ", #" # l.Bits>;
  }
  defm : Relate<"qVQDMULL" # top, WithEitherScalar, "qVQDMULLr" # top>;
  defm qVSHLL#top : EitherByNumber<!or(0xeea00f40, t), "vshll" # end, "uimm", BeatNarrow, 1>;

  // The other half of each wide lane stays as it was.
  defm qVMOVN#top : Each<!or(0xfe310e81, t), "vmovn" # end, ".i&", OnlyQm, BeatNarrow, 1>;
  defm qVQMOVUN#top : Each<!or(0xee310e81, t), "vqmovun" # end, ".s&", OnlyQm, BeatNarrow, 1>;
  defm qVQMOVN#top : EachSign<!or(0xee330e01, t), "vqmovn" # end, OnlyQm, BeatNarrow, 1, "&">;
  foreach rounds = [0, 1] in {
    defvar r = !if(rounds, "r", "");
    defvar high = !or(t, !shl(rounds, 28));
    defm qVSHRN#top#rounds : ByNumber<!or(0xee800fc1, high), "v" # r # "shrn" # end, ".i&", "right",
                                      BeatNarrow, 1>;
    defm qVQSHRUN#top#rounds : ByNumber<!or(0xee800fc0, high), "vq" # r # "shrun" # end, ".s&", "right",
                                        BeatNarrow, 1>;
    defm qVQSHRN#top#rounds : EitherByNumber<!or(0xee800f40, t, rounds), "vq" # r # "shrn" # end, "right",
                                             BeatNarrow, 1, "&">;
  }
  def qVTOHALVES#top : ToVector<!or(0xee3f0e01, t), OnlyQm.Inputs, "vcvt" # end, ".f16.f32\t$Qd, $Qm", 2>;
  def qVFROMHALVES#top : ToVector<!or(0xfe3f0e01, t), OnlyQm.Inputs, "vcvt" # end, ".f32.f16\t$Qd, $Qm", 2>;
}

// A carry goes from lane to lane. It starts in FPSCR, or with an i as in a plain sum.
foreach subtracts = [0, 1] in {
  defvar name = !if(subtracts, "qVSBC", "qVADC");
  foreach starts = [0, 1] in
    def name # !if(starts, "I", "")
        : ToVector<!or(0xee300f00, !shl(subtracts, 28), !mul(starts, Top)), QnQm.Inputs,
                   !tolower(!substr(name, 1)) # !if(starts, "i", ""), ".i32\t$Qd, $Qn, $Qm", 4>;
  // With the moves to and from FPSCR.
  let Constraints = "$old = $Qd", Defs = [FPSCR_NZCV], Size = 16, isUnpredicable = 1 in
  def name # "_CARRY" : Pseudo<(outs QPR:$Qd, GPR:$carry),
                               (ins QPR:$old, QPR:$Qn, QPR:$Qm, GPR:$Rm, vpred:$v)> {
    let Needs = [HasMVE];
  }
}
def qVSHLC : Beats<0xeea00fc0, (outs GPR:$carry, QPR:$Qd), (ins QPR:$old, GPR:$Rm, amount32:$by),
                   "vshlc", "\t$Qd, $Rm, $by", 4> {
  bits<5> by;
  let Inst{20-16} = by;
  let Constraints = "$old = $Qd, $Rm = $carry";
}
