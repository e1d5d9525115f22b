// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What MVE's instructions have in common. The manual calls them beat-wise, since each is
// done a word at a time. Their names here start with q.

// Whether a VPT block covers the instruction, and then the predicate. ARM::BeatCode has the codes.
def vpred : PredicateOperand<OtherVT, (ops i32imm, VCCR), (ops (i32 14), (i32 zero_reg))> {
  let PrintMethod = "printBeatCode";
}

class Mentions<string text, string name> { bit Holds = !ge(!find(text # ",", name), 0); }

// `word` has no operands in it. An operand's name gives its place. A byte of the result depends
// only on the 1 << `span` bytes around it in each source.
class Beats<bits<32> word, dag results, dag inputs, string mnemonic, string rest, int span>
    : Mainline<word, results, !con(inputs, (ins vpred:$v)), mnemonic # "${v}" # rest,
               !if(!or(Mentions<rest, ".f">.Holds, !eq(mnemonic, "vcvt")), HasMVEFloat, HasMVE)> {
  bits<4> Qd;
  bits<4> Qn;
  bits<4> Qm;
  bits<4> Rt;
  let Inst{19-16} = !cond(Mentions<rest, "$Qn">.Holds : {Qn{3-1}, word{16}},
                          Mentions<rest, "$Rn">.Holds : Rn, true : word{19-16});
  let Inst{15-12} = !cond(Mentions<rest, "$Qd">.Holds : {Qd{3-1}, word{12}},
                          Mentions<rest, "$Rd,">.Holds : {Rd{3-1}, word{12}},
                          Mentions<rest, "$Rt">.Holds : Rt, true : word{15-12});
  let Inst{3-0} = !cond(Mentions<rest, "$Qm">.Holds : {Qm{3-1}, word{0}},
                        Mentions<rest, "$Rm">.Holds : Rm, true : word{3-0});
  // No IT block may cover it.
  let isUnpredicable = 1;
  bits<3> Span = span;
  let TSFlags{12-9} = {1, Span};
  // Bit 13 marks a sum to which a lane of zero in any source adds nothing.
}

// A lane that the predicate turns off keeps what the result had, so that is always the first
// operand. Some instructions also compute with it.
class ToVector<int word, dag inputs, string mnemonic, string rest, int span, dag more = (outs)>
    : Beats<word, !con((outs QPR:$Qd), more), !con((ins QPR:$old), inputs), mnemonic, rest, span> {
  // The first word of a result would overwrite what the second is made of.
  let Constraints = "$old = $Qd" # !if(!eq(span, 3), ",@earlyclobber $Qd", "");
}

// The sources of a family, and where its word has the size of a lane. If `half_at` is not 0, that
// bit tells halves from singles instead.
class Form<dag inputs, string text, int size_at, int half_at = 0> {
  dag Inputs = inputs;
  string Text = text;
  int SizeAt = size_at;
  int HalfAt = half_at;
}
def QnQm : Form<(ins QPR:$Qn, QPR:$Qm), "$Qn, $Qm", 20, 20>;
def QnQm28 : Form<(ins QPR:$Qn, QPR:$Qm), "$Qn, $Qm", 20, 28>;
def QmQn : Form<(ins QPR:$Qm, QPR:$Qn), "$Qm, $Qn", 20>;
def QnRm : Form<(ins QPR:$Qn, GPR:$Rm), "$Qn, $Rm", 20, 28>;
def OnlyQm : Form<(ins QPR:$Qm), "$Qm", 18>;
def OnlyQm28 : Form<(ins QPR:$Qm), "$Qm", 18, 28>;
def OnlyRm : Form<(ins GPR:$Rm), "$Rm", 18>;

class Sized<int word, Form form, Lanes l> {
  int Word = !if(!and(l.IsFloat, !ne(form.HalfAt, 0)), !xor(word, !shl(!eq(l.Log, 1), form.HalfAt)),
                 !or(word, !shl(l.Log, form.SizeAt)));
}
// In a type, % stands for the bits of a lane and & for twice as many.
class Typed<string type, Lanes l> {
  string Text = !subst("%", !cast<string>(l.Bits), !subst("&", !cast<string>(!mul(l.Bits, 2)), type));
}

defvar BeatIntegers = [Qn0, Qn1, Qn2];
defvar BeatNarrow = [Qn0, Qn1];
defvar BeatFloats = [QnH, QnF];
defvar Unsigned = 0x10000000;
defvar Top = 0x1000;

// A member is found by the narrowest lanes that it has. `pairs` is 1 if it works on two at once.
multiclass Each<int word, string mnemonic, string type, Form form, list<Lanes> all = BeatIntegers,
                int pairs = 0, string more = ""> : Named {
  foreach l = all in
    def l.Name : ToVector<Sized<word, form, l>.Word, form.Inputs, mnemonic,
                          Typed<type, l>.Text # "\t$Qd, " # form.Text # more, !add(l.Log, pairs)>,
                 Member<NAME, l>;
}
multiclass EachSign<int word, string mnemonic, Form form, list<Lanes> all = BeatIntegers,
                    int pairs = 0, string bits_ = "%", string more = ""> {
  defm s : Each<word, mnemonic, ".s" # bits_, form, all, pairs, more>;
  defm u : Each<!or(word, Unsigned), mnemonic, ".u" # bits_, form, all, pairs, more>;
}
multiclass EachFloat<int word, string mnemonic, Form form, int pairs = 0, string more = "">
    : Each<word, mnemonic, ".f%", form, BeatFloats, pairs, more>;

// Instructions that can stand for another, as ARM::Relation describes.
class Relation<bits<3> number> { bits<3> Number = number; }
def WithScalar : Relation<0>;
def WithEitherScalar : Relation<1>;
def Stepping : Relation<2>;
def OpeningBlock : Relation<3>;
def FromZero : Relation<4>;
class Related<string from, Relation how, string to, int bits_ = 0> {
  bits<8> LaneBits = bits_;
  Instruction From = !cast<Instruction>(from);
  bits<3> How = how.Number;
  Instruction To = !cast<Instruction>(to);
}
def Relatives : GenericTable {
  let FilterClass = "Related";
  let CppTypeName = "Relative";
  let Fields = ["From", "How", "To", "LaneBits"];
  let PrimaryKey = ["From", "How"];
  let PrimaryKeyName = "findRelativeRow";
}
multiclass Relate<string from, Relation how, string to> {
  foreach l = BeatIntegers # BeatFloats in
    if !exists<Instruction>(to # l.Name) then
      def : Related<from # l.Name, how, to # l.Name, l.Bits>;
}
