// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Shifts, bit fields and bit counts.

def ASLi : XType<"$Rd = asl($Rs,$i)", "10001100000sssssPP0iiiii010ddddd", [u5], (shl i32:$s, u5:$i)>;
def LSRi : XType<"$Rd = lsr($Rs,$i)", "10001100000sssssPP0iiiii001ddddd", [u5], (srl i32:$s, u5:$i)>;
def ASRi : XType<"$Rd = asr($Rs,$i)", "10001100000sssssPP0iiiii000ddddd", [u5], (sra i32:$s, u5:$i)>;
def ROLi : XType<"$Rd = rol($Rs,$i)", "10001100000sssssPP0iiiii011ddddd", [u5], (rotl i32:$s, u5:$i)>;
def ASL : XType<"$Rd = asl($Rs,$Rt)", "11000110010sssssPP0ttttt100ddddd", [], (shl i32:$s, i32:$t)>;
def LSR : XType<"$Rd = lsr($Rs,$Rt)", "11000110010sssssPP0ttttt010ddddd", [], (srl i32:$s, i32:$t)>;
def ASR : XType<"$Rd = asr($Rs,$Rt)", "11000110010sssssPP0ttttt000ddddd", [], (sra i32:$s, i32:$t)>;
def LSL : XType<"$Rd = lsl($Rs,$Rt)", "11000110010sssssPP0ttttt110ddddd">;
def ASL64i : XType<"$Dd = asl($Ds,$i)", "10000000000sssssPPiiiiii010ddddd", [u6], (shl i64:$s, u6:$i)>;
def LSR64i : XType<"$Dd = lsr($Ds,$i)", "10000000000sssssPPiiiiii001ddddd", [u6], (srl i64:$s, u6:$i)>;
def ASR64i : XType<"$Dd = asr($Ds,$i)", "10000000000sssssPPiiiiii000ddddd", [u6], (sra i64:$s, u6:$i)>;
def ROL64i : XType<"$Dd = rol($Ds,$i)", "10000000000sssssPPiiiiii011ddddd", [u6], (rotl i64:$s, u6:$i)>;
def ASL64 : XType<"$Dd = asl($Ds,$Rt)", "11000011100sssssPP0ttttt100ddddd", [], (shl i64:$s, i32:$t)>;
def LSR64 : XType<"$Dd = lsr($Ds,$Rt)", "11000011100sssssPP0ttttt010ddddd", [], (srl i64:$s, i32:$t)>;
def ASR64 : XType<"$Dd = asr($Ds,$Rt)", "11000011100sssssPP0ttttt000ddddd", [], (sra i64:$s, i32:$t)>;
def LSL64 : XType<"$Dd = lsl($Ds,$Rt)", "11000011100sssssPP0ttttt110ddddd">;
def ASLH : ALU<"$Rd = aslh($Rs)", "01110000000sssssPP000000000ddddd">;
def ASRH : ALU<"$Rd = asrh($Rs)", "01110000001sssssPP000000000ddddd">;

let AddedComplexity = 1 in
def ADDASL : XType<"$Rd = addasl($Rs,$Rt,$i)", "11000100000tttttPP0sssssiiiddddd", [u3],
                   (add i32:$s, (shl i32:$t, u3:$i))>;

// A shift by a constant whose result is accumulated.
multiclass ShiftInto<string op, SDNode node, string major, string minor,
                     string shift, PatFrag inner, string kind> {
  def NAME : XType<"$Rx "#op#"= "#shift#"($Rs,$i)",
                   "10001110"#major#"0sssssPP0iiiii"#minor#kind#"xxxxx", [u5],
                   (node i32:$a, (inner i32:$s, u5:$i))>;
  def _64 : XType<"$Dx "#op#"= "#shift#"($Ds,$i)",
                 "10000010"#major#"0sssssPPiiiiii"#minor#kind#"xxxxx", [u6],
                 (node i64:$a, (inner i64:$s, u6:$i))>;
}
multiclass ShiftsInto<string op, SDNode node, string major, string minor> {
  defm _ASL : ShiftInto<op, node, major, minor, "asl", inner_shl, "10">;
  defm _LSR : ShiftInto<op, node, major, minor, "lsr", inner_srl, "01">;
  if !ne(op, "^") then
  defm _ASR : ShiftInto<op, node, major, minor, "asr", inner_sra, "00">;
}
defm SUB : ShiftsInto<"-", sub, "00", "0">;
defm ADD : ShiftsInto<"+", add, "00", "1">;
defm AND : ShiftsInto<"&", and, "01", "0">;
defm OR : ShiftsInto<"|", or, "01", "1">;
defm XOR : ShiftsInto<"^", xor, "10", "0">;

