// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Transfers, arithmetic, logic and multiplication, on words and on pairs.

def NOP : ALU<"nop", "0111111100000000PP00000000000000">;

// Transfers.

def TFRI_if : ALU<"if ($n$Pp$w) $Rd = $i", "01111110npp0iiiiPPwiiiiiiiiddddd", [s12x]>;
let isReMaterializable = 1, isAsCheapAsAMove = 1, isMoveImm = 1 in
def TFRI : ALU<"$Rd = $i", "01111000ii0iiiiiPPiiiiiiiiiddddd", [s16x]>;
let isMoveReg = 1, isPredicable = 1 in
def TFR : ALU<"$Rd = $Rs", "01110000011sssssPP000000000ddddd">;
def TFRIH : ALU<"$Rx.h = $i", "01110010ii1xxxxxPPiiiiiiiiiiiiii", [high_half]>;
def TFRIL : ALU<"$Rx.l = $i", "01110001ii1xxxxxPPiiiiiiiiiiiiii", [low_half]>;
let isReMaterializable = 1, isAsCheapAsAMove = 1, isMoveImm = 1 in
def CONST64 : Pseudo<(outs DoubleRegs:$d), (ins i64imm:$bits)>;

def COMBINE_if : ALU<"if ($n$Pp$w) $Dd = combine($Rs,$Rt)", "11111101000sssssPPwtttttnppddddd">;
def COMBINE : ALU<"$Dd = combine($Rs,$Rt)", "11110101000sssssPP0ttttt000ddddd">;
def COMBINEii : ALU<"$Dd = combine($i,$I)", "011111000IIIIIIIPPIiiiiiiiiddddd", [s8x, s8]>;
def COMBINEiu : ALU<"$Dd = combine($i,$I)", "01111100100IIIIIPPIiiiiiiiiddddd", [s8, u6x]>;
def COMBINEir : ALU<"$Dd = combine($i,$Rs)", "01110011001sssssPP1iiiiiiiiddddd", [s8x]>;
def COMBINEri : ALU<"$Dd = combine($Rs,$i)", "01110011000sssssPP1iiiiiiiiddddd", [s8x]>;
def COMBINEhh : ALU<"$Rd = combine($Rs.h,$Rt.h)", "11110011100tttttPP0sssss000ddddd">;
def COMBINEhl : ALU<"$Rd = combine($Rs.h,$Rt.l)", "11110011101tttttPP0sssss000ddddd">;
def COMBINElh : ALU<"$Rd = combine($Rs.l,$Rt.h)", "11110011110tttttPP0sssss000ddddd">;
def COMBINEll : ALU<"$Rd = combine($Rs.l,$Rt.l)", "11110011111tttttPP0sssss000ddddd">;

def : DAGPat<(i64 (isel_join i32:$l, i32:$h)),
             (REG_SEQUENCE DoubleRegs, $l, sub_lo, $h, sub_hi)>;
foreach extend = [zext, anyext] in {
  def : DAGPat<(i64 (extend i32:$s)), (COMBINEir $s, 0)>;
  def : DAGPat<(i64 (shl (extend i32:$s), (i32 32))), (COMBINEri $s, 0)>;
  def : DAGPat<(i64 (or (shl (extend i32:$s), (i32 32)), (zext i32:$t))),
               (COMBINE $s, $t)>;
}
def : DAGPat<(i32 (trunc i64:$s)), (EXTRACT_SUBREG $s, sub_lo)>;
foreach shift = [srl, sra] in
def : DAGPat<(i32 (trunc (shift i64:$s, (i32 32)))), (EXTRACT_SUBREG $s, sub_hi)>;
def : DAGPat<(srl i64:$s, (i32 32)),
             (COMBINEir (i32 (EXTRACT_SUBREG $s, sub_hi)), 0)>;

multiclass Bitcasts<list<ValueType> types, RegisterClass regs> {
  foreach from = types in
    foreach to = !filter(type, types, !ne(type, from)) in
      def : DAGPat<(to (bitconvert (from regs:$s))), (to regs:$s)>;
}
defm : Bitcasts<WordTypes, IntRegs>;
defm : Bitcasts<PairTypes, DoubleRegs>;

