// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What ARMv8.1-M adds to the core: choices, long shifts, loops, and the unit's context.

// `word` has no operands in it.
class Mainline<bits<32> word, dag results, dag inputs, string text, Extension need = HasV81M>
    : Fixed<results, inputs, text> {
  bits<4> Rd;
  bits<4> Rn;
  bits<4> Rm;
  let Inst = word;
  let TSFlags{3-2} = 0b11;
  let Needs = [need];
}

// The result is the first source if the condition holds, and otherwise made of the second.
foreach n = 0...3 in {
  defvar name = ["CSEL", "CSINC", "CSINV", "CSNEG"][n];
  def name : Mainline<!or(0xea508000, !shl(n, 12)), (outs GPR:$Rd),
                      (ins GPRorZR:$Rn, GPRorZR:$Rm, Condition:$which),
                      !tolower(name) # "\t$Rd, $Rn, $Rm, $which"> {
    bits<4> which;
    let Inst{19-16, 11-0} = {Rn, Rd, which, Rm};
    let Uses = [CPSR];
  }
}

// A shift by a register goes the other way if its lowest byte is negative.
class InPlaceShift<bits<32> word, bit long, bit by_register, string limit = "">
    : Mainline<word, !if(long, (outs EvenGPR:$Rd, OddGPR:$Rd2), (outs GPR:$Rd)),
               !con(!if(long, (ins EvenGPR:$old, OddGPR:$old2), (ins GPR:$old)),
                    !if(by_register, (ins GPR:$Rm), (ins amount32:$by)), (ins pred:$p)),
               !tolower(!substr(NAME, 0, !find(NAME # "_", "_"))) # "${p}\t$Rd, " #
                   !if(long, "$Rd2, ", "") # limit # !if(by_register, "$Rm", "$by"),
               HasMVE> {
  bits<4> Rd2;
  bits<5> by;
  let Inst{19-16} = !if(long, {Rd{3-1}, word{16}}, Rd);
  let Inst{15-12} = !if(by_register, Rm, {0, by{4-2}});
  let Inst{11-9} = !if(long, Rd2{3-1}, {0b111});
  let Inst{7-6} = !if(by_register, word{7-6}, by{1-0});
  // The amount may not be in a register that changes.
  let Constraints = "$old = $Rd" # !if(long, ", $old2 = $Rd2", "") #
                    !if(by_register, ",@earlyclobber $Rd" # !if(long, ",@earlyclobber $Rd2", ""), "");
}
def LSLL_i : InPlaceShift<0xea50010f, 1, 0>;
def LSRL_i : InPlaceShift<0xea50011f, 1, 0>;
def ASRL_i : InPlaceShift<0xea50012f, 1, 0>;
def LSLL : InPlaceShift<0xea50010d, 1, 1>;
def ASRL : InPlaceShift<0xea50012d, 1, 1>;
foreach n = 0...3 in {
  defvar name = ["UQSHL", "URSHR", "SRSHR", "SQSHL"][n];
  def name : InPlaceShift<!or(0xea500f0f, !shl(n, 4)), 0, 0>;
  def name#L : InPlaceShift<!or(0xea51010f, !shl(n, 4)), 1, 0>;
}
foreach right = [0, 1] in {
  defvar name = !if(right, "SQRSHR", "UQRSHL");
  def name : InPlaceShift<!or(0xea500f0d, !shl(right, 5)), 0, 1>;
  foreach limit = [64, 48] in
    def name#L_#limit : InPlaceShift<!or(0xea51010d, !shl(right, 5), !shl(!eq(limit, 48), 7)), 1, 1,
                                     "#" # limit # ", ">;
}

// Loops. lr counts the rounds, or with tail predication the lanes, that are left.

def skip_target : Encoded<"encodeLoopTarget<0>", OtherVT>;
def loop_target : Encoded<"encodeLoopTarget<1>", OtherVT>;

let Defs = [LR], hasSideEffects = 1 in
multiclass LoopStart<int size, string suffix, Extension need> {
  def DLS#NAME : Mainline<!or(0xf000e001, !shl(size, 20)), (outs), (ins GPR:$Rn),
                          "dls" # suffix # "\tlr, $Rn", need> {
    let Inst{19-16} = Rn;
  }
  def WLS#NAME : Mainline<!or(0xf000c001, !shl(size, 20)), (outs), (ins GPR:$Rn, skip_target:$target),
                          "wls" # suffix # "\tlr, $Rn, $target", need> {
    bits<11> target;
    let Inst{19-16, 11-1} = {Rn, target{0}, target{10-1}};
  }
}
defm rounds : LoopStart<4, "", HasLoops>;
foreach size = 0...3 in
  defm TP#!shl(8, size) : LoopStart<size, "tp." # !shl(8, size), HasMVE>;

class LoopEnd<int word, string text, Extension need = HasLoops>
    : Mainline<word, (outs), (ins loop_target:$target), text # "$target", need> {
  bits<11> target;
  let Inst{11-1} = {target{0}, target{10-1}};
  let isBranch = 1;
  let isTerminator = 1;
}
let Defs = [LR], Uses = [LR] in {
def LOOP_END : LoopEnd<0xf00fc001, "le\tlr, ">;
def LETP : LoopEnd<0xf01fc001, "letp\tlr, ", HasMVE>;
}
def LOOP_FOREVER : LoopEnd<0xf02fc001, "le\t">;
def LCTP : Mainline<0xf00fe001, (outs), (ins pred:$p), "lctp${p}", HasMVE>;

// A subtraction that stops at zero. Its effects keep it at the end of its block.
let Constraints = "$old = $Rd", Defs = [CPSR], hasSideEffects = 1, isNotDuplicable = 1, Size = 8 in
def COUNT_DOWN : Pseudo<(outs CountGPR:$Rd), (ins CountGPR:$old, i32imm:$step)>;

// Each list may end with a status register.
let PrintMethod = "printClearedList" in {
def core_cleared_list : Encoded<"encodeCoreList">;
def single_cleared_list : Encoded<"encodeSingleList">;
def double_cleared_list : Encoded<"encodeDoubleList">;
}
class Clearing<int word, string mnemonic, Operand type>
    : Mainline<word, (outs), (ins pred:$p, type:$regs, variable_ops), mnemonic # "${p}\t$regs"> {
  bits<16> regs;
}
def CLRM : Clearing<0xe89f0000, "clrm", core_cleared_list> { let Inst{15-14, 12-0} = regs{15-14, 12-0}; }
foreach double = [0, 1] in
  def VSCCLRM#double : Clearing<!or(0xec9f0a00, !shl(double, 8)), "vscclrm",
                                !if(double, double_cleared_list, single_cleared_list)> {
    let Inst{22, 15-12, 7-0} = regs{12-0};
  }

class ContextAccess<bit load, int how, dag results, dag inputs, string name>
    : Mainline<!or(0xec000f80, !shl(load, 20), !shl(!lt(how, 2), 24), !shl(!gt(how, 0), 21)), results,
               !con(inputs, (ins GPR:$Rn, !if(how, step, offset):$imm, pred:$p)),
               !if(load, "vldr", "vstr") # "${p}\t" # name # ", " #
                   ["[$Rn$imm]", "[$Rn, $imm]!", "[$Rn], $imm"][how]> {
  bits<4> which;
  bits<13> imm;
  let Inst{23-22, 19-13, 6-0} = {imm{12}, which{3}, Rn, which{2-0}, imm{8-2}};
  let Mode = AddrUnits2;
  let mayLoad = load;
  let mayStore = !not(load);
}
foreach load = [0, 1] in foreach how = 0...2 in
  def !if(load, "VLDR", "VSTR") # "context" # how
      : ContextAccess<load, how, (outs), (ins FloatContext:$which), "$which">;
