// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What runs on HVX's multipliers. A result that is a pair has the even lanes in
// its low register, and the odd ones in its high one. The bytes or halfwords of
// a scalar repeat along the vector.

let Unit = Multiplier in {
defm V6_vabsdiffh : Vector<"$Vd.uh = vabsdiff($Vu.h,$Vv.h)", 0x1c601>;
defm V6_vabsdiff : Lanes<"$Vd.@ = vabsdiff($Vu.@,$Vv.@)", "", (ins 0x1c600:$ub, 0x1c602:$uh)>;
defm V6_vabsdiffw : Vector<"$Vd.uw = vabsdiff($Vu.w,$Vv.w)", 0x1c603>;
defm V6_vdmpybus : Accumulates<"$Vd.h = vdmpy($Vu.ub,$Rt.b)", 0x19006, 0x19016>;
defm V6_vdmpyhb : Accumulates<"$Vd.w = vdmpy($Vu.h,$Rt.b)", 0x19002, 0x19013>;
defm V6_vmpyihb : Accumulates<"$Vd.h = vmpyi($Vu.h,$Rt.b)", 0x19300, 0x19311>;
defm V6_vmpyiwb : Accumulates<"$Vd.w = vmpyi($Vu.w,$Rt.b)", 0x19500, 0x19212>;
defm V6_vmpyieoh : Vector<"$Vd.w = vmpyieo($Vu.h,$Vv.h)", 0x1f300>;
defm V6_vrmpybus : Accumulates<"$Vd.w = vrmpy($Vu.ub,$Rt.b)", 0x19004, 0x19015>;
defm V6_vrmpybusv : Vector<"$Vd.w = vrmpy($Vu.ub,$Vv.b)", 0x1c002>;
defm V6_vrmpybv : Vector<"$Vd.w = vrmpy($Vu.b,$Vv.b)", 0x1c001>;
defm V6_vrmpyub : Accumulates<"$Vd.uw = vrmpy($Vu.ub,$Rt.ub)", 0x19003, 0x19014>;
defm V6_vrmpyubv : Vector<"$Vd.uw = vrmpy($Vu.ub,$Vv.ub)", 0x1c000>;
let Since = 62 in
defm V6_vmpyiwub : Accumulates<"$Vd.w = vmpyi($Vu.w,$Rt.ub)", 0x19406, 0x19411>;
let Since = 65 in
defm V6_vmpyuhe : Accumulates<"$Vd.uw = vmpye($Vu.uh,$Rt.uh)", 0x19302, 0x19413>;
let Since = 69 in
defm V6_vmpyuhvs : Vector<"$Vd.uh = vmpy($Vu.uh,$Vv.uh):>>16", 0x1f617>;
defm V6_lvsplatw : Encoded<"$Vd = vsplat($Rt)", "00011001101tttttPP000000001ddddd">;
defm V6_vinsertwr : Encoded<"$Vx.w = vinsert($Rt)", "00011001101tttttPP100000001xxxxx">;
let Since = 62 in {
defm V6_lvsplath : Encoded<"$Vd.h = vsplat($Rt)", "00011001110tttttPP000000001ddddd">;
defm V6_lvsplatb : Encoded<"$Vd.b = vsplat($Rt)", "00011001110tttttPP000000010ddddd">;
}
}

let Unit = Halved in {
defm V6_vdmpyhsat : Accumulates<"$Vd.w = vdmpy($Vu.h,$Rt.h):sat", 0x19102, 0x19113>;
defm V6_vdmpyhsusat : Accumulates<"$Vd.w = vdmpy($Vu.h,$Rt.uh):sat", 0x19100, 0x19110>;
defm V6_vdmpyhvsat : Vector<"$Vd.w = vdmpy($Vu.h,$Vv.h):sat", 0x1c003>;
defm V6_vmpyhsrs : Vector<"$Vd.h = vmpy($Vu.h,$Rt.h):<<1:rnd:sat", 0x19202>;
defm V6_vmpyhss : Vector<"$Vd.h = vmpy($Vu.h,$Rt.h):<<1:sat", 0x19201>;
defm V6_vmpyhvsrs : Vector<"$Vd.h = vmpy($Vu.h,$Vv.h):<<1:rnd:sat", 0x1c101>;
defm V6_vrmpybusv_acc : Vector<"$Vx.w += vrmpy($Vu.ub,$Vv.b)", 0x1c012>;
defm V6_vrmpybv_acc : Vector<"$Vx.w += vrmpy($Vu.b,$Vv.b)", 0x1c011>;
defm V6_vrmpyubv_acc : Vector<"$Vx.uw += vrmpy($Vu.ub,$Vv.ub)", 0x1c010>;
}