// Extensions.

def SXTB_if : ALU<"if ($n$Pp$w) $Rd = sxtb($Rs)", "01110000101sssssPP10nwpp000ddddd">;
def SXTH_if : ALU<"if ($n$Pp$w) $Rd = sxth($Rs)", "01110000111sssssPP10nwpp000ddddd">;
def ZXTB_if : ALU<"if ($n$Pp$w) $Rd = zxtb($Rs)", "01110000100sssssPP10nwpp000ddddd">;
def ZXTH_if : ALU<"if ($n$Pp$w) $Rd = zxth($Rs)", "01110000110sssssPP10nwpp000ddddd">;
def SXTB : ALU<"$Rd = sxtb($Rs)", "01110000101sssssPP000000000ddddd">;
def SXTH : ALU<"$Rd = sxth($Rs)", "01110000111sssssPP000000000ddddd">;
def ZXTH : ALU<"$Rd = zxth($Rs)", "01110000110sssssPP000000000ddddd", [], (and i32:$s, 0xffff)>;
def SXTW : XType<"$Dd = sxtw($Rs)", "10000100010sssssPP000000000ddddd">;
def : DAGPat<(sext_inreg i32:$s, i8), (SXTB $s)>;
def : DAGPat<(sext_inreg i32:$s, i16), (SXTH $s)>;
def : DAGPat<(i64 (sext i32:$s)), (SXTW $s)>;
def : DAGPat<(sext_inreg i64:$s, i32), (SXTW (i32 (EXTRACT_SUBREG $s, sub_lo)))>;
def : DAGPat<(and i64:$s, 0xffffffff),
             (COMBINEir (i32 (EXTRACT_SUBREG $s, sub_lo)), 0)>;

// Arithmetic and logic.

def ADD_if : ALU<"if ($n$Pp$w) $Rd = add($Rs,$Rt)", "11111011000sssssPPwtttttnppddddd">;
def SUB_if : ALU<"if ($n$Pp$w) $Rd = sub($Rs,$Rt)", "11111011001tttttPPwsssssnppddddd">;
def AND_if : ALU<"if ($n$Pp$w) $Rd = and($Rs,$Rt)", "11111001000sssssPPwtttttnppddddd">;
def OR_if : ALU<"if ($n$Pp$w) $Rd = or($Rs,$Rt)", "11111001001sssssPPwtttttnppddddd">;
def XOR_if : ALU<"if ($n$Pp$w) $Rd = xor($Rs,$Rt)", "11111001011sssssPPwtttttnppddddd">;
def ADDi_if : ALU<"if ($n$Pp$w) $Rd = add($Rs,$i)", "01110100nppsssssPPwiiiiiiiiddddd", [s8x]>;

