// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hints, barriers, modes, status registers and coprocessors, each with its Thumb twin.

multiclass Hint<bits<8> number, string mnemonic, Extension need = HasHints> {
  def "" : Plain<(outs), (ins), mnemonic, ""> {
    let Inst{27-0} = {0b00110010000011110000, number};
    let Needs = [need];
  }
  if !not(number{4}) then
    def n#NAME : Bare<!cast<ARMInst>(NAME), {0b10111111, number{3-0}, 0b0000}>;
  def w#NAME : Wide<!cast<ARMInst>(NAME), 1> {
    let Inst = {0b111100111010111110000000, number};
  }
}
defm NOPcc : Hint<0, "nop">;
defm YIELD : Hint<1, "yield">;
defm WFE : Hint<2, "wfe">;
defm WFI : Hint<3, "wfi">;
defm SEV : Hint<4, "sev">;
defm SEVL : Hint<5, "sevl", HasV8>;
defm ESB : Hint<16, "esb", HasRAS>;
defm CSDB : Hint<20, "csdb">;
let Needs = [HasV83A] in
def TSB : Fixed<(outs), (ins), "tsb\tcsync"> { let Inst = 0xe320f012; }
def wTSB : Wide<TSB> { let Inst = 0xf3af8012; }

let Needs = [HasHints] in
def HINT : Plain<(outs), (ins uimm8:$imm), "hint", "$imm"> {
  let Inst{27-0} = {0b00110010000011110000, imm{7-0}};
}
def nHINT : Narrow<HINT, "i", AsGiven, 4> {
  bits<4> imm;
  let Inst{15-0} = {0b10111111, imm, 0b0000};
}
def wHINT : PlainWide<HINT, 1> { let Inst = {0b111100111010111110000000, imm{7-0}}; }
let Needs = [HasV7] in
def DBG : Plain<(outs), (ins uimm4:$imm), "dbg", "$imm"> {
  let Inst{27-0} = {0b001100100000111100001111, imm{3-0}};
}
def wDBG : PlainWide<DBG> { let Inst = {0b1111001110101111100000001111, imm{3-0}}; }

multiclass Ordering<bits<4> opcode, string mnemonic> {
  def "" : Fixed<(outs), (ins Barrier:$which), mnemonic # "\t$which"> {
    bits<4> which;
    let Inst = {0b111101010111111111110000, opcode, which};
    let hasSideEffects = 1;
    let mayLoad = 1;
    let mayStore = 1;
    let Needs = [HasBarriers];
  }
  let Set = []<Extension> in
  def w#NAME : PlainWide<!cast<ARMInst>(NAME)> {
    let Inst = {0b111100111011111110001111, opcode, which{3-0}};
  }
}
defm DSBi : Ordering<4, "dsb">;
defm DMBi : Ordering<5, "dmb">;
defm ISBi : Ordering<6, "isb">;
let hasSideEffects = 1, Needs = [HasExclusives] in
def CLREX : Fixed<(outs), (ins), "clrex"> { let Inst = 0xf57ff01f; }
let Set = [HasBaseline] in
def wCLREX : Wide<CLREX> { let Inst = 0xf3bf8f2f; }

multiclass Masking<bit disables> {
  def "" : Fixed<(outs), (ins Interrupts:$which), !tolower(NAME) # "\t$which"> {
    bits<3> which;
    let Inst = {0b1111000100001, disables, 0b000000000, which, 0b000000};
    let Needs = [HasV6];
  }
  def n#NAME : Narrow<!cast<ARMInst>(NAME), ""> {
    bits<3> which;
    let Inst{15-0} = {0b10110110011, disables, 0, which};
  }
  def w#NAME : PlainWide<!cast<ARMInst>(NAME), 1> {
    let Inst = {0b111100111010111110000, 1, disables, 0, which{2-0}, 0b00000};
    let Needs = [HasThumb2, HasA32];
  }
  def _MODE : Fixed<(outs), (ins Interrupts:$which, uimm5:$imm), !tolower(NAME) # "\t$which, $imm"> {
    bits<3> which;
    bits<5> imm;
    let Inst = {0b1111000100001, disables, 0b100000000, which, 0, imm};
    let Needs = [HasV6, HasA32];
  }
  def w#NAME#_MODE : PlainWide<!cast<ARMInst>(NAME # "_MODE")> {
    let Inst = {0b111100111010111110000, 1, disables, 1, which{2-0}, imm{4-0}};
  }
}
defm CPSIE : Masking<0>;
defm CPSID : Masking<1>;

