// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The scalar ALU.

let isReMaterializable = 1, isAsCheapAsAMove = 1 in {
  def S_MOV_B32 : ScalarUnary<0, "s_mov_b32">;
  def S_MOV_B64 : ScalarUnary<1, "s_mov_b64", SReg64, Scalar64>;
  // Any 64 bits, by one move or two.
  def S_CONSTANT64 : Pseudo<(outs SReg64:$dst), (ins i64imm:$value)>;
}

def S_BREV_B32 : ScalarUnary<8, "s_brev_b32">;
def S_FF1_I32_B32 : ScalarUnary<16, "s_ff1_i32_b32">;
def S_FLBIT_I32_B32 : ScalarUnary<18, "s_flbit_i32_b32">;
def S_SEXT_I32_I8 : ScalarUnary<22, "s_sext_i32_i8">;
def S_SEXT_I32_I16 : ScalarUnary<23, "s_sext_i32_i16">;
let Defs = [SCC] in
  def S_BCNT1_I32_B32 : ScalarUnary<12, "s_bcnt1_i32_b32">;

// Where flat addresses reach LDS and private memory.
class Aperture<string Name, bits<8> Number>
    : SOP1<1, (outs SReg64:$dst), (ins), "s_mov_b64 $dst, src_"#Name#"_base"> {
  let Inst{7...0} = Number;
}

def S_SHARED_BASE : Aperture<"shared", 235>;
def S_PRIVATE_BASE : Aperture<"private", 237>;

def S_ADD_U32 : SOP2<0, "s_add_u32">;
def S_SUB_U32 : SOP2<1, "s_sub_u32">;
def S_MIN_I32 : SOP2<6, "s_min_i32">;
def S_MIN_U32 : SOP2<7, "s_min_u32">;
def S_MAX_I32 : SOP2<8, "s_max_i32">;
def S_MAX_U32 : SOP2<9, "s_max_u32">;

let Uses = [SCC] in {
  def S_ADDC_U32 : SOP2<4, "s_addc_u32">;
  def S_SUBB_U32 : SOP2<5, "s_subb_u32">;
}

let Defs = []<Register> in {
  def S_MUL_I32 : SOP2<36, "s_mul_i32">;
  def S_MUL_HI_U32 : SOP2<44, "s_mul_hi_u32">;
  def S_MUL_HI_I32 : SOP2<45, "s_mul_hi_i32">;
}

multiclass BothWidths<int Op, string Name, DAGOperand Second = Scalar64> {
  def NAME#32 : SOP2<Op, Name#"32">;
  def NAME#64 : SOP2<!add(Op, 1), Name#"64", SReg64, Scalar64, Second>;
}

let Defs = []<Register>, Uses = [SCC] in
  defm S_CSELECT_B : BothWidths<10, "s_cselect_b">;
defm S_AND_B : BothWidths<12, "s_and_b">;
defm S_OR_B : BothWidths<14, "s_or_b">;
defm S_XOR_B : BothWidths<16, "s_xor_b">;
defm S_ANDN2_B : BothWidths<18, "s_andn2_b">;
defm S_LSHL_B : BothWidths<28, "s_lshl_b", Scalar32>;
defm S_LSHR_B : BothWidths<30, "s_lshr_b", Scalar32>;
defm S_ASHR_I : BothWidths<32, "s_ashr_i", Scalar32>;

def S_CMP_GT_I32 : SOPC<2, "s_cmp_gt_i32", Scalar32>;
def S_CMP_GE_I32 : SOPC<3, "s_cmp_ge_i32", Scalar32>;
def S_CMP_LT_I32 : SOPC<4, "s_cmp_lt_i32", Scalar32>;
def S_CMP_LE_I32 : SOPC<5, "s_cmp_le_i32", Scalar32>;
def S_CMP_EQ_U32 : SOPC<6, "s_cmp_eq_u32", Scalar32>;
def S_CMP_NE_U32 : SOPC<7, "s_cmp_lg_u32", Scalar32>;
def S_CMP_GT_U32 : SOPC<8, "s_cmp_gt_u32", Scalar32>;
def S_CMP_GE_U32 : SOPC<9, "s_cmp_ge_u32", Scalar32>;
def S_CMP_LT_U32 : SOPC<10, "s_cmp_lt_u32", Scalar32>;
def S_CMP_LE_U32 : SOPC<11, "s_cmp_le_u32", Scalar32>;
def S_CMP_EQ_U64 : SOPC<18, "s_cmp_eq_u64", Scalar64>;
def S_CMP_NE_U64 : SOPC<19, "s_cmp_lg_u64", Scalar64>;

// scc holds nothing for long, so selectors see these as using lane masks.
def S_COMPARE : Pseudo<(outs SReg64:$dst),
                       (ins i32imm:$opcode, unknown:$src0, unknown:$src1)>;
foreach Bits = [32, 64] in {
  defvar Registers = !cast<RegisterClass>("SReg"#Bits);
  def S_SELECT#Bits : Pseudo<(outs Registers:$dst),
                             (ins Registers:$no, Registers:$yes, SReg64:$mask)>;
}

def SharedPair : Kind<i64, SReg64, SReg64>;
def S_ADD64 : Compound<SharedPair, [SharedPair, SharedPair]>;
def S_SUB64 : Compound<SharedPair, [SharedPair, SharedPair]>;
def S_MUL64 : Compound<SharedPair, [SharedPair, SharedPair]>;
def : Halves<S_ADD64, S_ADD_U32, S_ADDC_U32>;
def : Halves<S_SUB64, S_SUB_U32, S_SUBB_U32>;

// The bits of a lane mask that belong to inactive lanes mean nothing.
multiclass MaskLogic<SDNode Op, Instruction Scalar> {
  def : Pat<(Op i1:$a, i1:$b), (Scalar $a, $b)>;
  let Result = "MVT::i1", Input = "MVT::i1", Vector = Scalar in
    def : OperationRow<Op, S_ADD64, Scalar>;
}

defm : MaskLogic<and, S_AND_B64>;
defm : MaskLogic<or, S_OR_B64>;
defm : MaskLogic<xor, S_XOR_B64>;

def BALLOT : Compound<SharedPair, [Mask]>;

def S_GETREG_B32 : SOPK<17, (outs SReg32:$reg), (ins i32imm:$imm),
                        "s_getreg_b32 $reg, $imm">;
def S_SETREG_B32 : SOPK<18, (outs), (ins i32imm:$imm, SReg32:$reg),
                        "s_setreg_b32 $imm, $reg">;
def : Performs<"s_getreg", S_GETREG_B32>;
def : Performs<"s_setreg", S_SETREG_B32>;
