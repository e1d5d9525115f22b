// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Thumb's encodings. Finished code has the A32 opcodes in every instruction set, so
// patterns are written once. Each has twins here, with the same operands, and
// ARM::findThumbForm() takes the first that fits. VFP needs no twins: its
// encodings only lose their condition.

// When a twin may stand for an instruction that could set the flags. Keep in
// step with ARM::ThumbForm.
class Setting<bits<2> number> { bits<2> Number = number; }
def AsGiven : Setting<0>;
def Never : Setting<1>;
def OutsideIT : Setting<2>;

// Shape has a letter for each leading operand: l is a low register, s is sp, c is
// pc, = is the first register again, i is an immediate of Bits bits times Scale, -
// is a negative one, and . is anything. L, B, r and p are a list of low registers: without the
// base, with it, with lr or with pc.
class Twin<ARMInst arm, int bytes, string text, string shape = "",
           Setting setting = AsGiven, int bits_ = 0, int scale = 1>
    : ARMInst<arm.OutOperandList, arm.InOperandList, text, []> {
  field bits<32> Inst = 0;
  let Size = bytes;
  let Mode = !if(!eq(arm.Mode, NoAddrMode), NoAddrMode, AddrThumb);
  let TSFlags{3} = 1;
  let isCodeGenOnly = 1;
  bits<4> Rd;
  bits<4> Rn;
  bits<4> Rm;
  bits<4> Rt;

  Instruction Original = arm;
  // What it needs besides what the original does.
  list<Extension> Set = !if(!eq(bytes, 4), [HasThumb2], [HasV4T]);
  let Needs = arm.Needs # Set;
  // Smaller twins come first, and of those the ones with more operands.
  bits<8> Rank = !add(!mul(bytes, 2), !ge(!find(shape, "="), 0));
  let Shape = shape;
  let Flags = setting.Number;
  let IsRead = arm.IsWritten;
  bits<4> Bits = bits_;
  bits<4> Scale = scale;
}

def ThumbForms : GenericTable {
  let FilterClass = "Twin";
  let CppTypeName = "ThumbForm";
  let Fields = ["Original", "Rank", "Self", "Shape", "Flags", "Bits", "Scale"];
  let PrimaryKey = ["Original", "Rank"];
  let PrimaryKeyName = "findRankedForm";
}

// `.w` keeps an assembler from choosing a narrow form.
class Wide<ARMInst arm, bit marked = 0>
    : Twin<arm, 4, !if(marked, !subst("\t", ".w\t", arm.AsmString), arm.AsmString)>;

class Narrow<ARMInst arm, string shape, Setting setting = AsGiven, int bits_ = 0,
             int scale = 1, string text = arm.AsmString>
    : Twin<arm, 2, text, shape, setting, bits_, scale>;

// The same, where the first source is the result and is not written out.
class InPlace<ARMInst arm, string shape, Setting setting, int bits_ = 0,
              int scale = 1>
    : Narrow<arm, shape, setting, bits_, scale,
             !subst("$Rd, $Rn", "$Rd", arm.AsmString)>;

// Data processing. A move has no first source, and a comparison no result.

class WideData<ARMInst arm, bits<4> opcode, string form, bit marked = 1,
               bit has_result = 1, bit has_first = 1>
    : Wide<arm, marked> {
  bits<12> imm;
  bits<5> by;
  bits<2> kind;
  bits<1> s;
  let Inst{31-25} = !if(!eq(form, "ri"), {0b11110, imm{11}, 0}, {0b1110101});
  let Inst{24-21} = opcode;
  let Inst{20} = !if(has_result, s{0}, 1);
  let Inst{19-16} = !if(has_first, Rn, {0b1111});
  let Inst{11-8} = !if(has_result, Rd, {0b1111});
  let Inst{14-12} = !cond(!eq(form, "ri") : imm{10-8}, !eq(form, "rr") : {0b000},
                          true : by{4-2});
  let Inst{7-0} = !cond(!eq(form, "ri") : imm{7-0},
                        !eq(form, "rr") : {0b0000, Rm},
                        true : {by{1-0}, kind, Rm});
}

// Narrow forms with an immediate exist only for plain sums.
multiclass WideForms<bits<4> opcode, bit sums = 0> {
  foreach form = ["ri", "rr", "rsi"] in
    def w#NAME#form : WideData<!cast<ARMInst>(NAME#form), opcode, form,
                               !or(!ne(form, "ri"), sums)>;
}

