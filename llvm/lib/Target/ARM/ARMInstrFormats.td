// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What all instructions have in common. Field names follow the architecture
// reference manual.

// Keep in step with ARM::AddrMode.
class AddrMode<bits<4> value> { bits<4> Value = value; }
def NoAddrMode : AddrMode<0>;
def AddrImm12 : AddrMode<1>;
def AddrImm8 : AddrMode<2>;
def AddrVFP : AddrMode<3>;
def AddrHalf : AddrMode<4>;
// MVE's seven bits, which count units of 1 to 8 bytes.
foreach size = 0...3 in
  def AddrUnits#size : AddrMode<!add(5, size)>;
def AddrThumb : AddrMode<9>;

// The types and the names of an instruction's operands, with spaces between them.
def unlisted : Operand<i32>;
class Listing<dag results, dag inputs> {
  dag All = !foreach(op, !con(!setdagop(results, ins), inputs), !subst(variable_ops, unlisted, op));
  list<int> Listed = !filter(i, !range(!size(All)), !ne(!getdagarg<DAGOperand>(All, i), unlisted));
  string Types = !interleave(!foreach(i, Listed, !cast<string>(!getdagarg<DAGOperand>(All, i))), " ");
  string Names = !interleave(!foreach(i, Listed, !getdagname(All, i)), " ");
}

class ARMInst<dag results, dag inputs, string asm, list<dag> pattern> : Instruction {
  let Namespace = "ARM";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = asm;
  let Pattern = pattern;
  let Size = 4;
  let hasSideEffects = 0;
  let mayLoad = 0;
  let mayStore = 0;

  list<Extension> Needs = [];
  // Whether its pattern serves Thumb-1 too.
  bit InThumb1 = 0;
  let Predicates = !listconcat(!if(InThumb1, []<Predicate>, [NotThumb1]), Needs);

  // How the operand after a frame index holds an offset.
  AddrMode Mode = NoAddrMode;
  let TSFlags{8-5} = Mode.Value;
  // Bit 2 marks an encoding that means something else before ARMv8.1-M, bit 3 one of Thumb,
  // and bit 4 one of NEON. MVE has those from 9 up.

  // What the assembler reads.
  bit IsWritten = !not(isCodeGenOnly);
  // What the disassembler writes.
  bit IsRead = IsWritten;
  Instruction Self = !cast<Instruction>(NAME);
  string OperandTypes = Listing<OutOperandList, InOperandList>.Types;
  string OperandNames = Listing<OutOperandList, InOperandList>.Names;
  // The instruction has only its twins.
  bit OnlyThumb = 0;
  // ARMInstrThumb.td explains these.
  string Shape = "";
  bits<2> Flags = 0;
}

class Pseudo<dag results, dag inputs, list<dag> pattern = []>
    : ARMInst<results, inputs, "", pattern> {
  let isPseudo = 1;
  let isCodeGenOnly = 1;
}

// A pattern for A32 and Thumb-2. Thumb-1 has its own, in ARMInstrThumb1.td.
class CorePat<dag from, dag to, list<Predicate> more = []> : Pat<from, to> {
  let Predicates = [NotThumb1] # more;
}
class CoreDAGPat<dag from, dag to, list<Predicate> more = []> : CorePat<from, to, more> {
  let GISelShouldIgnore = 1;
}

// An instruction that always executes.
class Fixed<dag results, dag inputs, string asm, list<dag> pattern = []>
    : ARMInst<results, inputs, asm, pattern> {
  field bits<32> Inst;
}

// An instruction with a condition, which follows `mnemonic` in the text.
class Conditional<dag results, dag inputs, string mnemonic, string operands,
                  list<dag> pattern = [], string suffix = "",
                  dag trailing = (ins)>
    : Fixed<results, !con(inputs, (ins pred:$p), trailing),
            mnemonic # "${p}" # suffix # "\t" # operands, pattern> {
  bits<4> p;
  let Inst{31-28} = p;
}

// A conditional instruction that can set the flags.
class FlagSetting<dag results, dag inputs, string mnemonic, string operands,
                  list<dag> pattern = []>
    : Conditional<results, inputs, mnemonic # "${s}", operands, pattern, "",
                  (ins cc_out:$s)> {
  bits<1> s;
  let Inst{20} = s;
  let hasPostISelHook = 1;
}
