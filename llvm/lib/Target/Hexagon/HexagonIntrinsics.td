// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The intrinsics whose instructions the selectors use anyway, and those that the
// manual defines by another instruction.

// Each instruction is followed by the intrinsic's name.
multiclass AreInstructions<dag pairs, bit negated = 0> {
  foreach n = !range(!size(pairs)) in
  def : Is<!getdagname(pairs, n), !getdagarg<Inst>(pairs, n), negated>;
}

// Comparisons and predicates.
defm : AreInstructions<(ins
    CMPBEQi:$A4_cmpbeqi, CMPBGTUi:$A4_cmpbgtui, CMPHEQi:$A4_cmpheqi, CMPEQword:$A4_rcmpeq,
    CMPEQiword:$A4_rcmpeqi, ALL8:$C2_all8, PAND:$C2_and, PANDN:$C2_andn, ANY8:$C2_any8,
    BITSCLR:$C2_bitsclr, BITSCLRi:$C2_bitsclri, BITSSET:$C2_bitsset, CMPEQ:$C2_cmpeq,
    CMPEQi:$C2_cmpeqi, CMPEQ64:$C2_cmpeqp, CMPGT:$C2_cmpgt, CMPGTi:$C2_cmpgti, CMPGT64:$C2_cmpgtp,
    CMPGTU:$C2_cmpgtu, CMPGTUi:$C2_cmpgtui, CMPGTU64:$C2_cmpgtup, MASK:$C2_mask, MUX:$C2_mux,
    MUXii:$C2_muxii, MUXri:$C2_muxir, MUXir:$C2_muxri, PNOT:$C2_not, POR:$C2_or, PORN:$C2_orn,
    TFRPR:$C2_tfrpr, TFRRP:$C2_tfrrp, VMUX:$C2_vmux, PXOR:$C2_xor, TSTBITi:$S2_tstbit_i,
    TSTBIT:$S2_tstbit_r)>;
defm : AreInstructions<(ins
    CMPEQword:$A4_rcmpneq, CMPEQiword:$A4_rcmpneqi, CMPGT:$C4_cmplte, CMPGTi:$C4_cmpltei,
    CMPGTU:$C4_cmplteu, CMPGTUi:$C4_cmplteui, CMPEQ:$C4_cmpneq, CMPEQi:$C4_cmpneqi,
    BITSCLR:$C4_nbitsclr, BITSCLRi:$C4_nbitsclri, BITSSET:$C4_nbitsset, TSTBITi:$S4_ntstbit_i,
    TSTBIT:$S4_ntstbit_r), 1>;

// Floats.
defm : AreInstructions<(ins
    DFADD:$F2_dfadd, DFCLASS:$F2_dfclass, DFMAX:$F2_dfmax, DFMIN:$F2_dfmin, DFMPYFIX:$F2_dfmpyfix,
    DFMPYHH:$F2_dfmpyhh, DFMPYLH:$F2_dfmpylh, DFMPYLL:$F2_dfmpyll, DFSUB:$F2_dfsub, SFADD:$F2_sfadd,
    SFCLASS:$F2_sfclass, ADD_SFMPY:$F2_sffma, SUB_SFMPY:$F2_sffms, SFMAX:$F2_sfmax, SFMIN:$F2_sfmin,
    SFMPY:$F2_sfmpy, SFSUB:$F2_sfsub)>;

// Products and sums.
defm : AreInstructions<(ins
    ADD_ADD:$M2_acci, ADD_MPY:$M2_dpmpyss_acc_s0, SUB_MPY:$M2_dpmpyss_nac_s0, MPY:$M2_dpmpyss_s0,
    ADD_MPYU:$M2_dpmpyuu_acc_s0, SUB_MPYU:$M2_dpmpyuu_nac_s0, MPYU:$M2_dpmpyuu_s0,
    ADD_MPYI:$M2_maci, SUB_MPYIi:$M2_macsin, ADD_MPYIi:$M2_macsip, MPYhigh:$M2_mpy_up,
    MPYI:$M2_mpyi, MPYIi:$M2_mpysmi, MPYUhigh:$M2_mpyu_up, MPYI:$M2_mpyui, SUB_ADD:$M2_nacci,
    ADD_SUB:$M2_subacc, XOR_XOR:$M2_xor_xacc, AND_AND:$M4_and_and, OR_AND:$M4_or_and,
    OR_OR:$M4_or_or, XOR_AND:$M4_xor_and, XOR_XOR64:$M4_xor_xacc, ADDADDi:$S4_addaddi)>;

