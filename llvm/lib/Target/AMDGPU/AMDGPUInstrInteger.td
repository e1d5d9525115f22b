// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The vector ALU's integer and cross-lane instructions, and the selection of
// integer operations.

let isReMaterializable = 1, isAsCheapAsAMove = 1 in {
  def V_MOV_B32 : VOP1<1, "v_mov_b32", B32>;
  def V_CONSTANT64 : Pseudo<(outs VReg64:$dst), (ins i64imm:$value)>;
}

def V_NOT_B32 : VOP1<43, "v_not_b32", B32>;
def V_BFREV_B32 : VOP1<44, "v_bfrev_b32", B32>;
def V_FFBH_U32 : VOP1<45, "v_ffbh_u32", B32>;
def V_FFBL_B32 : VOP1<46, "v_ffbl_b32", B32>;
def V_FFBH_I32 : VOP1<47, "v_ffbh_i32", B32>;

def V_CNDMASK_B32 : VOP3<0x100, "v_cndmask_b32", B32, [B32, B32, Mask]>;
let isCommutable = 1 in {
  def V_MUL_I32_I24 : VOP2<6, "v_mul_i32_i24", B32>;
  def V_MUL_HI_I32_I24 : VOP2<7, "v_mul_hi_i32_i24", B32>;
  def V_MUL_U32_U24 : VOP2<8, "v_mul_u32_u24", B32>;
  def V_MUL_HI_U32_U24 : VOP2<9, "v_mul_hi_u32_u24", B32>;
  def V_MIN_I32 : VOP2<12, "v_min_i32", B32>;
  def V_MAX_I32 : VOP2<13, "v_max_i32", B32>;
  def V_MIN_U32 : VOP2<14, "v_min_u32", B32>;
  def V_MAX_U32 : VOP2<15, "v_max_u32", B32>;
  def V_AND_B32 : VOP2<19, "v_and_b32", B32>;
  def V_OR_B32 : VOP2<20, "v_or_b32", B32>;
  def V_XOR_B32 : VOP2<21, "v_xor_b32", B32>;
  def V_ADD_U32 : VOP2<52, "v_add_u32", B32>;
  def V_ADD_CO_U32 : VOP3B<0x119, "v_add_co_u32", B32, [B32, B32]>;
  def V_ADDC_CO_U32 : VOP3B<0x11c, "v_addc_co_u32", B32, [B32, B32, Mask]>;
}
def V_SUB_U32 : VOP2<53, "v_sub_u32", B32>;
def V_SUBREV_U32 : VOP2<54, "v_subrev_u32", B32>;
def : Mirrors<V_SUB_U32, V_SUBREV_U32>;
def V_SUB_CO_U32 : VOP3B<0x11a, "v_sub_co_u32", B32, [B32, B32]>;
def V_SUBB_CO_U32 : VOP3B<0x11d, "v_subb_co_u32", B32, [B32, B32, Mask]>;

let Reversed = 1 in {
  def V_LSHRREV_B32 : VOP2<16, "v_lshrrev_b32", B32>;
  def V_ASHRREV_I32 : VOP2<17, "v_ashrrev_i32", B32>;
  def V_LSHLREV_B32 : VOP2<18, "v_lshlrev_b32", B32>;
  def V_LSHLREV_B64 : VOP3<0x28f, "v_lshlrev_b64", B64, [B32, B64]>;
  def V_LSHRREV_B64 : VOP3<0x290, "v_lshrrev_b64", B64, [B32, B64]>;
  def V_ASHRREV_I64 : VOP3<0x291, "v_ashrrev_i64", B64, [B32, B64]>;
}

def V_BFE_U32 : VOP3Ternary<0x1c8, "v_bfe_u32", B32>;
def V_BFE_I32 : VOP3Ternary<0x1c9, "v_bfe_i32", B32>;
def V_BFI_B32 : VOP3Ternary<0x1ca, "v_bfi_b32", B32>;
def V_LERP_U8 : VOP3Ternary<0x1cd, "v_lerp_u8", B32>;
def V_ALIGNBIT_B32 : VOP3Ternary<0x1ce, "v_alignbit_b32", B32>;
def V_ALIGNBYTE_B32 : VOP3Ternary<0x1cf, "v_alignbyte_b32", B32>;
def V_SAD_U8 : VOP3Ternary<0x1d9, "v_sad_u8", B32>;
def V_SAD_HI_U8 : VOP3Ternary<0x1da, "v_sad_hi_u8", B32>;
def V_SAD_U16 : VOP3Ternary<0x1db, "v_sad_u16", B32>;
def V_MSAD_U8 : VOP3Ternary<0x1e4, "v_msad_u8", B32>;
let Constraints = "@earlyclobber $dst" in {
  def V_QSAD_PK_U16_U8 : VOP3<0x1e5, "v_qsad_pk_u16_u8", B64, [B64, B32, B64]>;
  def V_MQSAD_PK_U16_U8 : VOP3<0x1e6, "v_mqsad_pk_u16_u8", B64, [B64, B32, B64]>;
}
def V_PERM_B32 : VOP3Ternary<0x1ed, "v_perm_b32", B32>;
def V_LSHL_OR_B32 : VOP3Ternary<0x200, "v_lshl_or_b32", B32>;
def V_MUL_LO_U32 : VOP3Binary<0x285, "v_mul_lo_u32", B32>;
def V_MUL_HI_U32 : VOP3Binary<0x286, "v_mul_hi_u32", B32>;
def V_MUL_HI_I32 : VOP3Binary<0x287, "v_mul_hi_i32", B32>;
def V_BCNT_U32_B32
    : VOP3<0x28b, "v_bcnt_u32_b32", B32, [B32], (outs), "$dst, ", ", 0"> {
  let Inst{49...41} = 128;
}

