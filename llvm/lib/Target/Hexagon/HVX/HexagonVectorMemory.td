// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// HVX's loads and stores. Offsets and steps count vectors. vmem ignores the low
// bits of its address, and vmemu does not.

// One access in each address mode, which stands for "@" in the syntax.
multiclass Addressed<string syntax, string type, string tail, string suffix = ""> {
  defvar guard = !cond(!ge(!find(syntax, "$Pp"), 0) : "pp", !ge(!find(syntax, "$Qu"), 0) : "uu", true : "00");
  defvar loads = !ge(!find(syntax, "$Vd"), 0);
  defvar unaligned = !ge(!find(syntax, "vmemu"), 0);
  defvar isNew = !ge(!find(syntax, ".new"), 0);
  let mayLoad = loads, mayStore = !not(loads), IsNewValue = isNew,
      Slots = !if(!and(loads, !not(unaligned)), 0b0011, 0b0001),
      Unit = !cond(unaligned : Permuter, !or(isNew, !ge(!find(syntax, ".tmp"), 0)) : NoUnit,
                   true : AnyUnit) in {
    def _offset#suffix : VectorInst<!subst("@", "$Rs+$i", syntax),
                                    "00101000"#type#"sssssPPi"#guard#"iii"#tail, [s4]>;
    def _step#suffix : VectorInst<!subst("@", "$Rx++$i", syntax),
                                  "00101001"#type#"xxxxxPP0"#guard#"iii"#tail, [s3]>;
    foreach m = [0, 1] in
    let Uses = [!if(m, C7, C6)] in
    def _plain#m#suffix : VectorInst<!subst("@", "$Rx++m"#m, syntax),
                                     "00101011"#type#"xxxxxPP"#m#guard#"000"#tail>;
  }
}

