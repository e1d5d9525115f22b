// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Instructions that only people and the passes after selection choose, each with its Thumb twin.

// From 1 to 32. The last bit of a field follows from the operand before.
def count : Encoded<"encodeCount">;
def half_count : Encoded<"encodeCount">;
def field_width : Encoded<"encodeFieldEnd">;

// Operands that are words; ARM::getKeywords() lists them.
class Keyword : Operand<i32> {
  let PrintMethod = "printKeyword<ARM::Keywords::"#NAME#">";
}
foreach name = ["Barrier", "Coprocessor", "CoprocessorRegister", "Interrupts",
                "Status", "StatusFields", "Special", "SpecialFields",
                "FloatControl", "FloatContext", "Condition", "Banked", "Endianness"] in
  def name : Keyword;

// A conditional instruction and a wide twin, whose fields have the same names.
class Fields {
  bits<4> Ra;
  bits<4> Rt2;
  bits<24> imm;
  bits<5> lsb;
  bits<8> which;
}
class Plain<dag results, dag inputs, string mnemonic, string operands>
    : Conditional<results, inputs, mnemonic, operands>, Fields {
  bits<4> Rd;
  bits<4> Rn;
  bits<4> Rm;
  bits<4> Rt;
  let hasSideEffects = 1;
}
class PlainWide<ARMInst arm, bit marked = 0> : Wide<arm, marked>, Fields;

// Data processing.

