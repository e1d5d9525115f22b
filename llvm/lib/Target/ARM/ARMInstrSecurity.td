// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARMv8-M's security extension, its pointer authentication and branch targets, and the
// barriers against speculation.

// An instruction that only a microcontroller has. Its twin has the encoding.
class Micro<dag results, dag inputs, string mnemonic, string operands, Extension need>
    : Plain<results, inputs, mnemonic, operands> {
  let OnlyThumb = 1;
  let Needs = [need];
}
class MicroWide<ARMInst arm> : PlainWide<arm> { let Set = []<Extension>; }

def SG : Micro<(outs), (ins), "sg", "", HasV8M>;
def wSG : MicroWide<SG> { let Inst = 0xe97fe97f; }
foreach link = [0, 1] in {
  defvar name = !if(link, "BLXNS", "BXNS");
  def name : Micro<(outs), (ins GPR:$Rm), !tolower(name), "$Rm", HasV8M>;
  def n#name : Through<!cast<ARMInst>(name), {0b01000111, !ne(link, 0)}, 0b100>;
}
foreach suffix = ["", "T", "A", "AT"] in {
  def TT#suffix : Micro<(outs GPR:$Rd), (ins GPR:$Rn), "tt" # !tolower(suffix), "$Rd, $Rn", HasV8M>;
  def wTT#suffix : MicroWide<!cast<ARMInst>("TT" # suffix)> {
    let Inst = {0b111010000100, Rn, 0b1111, Rd, !ge(!find(suffix, "A"), 0),
                !ge(!find(suffix, "T"), 0), 0b000000};
  }
}
// The unit's registers are stored and cleared only if the callee goes on to use it.
foreach load = [0, 1] in {
  defvar name = !if(load, "VLLDM", "VLSTM");
  def name : Plain<(outs), (ins GPR:$Rn), !tolower(name), "$Rn"> {
    let Inst{27-0} = {0b1100001, !ne(load, 0), Rn, 0b0000101000000000};
    let Needs = [HasV8MMain];
  }
}

// The printer writes these out, with all that they have to clear.
let Size = 124, isReturn = 1, isTerminator = 1, isBarrier = 1 in
def SECURE_RET : Pseudo<(outs), (ins)>;
let Size = 184, isCall = 1, Defs = [LR], Uses = [SP] in
def NONSECURE_CALL : Pseudo<(outs), (ins GPR:$Rm)>;

// These are hints, so they also run, to no effect, on every core since ARMv7-M.
multiclass BranchHint<bits<8> number, string operands = ""> {
  def "" : Micro<(outs), (ins), !tolower(NAME), operands, HasThumb2>;
  def w#NAME : PlainWide<!cast<ARMInst>(NAME)> { let Inst = {0b111100111010111110000000, number}; }
}
defm BTI : BranchHint<0x0f>;
let Defs = [R12] in {
defm PAC : BranchHint<0x1d, "r12, lr, sp">;
defm PACBTI : BranchHint<0x0d, "r12, lr, sp">;
}
let Uses = [R12, LR] in
defm AUT : BranchHint<0x2d, "r12, lr, sp">;

def PACG : Micro<(outs GPR:$Rd), (ins GPR:$Rn, GPR:$Rm), "pacg", "$Rd, $Rn, $Rm", HasPACBTI>;
def wPACG : MicroWide<PACG> { let Inst = {0b111110110110, Rn, 0b1111, Rd, 0b0000, Rm}; }
foreach jumps = [0, 1] in {
  defvar name = !if(jumps, "BXAUT", "AUTG");
  def name : Micro<(outs), (ins GPR:$Ra, GPR:$Rn, GPR:$Rm), !tolower(name), "$Ra, $Rn, $Rm",
                   HasPACBTI>;
  def w#name : MicroWide<!cast<ARMInst>(name)> {
    let Inst = {0b111110110101, Rn, Ra, 0b1111000, !ne(jumps, 0), Rm};
  }
}

let Needs = [HasSB], hasSideEffects = 1 in
def SB : Fixed<(outs), (ins), "sb"> { let Inst = 0xf57ff070; }
def wSB : Wide<SB> { let Inst = 0xf3bf8f70; }
