// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The signal-processing instructions, and the accesses that acquire and release.
// No pattern chooses them.

multiclass ThreeRegisters<bits<8> opcode, bits<8> low, bits<4> thumb, bits<4> thumb_low,
                          string operands = "$Rd, $Rn, $Rm", bit has_first = 1> {
  defvar inputs = !if(has_first, (ins GPR:$Rn, GPR:$Rm), (ins GPR:$Rm));
  def "" : Plain<(outs GPR:$Rd), inputs, !tolower(NAME), operands> {
    let Inst{27-0} = {opcode, Rn, Rd, low, Rm};
    let Inst{19-16} = !if(has_first, Rn, {0b1111});
    // Sums that wrap set the GE flags, and sel reads them.
    let hasSideEffects = !or(!eq(opcode, 0x61), !eq(opcode, 0x65), !eq(NAME, "SEL"));
    let Needs = [!if(!lt(!cast<int>(opcode), 0x60), HasV5TE, HasV6), HasDSP];
  }
  def w#NAME : Wide<!cast<ARMInst>(NAME)> {
    let Inst = {0b11111010, thumb, Rn, 0b1111, Rd, thumb_low, Rm};
    let Inst{19-16} = !if(has_first, Rn, {0b1111});
  }
}

// `kind` is 1 to wrap, 2 to saturate and 3 to halve.
multiclass Parallel<bit u, bits<2> kind> {
  defvar opcode = {0b01100, u, kind};
  defvar low = !add(!mul(u, 4), !sub(kind, 1));
  defm ADD16 : ThreeRegisters<opcode, 0xf1, 0b1001, low>;
  defm ASX : ThreeRegisters<opcode, 0xf3, 0b1010, low>;
  defm SAX : ThreeRegisters<opcode, 0xf5, 0b1110, low>;
  defm SUB16 : ThreeRegisters<opcode, 0xf7, 0b1101, low>;
  defm ADD8 : ThreeRegisters<opcode, 0xf9, 0b1000, low>;
  defm SUB8 : ThreeRegisters<opcode, 0xff, 0b1100, low>;
}
defm S : Parallel<0, 1>;
defm Q : Parallel<0, 2>;
defm SH : Parallel<0, 3>;
defm U : Parallel<1, 1>;
defm UQ : Parallel<1, 2>;
defm UH : Parallel<1, 3>;

defm SEL : ThreeRegisters<0x68, 0xfb, 0b1010, 0b1000>;
defm QADD : ThreeRegisters<0x10, 0x05, 0b1000, 0b1000, "$Rd, $Rm, $Rn">;
defm QSUB : ThreeRegisters<0x12, 0x05, 0b1000, 0b1010, "$Rd, $Rm, $Rn">;
defm QDADD : ThreeRegisters<0x14, 0x05, 0b1000, 0b1001, "$Rd, $Rm, $Rn">;
defm QDSUB : ThreeRegisters<0x16, 0x05, 0b1000, 0b1011, "$Rd, $Rm, $Rn">;

multiclass Extending<bit u> {
  defm XTAB16 : ThreeRegisters<{0b01101, u, 0b00}, 0x07, {0b001, u}, 0b1000>;
  defm XTAB : ThreeRegisters<{0b01101, u, 0b10}, 0x07, {0b010, u}, 0b1000>;
  defm XTAH : ThreeRegisters<{0b01101, u, 0b11}, 0x07, {0b000, u}, 0b1000>;
  defm XTB16 : ThreeRegisters<{0b01101, u, 0b00}, 0x07, {0b001, u}, 0b1000, "$Rd, $Rm", 0>;
}
defm S : Extending<0>;
defm U : Extending<1>;

