// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Floating point, in the general registers. Division and square root are library
// calls.

def HasV66 : Predicate<"Subtarget->getVersion() >= 66">;
def HasV67 : Predicate<"Subtarget->getVersion() >= 67">;

def SFADD : XType<"$Rd = sfadd($Rs,$Rt)", "11101011000sssssPP0ttttt000ddddd", [], (fadd f32:$s, f32:$t)>;
def SFSUB : XType<"$Rd = sfsub($Rs,$Rt)", "11101011000sssssPP0ttttt001ddddd", [], (fsub f32:$s, f32:$t)>;
def SFMPY : XType<"$Rd = sfmpy($Rs,$Rt)", "11101011010sssssPP0ttttt000ddddd", [], (fmul f32:$s, f32:$t)>;
def ADD_SFMPY : XType<"$Rx += sfmpy($Rs,$Rt)", "11101111000sssssPP0ttttt100xxxxx", [],
                      (fma f32:$s, f32:$t, f32:$a)>;
def SUB_SFMPY : XType<"$Rx -= sfmpy($Rs,$Rt)", "11101111000sssssPP0ttttt101xxxxx">;
def SFMIN : XType<"$Rd = sfmin($Rs,$Rt)", "11101011100sssssPP0ttttt001ddddd">;
def SFMAX : XType<"$Rd = sfmax($Rs,$Rt)", "11101011100sssssPP0ttttt000ddddd">;
def : DAGPat<(fneg f32:$s), (TOGGLEBITi $s, 31)>;
def : DAGPat<(fabs f32:$s), (CLRBITi $s, 31)>;
multiclass SignOfDouble<SDNode node, Instruction inst> {
  def : DAGPat<(node f64:$s),
               (INSERT_SUBREG $s, (i32 (inst (i32 (EXTRACT_SUBREG $s, sub_hi)), 31)),
                              sub_hi)>;
}
defm : SignOfDouble<fneg, TOGGLEBITi>;
defm : SignOfDouble<fabs, CLRBITi>;

let Since = 66, Predicates = [HasV66] in {
def DFADD : XType<"$Dd = dfadd($Ds,$Dt)", "11101000000sssssPP0ttttt011ddddd", [], (fadd f64:$s, f64:$t)>;
def DFSUB : XType<"$Dd = dfsub($Ds,$Dt)", "11101000100sssssPP0ttttt011ddddd", [], (fsub f64:$s, f64:$t)>;
}
let Since = 67 in {
def DFMPYFIX : XType<"$Dd = dfmpyfix($Ds,$Dt)", "11101000010sssssPP0ttttt011ddddd">;
def DFMPYLL : XType<"$Dd = dfmpyll($Ds,$Dt)", "11101000101sssssPP0ttttt011ddddd">;
def DFMPYLH : XType<"$Dx += dfmpylh($Ds,$Dt)", "11101010000sssssPP0ttttt011xxxxx">;
def DFMPYHH : XType<"$Dx += dfmpyhh($Ds,$Dt)", "11101010100sssssPP0ttttt011xxxxx">;
def DFMIN : XType<"$Dd = dfmin($Ds,$Dt)", "11101000110sssssPP0ttttt011ddddd">;
def DFMAX : XType<"$Dd = dfmax($Ds,$Dt)", "11101000001sssssPP0ttttt011ddddd">;
}
let Predicates = [HasV67] in
def DFMPY : Sequence<(outs DoubleRegs:$d), (ins DoubleRegs:$s, DoubleRegs:$t),
                     [(set f64:$d, (fmul f64:$s, f64:$t))]>;

let isCompare = 1 in {
def SFCMPEQ : XType<"$Pd = sfcmp.eq($Rs,$Rt)", "11000111111sssssPP0ttttt011000dd">;
def SFCMPGT : XType<"$Pd = sfcmp.gt($Rs,$Rt)", "11000111111sssssPP0ttttt100000dd">;
def SFCMPGE : XType<"$Pd = sfcmp.ge($Rs,$Rt)", "11000111111sssssPP0ttttt000000dd">;
def SFCMPUO : XType<"$Pd = sfcmp.uo($Rs,$Rt)", "11000111111sssssPP0ttttt001000dd">;
def DFCMPEQ : XType<"$Pd = dfcmp.eq($Ds,$Dt)", "11010010111sssssPP0ttttt000000dd">;
def DFCMPGT : XType<"$Pd = dfcmp.gt($Ds,$Dt)", "11010010111sssssPP0ttttt001000dd">;
def DFCMPGE : XType<"$Pd = dfcmp.ge($Ds,$Dt)", "11010010111sssssPP0ttttt010000dd">;
def DFCMPUO : XType<"$Pd = dfcmp.uo($Ds,$Dt)", "11010010111sssssPP0ttttt011000dd">;
def SFCLASS : XType<"$Pd = sfclass($Rs,$i)", "10000101111sssssPP0iiiii000000dd", [u5]>;
def DFCLASS : XType<"$Pd = dfclass($Ds,$i)", "11011100100sssssPP0000iiiii100dd", [u5]>;
}