foreach form = ["ri", "rr", "rsi"] in {
  defvar operand = !cast<Operand2>("Op2" # form);
  def TEQ#form : Comparison<0b1001, "teq", operand>;
  def wTEQ#form : WideData<!cast<ARMInst>("TEQ"#form), 0b0100, form, 0, 0>;
  if !ne(form, "ri") then {
    def CMN#form : Comparison<0b1011, "cmn", operand>;
    def wCMN#form : WideData<!cast<ARMInst>("CMN"#form), 0b1000, form, 1, 0>;
  }
  def ORN#form : Binary<0b1111, "orn", operand> { let OnlyThumb = 1; }
  def wORN#form : WideData<!cast<ARMInst>("ORN"#form), 0b0011, form, 0>;
}
defm RSC : Forms<0b0111, "rsc">;
def nCMNrr : Narrow<CMNrr, "ll"> {
  let Inst{15-0} = {0b0100001011, Rm{2-0}, Rn{2-0}};
}
def MVNsi : Unary<0b1111, "mvn", Op2rsi>;
def wMVNsi : WideMove<MVNsi, "rsi", 1>;
let kind = ROR.Kind, by = 0 in {
def RRX : Unary<0b1101, "rrx", Op2rsi, (ins GPR:$Rm), "$Rm">;
def wRRX : WideMove<RRX, "rsi", 0, 0>;
}
let Rank = 5 in
def nMOVSr : NarrowUnary<MOVr, 0, OutsideIT>;

def MULS : Multiply<0b00000001, 0b1001, (outs GPR:$Rd), (ins), "muls",
                    "$Rd, $Rn, $Rm", []> {
  let Ra = 0;
  let Defs = [CPSR];
}
def nMULS : Narrow<MULS, "ll="> {
  let Inst{15-0} = {0b0100001101, Rn{2-0}, Rd{2-0}};
}
class LongSum<bits<8> opcode, string mnemonic>
    : Multiply<opcode, 0b1001, (outs GPR:$Ra, GPR:$Rd), (ins GPR:$low, GPR:$high), mnemonic,
               "$Ra, $Rd, $Rn, $Rm", []> {
  let Constraints = "$low = $Ra,$high = $Rd";
}
let Needs = [HasV6, HasDSP] in
def UMAAL : LongSum<0b00000100, "umaal">;
def UMLAL : LongSum<0b00001010, "umlal">;
def SMLAL : LongSum<0b00001110, "smlal">;
let Defs = [CPSR] in {
def MLAS : Multiply<0b00000011, 0b1001, (outs GPR:$Rd), (ins GPR:$Ra), "mlas",
                    "$Rd, $Rn, $Rm, $Ra", []>;
def UMULLS : LongProduct<0b00001001, "umulls">;
def UMLALS : LongProduct<0b00001011, "umlals">;
def SMULLS : LongProduct<0b00001101, "smulls">;
def SMLALS : LongProduct<0b00001111, "smlals">;
}
def wUMAAL : WideProduct<UMAAL, 0b1110, 0b0110, 1>;
def wUMLAL : WideProduct<UMLAL, 0b1110, 0b0000, 1>;
def wSMLAL : WideProduct<SMLAL, 0b1100, 0b0000, 1>;

def UXTB : BitOperation<0b01101110, 0b00000111, "uxtb">;
def REV16 : BitOperation<0b01101011, 0b11111011, "rev16">;
def REVSH : BitOperation<0b01101111, 0b11111011, "revsh">;
def wUXTB : WideBits<UXTB, 0b0101, 0b00, 1>;
def wREV16 : WideBits<REV16, 0b1001, 0b01, 1>;
def wREVSH : WideBits<REVSH, 0b1001, 0b11, 1>;
def nUXTB : NarrowUnary<UXTB, 0b1011001011>;
def nREV16 : NarrowUnary<REV16, 0b1011101001>;
def nREVSH : NarrowUnary<REVSH, 0b1011101011>;

// Bit fields and saturation share a layout. Clearing a field inserts pc.
multiclass BitField<bits<3> opcode, bits<3> low, bits<3> thumb, dag inputs,
                    string operands, bit has_source = 1, bit has_lsb = 1> {
  def "" : Plain<(outs GPR:$Rd), inputs, !tolower(NAME), operands> {
    let Inst{27-12} = {0b0111, opcode{2-1}, opcode{0}, imm{4-0}, Rd};
    let Inst{24} = has_lsb;
    let Inst{11-7} = !if(has_lsb, lsb, {0b00000});
    let Inst{6-4} = low;
    let Inst{3-0} = !if(has_source, Rn, {0b1111});
    let hasSideEffects = 0;
    let Needs = [!if(has_lsb, HasThumb2, HasV6)];
    let Constraints = !if(!eq(!getdagname(inputs, 0), "low"), "$low = $Rd", "");
  }
  def w#NAME : PlainWide<!cast<ARMInst>(NAME)> {
    bits<5> first = !if(has_lsb, lsb, {0b00000});
    let Inst{31-20} = {0b11110011, thumb, 0};
    let Inst{19-16} = !if(has_source, Rn, {0b1111});
    let Inst{15-0} = {0, first{4-2}, Rd, first{1-0}, 0, imm{4-0}};
  }
}
defvar Extracted = (ins GPR:$Rn, uimm5:$lsb, count:$imm);
defm SBFX : BitField<0b101, 0b101, 0b010, Extracted, "$Rd, $Rn, $lsb, $imm">;
defm UBFX : BitField<0b111, 0b101, 0b110, Extracted, "$Rd, $Rn, $lsb, $imm">;
defm BFI : BitField<0b110, 0b001, 0b011, (ins GPR:$low, GPR:$Rn, uimm5:$lsb, field_width:$imm),
                    "$Rd, $Rn, $lsb, $imm">;
defm BFC : BitField<0b110, 0b001, 0b011, (ins GPR:$low, uimm5:$lsb, field_width:$imm),
                    "$Rd, $lsb, $imm", 0>;
defm SSAT : BitField<0b101, 0b001, 0b000, (ins count:$imm, GPR:$Rn),
                     "$Rd, $imm, $Rn", 1, 0>;
defm USAT : BitField<0b111, 0b001, 0b100, (ins uimm5:$imm, GPR:$Rn),
                     "$Rd, $imm, $Rn", 1, 0>;

// Memory.

multiclass TwoWords<bit load, bit pre, bit writeback, Operand type, string address> {
  def "" : Plain<!if(load, (outs GPR:$Rt, GPR:$Rt2), (outs)),
                 !con(!if(load, (ins), (ins GPR:$Rt, GPR:$Rt2)), (ins GPR:$Rn, type:$imm)),
                 !if(load, "ldrd", "strd"), "$Rt, $Rt2, " # address> {
    let Inst{27-0} = {0b000, pre, imm{12}, 1, !and(pre, writeback), 0, Rn, Rt,
                      imm{7-4}, 0b11, !not(load), 1, imm{3-0}};
    let mayLoad = load;
    let mayStore = !not(load);
    let Mode = AddrImm8;
    let Needs = [HasV5TE];
  }
  def w#NAME : PlainWide<!cast<ARMInst>(NAME)> {
    let Inst = {0b1110100, pre, imm{12}, 1, writeback, load, Rn, Rt, Rt2, imm{9-2}};
    let Mode = AddrVFP;
  }
}

