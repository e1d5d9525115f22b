// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The one road from an intrinsic to an instruction. The refusal, all three selectors
// and the manual's list read these rows:
//
//     def : Lowers<int_arm_ssat, SSAT, [Immediate<1, 1, 32>, Argument<0>]>;

// Where an operand of the instruction comes from. Arguments count from 0.
class OperandSource<string kind, int index, int count = 1, int least = 0, int most = 0,
                    int scale = 1, int plus = 0> {
  string Kind = kind;
  int Place = index;
  int Lowest = least;
  int Highest = most;
  string Text = "{isel::OperandSource::" # kind # ", " #
                !interleave([index, count, least, most, scale, plus], ", ") # "}";
}
// An argument's register, or one operand for each of its registers.
class Argument<int index> : OperandSource<"Registers", index>;
// One wide register that holds several arguments.
class Joined<int first, int count> : OperandSource<"Registers", first, count>;
// An argument that is a constant in this range, or a vector that repeats one. The
// operand is that times `scale`, and `plus`. The argument is a multiple of `step`.
class Immediate<int index, int least, int most, int scale = 1, int plus = 0, int step = 1>
    : OperandSource<"Immediate", index, step, least, most, scale, plus>;
// No operand, but the row is only for this value of the argument.
class Equals<int index, int value> : OperandSource<"Test", index, 1, value, value>;
// A register that holds nothing in particular. Only callInstruction() can pass one.
def Nothing : OperandSource<"Undefined", 0, 0>;
class Always<int value> : OperandSource<"Constant", 0, 0, 0, 0, 0, value>;

// `test` names a function of the subtarget and the opcode. An error says "without
// WHAT", or with no `what` names the CPU.
class Need<string test, string what = ""> {
  string Test = test;
  string What = what;
}

// By default the operands are the arguments, in order. Predicates and other
// optional operands follow. Of the rows for one intrinsic, the first that fits is
// taken, and those with immediates come first.
class IntrinsicRow<Intrinsic intrinsic, Instruction opcode, list<OperandSource> sources,
                   Need need, bit custom> {
  Intrinsic ID = intrinsic;
  Instruction Opcode = opcode;
  Need Needs = need;
  // The target's passes on IR have code of their own for it.
  bit IsCustom = custom;
  // The row is for one type of the result, of an argument, or of the memory.
  string Keyed = "isel::IntrinsicUse::Result";
  ValueType KeyType = OtherVT;

  bits<2> Rank = !cond(IsCustom : 2, !empty(!filter(s, sources, !isa<Immediate>(s))) : 1,
                       true : 0);
  string TypeName = "MVT::" # !if(!eq(KeyType, OtherVT), "Other", !cast<string>(KeyType));
  string Test = Needs.Test;
  string What = Needs.What;
  list<OperandSource> Given =
      !if(!or(IsCustom, !not(!empty(sources))), sources,
          !foreach(i, !range(!size(intrinsic.ParamTypes)), Argument<i>));
  string Sources = "{" # !interleave(!foreach(s, Given, s.Text), ", ") # "}";

  // No pass after selection looks at the intrinsic.
  assert !if(!or(IsCustom, !not(!empty(!filter(p, intrinsic.IntrProperties, !eq(p, IntrNoMem))))),
             1, !or(opcode.hasSideEffects, opcode.mayLoad, opcode.mayStore)),
         "an instruction lacks the effects of " # !cast<string>(intrinsic);
}

class ForResult<ValueType type> { ValueType KeyType = type; }
class ForArgument<int index, ValueType type> {
  string Keyed = !cast<string>(index);
  ValueType KeyType = type;
}
// The `elementtype` of a pointer.
class ForMemory<ValueType type> {
  string Keyed = "isel::IntrinsicUse::Memory";
  ValueType KeyType = type;
}

def IntrinsicRows : GenericTable {
  let FilterClass = "IntrinsicRow";
  let CppTypeName = "isel::IntrinsicRow";
  let Fields = ["ID", "Rank", "Opcode", "IsCustom", "Keyed", "TypeName", "Test", "What",
                "Sources"];
  let PrimaryKey = ["ID", "Rank"];
  let PrimaryKeyName = "findRankedRow";
  string TypeOf_Keyed = "code";
  string TypeOf_TypeName = "code";
  string TypeOf_Test = "code";
  string TypeOf_Sources = "code";
}
