// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads and stores of core registers.

// Word and unsigned byte accesses have a 12-bit offset or a shifted index. The
// others, whose `narrow` bits say which they are, have 8 bits or a plain index.
class AccessKind<bit load, bit byte, bits<2> narrow> {
  bit Load = load;
  bit Byte = byte;
  bits<2> Narrow = narrow;
  bit IsNarrow = !ne(!cast<int>(narrow), 0);
}

class Access<AccessKind kind, bit pre, bit writeback, string mnemonic,
             dag results, dag inputs, string address>
    : Conditional<!if(kind.Load, !con((outs GPR:$Rt), results), results),
                  !if(kind.Load, inputs, !con((ins GPR:$Rt), inputs)), mnemonic,
                  "$Rt, " # address> {
  bits<4> Rt;
  bits<4> Rn;
  let Inst{27-26} = {0, !not(kind.IsNarrow)};
  let Inst{24} = pre;
  let Inst{21-12} = {writeback, kind.Load, Rn, Rt};
  let mayLoad = kind.Load;
  let mayStore = !not(kind.Load);
}

class OffsetAccess<AccessKind kind, bit pre, bit writeback, string mnemonic,
                   dag results, Operand type, string address>
    : Access<kind, pre, writeback, mnemonic, results, (ins GPR:$Rn, type:$imm),
             address> {
  bits<13> imm;
  let Inst{25} = 0;
  let Inst{23-22} = {imm{12}, !or(kind.IsNarrow, kind.Byte)};
  let Inst{11-0} = !if(kind.IsNarrow, {imm{7-4}, 1, kind.Narrow{1-0}, 1, imm{3-0}},
                       imm{11-0});
  let Mode = !if(kind.IsNarrow, AddrImm8, AddrImm12);
}

class IndexAccess<AccessKind kind, string mnemonic>
    : Access<kind, 1, 0, mnemonic, (outs),
             !con((ins GPR:$Rn, GPR:$Rm),
                  !if(kind.IsNarrow, (ins), (ins index_shift:$by))),
             !if(kind.IsNarrow, "[$Rn, $Rm]", "[$Rn, $Rm$by]")> {
  bits<4> Rm;
  bits<5> by;
  let Inst{25} = !not(kind.IsNarrow);
  let Inst{23-22} = {1, kind.Byte};
  let Inst{11-0} = !if(kind.IsNarrow, {0b00001, kind.Narrow{1-0}, 1, Rm},
                       {by, 0b000, Rm});
}

multiclass Accesses<string mnemonic, AccessKind kind> {
  def i : OffsetAccess<kind, 1, 0, mnemonic, (outs), offset, "[$Rn$imm]">;
  def r : IndexAccess<kind, mnemonic>;
  // A store may not write back to the register that it stores.
  let Constraints = "$Rn = $next" # !if(kind.Load, "", ",@earlyclobber $next") in {
  def _PRE : OffsetAccess<kind, 1, 1, mnemonic, (outs GPR:$next), step,
                          "[$Rn, $imm]!">;
  def _POST : OffsetAccess<kind, 0, 0, mnemonic, (outs GPR:$next), step,
                           "[$Rn], $imm">;
  }
}

