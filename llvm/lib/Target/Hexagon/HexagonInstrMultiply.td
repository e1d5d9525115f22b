// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The products of halves, of fractions, of packed lanes and of complex numbers.

// A product may be doubled, as one of two fractions needs. That sets the top bit of
// the major number, and the name's "@" says so.
multiclass Scaled<string name, int kind, int major, int minor, string syntax, string end = ""> {
  foreach shift = [0, 1] in
  def !subst("@", !cast<string>(shift), name)
      : Op<kind, !add(major, !mul(shift, 4)), minor, syntax#!if(shift, ":<<1", "")#end>;
}

// Any half of one word by any half of another.
multiclass OfHalves<string name, int kind, int major, string start, string end = ""> {
  foreach s = ["l", "h"] in
  foreach t = ["l", "h"] in
  defm "" : Scaled<name#"_"#s#t#"_s@", kind, major,
                   !add(!if(!lt(!find(end, "sat"), 0), 0, 4), HighHalves<s, t>.Bits),
                   start#"($Rs."#s#",$Rt."#t#")", end>;
}
multiclass HalfProducts<string wide, int kind, string result, string sum> {
  defm "" : OfHalves<"M2_mpy"#wide, kind, 0, result#" = mpy">,
            OfHalves<"M2_mpy"#wide#"_rnd", kind, 1, result#" = mpy", ":rnd">,
            OfHalves<"M2_mpyu"#wide, kind, 2, result#" = mpyu">,
            OfHalves<"M2_mpy"#wide#"_acc", !add(kind, 2), 0, sum#" += mpy">,
            OfHalves<"M2_mpy"#wide#"_nac", !add(kind, 2), 1, sum#" -= mpy">,
            OfHalves<"M2_mpyu"#wide#"_acc", !add(kind, 2), 2, sum#" += mpyu">,
            OfHalves<"M2_mpyu"#wide#"_nac", !add(kind, 2), 3, sum#" -= mpyu">;
}
defm "" : HalfProducts<"", 0xec, "$Rd", "$Rx">, HalfProducts<"d", 0xe4, "$Dd", "$Dx">,
          OfHalves<"M2_mpy_sat", 0xec, 0, "$Rd = mpy", ":sat">,
          OfHalves<"M2_mpy_sat_rnd", 0xec, 1, "$Rd = mpy", ":rnd:sat">,
          OfHalves<"M2_mpy_acc_sat", 0xee, 0, "$Rx += mpy", ":sat">,
          OfHalves<"M2_mpy_nac_sat", 0xee, 1, "$Rx -= mpy", ":sat">;

// The upper word of a product.

def M2_dpmpyss_rnd_s0 : Op<0xed, 1, 1, "$Rd = mpy($Rs,$Rt):rnd">;
def M2_mpysu_up : Op<0xed, 3, 1, "$Rd = mpysu($Rs,$Rt)">;
def M2_mpy_up_s1 : Op<0xed, 5, 2, "$Rd = mpy($Rs,$Rt):<<1">;
def M2_mpy_up_s1_sat : Op<0xed, 7, 0, "$Rd = mpy($Rs,$Rt):<<1:sat">;
def M4_mac_up_s1_sat : Op<0xef, 3, 0, "$Rx += mpy($Rs,$Rt):<<1:sat">;
def M4_nac_up_s1_sat : Op<0xef, 3, 1, "$Rx -= mpy($Rs,$Rt):<<1:sat">;
def M2_hmmpyh_s1 : Op<0xed, 5, 0, "$Rd = mpy($Rs,$Rt.h):<<1:sat">;
def M2_hmmpyl_s1 : Op<0xed, 5, 1, "$Rd = mpy($Rs,$Rt.l):<<1:sat">;
def M2_hmmpyh_rs1 : Op<0xed, 5, 4, "$Rd = mpy($Rs,$Rt.h):<<1:rnd:sat">;
def M2_hmmpyl_rs1 : Op<0xed, 7, 4, "$Rd = mpy($Rs,$Rt.l):<<1:rnd:sat">;

// The lower word, in a sum.

