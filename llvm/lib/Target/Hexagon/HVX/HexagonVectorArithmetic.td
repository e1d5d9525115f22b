// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// HVX's arithmetic, logic and shifts, lane by lane.

defm V6_vassign : Vector<"$Vd = $Vu", 0x1e317>;
defm V6_vabs : Lanes<"$Vd.@ = vabs($Vu.@)", "", (ins 0x1e000:$h, 0x1e002:$w)>;
defm V6_vabs : Lanes<"$Vd.@ = vabs($Vu.@):sat", "_sat", (ins 0x1e001:$h, 0x1e003:$w)>;
defm V6_vadd : Lanes<"$Vd.@ = vadd($Vu.@,$Vv.@)", "", (ins 0x1f506:$b, 0x1f507:$h, 0x1c200:$w)>;
defm V6_vadd : Lanes<"$Vd.@ = vadd($Vu.@,$Vv.@):sat", "sat",
    (ins 0x1c201:$ub, 0x1c203:$h, 0x1c202:$uh, 0x1c204:$w)>;
defm V6_vand : Vector<"$Vd = vand($Vu,$Vv)", 0x1c105>;
defm V6_vavg : Lanes<"$Vd.@ = vavg($Vu.@,$Vv.@)", "", (ins 0x1c604:$ub, 0x1c606:$h, 0x1c605:$uh, 0x1c607:$w)>;
defm V6_vavg : Lanes<"$Vd.@ = vavg($Vu.@,$Vv.@):rnd", "rnd",
    (ins 0x1c703:$ub, 0x1c705:$h, 0x1c704:$uh, 0x1c706:$w)>;
defm V6_vmax : Lanes<"$Vd.@ = vmax($Vu.@,$Vv.@)", "", (ins 0x1f005:$ub, 0x1f007:$h, 0x1f006:$uh, 0x1f100:$w)>;
defm V6_vmin : Lanes<"$Vd.@ = vmin($Vu.@,$Vv.@)", "", (ins 0x1f001:$ub, 0x1f003:$h, 0x1f002:$uh, 0x1f004:$w)>;
defm V6_vmux : Vector<"$Vd = vmux($Qt,$Vu,$Vv)", 0x1e710>;
defm V6_vnavg : Lanes<"$Vd.@ = vnavg($Vu.@,$Vv.@)", "", (ins 0x1c701:$h, 0x1c702:$w)>;
defm V6_vnavgub : Vector<"$Vd.b = vnavg($Vu.ub,$Vv.ub)", 0x1c700>;
defm V6_vnot : Vector<"$Vd = vnot($Vu)", 0x1e004>;
defm V6_vor : Vector<"$Vd = vor($Vu,$Vv)", 0x1c106>;
defm V6_vsathub : Vector<"$Vd.ub = vsat($Vu.h,$Vv.h)", 0x1f302>;
defm V6_vsatwh : Vector<"$Vd.h = vsat($Vu.w,$Vv.w)", 0x1f303>;
defm V6_vshufeh : Vector<"$Vd.h = vshuffe($Vu.h,$Vv.h)", 0x1f203>;
defm V6_vshuffeb : Vector<"$Vd.b = vshuffe($Vu.b,$Vv.b)", 0x1f201>;
defm V6_vshuffob : Vector<"$Vd.b = vshuffo($Vu.b,$Vv.b)", 0x1f202>;
defm V6_vshufoh : Vector<"$Vd.h = vshuffo($Vu.h,$Vv.h)", 0x1f204>;
defm V6_vsub : Lanes<"$Vd.@ = vsub($Vu.@,$Vv.@)", "", (ins 0x1c205:$b, 0x1c206:$h, 0x1c207:$w)>;
defm V6_vsub : Lanes<"$Vd.@ = vsub($Vu.@,$Vv.@):sat", "sat",
    (ins 0x1c300:$ub, 0x1c302:$h, 0x1c301:$uh, 0x1c303:$w)>;
