// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An instruction is its syntax and its encoding, both as the manual writes them.
// Its operands follow from the syntax, and the printer, parser, encoder and
// disassembler all read the one table that this file defines.
//
// In the syntax, $Rs is the register in field s, and $Es one of the first eight;
// $Ds is a pair, $Ps a predicate and $Cs a control register. HVX has $Vs, the pair
// $Ws and the mask $Qs. Fields d and e are written, and field x is read and
// written; a pattern calls its old value $a. $i and $I are immediates. $n is an
// optional "!", $w an optional ".new" and $h a branch hint. Operands come in the
// order d x e a s t u i I v p n w h.

class Imm<int width, int scale, bit signed> : Operand<i32> {
  int Width = width;
  bit IsSigned = signed;
  bit IsExtendable = 0;
  bit IsAlwaysExtended = 0;
  bit IsTarget = 0;
  bits<2> Scale = scale;
  // Without an extender, a symbol gives it an offset from gp (1), or the high (2)
  // or the low half (3) of an address.
  bits<2> Part = 0;
  bits<8> Traits = {Part, IsAlwaysExtended, IsTarget, IsExtendable, signed, Scale};
}
class Exact<int width, int scale, bit signed>
    : Imm<width, scale, signed>,
      ImmLeaf<i32, "return " # !if(signed, "isShiftedInt<", "isShiftedUInt<") #
                       width # ", " # scale # ">(Imm);">;
// A constant extender gives the operand any 32-bit value, with no scale.
class Extendable<int width, int scale, bit signed> : Imm<width, scale, signed> {
  let IsExtendable = 1;
}
class BranchTarget<int width> : Extendable<width, 2, 1> {
  let Type = OtherVT;
  let IsTarget = 1;
}

foreach width = [1, 2, 3, 4, 5, 6, 7, 8, 10, 16] in
def u#width : Exact<width, 0, 0>;
foreach width = [3, 4, 6, 7, 8] in
def s#width : Exact<width, 0, 1>;
foreach width = [6, 7, 8, 9] in
def u#width#x : Extendable<width, 0, 0>;
foreach width = [6, 8, 10, 12, 16] in
def s#width#x : Extendable<width, 0, 1>;
foreach scale = 0...3 in {
  def s4_#scale : Imm<4, scale, 1>;
  def u6_#scale : Imm<6, scale, 0>;
  def small_#scale : Imm<16, scale, 0> { let Part = 1; }
  def u6_#scale#x : Extendable<6, scale, 0>;
  def s11_#scale#x : Extendable<11, scale, 1>;
}
def high_half : Exact<16, 0, 0> { let Part = 2; }
def low_half : Exact<16, 0, 0> { let Part = 3; }
def u11_3 : Imm<11, 3, 0>;
let IsAlwaysExtended = 1 in
def absolute : Extendable<32, 0, 0>;
foreach width = [7, 9, 15, 22] in
def b#width#_2 : BranchTarget<width>;
def callee : BranchTarget<22> { let Type = i32; }
def flag : Operand<i32>;

// The operand, if any, that a syntax has in a field.
defvar RegisterFiles = (ins IntRegs:$R, DoubleRegs:$D, PredRegs:$P, CtrRegs:$C, LowRegs:$E,
                            VectorRegs:$V, VectorPairs:$W, MaskRegs:$Q);