let Since = 66 in
def M2_mnaci : Op<0xef, 4, 0, "$Rx -= mpyi($Rs,$Rt)">;
def M4_mpyrr_addi : Builtin<"$Rd = add($i,mpyi($Rs,$Rt))", "110101110iisssssPPitttttiiiddddd", [u6x]>;
def M4_mpyri_addi : Builtin<"$Rd = add($i,mpyi($Rs,$I))", "11011000IiisssssPPidddddiiiIIIII", [u6x, u6]>;
def M4_mpyri_addr : Builtin<"$Rd = add($Rs,mpyi($Rt,$i))", "110111111iitttttPPidddddiiisssss", [u6x]>;
def M4_mpyri_addr_u2 : Builtin<"$Rd = add($Rs,mpyi($i,$Rt))", "110111110iitttttPPidddddiiisssss", [u6_2]>;
def M4_mpyrr_addr : Builtin<"$Rx = add($Rs,mpyi($Rx,$Rt))", "11100011000tttttPP0xxxxx000sssss">;
def : Spelling<"$Rd = mpyui($Rs,$Rt)", "$Rd = mpyi($Rs,$Rt)">;

// Most of the rest also add to their result, two kinds further on.
multiclass Summed<list<string> names, int kind, int major, int minor, string product,
                  int sumMajor = major, int sumMinor = minor, string sum = "+="> {
  def names[0] : Op<kind, major, minor, "$Dd = "#product>;
  def names[1] : Op<!add(kind, 2), sumMajor, sumMinor, "$Dx "#sum#" "#product>;
}
multiclass ScaledAndSummed<list<string> names, int kind, int major, int minor, string product,
                           string end, int sumMajor = major, int sumMinor = minor>
    : Scaled<names[0], kind, major, minor, "$Dd = "#product, end>,
      Scaled<names[1], !add(kind, 2), sumMajor, sumMinor, "$Dx += "#product, end>;

// Lane by lane.

defm "" : ScaledAndSummed<["M2_vmpy2s_s@", "M2_vmac2s_s@"], 0xe5, 0, 5, "vmpyh($Rs,$Rt)", ":sat">,
          ScaledAndSummed<["M2_vmpy2su_s@", "M2_vmac2su_s@"], 0xe5, 0, 7, "vmpyhsu($Rs,$Rt)", ":sat", 3, 5>,
          ScaledAndSummed<["M2_vmpy2es_s@", "M2_vmac2es_s@"], 0xe8, 0, 6, "vmpyeh($Ds,$Dt)", ":sat">,
          Scaled<"M2_vmpy2s_s@pack", 0xed, 1, 7, "$Rd = vmpyh($Rs,$Rt)", ":rnd:sat">,
          Summed<["M5_vmpybuu", "M5_vmacbuu"], 0xe5, 4, 1, "vmpybu($Rs,$Rt)">,
          Summed<["M5_vmpybsu", "M5_vmacbsu"], 0xe5, 2, 1, "vmpybsu($Rs,$Rt)", 6>;
def M2_vmac2 : Op<0xe7, 1, 1, "$Dx += vmpyh($Rs,$Rt)">;
def M2_vmac2es : Op<0xea, 1, 2, "$Dx += vmpyeh($Ds,$Dt)">;

