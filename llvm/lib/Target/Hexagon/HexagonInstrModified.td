// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Accesses whose address then steps by a modifier register: plainly, round a
// circular buffer, or with its low half's bits reversed. The compiler uses m0.

// In the syntax, "@" stands for the mode. In the encoding, K stands for the mode's
// three bits, M for the register's, and S for those of the step.
multiclass Modes<string syntax, string encoding, int scale, list<string> steps> {
  foreach m = [0, 1] in {
    defvar own = !subst("M", !cast<string>(m), encoding);
    defvar modifier = !if(m, C7, C6);
    let Uses = [modifier] in {
      def _plain#m : Inst<0b0011, !subst("@", "m"#m, syntax),
                          !subst("K", "110", !subst("S", steps[0], own)), [], (ops)>;
      def _reversed#m : Inst<0b0011, !subst("@", "m"#m#":brev", syntax),
                             !subst("K", "111", !subst("S", steps[0], own)), [], (ops)>;
    }
    let Uses = [modifier, !if(m, C13, C12)] in {
      def _circular#m : Inst<0b0011, !subst("@", "$i:circ(m"#m#")", syntax),
                             !subst("K", "100", !subst("S", steps[1], own)), [Offsets<scale>.Step], (ops)>;
      def _counted#m : Inst<0b0011, !subst("@", "I:circ(m"#m#")", syntax),
                            !subst("K", "100", !subst("S", steps[2], own)), [], (ops)>;
    }
  }
}

// Every pseudo has all of these, whether or not its instruction needs them. The last
// is the value to store, or the place for the one that is loaded.
class Stepping<dag results, RegisterClass last>
    : Sequence<!con(results, (outs IntRegs:$next)),
               (ins IntRegs:$base, IntRegs:$modifier, IntRegs:$start, i32imm:$step, last:$last)> {
  let mayLoad = 1;
  let mayStore = 1;
}
multiclass Steps<string name, dag results, RegisterClass last, string inner,
                 list<OperandSource> sources, bit setsStart = 0, Instruction store = PHI> {
  def NAME : Stepping<results, last>, Wraps<!cast<Instruction>(inner#"0"), store, setsStart>;
  def : Like<name, !cast<Instruction>(NAME), !listconcat([Argument<0>], sources)>;
}
defvar Unused = Argument<0>;

// The intrinsics have two names for each size.
multiclass ModifiedLoads<string size, string tag, int scale, string type, Instruction store> {
  defvar regs = !if(!eq(scale, 3), DoubleRegs, IntRegs);
  defvar value = (outs regs:$value);
  defvar step = Offsets<scale>.Step;
  let mayLoad = 1 in
  defm "" : Modes<!if(!eq(scale, 3), "$Dd", "$Rd")#" = mem"#size#"($Rx++@)",
                  "1001K1"#type#"xxxxxPPM000Sddddd", scale, ["00000", "0iiii", "10000"]>;
  defm _pci : Steps<"L2_loadr"#tag#"_pci", value, IntRegs, NAME#"_circular",
                    [Argument<2>, Argument<3>, InRange<1, step>.Source, Unused], 1>;
  defm _pcr : Steps<"L2_loadr"#tag#"_pcr", value, IntRegs, NAME#"_counted",
                    [Argument<1>, Argument<2>, Always<0>, Unused], 1>;
  defm _pbr : Steps<"L2_loadr"#tag#"_pbr", value, IntRegs, NAME#"_reversed",
                    [Argument<1>, Unused, Always<0>, Unused]>;
  defm _into : Steps<"circ_ld"#size, (outs), IntRegs, NAME#"_circular",
                     [Argument<2>, Unused, InRange<3, step>.Source, Argument<1>], 0, store>;
}
defm LOADB : ModifiedLoads<"b", "b", 0, "000", STOREB_offset>;
defm LOADUB : ModifiedLoads<"ub", "ub", 0, "001", STOREB_offset>;
defm LOADH : ModifiedLoads<"h", "h", 1, "010", STOREH_offset>;
defm LOADUH : ModifiedLoads<"uh", "uh", 1, "011", STOREH_offset>;
defm LOADW : ModifiedLoads<"w", "i", 2, "100", STOREW_offset>;
defm LOADD : ModifiedLoads<"d", "d", 3, "110", STORED_offset>;

multiclass ModifiedStores<string size, string tag, int scale, string type, string value = "$Rv"> {
  defvar regs = !if(!eq(scale, 3), DoubleRegs, IntRegs);
  defvar step = Offsets<scale>.Step;
  let mayStore = 1 in
  defm "" : Modes<"mem"#!substr(size, 0, 1)#"($Rx++@) = "#value, "1010K1"#type#"xxxxxPPMvvvvv0S0",
                  scale, ["000000", "iiii00", "000001"]>;
  defm _pci : Steps<"S2_storer"#tag#"_pci", (outs), regs, NAME#"_circular",
                    [Argument<2>, Argument<4>, InRange<1, step>.Source, Argument<3>], 1>;
  defm _pcr : Steps<"S2_storer"#tag#"_pcr", (outs), regs, NAME#"_counted",
                    [Argument<1>, Argument<3>, Always<0>, Argument<2>], 1>;
  defm _pbr : Steps<"S2_storer"#tag#"_pbr", (outs), regs, NAME#"_reversed",
                    [Argument<2>, Unused, Always<0>, Argument<1>]>;
  defm _from : Steps<"circ_st"#size, (outs), regs, NAME#"_circular",
                     [Argument<2>, Unused, InRange<3, step>.Source, Argument<1>]>;
}
defm STOREB : ModifiedStores<"b", "b", 0, "000">;
defm STOREH : ModifiedStores<"h", "h", 1, "010">;
defm STOREHIGH : ModifiedStores<"hhi", "f", 1, "011", "$Rv.h">;
defm STOREW : ModifiedStores<"w", "i", 2, "100">;
defm STORED : ModifiedStores<"d", "d", 3, "110", "$Dv">;