// Bit fields: a width, then an offset.

def EXTRACTU : XType<"$Rd = extractu($Rs,$i,$I)", "100011010IIsssssPP0iiiiiIIIddddd", [u5, u5]>;
def EXTRACT : XType<"$Rd = extract($Rs,$i,$I)", "100011011IIsssssPP0iiiiiIIIddddd", [u5, u5]>;
def INSERT : XType<"$Rx = insert($Rs,$i,$I)", "100011110IIsssssPP0iiiiiIIIxxxxx", [u5, u5]>;
def EXTRACTU64 : XType<"$Dd = extractu($Ds,$i,$I)", "10000001IIIsssssPPiiiiiiIIIddddd", [u6, u6]>;
def EXTRACT64 : XType<"$Dd = extract($Ds,$i,$I)", "10001010IIIsssssPPiiiiiiIIIddddd", [u6, u6]>;
def INSERT64 : XType<"$Dx = insert($Ds,$i,$I)", "10000011IIIsssssPPiiiiiiIIIxxxxx", [u6, u6]>;
def SETBITi : XType<"$Rd = setbit($Rs,$i)", "10001100110sssssPP0iiiii000ddddd", [u5]>;
def CLRBITi : XType<"$Rd = clrbit($Rs,$i)", "10001100110sssssPP0iiiii001ddddd", [u5]>;
def TOGGLEBITi : XType<"$Rd = togglebit($Rs,$i)", "10001100110sssssPP0iiiii010ddddd", [u5]>;
def SETBIT : XType<"$Rd = setbit($Rs,$Rt)", "11000110100sssssPP0ttttt000ddddd">;
def CLRBIT : XType<"$Rd = clrbit($Rs,$Rt)", "11000110100sssssPP0ttttt010ddddd">;
def TOGGLEBIT : XType<"$Rd = togglebit($Rs,$Rt)", "11000110100sssssPP0ttttt100ddddd">;

// Counts and reversals.

def CL0 : XType<"$Rd = cl0($Rs)", "10001100000sssssPP000000101ddddd", [], (i32 (ctlz i32:$s))>;
def CT0 : XType<"$Rd = ct0($Rs)", "10001100010sssssPP000000100ddddd", [], (i32 (cttz i32:$s))>;
def CL1 : XType<"$Rd = cl1($Rs)", "10001100000sssssPP000000110ddddd">;
def CT1 : XType<"$Rd = ct1($Rs)", "10001100010sssssPP000000101ddddd">;
def CLB : XType<"$Rd = clb($Rs)", "10001100000sssssPP000000100ddddd">;
def CL0_64 : XType<"$Rd = cl0($Ds)", "10001000010sssssPP000000010ddddd">;
def CT0_64 : XType<"$Rd = ct0($Ds)", "10001000111sssssPP000000010ddddd">;
def POPCOUNT : XType<"$Rd = popcount($Ds)", "10001000011sssssPP000000011ddddd">;
def SWIZ : XType<"$Rd = swiz($Rs)", "10001100100sssssPP000000111ddddd", [], (bswap i32:$s)>;
def BREV : XType<"$Rd = brev($Rs)", "10001100010sssssPP000000110ddddd", [], (bitreverse i32:$s)>;
def BREV64 : XType<"$Dd = brev($Ds)", "10000000110sssssPP000000110ddddd", [], (bitreverse i64:$s)>;

def : DAGPat<(i64 (ctlz i64:$s)), (COMBINEir (CL0_64 $s), 0)>;
def : DAGPat<(i64 (cttz i64:$s)), (COMBINEir (CT0_64 $s), 0)>;
def : DAGPat<(i64 (ctpop i64:$s)), (COMBINEir (POPCOUNT $s), 0)>;
def : DAGPat<(i32 (ctpop i32:$s)), (POPCOUNT (COMBINEir $s, 0))>;
def : DAGPat<(bswap i64:$s), (COMBINE (SWIZ (i32 (EXTRACT_SUBREG $s, sub_lo))),
                                      (SWIZ (i32 (EXTRACT_SUBREG $s, sub_hi))))>;