multiclass Several<bit load, bit down, bit writeback> {
  def "" : Conditional<(outs), (ins GPR:$Rn),
                       !if(load, "ldm", "stm") # !if(down, "db", ""),
                       !if(writeback, "$Rn!", "$Rn") # ", $regs", [], "",
                       (ins core_list:$regs, variable_ops)> {
    bits<4> Rn;
    bits<16> regs;
    let mayLoad = load;
    let mayStore = !not(load);
    let variadicOpsAreDefs = load;
    let Inst{27-0} = {0b100, down, !not(down), 0, writeback, load, Rn, regs};
  }
  def w#NAME : Wide<!cast<ARMInst>(NAME), !not(down)> {
    bits<16> regs;
    let Inst = {0b1110100, down, !not(down), 0, writeback, load, Rn, regs};
  }
  if !and(writeback, !not(down)) then
    def n#NAME : Narrow<!cast<ARMInst>(NAME), "l..L"> {
      bits<16> regs;
      let Inst{15-0} = {0b1100, load, Rn{2-0}, regs{7-0}};
    }
  if !and(load, !not(writeback), !not(down)) then
    let Rank = 5 in
    def n#NAME : Narrow<!cast<ARMInst>(NAME), "l..B"> {
      bits<16> regs;
      let Inst{15-0} = {0b11001, Rn{2-0}, regs{7-0}};
    }
}

def single_list : Encoded<"encodeSingleList"> { let PrintMethod = "printRegisterList"; }

class SeveralFloats<bit load, bit down, bit writeback, Operand list_>
    : Conditional<(outs), (ins GPR:$Rn),
                  !if(load, "vldm", "vstm") # !if(down, "db", "ia"),
                  !if(writeback, "$Rn!", "$Rn") # ", $regs", [], "",
                  (ins list_:$regs, variable_ops)> {
  bits<4> Rn;
  bits<13> regs;
  let Inst{27-0} = {0b110, down, !not(down), regs{12}, writeback, load, Rn,
                    regs{11-8}, 0b101, !eq(list_, double_list), regs{7-0}};
  let Needs = [HasVFP];
}

foreach load = [0, 1] in {
  defvar verb = !if(load, "LD", "ST");
  defm verb#RD : TwoWords<load, 1, 0, offset, "[$Rn$imm]">;
  defm verb#RD_PRE : TwoWords<load, 1, 1, step, "[$Rn, $imm]!">;
  defm verb#RD_POST : TwoWords<load, 0, 1, step, "[$Rn], $imm">;
  defm verb#MIA : Several<load, 0, 0>;
  defm verb#MIA_BACK : Several<load, 0, 1>;
  defm verb#MDB : Several<load, 1, 0>;
  defm verb#MDB_BACK : Several<load, 1, 1>;
  foreach list_ = [single_list, double_list] in {
    defvar size = !if(!eq(list_, single_list), "S", "D");
    def V#verb#MIA#size : SeveralFloats<load, 0, 0, list_>;
    def V#verb#MIA_BACK#size : SeveralFloats<load, 0, 1, list_>;
    def V#verb#MDB_BACK#size : SeveralFloats<load, 1, 1, list_>;
  }
}

// The address of a label, which a fixup adds to pc or subtracts from it.
let IsRead = 0 in
def ADR : Plain<(outs GPR:$Rd), (ins near_label:$imm), "adr", "$Rd, $imm"> {
  let Inst{27-0} = {0b001000001111, Rd, imm{11-0}};
}
let IsRead = 0 in
def wADR : PlainWide<ADR, 1> {
  let Inst = {0b11110010000011110000, Rd, imm{7-0}};
}
let Rank = 10, IsRead = 0 in
def nADR : Narrow<ADR, "l"> {
  bits<8> imm;
  let Inst{15-0} = {0b10100, Rd{2-0}, imm};
}