foreach u = [0, 1] in {
  defvar name = !if(u, "USAT16", "SSAT16");
  def name : Plain<(outs GPR:$Rd), (ins !if(u, uimm4, half_count):$imm, GPR:$Rn), !tolower(name),
                   "$Rd, $imm, $Rn"> {
    let Inst{27-0} = {0b01101, !ne(u, 0), 0b10, imm{3-0}, Rd, 0b11110011, Rn};
    let Needs = [HasV6, HasDSP];
  }
  def w#name : PlainWide<!cast<ARMInst>(name)> {
    let Inst = {0b11110011, !ne(u, 0), 0b010, Rn, 0b0000, Rd, 0b0000, imm{3-0}};
  }
}

multiclass Packing<bit swaps, string shift> {
  def "" : Plain<(outs GPR:$Rd), (ins GPR:$Rn, GPR:$Rm, !if(swaps, shift_amount, uimm5):$lsb), !tolower(NAME),
                 "$Rd, $Rn, $Rm, " # shift # " $lsb"> {
    let Inst{27-0} = {0b01101000, Rn, Rd, lsb, swaps, 0b01, Rm};
    let Needs = [HasV6, HasDSP];
  }
  def w#NAME : PlainWide<!cast<ARMInst>(NAME)> {
    let Inst = {0b111010101100, Rn, 0, lsb{4-2}, Rd, lsb{1-0}, swaps, 0, Rm};
  }
}
defm PKHBT : Packing<0, "lsl">;
defm PKHTB : Packing<1, "asr">;

class SignalProduct<bits<8> opcode, bits<4> low, dag results, dag inputs, string name,
                    string operands>
    : Multiply<opcode, low, results, inputs, !tolower(name), operands, []> {
  let Needs = [!if(!lt(!cast<int>(opcode), 0x60), HasV5TE, HasV6), HasDSP];
}
multiclass Products<bits<8> opcode, bits<4> low, bits<4> thumb, bits<4> thumb_low,
                    bits<4> unused = 15> {
  def "" : SignalProduct<opcode, low, (outs GPR:$Rd), (ins), NAME, "$Rd, $Rn, $Rm"> {
    let Ra = unused;
  }
  def w#NAME : WideProduct<!cast<ARMInst>(NAME), thumb, thumb_low, 0>;
}
multiclass Sums<bits<8> opcode, bits<4> low, bits<4> thumb, bits<4> thumb_low> {
  def "" : SignalProduct<opcode, low, (outs GPR:$Rd), (ins GPR:$Ra), NAME,
                         "$Rd, $Rn, $Rm, $Ra">;
  def w#NAME : WideProduct<!cast<ARMInst>(NAME), thumb, thumb_low, 1>;
}
multiclass LongSums<bits<4> low, bits<4> thumb, bits<4> thumb_low, bits<8> opcode = 0x74> {
  let Constraints = "$low = $Ra,$high = $Rd" in
  def "" : SignalProduct<opcode, low, (outs GPR:$Ra, GPR:$Rd), (ins GPR:$low, GPR:$high), NAME,
                         "$Ra, $Rd, $Rn, $Rm">;
  def w#NAME : WideProduct<!cast<ARMInst>(NAME), thumb, thumb_low, 1>;
}

