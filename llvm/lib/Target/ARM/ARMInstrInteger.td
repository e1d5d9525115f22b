// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Integer arithmetic: data processing, moves, multiplies and bit operations.

class Shift<int kind, SDNode node> {
  int Kind = kind;
  SDNode Node = node;
}
def LSL : Shift<0b00, shl>;
def LSR : Shift<0b01, srl>;
def ASR : Shift<0b10, sra>;
def ROR : Shift<0b11, rotr>;
defvar Shifts = [LSL, LSR, ASR, ROR];

// A form of the second operand of a data-processing instruction.
class Operand2<dag operands, string text> {
  dag Operands = operands;
  string Text = text;
}
def Op2ri : Operand2<(ins mod_imm:$imm), "$imm">;
def Op2rr : Operand2<(ins GPR:$Rm), "$Rm">;
def Op2rsi : Operand2<(ins GPR:$Rm, shift_kind:$kind, shift_amount:$by),
                      "$Rm, $kind $by">;
def Op2rsr : Operand2<(ins GPR:$Rm, shift_kind:$kind, GPR:$Rs),
                      "$Rm, $kind $Rs">;

// The fields that a form lacks are left out of the encoding.
class DataFields<bits<4> opcode, Operand2 form> {
  bits<12> imm;
  bits<4> Rm;
  bits<4> Rs;
  bits<5> by;
  bits<2> kind;
  bits<7> Opcode = {0, 0, !eq(form, Op2ri), opcode};
  bits<12> Low = !cond(!eq(form, Op2ri) : imm,
                       !eq(form, Op2rr) : {0b00000000, Rm},
                       !eq(form, Op2rsi) : {by, kind, 0, Rm},
                       true : {Rs, 0, kind, 1, Rm});
}

class Binary<bits<4> opcode, string mnemonic, Operand2 form>
    : FlagSetting<(outs GPR:$Rd), !con((ins GPR:$Rn), form.Operands), mnemonic,
                  "$Rd, $Rn, " # form.Text>,
      DataFields<opcode, form> {
  bits<4> Rd;
  bits<4> Rn;
  let Inst{27-21} = Opcode;
  let Inst{19-0} = {Rn, Rd, Low};
}

class Unary<bits<4> opcode, string mnemonic, Operand2 form,
            dag operands = form.Operands, string text = form.Text>
    : FlagSetting<(outs GPR:$Rd), operands, mnemonic, "$Rd, " # text>,
      DataFields<opcode, form> {
  bits<4> Rd;
  let Inst{27-21} = Opcode;
  let Inst{19-0} = {0b0000, Rd, Low};
}

class Comparison<bits<4> opcode, string mnemonic, Operand2 form>
    : Conditional<(outs), !con((ins GPR:$Rn), form.Operands), mnemonic,
                  "$Rn, " # form.Text>,
      DataFields<opcode, form> {
  bits<4> Rn;
  let Inst{27-0} = {Opcode, 1, Rn, 0b0000, Low};
  let Defs = [CPSR];
  let isCompare = 1;
}

multiclass Forms<bits<4> opcode, string mnemonic, bit commutable = 0> {
  // A stack address is cheaper to add up again than to spill.
  let isReMaterializable = !eq(mnemonic, "add") in
  def ri : Binary<opcode, mnemonic, Op2ri>;
  let isCommutable = commutable in
  def rr : Binary<opcode, mnemonic, Op2rr>;
  def rsi : Binary<opcode, mnemonic, Op2rsi>;
  def rsr : Binary<opcode, mnemonic, Op2rsr>;
}