def SF2DF : XType<"$Dd = convert_sf2df($Rs)", "10000100100sssssPP000000000ddddd", [], (f64 (fpextend f32:$s))>;
def DF2SF : XType<"$Rd = convert_df2sf($Ds)", "10001000000sssssPP000000001ddddd", [], (f32 (fpround f64:$s))>;
def W2SF : XType<"$Rd = convert_w2sf($Rs)", "10001011010sssssPP000000000ddddd", [], (f32 (sint_to_fp i32:$s))>;
def W2DF : XType<"$Dd = convert_w2df($Rs)", "10000100100sssssPP000000010ddddd", [], (f64 (sint_to_fp i32:$s))>;
def D2SF : XType<"$Rd = convert_d2sf($Ds)", "10001000010sssssPP000000001ddddd", [], (f32 (sint_to_fp i64:$s))>;
def D2DF : XType<"$Dd = convert_d2df($Ds)", "10000000111sssssPP000000011ddddd", [], (f64 (sint_to_fp i64:$s))>;
def UW2SF : XType<"$Rd = convert_uw2sf($Rs)", "10001011001sssssPP000000000ddddd", [], (f32 (uint_to_fp i32:$s))>;
def UW2DF : XType<"$Dd = convert_uw2df($Rs)", "10000100100sssssPP000000001ddddd", [], (f64 (uint_to_fp i32:$s))>;
def UD2SF : XType<"$Rd = convert_ud2sf($Ds)", "10001000001sssssPP000000001ddddd", [], (f32 (uint_to_fp i64:$s))>;
def UD2DF : XType<"$Dd = convert_ud2df($Ds)", "10000000111sssssPP000000010ddddd", [], (f64 (uint_to_fp i64:$s))>;
def SF2W : XType<"$Rd = convert_sf2w($Rs):chop", "10001011100sssssPP000000001ddddd", [], (i32 (fp_to_sint f32:$s))>;
def SF2D : XType<"$Dd = convert_sf2d($Rs):chop", "10000100100sssssPP000000110ddddd", [], (i64 (fp_to_sint f32:$s))>;
def DF2W : XType<"$Rd = convert_df2w($Ds):chop", "10001000111sssssPP000000001ddddd", [], (i32 (fp_to_sint f64:$s))>;
def DF2D : XType<"$Dd = convert_df2d($Ds):chop", "10000000111sssssPP000000110ddddd", [], (i64 (fp_to_sint f64:$s))>;
def SF2UW : XType<"$Rd = convert_sf2uw($Rs):chop", "10001011011sssssPP000000001ddddd", [], (i32 (fp_to_uint f32:$s))>;
def SF2UD : XType<"$Dd = convert_sf2ud($Rs):chop", "10000100100sssssPP000000101ddddd", [], (i64 (fp_to_uint f32:$s))>;
def DF2UW : XType<"$Rd = convert_df2uw($Ds):chop", "10001000101sssssPP000000001ddddd", [], (i32 (fp_to_uint f64:$s))>;
def DF2UD : XType<"$Dd = convert_df2ud($Ds):chop", "10000000111sssssPP000000111ddddd", [], (i64 (fp_to_uint f64:$s))>;

// These round as the mode says.
def F2_conv_sf2w : Op<0x8b, 4, 0, "$Rd = convert_sf2w($Rs)">;
def F2_conv_sf2uw : Op<0x8b, 3, 0, "$Rd = convert_sf2uw($Rs)">;
def F2_conv_sf2d : Op<0x84, 4, 4, "$Dd = convert_sf2d($Rs)">;
def F2_conv_sf2ud : Op<0x84, 4, 3, "$Dd = convert_sf2ud($Rs)">;
def F2_conv_df2w : Op<0x88, 4, 1, "$Rd = convert_df2w($Ds)">;
def F2_conv_df2uw : Op<0x88, 3, 1, "$Rd = convert_df2uw($Ds)">;
def F2_conv_df2d : Op<0x80, 7, 0, "$Dd = convert_df2d($Ds)">;
def F2_conv_df2ud : Op<0x80, 7, 1, "$Dd = convert_df2ud($Ds)">;

// The steps of the library's division and square root.
def F2_sffixupn : Op<0xeb, 6, 0, "$Rd = sffixupn($Rs,$Rt)">;
def F2_sffixupd : Op<0xeb, 6, 1, "$Rd = sffixupd($Rs,$Rt)">;
def F2_sffixupr : Op<0x8b, 5, 0, "$Rd = sffixupr($Rs)">;
def F2_sffma_lib : Op<0xef, 0, 6, "$Rx += sfmpy($Rs,$Rt):lib">;
def F2_sffms_lib : Op<0xef, 0, 7, "$Rx -= sfmpy($Rs,$Rt):lib">;
def F2_sffma_sc : Builtin<"$Rx += sfmpy($Rs,$Rt,$Pu):scale", "11101111011sssssPP0ttttt1uuxxxxx">;

foreach negative = [0, 1] in {
  defvar tag = !if(negative, "n", "p");
  defvar end = "make($i):"#!if(negative, "neg", "pos");
  defvar fields = "0"#negative#"i00000PPiiiiiiiiiddddd";
  def F2_sfimm_#tag : Builtin<"$Rd = sf"#end, "11010110"#fields, [u10]>;
  def F2_dfimm_#tag : Builtin<"$Dd = df"#end, "11011001"#fields, [u10]>;
}
