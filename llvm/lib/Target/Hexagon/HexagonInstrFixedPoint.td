// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Arithmetic that saturates, rounds or averages, on words, on halves and on packed
// lanes, and the comparisons and permutations of those.

// Words and pairs.

def A2_abssat : Op<0x8c, 4, 5, "$Rd = abs($Rs):sat">;
def A2_negsat : Op<0x8c, 4, 6, "$Rd = neg($Rs):sat">;
def A2_addpsat : Op<0xd3, 3, 5, "$Dd = add($Ds,$Dt):sat">;
def A2_roundsat : Op<0x88, 6, 1, "$Rd = round($Ds):sat">;
def A4_cround_ri : Op<0x8c, 7, 0, "$Rd = cround($Rs,$i)", [u5]>;
def A4_round_ri : Op<0x8c, 7, 4, "$Rd = round($Rs,$i)", [u5]>;
def A4_round_ri_sat : Op<0x8c, 7, 6, "$Rd = round($Rs,$i):sat", [u5]>;
def A4_cround_rr : Op<0xc6, 6, 0, "$Rd = cround($Rs,$Rt)">;
def A4_round_rr : Op<0xc6, 6, 4, "$Rd = round($Rs,$Rt)">;
def A4_round_rr_sat : Op<0xc6, 6, 6, "$Rd = round($Rs,$Rt):sat">;
def A4_modwrapu : Op<0xd3, 7, 7, "$Rd = modwrap($Rs,$Rt)">;
def M2_accii : Builtin<"$Rx += add($Rs,$i)", "11100010000sssssPP0iiiiiiiixxxxx", [s8x]>;
def M2_naccii : Builtin<"$Rx -= add($Rs,$i)", "11100010100sssssPP0iiiiiiiixxxxx", [s8x]>;
def S4_subaddi : Builtin<"$Rd = add($Rs,sub($i,$Rt))", "110110111iisssssPPidddddiiittttt", [s6x]>;
defm A2_addsp : OfHalf<"$Dd = add($Ds,$Dt)", "11010011011sssssPP0ttttt110ddddd",
                       "11010011011sssssPP0ttttt111ddddd", (ins IntRegs:$s, DoubleRegs:$t)>;

class HighHalves<string first, string second> {
  int Bits = !add(!if(!eq(first, "h"), 2, 0), !if(!eq(second, "h"), 1, 0));
}

// The sum or the difference of two halves, in the low or the high half. The names
// for the low one have the halves in the other order.
foreach subtracts = [0, 1] in
foreach saturates = [0, 1] in
foreach t = ["l", "h"] in {
  defvar op = !if(subtracts, "sub", "add");
  defvar tag = !if(saturates, "_sat_", "_");
  defvar end = ",$Rt."#t#")"#!if(saturates, ":sat", "");
  def A2_#op#h_l16#tag#t#l
      : Swapped<0xd5, subtracts, !add(!mul(saturates, 4), HighHalves<t, "l">.Bits),
                "$Rd = "#op#"($Rs.l"#end>;
  foreach s = ["l", "h"] in
  def A2_#op#h_h16#tag#s#t
      : Swapped<0xd5, !add(subtracts, 2), !add(!mul(saturates, 4), HighHalves<s, t>.Bits),
                "$Rd = "#op#"($Rs."#s#end#":<<16">;
}

// Two halves in a word.

def A2_svaddhs : Op<0xf6, 1, 0, "$Rd = vaddh($Rs,$Rt):sat">;
def A2_svadduhs : Op<0xf6, 3, 0, "$Rd = vadduh($Rs,$Rt):sat">;
def A2_svsubhs : Swapped<0xf6, 5, 0, "$Rd = vsubh($Rs,$Rt):sat">;
def A2_svsubuhs : Swapped<0xf6, 7, 0, "$Rd = vsubuh($Rs,$Rt):sat">;
def A2_svavgh : Op<0xf7, 0, 0, "$Rd = vavgh($Rs,$Rt)">;
def A2_svavghs : Op<0xf7, 1, 0, "$Rd = vavgh($Rs,$Rt):rnd">;
def A2_svnavgh : Swapped<0xf7, 3, 0, "$Rd = vnavgh($Rs,$Rt)">;