multiclass ShiftedPatterns<string name, SDPatternOperator op> {
  foreach shift = Shifts in {
    def : CorePat<(op GPR:$Rn, (shift.Node GPR:$Rm, shift_amount:$by)),
                  (!cast<Instruction>(name # rsi) GPR:$Rn, GPR:$Rm, shift.Kind, imm:$by)>;
    let Predicates = [IsA32] in
    def : CorePat<(op GPR:$Rn, (shift.Node GPR:$Rm, GPR:$Rs)),
                  (!cast<Instruction>(name # rsr) GPR:$Rn, GPR:$Rm, shift.Kind, GPR:$Rs)>;
  }
}

multiclass DataProcessing<bits<4> opcode, string mnemonic, SDPatternOperator op,
                          bit commutable = 0>
    : Forms<opcode, mnemonic, commutable>, ShiftedPatterns<NAME, op> {
  def : CorePat<(op GPR:$Rn, mod_imm:$imm),
                (!cast<Instruction>(NAME # ri) GPR:$Rn, imm:$imm)>;
  def : CorePat<(op GPR:$Rn, GPR:$Rm), (!cast<Instruction>(NAME # rr) GPR:$Rn, GPR:$Rm)>;
}

def and_not : PatFrag<(ops node:$a, node:$b), (and node:$a, (not node:$b))>;
def sub_from : PatFrag<(ops node:$a, node:$b), (sub node:$b, node:$a)>;
defvar Commutable = 1;

defm AND : DataProcessing<0b0000, "and", and, Commutable>;
defm EOR : DataProcessing<0b0001, "eor", xor, Commutable>;
defm SUB : DataProcessing<0b0010, "sub", sub>;
defm RSB : Forms<0b0011, "rsb">, ShiftedPatterns<"RSB", sub_from>;
defm ADD : DataProcessing<0b0100, "add", add, Commutable>;
let Uses = [CPSR] in {
defm ADC : Forms<0b0101, "adc", Commutable>;
defm SBC : Forms<0b0110, "sbc">;
}
defm ORR : DataProcessing<0b1100, "orr", or, Commutable>;
defm BIC : Forms<0b1110, "bic">, ShiftedPatterns<"BIC", and_not>;

def : CorePat<(sub mod_imm:$imm, GPR:$Rn), (RSBri GPR:$Rn, imm:$imm)>;
def : CorePat<(add GPR:$Rn, mod_imm_neg:$imm), (SUBri GPR:$Rn, (negate imm:$imm))>;
def : CorePat<(and_not GPR:$Rn, GPR:$Rm), (BICrr GPR:$Rn, GPR:$Rm)>;
def : CorePat<(and GPR:$Rn, mod_imm_not:$imm), (BICri GPR:$Rn, (invert imm:$imm))>;

// The halves of 64-bit sums pass the carry through the optional def.
multiclass CarryPatterns<string name, SDNode op> {
  def : CoreDAGPat<(op GPR:$Rn, mod_imm:$imm),
                   (!cast<Instruction>(name # ri) GPR:$Rn, imm:$imm,
                    (i32 14), (i32 zero_reg), (i32 CPSR))>;
  def : CoreDAGPat<(op GPR:$Rn, GPR:$Rm),
                   (!cast<Instruction>(name # rr) GPR:$Rn, GPR:$Rm,
                    (i32 14), (i32 zero_reg), (i32 CPSR))>;
}
defm : CarryPatterns<"ADD", addc>;
defm : CarryPatterns<"ADC", adde>;
defm : CarryPatterns<"SUB", subc>;
defm : CarryPatterns<"SBC", sube>;

foreach form = ["ri", "rr", "rsi"] in {
  defvar operand = !cast<Operand2>("Op2" # form);
  def TST#form : Comparison<0b1000, "tst", operand>;
  def CMP#form : Comparison<0b1010, "cmp", operand>;
}
def CMNri : Comparison<0b1011, "cmn", Op2ri>;

// Moves. ARM::getConstantMove() chooses among those of constants.

let isMoveReg = 1 in
def MOVr : Unary<0b1101, "mov", Op2rr>;
def MVNr : Unary<0b1111, "mvn", Op2rr>;
def : CorePat<(not GPR:$Rm), (MVNr GPR:$Rm)>;

class MoveHalf<bit top, string mnemonic, dag inputs>
    : Conditional<(outs GPR:$Rd), inputs, mnemonic, "$Rd, $imm"> {
  bits<4> Rd;
  bits<16> imm;
  let Inst{27-0} = {0b00110, top, 0b00, imm{15-12}, Rd, imm{11-0}};
  let Needs = [HasBaseline];
}

let isReMaterializable = 1, isMoveImm = 1 in {
let isAsCheapAsAMove = 1 in {
def MOVi : Unary<0b1101, "mov", Op2ri>;
def MVNi : Unary<0b1111, "mvn", Op2ri>;
def MOVW : MoveHalf<0, "movw", (ins imm16:$imm)>;
}
let Size = 8 in
def MOVi32 : Pseudo<(outs GPR:$Rd), (ins i32imm:$imm)>;
def LITERAL : Pseudo<(outs GPR:$Rd), (ins i32imm:$imm)>;
}
let Constraints = "$low = $Rd" in
def MOVT : MoveHalf<1, "movt", (ins GPR:$low, imm16:$imm)>;

// An address, by the sequence that the symbol's ARM::SymbolAccess names.
let isReMaterializable = 1 in
def MOVsym : Pseudo<(outs GPR:$Rd), (ins i32imm:$symbol)>;

// A move that leaves $else in place unless the condition holds.
let Constraints = "$else = $Rd", isCodeGenOnly = 1 in {
def MOVCCr : Unary<0b1101, "mov", Op2rr, (ins GPR:$else, GPR:$Rm)>;
def MOVCCi : Unary<0b1101, "mov", Op2ri, (ins GPR:$else, mod_imm:$imm)>;
}

foreach shift = Shifts in {
  defvar mnemonic = !tolower(!cast<string>(shift));
  let kind = shift.Kind in {
  def shift#i : Unary<0b1101, mnemonic, Op2rsi,
                      (ins GPR:$Rm, shift_amount:$by), "$Rm, $by">;
  def shift#r : Unary<0b1101, mnemonic, Op2rsr, (ins GPR:$Rm, GPR:$Rs),
                      "$Rm, $Rs">;
  }
  def : CorePat<(shift.Node GPR:$Rm, shift_amount:$by),
                (!cast<Instruction>(shift#i) GPR:$Rm, shift_amount:$by)>;
  def : CorePat<(shift.Node GPR:$Rm, GPR:$Rs),
                (!cast<Instruction>(shift#r) GPR:$Rm, GPR:$Rs)>;
}

// A comparison with zero, then a negation if the value is less.
let Defs = [CPSR], Constraints = "$Rm = $Rd", Size = 8 in
def ABS : Pseudo<(outs GPR:$Rd), (ins GPR:$Rm), [(set GPR:$Rd, (abs GPR:$Rm))]>;

// Multiplies and divides.

class Multiply<bits<8> opcode, bits<4> low, dag results, dag inputs, string mnemonic,
               string operands, list<dag> pattern>
    : Conditional<results, !con((ins GPR:$Rn, GPR:$Rm), inputs), mnemonic, operands,
                  pattern> {
  bits<4> Rd;
  bits<4> Ra;
  bits<4> Rn;
  bits<4> Rm;
  let Inst{27-0} = {opcode, Rd, Ra, Rm, low, Rn};
}
class Product<bits<8> opcode, bits<4> unused, bits<4> low, string mnemonic,
              SDNode op>
    : Multiply<opcode, low, (outs GPR:$Rd), (ins), mnemonic, "$Rd, $Rn, $Rm",
               [(set GPR:$Rd, (op GPR:$Rn, GPR:$Rm))]> {
  let Ra = unused;
}
class Accumulate<bits<8> opcode, string mnemonic, SDNode op>
    : Multiply<opcode, 0b1001, (outs GPR:$Rd), (ins GPR:$Ra), mnemonic,
               "$Rd, $Rn, $Rm, $Ra",
               [(set GPR:$Rd, (op GPR:$Ra, (mul GPR:$Rn, GPR:$Rm)))]>;
class LongProduct<bits<8> opcode, string mnemonic>
    : Multiply<opcode, 0b1001, (outs GPR:$Ra, GPR:$Rd), (ins), mnemonic,
               "$Ra, $Rd, $Rn, $Rm", []>;

def MUL : Product<0b00000000, 0b0000, 0b1001, "mul", mul>;
def MLA : Accumulate<0b00000010, "mla", add>;
let Needs = [HasThumb2] in
def MLS : Accumulate<0b00000110, "mls", sub>;
def UMULL : LongProduct<0b00001000, "umull">;
def SMULL : LongProduct<0b00001100, "smull">;
let Needs = [HasV6, HasDSP] in
def SMMUL : Product<0b01110101, 0b1111, 0b0001, "smmul", mulhs>;
let Needs = [HasDivide], InThumb1 = 1 in {
def SDIV : Product<0b01110001, 0b1111, 0b0001, "sdiv", sdiv>;
def UDIV : Product<0b01110011, 0b1111, 0b0001, "udiv", udiv>;
}

// Bit operations and extensions.

class BitOperation<bits<8> opcode, bits<8> low, string mnemonic,
                   list<dag> pattern = []>
    : Conditional<(outs GPR:$Rd), (ins GPR:$Rm), mnemonic, "$Rd, $Rm", pattern> {
  bits<4> Rd;
  bits<4> Rm;
  let Inst{27-0} = {opcode, 0b1111, Rd, low, Rm};
  let Needs = [HasV6];
}
class Permute<bits<8> opcode, bits<8> low, string mnemonic, SDNode op>
    : BitOperation<opcode, low, mnemonic, [(set GPR:$Rd, (op GPR:$Rm))]>;

let Needs = [HasV5T] in
def CLZ : Permute<0b00010110, 0b11110001, "clz", ctlz>;
let Needs = [HasThumb2] in
def RBIT : Permute<0b01101111, 0b11110011, "rbit", bitreverse>;
def REV : Permute<0b01101011, 0b11110011, "rev", bswap>;
def SXTB : BitOperation<0b01101010, 0b00000111, "sxtb">;
def SXTH : BitOperation<0b01101011, 0b00000111, "sxth">;
def UXTH : BitOperation<0b01101111, 0b00000111, "uxth">;

def : CorePat<(and GPR:$Rm, 0xffff), (UXTH GPR:$Rm), [HasV6]>;
def : CoreDAGPat<(sext_inreg GPR:$Rm, i8), (SXTB GPR:$Rm)>;
def : CoreDAGPat<(sext_inreg GPR:$Rm, i16), (SXTH GPR:$Rm)>;

// The thread pointer, TPIDRURO.
let isCodeGenOnly = 1 in
def MRC_TP : Conditional<(outs GPR:$Rt), (ins i32imm:$which), "mrc",
                         "p15, #0, $Rt, c13, c0, $which"> {
  bits<4> Rt;
  bits<3> which;
  let Inst{27-0} = {0b111000011101, Rt, 0b1111, which, 0b10000};
}
// After selection this becomes that, or a call.
let usesCustomInserter = 1 in
def READ_TP : Pseudo<(outs GPR:$Rt), (ins)>;
// SelectionDAG's shift of a doubleword, which the other selectors' emitter then writes out.
let usesCustomInserter = 1, Defs = [CPSR] in
def SHIFT_PAIR : Pseudo<(outs GPR:$low, GPR:$high),
                        (ins GPR:$from_low, GPR:$from_high, GPR:$by, i32imm:$node)>;
// GlobalISel's doubleword operations, on words: low, then high.
foreach name = ["ADD", "SUB", "MUL", "SHL", "LSHR", "ASHR"] in
  def G_PAIR_#name : GenericInstruction {
    let Namespace = "ARM";
    let OutOperandList = (outs type0:$low, type0:$high);
    let InOperandList = (ins type0:$a_low, type0:$a_high, type0:$b_low, type0:$b_high);
    let hasSideEffects = 0;
    let mayLoad = 0;
    let mayStore = 0;
  }