// A constant would not be repeated in each part of a packed source.
class Dot<int Op, string Name>
    : VOP3<!add(0x380, Op), Name, B32, [Lanes, Lanes, Lanes]> {
  let Inst{14} = 1;
  let Inst{60...59} = 3;
  let IsDot = 1;
}

def V_DOT2_F32_F16 : Dot<0x23, "v_dot2_f32_f16">;
def V_DOT2_I32_I16 : Dot<0x26, "v_dot2_i32_i16">;
def V_DOT2_U32_U16 : Dot<0x27, "v_dot2_u32_u16">;
def V_DOT4_I32_I8 : Dot<0x28, "v_dot4_i32_i8">;
def V_DOT4_U32_U8 : Dot<0x29, "v_dot4_u32_u8">;
def V_DOT8_I32_I4 : Dot<0x2a, "v_dot8_i32_i4">;
def V_DOT8_U32_U4 : Dot<0x2b, "v_dot8_u32_u4">;

let Divergent = 1 in {
  def V_MBCNT_LO_U32_B32 : VOP3Binary<0x28c, "v_mbcnt_lo_u32_b32", B32>;
  def V_MBCNT_HI_U32_B32 : VOP3Binary<0x28d, "v_mbcnt_hi_u32_b32", B32>;
}

def Permutation : Number<"printPermutation">;

let isConvergent = 1 in {
  def V_READLANE_B32 : VOP3<0x289, "v_readlane_b32", Shared, [Lanes, Shared]>;
  // It writes an inactive lane too, so only spills may use it.
  def V_WRITELANE_B32 : VOP3<0x28a, "v_writelane_b32", Lanes, [Shared, Shared]>;

  def V_READFIRSTLANE_B32
      : Instr<VectorALU, 4, (outs SReg32:$dst), (ins VReg32:$src),
              "v_readfirstlane_b32 $dst, $src"> {
    bits<8> dst;
    bits<9> src;
    let Inst{31...0} = {0b0111111, dst, 0b00000010, src};
  }

  def V_MOV_B32_DPP
      : Instr<VectorALU, 8, (outs VReg32:$dst),
              (ins VReg32:$old, VReg32:$src, Permutation:$how, i32imm:$rows,
                   i32imm:$banks, Optional<"printBoundControl">:$zero),
              "v_mov_b32_dpp $dst, $src $how row_mask:$rows "
              "bank_mask:$banks$zero"> {
    bits<8> dst;
    bits<8> src;
    bits<9> how;
    bits<4> rows;
    bits<4> banks;
    bits<1> zero;
    let Inst{31...0} = {0b0111111, dst, 0b00000001, 0b011111010};
    let Inst{63...32} = {rows, banks, 0b0000, zero, 0b00, how, src};
    let Constraints = "$old = $dst";
    let Divergent = 1;
  }
}

// Gives each lane its own copy of a value that it will carry out of a loop.
let Divergent = 1 in {
  def V_KEEP32 : Compound<B32, [B32]>;
  def V_KEEP64 : Compound<B64, [B64]>;
}

def V_ADD64 : Compound<B64, [B64, B64]>;
def V_SUB64 : Compound<B64, [B64, B64]>;
def V_MUL64 : Compound<B64, [B64, B64]>;
def V_AND64 : Compound<B64, [B64, B64]>;
def V_OR64 : Compound<B64, [B64, B64]>;
def V_XOR64 : Compound<B64, [B64, B64]>;
def V_SELECT64 : Compound<B64, [B64, B64, Mask]>;
def : Halves<V_ADD64, V_ADD_CO_U32, V_ADDC_CO_U32>;
def : Halves<V_SUB64, V_SUB_CO_U32, V_SUBB_CO_U32>;
def : Halves<V_AND64, V_AND_B32>;
def : Halves<V_OR64, V_OR_B32>;
def : Halves<V_XOR64, V_XOR_B32>;
def : Halves<V_SELECT64, V_CNDMASK_B32>;