let Needs = [HasV6, HasA32] in
def CPS : Fixed<(outs), (ins uimm5:$imm), "cps\t$imm"> {
  bits<5> imm;
  let Inst = {0b111100010000001000000000000, imm};
}
def wCPS : PlainWide<CPS> { let Inst = {0b111100111010111110000001000, imm{4-0}}; }

// Bit 4 of a status register is spsr, and the bits below choose its fields.
def MRS : Plain<(outs GPR:$Rd), (ins Status:$which), "mrs", "$Rd, $which"> {
  let Inst{27-0} = {0b00010, which{4}, 0b001111, Rd, 0b000000000000};
}
def MSR : Plain<(outs), (ins StatusFields:$which, GPR:$Rn), "msr", "$which, $Rn"> {
  let Inst{27-0} = {0b00010, which{4}, 0b10, which{3-0}, 0b111100000000, Rn};
}
def wMRS : PlainWide<MRS> {
  let Inst = {0b11110011111, which{4}, 0b11111000, Rd, 0b00000000};
}
def wMSR : PlainWide<MSR> {
  let Inst = {0b11110011100, which{4}, Rn, 0b1000, which{3-0}, 0b00000000};
}

// The special registers of a microcontroller.
let OnlyThumb = 1 in {
def MRS_M : Plain<(outs GPR:$Rd), (ins Special:$which), "mrs", "$Rd, $which">;
def MSR_M : Plain<(outs), (ins SpecialFields:$which, GPR:$Rn), "msr", "$which, $Rn">;
}
let Set = []<Extension> in {
def wMRS_M : PlainWide<MRS_M> { let Inst = {0b11110011111011111000, Rd, which}; }
// The two bits above the register's number choose the flags and the GE bits.
def wMSR_M : Wide<MSR_M> {
  bits<10> which;
  let Inst = {0b111100111000, Rn, 0b1000, which{9-8}, 0b00, which{7-0}};
}
}

// The registers of another mode. The number is R above SYSm.
let Needs = [HasVirtualization] in {
def MRS_BANKED : Plain<(outs GPR:$Rd), (ins Banked:$which), "mrs", "$Rd, $which"> {
  let Inst{27-0} = {0b00010, which{5}, 0b00, which{3-0}, Rd, 0b001, which{4}, 0b00000000};
}
def MSR_BANKED : Plain<(outs), (ins Banked:$which, GPR:$Rn), "msr", "$which, $Rn"> {
  let Inst{27-0} = {0b00010, which{5}, 0b10, which{3-0}, 0b1111001, which{4}, 0b0000, Rn};
}
}
def wMRS_BANKED : PlainWide<MRS_BANKED> {
  let Inst = {0b11110011111, which{5}, which{3-0}, 0b1000, Rd, 0b001, which{4}, 0b0000};
}
def wMSR_BANKED : PlainWide<MSR_BANKED> {
  let Inst = {0b11110011100, which{5}, Rn, 0b1000, which{3-0}, 0b001, which{4}, 0b0000};
}

multiclass Switch<Operand type, bit is_endian, list<Extension> needs> {
  def "" : Fixed<(outs), (ins type:$which), !tolower(NAME) # "\t$which"> {
    bits<1> which;
    let Inst = {0b11110001000, !not(is_endian), 0b000, is_endian, 0b000000, which, 0b000000000};
    let Needs = needs;
  }
  def n#NAME : Narrow<!cast<ARMInst>(NAME), ""> {
    bits<1> which;
    let Inst{15-0} = {0b101101100, is_endian, 0b01, which, 0b000};
  }
}
defm SETEND : Switch<Endianness, 1, [HasV6, HasA32]>;
defm SETPAN : Switch<uimm1, 0, [HasV81A]>;

foreach level = 1...3 in {
  let OnlyThumb = 1, Needs = [HasV8] in
  def DCPS#level : Plain<(outs), (ins), "dcps" # level, "">;
  def wDCPS#level : Wide<!cast<ARMInst>("DCPS" # level)> { let Inst = !add(0xf78f8000, level); }
}