// Lanes in a pair.

multiclass Saturating<string lanes, int minor> {
  def A2_vadd#lanes#s : Op<0xd3, 0, minor, "$Dd = vadd"#lanes#"($Ds,$Dt):sat">;
  def A2_vsub#lanes#s : Swapped<0xd3, 1, minor, "$Dd = vsub"#lanes#"($Ds,$Dt):sat">;
}
defm "" : Saturating<"ub", 1>, Saturating<"h", 3>, Saturating<"uh", 4>, Saturating<"w", 6>;

// An average rounds down, or up, or to the even number.
multiclass Averages<string lanes, int major, int minor> {
  defvar syntax = "$Dd = vavg"#lanes#"($Ds,$Dt)";
  def A2_vavg#lanes : Op<0xd3, major, minor, syntax>;
  def A2_vavg#lanes#r : Op<0xd3, major, !add(minor, 1), syntax#":rnd">;
  if !eq(!size(lanes), 1) then
  def A2_vavg#lanes#cr : Op<0xd3, major, !add(minor, 2), syntax#":crnd">;
}
defm "" : Averages<"ub", 2, 0>, Averages<"h", 2, 2>, Averages<"uh", 2, 5>, Averages<"w", 3, 0>,
          Averages<"uw", 3, 3>;

multiclass OnSigned<string lanes, list<int> halved, int magnitude, int distance> {
  defvar syntax = "$Dd = vnavg"#lanes#"($Ds,$Dt)";
  def A2_vnavg#lanes : Swapped<0xd3, 4, halved[0], syntax>;
  def A2_vnavg#lanes#r : Swapped<0xd3, 4, halved[1], syntax#":rnd:sat">;
  def A2_vnavg#lanes#cr : Swapped<0xd3, 4, halved[2], syntax#":crnd:sat">;
  def A2_vabs#lanes : Op<0x80, 2, magnitude, "$Dd = vabs"#lanes#"($Ds)">;
  def A2_vabs#lanes#sat : Op<0x80, 2, !add(magnitude, 1), "$Dd = vabs"#lanes#"($Ds):sat">;
  def M2_vabsdiff#lanes : Swapped<0xe8, distance, 0, "$Dd = vabsdiff"#lanes#"($Ds,$Dt)">;
}
defm "" : OnSigned<"h", [0, 1, 2], 4, 3>, OnSigned<"w", [3, 4, 6], 6, 1>;
let Since = 62 in {
def M6_vabsdiffub : Swapped<0xe8, 5, 0, "$Dd = vabsdiffub($Ds,$Dt)">;
def M6_vabsdiffb : Swapped<0xe8, 7, 0, "$Dd = vabsdiffb($Ds,$Dt)">;
}
def : Spelling<"$Dd = vaddb($Ds,$Dt)", "$Dd = vaddub($Ds,$Dt)">;
def : Spelling<"$Dd = vsubb($Ds,$Dt)", "$Dd = vsubub($Ds,$Dt)">;

// Complex numbers.

def A2_vconj : Op<0x80, 4, 7, "$Dd = vconj($Ds):sat">;
def S4_vxaddsubw : Op<0xc1, 2, 0, "$Dd = vxaddsubw($Ds,$Dt):sat">;
def S4_vxsubaddw : Op<0xc1, 2, 2, "$Dd = vxsubaddw($Ds,$Dt):sat">;
def S4_vxaddsubh : Op<0xc1, 2, 4, "$Dd = vxaddsubh($Ds,$Dt):sat">;
def S4_vxsubaddh : Op<0xc1, 2, 6, "$Dd = vxsubaddh($Ds,$Dt):sat">;
def S4_vxaddsubhr : Op<0xc1, 6, 0, "$Dd = vxaddsubh($Ds,$Dt):rnd:>>1:sat">;
def S4_vxsubaddhr : Op<0xc1, 6, 2, "$Dd = vxsubaddh($Ds,$Dt):rnd:>>1:sat">;
def S2_vcrotate : Op<0xc3, 6, 0, "$Dd = vcrotate($Ds,$Rt)">;
def S2_vcnegh : Op<0xc3, 6, 2, "$Dd = vcnegh($Ds,$Rt)">;
def S4_vrcrotate : Builtin<"$Dd = vrcrotate($Ds,$Rt,$i)", "11000011110sssssPPittttt11iddddd", [u2]>;
def S4_vrcrotate_acc : Builtin<"$Dx += vrcrotate($Ds,$Rt,$i)", "11001011101sssssPPittttt00ixxxxx", [u2]>;
def S2_vrcnegh : Builtin<"$Dx += vrcnegh($Ds,$Rt)", "11001011001sssssPP1ttttt111xxxxx">;

