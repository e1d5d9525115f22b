// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Branches, calls, waits and addresses.

def Label : Operand<OtherVT> { let EncoderMethod = "encodeLabel"; }

class Branch<bits<7> Op, string Name, list<Register> Tested = []>
    : SOPP<Op, Name#" $imm", (ins Label:$imm)> {
  let Uses = Tested;
  let isBranch = 1;
  let isTerminator = 1;
  let isBarrier = !empty(Tested);
  let hasSideEffects = 0;
}

def S_BRANCH : Branch<2, "s_branch">;
def S_CBRANCH_SCC0 : Branch<4, "s_cbranch_scc0", [SCC]>;
def S_CBRANCH_SCC1 : Branch<5, "s_cbranch_scc1", [SCC]>;
def S_CBRANCH_EXECZ : Branch<8, "s_cbranch_execz", [EXEC]>;
def S_CBRANCH_EXECNZ : Branch<9, "s_cbranch_execnz", [EXEC]>;

let isBranch = 1, isTerminator = 1 in {
  // Each lane goes its own way.
  def BRANCH_IF : Pseudo<(outs), (ins Label:$target, SReg64:$mask)>;
  // Reaches any distance, by adding to the program counter.
  let isBarrier = 1, Size = 20 in
    def FAR_BRANCH : Pseudo<(outs), (ins Label:$target)>;
}

def : Pat<(br bb:$target), (S_BRANCH bb:$target)>;
def : DAGPat<(brcond i1:$mask, bb:$target), (BRANCH_IF bb:$target, $mask)>;

def S_GETPC_B64 : SOP1<28, (outs SReg64:$dst), (ins), "s_getpc_b64 $dst">;
let isCall = 1, TakesTurns = 1, Divergent = 1, hasSideEffects = 1 in
  def S_SWAPPC_B64 : ScalarUnary<30, "s_swappc_b64", SReg64, SReg64>;

let isTerminator = 1, isBarrier = 1, isReturn = 1 in {
  def S_SETPC_B64 : SOP1<29, (outs), (ins SReg64:$src0), "s_setpc_b64 $src0">;
  def S_ENDPGM : SOPP<1, "s_endpgm">;
  def RETURN : Pseudo<(outs), (ins variable_ops)>;
}

// Selectors emit a call, or a marker call, as PERFORM and then a TAKE for each
// result. A TAKE before any PERFORM gives a formal argument.
let hasSideEffects = 1 in {
  def PERFORM : Pseudo<(outs), (ins i32imm:$opcode, variable_ops)>;
  def TAKE : Pseudo<(outs unknown:$dst), (ins i32imm:$isVector)>;
}

// One of the values that a wave starts with; AMDGPU::Input lists them.
def SCALAR_INPUT : Pseudo<(outs SReg64:$dst), (ins i32imm:$which)>;
let Divergent = 1 in
  def VECTOR_INPUT : Pseudo<(outs VReg32:$dst), (ins i32imm:$which)>;

// The top of the stack, as a private address.
let hasSideEffects = 1 in {
  def READ_STACK : Pseudo<(outs SReg32:$dst), (ins)>;
  def WRITE_STACK : Pseudo<(outs), (ins SReg32:$top)>;
}

def SYMBOL : Pseudo<(outs SReg64:$dst), (ins i64imm:$symbol)>;
let Defs = [SCC] in {
  // The address of a symbol, or of its entry in the global offset table.
  let Size = 20 in
    def PC_RELATIVE : Pseudo<(outs SReg64:$dst), (ins i64imm:$symbol)>;
  def SLOT : Pseudo<(outs SReg32:$dst), (ins i32imm:$slot)>;
}

def Counts : Number<"printCounts">;

class Control<bits<7> Op, string Name> : SOPP<Op, Name#" $imm", (ins i32imm:$imm)>;

def S_NOP : Control<0, "s_nop">;
def S_WAITCNT : SOPP<12, "s_waitcnt$imm", (ins Counts:$imm)>;
def S_SETHALT : Control<13, "s_sethalt">;
def S_SLEEP : Control<14, "s_sleep">;
def S_SETPRIO : Control<15, "s_setprio">;
def S_TRAP : Control<18, "s_trap">;
let Uses = [M0] in {
  def S_SENDMSG : Control<16, "s_sendmsg">;
  def S_SENDMSGHALT : Control<17, "s_sendmsghalt">;
}
let isConvergent = 1 in
  def S_BARRIER : SOPP<10, "s_barrier">;

// Only keeps accesses from moving past it.
let hasSideEffects = 1, isMeta = 1 in
  def ORDER : Pseudo<(outs), (ins)>;

def : Performs<"s_barrier", S_BARRIER>;
def : Performs<"s_getpc", S_GETPC_B64>;
def : Performs<"s_sendmsg", S_SENDMSG>;
def : Performs<"s_sendmsghalt", S_SENDMSGHALT>;
def : Performs<"s_sethalt", S_SETHALT>;
def : Performs<"s_setprio", S_SETPRIO>;
def : Performs<"s_sleep", S_SLEEP>;
def : Performs<"s_waitcnt", S_WAITCNT>;
def : Performs<"wave_barrier", ORDER>;
