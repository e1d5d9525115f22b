// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Operands, and the encodings of the scalar and vector ALUs.

// An operand that is a register or a constant.
class Source<RegisterClass Registers, string Type>
    : RegisterOperand<Registers, "printSource"> {
  let OperandNamespace = "AMDGPU";
  let OperandType = "OPERAND_"#Type;
  let EncoderMethod = "encodeSource";
}

def Scalar32 : Source<SReg32, "B32">;
def Scalar64 : Source<SReg64, "B64">;

// A type, and how the vector ALU writes and reads it.
class Kind<ValueType type, RegisterClass result, DAGOperand input> {
  ValueType Type = type;
  RegisterClass Result = result;
  DAGOperand Input = input;
}

def Source32 : Source<Any32, "B32">;
def Source64 : Source<Any64, "B64">;
def SourceF16 : Source<Any32, "F16">;
def SourceF32 : Source<Any32, "F32">;
def SourceF64 : Source<Any64, "F64">;

def B32 : Kind<i32, VReg32, Source32>;
def B64 : Kind<i64, VReg64, Source64>;
def F16 : Kind<f16, VReg32, SourceF16>;
def F32 : Kind<f32, VReg32, SourceF32>;
def F64 : Kind<f64, VReg64, SourceF64>;
def Mask : Kind<i1, SReg64, SReg64>;
def Lanes : Kind<i32, VReg32, VReg32>;
def Shared : Kind<i32, SReg32, Scalar32>;

class Number<string Printer> : Operand<i32> {
  let PrintMethod = Printer;
  let OperandType = "OPERAND_IMMEDIATE";
}

// A trailing immediate that is zero unless given.
class Optional<string Printer>
    : PredicateOperand<i32, (ops i32imm), (ops (i32 0))> {
  let PrintMethod = Printer;
}

// Bits 0 to 2 negate the sources, 3 to 5 take their magnitudes, and 6 clamps.
def Modifiers : Optional<"printModifiers">;

// The enumerators of AMDGPU::Unit.
class Unit<bits<3> number> { bits<3> Number = number; }
def NoUnit : Unit<0>;
def ScalarALU : Unit<1>;
def VectorALU : Unit<2>;
def ScalarMemory : Unit<3>;
def VectorMemory : Unit<4>;
def FlatMemory : Unit<5>;
def LocalMemory : Unit<6>;

class Instr<Unit unit, int Bytes, dag Outs, dag Ins, string Text>
    : Instruction {
  let Namespace = "AMDGPU";
  let OutOperandList = Outs;
  let InOperandList = Ins;
  let AsmString = Text;
  let Size = Bytes;
  let hasSideEffects = 0;
  let mayLoad = 0;
  let mayStore = 0;
  field bits<64> Inst = 0;

  // Lanes may get different results from the same operands.
  bit Divergent = 0;
  // The encoding has no room to take a source's magnitude.
  bit NoMagnitudes = 0;
  // The scalar operands may differ between lanes, which then take turns.
  bit TakesTurns = 0;
  bit IsDot = 0;
  bits<10> VectorOpcode = 0x3ff;

  let TSFlags{2...0} = unit.Number;
  let TSFlags{3} = Divergent;
  let TSFlags{4} = NoMagnitudes;
  let TSFlags{5} = TakesTurns;
  let TSFlags{6} = IsDot;
  let TSFlags{17...8} = VectorOpcode;

  // The types that patterns give the result and the sources.
  ValueType ResultType = i32;
  list<ValueType> SourceTypes = [];
  // The first two sources come in the opposite order to the IR's.
  bit Reversed = 0;
}

class Pseudo<dag Outs, dag Ins> : Instr<NoUnit, 0, Outs, Ins, ""> {
  let isPseudo = 1;
  let isCodeGenOnly = 1;
}

class SOP1<bits<8> Op, dag Outs, dag Ins, string Text>
    : Instr<ScalarALU, 4, Outs, Ins, Text> {
  bits<7> dst;
  bits<8> src0;
  let Inst{7...0} = !if(!empty(Ins), 0, src0);
  let Inst{15...8} = Op;
  let Inst{22...16} = !if(!empty(Outs), 0, dst);
  let Inst{31...23} = 0x17d;
}

class ScalarUnary<bits<8> Op, string Name, RegisterClass Result = SReg32,
                  DAGOperand Input = Scalar32>
    : SOP1<Op, (outs Result:$dst), (ins Input:$src0), Name#" $dst, $src0">;

