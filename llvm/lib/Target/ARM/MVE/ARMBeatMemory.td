// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// MVE's loads and stores. A lane may be wider than its place in memory, whose size is the letter in
// the name. Under a predicate, a load clears the lanes that are off, and touches no memory for them.

class BeatAccess<bit load, int word, int size, string type, Lanes l, dag back, dag address, string text>
    : Beats<!or(word, !shl(load, 20)), !con(!if(load, (outs QPR:$Qd), (outs)), back),
            !con(!if(load, (ins), (ins QPR:$Qd)), address),
            !if(load, "vldr", "vstr") # !substr("bhwd", size, 1),
            "." # type # l.Bits # "\t$Qd, " # text, l.Log> {
  let mayLoad = load;
  let mayStore = !not(load);
}

// `how` is 0 for an offset, and 1 or 2 if the base moves before or after the access.
class Offsetting<bit load, int word, int size, string type, Lanes l, int how, RegisterClass regs,
                 string base, dag input>
    : BeatAccess<load, !or(word, !shl(!lt(how, 2), 24), !shl(!gt(how, 0), 21)), size, type, l,
                 !if(how, (outs regs:$back), (outs)), !con(input, (ins !if(how, step, offset):$imm)),
                 "[" # base # ["$imm]", ", $imm]!", "], $imm"][how]> {
  bits<13> imm;
  let Inst{23} = imm{12};
  let Inst{6-0} = !cond(!eq(size, 0) : imm{6-0}, !eq(size, 1) : imm{7-1}, !eq(size, 2) : imm{8-2},
                        true : imm{9-3});
  let Mode = !cast<AddrMode>("AddrUnits" # size);
  let Constraints = !if(how, base # " = $back", "");
}

foreach letter = ["B", "H", "W", "D"] in {
  foreach name = ["qVSTR" # letter, "qVSCATTER" # letter # 0, "qVSCATTER" # letter # 1] in
    def name : Family;
  foreach name = ["qVLDR" # letter, "qVGATHER" # letter # 0, "qVGATHER" # letter # 1] in
    foreach sign = ["s", "u"] in
      def name#sign : Family;
}
multiclass BeatAccesses<bit load, int size, Lanes l, string type> {
  defvar letter = !substr("BHWD", size, 1);
  defvar widens = !lt(size, l.Log);
  defvar unsigned = !if(!eq(type, "u"), Unsigned, 0);

  // From one address on. Only a low register is a base for narrower memory.
  if !lt(l.Log, 3) then {
    defvar name = !if(load, "qVLDR", "qVSTR") # letter # type;
    defvar regs = !if(widens, LowGPR, GPR);
    defvar word = !or(0xec000e00, !shl(l.Log, 7), !if(widens, unsigned, Top));
    def name#l.Name : Offsetting<load, word, size, type, l, 0, regs, "$Rn", (ins regs:$Rn)>, Member<name, l> {
      let Inst{19} = !if(widens, !eq(size, 1), Rn{3});
    }
    foreach how = [1, 2] in
      def name#l.Name#_#how : Offsetting<load, word, size, type, l, how, regs, "$Rn", (ins regs:$Rn)> {
        let Inst{19} = !if(widens, !eq(size, 1), Rn{3});
      }
    def : Related<name # l.Name, Stepping, name # l.Name # "_2">;
  }

  // Each lane has its own offset, which may count units.
  foreach scaled = !if(size, [0, 1], [0]) in {
    defvar name = !if(load, "qVGATHER", "qVSCATTER") # letter # scaled # type;
    def name#l.Name
        : BeatAccess<load, !or(0xec800e00, unsigned, !shl(l.Log, 7), !shl(!srl(size, 1), 6),
                               !shl(!and(size, 1), 4), scaled),
                     size, type, l, (outs), (ins GPR:$Rn, QPR:$Qm),
                     "[$Rn, $Qm" # !if(scaled, ", uxtw #" # size, "") # "]">,
          Member<name, l> {
      let Constraints = !if(load, "@earlyclobber $Qd", "");
    }
  }

  // Each lane has its own address.
  if !and(!ge(size, 2), !not(widens)) then
    foreach how = [0, 1] in
      def !if(load, "qVGATHER", "qVSCATTER") # "_AT" # how # l.Name
          : Offsetting<load, !or(0xfc001e00, !shl(!eq(size, 3), 8)), size, type, l, how, QPR, "$Qn",
                       (ins QPR:$Qn)> {
        let Constraints = !interleave(!if(load, ["@earlyclobber $Qd"], []<string>) #
                                      !if(how, ["$Qn = $back"], []<string>), ", ");
      }
}
foreach l = BeatIntegers # [Qn3] in foreach size = !if(!eq(l, Qn3), [3], !range(!add(l.Log, 1))) in {
  defm "" : BeatAccesses<0, size, l, "">;
  foreach type = !if(!lt(size, l.Log), ["s", "u"], ["u"]) in
    defm "" : BeatAccesses<1, size, l, type>;
}

