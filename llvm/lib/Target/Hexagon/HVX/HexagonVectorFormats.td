// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// How HVX's instructions are written. Each has the name of its intrinsic, and
// gives the intrinsic table one row for each length of vector.

// The four units are, from the lowest bit, two multipliers, the shifter and the
// permuter. An instruction that takes two takes the first pair or the second.
class VectorUnit<bits<4> among, bits<3> count> {
  bits<4> Among = among;
  bits<3> Count = count;
}
def NoUnit : VectorUnit<0b1111, 0>;
def AnyUnit : VectorUnit<0b1111, 1>;
def TwoUnits : VectorUnit<0b1111, 2>;
def AllUnits : VectorUnit<0b1111, 4>;
def Multiplier : VectorUnit<0b0011, 1>;
def Multipliers : VectorUnit<0b0011, 2>;
// One multiplier from V69, and both before.
def Halved : VectorUnit<0b0011, 1>;
def Shifter : VectorUnit<0b0100, 1>;
def Permuter : VectorUnit<0b1000, 1>;
def PermuterAndShifter : VectorUnit<0b1100, 2>;

class VectorInst<string syntax, string encoding, list<Imm> imms = []>
    : Inst<0b1111, syntax, encoding, imms, (ops)> {
  VectorUnit Unit = AnyUnit;
  let Units = Unit.Among;
  let UnitCount = Unit.Count;
  let WasDouble = !eq(Unit, Halved);
  let Slots = !if(!eq(Unit.Among, 0b0011), 0b1100, 0b1111);
  let SchedRW = [!cond(mayStore : VectorStore, mayLoad : VectorLoad,
                       true : !cast<SchedWrite>("On"#Unit))];
}

def LongVectors : Need<"hasLongVectors">;
def ShortVectors : Need<"hasShortVectors">;
class VectorRow<string name, Instruction opcode, list<OperandSource> sources, int bytes>
    : IntrinsicRow<!cast<Intrinsic>("int_hexagon_"#name#!if(!eq(bytes, 128), "_128B", "")), opcode,
                   sources, !if(!eq(bytes, 128), LongVectors, ShortVectors), 0> {
  // A `let` around an instruction reaches its rows too.
  VectorUnit Unit = AnyUnit;
  bits<8> Since = 60;
  bit NeedsIEEE = 0;
  let What = "HVX V"#!cast<int>(Since)#!if(NeedsIEEE, ", hvx-ieee-fp", "")#" and vectors of "#bytes#" bytes";
}
multiclass Serves<string name, Instruction opcode, list<OperandSource> sources = []> {
  foreach bytes = [64, 128] in
  def : VectorRow<name, opcode, sources, bytes>;
}

// An instruction with its encoding spelled out.
multiclass Encoded<string syntax, string encoding, list<Imm> imms = []> {
  def NAME : VectorInst<syntax, encoding, imms>;
  defm : Serves<NAME, !cast<Instruction>(NAME), AsWritten<syntax, imms>.Sources>;
}

// Most are a number of five hexadecimal digits: two for the kind, then the major
// number, bit 13 and the minor number. An immediate or a mask takes the low bits
// of the minor number. With only one source, the major number is in the field of
// the second.
class UsualVector<string syntax, int number> {
  defvar major = !srl(number, 8);
  defvar sources = !cond(
      !ge(!find(syntax, "$Et"), 0) : "vvvvvttt",
      !ge(PlaceOf<syntax, "v">.At, 0) : Digits<major, 3>.Text#"vvvvv",
      !ge(PlaceOf<syntax, "t">.At, 0) : Digits<major, 3>.Text#"ttttt",
      true : "0000"#Digits<major, 4>.Text);
  list<Imm> Imms = !cond(!lt(!find(syntax, "$i"), 0) : []<Imm>,
                         !ge(!find(syntax, "$Rt"), 0) : [u1],
                         !ge(!find(syntax, "v6mpy"), 0) : [u2], true : [u3]);
  defvar mask = !find(syntax, "$Q");
  defvar low = !cond(!not(!empty(Imms)) : !substr("iii", 0, !listconcat(Imms, [u3])[0].Width),
                     !ge(mask, 0) : !interleave(!listsplat(!substr(syntax, !add(mask, 2), 1), 2), ""),
                     true : "");
  string Text = Digits<!srl(number, 12), 8>.Text # sources # "PP" # Digits<!srl(number, 4), 1>.Text #
                "uuuuu" # !substr(Digits<number, 3>.Text, 0, !sub(3, !size(low))) # low #
                !if(!eq(!substr(syntax, 2, 1), "x"), "xxxxx", "ddddd");
}
multiclass Vector<string syntax, int number> {
  defvar usual = UsualVector<syntax, number>;
  defm NAME : Encoded<syntax, usual.Text, usual.Imms>;
}

// One instruction for each type of lane, whose name goes before `suffix`. In the
// syntax, "@" is that type and "%" is the one twice as wide.
multiclass Lanes<string syntax, string suffix, dag numbers> {
  foreach n = !range(!size(numbers)) in {
    defvar lane = !getdagname(numbers, n);
    defvar wider = !subst("b", "h", !subst("h", "w", lane));
    defm NAME#lane#suffix : Vector<!subst("@", lane, !subst("%", wider, syntax)),
                                   !getdagarg<int>(numbers, n)>;
  }
}

// An instruction, and the one that adds to its result.
multiclass Accumulates<string syntax, int number, int adding> {
  defm NAME : Vector<syntax, number>;
  defm _acc : Vector<!subst(" = ", " += ", !subst("$Vd", "$Vx", !subst("$Wd", "$Wx", syntax))), adding>;
}