defm V6_vxor : Vector<"$Vd = vxor($Vu,$Vv)", 0x1c107>;
let Since = 62 in {
defm V6_vadd : Lanes<"$Vd.@ = vadd($Vu.@,$Vv.@):sat", "sat", (ins 0x1f000:$b, 0x1f301:$uw)>;
defm V6_vaddcarry : Vector<"$Vd.w = vadd($Vu.w,$Vv.w,$Qx):carry", 0x1c510>;
defm V6_vaddububb_sat : Vector<"$Vd.ub = vadd($Vu.ub,$Vv.b):sat", 0x1e504>;
defm V6_vmaxb : Vector<"$Vd.b = vmax($Vu.b,$Vv.b)", 0x1f105>;
defm V6_vminb : Vector<"$Vd.b = vmin($Vu.b,$Vv.b)", 0x1f104>;
defm V6_vsatuwuh : Vector<"$Vd.uh = vsat($Vu.uw,$Vv.uw)", 0x1f106>;
defm V6_vsub : Lanes<"$Vd.@ = vsub($Vu.@,$Vv.@):sat", "sat", (ins 0x1f102:$b, 0x1f604:$uw)>;
defm V6_vsubcarry : Vector<"$Vd.w = vsub($Vu.w,$Vv.w,$Qx):carry", 0x1c514>;
defm V6_vsubububb_sat : Vector<"$Vd.ub = vsub($Vu.ub,$Vv.b):sat", 0x1e505>;
}
let Since = 65 in {
defm V6_vabsb : Vector<"$Vd.b = vabs($Vu.b)", 0x1e104>;
defm V6_vabsb_sat : Vector<"$Vd.b = vabs($Vu.b):sat", 0x1e105>;
defm V6_vavg : Lanes<"$Vd.@ = vavg($Vu.@,$Vv.@)", "", (ins 0x1f014:$b, 0x1f012:$uw)>;
defm V6_vavg : Lanes<"$Vd.@ = vavg($Vu.@,$Vv.@):rnd", "rnd", (ins 0x1f015:$b, 0x1f013:$uw)>;
defm V6_vnavgb : Vector<"$Vd.b = vnavg($Vu.b,$Vv.b)", 0x1f016>;
}
let Since = 66 in {
defm V6_vaddcarrysat : Vector<"$Vd.w = vadd($Vu.w,$Vv.w,$Qs):carry:sat", 0x1d410>;
defm V6_vsatdw : Vector<"$Vd.w = vsatdw($Vu.w,$Vv.w)", 0x1d417>;
}
let Since = 66 in {
defm V6_vaddcarryo : Encoded<"$Vd.w,$Qe = vadd($Vu.w,$Vv.w):carry", "00011101101vvvvvPP1uuuuu0eeddddd">;
defm V6_vsubcarryo : Encoded<"$Vd.w,$Qe = vsub($Vu.w,$Vv.w):carry", "00011101101vvvvvPP1uuuuu1eeddddd">;
}

// On pairs, or to a pair.
let Unit = TwoUnits in {
defm V6_vadd : Lanes<"$Wd.@ = vadd($Wu.@,$Wv.@)", "_dv", (ins 0x1c304:$b, 0x1c305:$h, 0x1c306:$w)>;
defm V6_vadd : Lanes<"$Wd.@ = vadd($Wu.@,$Wv.@):sat", "sat_dv",
    (ins 0x1c307:$ub, 0x1c401:$h, 0x1c400:$uh, 0x1c402:$w)>;
defm V6_vshufoe : Lanes<"$Wd.@ = vshuffoe($Vu.@,$Vv.@)", "", (ins 0x1f206:$b, 0x1f205:$h)>;
defm V6_vsub : Lanes<"$Wd.@ = vsub($Wu.@,$Wv.@)", "_dv", (ins 0x1c403:$b, 0x1c404:$h, 0x1c405:$w)>;
defm V6_vsub : Lanes<"$Wd.@ = vsub($Wu.@,$Wv.@):sat", "sat_dv",
    (ins 0x1c406:$ub, 0x1c500:$h, 0x1c407:$uh, 0x1c501:$w)>;
defm V6_vswap : Vector<"$Wd = vswap($Qt,$Vu,$Vv)", 0x1e510>;
defm V6_vs : Lanes<"$Wd.% = vsxt($Vu.@)", "", (ins 0x1e203:$b, 0x1e204:$h)>;
defm V6_vzb : Vector<"$Wd.uh = vzxt($Vu.ub)", 0x1e201>;
defm V6_vzh : Vector<"$Wd.uw = vzxt($Vu.uh)", 0x1e202>;
let Since = 62 in {
defm V6_vadd : Lanes<"$Wd.@ = vadd($Wu.@,$Wv.@):sat", "sat_dv", (ins 0x1e500:$b, 0x1e502:$uw)>;
defm V6_vsub : Lanes<"$Wd.@ = vsub($Wu.@,$Wv.@):sat", "sat_dv", (ins 0x1e501:$b, 0x1e503:$uw)>;
}
}