// :nt says that the data will not be used again. Others in the packet read the
// loaded vector if it is .cur or .tmp, and .tmp leaves the register as it was.
foreach nt = [0, 1] in {
  defvar tag = !if(nt, "nt", "");
  defvar mem = "vmem(@)"#!if(nt, ":nt", "");
  foreach n = 0...2 in {
    defvar kind = ["", "cur", "tmp"][n];
    defvar load = "$Vd"#!if(n, ".", "")#kind#" = "#mem;
    defm VLOAD#kind#tag : Addressed<load, "0"#nt#"0", Digits<n, 3>.Text#"ddddd">;
    let Since = 62 in
    defm VLOAD#kind#tag#when : Addressed<"if ($n$Pp) "#load, "1"#nt#"0", Digits<!add(n, 1), 2>.Text#"nddddd">;
  }
  defm VSTORE#tag : Addressed<mem#" = $Vv.new", "0"#nt#"1", "00100vvv", "_new">;
  defm VSTORE#tag : Addressed<mem#" = $Vv", "0"#nt#"1", "000vvvvv">;
  defm VSTORE#tag#when : Addressed<"if ($n$Pp) "#mem#" = $Vv", "1"#nt#"1", "00nvvvvv">;
  foreach negated = [0, 1] in {
    defvar sense = !if(negated, "n", "");
    defvar when = "if ("#!if(negated, "!", "");
    defm VSTORE#tag#sense#p : Addressed<when#"$Pp) "#mem#" = $Vv.new", "1"#nt#"1", "01"#negated#nt#negated#"vvv">;
    defm VSTORE#tag#sense#q : Addressed<when#"$Qu) "#mem#" = $Vv", "1"#nt#"0", "00"#negated#"vvvvv">;
    foreach name = ["V6_vmaskedstore"#tag#sense#"q", "V6_vS32b_"#!if(nt, "nt_", "")#sense#"qpred_ai"] in
    defm : Serves<name, !cast<Instruction>("VSTORE"#tag#sense#"q_offset"),
                  [Argument<1>, Argument<0>, Always<0>, Argument<2>]>;
  }
}
defm VLOADU : Addressed<"$Vd = vmemu(@)", "000", "111ddddd">;
defm VSTOREU : Addressed<"vmemu(@) = $Vv", "001", "111vvvvv">;
defm VSTOREUwhen : Addressed<"if ($n$Pp) vmemu(@) = $Vv", "101", "11nvvvvv">;

// These take an offset in bytes, and become several accesses after allocation.
multiclass InParts<RegisterClass regs> {
  let mayLoad = 1 in
  def VLOAD#NAME : Pseudo<(outs regs:$d), (ins IntRegs:$s, i32imm:$i)>;
  let mayStore = 1 in
  def VSTORE#NAME : Pseudo<(outs), (ins IntRegs:$s, i32imm:$i, regs:$v)>;
}
defm PAIR : InParts<VectorPairs>;
defm MASK : InParts<MaskRegs>;

// Scatters and gathers reach lanes at a vector of offsets from a base, up to the
// offset in a modifier register. NAME is the packets that an intrinsic needs: one
// sets m0, and a gather's is shared with the store of what it found.
multiclass Indexed<string syntax, string encoding, list<int> arguments> {
  defvar gathers = !ge(!find(syntax, "vgather"), 0);
  let Since = 65, hasSideEffects = 1, mayLoad = gathers, mayStore = !not(gathers),
      Slots = !if(gathers, 0b0011, 0b0001), Unit = !if(!ge(!find(syntax, "$W"), 0), TwoUnits, AnyUnit) in {
    foreach m = [0, 1] in
    let Uses = [!if(m, C7, C6)], Defs = !if(gathers, [V32], []<Register>) in
    def _m#m : VectorInst<!subst("@", "$Rt,m"#m, syntax), !subst("M", !cast<string>(m), encoding)>;

    defvar real = !cast<Instruction>(NAME#"_m0");
    def NAME : VectorInst<!subst("@", "$Rt,m0", syntax), !subst("M", "0", encoding)> {
      let InOperandList = !con(real.InOperandList, (ins IntRegs:$modifier),
                               !if(gathers, (ins IntRegs:$to), (ins)));
      let Real = real;
      let isCodeGenOnly = 1;
      let IsSolo = 1;
      let Defs = [C6];
      let mayStore = 1;
    }
  }
  let Since = 65 in
  defm : Serves<NAME, !cast<Instruction>(NAME), !foreach(n, arguments, Argument<n>)>;
}
foreach n = 0...2 in {
  defvar name = ["mw", "mh", "mhw"][n];
  defvar lane = !if(n, ".h", ".w");
  defvar where = "(@,"#["$Vu.w", "$Vu.h", "$Wu.w"][n]#")"#lane;
  defvar kind = Digits<n, 2>.Text;
  defvar gather = "vtmp"#lane#" = vgather"#where;
  defm V6_vgather#name : Indexed<gather, "00101111000tttttPPM000"#kind#"000uuuuu", [1, 3, 2, 0]>;
  defm V6_vgather#name#q : Indexed<"if ($Qs) "#gather, "00101111000tttttPPM001"#kind#"0ssuuuuu", [1, 2, 4, 3, 0]>;
  defm V6_vscatter#name : Indexed<"vscatter"#where#" = $Vv", "00101111001tttttPPMuuuuu0"#kind#"vvvvv", [0, 2, 3, 1]>;
  defm V6_vscatter#name#_add
      : Indexed<"vscatter"#where#" += $Vv", "00101111001tttttPPMuuuuu1"#kind#"vvvvv", [0, 2, 3, 1]>;
  defm V6_vscatter#name#q
      : Indexed<"if ($Qs) vscatter"#where#" = $Vv",
                "0010111110"#!substr(kind, 0, 1)#"tttttPPMuuuuu"#!substr(kind, 1)#"ssvvvvv", [0, 1, 3, 4, 2]>;
}
// A load from the address waits for the scatters and gathers before it.
let Since = 65 in
defm VRELEASE : Addressed<"vmem(@):scatter_release", "001", "00101000">;