class SOP2<bits<7> Op, string Name, RegisterClass Result = SReg32,
           DAGOperand First = Scalar32, DAGOperand Second = First>
    : Instr<ScalarALU, 4, (outs Result:$dst), (ins First:$src0, Second:$src1),
            Name#" $dst, $src0, $src1"> {
  bits<7> dst;
  bits<8> src0;
  bits<8> src1;
  let Inst{31...0} = {0b10, Op, dst, src1, src0};
  let Defs = [SCC];
}

class SOPC<bits<7> Op, string Name, DAGOperand Input>
    : Instr<ScalarALU, 4, (outs), (ins Input:$src0, Input:$src1),
            Name#" $src0, $src1"> {
  bits<8> src0;
  bits<8> src1;
  let Inst{31...0} = {0b101111110, Op, src1, src0};
  let Defs = [SCC];
}

class SOPP<bits<7> Op, string Text, dag Ins = (ins)>
    : Instr<ScalarALU, 4, (outs), Ins, Text> {
  bits<16> imm;
  let Inst{15...0} = !if(!empty(Ins), 0, imm);
  let Inst{31...16} = {0b101111111, Op};
  let hasSideEffects = 1;
}

class SOPK<bits<5> Op, dag Outs, dag Ins, string Text>
    : Instr<ScalarALU, 4, Outs, Ins, Text> {
  bits<7> reg;
  bits<16> imm;
  let Inst{31...0} = {0b1011, Op, reg, imm};
  let hasSideEffects = 1;
}

// By the number of sources.
defvar SourceNames = [[]<string>, ["src0"], ["src0", "src1"],
                      ["src0", "src1", "src2"]];
defvar SourceText = ["", "$src0", "$src0, $src1", "$src0, $src1, $src2"];

// One opcode stands for both encodings of a vector instruction. This is the
// long one, from which the encoder derives the short one where that fits.
class VOP3<bits<10> Op, string Name, Kind Result, list<Kind> Sources,
           dag More = (outs), string Text = "$dst, ", string Tail = "">
    : Instr<VectorALU, 8, !con((outs Result.Result:$dst), More),
            !con(!dag(ins, !foreach(K, Sources, K.Input),
                      SourceNames[!size(Sources)]),
                 (ins Modifiers:$mods)),
            Name#"${mods:size} "#Text#
                !strconcat(SourceText[!size(Sources)], Tail, "$mods")> {
  bits<8> dst;
  bits<9> src0;
  bits<9> src1;
  bits<9> src2;
  bits<7> mods;
  let Inst{7...0} = dst;
  let Inst{10...8} = mods{5...3};
  let Inst{15} = mods{6};
  let Inst{31...16} = {0b110100, Op};
  let Inst{40...32} = src0;
  let Inst{49...41} = !if(!gt(!size(Sources), 1), src1, 0);
  let Inst{58...50} = !if(!gt(!size(Sources), 2), src2, 0);
  let Inst{63...61} = mods{2...0};
  let VectorOpcode = Op;
  let ResultType = Result.Type;
  let SourceTypes = !foreach(K, Sources, K.Type);
}

// With a lane mask as a second result.
class VOP3B<bits<10> Op, string Name, Kind Result, list<Kind> Sources>
    : VOP3<Op, Name, Result, Sources, (outs SReg64:$carry), "$dst, $carry, "> {
  bits<7> carry;
  let Inst{14...8} = carry;
  let NoMagnitudes = 1;
}

class VOP1<int Op, string Name, Kind Result, Kind Input = Result>
    : VOP3<!add(0x140, Op), Name, Result, [Input]>;
class VOP2<int Op, string Name, Kind Type>
    : VOP3<!add(0x100, Op), Name, Type, [Type, Type]>;
class VOP3Binary<int Op, string Name, Kind Type>
    : VOP3<Op, Name, Type, [Type, Type]>;
class VOP3Ternary<int Op, string Name, Kind Type>
    : VOP3<Op, Name, Type, [Type, Type, Type]>;


// Stands for an operation that no one instruction does. It is expanded right
// after selection.
class Compound<Kind Result, list<Kind> Sources>
    : Pseudo<(outs Result.Result:$dst),
             !dag(ins, !foreach(K, Sources, K.Input),
                  SourceNames[!size(Sources)])> {
  let ResultType = Result.Type;
  let SourceTypes = !foreach(K, Sources, K.Type);
}