// Across the lanes.

def A2_vraddub : Op<0xe8, 2, 1, "$Dd = vraddub($Ds,$Dt)">;
def A2_vrsadub : Op<0xe8, 2, 2, "$Dd = vrsadub($Ds,$Dt)">;
def A2_vraddub_acc : Op<0xea, 2, 1, "$Dx += vraddub($Ds,$Dt)">;
def A2_vrsadub_acc : Op<0xea, 2, 2, "$Dx += vrsadub($Ds,$Dt)">;
def M2_vradduh : Op<0xe9, 0, 1, "$Rd = vradduh($Ds,$Dt)">;
def M2_vraddh : Op<0xe9, 1, 7, "$Rd = vraddh($Ds,$Dt)">;
foreach end = ["max", "min"] in
foreach sign = ["", "u"] in
foreach lanes = ["h", "w"] in
def A4_vr#end#sign#lanes
    : Builtin<"$Dx = vr"#end#sign#lanes#"($Ds,$Rt)",
              "11001011001sssssPP"#!size(sign)#"xxxxx"#!if(!eq(end, "min"), "1", "0")#
                  !if(!eq(lanes, "h"), "01", "10")#"ttttt">;

// Narrowing.

multiclass Narrows<string lanes, int packed, int unpacked> {
  def S2_vsat#lanes : Op<0x88, 0, packed, "$Rd = vsat"#lanes#"($Ds)">;
  def S2_vsat#lanes#_nopack : Op<0x80, 0, unpacked, "$Dd = vsat"#lanes#"($Ds)">;
}
defm "" : Narrows<"hub", 0, 4>, Narrows<"wuh", 4, 5>, Narrows<"wh", 2, 6>, Narrows<"hb", 6, 7>;
def S2_svsathb : Op<0x8c, 4, 0, "$Rd = vsathb($Rs)">;
def S2_svsathub : Op<0x8c, 4, 2, "$Rd = vsathub($Rs)">;
def A5_vaddhubs : Op<0xc1, 2, 1, "$Rd = vaddhub($Ds,$Dt):sat">;
def S2_vrndpackwh : Op<0x88, 4, 4, "$Rd = vrndwh($Ds)">;
def S2_vrndpackwhs : Op<0x88, 4, 6, "$Rd = vrndwh($Ds):sat">;
def S2_vtrunohb : Op<0x88, 4, 0, "$Rd = vtrunohb($Ds)">;
def S2_vtrunewh : Op<0xc1, 4, 2, "$Dd = vtrunewh($Ds,$Dt)">;
def S2_vtrunowh : Op<0xc1, 4, 4, "$Dd = vtrunowh($Ds,$Dt)">;
let Since = 62 in {
def S6_vtrunehb_ppp : Op<0xc1, 4, 3, "$Dd = vtrunehb($Ds,$Dt)">;
def S6_vtrunohb_ppp : Op<0xc1, 4, 5, "$Dd = vtrunohb($Ds,$Dt)">;
def S6_vsplatrbp : Op<0x84, 2, 4, "$Dd = vsplatb($Rs)">;
}

// Permutations.