defm AND : WideForms<0b0000>;
defm BIC : WideForms<0b0001>;
defm ORR : WideForms<0b0010>;
defm EOR : WideForms<0b0100>;
defm ADD : WideForms<0b1000, 1>;
defm ADC : WideForms<0b1010>;
defm SBC : WideForms<0b1011>;
defm SUB : WideForms<0b1101, 1>;
defm RSB : WideForms<0b1110, 1>;

foreach form = ["ri", "rr", "rsi"] in {
  def wTST#form : WideData<!cast<ARMInst>("TST"#form), 0b0000, form, 1, 0>;
  def wCMP#form : WideData<!cast<ARMInst>("CMP"#form), 0b1101, form, 1, 0>;
}
def wCMNri : WideData<CMNri, 0b1000, "ri", 1, 0>;

class WideMove<ARMInst arm, string form, bit inverts = 0, bit marked = 1>
    : WideData<arm, {0b001, inverts}, form, marked, 1, 0>;

def wMOVr : WideMove<MOVr, "rr">;
def wMOVi : WideMove<MOVi, "ri">;
def wMOVCCi : WideMove<MOVCCi, "ri">;
def wMVNr : WideMove<MVNr, "rr", 1>;
def wMVNi : WideMove<MVNi, "ri", 1, 0>;

class WideHalf<ARMInst arm, bit top> : Wide<arm> {
  bits<16> imm;
  let Inst = {0b11110, imm{11}, 0b10, top, 0b100, imm{15-12}, 0, imm{10-8}, Rd,
              imm{7-0}};
  let Set = []<Extension>;
}
def wMOVW : WideHalf<MOVW, 0>;
def wMOVT : WideHalf<MOVT, 1>;

// For a number that is no modified immediate.
class PlainSum<bit subtracts, string mnemonic>
    : ARMInst<(outs GPR:$Rd), (ins GPR:$Rn, uimm12:$imm, pred:$p),
              mnemonic#"${p}\t$Rd, $Rn, $imm", []> {
  bits<4> Rd;
  bits<4> Rn;
  bits<12> imm;
  field bits<32> Inst = {0b11110, imm{11}, 0b10, subtracts, 0, subtracts, 0, Rn,
                         0, imm{10-8}, Rd, imm{7-0}};
  let TSFlags{3} = 1;
  let Needs = [HasThumb2];
}
def ADDW : PlainSum<0, "addw">;
def SUBW : PlainSum<1, "subw">;

// The narrow operations on two low registers.
class NarrowData<ARMInst arm, bits<4> opcode> : InPlace<arm, "l=l", OutsideIT> {
  let Inst{15-0} = {0b010000, opcode, Rm{2-0}, Rd{2-0}};
}
def nANDrr : NarrowData<ANDrr, 0b0000>;
def nEORrr : NarrowData<EORrr, 0b0001>;
def nADCrr : NarrowData<ADCrr, 0b0101>;
def nSBCrr : NarrowData<SBCrr, 0b0110>;
def nORRrr : NarrowData<ORRrr, 0b1100>;
def nBICrr : NarrowData<BICrr, 0b1110>;

foreach shift = Shifts in {
  defvar by_number = !cast<ARMInst>(shift#"i");
  defvar by_register = !cast<ARMInst>(shift#"r");
  let kind = shift.Kind in
  def w#shift#i : WideMove<by_number, "rsi">;
  def w#shift#r : Wide<by_register, 1> {
    bits<4> Rs;
    bits<1> s;
    bits<2> kind = shift.Kind;
    let Inst = {0b111110100, kind, s, Rm, 0b1111, Rd, 0b0000, Rs};
  }
  def n#shift#r : Narrow<by_register, "l=l", OutsideIT, 0, 1,
                         !subst("$Rd, $Rm", "$Rd", by_register.AsmString)> {
    bits<4> Rs;
    bits<4> opcode = !if(!eq(shift, ROR), 7, !add(shift.Kind, 2));
    let Inst{15-0} = {0b010000, opcode, Rs{2-0}, Rd{2-0}};
  }
  if !ne(shift, ROR) then
    def n#shift#i : Narrow<by_number, "ll", OutsideIT> {
      bits<5> by;
      bits<2> kind = shift.Kind;
      let Inst{15-0} = {0b000, kind, by, Rm{2-0}, Rd{2-0}};
    }
}