// Shifts, which may narrow, and counts of bits.
let Unit = Shifter in {
defm V6_vaslh : Vector<"$Vd.h = vasl($Vu.h,$Rt)", 0x19400>;
defm V6_vasl : Lanes<"$Vd.@ = vasl($Vu.@,$Vv.@)", "v", (ins 0x1f505:$h, 0x1f504:$w)>;
defm V6_vaslw : Accumulates<"$Vd.w = vasl($Vu.w,$Rt)", 0x19307, 0x19312>;
defm V6_vasrh : Vector<"$Vd.h = vasr($Vu.h,$Rt)", 0x19306>;
defm V6_vasrhbrndsat : Vector<"$Vd.b = vasr($Vu.h,$Vv.h,$Et):rnd:sat", 0x1b010>;
defm V6_vasrhubrndsat : Vector<"$Vd.ub = vasr($Vu.h,$Vv.h,$Et):rnd:sat", 0x1b007>;
defm V6_vasrhubsat : Vector<"$Vd.ub = vasr($Vu.h,$Vv.h,$Et):sat", 0x1b006>;
defm V6_vasr : Lanes<"$Vd.@ = vasr($Vu.@,$Vv.@)", "v", (ins 0x1f503:$h, 0x1f500:$w)>;
defm V6_vasrw : Accumulates<"$Vd.w = vasr($Vu.w,$Rt)", 0x19305, 0x19315>;
defm V6_vasrwh : Vector<"$Vd.h = vasr($Vu.w,$Vv.w,$Et)", 0x1b002>;
defm V6_vasrwhrndsat : Vector<"$Vd.h = vasr($Vu.w,$Vv.w,$Et):rnd:sat", 0x1b004>;
defm V6_vasrwhsat : Vector<"$Vd.h = vasr($Vu.w,$Vv.w,$Et):sat", 0x1b003>;
defm V6_vasrwuhsat : Vector<"$Vd.uh = vasr($Vu.w,$Vv.w,$Et):sat", 0x1b005>;
defm V6_vcl0h : Vector<"$Vd.uh = vcl0($Vu.uh)", 0x1e207>;
defm V6_vcl0w : Vector<"$Vd.uw = vcl0($Vu.uw)", 0x1e205>;
defm V6_vlsrh : Vector<"$Vd.uh = vlsr($Vu.uh,$Rt)", 0x19402>;
defm V6_vlsr : Lanes<"$Vd.@ = vlsr($Vu.@,$Vv.@)", "v", (ins 0x1f502:$h, 0x1f501:$w)>;
defm V6_vlsrw : Vector<"$Vd.uw = vlsr($Vu.uw,$Rt)", 0x19401>;
defm V6_vnormamt : Lanes<"$Vd.@ = vnormamt($Vu.@)", "", (ins 0x1e305:$h, 0x1e304:$w)>;
defm V6_vpopcounth : Vector<"$Vd.h = vpopcount($Vu.h)", 0x1e206>;
defm V6_vroundhb : Vector<"$Vd.b = vround($Vu.h,$Vv.h):sat", 0x1f306>;
defm V6_vroundhub : Vector<"$Vd.ub = vround($Vu.h,$Vv.h):sat", 0x1f307>;
defm V6_vroundwh : Vector<"$Vd.h = vround($Vu.w,$Vv.w):sat", 0x1f304>;
defm V6_vroundwuh : Vector<"$Vd.uh = vround($Vu.w,$Vv.w):sat", 0x1f305>;
let Since = 62 in {
defm V6_vaddclb : Lanes<"$Vd.@ = vadd(vclb($Vu.@),$Vv.@)", "", (ins 0x1f010:$h, 0x1f011:$w)>;
defm V6_vasrhbsat : Vector<"$Vd.b = vasr($Vu.h,$Vv.h,$Et):sat", 0x18000>;
defm V6_vasr : Lanes<"$Vd.uh = vasr($Vu.@,$Vv.@,$Et):rnd:sat", "uhrndsat", (ins 0x18002:$w, 0x18001:$uw)>;
defm V6_vlsrb : Vector<"$Vd.ub = vlsr($Vu.ub,$Rt)", 0x19403>;
defm V6_vrounduhub : Vector<"$Vd.ub = vround($Vu.uh,$Vv.uh):sat", 0x1f703>;
defm V6_vrounduwuh : Vector<"$Vd.uh = vround($Vu.uw,$Vv.uw):sat", 0x1f704>;
}
let Since = 65 in {
defm V6_vaslh_acc : Vector<"$Vx.h += vasl($Vu.h,$Rt)", 0x19515>;
defm V6_vasrh_acc : Vector<"$Vx.h += vasr($Vu.h,$Rt)", 0x19417>;
defm V6_vasruhubrndsat : Vector<"$Vd.ub = vasr($Vu.uh,$Vv.uh,$Et):rnd:sat", 0x18007>;
defm V6_vasruhubsat : Vector<"$Vd.ub = vasr($Vu.uh,$Vv.uh,$Et):sat", 0x18015>;
defm V6_vasruwuhsat : Vector<"$Vd.uh = vasr($Vu.uw,$Vv.uw,$Et):sat", 0x18014>;
}
let Since = 66 in
defm V6_vrotr : Vector<"$Vd.uw = vrotr($Vu.uw,$Vv.uw)", 0x1a417>;
let Since = 69 in {
defm V6_vasrvuhubrndsat : Vector<"$Vd.ub = vasr($Wu.uh,$Vv.ub):rnd:sat", 0x1d003>;
defm V6_vasrvuhubsat : Vector<"$Vd.ub = vasr($Wu.uh,$Vv.ub):sat", 0x1d002>;
defm V6_vasrvwuhrndsat : Vector<"$Vd.uh = vasr($Wu.w,$Vv.uh):rnd:sat", 0x1d001>;
defm V6_vasrvwuhsat : Vector<"$Vd.uh = vasr($Wu.w,$Vv.uh):sat", 0x1d000>;
}
}