defvar FileLetters = ["R", "D", "P", "C", "E", "V", "W", "Q"];
class RegisterIn<string syntax, string letter> {
  list<DAGOperand> Found = !foreach(file, !filter(f, FileLetters, !ge(!find(syntax, "$"#f#letter), 0)),
                                    !getdagarg<DAGOperand>(RegisterFiles, file));
}
class OperandsOf<string syntax, list<Imm> imms, list<string> letters> {
  list<list<DAGOperand>> Each = !foreach(l, letters,
      !cond(!eq(l, "i") : !foreach(n, !filter(m, !range(imms), !eq(m, 0)),
                                   !cast<DAGOperand>(imms[n])),
            !eq(l, "I") : !foreach(n, !filter(m, !range(imms), !eq(m, 1)),
                                   !cast<DAGOperand>(imms[n])),
            !ge(!find("nwh", l), 0) :
                !if(!ge(!find(syntax, "$"#l), 0), [flag], []<DAGOperand>),
            true : RegisterIn<syntax, !subst("a", "x", l)>.Found));
  list<DAGOperand> Types =
      !foldl([]<DAGOperand>, Each, all, one, !listconcat(all, one));
  list<string> Names = !foreach(
      n, !filter(m, !range(letters), !not(!empty(Each[m]))), letters[n]);
}

class HexagonInst : Instruction {
  let Namespace = "Hexagon";
  let hasSideEffects = 0;
  let mayLoad = 0;
  let mayStore = 0;

  // One bit for each slot that can run it.
  bits<4> Slots = 0b1111;
  // It has a packet to itself.
  bit IsSolo = 0;
  // No other store shares its packet.
  bit IsSoleStore = 0;
  // Its operand v is a result of the same packet.
  bit IsNewValue = 0;
  // It reaches memory at a constant offset from a register.
  bit HasOffset = 0;
  // It takes so many of these units of HVX. HVX/HexagonVectorFormats.td names them.
  bits<4> Units = 0;
  bits<3> UnitCount = 0;
  bit WasDouble = 0;
  bit NeedsIEEE = 0;
  bit NeedsAudio = 0;
  let TSFlags{17-8} = {NeedsAudio, NeedsIEEE, WasDouble, UnitCount, Units};
  let TSFlags{7-0} = {HasOffset, IsNewValue, IsSoleStore, IsSolo, Slots};
  defvar write = !cond(!not(Slots{0}) : HighSlot, !not(Slots{3}) : LowSlot,
                       true : AnySlot);
  let SchedRW = [write];
}

class Pseudo<dag outputs, dag inputs, list<dag> pattern = []> : HexagonInst {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
  let isPseudo = 1;
  let isCodeGenOnly = 1;
}

class Inst<bits<4> slots, string syntax, string encoding, list<Imm> imms,
           dag pattern> : HexagonInst {
  defvar outputs = OperandsOf<syntax, imms, ["d", "x", "e"]>;
  defvar inputs = OperandsOf<syntax, imms, ["a", "s", "t", "u", "i", "I", "v",
                                            "p", "n", "w", "h"]>;
  assert !eq(!size(encoding), 32), "an encoding has 32 bits: " # syntax;

  let Size = 4;
  let Slots = slots;
  let AsmString = syntax;
  let HasOffset = !ge(!find(syntax, "($Rs+$i)"), 0);
  let OutOperandList = !dag(outs, outputs.Types, outputs.Names);
  let InOperandList = !dag(ins, inputs.Types, inputs.Names);
  let Constraints = !if(!empty(outputs.Each[1]), "", "$x = $a");
  let Pattern = !if(!empty(pattern), []<dag>,
                    [!con(!dag(set, outputs.Types, outputs.Names), (set pattern))]);

  Instruction Opcode = !cast<Instruction>(NAME);
  string Encoding = encoding;
  list<Imm> Imms = imms;
  string Letters = !interleave(!listconcat(outputs.Names, inputs.Names), "");
  defvar padded = !listconcat(imms, [u8, u8]);
  bits<8> FirstImm = padded[0].Traits;
  bits<8> SecondImm = padded[1].Traits;
  // The first version that has it: of HVX, if it takes a unit of that.
  bits<8> Since = 60;
  // NAME_if is NAME under a predicate, and NAME_new stores a new value. Either
  // must be defined before NAME.
  Instruction Predicated =
      !if(!exists<Instruction>(NAME#"_if"), !cast<Instruction>(NAME#"_if"), PHI);
  Instruction NewValue =
      !if(!exists<Instruction>(NAME#"_new"), !cast<Instruction>(NAME#"_new"), PHI);
  // The instruction that this one is, but for its flags.
  Instruction Real = Opcode;
  let isPredicable = !exists<Instruction>(NAME#"_if");
}

class ALU<string syntax, string encoding, list<Imm> imms = [], dag pattern = (ops)>
    : Inst<0b1111, syntax, encoding, imms, pattern>;
class XType<string syntax, string encoding, list<Imm> imms = [],
            dag pattern = (ops)> : Inst<0b1100, syntax, encoding, imms, pattern>;
class Control<string syntax, string encoding, list<Imm> imms = []>
    : Inst<0b1000, syntax, encoding, imms, (ops)>;

def FormRows : GenericTable {
  let FilterClass = "Inst";
  let CppTypeName = "FormRow";
  let Fields = ["Opcode", "AsmString", "Encoding", "Letters", "FirstImm",
                "SecondImm", "Since", "Predicated", "NewValue", "Real"];
}

// Another spelling that the assembler takes. In its meaning, $Hs and $Ls are the
// halves of $Ds, $Us and $Bs those of $Ws, and $S is the sign of $i.
class Spelling<string syntax, string meaning> {
  string Syntax = syntax;
  string Meaning = meaning;
}
def SpellingRows : GenericTable {
  let FilterClass = "Spelling";
  let CppTypeName = "SpellingRow";
  let Fields = ["Syntax", "Meaning"];
}

// A pseudo that becomes several instructions straight after selection, so that
// all three selectors get them from one pattern.
class Sequence<dag outputs, dag inputs, list<dag> pattern = []>
    : Pseudo<outputs, inputs, pattern> {
  let usesCustomInserter = 1;
}
