// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// HVX's floats. qf16 and qf32 are a format of Qualcomm's, which does not round as
// IEEE 754 does. Not every core has the instructions that do.

let Since = 68 in {
defm V6_vmax_ : Lanes<"$Vd.@ = vmax($Vu.@,$Vv.@)", "", (ins 0x1f613:$hf, 0x1f611:$sf)>;
defm V6_vmin_ : Lanes<"$Vd.@ = vmin($Vu.@,$Vv.@)", "", (ins 0x1f614:$hf, 0x1f612:$sf)>;
let Unit = Shifter in {
defm V6_vconv_hf_qf16 : Vector<"$Vd.hf = $Vu.qf16", 0x1e413>;
defm V6_vconv_hf_qf32 : Vector<"$Vd.hf = $Wu.qf32", 0x1e416>;
defm V6_vconv_sf_qf32 : Vector<"$Vd.sf = $Vu.qf32", 0x1e410>;
defm V6_vadd_hf : Vector<"$Vd.qf16 = vadd($Vu.hf,$Vv.hf)", 0x1f313>;
defm V6_vadd_qf16 : Vector<"$Vd.qf16 = vadd($Vu.qf16,$Vv.qf16)", 0x1f312>;
defm V6_vadd_qf16_mix : Vector<"$Vd.qf16 = vadd($Vu.qf16,$Vv.hf)", 0x1f314>;
defm V6_vadd_qf32 : Vector<"$Vd.qf32 = vadd($Vu.qf32,$Vv.qf32)", 0x1f510>;
defm V6_vadd_qf32_mix : Vector<"$Vd.qf32 = vadd($Vu.qf32,$Vv.sf)", 0x1f512>;
defm V6_vadd_sf : Vector<"$Vd.qf32 = vadd($Vu.sf,$Vv.sf)", 0x1f511>;
defm V6_vsub_hf : Vector<"$Vd.qf16 = vsub($Vu.hf,$Vv.hf)", 0x1f316>;
defm V6_vsub_qf16 : Vector<"$Vd.qf16 = vsub($Vu.qf16,$Vv.qf16)", 0x1f315>;
defm V6_vsub_qf16_mix : Vector<"$Vd.qf16 = vsub($Vu.qf16,$Vv.hf)", 0x1f317>;
defm V6_vsub_qf32 : Vector<"$Vd.qf32 = vsub($Vu.qf32,$Vv.qf32)", 0x1f513>;
defm V6_vsub_qf32_mix : Vector<"$Vd.qf32 = vsub($Vu.qf32,$Vv.sf)", 0x1f515>;
defm V6_vsub_sf : Vector<"$Vd.qf32 = vsub($Vu.sf,$Vv.sf)", 0x1f514>;
let Since = 73 in {
defm V6_vconv_h_hf : Vector<"$Vd.h = $Vu.hf", 0x1e512>;
defm V6_vconv_hf_h : Vector<"$Vd.hf = $Vu.h", 0x1e514>;
defm V6_vconv_sf_w : Vector<"$Vd.sf = $Vu.w", 0x1e513>;
defm V6_vconv_w_sf : Vector<"$Vd.w = $Vu.sf", 0x1e511>;
}
}
let Unit = Multipliers in {
defm V6_vmpy_qf16 : Vector<"$Vd.qf16 = vmpy($Vu.qf16,$Vv.qf16)", 0x1f713>;
defm V6_vmpy_qf16_hf : Vector<"$Vd.qf16 = vmpy($Vu.hf,$Vv.hf)", 0x1f714>;
defm V6_vmpy_qf16_mix_hf : Vector<"$Vd.qf16 = vmpy($Vu.qf16,$Vv.hf)", 0x1f715>;
defm V6_vmpy_qf32 : Vector<"$Vd.qf32 = vmpy($Vu.qf32,$Vv.qf32)", 0x1f710>;
defm V6_vmpy_qf32_hf : Vector<"$Wd.qf32 = vmpy($Vu.hf,$Vv.hf)", 0x1f717>;
defm V6_vmpy_qf32_mix_hf : Vector<"$Wd.qf32 = vmpy($Vu.qf16,$Vv.hf)", 0x1f410>;
defm V6_vmpy_qf32_qf16 : Vector<"$Wd.qf32 = vmpy($Vu.qf16,$Vv.qf16)", 0x1f716>;
defm V6_vmpy_qf32_sf : Vector<"$Vd.qf32 = vmpy($Vu.sf,$Vv.sf)", 0x1f711>;
}

let Unit = Multiplier, NeedsIEEE = 1 in {
defm V6_vabs_ : Lanes<"$Vd.@ = vabs($Vu.@)", "", (ins 0x1e614:$hf, 0x1e615:$sf)>;
defm V6_vadd_hf_hf : Vector<"$Vd.hf = vadd($Vu.hf,$Vv.hf)", 0x1f517>;
defm V6_vadd_sf_sf : Vector<"$Vd.sf = vadd($Vu.sf,$Vv.sf)", 0x1f416>;
defm V6_vcvt_ : Lanes<"$Vd.@ = vcvt($Vu.hf,$Vv.hf)", "_hf", (ins 0x1f616:$b, 0x1f615:$ub)>;
defm V6_vcvt_ : Lanes<"$Vd.@ = vcvt($Vu.hf)", "_hf", (ins 0x1e610:$h, 0x1e510:$uh)>;
defm V6_vcvt_hf_ : Lanes<"$Vd.hf = vcvt($Vu.@)", "", (ins 0x1e417:$h, 0x1e415:$uh)>;
defm V6_vcvt_hf_sf : Vector<"$Vd.hf = vcvt($Vu.sf,$Vv.sf)", 0x1f311>;
defm V6_vdmpy_sf_hf : Accumulates<"$Vd.sf = vdmpy($Vu.hf,$Vv.hf)", 0x1f516, 0x1c213>;
defm V6_vfmax_ : Lanes<"$Vd.@ = vfmax($Vu.@,$Vv.@)", "", (ins 0x1c312:$hf, 0x1c313:$sf)>;
defm V6_vfmin_ : Lanes<"$Vd.@ = vfmin($Vu.@,$Vv.@)", "", (ins 0x1c310:$hf, 0x1c311:$sf)>;
defm V6_vassign_fp : Vector<"$Vd.w = vfmv($Vu.w)", 0x1e611>;
defm V6_vfneg_ : Lanes<"$Vd.@ = vfneg($Vu.@)", "", (ins 0x1e612:$hf, 0x1e613:$sf)>;
defm V6_vmpy_hf_hf : Accumulates<"$Vd.hf = vmpy($Vu.hf,$Vv.hf)", 0x1f413, 0x1c212>;
defm V6_vsub_hf_hf : Vector<"$Vd.hf = vsub($Vu.hf,$Vv.hf)", 0x1f310>;
defm V6_vsub_sf_sf : Vector<"$Vd.sf = vsub($Vu.sf,$Vv.sf)", 0x1f417>;
let Since = 73 in {
defm V6_vcvt_bf_sf : Vector<"$Vd.bf = vcvt($Vu.sf,$Vv.sf)", 0x1d213>;
defm V6_vmax_bf : Vector<"$Vd.bf = vmax($Vu.bf,$Vv.bf)", 0x1d217>;
defm V6_vmin_bf : Vector<"$Vd.bf = vmin($Vu.bf,$Vv.bf)", 0x1d210>;
}
}
let Unit = Multipliers, NeedsIEEE = 1 in {
defm V6_vadd_sf_hf : Vector<"$Wd.sf = vadd($Vu.hf,$Vv.hf)", 0x1f414>;
defm V6_vcvt_hf_ : Lanes<"$Wd.hf = vcvt($Vu.@)", "", (ins 0x1e412:$b, 0x1e411:$ub)>;
defm V6_vcvt_sf_hf : Vector<"$Wd.sf = vcvt($Vu.hf)", 0x1e414>;
defm V6_vmpy_sf_hf : Accumulates<"$Wd.sf = vmpy($Vu.hf,$Vv.hf)", 0x1f412, 0x1c211>;
defm V6_vmpy_sf_sf : Vector<"$Vd.sf = vmpy($Vu.sf,$Vv.sf)", 0x1f411>;
defm V6_vsub_sf_hf : Vector<"$Wd.sf = vsub($Vu.hf,$Vv.hf)", 0x1f415>;
let Since = 73 in {
defm V6_vadd_sf_bf : Vector<"$Wd.sf = vadd($Vu.bf,$Vv.bf)", 0x1d216>;
defm V6_vmpy_sf_bf : Accumulates<"$Wd.sf = vmpy($Vu.bf,$Vv.bf)", 0x1d214, 0x1d010>;
defm V6_vsub_sf_bf : Vector<"$Wd.sf = vsub($Vu.bf,$Vv.bf)", 0x1d215>;
}
}
}