// Lanes.
defm : AreInstructions<(ins
    VADDH32:$A2_svaddh, VSUBH32:$A2_svsubh, VADDB:$A2_vaddb_map, VADDH:$A2_vaddh, VADDB:$A2_vaddub,
    VADDW:$A2_vaddw, VSUBB:$A2_vsubb_map, VSUBH:$A2_vsubh, VSUBB:$A2_vsubub, VSUBW:$A2_vsubw,
    VASLH:$S2_asl_r_vh, VASLW:$S2_asl_r_vw, VASRH:$S2_asr_r_vh, VASRW:$S2_asr_r_vw,
    VLSRH:$S2_lsr_r_vh, VLSRW:$S2_lsr_r_vw, VSPLATB:$S2_vsplatrb, VSPLATH:$S2_vsplatrh,
    VSXTBH:$S2_vsxtbh, VSXTHW:$S2_vsxthw, VTRUNEHB:$S2_vtrunehb, VZXTBH:$S2_vzxtbh,
    VZXTHW:$S2_vzxthw)>;

// Shifts and bits.
defm : AreInstructions<(ins
    ADDASL:$S2_addasl_rrri, ASL64i:$S2_asl_i_p, ASLi:$S2_asl_i_r, ASL64:$S2_asl_r_p,
    ASL:$S2_asl_r_r, ASR64i:$S2_asr_i_p, ASRi:$S2_asr_i_r, ASR64:$S2_asr_r_p, ASR:$S2_asr_r_r,
    BREV:$S2_brev, BREV64:$S2_brevp, CL0:$S2_cl0, CL0_64:$S2_cl0p, CL1:$S2_cl1, CLB:$S2_clb,
    CLRBITi:$S2_clrbit_i, CLRBIT:$S2_clrbit_r, CT0:$S2_ct0, CT0_64:$S2_ct0p, CT1:$S2_ct1,
    EXTRACTU:$S2_extractu, EXTRACTU64:$S2_extractup, INSERT:$S2_insert, INSERT64:$S2_insertp,
    LSL64:$S2_lsl_r_p, LSL:$S2_lsl_r_r, LSR64i:$S2_lsr_i_p, LSRi:$S2_lsr_i_r, LSR64:$S2_lsr_r_p,
    LSR:$S2_lsr_r_r, SETBITi:$S2_setbit_i, SETBIT:$S2_setbit_r, TOGGLEBITi:$S2_togglebit_i,
    TOGGLEBIT:$S2_togglebit_r, EXTRACT:$S4_extract, EXTRACT64:$S4_extractp, POPCOUNT:$S5_popcountp,
    ROL64i:$S6_rol_i_p, ROLi:$S6_rol_i_r)>;

// Arithmetic and logic.
defm : AreInstructions<(ins
    ABS:$A2_abs, ABS64:$A2_absp, ADD:$A2_add, ADDi:$A2_addi, ADD64:$A2_addp, ADDsat:$A2_addsat,
    AND:$A2_and, ANDi:$A2_andir, AND64:$A2_andp, ASLH:$A2_aslh, ASRH:$A2_asrh,
    COMBINEii:$A2_combineii, COMBINE:$A2_combinew, MAX:$A2_max, MAX64:$A2_maxp, MAXU:$A2_maxu,
    MAXU64:$A2_maxup, MIN:$A2_min, MIN64:$A2_minp, MINU:$A2_minu, MINU64:$A2_minup, NEG64:$A2_negp,
    NOT64:$A2_notp, OR:$A2_or, ORi:$A2_orir, OR64:$A2_orp, SAT:$A2_sat, SATB:$A2_satb,
    SATH:$A2_sath, SATUB:$A2_satub, SATUH:$A2_satuh, SUB:$A2_sub, SUB64:$A2_subp, SUBi:$A2_subri,
    SUBsat:$A2_subsat, SWIZ:$A2_swiz, SXTB:$A2_sxtb, SXTH:$A2_sxth, SXTW:$A2_sxtw, TFR:$A2_tfr,
    TFRIH:$A2_tfrih, TFRIL:$A2_tfril, TFRI:$A2_tfrsi, XOR:$A2_xor, XOR64:$A2_xorp, ZXTH:$A2_zxth,
    ANDN:$A4_andn, ANDN64:$A4_andnp, COMBINEir:$A4_combineir, COMBINEri:$A4_combineri, ORN:$A4_orn,
    ORN64:$A4_ornp)>;