def S2_shuffeb : Op<0xc1, 0, 2, "$Dd = shuffeb($Ds,$Dt)">;
def S2_shuffob : Swapped<0xc1, 0, 4, "$Dd = shuffob($Ds,$Dt)">;
def S2_shuffeh : Op<0xc1, 0, 6, "$Dd = shuffeh($Ds,$Dt)">;
def S2_shuffoh : Swapped<0xc1, 4, 0, "$Dd = shuffoh($Ds,$Dt)">;
def S2_packhl : Op<0xf5, 4, 0, "$Dd = packhl($Rs,$Rt)">;
def S2_valignib : Builtin<"$Dd = valignb($Ds,$Dt,$i)", "11000000000tttttPP0sssssiiiddddd", [u3]>;
def S2_valignrb : Builtin<"$Dd = valignb($Ds,$Dt,$Pu)", "11000010000tttttPP0sssss0uuddddd">;
def S2_vspliceib : Builtin<"$Dd = vspliceb($Ds,$Dt,$i)", "11000000100sssssPP0tttttiiiddddd", [u3]>;
def S2_vsplicerb : Builtin<"$Dd = vspliceb($Ds,$Dt,$Pu)", "11000010100sssssPP0ttttt0uuddddd">;

// Comparisons of a byte, a half or each lane.

class WithConstant<string test, int kind, string source, int major, int size, Imm imm>
    : Builtin<"$Pd = "#test#"("#source#",$i)",
              Digits<kind, 8>.Text#Digits<major, 3>.Text#"sssssPP0"#!if(!eq(major, 2), "0", "i")#
                  "iiiiiii"#Digits<size, 2>.Text#"0dd",
              [imm]>;
foreach size = 0...2 in {
  defvar lanes = !substr("bhw", size, 1);
  def A4_vcmp#lanes#eqi : WithConstant<"vcmp"#lanes#".eq", 0xdc, "$Ds", 0, size, !if(size, s8, u8)>;
  def A4_vcmp#lanes#gti : WithConstant<"vcmp"#lanes#".gt", 0xdc, "$Ds", 1, size, s8>;
  def A4_vcmp#lanes#gtui : WithConstant<"vcmp"#lanes#".gtu", 0xdc, "$Ds", 2, size, u7>;
}
def A4_cmpbgti : WithConstant<"cmpb.gt", 0xdd, "$Rs", 1, 0, s8>;
def A4_cmphgti : WithConstant<"cmph.gt", 0xdd, "$Rs", 1, 1, s8x>;
def A4_cmphgtui : WithConstant<"cmph.gtu", 0xdd, "$Rs", 2, 1, u7x>;
def A4_cmpbeq : Op<0xc7, 6, 6, "$Pd = cmpb.eq($Rs,$Rt)">;
def A4_cmpbgt : Op<0xc7, 6, 2, "$Pd = cmpb.gt($Rs,$Rt)">;
def A4_cmpbgtu : Op<0xc7, 6, 7, "$Pd = cmpb.gtu($Rs,$Rt)">;
def A4_cmpheq : Op<0xc7, 6, 3, "$Pd = cmph.eq($Rs,$Rt)">;
def A4_cmphgt : Op<0xc7, 6, 4, "$Pd = cmph.gt($Rs,$Rt)">;
def A4_cmphgtu : Op<0xc7, 6, 5, "$Pd = cmph.gtu($Rs,$Rt)">;
def A4_vcmpbeq_any : Builtin<"$Pd = any8(vcmpb.eq($Ds,$Dt))", "11010010000sssssPP1ttttt000000dd">;
let Since = 65 in
def A6_vcmpbeq_notany : Builtin<"$Pd = !any8(vcmpb.eq($Ds,$Dt))", "11010010000sssssPP1ttttt001000dd">;
def A4_tlbmatch : Builtin<"$Pd = tlbmatch($Ds,$Rt)", "11010010000sssssPP1ttttt011000dd">;
defm A4_boundscheck : OfHalf<"$Pd = boundscheck($Ds,$Dt)", "11010010000sssssPP1ttttt100000dd",
                             "11010010000sssssPP1ttttt101000dd", (ins IntRegs:$s, DoubleRegs:$t)>;

