// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// How an intrinsic finds its instruction, and a short way to write the
// instructions that only an intrinsic selects. Those have the intrinsic's name.

// An instruction says which version it came with, and whether it is for audio.
def ItsVersion : Need<"isOnCore">;
// The intrinsic is this instruction, with its operands from these sources.
class Like<string name, Instruction opcode, list<OperandSource> sources>
    : IntrinsicRow<!cast<Intrinsic>("int_hexagon_"#name), opcode, sources, ItsVersion, 0>;

// The argument that fills an immediate.
class InRange<int index, Imm imm> {
  defvar step = !shl(1, imm.Scale);
  defvar count = !shl(1, imm.Width);
  defvar least = !if(imm.IsSigned, !div(count, -2), 0);
  OperandSource Source =
      !if(imm.IsExtendable, Immediate<index, -2147483648, 2147483647>,
          Immediate<index, !mul(least, step), !mul(!add(least, count, -1), step), 1, 0, step>);
}

// Where a syntax last names an operand.
class PlaceOf<string syntax, string letter> {
  defvar own = !subst("a", "x", letter);
  defvar names = !if(!eq(!tolower(own), "i"), ["$"#own], !foreach(file, FileLetters, "$"#file#own));
  int At = !foldl(-1, names, best, name,
                  !cond(!ge(!find(syntax, name, 1), 0) : !find(syntax, name, 1),
                        !eq(!find(syntax, name), 0) : 0, true : best));
}

// The arguments come in the order in which the syntax reads them.
class AsWritten<string syntax, list<Imm> imms, bit negated = 0> {
  defvar letters = !filter(l, ["a", "s", "t", "u", "i", "I", "v"], !ge(PlaceOf<syntax, l>.At, 0));
  defvar places = !foreach(l, letters, PlaceOf<syntax, l>.At);
  defvar indices = !foreach(own, places, !size(!filter(other, places, !lt(other, own))));
  defvar padded = !listconcat(imms, [u8, u8]);
  list<OperandSource> Sources = !listconcat(
      !foreach(n, !range(letters),
               !cond(!eq(letters[n], "i") : InRange<indices[n], padded[0]>.Source,
                     !eq(letters[n], "I") : InRange<indices[n], padded[1]>.Source,
                     true : !cast<OperandSource>(Argument<indices[n]>))),
      !if(!lt(!find(syntax, "$n"), 0), []<OperandSource>, [Always<negated>]));
}
class Is<string name, Inst inst, bit negated = 0>
    : Like<name, inst, AsWritten<inst.AsmString, inst.Imms, negated>.Sources>;

class Builtin<string syntax, string encoding, list<Imm> imms = [], bits<4> slots = 0b1100>
    : Inst<slots, syntax, encoding, imms, (ops)>,
      Like<NAME, !cast<Instruction>(NAME), AsWritten<syntax, imms>.Sources>;

class Digits<int number, int width> {
  string Text = !interleave(
      !foreach(n, !range(width), !and(!srl(number, !sub(!sub(width, 1), n)), 1)), "");
}

// Most words have a kind, a major and a minor number, and three fields: the
// first source, a second one or an immediate, and the result.
class Usual<int kind, int major, int minor, string syntax, list<Imm> imms, string first = "sssss",
            string second = "0ttttt"> {
  defvar width = !listconcat(imms, [u8])[0].Width;
  defvar middle = !cond(!not(!empty(imms)) : !substr("00iiiiii", !sub(width, 4), 6),
                        !lt(PlaceOf<syntax, "t">.At, 0) : "000000", true : second);
  defvar result = !cond(!eq(!substr(syntax, 1, 2), "Pd") : "000dd",
                        !eq(!substr(syntax, 2, 1), "x") : "xxxxx", true : "ddddd");
  string Text = Digits<kind, 8>.Text # Digits<major, 3>.Text # first # "PP" # middle #
                Digits<minor, 3>.Text # result;
}

// The kinds from 0xf0 on run in any slot.
class Op<int kind, int major, int minor, string syntax, list<Imm> imms = []>
    : Builtin<syntax, Usual<kind, major, minor, syntax, imms>.Text, imms,
              !if(!ge(kind, 0xf0), 0b1111, 0b1100)>;
// Its sources have each other's fields.
class Swapped<int kind, int major, int minor, string syntax>
    : Builtin<syntax, Usual<kind, major, minor, syntax, [], "ttttt", "0sssss">.Text, [],
              !if(!ge(kind, 0xf0), 0b1111, 0b1100)>;

// A pseudo for an instruction whose operands need more than a copy.
// HexagonSequences.cpp expands it. `store` stores what the instruction loads.
class Wraps<Instruction inner, Instruction store = PHI, bit setsStart = 0> {
  Instruction Outer = !cast<Instruction>(NAME);
  Instruction Inner = inner;
  Instruction Then = store;
  bit SetsStart = setsStart;
}
def Wrappers : GenericTable {
  let FilterClass = "Wraps";
  let CppTypeName = "Wrapper";
  let Fields = ["Outer", "Inner", "Then", "SetsStart"];
  let PrimaryKey = ["Outer"];
  let PrimaryKeyName = "findWrapper";
}

// It takes one word of a pair. The intrinsic gives the word, which goes in both.
multiclass OfHalf<string syntax, string low, string high, dag inputs> {
  def _lo : XType<syntax#":raw:lo", low>;
  def _hi : XType<syntax#":raw:hi", high>;
  defvar result = OperandsOf<syntax, [], ["d", "x"]>;
  def NAME : Sequence<!dag(outs, result.Types, result.Names), inputs>,
             Wraps<!cast<Instruction>(NAME#"_lo")>;
  def : Like<NAME, !cast<Instruction>(NAME), []>;
}