// Coprocessors. Thumb has the same encodings. Each instruction has a second form, whose
// condition is all ones.
class ForCoprocessor<bit second, dag results, dag inputs, string stem, string ending,
                     string operands>
    : Fixed<results, !con(inputs, !if(second, (ins), (ins pred:$p))),
            stem # !if(second, "2" # ending, ending # "${p}") # "\t$which, " # operands>,
      Fields {
  bits<4> p;
  bits<4> Rd;
  bits<4> Rn;
  bits<4> Rm;
  bits<4> Rt;
  let Inst{31-28} = !if(second, {0b1111}, p);
  let Inst{11-8} = which{3-0};
  let hasSideEffects = 1;
  let Needs = !if(second, [HasV5T], []<Extension>);
}
defvar Coregister = CoprocessorRegister;
foreach second = [0, 1] in {
  defvar two = !if(second, "2", "");
  def CDP#two : ForCoprocessor<second, (outs),
                               (ins Coprocessor:$which, uimm4:$imm, Coregister:$Rd, Coregister:$Rn,
                                    Coregister:$Rm, uimm3:$lsb),
                               "cdp", "", "$imm, $Rd, $Rn, $Rm, $lsb"> {
    let Inst{27-12, 7-0} = {0b1110, imm{3-0}, Rn, Rd, lsb{2-0}, 0, Rm};
  }
  foreach reads = [0, 1] in {
    defvar core = !if(reads, (outs GPR:$Rt), (outs));
    def !if(reads, "MRC", "MCR") # two
        : ForCoprocessor<second, core,
                         !con((ins Coprocessor:$which, uimm3:$imm), !if(reads, (ins), (ins GPR:$Rt)),
                              (ins Coregister:$Rn, Coregister:$Rm, uimm3:$lsb)),
                         !if(reads, "mrc", "mcr"), "", "$imm, $Rt, $Rn, $Rm, $lsb"> {
      let Inst{27-12, 7-0} = {0b1110, imm{2-0}, !ne(reads, 0), Rn, Rt, lsb{2-0}, 1, Rm};
    }
    def !if(reads, "MRRC", "MCRR") # two
        : ForCoprocessor<second, !if(reads, (outs GPR:$Rt, GPR:$Rt2), (outs)),
                         !con((ins Coprocessor:$which, uimm4:$imm),
                              !if(reads, (ins), (ins GPR:$Rt, GPR:$Rt2)), (ins Coregister:$Rm)),
                         !if(reads, "mrrc", "mcrr"), "", "$imm, $Rt, $Rt2, $Rm"> {
      let Inst{27-12, 7-0} = {0b1100010, !ne(reads, 0), Rt2, Rt, imm{3-0}, Rm};
      let Needs = [!if(second, HasV6, HasV5TE)];
    }
    // The fourth way has no offset, but a byte for the coprocessor to read.
    foreach long = [0, 1] in foreach how = 0...3 in
    def !if(reads, "LDC", "STC") # two # !if(long, "L", "") # "_" # how
        : ForCoprocessor<second, (outs),
                         (ins Coprocessor:$which, Coregister:$Rd, GPR:$Rn,
                              !cond(!eq(how, 0) : offset, !eq(how, 3) : option, true : step):$imm),
                         !if(reads, "ldc", "stc"), !if(long, "l", ""),
                         "$Rd, " # ["[$Rn$imm]", "[$Rn, $imm]!", "[$Rn], $imm", "[$Rn], $imm"][how]> {
      let Inst{27-12} = {0b110, !lt(how, 2), !if(!eq(how, 3), 1, imm{12}), !ne(long, 0),
                         !or(!eq(how, 1), !eq(how, 2)), !ne(reads, 0), Rn, Rd};
      let Inst{7-0} = !if(!eq(how, 3), imm{7-0}, imm{9-2});
      let Mode = !if(!eq(how, 3), NoAddrMode, AddrVFP);
    }
  }
}

// The checksums have no condition either.
foreach castagnoli = [0, 1] in foreach size = 0...2 in {
  defvar name = "CRC32" # !if(castagnoli, "C", "") # !substr("BHW", size, 1);
  def name : Fixed<(outs GPR:$Rd), (ins GPR:$Rn, GPR:$Rm), !tolower(name) # "\t$Rd, $Rn, $Rm"> {
    bits<4> Rd;
    bits<4> Rn;
    bits<4> Rm;
    bits<2> Bytes = size;
    let Inst = {0b111000010, Bytes, 0, Rn, Rd, 0b00, !ne(castagnoli, 0), 0b00100, Rm};
    let Needs = [HasCRC];
  }
  def w#name : Wide<!cast<ARMInst>(name)> {
    bits<2> Bytes = size;
    let Inst = {0b11111010110, !ne(castagnoli, 0), Rn, 0b1111, Rd, 0b10, Bytes, Rm};
  }
}