// Each word by an even or an odd half.
foreach odd = [0, 1] in
foreach sign = ["", "u"] in
foreach rounds = [0, 1] in {
  defvar which = sign#!if(odd, "h", "l");
  defvar tag = !if(rounds, "_rs@", "_s@");
  defm "" : ScaledAndSummed<["M2_mmpy"#which#tag, "M2_mmac"#which#"s"#tag], 0xe8,
                            !add(!mul(!size(sign), 2), rounds), !if(odd, 7, 5),
                            "vmpyw"#!if(odd, "o", "e")#sign#"h($Ds,$Dt)",
                            !if(rounds, ":rnd:sat", ":sat")>;
}

// Sums of products.

defm "" : Summed<["M2_vrmpy_s0", "M2_vrmac_s0"], 0xe8, 0, 2, "vrmpyh($Ds,$Dt)">,
          Summed<["M5_vrmpybuu", "M5_vrmacbuu"], 0xe8, 4, 1, "vrmpybu($Ds,$Dt)">,
          Summed<["M5_vrmpybsu", "M5_vrmacbsu"], 0xe8, 6, 1, "vrmpybsu($Ds,$Dt)">,
          Summed<["M5_vdmpybsu", "M5_vdmacbsu"], 0xe8, 5, 1, "vdmpybsu($Ds,$Dt):sat", 1>,
          ScaledAndSummed<["M2_vdmpys_s@", "M2_vdmacs_s@"], 0xe8, 0, 4, "vdmpy($Ds,$Dt)", ":sat">,
          Scaled<"M2_vdmpyrs_s@", 0xe9, 0, 0, "$Rd = vdmpy($Ds,$Dt)", ":rnd:sat">,
          ScaledAndSummed<["M4_vrmpyeh_s@", "M4_vrmpyeh_acc_s@"], 0xe8, 2, 4, "vrmpyweh($Ds,$Dt)", "", 1, 6>,
          ScaledAndSummed<["M4_vrmpyoh_s@", "M4_vrmpyoh_acc_s@"], 0xe8, 1, 2, "vrmpywoh($Ds,$Dt)", "", 3, 6>;

// Polynomials.

defm "" : Summed<["M4_pmpyw", "M4_pmpyw_acc"], 0xe5, 2, 7, "pmpyw($Rs,$Rt)", 1, 7, "^=">,
          Summed<["M4_vpmpyh", "M4_vpmpyh_acc"], 0xe5, 6, 7, "vpmpyh($Rs,$Rt)", 5, 7, "^=">;

// Complex numbers. A star marks a conjugate, and a name has "c" for it.

foreach c = ["", "c"] in {
  defvar star = !if(!empty(c), "", "*");
  defvar major = !mul(!size(c), 2);
  defvar product = "cmpy($Rs,$Rt"#star#")";
  defm "" : ScaledAndSummed<["M2_cmpys"#c#"_s@", "M2_cmacs"#c#"_s@"], 0xe5, major, 6, product, ":sat">,
            Scaled<"M2_cnacs"#c#"_s@", 0xe7, major, 7, "$Dx -= "#product, ":sat">,
            Scaled<"M2_cmpyrs"#c#"_s@", 0xed, !add(major, 1), 6, "$Rd = "#product, ":rnd:sat">;
  foreach real = [0, 1] in {
    defvar part = !if(real, "r", "i");
    defm "" : Summed<["M2_vrcmpy"#part#"_s0"#c, "M2_vrcmac"#part#"_s0"#c], 0xe8,
                     !mul(!size(c), !add(real, 2)), real, "vrcmpy"#part#"($Ds,$Dt"#star#")">;
    def M4_cmpy#part#_wh#c : Op<0xc5, 0, !add(4, !mul(real, 2), !size(c)),
                                 "$Rd = cmpy"#part#"wh($Ds,$Rt"#star#"):<<1:rnd:sat">;
  }
}
foreach real = [0, 1] in {
  defvar part = !if(real, "r", "i");
  defvar product = "vcmpy"#part#"($Ds,$Dt)";
  defm "" : Summed<["M2_cmpy"#part#"_s0", "M2_cmac"#part#"_s0"], 0xe5, 0, !add(real, 1),
                   "cmpy"#part#"($Rs,$Rt)">,
            Scaled<"M2_vcmpy_s@_sat_"#part, 0xe8, !sub(2, real), 6, "$Dd = "#product, ":sat">;
  def M2_vcmac_s0_sat_#part : Op<0xea, !sub(2, real), 4, "$Dx += "#product#":sat">;
}

defvar ByWord = (ins DoubleRegs:$s, IntRegs:$t);
defm M2_vrcmpys_s1 : OfHalf<"$Dd = vrcmpys($Ds,$Dt):<<1:sat", "11101000111sssssPP0ttttt100ddddd",
                            "11101000101sssssPP0ttttt100ddddd", ByWord>;
defm M2_vrcmpys_acc_s1 : OfHalf<"$Dx += vrcmpys($Ds,$Dt):<<1:sat", "11101010111sssssPP0ttttt100xxxxx",
                                "11101010101sssssPP0ttttt100xxxxx", !con((ins DoubleRegs:$a), ByWord)>;
defm M2_vrcmpys_s1rp : OfHalf<"$Rd = vrcmpys($Ds,$Dt):<<1:rnd:sat", "11101001101sssssPP0ttttt111ddddd",
                              "11101001101sssssPP0ttttt110ddddd", ByWord>;
