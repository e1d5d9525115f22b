// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the module writer knows of an instruction. Its text is its record's name
// and its binary form is its number, each followed by the same operands.

class Op<int number, dag results = (outs), dag inputs = (ins variable_ops)>
    : Instruction {
  let Namespace = "SPIRV";
  let OutOperandList = results;
  let InOperandList = inputs;
  let hasSideEffects = 0;
  let mayLoad = 0;
  let mayStore = 0;
  // Whether it stands among the module's constants, and not in a function.
  bit IsConstant = 0;

  let TSFlags{15-0} = number;
  let TSFlags{16} = IsConstant;
}

// Has no number: the writer gives it an id, or other instructions.
class Pseudo<dag results, dag inputs> : Op<0, results, inputs> {
  let isPseudo = 1;
}

class Needs<Enumerant capability> {
  Instruction Opcode = !cast<Instruction>(NAME);
  Enumerant Capability = capability;
}

def InstrNeeds : GenericTable {
  let FilterClass = "Needs";
  let CppTypeName = "InstrNeed";
  let Fields = ["Opcode", "Capability"];
  string TypeOf_Capability = "EnumerantId";
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "lookupInstrNeed";
}

class Unary<int number, RegisterClass to, RegisterClass from>
    : Op<number, (outs to:$result), (ins from:$a)>;
class Binary<int number, RegisterClass to, RegisterClass from>
    : Op<number, (outs to:$result), (ins from:$a, from:$b)>;

// Patterns, by the names of their types.
class UnaryPat<SDPatternOperator node, Instruction instr, string to,
               string from, RegisterClass source =
                   !cast<RegisterClass>(!toupper(from))>
    : Pat<(!cast<ValueType>(to) (node source:$a)), (instr source:$a)>;
class BinaryPat<SDPatternOperator node, Instruction instr, string type,
                RegisterClass source = !cast<RegisterClass>(!toupper(type))>
    : Pat<(!cast<ValueType>(type) (node source:$a, source:$b)),
          (instr source:$a, source:$b)>;
