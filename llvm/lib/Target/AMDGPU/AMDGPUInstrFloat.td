// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The vector ALU's floating-point instructions, and their selection.

class Named<string Stem, Kind Type> {
  string Text = !tolower(Stem#"_"#!cast<string>(Type));
}

// A unary instruction for each precision, given its opcodes.
multiclass Unary<int Half, int Single, int Double = 0> {
  def _F16 : VOP1<Half, Named<NAME, F16>.Text, F16>;
  def _F32 : VOP1<Single, Named<NAME, F32>.Text, F32>;
  if Double then
    def _F64 : VOP1<Double, Named<NAME, F64>.Text, F64>;
}

multiclass Binary<int Half, int Single, int Double> {
  let isCommutable = 1 in {
    def _F16 : VOP2<Half, Named<NAME, F16>.Text, F16>;
    def _F32 : VOP2<Single, Named<NAME, F32>.Text, F32>;
    def _F64 : VOP3Binary<Double, Named<NAME, F64>.Text, F64>;
  }
}

multiclass Ternary<int Half, int Single, int Double> {
  def _F16 : VOP3Ternary<Half, Named<NAME, F16>.Text, F16>;
  def _F32 : VOP3Ternary<Single, Named<NAME, F32>.Text, F32>;
  def _F64 : VOP3Ternary<Double, Named<NAME, F64>.Text, F64>;
}

defm V_FLOOR : Unary<68, 31, 26>;
defm V_CEIL : Unary<69, 29, 24>;
defm V_TRUNC : Unary<70, 28, 23>;
defm V_RNDNE : Unary<71, 30, 25>;
defm V_FRACT : Unary<72, 27, 50>;
defm V_RCP : Unary<61, 34, 37>;
defm V_RSQ : Unary<63, 36, 38>;
defm V_SQRT : Unary<62, 39, 40>;
defm V_FREXP_MANT : Unary<66, 52, 49>;
defm V_EXP : Unary<65, 32>;
defm V_LOG : Unary<64, 33>;
defm V_SIN : Unary<73, 41>;
defm V_COS : Unary<74, 42>;
defm V_ADD : Binary<31, 1, 0x280>;
defm V_MUL : Binary<34, 5, 0x281>;
defm V_MIN : Binary<46, 10, 0x282>;
defm V_MAX : Binary<45, 11, 0x283>;
defm V_FMA : Ternary<0x206, 0x1cb, 0x1cc>;
defm V_DIV_FIXUP : Ternary<0x207, 0x1de, 0x1df>;

def V_SUB_F16 : VOP2<32, "v_sub_f16", F16>;
def V_SUB_F32 : VOP2<2, "v_sub_f32", F32>;
def V_SUBREV_F16 : VOP2<33, "v_subrev_f16", F16>;
def V_SUBREV_F32 : VOP2<3, "v_subrev_f32", F32>;
def : Mirrors<V_SUB_F16, V_SUBREV_F16>;
def : Mirrors<V_SUB_F32, V_SUBREV_F32>;

def V_CVT_I32_F64 : VOP1<3, "v_cvt_i32_f64", B32, F64>;
def V_CVT_F64_I32 : VOP1<4, "v_cvt_f64_i32", F64, B32>;
def V_CVT_F32_I32 : VOP1<5, "v_cvt_f32_i32", F32, B32>;
def V_CVT_F32_U32 : VOP1<6, "v_cvt_f32_u32", F32, B32>;
def V_CVT_U32_F32 : VOP1<7, "v_cvt_u32_f32", B32, F32>;
def V_CVT_I32_F32 : VOP1<8, "v_cvt_i32_f32", B32, F32>;
def V_CVT_F16_F32 : VOP1<10, "v_cvt_f16_f32", F16, F32>;
def V_CVT_F32_F16 : VOP1<11, "v_cvt_f32_f16", F32, F16>;
def V_CVT_F32_F64 : VOP1<15, "v_cvt_f32_f64", F32, F64>;
def V_CVT_F64_F32 : VOP1<16, "v_cvt_f64_f32", F64, F32>;
def V_CVT_U32_F64 : VOP1<21, "v_cvt_u32_f64", B32, F64>;
def V_CVT_F64_U32 : VOP1<22, "v_cvt_f64_u32", F64, B32>;
def V_CVT_PK_U8_F32 : VOP3<0x1dd, "v_cvt_pk_u8_f32", B32, [F32, B32, B32]>;
def V_CVT_PKRTZ_F16_F32 : VOP3<0x296, "v_cvt_pkrtz_f16_f32", B32, [F32, F32]>;

def V_RCP_IFLAG_F32 : VOP1<35, "v_rcp_iflag_f32", F32>;
def V_FREXP_EXP_I16_F16 : VOP1<67, "v_frexp_exp_i16_f16", B32, F16>;
def V_FREXP_EXP_I32_F32 : VOP1<51, "v_frexp_exp_i32_f32", B32, F32>;
def V_FREXP_EXP_I32_F64 : VOP1<48, "v_frexp_exp_i32_f64", B32, F64>;
def V_LDEXP_F32 : VOP3<0x288, "v_ldexp_f32", F32, [F32, B32]>;
def V_LDEXP_F64 : VOP3<0x284, "v_ldexp_f64", F64, [F64, B32]>;
def V_TRIG_PREOP_F64 : VOP3<0x292, "v_trig_preop_f64", F64, [F64, B32]>;
def V_CUBEID_F32 : VOP3Ternary<0x1c4, "v_cubeid_f32", F32>;
def V_CUBESC_F32 : VOP3Ternary<0x1c5, "v_cubesc_f32", F32>;
def V_CUBETC_F32 : VOP3Ternary<0x1c6, "v_cubetc_f32", F32>;
def V_CUBEMA_F32 : VOP3Ternary<0x1c7, "v_cubema_f32", F32>;
def V_MED3_F16 : VOP3Ternary<0x1fa, "v_med3_f16", F16>;
def V_MED3_F32 : VOP3Ternary<0x1d6, "v_med3_f32", F32>;
def V_DIV_SCALE_F32 : VOP3B<0x1e0, "v_div_scale_f32", F32, [F32, F32, F32]>;
def V_DIV_SCALE_F64 : VOP3B<0x1e1, "v_div_scale_f64", F64, [F64, F64, F64]>;
let Uses = [VCC] in {
  def V_DIV_FMAS_F32 : VOP3Ternary<0x1e2, "v_div_fmas_f32", F32>;
  def V_DIV_FMAS_F64 : VOP3Ternary<0x1e3, "v_div_fmas_f64", F64>;
}

// The hardware's conditions 1 to 14, and the predicates that they test.
defvar Tests = ["LT", "EQ", "LE", "GT", "LG", "GE", "O", "U", "NGE", "NLG",
                "NGT", "NLE", "NEQ", "NLT"];
defvar Tested = ["OLT", "OEQ", "OLE", "OGT", "ONE", "OGE", "ORD", "UNO", "ULT",
                 "UEQ", "ULE", "UGT", "UNE", "UGE"];

class At<string Stem, Kind Type> {
  Instr Form = !cast<Instr>(Stem#"_"#!cast<string>(Type));
}

multiclass Precision<Kind Type, int FirstTest, int ClassTest> {
  defvar Suffix = "_"#!cast<string>(Type);
  defvar Bits = Type.Type.Size;

  foreach I = !range(Tests) in {
    defvar Test = Tests[I];
    defvar Predicate = Tested[I];
    defvar Name = "V_CMP_"#Test#Suffix;
    def Name : VOP3<!add(FirstTest, I), !tolower(Name), Mask, [Type, Type]>;
    def : Compares<"FCMP_"#Predicate, Type.Type, !cast<Instruction>(Name)>;
  }
  def "V_CMP_CLASS"#Suffix
      : VOP3<ClassTest, Named<"v_cmp_class", Type>.Text, Mask, [Type, B32]>;

  // These become source modifiers, or else operations on the sign bit.
  def "V_NEG"#Suffix : Compound<Type, [Type]>;
  def "V_ABS"#Suffix : Compound<Type, [Type]>;
}

defm "" : Precision<F16, 0x21, 0x14>;
defm "" : Precision<F32, 0x41, 0x10>;
defm "" : Precision<F64, 0x61, 0x12>;

foreach Type = [F16, F32, F64] in {
  defm : Selects<fneg, At<"V_NEG", Type>.Form>;
  defm : Selects<fabs, At<"V_ABS", Type>.Form>;
  defm : Selects<fadd, At<"V_ADD", Type>.Form>;
  defm : Selects<fmul, At<"V_MUL", Type>.Form>;
  defm : Selects<fma, At<"V_FMA", Type>.Form>;
  defm : Selects<ffloor, At<"V_FLOOR", Type>.Form>;
  defm : Selects<fceil, At<"V_CEIL", Type>.Form>;
  defm : Selects<ftrunc, At<"V_TRUNC", Type>.Form>;
  defm : Selects<frint, At<"V_RNDNE", Type>.Form>;

  defvar Bits = Type.Type.Size;
  def : Performs<"class", At<"V_CMP_CLASS", Type>.Form, Bits>;
  def : Performs<"div_fixup", At<"V_DIV_FIXUP", Type>.Form, Bits>;
  def : Performs<"fract", At<"V_FRACT", Type>.Form, Bits>;
  def : Performs<"frexp_mant", At<"V_FREXP_MANT", Type>.Form, Bits>;
  def : Performs<"rcp", At<"V_RCP", Type>.Form, Bits>;
  def : Performs<"rsq", At<"V_RSQ", Type>.Form, Bits>;
  def : Performs<"sqrt", At<"V_SQRT", Type>.Form, Bits>;
  if !ne(Type, F64) then {
    defm : Selects<fsub, At<"V_SUB", Type>.Form>;
    def : Performs<"cos", At<"V_COS", Type>.Form, Bits>;
    def : Performs<"exp2", At<"V_EXP", Type>.Form, Bits>;
    def : Performs<"fmed3", At<"V_MED3", Type>.Form, Bits>;
    def : Performs<"log", At<"V_LOG", Type>.Form, Bits>;
    def : Performs<"sin", At<"V_SIN", Type>.Form, Bits>;
  }
}

defm : Selects<fp_to_sint, V_CVT_I32_F32>;
defm : Selects<fp_to_sint, V_CVT_I32_F64>;
defm : Selects<fp_to_uint, V_CVT_U32_F32>;
defm : Selects<fp_to_uint, V_CVT_U32_F64>;
defm : Selects<sint_to_fp, V_CVT_F32_I32>;
defm : Selects<sint_to_fp, V_CVT_F64_I32>;
defm : Selects<uint_to_fp, V_CVT_F32_U32>;
defm : Selects<uint_to_fp, V_CVT_F64_U32>;
defm : Selects<fpextend, V_CVT_F32_F16>;
defm : Selects<fpextend, V_CVT_F64_F32>;
defm : Selects<fpround, V_CVT_F16_F32>;
defm : Selects<fpround, V_CVT_F32_F64>;

// The combiner joins two steps into these only where that changes no result
// that matters.
def : DAGPat<(f64 (fpextend f16:$a)), (V_CVT_F64_F32 (f32 (V_CVT_F32_F16 $a)))>;
def : DAGPat<(f16 (fpround f64:$a)), (V_CVT_F16_F32 (f32 (V_CVT_F32_F64 $a)))>;

def : Performs<"cubeid", V_CUBEID_F32>;
def : Performs<"cubema", V_CUBEMA_F32>;
def : Performs<"cubesc", V_CUBESC_F32>;
def : Performs<"cubetc", V_CUBETC_F32>;
def : Performs<"cvt_pk_u8_f32", V_CVT_PK_U8_F32>;
def : Performs<"cvt_pkrtz", V_CVT_PKRTZ_F16_F32>;
def : Performs<"div_fmas", V_DIV_FMAS_F32, 32>;
def : Performs<"div_fmas", V_DIV_FMAS_F64, 64>;
def : Performs<"frexp_exp", V_FREXP_EXP_I16_F16, 16>;
def : Performs<"frexp_exp", V_FREXP_EXP_I32_F32, 32>;
def : Performs<"frexp_exp", V_FREXP_EXP_I32_F64, 64>;
def : Performs<"trig_preop", V_TRIG_PREOP_F64, 64>;
