// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Branches, calls, returns and traps.

class Branch<bit link, dag inputs, string mnemonic, list<dag> pattern = []>
    : Fixed<(outs), inputs, mnemonic # "\t$target", pattern> {
  bits<24> target;
  let Inst = {0b1110101, link, target};
}
class BranchExchange<bit link, RegisterClass regs, string mnemonic>
    : Fixed<(outs), (ins regs:$Rm), mnemonic # "\t$Rm"> {
  bits<4> Rm;
  let Inst = {0b11100001001011111111111100, link, 1, Rm};
  let Needs = [!if(link, HasV5T, HasV4T)];
}

let isBranch = 1, isTerminator = 1 in {
def Bcc : Conditional<(outs), (ins jump_target:$target), "b", "$target"> {
  bits<24> target;
  let Inst{27-0} = {0b1010, target};
}
let isBarrier = 1 in {
let isPredicable = 1, isCodeGenOnly = 1, InThumb1 = 1 in
def B : Branch<0, (ins jump_target:$target), "b", [(br bb:$target)]>;
let isIndirectBranch = 1 in {
let isCodeGenOnly = 1 in
def BX : BranchExchange<0, GPR, "bx">;
// Jumps into the table of branches that follows it.
def BR_JT : Pseudo<(outs), (ins GPR:$index, i32imm:$table)>;
}
}
}
def : DAGPat<(brind GPR:$Rm), (BX $Rm)>;

let isCall = 1, Defs = [LR], Uses = [SP], isCodeGenOnly = 1 in {
def BL : Branch<1, (ins call_target:$target), "bl">;
def BLX : BranchExchange<1, GPR, "blx">;
}

let isReturn = 1, isTerminator = 1, isBarrier = 1, isCodeGenOnly = 1 in {
def BX_RET : Conditional<(outs), (ins), "bx", "lr"> {
  let Inst{27-0} = 0x12fff1e;
  let Needs = [HasV4T];
}
// To lr, less this many bytes, in the mode that was interrupted.
let Uses = [LR] in
def INTERRUPT_RET : Pseudo<(outs), (ins i32imm:$bytes)>;
let isCall = 1, Uses = [SP] in {
def TAIL_B : Branch<0, (ins tail_target:$target), "b">;
def TAIL_BX : BranchExchange<0, tcGPR, "bx">;
// Jumps to an outlined end of the function. Where only bl reaches, that end has no need of lr.
def LEAVE_THROUGH : Pseudo<(outs), (ins i32imm:$target)>;
}
}

foreach symbol = [tglobaladdr, texternalsym] in {
  def : DAGPat<(isel_call symbol:$target), (BL symbol:$target)>;
  def : DAGPat<(isel_tail_call symbol:$target), (TAIL_B symbol:$target)>;
}
def : DAGPat<(isel_call GPR:$Rm), (BLX $Rm)>;
def : DAGPat<(isel_tail_call tcGPR:$Rm), (TAIL_BX $Rm)>;
def : DAGPat<(isel_return), (BX_RET)>;

let Defs = [SP], Uses = [SP], hasSideEffects = 1 in {
def ADJCALLSTACKDOWN : Pseudo<(outs), (ins i32imm:$bytes, i32imm:$unused)>;
def ADJCALLSTACKUP : Pseudo<(outs), (ins i32imm:$bytes, i32imm:$unused)>;
}
def : DAGPat<(callseq_start timm:$a, timm:$b), (ADJCALLSTACKDOWN $a, $b)>;
def : DAGPat<(callseq_end timm:$a, timm:$b), (ADJCALLSTACKUP $a, $b)>;

let hasSideEffects = 1, isCodeGenOnly = 1, InThumb1 = 1 in {
def UDF : Fixed<(outs), (ins), "udf\t#65006", [(trap)]> {
  let Inst = 0xe7ffdefe;
}
def BKPT : Fixed<(outs), (ins), "bkpt\t#0", [(debugtrap)]> {
  let Inst = 0xe1200070;
  let Needs = [HasV5T];
}
let Needs = [HasHints] in
def NOP : Fixed<(outs), (ins), "nop"> { let Inst = 0xe320f000; }
}

// Tells a profiler of the call, from the end of a prologue.
let Size = 8, hasSideEffects = 1, Defs = [R12, CPSR] in
def MCOUNT : Pseudo<(outs), (ins)>;

// __builtin_setjmp and __builtin_longjmp, on a buffer of five words. Once selected,
// each gets its fixed registers, and then the printer writes it out.
let hasSideEffects = 1, mayLoad = 1, mayStore = 1 in {
let usesCustomInserter = 1 in {
def SET_JUMP : Pseudo<(outs GPR:$Rd), (ins GPR:$Rn)>;
def LONG_JUMP : Pseudo<(outs), (ins GPR:$Rn)>;
}
let Size = 56 in
def SET_JUMP_R0 : Pseudo<(outs), (ins i32imm:$frame, i32imm:$base)> { let Uses = [R0]; }
let Size = 24 in
def LONG_JUMP_R0 : Pseudo<(outs), (ins)> { let Uses = [R0]; }
}