multiclass NarrowSums<bit subtracts> {
  defvar by_number = !cast<ARMInst>(NAME#"ri");
  def n#NAME#rr : Narrow<!cast<ARMInst>(NAME#"rr"), "lll", OutsideIT> {
    let Inst{15-0} = {0b000110, subtracts, Rm{2-0}, Rn{2-0}, Rd{2-0}};
  }
  def n#NAME#i3 : Narrow<by_number, "lli", OutsideIT, 3> {
    bits<3> imm;
    let Inst{15-0} = {0b000111, subtracts, imm, Rn{2-0}, Rd{2-0}};
  }
  def n#NAME#i8 : InPlace<by_number, "l=i", OutsideIT, 8> {
    bits<8> imm;
    let Inst{15-0} = {0b0011, subtracts, Rd{2-0}, imm};
  }
  def n#NAME#sp : InPlace<by_number, "s=i", Never, 7, 4> {
    bits<9> imm;
    let Inst{15-0} = {0b10110000, subtracts, imm{8-2}};
  }
}
defm ADD : NarrowSums<0>;
defm SUB : NarrowSums<1>;

def nADDslot : Narrow<ADDri, "lsi", Never, 8, 4> {
  bits<10> imm;
  let Inst{15-0} = {0b10101, Rd{2-0}, imm{9-2}};
}
def nADDpc : Narrow<ADDri, "lci", Never, 8, 4> {
  bits<10> imm;
  let Inst{15-0} = {0b10100, Rd{2-0}, imm{9-2}};
}
let IsRead = 0 in
def nADDtoSP : Narrow<ADDrr, ".s=", Never> {
  let Inst{15-0} = {0b01000100, Rd{3}, 0b1101, Rd{2-0}};
}
def nADDany : InPlace<ADDrr, ".=", Never> {
  let Inst{15-0} = {0b01000100, Rd{3}, Rm, Rd{2-0}};
}
def nNEG : Narrow<RSBri, "lli", OutsideIT> {
  let Inst{15-0} = {0b0100001001, Rn{2-0}, Rd{2-0}};
}

class NarrowCopy<ARMInst arm> : Narrow<arm, "", Never> {
  let Inst{15-0} = {0b01000110, Rd{3}, Rm, Rd{2-0}};
}
def nMOVr : NarrowCopy<MOVr>;
def nMOVCCr : NarrowCopy<MOVCCr>;

class NarrowByte<ARMInst arm, string shape> : Narrow<arm, shape, OutsideIT, 8> {
  bits<8> imm;
  let Inst{15-0} = {0b00100, Rd{2-0}, imm};
}
def nMOVi : NarrowByte<MOVi, "li">;
def nMOVCCi : NarrowByte<MOVCCi, "l.i">;
let Rank = 5 in
def nMOVCCS : Narrow<MOVCCr, "l.l", OutsideIT> {
  let Inst{15-0} = {0b0000000000, Rm{2-0}, Rd{2-0}};
}

class NarrowUnary<ARMInst arm, bits<10> opcode, Setting setting = AsGiven>
    : Narrow<arm, "ll", setting> {
  let Inst{15-0} = {opcode, Rm{2-0}, Rd{2-0}};
}
def nMVNr : NarrowUnary<MVNr, 0b0100001111, OutsideIT>;
def nSXTH : NarrowUnary<SXTH, 0b1011001000>;
def nSXTB : NarrowUnary<SXTB, 0b1011001001>;
def nUXTH : NarrowUnary<UXTH, 0b1011001010>;
def nREV : NarrowUnary<REV, 0b1011101000>;

def nCMPri : Narrow<CMPri, "li", AsGiven, 8> {
  bits<8> imm;
  let Inst{15-0} = {0b00101, Rn{2-0}, imm};
}
def nTSTrr : Narrow<TSTrr, "ll"> {
  let Inst{15-0} = {0b0100001000, Rm{2-0}, Rn{2-0}};
}
def nCMPrr : Narrow<CMPrr, "ll"> {
  let Inst{15-0} = {0b0100001010, Rm{2-0}, Rn{2-0}};
}
let Rank = 5 in
def nCMPany : Narrow<CMPrr, ""> {
  let Inst{15-0} = {0b01000101, Rn{3}, Rm, Rn{2-0}};
}

// Multiplies, divides and bit operations.