let isCommutable = 1 in {
def ADD : ALU<"$Rd = add($Rs,$Rt)", "11110011000sssssPP0ttttt000ddddd", [], (add i32:$s, i32:$t)>;
def AND : ALU<"$Rd = and($Rs,$Rt)", "11110001000sssssPP0ttttt000ddddd", [], (and i32:$s, i32:$t)>;
def OR : ALU<"$Rd = or($Rs,$Rt)", "11110001001sssssPP0ttttt000ddddd", [], (or i32:$s, i32:$t)>;
def XOR : ALU<"$Rd = xor($Rs,$Rt)", "11110001011sssssPP0ttttt000ddddd", [], (xor i32:$s, i32:$t)>;
def ADD64 : XType<"$Dd = add($Ds,$Dt)", "11010011000sssssPP0ttttt111ddddd", [], (add i64:$s, i64:$t)>;
def AND64 : XType<"$Dd = and($Ds,$Dt)", "11010011111sssssPP0ttttt000ddddd", [], (and i64:$s, i64:$t)>;
def OR64 : XType<"$Dd = or($Ds,$Dt)", "11010011111sssssPP0ttttt010ddddd", [], (or i64:$s, i64:$t)>;
def XOR64 : XType<"$Dd = xor($Ds,$Dt)", "11010011111sssssPP0ttttt100ddddd", [], (xor i64:$s, i64:$t)>;
}
def SUB : ALU<"$Rd = sub($Rs,$Rt)", "11110011001tttttPP0sssss000ddddd", [], (sub i32:$s, i32:$t)>;
def SUB64 : XType<"$Dd = sub($Ds,$Dt)", "11010011001tttttPP0sssss111ddddd", [], (sub i64:$s, i64:$t)>;
// A stack slot's address is an ADDi, which can be made again where it is used.
let isReMaterializable = 1, isAsCheapAsAMove = 1 in
def ADDi : ALU<"$Rd = add($Rs,$i)", "1011iiiiiiisssssPPiiiiiiiiiddddd", [s16x], (add i32:$s, imm:$i)>;
def SUBi : ALU<"$Rd = sub($i,$Rs)", "0111011001isssssPPiiiiiiiiiddddd", [s10x], (sub imm:$i, i32:$s)>;
def ANDi : ALU<"$Rd = and($Rs,$i)", "0111011000isssssPPiiiiiiiiiddddd", [s10x], (and i32:$s, imm:$i)>;
def ORi : ALU<"$Rd = or($Rs,$i)", "0111011010isssssPPiiiiiiiiiddddd", [s10x], (or i32:$s, imm:$i)>;
def : Pat<(not i32:$s), (SUBi IntRegs:$s, -1)>;
def NOT64 : XType<"$Dd = not($Ds)", "10000000100sssssPP000000100ddddd", [], (not i64:$s)>;
def NEG64 : XType<"$Dd = neg($Ds)", "10000000100sssssPP000000101ddddd", [], (ineg i64:$s)>;
def ANDN : ALU<"$Rd = and($Rs,~$Rt)", "11110001100tttttPP0sssss000ddddd", [], (and i32:$s, (not i32:$t))>;
def ORN : ALU<"$Rd = or($Rs,~$Rt)", "11110001101tttttPP0sssss000ddddd", [], (or i32:$s, (not i32:$t))>;
def ANDN64 : XType<"$Dd = and($Ds,~$Dt)", "11010011111tttttPP0sssss001ddddd", [], (and i64:$s, (not i64:$t))>;
def ORN64 : XType<"$Dd = or($Ds,~$Dt)", "11010011111tttttPP0sssss011ddddd", [], (or i64:$s, (not i64:$t))>;

def ABS : XType<"$Rd = abs($Rs)", "10001100100sssssPP000000100ddddd", [], (abs i32:$s)>;
def MIN : XType<"$Rd = min($Rs,$Rt)", "11010101101tttttPP0sssss000ddddd", [], (smin i32:$s, i32:$t)>;
def MAX : XType<"$Rd = max($Rs,$Rt)", "11010101110sssssPP0ttttt000ddddd", [], (smax i32:$s, i32:$t)>;
def MINU : XType<"$Rd = minu($Rs,$Rt)", "11010101101tttttPP0sssss100ddddd", [], (umin i32:$s, i32:$t)>;
def MAXU : XType<"$Rd = maxu($Rs,$Rt)", "11010101110sssssPP0ttttt100ddddd", [], (umax i32:$s, i32:$t)>;
def ABS64 : XType<"$Dd = abs($Ds)", "10000000100sssssPP000000110ddddd", [], (abs i64:$s)>;
def MIN64 : XType<"$Dd = min($Ds,$Dt)", "11010011101tttttPP0sssss110ddddd", [], (smin i64:$s, i64:$t)>;
def MAX64 : XType<"$Dd = max($Ds,$Dt)", "11010011110sssssPP0ttttt100ddddd", [], (smax i64:$s, i64:$t)>;
def MINU64 : XType<"$Dd = minu($Ds,$Dt)", "11010011101tttttPP0sssss111ddddd", [], (umin i64:$s, i64:$t)>;
def MAXU64 : XType<"$Dd = maxu($Ds,$Dt)", "11010011110sssssPP0ttttt101ddddd", [], (umax i64:$s, i64:$t)>;

