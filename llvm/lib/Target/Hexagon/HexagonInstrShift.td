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
  defm _ROL : ShiftInto<op, node, major, minor, "rol", inner_rotl, "11">;
}
defm SUB : ShiftsInto<"-", sub, "00", "0">;
defm ADD : ShiftsInto<"+", add, "00", "1">;
defm AND : ShiftsInto<"&", and, "01", "0">;
defm OR : ShiftsInto<"|", or, "01", "1">;
defm XOR : ShiftsInto<"^", xor, "10", "0">;

// The same by a register, whose amount may be negative.
defvar Shifts = ["asr", "lsr", "asl", "lsl"];
multiclass ShiftsByRegister<string op, string tag, int major> {
  foreach n = 0...3 in {
    defvar shift = Shifts[n];
    def S2_#shift#_r_p_#tag : Op<0xcb, major, !mul(n, 2), "$Dx "#op#"= "#shift#"($Ds,$Rt)">;
    if !ne(op, "^") then
    def S2_#shift#_r_r_#tag : Op<0xcc, major, !mul(n, 2), "$Rx "#op#"= "#shift#"($Rs,$Rt)">;
  }
}
defm "" : ShiftsByRegister<"|", "or", 0>, ShiftsByRegister<"&", "and", 2>,
          ShiftsByRegister<"^", "xor", 3>, ShiftsByRegister<"-", "nac", 4>,
          ShiftsByRegister<"+", "acc", 6>;

// A constant with a shifted register, in place.
foreach n = 0...3 in
foreach shift = ["asl", "lsr"] in {
  defvar op = ["and", "or", "add", "sub"][n];
  def S4_#op#i_#shift#_ri
      : Builtin<"$Rx = "#op#"($i,"#shift#"($Rx,$I))",
                "11011110iiixxxxxPPiIIIIIiii"#!if(!eq(shift, "lsr"), "1", "0")#"i"#Digits<n, 2>.Text#"0",
                [u8x, u5]>;
}
def S4_lsli : Builtin<"$Rd = lsl($i,$Rs)", "11000110100iiiiiPP0sssss11iddddd", [s6]>;

// Shifts that round or saturate.

def S2_asr_i_r_rnd : Op<0x8c, 2, 0, "$Rd = asr($Rs,$i):rnd", [u5]>;
def S2_asr_i_p_rnd : Op<0x80, 6, 7, "$Dd = asr($Ds,$i):rnd", [u6]>;
def S2_asl_i_r_sat : Op<0x8c, 2, 2, "$Rd = asl($Rs,$i):sat", [u5]>;
def S2_asr_r_r_sat : Op<0xc6, 0, 0, "$Rd = asr($Rs,$Rt):sat">;
def S2_asl_r_r_sat : Op<0xc6, 0, 4, "$Rd = asl($Rs,$Rt):sat">;

// Shifts of lanes, of which the last few also narrow.

