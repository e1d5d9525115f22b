// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Jumps, calls, returns, frames, hardware loops and control registers.

class Jump<string syntax, string encoding, list<Imm> imms = []>
    : Inst<0b1100, syntax, encoding, imms, (ops)>;
class RegisterJump<string syntax, string encoding>
    : Inst<0b0100, syntax, encoding, [], (ops)>;
// An instruction whose flags differ for the compiler's sake.
class SameAs<Inst real, list<Imm> imms = []>
    : Inst<real.Slots, real.AsmString, real.Encoding, imms, (ops)> {
  let isCodeGenOnly = 1;
  let Real = real;
}

let isBranch = 1, isTerminator = 1 in {
def JUMP_if : Jump<"if ($n$Pp$w) jump$h $i", "01011100iiniiiiiPPihw0ppiiiiiii0", [b15_2]>;
let isBarrier = 1 in
def JUMP : Jump<"jump $i", "0101100iiiiiiiiiPPiiiiiiiiiiiii0", [b22_2]>;
let isIndirectBranch = 1 in {
def JUMPR_if : RegisterJump<"if ($n$Pp$w) jumpr$h $Rs", "0101001101nsssssPP0hw0pp00000000">;
let isBarrier = 1, isPredicable = 0 in
def JUMPR : RegisterJump<"jumpr $Rs", "01010010100sssssPP00000000000000">;
}
}

// These test a result of their own packet. Only the packetizer makes them.
let isBranch = 1, isTerminator = 1, IsNewValue = 1, Slots = 0b0001 in
class NewValueJump<int kind, string test, string second = "00000", list<Imm> imms = []>
    : Jump<"if ($n"#test#") jump$h $i", "0010"#Digits<kind, 5>.Text#"nii0vvvPPh"#second#"iiiiiii0",
           !listconcat([b9_2], imms)>;
foreach n = 0...2 in {
  defvar test = ["eq", "gt", "gtu"][n];
  defvar name = "JUMP"#!toupper(test);
  def name : NewValueJump<n, "cmp."#test#"($Rv.new,$Rt)", "ttttt">;
  def name#i : NewValueJump<!add(8, n), "cmp."#test#"($Rv.new,$I)", "IIIII", [u5]>;
  if n then
  def name#_swapped : NewValueJump<!add(2, n), "cmp."#test#"($Rt,$Rv.new)", "ttttt">;
  if !lt(n, 2) then
  def name#_minus1 : NewValueJump<!add(12, n), "cmp."#test#"($Rv.new,#-1)">;
}
def JUMPBIT0 : NewValueJump<11, "tstbit($Rv.new,#0)">;

def : Pat<(br bb:$i), (JUMP bb:$i)>;
def : DAGPat<(brind i32:$s), (JUMPR $s)>;

let isCall = 1, Defs = [R31], Uses = [R29] in {
def CALL : Jump<"call $i", "0101101iiiiiiiiiPPiiiiiiiiiiiii0", [callee]>;
def CALLR : RegisterJump<"callr $Rs", "01010000101sssssPP00000000000000">;
def CALL_cond : Jump<"if ($n$Pp) call $i", "01011101iiniiiiiPPi000ppiiiiiii0", [b15_2]>;
def CALLR_cond : RegisterJump<"if ($n$Pp) callr $Rs", "0101000100nsssssPP0000pp00000000">;
}

let isReturn = 1, isTerminator = 1 in {
def RET_if : SameAs<JUMPR_if>;
let isBarrier = 1 in {
def RET : SameAs<JUMPR>;
let isCall = 1, Uses = [R29] in {
def TAIL_JUMP : SameAs<JUMP, [callee]>;
let InOperandList = (ins TailRegs:$s) in
def TAIL_JUMPR : SameAs<JUMPR>;
}
}
}

foreach symbol = [tglobaladdr, texternalsym] in {
  def : DAGPat<(isel_call symbol:$i), (CALL symbol:$i)>;
  def : DAGPat<(isel_tail_call symbol:$i), (TAIL_JUMP symbol:$i)>;
}
def : DAGPat<(isel_call i32:$s), (CALLR $s)>;
def : DAGPat<(isel_tail_call (i32 TailRegs:$s)), (TAIL_JUMPR $s)>;
def : DAGPat<(isel_return), (RET (i32 R31))>;

let Defs = [R29], Uses = [R29], hasSideEffects = 1 in {
def ADJCALLSTACKDOWN : Pseudo<(outs), (ins i32imm:$bytes, i32imm:$unused)>;
def ADJCALLSTACKUP : Pseudo<(outs), (ins i32imm:$bytes, i32imm:$unused)>;
}
def : DAGPat<(callseq_start timm:$a, timm:$b), (ADJCALLSTACKDOWN $a, $b)>;
def : DAGPat<(callseq_end timm:$a, timm:$b), (ADJCALLSTACKUP $a, $b)>;

