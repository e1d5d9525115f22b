// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What moves the lanes of HVX's vectors.

let Unit = Permuter in {
defm V6_valignb : Vector<"$Vd = valign($Vu,$Vv,$Et)", 0x1b000>;
defm V6_valignbi : Vector<"$Vd = valign($Vu,$Vv,$i)", 0x1e110>;
defm V6_vdeal : Lanes<"$Vd.@ = vdeal($Vu.@)", "", (ins 0x1e007:$b, 0x1e006:$h)>;
defm V6_vdealb4w : Vector<"$Vd.b = vdeale($Vu.b,$Vv.b)", 0x1f107>;
defm V6_vdelta : Vector<"$Vd = vdelta($Vu,$Vv)", 0x1f101>;
defm V6_vlalignb : Vector<"$Vd = vlalign($Vu,$Vv,$Et)", 0x1b001>;
defm V6_vlalignbi : Vector<"$Vd = vlalign($Vu,$Vv,$i)", 0x1e310>;
defm V6_vlutvvb : Vector<"$Vd.b = vlut32($Vu.b,$Vv.b,$Et)", 0x1b011>;
defm V6_vpackhb_sat : Vector<"$Vd.b = vpack($Vu.h,$Vv.h):sat", 0x1f606>;
defm V6_vpackhub_sat : Vector<"$Vd.ub = vpack($Vu.h,$Vv.h):sat", 0x1f605>;
defm V6_vpackwh_sat : Vector<"$Vd.h = vpack($Vu.w,$Vv.w):sat", 0x1f700>;
defm V6_vpackwuh_sat : Vector<"$Vd.uh = vpack($Vu.w,$Vv.w):sat", 0x1f607>;
defm V6_vpacke : Lanes<"$Vd.@ = vpacke($Vu.%,$Vv.%)", "", (ins 0x1f602:$b, 0x1f603:$h)>;
defm V6_vpacko : Lanes<"$Vd.@ = vpacko($Vu.%,$Vv.%)", "", (ins 0x1f701:$b, 0x1f702:$h)>;
defm V6_vrdelta : Vector<"$Vd = vrdelta($Vu,$Vv)", 0x1f103>;
defm V6_vror : Vector<"$Vd = vror($Vu,$Rt)", 0x19301>;
defm V6_vshuff : Lanes<"$Vd.@ = vshuff($Vu.@)", "", (ins 0x1e200:$b, 0x1e107:$h)>;
let Since = 62 in {
defm V6_vlutvvb_nm : Vector<"$Vd.b = vlut32($Vu.b,$Vv.b,$Et):nomatch", 0x18003>;
defm V6_vlutvvbi : Vector<"$Vd.b = vlut32($Vu.b,$Vv.b,$i)", 0x1e100>;
}
}

let Unit = PermuterAndShifter in {
defm V6_vdealvdd : Vector<"$Wd = vdeal($Vu,$Vv,$Et)", 0x1b014>;
defm V6_vlutvwh : Vector<"$Wd.h = vlut16($Vu.b,$Vv.h,$Et)", 0x1b016>;
defm V6_vlutvwh_oracc : Vector<"$Wx.h |= vlut16($Vu.b,$Vv.h,$Et)", 0x1b017>;
defm V6_vlutvvb_oracc : Vector<"$Vx.b |= vlut32($Vu.b,$Vv.b,$Et)", 0x1b015>;
defm V6_vshuffvdd : Vector<"$Wd = vshuff($Vu,$Vv,$Et)", 0x1b013>;
defm V6_vunpack : Lanes<"$Wd.% = vunpack($Vu.@)", "", (ins 0x1e102:$b, 0x1e100:$ub, 0x1e103:$h, 0x1e101:$uh)>;
defm V6_vunpacko : Lanes<"$Wx.% |= vunpacko($Vu.@)", "", (ins 0x1e010:$b, 0x1e011:$h)>;
let Since = 62 in {
defm V6_vlutvwh_nm : Vector<"$Wd.h = vlut16($Vu.b,$Vv.h,$Et):nomatch", 0x18004>;
defm V6_vlutvwh_oracci : Vector<"$Wx.h |= vlut16($Vu.b,$Vv.h,$i)", 0x1c710>;
defm V6_vlutvwhi : Vector<"$Wd.h = vlut16($Vu.b,$Vv.h,$i)", 0x1e300>;
defm V6_vlutvvb_oracci : Vector<"$Vx.b |= vlut32($Vu.b,$Vv.b,$i)", 0x1c610>;
}
let Since = 66 in
defm V6_vasr_into : Vector<"$Wx.w = vasrinto($Vu.w,$Vv.w)", 0x1a517>;
def VSHUFF : VectorInst<"vshuff($Vd,$Vx,$Rt)", "00011001111tttttPP1ddddd001xxxxx">;
def VDEAL : VectorInst<"vdeal($Vd,$Vx,$Rt)", "00011001111tttttPP1ddddd010xxxxx">;
}

let IsSolo = 1, Slots = 0b0001 in
def V6_extractw : VectorInst<"$Rd = vextract($Vu,$Rs)", "10010010000sssssPP0uuuuu001ddddd">;
defm : Serves<"V6_extractw", V6_extractw, [Argument<1>, Argument<0>]>;
def : Spelling<"$Rd.w = vextract($Vu,$Rs)", "$Rd = vextract($Vu,$Rs)">;

// To take a pair apart or put one together is the allocator's work.
def VLOW : Sequence<(outs VectorRegs:$d), (ins VectorPairs:$s)>;
def VHIGH : Sequence<(outs VectorRegs:$d), (ins VectorPairs:$s)>;
def VJOIN : Sequence<(outs VectorPairs:$d), (ins VectorRegs:$high, VectorRegs:$low)>;
defm : Serves<"V6_lo", VLOW>;
defm : Serves<"V6_hi", VHIGH>;
defm : Serves<"V6_vcombine", VJOIN>;
let Unit = TwoUnits in {
def VCOMBINE : VectorInst<"$Wd = vcombine($Vu,$Vv)", "00011111010vvvvvPP0uuuuu111ddddd">;
def VCOMBINE_when : VectorInst<"if ($Pp) $Wd = vcombine($Vu,$Vv)", "00011010011vvvvvPP0uuuuu0ppddddd">;
def VCOMBINE_unless : VectorInst<"if (!$Pp) $Wd = vcombine($Vu,$Vv)", "00011010010vvvvvPP0uuuuu0ppddddd">;
}
def VMOVE_when : VectorInst<"if ($n$Pp) $Vd = $Vu", "0001101000n00000PP0uuuuu0ppddddd">;
def : Spelling<"$Wd = $Ws", "$Wd = vcombine($Us,$Bs)">;
// A temporary result is for its own packet, and leaves the register as it was.
let Since = 69, Unit = NoUnit in {
def VMOVEtmp : VectorInst<"$Vd.tmp = $Vu", "0001111000000001PP0uuuuu110ddddd">;
def VCOMBINEtmp : VectorInst<"$Wd.tmp = vcombine($Vu,$Vv)", "00011110101vvvvvPP0uuuuu111ddddd">;
}