multiclass Load<string mnemonic, bit byte, bits<2> narrow, list<PatFrag> ops>
    : Accesses<mnemonic, AccessKind<1, byte, narrow>> {
  defvar by_offset = !cast<Instruction>(NAME # i);
  defvar by_index = !cast<Instruction>(NAME # r);
  foreach op = ops in {
    if !cast<int>(narrow) then {
      def : CorePat<(i32 (op (addr_imm8 GPR:$Rn, offset:$imm))), (by_offset GPR:$Rn, offset:$imm)>;
      let AddedComplexity = 1 in
      def : CorePat<(i32 (op (addr_index GPR:$Rn, GPR:$Rm))), (by_index GPR:$Rn, GPR:$Rm)>;
    } else {
      def : CorePat<(i32 (op (addr_imm12 GPR:$Rn, offset:$imm))), (by_offset GPR:$Rn, offset:$imm)>;
      def : CorePat<(i32 (op (addr_shifted GPR:$Rn, GPR:$Rm, index_shift:$by))),
                    (by_index GPR:$Rn, GPR:$Rm, index_shift:$by)>;
    }
  }
}

multiclass Store<string mnemonic, bit byte, bits<2> narrow, PatFrag op>
    : Accesses<mnemonic, AccessKind<0, byte, narrow>> {
  defvar by_offset = !cast<Instruction>(NAME # i);
  defvar by_index = !cast<Instruction>(NAME # r);
  if !cast<int>(narrow) then {
    def : CorePat<(op GPR:$Rt, (addr_imm8 GPR:$Rn, offset:$imm)),
                  (by_offset GPR:$Rt, GPR:$Rn, offset:$imm)>;
    let AddedComplexity = 1 in
    def : CorePat<(op GPR:$Rt, (addr_index GPR:$Rn, GPR:$Rm)), (by_index GPR:$Rt, GPR:$Rn, GPR:$Rm)>;
  } else {
    def : CorePat<(op GPR:$Rt, (addr_imm12 GPR:$Rn, offset:$imm)),
                  (by_offset GPR:$Rt, GPR:$Rn, offset:$imm)>;
    def : CorePat<(op GPR:$Rt, (addr_shifted GPR:$Rn, GPR:$Rm, index_shift:$by)),
                  (by_index GPR:$Rt, GPR:$Rn, GPR:$Rm, index_shift:$by)>;
  }
}

defm LDR : Load<"ldr", 0, 0b00, [load]>;
defm LDRB : Load<"ldrb", 1, 0b00, [zextloadi8, extloadi8]>;
defm LDRH : Load<"ldrh", 0, 0b01, [zextloadi16, extloadi16]>;
defm LDRSB : Load<"ldrsb", 0, 0b10, [sextloadi8]>;
defm LDRSH : Load<"ldrsh", 0, 0b11, [sextloadi16]>;
defm STR : Store<"str", 0, 0b00, store>;
defm STRB : Store<"strb", 1, 0b00, truncstorei8>;
defm STRH : Store<"strh", 0, 0b01, truncstorei16>;

// A load from a label. Its base is pc.
let Rn = 15 in
def LDRlit : OffsetAccess<AccessKind<1, 0, 0b00>, 1, 0, "ldr", (outs), literal_label,
                          "$imm">;

class StackList<bits<12> opcode, string mnemonic>
    : Conditional<(outs), (ins), mnemonic, "$regs", [], "",
                  (ins core_list:$regs, variable_ops)> {
  bits<16> regs;
  let Inst{27-0} = {opcode, regs};
  let Defs = [SP];
  let Uses = [SP];
}
let mayStore = 1 in
def PUSH : StackList<0b100100101101, "push">;
let mayLoad = 1, variadicOpsAreDefs = 1 in {
def POP : StackList<0b100010111101, "pop">;
let isReturn = 1, isTerminator = 1, isBarrier = 1, isCodeGenOnly = 1 in
def POP_RET : StackList<0b100010111101, "pop">;
}

// Copies a byval argument, in a loop if it is long.
let mayLoad = 1, mayStore = 1, Defs = [CPSR], Size = 32,
    Constraints = "$to = $to_end, $from = $from_end,@earlyclobber $word," #
                  "@earlyclobber $left" in
def COPY_WORDS : Pseudo<(outs GPR:$to_end, GPR:$from_end, GPR:$word, GPR:$left),
                        (ins GPR:$to, GPR:$from, i32imm:$count)>;

// The allocator expects one instruction to reload a register.
let mayLoad = 1, Mode = AddrImm8, Size = 8 in
def RELOAD_PAIR : Pseudo<(outs GPRPair:$Rt), (ins GPR:$Rn, offset:$imm, pred:$p)>;