foreach n = 0...2 in {
  defvar shift = Shifts[n];
  def S2_#shift#_i_vh : Op<0x80, 4, n, "$Dd = v"#shift#"h($Ds,$i)", [u4]>;
  def S2_#shift#_i_vw : Op<0x80, 2, n, "$Dd = v"#shift#"w($Ds,$i)", [u5]>;
}
def S2_lsl_r_vh : Op<0xc3, 2, 6, "$Dd = vlslh($Ds,$Rt)">;
def S2_lsl_r_vw : Op<0xc3, 0, 6, "$Dd = vlslw($Ds,$Rt)">;
def S2_asr_i_svw_trun : Op<0x88, 6, 2, "$Rd = vasrw($Ds,$i)", [u5]>;
def S2_asr_r_svw_trun : Op<0xc5, 0, 2, "$Rd = vasrw($Ds,$Rt)">;
def S5_asrhub_sat : Op<0x88, 3, 5, "$Rd = vasrhub($Ds,$i):sat", [u4]>;
// These shift by one more than they say, and round.
def VASRHrnd : XType<"$Dd = vasrh($Ds,$i):raw", "10000000001sssssPP00iiii000ddddd", [u4]>;
def VASRHUBrnd : XType<"$Rd = vasrhub($Ds,$i):raw", "10001000011sssssPP00iiii100ddddd", [u4]>;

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
def S2_extractu_rp : Op<0xc9, 0, 0, "$Rd = extractu($Rs,$Dt)">;
def S4_extract_rp : Op<0xc9, 0, 2, "$Rd = extract($Rs,$Dt)">;
def S2_insert_rp : Op<0xc8, 0, 0, "$Rx = insert($Rs,$Dt)">;
def S2_extractup_rp : Op<0xc1, 0, 0, "$Dd = extractu($Ds,$Dt)">;
def S4_extractp_rp : Op<0xc1, 6, 4, "$Dd = extract($Ds,$Dt)">;
def S2_insertp_rp : Op<0xca, 0, 0, "$Dx = insert($Ds,$Dt)">;
def A4_bitspliti : Op<0x88, 6, 4, "$Dd = bitsplit($Rs,$i)", [u5]>;
def A4_bitsplit : Op<0xd4, 1, 0, "$Dd = bitsplit($Rs,$Rt)">;
let Since = 66 in
def S2_mask : Builtin<"$Rd = mask($i,$I)", "100011010II00000PP1iiiiiIIIddddd", [u5, u5]>;
// A field becomes the index into a table of elements of this size.
foreach scale = 0...3 in {
  defvar size = !substr("bhwd", scale, 1);
  def TABLEIDX#scale : XType<"$Rx = tableidx"#size#"($Rs,$i,$I):raw",
                             "10000111"#Digits<scale, 2>.Text#"isssssPPIIIIIIiiixxxxx", [u4, s6]>;
  def : Like<"S2_tableidx"#size#"_goodsyntax", !cast<Instruction>("TABLEIDX"#scale),
             [Argument<0>, Argument<1>, Immediate<2, 0, 15>, Immediate<3, 0, 31, 1, !sub(0, scale)>]>;
}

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
def S2_clbp : Op<0x88, 2, 0, "$Rd = clb($Ds)">;
def S2_cl1p : Op<0x88, 2, 4, "$Rd = cl1($Ds)">;
def S2_ct1p : Op<0x88, 7, 4, "$Rd = ct1($Ds)">;
def S2_clbnorm : Op<0x8c, 0, 7, "$Rd = normamt($Rs)">;
def S4_clbpnorm : Op<0x88, 3, 0, "$Rd = normamt($Ds)">;
def S4_clbaddi : Op<0x8c, 1, 0, "$Rd = add(clb($Rs),$i)", [s6]>;
def S4_clbpaddi : Op<0x88, 3, 2, "$Rd = add(clb($Ds),$i)", [s6]>;
def S4_parity : Op<0xd5, 7, 0, "$Rd = parity($Rs,$Rt)">;
def S2_parityp : Op<0xd0, 0, 0, "$Rd = parity($Ds,$Dt)">;
def S2_deinterleave : Op<0x80, 6, 4, "$Dd = deinterleave($Ds)">;
def S2_interleave : Op<0x80, 6, 5, "$Dd = interleave($Ds)">;
def S2_lfsp : Op<0xc1, 4, 6, "$Dd = lfs($Ds,$Dt)">;

def : DAGPat<(i64 (ctlz i64:$s)), (COMBINEir (CL0_64 $s), 0)>;
def : DAGPat<(i64 (cttz i64:$s)), (COMBINEir (CT0_64 $s), 0)>;
def : DAGPat<(i64 (ctpop i64:$s)), (COMBINEir (POPCOUNT $s), 0)>;
def : DAGPat<(i32 (ctpop i32:$s)), (POPCOUNT (COMBINEir $s, 0))>;
def : DAGPat<(bswap i64:$s), (COMBINE (SWIZ (i32 (EXTRACT_SUBREG $s, sub_lo))),
                                      (SWIZ (i32 (EXTRACT_SUBREG $s, sub_hi))))>;