let Unit = Multipliers in {
defm V6_vaddhw : Vector<"$Wd.w = vadd($Vu.h,$Vv.h)", 0x1c504>;
defm V6_vaddubh : Vector<"$Wd.h = vadd($Vu.ub,$Vv.ub)", 0x1c502>;
defm V6_vadduhw : Vector<"$Wd.w = vadd($Vu.uh,$Vv.uh)", 0x1c503>;
defm V6_vdmpybus_dv : Accumulates<"$Wd.h = vdmpy($Wu.ub,$Rt.b)", 0x19007, 0x19017>;
defm V6_vdmpyhb_dv : Accumulates<"$Wd.w = vdmpy($Wu.h,$Rt.b)", 0x19104, 0x19114>;
defm V6_vdmpyhisat : Accumulates<"$Vd.w = vdmpy($Wu.h,$Rt.h):sat", 0x19103, 0x19112>;
defm V6_vdmpyhsuisat : Accumulates<"$Vd.w = vdmpy($Wu.h,$Rt.uh,#1):sat", 0x19101, 0x19111>;
defm V6_vdmpyhvsat_acc : Vector<"$Vx.w += vdmpy($Vu.h,$Vv.h):sat", 0x1c013>;
defm V6_vdsaduh : Accumulates<"$Wd.uw = vdsad($Wu.uh,$Rt.uh)", 0x19005, 0x19310>;
defm V6_vmpabus : Accumulates<"$Wd.h = vmpa($Wu.ub,$Rt.b)", 0x19106, 0x19116>;
defm V6_vmpabusv : Vector<"$Wd.h = vmpa($Wu.ub,$Wv.b)", 0x1c103>;
defm V6_vmpabuuv : Vector<"$Wd.h = vmpa($Wu.ub,$Wv.ub)", 0x1c707>;
defm V6_vmpahb : Accumulates<"$Wd.w = vmpa($Wu.h,$Rt.b)", 0x19107, 0x19117>;
defm V6_vmpybus : Accumulates<"$Wd.h = vmpy($Vu.ub,$Rt.b)", 0x19105, 0x19115>;
defm V6_vmpybusv : Accumulates<"$Wd.h = vmpy($Vu.ub,$Vv.b)", 0x1c006, 0x1c016>;
defm V6_vmpybv : Accumulates<"$Wd.h = vmpy($Vu.b,$Vv.b)", 0x1c004, 0x1c014>;
defm V6_vmpyh : Vector<"$Wd.w = vmpy($Vu.h,$Rt.h)", 0x19200>;
defm V6_vmpyhsat_acc : Vector<"$Wx.w += vmpy($Vu.h,$Rt.h):sat", 0x19210>;
defm V6_vmpyhus : Accumulates<"$Wd.w = vmpy($Vu.h,$Vv.uh)", 0x1c102, 0x1c111>;
defm V6_vmpyhv : Accumulates<"$Wd.w = vmpy($Vu.h,$Vv.h)", 0x1c007, 0x1c017>;
defm V6_vmpyub : Accumulates<"$Wd.uh = vmpy($Vu.ub,$Rt.ub)", 0x19600, 0x19410>;
defm V6_vmpyubv : Accumulates<"$Wd.uh = vmpy($Vu.ub,$Vv.ub)", 0x1c005, 0x1c015>;
defm V6_vmpyuh : Accumulates<"$Wd.uw = vmpy($Vu.uh,$Rt.uh)", 0x19203, 0x19211>;
defm V6_vmpyuhv : Accumulates<"$Wd.uw = vmpy($Vu.uh,$Vv.uh)", 0x1c100, 0x1c110>;
defm V6_vmpyewuh : Vector<"$Vd.w = vmpye($Vu.w,$Vv.uh)", 0x1f705>;
defm V6_vmpyih : Accumulates<"$Vd.h = vmpyi($Vu.h,$Vv.h)", 0x1c104, 0x1c114>;
defm V6_vmpyiwh : Accumulates<"$Vd.w = vmpyi($Vu.w,$Rt.h)", 0x19407, 0x19213>;
defm V6_vmpyiewh_acc : Vector<"$Vx.w += vmpyie($Vu.w,$Vv.h)", 0x1c210>;
defm V6_vmpyiewuh : Accumulates<"$Vd.w = vmpyie($Vu.w,$Vv.uh)", 0x1f600, 0x1c115>;
defm V6_vmpyiowh : Vector<"$Vd.w = vmpyio($Vu.w,$Vv.h)", 0x1f601>;
defm V6_vmpyowh : Vector<"$Vd.w = vmpyo($Vu.w,$Vv.h):<<1:sat", 0x1f707>;
defm V6_vmpyowh_rnd : Vector<"$Vd.w = vmpyo($Vu.w,$Vv.h):<<1:rnd:sat", 0x1f200>;
defm V6_vmpyowh_rnd_sacc : Vector<"$Vx.w += vmpyo($Vu.w,$Vv.h):<<1:rnd:sat:shift", 0x1c117>;
defm V6_vmpyowh_sacc : Vector<"$Vx.w += vmpyo($Vu.w,$Vv.h):<<1:sat:shift", 0x1c116>;
defm V6_vrmpybusi : Accumulates<"$Wd.w = vrmpy($Wu.ub,$Rt.b,$i)", 0x19204, 0x19214>;
defm V6_vrmpyubi : Accumulates<"$Wd.uw = vrmpy($Wu.ub,$Rt.ub,$i)", 0x19506, 0x19316>;
defm V6_vrsadubi : Accumulates<"$Wd.uw = vrsad($Wu.ub,$Rt.ub,$i)", 0x19206, 0x19216>;
defm V6_vsubhw : Vector<"$Wd.w = vsub($Vu.h,$Vv.h)", 0x1c507>;
defm V6_vsububh : Vector<"$Wd.h = vsub($Vu.ub,$Vv.ub)", 0x1c505>;
defm V6_vsubuhw : Vector<"$Wd.w = vsub($Vu.uh,$Vv.uh)", 0x1c506>;
defm V6_vtmpyb : Accumulates<"$Wd.h = vtmpy($Wu.b,$Rt.b)", 0x19000, 0x19010>;
defm V6_vtmpybus : Accumulates<"$Wd.h = vtmpy($Wu.ub,$Rt.b)", 0x19001, 0x19011>;
defm V6_vtmpyhb : Accumulates<"$Wd.w = vtmpy($Wu.h,$Rt.b)", 0x19504, 0x19012>;
let Since = 62 in {
defm V6_vaddhw_acc : Vector<"$Wx.w += vadd($Vu.h,$Vv.h)", 0x1c112>;
defm V6_vaddubh_acc : Vector<"$Wx.h += vadd($Vu.ub,$Vv.ub)", 0x1c215>;
defm V6_vadduhw_acc : Vector<"$Wx.w += vadd($Vu.uh,$Vv.uh)", 0x1c214>;
defm V6_vmpauhb : Accumulates<"$Wd.w = vmpa($Wu.uh,$Rt.b)", 0x19405, 0x19412>;
defm V6_vmpyewuh_64 : Vector<"$Wd = vmpye($Vu.w,$Vv.uh)", 0x1e506>;
defm V6_vmpyowh_64_acc : Vector<"$Wx += vmpyo($Vu.w,$Vv.h)", 0x1c113>;
}
let Since = 65 in {
defm V6_vmpabuu : Accumulates<"$Wd.h = vmpa($Wu.ub,$Rt.ub)", 0x19303, 0x19514>;
defm V6_vmpyh_acc : Vector<"$Wx.w += vmpy($Vu.h,$Rt.h)", 0x19516>;
}
let Since = 68 in {
defm V6_v6mpyhubs10 : Vector<"$Wd.w = v6mpy($Wu.ub,$Wv.b,$i):h", 0x1f214>;
defm V6_v6mpyhubs10_vxx : Vector<"$Wx.w += v6mpy($Wu.ub,$Wv.b,$i):h", 0x1f114>;
defm V6_v6mpyvubs10 : Vector<"$Wd.w = v6mpy($Wu.ub,$Wv.b,$i):v", 0x1f210>;
defm V6_v6mpyvubs10_vxx : Vector<"$Wx.w += v6mpy($Wu.ub,$Wv.b,$i):v", 0x1f110>;
}
}

// The top two bits of each lane choose one of four halfwords. These run in slot 2.
multiclass Piecewise<string syntax, int number> {
  def NAME : VectorInst<syntax, UsualVector<syntax, number>.Text> { let Slots = 0b0100; }
  defm : Serves<NAME, !cast<Instruction>(NAME), AsWritten<syntax, []>.Sources>;
}
let Unit = Multipliers, Since = 65 in {
defm V6_vlut4 : Piecewise<"$Vd.h = vlut4($Vu.uh,$Dt.h)", 0x19304>;
defm V6_vmpahhsat : Piecewise<"$Vx.h = vmpa($Vx.h,$Vu.h,$Dt.h):sat", 0x19414>;
defm V6_vmpauhuhsat : Piecewise<"$Vx.h = vmpa($Vx.h,$Vu.uh,$Dt.uh):sat", 0x19415>;
defm V6_vmpsuhuhsat : Piecewise<"$Vx.h = vmps($Vx.h,$Vu.uh,$Dt.uh):sat", 0x19416>;
}
