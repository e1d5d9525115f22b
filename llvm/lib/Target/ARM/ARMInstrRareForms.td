// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The addresses and shifted operands that only people write.

// Whether an index is added.
def sign : Operand<i32> { let PrintMethod = "printSign"; }

// An amount above two bits of kind, or nothing. Saturation has only lsl and asr.
foreach name = ["any_shift", "signed_shift"] in
def name : Operand<i32> { let PrintMethod = "printOptionalShift"; }

// 8, 16 or 24 bits.
def rotation : Operand<i32>;

// `how` is 0 for an offset, 1 to write the address back, and 2 to do so afterwards.
class Indexed<int how, string index> {
  bit Pre = !ne(how, 2);
  bit Back = !eq(how, 1);
  string Text = !if(Pre, "[$Rn, " # index # "]", "[$Rn], " # index) # !if(Back, "!", "");
}

class AnyIndex<bit load, bit byte, bits<2> narrow, string mnemonic, int how,
               dag data = (ins GPR:$Rt),
               bit is_narrow = !ne(!cast<int>(narrow), 0)>
    : Plain<(outs),
        !con(data, (ins GPR:$Rn, sign:$add, GPR:$Rm), !if(is_narrow, (ins), (ins any_shift:$imm))),
            mnemonic, !if(!eq(!size(data), 2), "$Rt, $Rt2, ", "$Rt, ") #
                Indexed<how, !if(is_narrow, "$add$Rm", "$add$Rm$imm")>.Text> {
  bits<1> add;
  let Inst{27-12} = {0, !not(is_narrow), !not(is_narrow), Indexed<how, "">.Pre, add, byte,
                     Indexed<how, "">.Back, load, Rn, Rt};
  let Inst{11-0} = !if(is_narrow, {0b00001, narrow, 1, Rm}, {imm{6-0}, 0, Rm});
}

foreach how = 0...2 in {
  def LDRany#how : AnyIndex<1, 0, 0b00, "ldr", how>;
  def LDRBany#how : AnyIndex<1, 1, 0b00, "ldrb", how>;
  def LDRHany#how : AnyIndex<1, 0, 0b01, "ldrh", how>;
  def LDRSBany#how : AnyIndex<1, 0, 0b10, "ldrsb", how>;
  def LDRSHany#how : AnyIndex<1, 0, 0b11, "ldrsh", how>;
  def LDRDany#how : AnyIndex<0, 0, 0b10, "ldrd", how, (ins GPR:$Rt, GPR:$Rt2)>;
  def STRany#how : AnyIndex<0, 0, 0b00, "str", how>;
  def STRBany#how : AnyIndex<0, 1, 0b00, "strb", how>;
  def STRHany#how : AnyIndex<0, 0, 0b01, "strh", how>;
  def STRDany#how : AnyIndex<0, 0, 0b11, "strd", how, (ins GPR:$Rt, GPR:$Rt2)>;

  foreach load = [0, 1] in
  foreach long = [0, 1] in
  def !if(load, "LDC", "STC") # !if(long, "L", "") # how
      : Plain<(outs), (ins Coprocessor:$which, CoprocessorRegister:$Rd, GPR:$Rn, step:$imm),
              !if(load, "ldc", "stc") # !if(long, "l", ""), "$which, $Rd, " #
              Indexed<how, "$imm">.Text> {
    let Inst{27-0} = {0b110, Indexed<how, "">.Pre, imm{12}, !ne(long, 0), !ne(how, 0), !ne(load, 0),
                      Rn, Rd, which{3-0}, imm{9-2}};
    let Mode = AddrVFP;
  }
}

// Thumb shifts the index of any access.
multiclass Scaled<bit load, bit signed, bit half> {
  let OnlyThumb = 1 in
  def scaled
      : Plain<(outs), (ins GPR:$Rt, GPR:$Rn, GPR:$Rm, index_shift:$by), !tolower(NAME),
              "$Rt, [$Rn, $Rm$by]">;
  def w#NAME#scaled : Wide<!cast<ARMInst>(NAME#"scaled"), 1> {
    bits<2> by;
    let Inst = {0b1111100, signed, 0b00, half, load, Rn, Rt, 0b000000, by, Rm};
  }
}

defm LDRH : Scaled<1, 0, 1>;
defm STRH : Scaled<0, 0, 1>;
defm LDRSB : Scaled<1, 1, 0>;
defm LDRSH : Scaled<1, 1, 1>;