let isReMaterializable = 1, isAsCheapAsAMove = 1, Units = 0b1111 in {
def VZERO : Pseudo<(outs VectorRegs:$d), (ins)>;
def VZEROPAIR : Pseudo<(outs VectorPairs:$d), (ins)>;
}
defm : Serves<"V6_vd0", VZERO>;
defm : Serves<"V6_vdd0", VZEROPAIR>;
def : Spelling<"$Vd = #0", "$Vd = vxor($Vd,$Vd)">;
def : Spelling<"$Wd = #0", "$Wd.w = vsub($Wd.w,$Wd.w)">;

// Each counts the lanes of a temporary load, in all of the registers.
let Unit = AllUnits, hasSideEffects = 1 in
multiclass Histogram<string name, string suffix, string kind, string argument = ""> {
  defvar imms = !if(!empty(argument), []<Imm>, [u1]);
  def NAME : VectorInst<name#!if(!empty(argument), "", "($i)")#suffix,
                        "0001111000000000PP100"#kind#"10000000", imms>;
  def q : VectorInst<name#"($Qv"#argument#")"#suffix, "00011110vv000010PP100"#kind#"10000000", imms>;
}
defm VHIST : Histogram<"vhist", "", "000">;
let Since = 62 in {
defm VWHIST256 : Histogram<"vwhist256", "", "010">;
defm VWHIST256sat : Histogram<"vwhist256", ":sat", "011">;
defm VWHIST128 : Histogram<"vwhist128", "", "100">;
defm VWHIST128m : Histogram<"vwhist128", "", "11i", ",$i">;
}