foreach m = [0, 1] in {
  defvar y = !if(m, "T", "B");
  defvar x = !if(m, "X", "");
  defvar bit_m = !ne(m, 0);
  foreach n = [0, 1] in {
    defvar halves = !if(n, "T", "B") # y;
    defvar bit_n = !ne(n, 0);
    defm SMUL#halves : Products<0x16, {1, bit_m, bit_n, 0}, 0b0001, {0b00, bit_n, bit_m}, 0>;
    defm SMLA#halves : Sums<0x10, {1, bit_m, bit_n, 0}, 0b0001, {0b00, bit_n, bit_m}>;
    defm SMLAL#halves : LongSums<{1, bit_m, bit_n, 0}, 0b1100, {0b10, bit_n, bit_m}, 0x14>;
  }
  defm SMULW#y : Products<0x12, {1, bit_m, 0b10}, 0b0011, m, 0>;
  defm SMLAW#y : Sums<0x12, {1, bit_m, 0b00}, 0b0011, m>;
  defm SMUAD#x : Products<0x70, {0b00, bit_m, 1}, 0b0010, m>;
  defm SMLAD#x : Sums<0x70, {0b00, bit_m, 1}, 0b0010, m>;
  defm SMUSD#x : Products<0x70, {0b01, bit_m, 1}, 0b0100, m>;
  defm SMLSD#x : Sums<0x70, {0b01, bit_m, 1}, 0b0100, m>;
  defm SMLALD#x : LongSums<{0b00, bit_m, 1}, 0b1100, {0b110, bit_m}>;
  defm SMLSLD#x : LongSums<{0b01, bit_m, 1}, 0b1101, {0b110, bit_m}>;
}
defm SMMLA : Sums<0x75, 0b0001, 0b0101, 0>;
defm SMMLAR : Sums<0x75, 0b0011, 0b0101, 1>;
defm SMMLS : Sums<0x75, 0b1101, 0b0110, 0>;
defm SMMLSR : Sums<0x75, 0b1111, 0b0110, 1>;
defm SMMULR : Products<0x75, 0b0011, 0b0101, 1>;
defm USAD8 : Products<0x78, 0b0001, 0b0111, 0>;
defm USADA8 : Sums<0x78, 0b0001, 0b0111, 0>;

multiclass Ordered<bit load, bit exclusive, bits<2> size, bits<2> thumb_size> {
  defvar reports = !and(exclusive, !not(load));
  def "" : Plain<!cond(load : (outs GPR:$Rt), reports : (outs GPR:$Rd), true : (outs)),
                 !if(load, (ins GPR:$Rn), (ins GPR:$Rt, GPR:$Rn)), !tolower(NAME),
                 !if(reports, "$Rd, ", "") # "$Rt, [$Rn]"> {
    let Constraints = !if(reports, "@earlyclobber $Rd", "");
    let Needs = [HasAcquire];
    let mayLoad = load;
    let mayStore = !not(load);
    let Inst{27-16} = {0b00011, size, load, Rn};
    let Inst{15-12} = !cond(load : Rt, reports : Rd, true : {0b1111});
    let Inst{11-4} = {0b11, exclusive, 0b01001};
    let Inst{3-0} = !if(load, {0b1111}, Rt);
  }
  def w#NAME : Wide<!cast<ARMInst>(NAME)> {
    let Inst{31-4} = {0b11101000110, load, Rn, Rt, 0b11111, exclusive, thumb_size};
    let Inst{3-0} = !if(reports, Rd, {0b1111});
    let Set = []<Extension>;
  }
}
foreach load = [0, 1] in foreach exclusive = [0, 1] in {
  defvar name = !if(load, "LDA", "STL") # !if(exclusive, "EX", "");
  defm name : Ordered<load, exclusive, 0b00, 0b10>;
  defm name#B : Ordered<load, exclusive, 0b10, 0b00>;
  defm name#H : Ordered<load, exclusive, 0b11, 0b01>;
}

foreach load = [0, 1] in {
  defvar name = !if(load, "LDAEXD", "STLEXD");
  def name : Plain<!if(load, (outs GPRPair:$Rt), (outs GPR:$Rd)),
                   !if(load, (ins GPR:$Rn), (ins GPRPair:$Rt, GPR:$Rn)), !tolower(name),
                   !if(load, "", "$Rd, ") # "$Rt, [$Rn]"> {
    let Constraints = !if(load, "", "@earlyclobber $Rd");
    let Needs = [HasAcquire, HasA32];
    let mayLoad = load;
    let mayStore = !not(load);
    let Inst{27-16} = {0b0001101, !ne(load, 0), Rn};
    let Inst{15-0} = !if(load, {Rt, 0b111010011111}, {Rd, 0b11101001, Rt});
  }
  def w#name : Wide<!cast<ARMInst>(name)> {
    let Inst{31-4} = {0b11101000110, !ne(load, 0), Rn, Rt, Rt{3-1}, 0b11111};
    let Inst{3-0} = !if(load, {0b1111}, Rd);
  }
}
