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
}

// Thumb shifts the index of any access.
multiclass Scaled<bit load, bit signed, bit half> {
  defvar address = (ins GPR:$Rn, GPR:$Rm, index_shift:$by);
  let OnlyThumb = 1, hasSideEffects = 0, mayLoad = load, mayStore = !not(load) in
  def scaled : Plain<!if(load, (outs GPR:$Rt), (outs)), !if(load, address, !con((ins GPR:$Rt), address)),
                     !tolower(NAME), "$Rt, [$Rn, $Rm$by]">;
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
    let mayLoad = load;
    let mayStore = !not(load);
    let variadicOpsAreDefs = load;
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
    let Needs = [HasV6, HasA32];
  }
  if !ne(before, up) then
  def w#!if(load, "RFE", "SRS") # suffix
      : PlainWide<!cast<ARMInst>(!if(load, "RFE", "SRS") # suffix)> {
    let Inst{31-20} = {0b1110100, !ne(up, 0), !ne(up, 0), 0, !ne(back, 0), !ne(load, 0)};
    let Inst{19-0} = !if(load, {Rn, 0b1100000000000000}, {0b110111000000000, imm{4-0}});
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
    let Needs = [HasV6];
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
      let Needs = [HasV6] # !if(!or(adds, !eq(suffix, "B16")), [HasDSP], []<Extension>);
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

// Preloads. `kind` has the bits that tell them apart in A32, and `thumb` those of the load
// to pc that Thumb takes for each.
multiclass Preload<bits<2> kind, bits<2> thumb, list<Extension> needs> {
  defvar start = !tolower(NAME) # "\t";
  let Needs = needs in {
  def "" : Fixed<(outs), (ins GPR:$Rn, offset:$imm), start # "[$Rn$imm]"> {
    bits<4> Rn;
    bits<13> imm;
    let Inst = {0b1111010, kind{1}, imm{12}, kind{0}, 0b01, Rn, 0b1111, imm{11-0}};
    let Mode = AddrImm12;
  }
  def r : Fixed<(outs), (ins GPR:$Rn, GPR:$Rm, index_shift:$by), start # "[$Rn, $Rm$by]"> {
    bits<4> Rn;
    bits<4> Rm;
    bits<5> by;
    let Inst = {0b1111011, kind{1}, 1, kind{0}, 0b01, Rn, 0b1111, by, 0b000, Rm};
  }
  def any : Fixed<(outs), (ins GPR:$Rn, sign:$add, GPR:$Rm, any_shift:$imm),
                  start # "[$Rn, $add$Rm$imm]"> {
    bits<4> Rn;
    bits<1> add;
    bits<4> Rm;
    bits<7> imm;
    let Inst = {0b1111011, kind{1}, add, kind{0}, 0b01, Rn, 0b1111, imm, 0, Rm};
  }
  }
  defvar plain = !cast<ARMInst>(NAME);
  let Shape = ".i", Bits = 12, Rank = 9 in
  def w#NAME : PlainWide<plain> {
    let Inst = {0b1111100, thumb{1}, 0b10, thumb{0}, 1, Rn, 0b1111, imm{11-0}};
  }
  let Shape = ".-", Bits = 8, Rank = 9 in
  def w#NAME#below : PlainWide<plain> {
    let Inst = {0b1111100, thumb{1}, 0b00, thumb{0}, 1, Rn, 0b11111100, imm{7-0}};
  }
  if !not(thumb{0}) then
  let Shape = "c", Mode = AddrImm12 in
  def w#NAME#pc : PlainWide<plain> {
    let Inst = {0b1111100, thumb{1}, imm{12}, 0b00111111111, imm{11-0}};
  }
  def w#NAME#r : Wide<!cast<ARMInst>(NAME # "r")> {
    bits<2> by;
    let Inst = {0b1111100, thumb{1}, 0b00, thumb{0}, 1, Rn, 0b1111000000, by, Rm};
  }
}
defm PLD : Preload<0b11, 0b00, [HasV5TE]>;
defm PLDW : Preload<0b10, 0b01, [HasV7, HasMP]>;
defm PLI : Preload<0b01, 0b10, [HasV7]>;