foreach type = QPR.RegTypes in let Predicates = [HasMVE] in {
  defvar bytes = (addr_bytes GPR:$Rn, offset:$imm);
  defvar words = (addr_words GPR:$Rn, offset:$imm);
  def : Pat<(type (load bytes)), (qVLDRBuv16i8 GPR:$Rn, offset:$imm)>;
  def : Pat<(store (type QPR:$Qd), bytes), (qVSTRBv16i8 QPR:$Qd, GPR:$Rn, offset:$imm)>;
  let AddedComplexity = 1 in {
  def : Pat<(type (aligned_load words)), (qVLDRWuv4i32 GPR:$Rn, offset:$imm)>;
  def : Pat<(aligned_store (type QPR:$Qd), words), (qVSTRWv4i32 QPR:$Qd, GPR:$Rn, offset:$imm)>;
  }
}

// Structures. It takes an instruction for each member to move them all, and none has a predicate.
class Stage<bit load, int members, int stage, Lanes l, bit steps, DAGOperand list_>
    : Mainline<!or(0xfc801e00, !shl(load, 20), !shl(steps, 21), !shl(l.Log, 7), !shl(stage, 5),
                   !eq(members, 4)),
               (outs), (ins list_:$Qd, GPR:$Rn),
               !if(load, "vld", "vst") # members # stage # "." # l.Bits # "\t$Qd, [$Rn]" # !if(steps, "!", ""),
               HasMVE> {
  bits<4> Qd;
  let Inst{19-13} = {Rn, Qd{3-1}};
  let mayLoad = load;
  let mayStore = !not(load);
}
foreach members = [2, 4] in {
  defvar tuple = !if(!eq(members, 2), QQPR, QQQQPR);
  // People may start a list at any register.
  def quads#members : RegisterOperand<QPR, "printQuads<" # members # ">">;
  def held_quads#members : RegisterOperand<tuple, "printQuads<" # members # ">">;
  foreach stage = !range(members) in {
    def qVLD#members#stage : Family;
    foreach l = BeatIntegers in {
      defvar any = !cast<DAGOperand>("quads" # members);
      defvar name = !cast<string>(members) # stage # l.Name;
      def qVLD#name : Stage<1, members, stage, l, 0, any>, Member<"qVLD" # members # stage, l>;
      def qVLD#name#_BACK : Stage<1, members, stage, l, 1, any>;
      def qVST#name#_ANY : Stage<0, members, stage, l, 0, any>;
      def qVST#name#_BACK : Stage<0, members, stage, l, 1, any>;
      let isCodeGenOnly = 1 in
      def qVST#name : Stage<0, members, stage, l, 0, !cast<DAGOperand>("held_quads" # members)>;
    }
  }
  // The printer writes these out: all stages of a load, and the ways to a stack slot and back.
  let Needs = [HasMVE], Size = !mul(members, 4) in {
  let mayLoad = 1 in {
  def qLOAD_MEMBERS#members : Pseudo<(outs tuple:$Qd), (ins GPR:$Rn, i32imm:$bits)>;
  def qRELOAD#members : Pseudo<(outs tuple:$Qd), (ins GPR:$Rn, i32imm:$unused)>;
  }
  let mayStore = 1 in
  def qSPILL#members : Pseudo<(outs), (ins tuple:$Qd, GPR:$Rn, i32imm:$unused)>;
  }
}