class WideProduct<ARMInst arm, bits<4> opcode, bits<4> low, bit accumulates>
    : Wide<arm> {
  bits<4> Ra;
  let Inst{31-16} = {0b11111011, opcode, Rn};
  let Inst{15-12} = !if(accumulates, Ra, {0b1111});
  let Inst{11-0} = {Rd, low, Rm};
}
def wMUL : WideProduct<MUL, 0b0000, 0b0000, 0>;
def wMLA : WideProduct<MLA, 0b0000, 0b0000, 1>;
def wMLS : WideProduct<MLS, 0b0000, 0b0001, 1>;
def wSMMUL : WideProduct<SMMUL, 0b0101, 0b0000, 0>;
def wSMULL : WideProduct<SMULL, 0b1000, 0b0000, 1>;
def wUMULL : WideProduct<UMULL, 0b1010, 0b0000, 1>;
let Needs = [HasThumbDivide] in {
def wSDIV : WideProduct<SDIV, 0b1001, 0b1111, 0>;
def wUDIV : WideProduct<UDIV, 0b1011, 0b1111, 0>;
}

// An extension has no first source, and the others name theirs twice.
class WideBits<ARMInst arm, bits<4> opcode, bits<2> low, bit marked>
    : Wide<arm, marked> {
  let Inst{31-20} = {0b11111010, opcode};
  let Inst{19-16} = !if(opcode{3}, Rm, {0b1111});
  let Inst{15-0} = {0b1111, Rd, 0b10, low, Rm};
}
def wCLZ : WideBits<CLZ, 0b1011, 0b00, 0>;
def wRBIT : WideBits<RBIT, 0b1001, 0b10, 0>;
def wREV : WideBits<REV, 0b1001, 0b00, 1>;
def wSXTH : WideBits<SXTH, 0b0000, 0b00, 1>;
def wUXTH : WideBits<UXTH, 0b0001, 0b00, 1>;
def wSXTB : WideBits<SXTB, 0b0100, 0b00, 1>;

// Loads and stores. Size is the logarithm of the bytes.

class WideAccess<ARMInst arm, bit signed, bits<2> size, bit marked>
    : Wide<arm, marked> {
  let Inst{31-24} = {0b1111100, signed};
  let Inst{22-12} = {size, arm.mayLoad, Rn, Rt};
}

class Stepping<ARMInst arm, bit signed, bits<2> size, bit pre>
    : WideAccess<arm, signed, size, 0> {
  bits<13> imm;
  let Inst{11-0} = {1, pre, imm{12}, 1, imm{7-0}};
  let Mode = AddrImm8;
}

multiclass ThumbAccesses<bit signed, bits<2> size, bits<3> index_opcode,
                         bits<5> offset_opcode = 0> {
  defvar by_offset = !cast<ARMInst>(NAME#"i");
  defvar by_index = !cast<ARMInst>(NAME#"r");
  defvar is_shifted = !eq(by_offset.Mode, AddrImm12);
  // An offset that is subtracted has eight bits, and a form of its own.
  def w#NAME#i : WideAccess<by_offset, signed, size, 1> {
    bits<13> imm;
    let Inst{23} = 1;
    let Inst{11-0} = imm{11-0};
    let Shape = "..i";
    let Bits = 12;
  }
  let Rank = 9, Shape = "..-" in
  def w#NAME#below : WideAccess<by_offset, signed, size, 0> {
    bits<13> imm;
    let Inst{11-0} = {0b1100, imm{7-0}};
  }
  def w#NAME#r : WideAccess<by_index, signed, size, 1> {
    bits<2> by;
    let Inst{5-4} = !if(is_shifted, by, {0b00});
    let Inst{3-0} = Rm;
  }
  def w#NAME#_PRE : Stepping<!cast<ARMInst>(NAME#"_PRE"), signed, size, 1>;
  def w#NAME#_POST : Stepping<!cast<ARMInst>(NAME#"_POST"), signed, size, 0>;

  def n#NAME#r : Narrow<by_index, !if(is_shifted, "llli", "lll")> {
    let Inst{15-0} = {0b0101, index_opcode, Rm{2-0}, Rn{2-0}, Rt{2-0}};
  }
  if !not(signed) then
    def n#NAME#i : Narrow<by_offset, "lli", AsGiven, 5, !shl(1, size)> {
      bits<13> imm;
      let Inst{15-11} = offset_opcode;
      let Inst{10-6} = !cond(!eq(size, 0) : imm{4-0}, !eq(size, 1) : imm{5-1},
                             true : imm{6-2});
      let Inst{5-0} = {Rn{2-0}, Rt{2-0}};
    }
  if !eq(size, 2) then
    def n#NAME#slot : Narrow<by_offset, "lsi", AsGiven, 8, 4> {
      bits<13> imm;
      let Inst{15-0} = {0b1001, by_offset.mayLoad, Rt{2-0}, imm{9-2}};
    }
}