// Frames.

let Slots = 0b0001, Defs = [R29, R30], Uses = [R29, R30, R31] in
def ALLOCFRAME : Store<"allocframe($i)", "1010000010011101PP000iiiiiiiiiii", [u11_3]>;
let Defs = [R29, R30, R31], Uses = [R30] in {
def DEALLOCFRAME : Load<"deallocframe", "1001000000011110PP00000000011110">;
let Slots = 0b0001, isReturn = 1, isTerminator = 1 in {
def DEALLOC_RETURN_if : Load<"if ($n$Pp) dealloc_return", "1001011000011110PPn100pp00011110">;
def DEALLOC_RETURN_ifnew
    : Load<"if ($n$Pp.new) dealloc_return$h", "1001011000011110PPnh10pp00011110">;
let isBarrier = 1 in
def DEALLOC_RETURN : Load<"dealloc_return", "1001011000011110PP00000000011110">;
}
}
def : Spelling<"allocframe(r29,$i):raw", "allocframe($i)">;
def : Spelling<"r31:30 = deallocframe(r30):raw", "deallocframe">;
def : Spelling<"r31:30 = dealloc_return(r30):raw", "dealloc_return">;
def : Spelling<"if ($n$Pp) r31:30 = dealloc_return(r30):raw",
               "if ($n$Pp) dealloc_return">;

// Hardware loops. A loop instruction sets the start and the count, and a packet
// that is marked as the end jumps back while the count is above one.

let Defs = [C0, C1], hasSideEffects = 1 in {
def LOOP0 : Control<"loop0($i,$Rs)", "01100000000sssssPP0iiiii000ii000", [b7_2]>;
def LOOP0i : Control<"loop0($i,$I)", "01101001000IIIIIPP0iiiiiIIIii0II", [b7_2, u10]>;
}
let Defs = [C2, C3], hasSideEffects = 1 in {
def LOOP1 : Control<"loop1($i,$Rs)", "01100000001sssssPP0iiiii000ii000", [b7_2]>;
def LOOP1i : Control<"loop1($i,$I)", "01101001001IIIIIPP0iiiiiIIIii0II", [b7_2, u10]>;
}
let isBranch = 1, isTerminator = 1 in
def ENDLOOP0 : Pseudo<(outs), (ins b7_2:$start)>;
// Subtracts one from a counter that is known not to be zero.
let hasSideEffects = 1, mayLoad = 1, mayStore = 1, isNotDuplicable = 1, Constraints = "$d = $s" in
def COUNT_DOWN : Pseudo<(outs IntRegs:$d), (ins IntRegs:$s)>;
def : DAGPat<(i32 (int_loop_decrement_reg i32:$s, (i32 1))), (COUNT_DOWN $s)>;

// Control registers and addresses.

let hasSideEffects = 1 in {
def TFRRC : Control<"$Cd = $Rs", "01100010001sssssPP000000000ddddd">;
def TFRCR : Control<"$Rd = $Cs", "01101010000sssssPP000000000ddddd">;
def UPCYCLE : Control<"$Dd = upcycle", "0110100000001110PP000000000ddddd">;
}
def THREAD_POINTER : SameAs<TFRCR>;
def : DAGPat<(i32 (int_thread_pointer)), (THREAD_POINTER (i32 C10))>;
let isReMaterializable = 1 in
def ADDPC : Control<"$Rd = add(pc,$i)", "0110101001001001PP0iiiiii00ddddd", [u6x]>;
// The address of a symbol, by the access in the operand's flags.
def ADDRESS : Sequence<(outs IntRegs:$d), (ins i32imm:$symbol)>;

let IsSolo = 1, hasSideEffects = 1, Slots = 0b0100 in {
def TRAP0 : Control<"trap0($i)", "0101010000000000PP0iiiii000iii00", [u8]>;
def PAUSE : Control<"pause($i)", "0101010001000000PP0iiiii000iii00", [u8]>;
def ISYNC : Control<"isync", "0101011111000000PP00000000000010">;
def ICINVA : Control<"icinva($Rs)", "01010110110sssssPP00000000000000">;
}
let hasSideEffects = 1, IsSolo = 1 in {
def TRAP : Pseudo<(outs), (ins), [(trap)]>;
def BREAKPOINT : Pseudo<(outs), (ins), [(debugtrap)]>;
}