// These reach memory as user mode would. A32 then steps the base, and Thumb cannot.
multiclass Unprivileged<bit load, bit byte, bits<2> narrow, bit signed, bits<2> size> {
  defvar mnemonic = !tolower(NAME);
  def i : OffsetAccess<AccessKind<load, byte, narrow>, 0, 1, mnemonic, (outs), step, "[$Rn], $imm">;
  def r : AnyIndex<load, byte, narrow, mnemonic, 2> { let Inst{21} = 1; }
  let OnlyThumb = 1 in
  def "" : Plain<(outs), (ins GPR:$Rt, GPR:$Rn, offset:$imm), mnemonic, "$Rt, [$Rn$imm]">;
  let Shape = "..i", Bits = 8, Mode = AddrImm8 in
  def w#NAME : PlainWide<!cast<ARMInst>(NAME)> {
    let Inst = {0b1111100, signed, 0, size, load, Rn, Rt, 0b1110, imm{7-0}};
  }
}
defm LDRT : Unprivileged<1, 0, 0b00, 0, 2>;
defm LDRBT : Unprivileged<1, 1, 0b00, 0, 0>;
defm LDRHT : Unprivileged<1, 0, 0b01, 0, 1>;
defm LDRSBT : Unprivileged<1, 0, 0b10, 1, 0>;
defm LDRSHT : Unprivileged<1, 0, 0b11, 1, 1>;
defm STRT : Unprivileged<0, 0, 0b00, 0, 2>;
defm STRBT : Unprivileged<0, 1, 0b00, 0, 0>;
defm STRHT : Unprivileged<0, 0, 0b01, 0, 1>;

// Loads from a label, which in Thumb have twelve bits either way.
multiclass Literal<bit byte, bits<2> narrow, bit signed, bits<2> size> {
  let Rn = 15 in {
  def lit : OffsetAccess<AccessKind<1, byte, narrow>, 1, 0, !tolower(NAME), (outs), literal_label,
                         "$imm">;
  def w#NAME#lit : WideAccess<!cast<ARMInst>(NAME # "lit"), signed, size, 1> {
    bits<13> imm;
    let Inst{23, 11-0} = imm;
    let Mode = AddrImm12;
  }
  }
}
defm LDRB : Literal<1, 0b00, 0, 0>;
defm LDRH : Literal<0, 0b01, 0, 1>;
defm LDRSB : Literal<0, 0b10, 1, 0>;
defm LDRSH : Literal<0, 0b11, 1, 1>;
let Rn = 15 in
defm LDRDlit : TwoWords<1, 1, 0, literal_label, "$imm">;

// Thumb's exclusive words may have an offset.
let OnlyThumb = 1, Needs = [HasBaseline] in {
def LDREXoffset : Plain<(outs), (ins GPR:$Rt, GPR:$Rn, offset:$imm), "ldrex", "$Rt, [$Rn$imm]">;
def STREXoffset : Plain<(outs), (ins GPR:$Rt, GPR:$Rn, offset:$imm, GPR:$Rd), "strex",
                        "$Rd, $Rt, [$Rn$imm]">;
}
let Shape = "..i", Bits = 8, Scale = 4, Mode = AddrVFP, Set = []<Extension> in {
def wLDREXoffset : PlainWide<LDREXoffset> { let Inst = {0b111010000101, Rn, Rt, 0b1111, imm{9-2}}; }
def wSTREXoffset : PlainWide<STREXoffset> { let Inst = {0b111010000100, Rn, Rt, Rd, imm{9-2}}; }
}

// Its exclusive doublewords may be in any two registers.
foreach load = [0, 1] in foreach ordered = [0, 1] in {
  defvar name = !if(load, !if(ordered, "LDAEXD", "LDREXD"), !if(ordered, "STLEXD", "STREXD"));
  let OnlyThumb = 1, Needs = [!if(ordered, HasAcquire, HasV6K), HasA32] in
  def name#any : Plain<(outs), !con(!if(load, (ins), (ins GPR:$Rd)), (ins GPR:$Rt, GPR:$Ra, GPR:$Rn)),
                       !tolower(name), !if(load, "", "$Rd, ") # "$Rt, $Ra, [$Rn]">;
  def w#name#any : PlainWide<!cast<ARMInst>(name # "any")> {
    let Inst{31-4} = {0b11101000110, !ne(load, 0), Rn, Rt, Ra, !ne(ordered, 0), 0b111};
    let Inst{3-0} = !if(load, {0b1111}, Rd);
  }
}

foreach byte = [0, 1] in
def !if(byte, "SWPB", "SWP") : Plain<(outs GPR:$Rt), (ins GPR:$Rm, GPR:$Rn), !if(byte, "swpb", "swp"),
                                     "$Rt, $Rm, [$Rn]"> {
  let Inst{27-0} = {0b00010, !ne(byte, 0), 0b00, Rn, Rt, 0b00001001, Rm};
  let Needs = [BeforeV8];
}