def ADDsat : ALU<"$Rd = add($Rs,$Rt):sat", "11110110010sssssPP0ttttt000ddddd">;
def SUBsat : ALU<"$Rd = sub($Rs,$Rt):sat", "11110110110tttttPP0sssss000ddddd">;
def SAT : XType<"$Rd = sat($Ds)", "10001000110sssssPP000000000ddddd">;
def SATB : XType<"$Rd = satb($Rs)", "10001100110sssssPP000000111ddddd">;
def SATH : XType<"$Rd = sath($Rs)", "10001100110sssssPP000000100ddddd">;
def SATUB : XType<"$Rd = satub($Rs)", "10001100110sssssPP000000110ddddd">;
def SATUH : XType<"$Rd = satuh($Rs)", "10001100110sssssPP000000101ddddd">;

// Two operations in one. The inner one must have no other user.

let HasOneUse = true in
foreach op = [add, and, xor, mul, shl, srl, sra, rotl] in
def inner_#op : PatFrag<(ops node:$l, node:$r), (op node:$l, node:$r)>;

def ADDADDi : XType<"$Rd = add($Rs,add($Rt,$i))", "110110110iisssssPPidddddiiittttt", [s6x],
                    (add (inner_add i32:$s, i32:$t), imm:$i)>;
def ADD_ADD : XType<"$Rx += add($Rs,$Rt)", "11101111000sssssPP0ttttt001xxxxx", [],
                    (add i32:$a, (inner_add i32:$s, i32:$t))>;
def SUB_ADD : XType<"$Rx -= add($Rs,$Rt)", "11101111100sssssPP0ttttt001xxxxx">;
def ADD_SUB : XType<"$Rx += sub($Rs,$Rt)", "11101111000tttttPP0sssss011xxxxx">;
def XOR_XOR : XType<"$Rx ^= xor($Rs,$Rt)", "11101111100sssssPP0ttttt011xxxxx", [],
                    (xor i32:$a, (inner_xor i32:$s, i32:$t))>;
def XOR_AND : XType<"$Rx ^= and($Rs,$Rt)", "11101111110sssssPP0ttttt010xxxxx", [],
                    (xor i32:$a, (inner_and i32:$s, i32:$t))>;
def OR_AND : XType<"$Rx |= and($Rs,$Rt)", "11101111010sssssPP0ttttt011xxxxx", [],
                   (or i32:$a, (inner_and i32:$s, i32:$t))>;
def OR_OR : XType<"$Rx |= or($Rs,$Rt)", "11101111110sssssPP0ttttt000xxxxx">;
def AND_AND : XType<"$Rx &= and($Rs,$Rt)", "11101111010sssssPP0ttttt000xxxxx">;
def XOR_XOR64 : XType<"$Dx ^= xor($Ds,$Dt)", "11001010100sssssPP0ttttt000xxxxx", [],
                      (xor i64:$a, (inner_xor i64:$s, i64:$t))>;
def M4_and_or : Op<0xef, 2, 1, "$Rx &= or($Rs,$Rt)">;
def M4_and_xor : Op<0xef, 2, 2, "$Rx &= xor($Rs,$Rt)">;
def M4_and_andn : Op<0xef, 1, 1, "$Rx &= and($Rs,~$Rt)">;
def M4_or_xor : Op<0xef, 6, 1, "$Rx |= xor($Rs,$Rt)">;
def M4_or_andn : Op<0xef, 1, 0, "$Rx |= and($Rs,~$Rt)">;
def M4_xor_or : Op<0xef, 6, 3, "$Rx ^= or($Rs,$Rt)">;
def M4_xor_andn : Op<0xef, 1, 2, "$Rx ^= and($Rs,~$Rt)">;
def S4_or_andi : Builtin<"$Rx |= and($Rs,$i)", "1101101000isssssPPiiiiiiiiixxxxx", [s10x]>;
def S4_or_ori : Builtin<"$Rx |= or($Rs,$i)", "1101101010isssssPPiiiiiiiiixxxxx", [s10x]>;
def S4_or_andix : Builtin<"$Rx = or($Rs,and($Rx,$i))", "1101101001ixxxxxPPiiiiiiiiisssss", [s10x]>;