// Branches and traps, with conditions and numbers.

def BLcc : Conditional<(outs), (ins tail_target:$target), "bl", "$target"> {
  bits<24> target;
  let Inst{27-0} = {0b1011, target};
}
let Set = []<Extension> in
def wBLcc : Jump<BLcc, 4, 0xf000d000>;

multiclass Exchange<bit link> {
  def cc : Plain<(outs), (ins GPR:$Rm), !tolower(NAME), "$Rm"> {
    let Inst{27-0} = {0b0001001011111111111100, link, 1, Rm};
    let Needs = [!if(link, HasV5T, HasV4T)];
  }
  def n#NAME#cc : Through<!cast<ARMInst>(NAME#"cc"), {0b01000111, link}>;
}
defm BX : Exchange<0>;
defm BLX : Exchange<1>;

class Numbered<ARMInst arm, bits<8> opcode> : Narrow<arm, "i", AsGiven, 8> {
  bits<8> imm;
  let Inst{15-0} = {opcode, imm};
}
class Trap<bits<12> opcode, bits<4> low, string mnemonic>
    : Fixed<(outs), (ins uimm16:$imm), mnemonic # "\t$imm"> {
  bits<16> imm;
  let Inst = {opcode, imm{15-4}, low, imm{3-0}};
  let hasSideEffects = 1;
}
def SVC : Plain<(outs), (ins uimm24:$imm), "svc", "$imm"> {
  let Inst{27-0} = {0b1111, imm};
}
let Needs = [HasV5T] in
def BKPTi : Trap<0xe12, 0b0111, "bkpt">;
def UDFi : Trap<0xe7f, 0b1111, "udf">;
def nSVC : Numbered<SVC, 0xdf>;
def nBKPTi : Numbered<BKPTi, 0xbe>;
def nUDFi : Numbered<UDFi, 0xde>;
let Set = [HasBarriers] in
def wUDFi : PlainWide<UDFi, 1> { let Inst = {0b111101111111, imm{15-12}, 0b1010, imm{11-0}}; }
let Needs = [HasV8] in
def HLT : Trap<0xe10, 0b0111, "hlt">;
def nHLT : Narrow<HLT, "i", AsGiven, 6> {
  bits<6> imm;
  let Inst{15-0} = {0b1011101010, imm};
}
let Needs = [HasVirtualization] in
def HVC : Trap<0xe14, 0b0111, "hvc">;
def wHVC : PlainWide<HVC, 1> { let Inst = {0b111101111110, imm{15-12}, 0b1000, imm{11-0}}; }
let Needs = [HasTrustZone] in
def SMC : Plain<(outs), (ins uimm4:$imm), "smc", "$imm"> {
  let Inst{27-0} = {0b000101100000000000000111, imm{3-0}};
}
def wSMC : PlainWide<SMC> { let Inst = {0b111101111111, imm{3-0}, 0b1000000000000000}; }
let Needs = [HasVirtualization] in
def ERET : Plain<(outs), (ins), "eret", ""> { let Inst{27-0} = 0x160006e; }
def wERET : Wide<ERET> { let Inst = 0xf3de8f00; }
let Needs = [HasV5TE, HasA32] in
def BXJ : Plain<(outs), (ins GPR:$Rm), "bxj", "$Rm"> {
  let Inst{27-0} = {0b000100101111111111110010, Rm};
}
def wBXJ : Wide<BXJ> { let Inst = {0b111100111100, Rm, 0b1000111100000000}; }

def Spellings : GenericTable {
  let FilterClass = "ARMInst";
  let FilterClassField = "IsWritten";
  let CppTypeName = "Spelling";
  let Fields = ["Self", "AsmString", "OperandTypes", "OperandNames", "OnlyThumb"];
}

def Readings : GenericTable {
  let FilterClass = "ARMInst";
  let FilterClassField = "IsRead";
  let CppTypeName = "Reading";
  let Fields = ["Self", "OperandTypes", "OperandNames", "OnlyThumb", "Shape", "Flags"];
}