// Caches.
defm : AreInstructions<(ins
    DCCLEANA:$Y2_dccleana, DCCLEANINVA:$Y2_dccleaninva, DCINVA:$Y2_dcinva, DCZEROA:$Y2_dczeroa,
    L2FETCH:$Y4_l2fetch, L2FETCH64:$Y5_l2fetch, DMSTART:$Y6_dmstart, DMRESUME:$Y6_dmresume,
    DMLINK:$Y6_dmlink, DMWAIT:$Y6_dmwait, DMPOLL:$Y6_dmpoll, DMPAUSE:$Y6_dmpause)>;

// The names of these families follow one rule.
class Named<string name, string inst> : Is<name, !cast<Inst>(inst)>;
foreach op = [["acc", "ADD"], ["nac", "SUB"], ["and", "AND"], ["or", "OR"], ["xacc", "XOR"]] in
foreach shift = ["asl", "lsr", "asr", "rol"] in
if !ne(op[0]#shift, "xaccasr") then {
  defvar stem = !if(!eq(shift, "rol"), "S6_", "S2_")#shift;
  def : Named<stem#"_i_r_"#op[0], op[1]#"_"#!toupper(shift)>;
  def : Named<stem#"_i_p_"#op[0], op[1]#"_"#!toupper(shift)#"_64">;
}
foreach real = ["sf", "df"] in {
  foreach whole = ["w", "uw", "d", "ud"] in {
    def : Named<"F2_conv_"#whole#"2"#real, !toupper(whole#"2"#real)>;
    def : Named<"F2_conv_"#real#"2"#whole#"_chop", !toupper(real#"2"#whole)>;
  }
  foreach test = ["eq", "gt", "ge", "uo"] in
  def : Named<"F2_"#real#"cmp"#test, !toupper(real#"cmp"#test)>;
}
defm : AreInstructions<(ins SF2DF:$F2_conv_sf2df, DF2SF:$F2_conv_df2sf)>;
foreach lanes = ["b", "h", "w"] in {
  foreach op = ["vmin", "vminu", "vmax", "vmaxu"] in
  def : Named<"A2_"#op#lanes, !toupper(op#lanes)>;
  foreach test = ["eq", "gt", "gtu"] in
  def : Named<!if(!eq(lanes#test, "bgt"), "A4", "A2")#"_vcmp"#lanes#test, !toupper("vcmp"#lanes#test)>;
}
foreach halves = ["ll", "lh", "hl", "hh"] in
def : Named<"A2_combine_"#halves, "COMBINE"#halves>;

defvar First = Argument<0>;
def : Like<"A2_neg", SUBi, [First, Always<0>]>;
def : Like<"A2_not", SUBi, [First, Always<-1>]>;
def : Like<"A2_zxtb", ANDi, [First, Always<255>]>;
def : Like<"A2_tfrp", OR64, [First, First]>;
def : Like<"A2_tfrpi", CONST64, [InRange<0, s8>.Source]>;
def : Like<"C2_pxfer_map", POR, [First, First]>;
def : Like<"C2_cmplt", CMPGT, [Argument<1>, First, Always<0>]>;
def : Like<"C2_cmpltu", CMPGTU, [Argument<1>, First, Always<0>]>;
def : Like<"C2_cmpgei", CMPGTi, [First, Immediate<1, -128, 127, 1, -1>, Always<0>]>;
def : Like<"C2_cmpgeui", CMPGTUi, [First, Immediate<1, 1, 255, 1, -1>, Always<0>]>;
def : Like<"C2_cmpgeui", CMPEQ, [Equals<1, 0>, First, First, Always<0>]>;
foreach name = ["Y2_dcfetch", "prefetch"] in
def : Like<name, DCFETCH, [First, Always<0>]>;

// A shift that rounds is written as one less, and by nothing is no shift.
multiclass Rounds<string name, Instruction shift, int most, Instruction none, list<OperandSource> sources> {
  def : Like<name#"_goodsyntax", shift, [First, Immediate<1, 1, most, 1, -1>]>;
  def : Like<name#"_goodsyntax", none, !listconcat([Equals<1, 0>], sources)>;
}
defm : Rounds<"S2_asr_i_r_rnd", S2_asr_i_r_rnd, 31, TFR, [First]>;
defm : Rounds<"S2_asr_i_p_rnd", S2_asr_i_p_rnd, 63, OR64, [First, First]>;
defm : Rounds<"S5_vasrhrnd", VASRHrnd, 15, OR64, [First, First]>;
defm : Rounds<"S5_asrhub_rnd_sat", VASRHUBrnd, 15, S2_vsathub, [First]>;
