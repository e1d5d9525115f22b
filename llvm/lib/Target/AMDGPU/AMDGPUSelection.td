// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tables that selection reads. One line gives SelectionDAG and GlobalISel
// their patterns, and FastISel its row.

defvar None = !cast<Instruction>("PHI");

class OperationRow<SDNode Op, Instr vector, Instruction scalar> {
  string Node = Op.Opcode;
  string Result = "MVT::"#!cast<string>(vector.ResultType);
  string Input = "MVT::"#!cast<string>(
      vector.SourceTypes[!if(vector.Reversed, 1, 0)]);
  Instruction Vector = vector;
  Instruction Scalar = scalar;
  bit Reversed = vector.Reversed;
  Instruction VectorHigh = None;
  Instruction ScalarHigh = None;
}

// An operation on 64 bits that has an instruction for each half. The scalar unit may
// have one for the whole. No pattern can pass a carry on, so selectors read the row.
class Halves<SDNode Op, Instr low, Instr high, Instruction scalar,
             Instruction scalarHigh = None> : OperationRow<Op, low, scalar> {
  let Result = "MVT::i64";
  let Input = "MVT::i64";
  let VectorHigh = high;
  let ScalarHigh = scalarHigh;
}

def Operations : GenericTable {
  let FilterClass = "OperationRow";
  let CppTypeName = "Operation";
  let Fields = ["Node", "Result", "Input", "Vector", "Scalar", "Reversed",
                "VectorHigh", "ScalarHigh"];
  string TypeOf_Node = "code";
  string TypeOf_Result = "code";
  string TypeOf_Input = "code";
}

// GlobalISel goes by the bank of the result.
class Uniform<dag Operands, SDPatternOperator Op>
    : PatFrag<Operands, !setdagop(Operands, Op),
              [{ return !N->isDivergent(); }]> {
  let GISelPredicateCode = [{ return true; }];
}

// Wide computes Op, and so does Scalar if all lanes agree.
multiclass Selects<SDNode Op, Instr Wide, Instruction Scalar = None> {
  defvar Own = Wide.SourceTypes;
  defvar Names = SourceNames[!size(Own)];
  defvar Types = !if(Wide.Reversed, !listconcat(!tail(Own), [!head(Own)]), Own);
  defvar Order = !if(Wide.Reversed, ["src1", "src0"], Names);
  def : OperationRow<Op, Wide, Scalar>;
  def : Pat<(Wide.ResultType !dag(Op, Types, Names)), !dag(Wide, ?, Order)>;
  if !ne(Scalar, None) then {
    defvar Operands = !if(!eq(!size(Own), 1), (ops node:$a),
                          (ops node:$a, node:$b));
    def : Pat<(Wide.ResultType !dag(Uniform<Operands, Op>, Types, Names)),
              !dag(Scalar, ?, Names)>;
  }
}

// An instruction with the same effect once its first two sources are swapped.
class Mirrors<Instruction opcode, Instruction mirror> {
  Instruction Opcode = opcode;
  Instruction Mirror = mirror;
}

def MirrorTable : GenericTable {
  let FilterClass = "Mirrors";
  let CppTypeName = "Mirroring";
  let Fields = ["Opcode", "Mirror"];
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "findMirror";
}

class Compares<string predicate, ValueType type, Instruction vector,
               Instruction scalar = None> {
  string Predicate = "CmpInst::"#predicate;
  string Type = "MVT::"#!cast<string>(type);
  Instruction Vector = vector;
  Instruction Scalar = scalar;
}

def Comparisons : GenericTable {
  let FilterClass = "Compares";
  let CppTypeName = "Comparison";
  let Fields = ["Predicate", "Type", "Vector", "Scalar"];
  string TypeOf_Predicate = "code";
  string TypeOf_Type = "code";
}

// One of two instructions. The second is for waves of 32, or for private memory
// that is not a buffer.
class StandsFor<Instruction opcode, Instruction usual, Instruction other> {
  Instruction Opcode = opcode;
  Instruction Usual = usual;
  Instruction Other = other;
}

def ChoiceTable : GenericTable {
  let FilterClass = "StandsFor";
  let CppTypeName = "Choice";
  let Fields = ["Opcode", "Usual", "Other"];
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "findChoice";
}

// An instruction says which chips have it.
def ItsChips : Need<"isOnChip">;
class Lowers<Intrinsic intrinsic, Instruction opcode, list<OperandSource> sources = []>
    : IntrinsicRow<intrinsic, opcode, sources, ItsChips, 0>;
// An intrinsic that takes a fixed register or several instructions, such as this one.
class Performs<Intrinsic intrinsic, Instruction opcode>
    : IntrinsicRow<intrinsic, opcode, [], ItsChips, 1>;
// An argument of 16 bits, with a sign or without.
class Field16<int index> : Immediate<index, -32768, 65535>;
// A boolean is -1 if it is set. It gives AMDGPU::Clamp, on top of other modifiers.
class Clamps<int index, int others = 0> : Immediate<index, -1, 0, -64, others>;

// Loads and stores. Action is one of AMDGPU::Access's.
class Accesses<string space, string action, bits<8> bytes, Instruction opcode> {
  string Space = space#"Space";
  string Action = "Access::"#action;
  bits<8> Bytes = bytes;
  Instruction Opcode = opcode;
}

def AccessTable : GenericTable {
  let FilterClass = "Accesses";
  let CppTypeName = "Access";
  let Fields = ["Space", "Action", "Bytes", "Opcode"];
  string TypeOf_Space = "code";
  string TypeOf_Action = "code";
}

// The form of an access that has a scalar base.
class BasedFormOf<string unbased> {
  Instruction Unbased = !cast<Instruction>(unbased);
  Instruction Based = !cast<Instruction>(NAME);
}

def BaseTable : GenericTable {
  let FilterClass = "BasedFormOf";
  let CppTypeName = "BasedForm";
  let Fields = ["Unbased", "Based"];
  let PrimaryKey = ["Unbased"];
  let PrimaryKeyName = "findBasedForm";
}
def findUnbasedForm : SearchIndex {
  let Table = BaseTable;
  let Key = ["Based"];
}

// The form of a buffer's access that has an index beside its offset.
class IndexedFormOf<string raw> {
  Instruction Raw = !cast<Instruction>(raw);
  Instruction Indexed = !cast<Instruction>(NAME);
}
def IndexTable : GenericTable {
  let FilterClass = "IndexedFormOf";
  let CppTypeName = "IndexedForm";
  let Fields = ["Raw", "Indexed"];
  let PrimaryKey = ["Raw"];
  let PrimaryKeyName = "findIndexedForm";
}

// An atomic update, and the form of it that returns nothing. The operation is one
// of AtomicRMWInst's or of AMDGPU::OtherUpdate's.
class Updates<string space, string operation, ValueType type, Instruction opcode,
              Instruction quiet> {
  string Space = space#"Space";
  string Operation = operation;
  string Type = "MVT::"#!cast<string>(type);
  Instruction Opcode = opcode;
  Instruction Quiet = quiet;
}
def UpdateTable : GenericTable {
  let FilterClass = "Updates";
  let CppTypeName = "Update";
  let Fields = ["Space", "Operation", "Type", "Opcode", "Quiet"];
  string TypeOf_Space = "code";
  string TypeOf_Operation = "code";
  string TypeOf_Type = "code";
}