defm STR : ThumbAccesses<0, 2, 0b000, 0b01100>;
defm STRH : ThumbAccesses<0, 1, 0b001, 0b10000>;
defm STRB : ThumbAccesses<0, 0, 0b010, 0b01110>;
defm LDRSB : ThumbAccesses<1, 0, 0b011>;
defm LDR : ThumbAccesses<0, 2, 0b100, 0b01101>;
defm LDRH : ThumbAccesses<0, 1, 0b101, 0b10001>;
defm LDRB : ThumbAccesses<0, 0, 0b110, 0b01111>;
defm LDRSH : ThumbAccesses<1, 1, 0b111>;

let Rn = 15 in
def wLDRlit : WideAccess<LDRlit, 0, 2, 1> {
  bits<13> imm;
  let Inst{23} = imm{12};
  let Inst{11-0} = imm{11-0};
  let Mode = AddrImm12;
}
// The assembler widens this if the label is too far.
let Rank = 10, IsRead = 0 in
def nLDRlit : Narrow<LDRlit, "l"> {
  bits<13> imm;
  let Inst{15-0} = {0b01001, Rt{2-0}, imm{9-2}};
}
def nLDRpc : Narrow<LDRi, "lci", AsGiven, 8, 4> {
  bits<13> imm;
  let Inst{15-0} = {0b01001, Rt{2-0}, imm{9-2}};
}

multiclass ThumbList<bit load> {
  def w#NAME : Wide<!cast<ARMInst>(NAME), 1> {
    bits<16> regs;
    let Inst{31-16} = !if(load, 0xe8bd, 0xe92d);
    let Inst{15-0} = regs;
  }
  def n#NAME : Narrow<!cast<ARMInst>(NAME), !if(load, "..p", "..r")> {
    bits<16> regs;
    let Inst{15-9} = {0b1011, load, 0b10};
    let Inst{8} = !if(load, regs{15}, regs{14});
    let Inst{7-0} = regs{7-0};
  }
}
defm PUSH : ThumbList<0>;
defm POP : ThumbList<1>;
defm POP_RET : ThumbList<1>;

let Set = [HasBaseline] in {
def wLDREXW : Wide<LDREXW> { let Inst = {0b111010000101, Rn, Rt, 0b111100000000}; }
def wSTREXW : Wide<STREXW> {
  let Inst = {0b111010000100, Rn, Rt, Rd, 0b00000000};
}

multiclass ThumbExclusive<bits<2> size> {
  def wLDREX#NAME : Wide<!cast<ARMInst>("LDREX"#NAME)> {
    let Inst{31-12} = {0b111010001101, Rn, Rt};
    let Inst{11-8} = !if(size{1}, {Rt{3-1}, 1}, {0b1111});
    let Inst{7-0} = {0b01, size, 0b1111};
  }
  def wSTREX#NAME : Wide<!cast<ARMInst>("STREX"#NAME)> {
    let Inst{31-12} = {0b111010001100, Rn, Rt};
    let Inst{11-8} = !if(size{1}, {Rt{3-1}, 1}, {0b1111});
    let Inst{7-0} = {0b01, size, Rd};
  }
}
defm B : ThumbExclusive<0b00>;
defm H : ThumbExclusive<0b01>;
defm D : ThumbExclusive<0b11>;
}

let Set = []<Extension> in
def wDMB : Wide<DMB> { let Inst = 0xf3bf8f5b; }

// Control flow. A fixup writes each target, and the assembler widens a narrow
// branch that does not reach.

class Jump<ARMInst arm, int bytes, bits<32> opcode, bit marked = 0>
    : Twin<arm, bytes,
           !if(marked, !subst("\t", ".w\t", arm.AsmString), arm.AsmString)> {
  bits<24> target;
  let Inst{31-11} = !if(!eq(bytes, 2), opcode{31-11},
                        {opcode{31-27}, target{23}, target{20-11}, opcode{15-14}, target{22},
                         opcode{12}, target{21}});
  let Inst{10-0} = target{10-0};
}
let IsRead = 1 in
def nB : Jump<B, 2, 0xe000>;
let Set = [HasBaseline] in {
def wB : Jump<B, 4, 0xf0009000, 1>;
def wTAIL_B : Jump<TAIL_B, 4, 0xf0009000, 1>;
}
let Set = []<Extension> in
def wBL : Jump<BL, 4, 0xf000d000>;
def nBcc : Jump<Bcc, 2, 0xd000> {
  bits<4> p;
  let Inst{11-8} = p;
}
def wBcc : Jump<Bcc, 4, 0xf0008000, 1> {
  bits<4> p;
  let Inst{26-22} = {target{19}, p};
  let Inst{13} = target{17};
  let Inst{11} = target{18};
}
// Inside an IT block, where a branch reaches as far as one without a condition.
let Rank = 10 in
def wBfar : Jump<Bcc, 4, 0xf0009000, 1>;
let Rank = 11 in
def nBfar : Jump<Bcc, 2, 0xe000>;