// `^` takes the registers of user mode, or with pc returns from an exception.
foreach load = [0, 1] in
foreach before = [0, 1] in
foreach up = [0, 1] in
foreach back = [0, 1] in {
  defvar order = !if(up, !if(before, "ib", "ia"), !if(before, "db", "da"));
  defvar suffix = !toupper(order) # !if(back, "_BACK", "");
  defvar mode = {!ne(before, 0), !ne(up, 0)};
  foreach user = !if(!eq(before, up), [0, 1], [1]) in
  // With another mode's registers, there is no telling which base to write back.
  if !or(load, !not(back), !not(user)) then
  def !if(load, "LDM", "STM") # suffix # !if(user, "_USER", "")
      : Conditional<(outs), (ins GPR:$Rn), !if(load, "ldm", "stm") # !subst("ia", "", order),
                    !if(back, "$Rn!", "$Rn") # ", $regs" # !if(user, "^", ""), [], "",
                    (ins core_list:$regs, variable_ops)> {
    bits<4> Rn;
    bits<16> regs;
    let Inst{27-0} = {0b100, mode, !ne(user, 0), !ne(back, 0), !ne(load, 0), Rn, regs};
  }

  def !if(load, "RFE", "SRS") # suffix
      : Fixed<(outs), !if(load, (ins GPR:$Rn), (ins uimm5:$imm)),
              !if(load, "rfe" # order # "\t$Rn", "srs" # order # "\tsp") # !if(back, "!", "") #
              !if(load, "", ", $imm")> {
    bits<4> Rn;
    bits<5> imm;
    let Inst{31-20} = {0b1111100, mode, !not(load), !ne(back, 0), !ne(load, 0)};
    let Inst{19-0} = !if(load, {Rn, 0b0000101000000000}, {0b110100000101000, imm});
  }
}

def TSTrsr : Comparison<0b1000, "tst", Op2rsr>;
def TEQrsr : Comparison<0b1001, "teq", Op2rsr>;
def CMPrsr : Comparison<0b1010, "cmp", Op2rsr>;
def CMNrsr : Comparison<0b1011, "cmn", Op2rsr>;
def MVNsr : Unary<0b1111, "mvn", Op2rsr>;

multiclass ShiftedSaturation<bit u> {
  def shifted : Plain<(outs GPR:$Rd), (ins !if(u, uimm5, count):$lsb, GPR:$Rn, signed_shift:$imm),
                      !tolower(NAME), "$Rd, $lsb, $Rn$imm"> {
    let Inst{27-0} = {0b01101, u, 1, lsb, Rd, imm{6-1}, 0b01, Rn};
  }
  def w#NAME#shifted : PlainWide<!cast<ARMInst>(NAME#"shifted")> {
    let Inst = {0b11110011, u, 0, imm{1}, 0, Rn, 0, imm{6-4}, Rd, imm{3-2}, 0, lsb};
  }
}

defm SSAT : ShiftedSaturation<0>;
defm USAT : ShiftedSaturation<1>;

multiclass Rotated<bit u, bits<2> size, bits<2> thumb, string suffix> {
  foreach adds = [0, 1] in {
    defvar name = !if(u, "UXT", "SXT") # !if(adds, "A", "") # suffix;
    def "_" # name
        : Plain<(outs GPR:$Rd), !con(!if(adds, (ins GPR:$Rn), (ins)), (ins GPR:$Rm, rotation:$imm)),
                           !tolower(name), !if(adds, "$Rd, $Rn", "$Rd") # ", $Rm, ror $imm"> {
      let Inst{27-0} = {0b01101, u, size, Rn, Rd, imm{4-3}, 0b000111, Rm};
      let Inst{19-16} = !if(adds, Rn, {0b1111});
    }
    def w#NAME#name : PlainWide<!cast<ARMInst>(NAME # "_" # name)> {
      let Inst = {0b111110100, thumb, u, Rn, 0b1111, Rd, 0b10, imm{4-3}, Rm};
      let Inst{19-16} = !if(adds, Rn, {0b1111});
    }
  }
}

foreach u = [0, 1] in {
  defm ROTATED : Rotated<u, 0b00, 0b01, "B16">;
  defm ROTATED : Rotated<u, 0b10, 0b10, "B">;
  defm ROTATED : Rotated<u, 0b11, 0b00, "H">;
}

def MSRi : Plain<(outs), (ins StatusFields:$which, mod_imm:$imm), "msr", "$which, $imm"> {
  let Inst{27-0} = {0b00110, which{4}, 0b10, which{3-0}, 0b1111, imm{11-0}};
}

def PLDr : Fixed<(outs), (ins GPR:$Rn, GPR:$Rm, index_shift:$by), "pld\t[$Rn, $Rm$by]"> {
  bits<4> Rn;
  bits<4> Rm;
  bits<5> by;
  let Inst = {0b111101111101, Rn, 0b1111, by, 0b000, Rm};
}

def wPLDr : Wide<PLDr> {
  bits<2> by;
  let Inst = {0b111110000001, Rn, 0b1111000000, by, Rm};
}