// The small cores' instructions for audio.
let Since = 67, NeedsAudio = 1 in {
def A7_clip : Op<0x88, 6, 5, "$Rd = clip($Rs,$i)", [u5]>;
def A7_vclip : Op<0x88, 6, 6, "$Dd = vclip($Ds,$i)", [u5]>;
def A7_croundd_ri : Op<0x8c, 7, 2, "$Dd = cround($Ds,$i)", [u6]>;
def A7_croundd_rr : Op<0xc6, 6, 2, "$Dd = cround($Ds,$Rt)">;
// One part of the product of complex words: whole, summed, or cut to a word.
let Slots = 0b1000 in
multiclass ComplexWords<string part, string product, int whole, int sum, int cut> {
  def M7_dcmpy#part : Op<0xe8, whole, 2, "$Dd = "#product>;
  def M7_dcmpy#part#_acc : Op<0xea, sum, !if(cut, 2, 6), "$Dx += "#product>;
  def M7_wcmpy#part : Op<0xe9, cut, !if(cut, 0, 4), "$Rd = "#product#":<<1:sat">;
  def M7_wcmpy#part#_rnd : Op<0xe9, !add(cut, 4), !if(cut, 0, 4), "$Rd = "#product#":<<1:rnd:sat">;
}
defm "" : ComplexWords<"iw", "cmpyiw($Ds,$Dt)", 3, 3, 1>;
defm "" : ComplexWords<"iwc", "cmpyiw($Ds,$Dt*)", 7, 2, 0>;
defm "" : ComplexWords<"rw", "cmpyrw($Ds,$Dt)", 4, 4, 2>;
defm "" : ComplexWords<"rwc", "cmpyrw($Ds,$Dt*)", 6, 6, 3>;
}
def : Like<"M7_vdmpy", M7_dcmpyrwc, []>;
def : Like<"M7_vdmpy_acc", M7_dcmpyrwc_acc, []>;
def : Spelling<"$Dd = vdmpyw($Ds,$Dt)", "$Dd = cmpyrw($Ds,$Dt*)">;
def : Spelling<"$Dx += vdmpyw($Ds,$Dt)", "$Dx += cmpyrw($Ds,$Dt*)">;

// Plain IR that saturates.
multiclass Saturates<ValueType type, SDNode sum, SDNode difference, Instruction add, Instruction sub> {
  def : DAGPat<(sum type:$s, type:$t), (add $s, $t)>;
  def : DAGPat<(difference type:$s, type:$t), (sub $s, $t)>;
}
defm : Saturates<i32, saddsat, ssubsat, ADDsat, SUBsat>;
defm : Saturates<v2i16, saddsat, ssubsat, A2_svaddhs, A2_svsubhs>;
defm : Saturates<v2i16, uaddsat, usubsat, A2_svadduhs, A2_svsubuhs>;
defm : Saturates<v4i16, saddsat, ssubsat, A2_vaddhs, A2_vsubhs>;
defm : Saturates<v4i16, uaddsat, usubsat, A2_vadduhs, A2_vsubuhs>;
defm : Saturates<v2i32, saddsat, ssubsat, A2_vaddws, A2_vsubws>;
defm : Saturates<v8i8, uaddsat, usubsat, A2_vaddubs, A2_vsububs>;
multiclass Clamps<int least, int most, Instruction inst> {
  def : Pat<(i32 (smin (smax IntRegs:$s, (i32 least)), (i32 most))), (inst IntRegs:$s)>;
  def : Pat<(i32 (smax (smin IntRegs:$s, (i32 most)), (i32 least))), (inst IntRegs:$s)>;
  if !eq(least, 0) then
  def : Pat<(i32 (umin (smax IntRegs:$s, (i32 0)), (i32 most))), (inst IntRegs:$s)>;
}
defm : Clamps<-128, 127, SATB>;
defm : Clamps<0, 255, SATUB>;
defm : Clamps<-32768, 32767, SATH>;
defm : Clamps<0, 65535, SATUH>;
def : DAGPat<(i32 (trunc (smin (smax i64:$s, (i64 -2147483648)), (i64 2147483647)))), (SAT $s)>;
def : DAGPat<(i32 (trunc (smax (smin i64:$s, (i64 2147483647)), (i64 -2147483648)))), (SAT $s)>;