class Through<ARMInst arm, bits<9> opcode, bits<3> low = 0,
              string text = arm.AsmString>
    : Narrow<arm, "", AsGiven, 0, 1, text> {
  let Inst{15-0} = {opcode, Rm, low};
}
def nBLX : Through<BLX, 0b010001111>;
def nTAIL_BX : Through<TAIL_BX, 0b010001110>;
// The address of a block does not name its instruction set.
def nBX : Through<BX, 0b010001101, 0b111, "mov\tpc, $Rm">;

class Bare<ARMInst arm, bits<16> opcode, string text = arm.AsmString>
    : Narrow<arm, "", AsGiven, 0, 1, text> {
  let Inst{15-0} = opcode;
}
def nBX_RET : Bare<BX_RET, 0x4770>;
def nUDF : Bare<UDF, 0xdefe, "udf\t#254">;
def nBKPT : Bare<BKPT, 0xbe00>;
def nNOP : Bare<NOP, 0xbf00>;

// What A32 does not have.

class ThumbOnly<int bytes, dag inputs, string text>
    : ARMInst<(outs), inputs, text, []> {
  field bits<32> Inst = 0;
  let Size = bytes;
  let TSFlags{3} = 1;
  let Needs = [HasThumb2];
}

// The first condition, above the mask of those that follow.
def it_state : Operand<i32> { let PrintMethod = "printITState"; }
class IfThen : ThumbOnly<2, (ins it_state:$state), "i$state"> {
  let isCodeGenOnly = 1;
  bits<8> state;
  let Inst{15-0} = {0b10111111, state};
  let hasSideEffects = 1;
}
let IsRead = 1 in
def IT : IfThen;
// It may stand between two terminators.
let isTerminator = 1 in
def IT_LAST : IfThen;

class ZeroBranch<bit nonzero, string mnemonic>
    : ThumbOnly<2, (ins jump_target:$target, LowGPR:$Rn), mnemonic#"\t$Rn, $target"> {
  bits<6> target;
  bits<4> Rn;
  let Inst{15-0} = {0b1011, nonzero, 0, target{5}, 1, target{4-0}, Rn{2-0}};
  let isBranch = 1;
  let isTerminator = 1;
  let Needs = [HasBaseline];
}
def CBZ : ZeroBranch<0, "cbz">;
def CBNZ : ZeroBranch<1, "cbnz">;

// A BR_JT whose entries have this many bytes. A block that does not come later, or any
// block if some are $far, is reached through a branch behind the table.
let isBranch = 1, isTerminator = 1, isBarrier = 1, isIndirectBranch = 1 in
def BR_TABLE : Pseudo<(outs), (ins GPR:$index, i32imm:$table, i32imm:$bytes,
                                   i32imm:$far)>;

// Returns from an exception. In A32 it is an ordinary subtraction.
let Needs = [HasThumb2, HasA32] in
def SUBS_PC : ThumbOnly<4, (ins uimm8:$imm, pred:$p), "subs${p}\tpc, lr, $imm"> {
  bits<8> imm;
  let Inst = {0b111100111101111010001111, imm};
}

class TableBranch<bit halves, string text> : ThumbOnly<4, (ins GPR:$Rn, GPR:$Rm), text> {
  bits<4> Rn;
  bits<4> Rm;
  let Inst = {0b111010001101, Rn, 0b11110000000, halves, Rm};
}
def TBB : TableBranch<0, "tbb\t[$Rn, $Rm]">;
def TBH : TableBranch<1, "tbh\t[$Rn, $Rm, lsl #1]">;

// Branches over the next instruction unless the condition holds, in place of an IT.
let Size = 2, hasSideEffects = 1 in {
def SKIP : Pseudo<(outs), (ins i32imm:$code)>;
let isTerminator = 1 in
def SKIP_LAST : Pseudo<(outs), (ins i32imm:$code)>;
}