defm : Selects<add, V_ADD_U32, S_ADD_U32>;
defm : Selects<add, V_ADD64, S_ADD64>;
defm : Selects<sub, V_SUB_U32, S_SUB_U32>;
defm : Selects<sub, V_SUB64, S_SUB64>;
defm : Selects<mul, V_MUL_LO_U32, S_MUL_I32>;
defm : Selects<mul, V_MUL64, S_MUL64>;
defm : Selects<mulhu, V_MUL_HI_U32, S_MUL_HI_U32>;
defm : Selects<mulhs, V_MUL_HI_I32, S_MUL_HI_I32>;
defm : Selects<and, V_AND_B32, S_AND_B32>;
defm : Selects<and, V_AND64, S_AND_B64>;
defm : Selects<or, V_OR_B32, S_OR_B32>;
defm : Selects<or, V_OR64, S_OR_B64>;
defm : Selects<xor, V_XOR_B32, S_XOR_B32>;
defm : Selects<xor, V_XOR64, S_XOR_B64>;
defm : Selects<shl, V_LSHLREV_B32, S_LSHL_B32>;
defm : Selects<shl, V_LSHLREV_B64, S_LSHL_B64>;
defm : Selects<srl, V_LSHRREV_B32, S_LSHR_B32>;
defm : Selects<srl, V_LSHRREV_B64, S_LSHR_B64>;
defm : Selects<sra, V_ASHRREV_I32, S_ASHR_I32>;
defm : Selects<sra, V_ASHRREV_I64, S_ASHR_I64>;
defm : Selects<smin, V_MIN_I32, S_MIN_I32>;
defm : Selects<smax, V_MAX_I32, S_MAX_I32>;
defm : Selects<umin, V_MIN_U32, S_MIN_U32>;
defm : Selects<umax, V_MAX_U32, S_MAX_U32>;
defm : Selects<bitreverse, V_BFREV_B32, S_BREV_B32>;
defm : Selects<ctpop, V_BCNT_U32_B32, S_BCNT1_I32_B32>;
defm : Selects<ctlz_zero_undef, V_FFBH_U32, S_FLBIT_I32_B32>;
defm : Selects<cttz_zero_undef, V_FFBL_B32, S_FF1_I32_B32>;
defm : Selects<fshr, V_ALIGNBIT_B32>;

// Sign is I or U, which is how both the mnemonic and the predicate spell it.
multiclass Comparison<int Op, string Test, string Mirror, string Sign,
                      string Predicate> {
  foreach Type = [B32, B64] in {
    defvar Suffix = "_"#Sign#Type.Type.Size;
    defvar Name = "V_CMP_"#Test#Suffix;
    defvar Scalar = "S_CMP_"#Test#Suffix;
    defvar Base = !add(!if(!eq(Type, B32), 0xc0, 0xe0), !if(!eq(Sign, "U"), 8, 0));
    def Name : VOP3<!add(Base, Op), !tolower(Name), Mask, [Type, Type]>;
    def : Compares<"ICMP_"#Predicate, Type.Type, !cast<Instruction>(Name),
                   !if(!or(!eq(Type, B32), !eq(Test, Mirror)),
                       !cast<Instruction>(Scalar), None)>;
  }
}

defm "" : Comparison<2, "EQ", "EQ", "U", "EQ">;
defm "" : Comparison<5, "NE", "NE", "U", "NE">;
foreach Sign = ["I", "U"] in {
  defvar Order = !if(!eq(Sign, "I"), "S", "U");
  defm "" : Comparison<1, "LT", "GT", Sign, Order#"LT">;
  defm "" : Comparison<3, "LE", "GE", Sign, Order#"LE">;
  defm "" : Comparison<4, "GT", "LT", Sign, Order#"GT">;
  defm "" : Comparison<6, "GE", "LE", Sign, Order#"GE">;
}

def : Performs<"alignbyte", V_ALIGNBYTE_B32>;
def : Performs<"fdot2", V_DOT2_F32_F16>;
def : Performs<"lerp", V_LERP_U8>;
def : Performs<"mbcnt_hi", V_MBCNT_HI_U32_B32>;
def : Performs<"mbcnt_lo", V_MBCNT_LO_U32_B32>;
def : Performs<"mqsad_pk_u16_u8", V_MQSAD_PK_U16_U8>;
def : Performs<"msad_u8", V_MSAD_U8>;
def : Performs<"mulhi_i24", V_MUL_HI_I32_I24>;
def : Performs<"mulhi_u24", V_MUL_HI_U32_U24>;
def : Performs<"perm", V_PERM_B32>;
def : Performs<"qsad_pk_u16_u8", V_QSAD_PK_U16_U8>;
def : Performs<"sad_hi_u8", V_SAD_HI_U8>;
def : Performs<"sad_u16", V_SAD_U16>;
def : Performs<"sad_u8", V_SAD_U8>;
def : Performs<"sbfe", V_BFE_I32, 32>;
def : Performs<"sdot2", V_DOT2_I32_I16>;
def : Performs<"sdot4", V_DOT4_I32_I8>;
def : Performs<"sdot8", V_DOT8_I32_I4>;
def : Performs<"sffbh", V_FFBH_I32, 32>;
def : Performs<"ubfe", V_BFE_U32, 32>;
def : Performs<"udot2", V_DOT2_U32_U16>;
def : Performs<"udot4", V_DOT4_U32_U8>;
def : Performs<"udot8", V_DOT8_U32_U4>;