// Multiplication.

let isCommutable = 1 in {
def MPYI : XType<"$Rd = mpyi($Rs,$Rt)", "11101101000sssssPP0ttttt000ddddd", [], (mul i32:$s, i32:$t)>;
def MPYhigh : XType<"$Rd = mpy($Rs,$Rt)", "11101101000sssssPP0ttttt001ddddd", [], (mulhs i32:$s, i32:$t)>;
def MPYUhigh : XType<"$Rd = mpyu($Rs,$Rt)", "11101101010sssssPP0ttttt001ddddd", [], (mulhu i32:$s, i32:$t)>;
def MPY : XType<"$Dd = mpy($Rs,$Rt)", "11100101000sssssPP0ttttt000ddddd", [],
                (i64 (mul (sext i32:$s), (sext i32:$t)))>;
def MPYU : XType<"$Dd = mpyu($Rs,$Rt)", "11100101010sssssPP0ttttt000ddddd", [],
                 (i64 (mul (zext i32:$s), (zext i32:$t)))>;
}
def MPYIi : XType<"$Rd = +mpyi($Rs,$i)", "11100000000sssssPP0iiiiiiiiddddd", [u8x], (mul i32:$s, imm:$i)>;
def MPYIneg : XType<"$Rd = -mpyi($Rs,$i)", "11100000100sssssPP0iiiiiiiiddddd", [u8]>;
def ADD_MPYI : XType<"$Rx += mpyi($Rs,$Rt)", "11101111000sssssPP0ttttt000xxxxx", [],
                     (add i32:$a, (inner_mul i32:$s, i32:$t))>;
def ADD_MPYIi : XType<"$Rx += mpyi($Rs,$i)", "11100001000sssssPP0iiiiiiiixxxxx", [u8x],
                      (add i32:$a, (inner_mul i32:$s, imm:$i))>;
def SUB_MPYIi : XType<"$Rx -= mpyi($Rs,$i)", "11100001100sssssPP0iiiiiiiixxxxx", [u8x],
                      (sub i32:$a, (inner_mul i32:$s, imm:$i))>;
def ADD_MPY : XType<"$Dx += mpy($Rs,$Rt)", "11100111000sssssPP0ttttt000xxxxx", [],
                    (add i64:$a, (inner_mul (sext i32:$s), (sext i32:$t)))>;
def ADD_MPYU : XType<"$Dx += mpyu($Rs,$Rt)", "11100111010sssssPP0ttttt000xxxxx", [],
                     (add i64:$a, (inner_mul (zext i32:$s), (zext i32:$t)))>;
def SUB_MPY : XType<"$Dx -= mpy($Rs,$Rt)", "11100111001sssssPP0ttttt000xxxxx">;
def SUB_MPYU : XType<"$Dx -= mpyu($Rs,$Rt)", "11100111011sssssPP0ttttt000xxxxx">;
def MUL64 : Sequence<(outs DoubleRegs:$d), (ins DoubleRegs:$s, DoubleRegs:$t),
                     [(set i64:$d, (mul i64:$s, i64:$t))]>;

def : Spelling<"$Rd = not($Rs)", "$Rd = sub(#-1,$Rs)">;
def : Spelling<"$Rd = neg($Rs)", "$Rd = sub(#0,$Rs)">;
def : Spelling<"$Rd = zxtb($Rs)", "$Rd = and($Rs,#255)">;
def : Spelling<"$Rd = mpyi($Rs,$i)", "$Rd = +mpyi($Rs,$i)">;
def : Spelling<"if ($n$Pp$w) $Rd = $Rs", "if ($n$Pp$w) $Rd = add($Rs,#0)">;
// $Hs and $Ls are the words of the pair $Ds, and $S is the sign of $i.
def : Spelling<"$Dd = $Ds", "$Dd = combine($Hs,$Ls)">;
def : Spelling<"if ($n$Pp$w) $Dd = $Ds", "if ($n$Pp$w) $Dd = combine($Hs,$Ls)">;
def : Spelling<"$Dd = $i", "$Dd = combine($S,$i)">;
