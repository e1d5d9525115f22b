// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads, stores and atomics. HexagonSelectionRules.cpp chooses among the address
// modes for all three selectors.

let mayLoad = 1 in
class Load<string syntax, string encoding, list<Imm> imms = []>
    : Inst<0b0011, syntax, encoding, imms, (ops)>;
let mayStore = 1 in
class Store<string syntax, string encoding, list<Imm> imms = []>
    : Inst<0b0011, syntax, encoding, imms, (ops)>;

defvar If = "if ($n$Pp$w) ";

class Offsets<int scale> {
  Imm Plain = !cast<Imm>("s11_"#scale#"x");
  Imm Predicated = !cast<Imm>("u6_"#scale#"x");
  Imm Short = !cast<Imm>("u6_"#scale);
  Imm Small = !cast<Imm>("small_"#scale);
  Imm Step = !cast<Imm>("s4_"#scale);
}

multiclass Loads<string to, string suffix, int scale, string type> {
  defvar o = Offsets<scale>;
  defvar mem = to#" = mem"#suffix;
  def _offset_if : Load<If#mem#"($Rs+$i)", "01000nw1"#type#"sssssPP0ppiiiiiiddddd", [o.Predicated]>;
  def _offset : Load<mem#"($Rs+$i)", "10010ii1"#type#"sssssPPiiiiiiiiiddddd", [o.Plain]>;
  def _index_if : Load<If#mem#"($Rs+$Rt<<$i)", "001100wn"#type#"sssssPPitttttippddddd", [u2]>;
  def _index : Load<mem#"($Rs+$Rt<<$i)", "00111010"#type#"sssssPPittttti00ddddd", [u2]>;
  def _step_if : Load<If#mem#"($Rx++$i)", "10011011"#type#"xxxxxPP1wnppiiiiddddd", [o.Step]>;
  def _step : Load<mem#"($Rx++$i)", "10011011"#type#"xxxxxPP00000iiiiddddd", [o.Step]>;
  def _absolute : Load<mem#"($i)", "01001ii1"#type#"iiiiiPPiiiiiiiiiddddd", [absolute]>;
  def _small : Load<mem#"(gp+$i)", "01001ii1"#type#"iiiiiPPiiiiiiiiiddddd", [o.Small]>;
  def _table : Load<mem#"($Rs<<$I+$i)", "10011101"#type#"sssssPPI1iiiiIiiddddd", [absolute, u2]>;
}
defm LOADB : Loads<"$Rd", "b", 0, "000">;
defm LOADUB : Loads<"$Rd", "ub", 0, "001">;
defm LOADH : Loads<"$Rd", "h", 1, "010">;
defm LOADUH : Loads<"$Rd", "uh", 1, "011">;
defm LOADW : Loads<"$Rd", "w", 2, "100">;
defm LOADD : Loads<"$Dd", "d", 3, "110">;

// One store, after its new-value form if it has one. In the encoding, T stands
// for the type's three bits and V for the five of the value.
class StoreEncoding<string text, string type, string value> {
  string Value = !subst("V", value, !subst("T", type, text));
}
multiclass StoreForm<string address, string encoding, list<Imm> imms, int scale> {
  defvar type = !substr("000010100110", !mul(scale, 3), 3);
  if !lt(scale, 3) then {
    let Slots = 0b0001, IsSoleStore = 1, IsNewValue = 1 in
    def _new : Store<address#" = $Rv.new",
                     StoreEncoding<encoding, "101", !substr(type, 0, 2)#"vvv">.Value, imms>;
  }
  def NAME : Store<address#" = "#!if(!eq(scale, 3), "$Dv", "$Rv"),
                   StoreEncoding<encoding, type, "vvvvv">.Value, imms>;
}
multiclass Stores<string suffix, int scale> {
  defvar o = Offsets<scale>;
  defvar mem = "mem"#suffix;
  defm _offset_if : StoreForm<If#mem#"($Rs+$i)", "01000nw0TsssssPPiViiiii0pp", [o.Predicated], scale>;
  defm _offset : StoreForm<mem#"($Rs+$i)", "10100ii1TsssssPPiViiiiiiii", [o.Plain], scale>;
  defm _index_if : StoreForm<If#mem#"($Rs+$Rt<<$i)", "001101wnTsssssPPitttttippV", [u2], scale>;
  defm _index : StoreForm<mem#"($Rs+$Rt<<$i)", "00111011TsssssPPittttti00V", [u2], scale>;
  defm _step_if : StoreForm<If#mem#"($Rx++$i)", "10101011TxxxxxPP1Vwiiiinpp", [o.Step], scale>;
  defm _step : StoreForm<mem#"($Rx++$i)", "10101011TxxxxxPP0V0iiii000", [o.Step], scale>;
  defm _absolute : StoreForm<mem#"($i)", "01001ii0TiiiiiPPiViiiiiiii", [absolute], scale>;
  defm _small : StoreForm<mem#"(gp+$i)", "01001ii0TiiiiiPPiViiiiiiii", [o.Small], scale>;
  defm _table : StoreForm<mem#"($Rs<<$I+$i)", "10101101TsssssPPIV1Iiiiiii", [absolute, u2], scale>;
}
multiclass ConstantStores<string suffix, int scale, string size> {
  defvar o = Offsets<scale>;
  defvar text = "mem"#suffix#"($Rs+$i) = $I";
  def _constant_if : Store<If#text, "0011100wn"#size#"sssssPPIiiiiiippIIIII", [o.Short, s6x]>;
  def _constant : Store<text, "001111000"#size#"sssssPPIiiiiiiIIIIIII", [o.Short, s8x]>;
}
defm STOREB : Stores<"b", 0>, ConstantStores<"b", 0, "00">;
defm STOREH : Stores<"h", 1>, ConstantStores<"h", 1, "01">;
defm STOREW : Stores<"w", 2>, ConstantStores<"w", 2, "10">;
defm STORED : Stores<"d", 3>;

// Operations on memory in place.
let Slots = 0b0001, IsSoleStore = 1, mayLoad = 1 in
multiclass MemOps<string suffix, int scale, string size> {
  defvar offset = Offsets<scale>.Predicated;
  defvar mem = "mem"#suffix#"($Rs+$i) ";
  defvar middle = size#"sssssPP0iiiiii";
  def _ADD : Store<mem#"+= $Rv", "001111100"#middle#"00vvvvv", [offset]>;
  def _SUB : Store<mem#"-= $Rv", "001111100"#middle#"01vvvvv", [offset]>;
  def _AND : Store<mem#"&= $Rv", "001111100"#middle#"10vvvvv", [offset]>;
  def _OR : Store<mem#"|= $Rv", "001111100"#middle#"11vvvvv", [offset]>;
  def _ADDi : Store<mem#"+= $I", "001111110"#middle#"00IIIII", [offset, u5]>;
  def _SUBi : Store<mem#"-= $I", "001111110"#middle#"01IIIII", [offset, u5]>;
  def _CLRBIT : Store<mem#"= clrbit($I)", "001111110"#middle#"10IIIII", [offset, u5]>;
  def _SETBIT : Store<mem#"= setbit($I)", "001111110"#middle#"11IIIII", [offset, u5]>;
}
defm MEMB : MemOps<"b", 0, "00">;
defm MEMH : MemOps<"h", 1, "01">;
defm MEMW : MemOps<"w", 2, "10">;

// A predicate is spilled by way of the scratch register.
let mayLoad = 1 in
def LOADP : Pseudo<(outs PredRegs:$d), (ins IntRegs:$s, i32imm:$i)>;
let mayStore = 1 in
def STOREP : Pseudo<(outs), (ins IntRegs:$s, i32imm:$i, PredRegs:$v)>;

let Slots = 0b0001, IsSolo = 1, hasSideEffects = 1 in {
def LOADW_locked : Load<"$Rd = memw_locked($Rs)", "10010010000sssssPP000000000ddddd">;
def LOADD_locked : Load<"$Dd = memd_locked($Rs)", "10010010000sssssPP010000000ddddd">;
def STOREW_locked : Store<"memw_locked($Rs,$Pd) = $Rv", "10100000101sssssPP0vvvvv000000dd">;
def STORED_locked : Store<"memd_locked($Rs,$Pd) = $Dv", "10100000111sssssPP0vvvvv000000dd">;
let mayLoad = 1 in {
def BARRIER : Store<"barrier", "1010100000000000PP00000000000000">;
def SYNCHT : Store<"syncht", "1010100001000000PP00000000000000">;
def DCZEROA : Store<"dczeroa($Rs)", "10100000110sssssPP00000000000000">;
def DCCLEANA : Store<"dccleana($Rs)", "10100000000sssssPP00000000000000">;
def DCINVA : Store<"dcinva($Rs)", "10100000001sssssPP00000000000000">;
def DCCLEANINVA : Store<"dccleaninva($Rs)", "10100000010sssssPP00000000000000">;
}
}
let Slots = 0b0001, hasSideEffects = 1 in
def DCFETCH : Load<"dcfetch($Rs+$i)", "10010100000sssssPP000iiiiiiiiiii", [u11_3]>;
def : Spelling<"dcfetch($Rs)", "dcfetch($Rs+#0)">;

let Slots = 0b0001, IsSolo = 1, hasSideEffects = 1, mayLoad = 1 in {
def L2FETCH : Store<"l2fetch($Rs,$Rt)", "10100110000sssssPP0ttttt00000000">;
def L2FETCH64 : Store<"l2fetch($Rs,$Dt)", "10100110100sssssPP0ttttt00000000">;
// The user's engine for direct memory access.
let Since = 68 in {
def DMSTART : Store<"dmstart($Rs)", "10100110000sssssPP00000000100000">;
def DMRESUME : Store<"dmresume($Rs)", "10100110000sssssPP00000010000000">;
def DMLINK : Store<"dmlink($Rs,$Rt)", "10100110000sssssPP0ttttt01000000">;
def DMWAIT : Store<"$Rd = dmwait", "1010100000000000PP000000001ddddd">;
def DMPOLL : Store<"$Rd = dmpoll", "1010100000000000PP000000010ddddd">;
def DMPAUSE : Store<"$Rd = dmpause", "1010100000000000PP000000011ddddd">;
}
}

// These become loops only after register allocation, because a spill between the
// locked load and store could make the store fail for ever.
let mayLoad = 1, mayStore = 1, hasSideEffects = 1 in
multiclass AtomicLoops<RegisterClass regs> {
  let Constraints = "@earlyclobber $old" in
  def CMP_SWAP#NAME : Pseudo<(outs regs:$old, PredRegs:$status),
                             (ins IntRegs:$address, regs:$expected, regs:$new)>;
  // $operation is an AtomicRMWInst::BinOp.
  let Constraints = "@earlyclobber $old,@earlyclobber $new" in
  def ATOMIC_UPDATE#NAME : Pseudo<(outs regs:$old, PredRegs:$status, regs:$new),
                                  (ins IntRegs:$address, regs:$operand,
                                       i32imm:$operation)>;
}
defm _32 : AtomicLoops<IntRegs>;
defm _64 : AtomicLoops<DoubleRegs>;

// Copies $bytes bytes, $unit at a time.
let mayLoad = 1, mayStore = 1,
    Constraints = "$to = $toStart,$from = $fromStart,@earlyclobber $left" in
def COPY_BLOCK : Pseudo<(outs IntRegs:$to, IntRegs:$from, IntRegs:$left, PredRegs:$more),
                        (ins IntRegs:$toStart, IntRegs:$fromStart, i32imm:$bytes,
                             i32imm:$unit)>;
