// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The intrinsics, and the instruction for each.

// Every row also needs a core that has its instruction.
def AnyCore : Need<"hasInstruction">;
class Having<string method, string what> : Need<"has<&ARMSubtarget::" # method # ">", what>;
def WithDSP : Need<"hasInstruction", "the DSP extension">;
def WithVFP : Having<"hasVFP", "VFP">;
def WithNEON : Having<"hasNEON", "NEON">;
def WithV8 : Need<"hasInstruction", "ARMv8">;

class Lowers<Intrinsic intrinsic, Instruction opcode, list<OperandSource> sources = [],
             Need need = AnyCore> : IntrinsicRow<intrinsic, opcode, sources, need, 0>;

// The core.

def : Lowers<int_thread_pointer, READ_TP>;
def : Lowers<int_eh_sjlj_setjmp, SET_JUMP>;
def : Lowers<int_eh_sjlj_longjmp, LONG_JUMP>;
def : Lowers<int_arm_undefined, UDFi, [Immediate<0, 0, 255>]>;
def : Lowers<int_arm_ssat, SSAT, [Immediate<1, 1, 32>, Argument<0>]>;
def : Lowers<int_arm_usat, USAT, [Immediate<1, 0, 31>, Argument<0>]>;
def : Lowers<int_arm_ssat16, SSAT16, [Immediate<1, 1, 16>, Argument<0>]>;
def : Lowers<int_arm_usat16, USAT16, [Immediate<1, 0, 15>, Argument<0>]>;
def : Lowers<int_arm_dbg, DBG, [Immediate<0, 0, 15>]>;
foreach name = ["crc32b", "crc32h", "crc32w", "crc32cb", "crc32ch", "crc32cw"] in
  def : Lowers<!cast<Intrinsic>("int_arm_" # name), !cast<Instruction>(!toupper(name))>;
def : Lowers<int_arm_dmb, DMBi, [Immediate<0, 0, 15>]>;
def : Lowers<int_arm_dsb, DSBi, [Immediate<0, 0, 15>]>;
def : Lowers<int_arm_isb, ISBi, [Immediate<0, 0, 15>]>;
defvar Hints = [NOPcc, YIELD, WFE, WFI, SEV, SEVL];
foreach number = !range(Hints) in
  def : Lowers<int_arm_hint, Hints[number], [Equals<0, number>]>;

def : Lowers<int_arm_get_fpscr, VMRS, [Always<1>], WithVFP>;
def : Lowers<int_arm_set_fpscr, VMSR, [Argument<0>, Always<1>], WithVFP>;
foreach two = ["", "2"] in {
  defvar Number = Immediate<0, 0, 15>;
  def : Lowers<!cast<Intrinsic>("int_arm_cdp" # two), !cast<Instruction>("CDP" # two),
               !foreach(i, !range(5), Immediate<i, 0, 15>) # [Immediate<5, 0, 7>]>;
  foreach verb = ["ldc", "stc"] in foreach long = ["", "l"] in
    def : Lowers<!cast<Intrinsic>("int_arm_" # verb # two # long),
                 !cast<Instruction>(!toupper(verb # two # long) # "_0"),
                 [Number, Immediate<1, 0, 15>, Argument<2>, Always<0>]>;
  def : Lowers<!cast<Intrinsic>("int_arm_mcr" # two), !cast<Instruction>("MCR" # two),
               [Number, Immediate<1, 0, 7>, Argument<2>, Immediate<3, 0, 15>, Immediate<4, 0, 15>,
                Immediate<5, 0, 7>]>;
  def : Lowers<!cast<Intrinsic>("int_arm_mrc" # two), !cast<Instruction>("MRC" # two),
               [Number, Immediate<1, 0, 7>, Immediate<2, 0, 15>, Immediate<3, 0, 15>,
                Immediate<4, 0, 7>]>;
  def : Lowers<!cast<Intrinsic>("int_arm_mcrr" # two), !cast<Instruction>("MCRR" # two),
               [Number, Immediate<1, 0, 15>, Argument<2>, Argument<3>, Immediate<4, 0, 15>]>;
  def : Lowers<!cast<Intrinsic>("int_arm_mrrc" # two), !cast<Instruction>("MRRC" # two),
               [Number, Immediate<1, 0, 15>, Immediate<2, 0, 15>]>;
}

multiclass BySize<Intrinsic intrinsic, Instruction byte, Instruction half, Instruction word,
                  Need need = AnyCore> {
  def : Lowers<intrinsic, byte, [], need>, ForMemory<i8>;
  def : Lowers<intrinsic, half, [], need>, ForMemory<i16>;
  def : Lowers<intrinsic, word, [], need>, ForMemory<i32>;
}
defm : BySize<int_arm_ldrex, LDREXB, LDREXH, LDREXW>;
defm : BySize<int_arm_strex, STREXB, STREXH, STREXW>;
defm : BySize<int_arm_ldaex, LDAEXB, LDAEXH, LDAEX, WithV8>;
defm : BySize<int_arm_stlex, STLEXB, STLEXH, STLEX, WithV8>;
def : Lowers<int_arm_ldrexd, LDREXD>;
def : Lowers<int_arm_strexd, STREXD, [Joined<0, 2>, Argument<2>]>;
def : Lowers<int_arm_ldaexd, LDAEXD, [], WithV8>;
def : Lowers<int_arm_stlexd, STLEXD, [Joined<0, 2>, Argument<2>], WithV8>;
def : Lowers<int_arm_clrex, CLREX>;

foreach suffix = ["", "t", "a", "at"] in
  def : Lowers<!cast<Intrinsic>("int_arm_cmse_tt" # suffix),
               !cast<Instruction>("TT" # !toupper(suffix))>;
foreach intrinsic = [int_arm_gnu_eabi_mcount, int_arm_cls, int_arm_cls64] in
  def : IntrinsicRow<intrinsic, PHI, [], AnyCore, 1>;

// Floats. These have patterns too, but FastISel's take no intrinsics. Without the
// instruction, each is a call.
multiclass BothSizes<Intrinsic intrinsic, string name, list<OperandSource> sources = []> {
  def : Lowers<intrinsic, !cast<Instruction>(name # "S"), sources, WithVFP>, ForResult<f32>;
  def : Lowers<intrinsic, !cast<Instruction>(name # "D"), sources, WithVFP>, ForResult<f64>;
}
defm : BothSizes<int_fma, "VFMA", [Argument<2>, Argument<0>, Argument<1>]>;
defm : BothSizes<int_maxnum, "VMAXNM">;
defm : BothSizes<int_minnum, "VMINNM">;
defm : BothSizes<int_round, "VRINTA">;
defm : BothSizes<int_roundeven, "VRINTN">;
defm : BothSizes<int_ceil, "VRINTP">;
defm : BothSizes<int_floor, "VRINTM">;
defm : BothSizes<int_trunc, "VRINTZ">;
defm : BothSizes<int_nearbyint, "VRINTR">;
defm : BothSizes<int_rint, "VRINTX">;
foreach type = [f32, f64] in {
  defvar size = !if(!eq(type, f32), "S", "D");
  def : Lowers<int_arm_vcvtr, !cast<Instruction>("VROUNDSI" # size), [], WithVFP>, ForArgument<0, type>;
  def : Lowers<int_arm_vcvtru, !cast<Instruction>("VROUNDUI" # size), [], WithVFP>, ForArgument<0, type>;
}

// Signal processing. Each of these has its instruction's name.

multiclass ByName<list<string> names, list<OperandSource> sources = []> {
  foreach name = names in
    def : Lowers<!cast<Intrinsic>("int_arm_" # name), !cast<Instruction>(!toupper(name)),
                 sources, WithDSP>;
}
foreach kind = ["s", "q", "sh", "u", "uq", "uh"] in
  defm : ByName<!foreach(op, ["add16", "add8", "asx", "sax", "sub16", "sub8"], kind # op)>;
foreach halves = ["bb", "bt", "tb", "tt", "wb", "wt"] in
  defm : ByName<["smul" # halves, "smla" # halves]>;
foreach crossed = ["", "x"] in
  defm : ByName<!foreach(op, ["smuad", "smusd", "smlad", "smlsd", "smlald", "smlsld"],
                         op # crossed)>;
defm : ByName<["sel", "usad8", "usada8", "sxtb16", "uxtb16", "sxtab16", "uxtab16"]>;
defm : ByName<["qadd", "qsub"], [Argument<1>, Argument<0>]>;

// NEON. A family has a row for the type of each member's result.

// The last argument as a shift of lanes of `bits_` bits, which is negative to the right.
class Shifted<Intrinsic intrinsic, int bits_, bit right> {
  int Last = !sub(!size(intrinsic.ParamTypes), 1);
  OperandSource By = !if(right, Immediate<Last, !sub(0, bits_), -1, -1>,
                         Immediate<Last, 0, !sub(bits_, 1)>);
  list<OperandSource> Sources = !foreach(i, !range(!add(Last, 1)), !if(!eq(i, Last), By, Argument<i>));
}
defvar ToLeft = 1;
defvar ToRight = 2;
defvar Fraction = 3;
multiclass ByType<Intrinsic intrinsic, Family kin, int shift = 0, list<OperandSource> sources = []> {
  foreach l = Integers # Floats # Halves in {
    defvar name = !cast<string>(kin) # l.Name;
    if !exists<Member>(name) then {
      defvar result = !cast<Member>(name).Of;
      def : Lowers<intrinsic, !cast<Instruction>(name),
                   !cond(!eq(shift, Fraction) : [Argument<0>, Immediate<1, 1, result.Bits>],
                         !eq(shift, 0) : sources,
                         true : Shifted<intrinsic, result.Bits, !eq(shift, ToRight)>.Sources),
                   WithNEON>,
            ForResult<result.Type>;
    }
  }
}

// The other selectors have patterns for these, but FastISel's take no intrinsics.
defm : ByType<int_smin, VMINs>;
defm : ByType<int_smax, VMAXs>;
defm : ByType<int_umin, VMINu>;
defm : ByType<int_umax, VMAXu>;
defm : ByType<int_sadd_sat, VQADDs>;
defm : ByType<int_uadd_sat, VQADDu>;
defm : ByType<int_ssub_sat, VQSUBs>;
defm : ByType<int_usub_sat, VQSUBu>;
defm : ByType<int_abs, VABS, 0, [Argument<0>]>;
defm : ByType<int_fabs, VABS>;
defm : ByType<int_ctlz, VCLZ, 0, [Argument<0>]>;
defm : ByType<int_ctpop, VCNT>;
defm : ByType<int_fma, VFMA, 0, [Argument<2>, Argument<0>, Argument<1>]>;

defm : ByType<int_arm_neon_vabds, VABDIFFs>;
defm : ByType<int_arm_neon_vabdu, VABDIFFu>;
defm : ByType<int_arm_neon_vabs, VABS>;
defm : ByType<int_arm_neon_vacge, VACGE>;
defm : ByType<int_arm_neon_vacgt, VACGT>;
defm : ByType<int_arm_neon_vcls, VCLS>;
defm : ByType<int_arm_neon_vhadds, VHADDs>;
defm : ByType<int_arm_neon_vhaddu, VHADDu>;
defm : ByType<int_arm_neon_vhsubs, VHSUBs>;
defm : ByType<int_arm_neon_vhsubu, VHSUBu>;
defm : ByType<int_arm_neon_vmaxs, VMAXs>;
defm : ByType<int_arm_neon_vmaxu, VMAXu>;
defm : ByType<int_arm_neon_vmins, VMINs>;
defm : ByType<int_arm_neon_vminu, VMINu>;
defm : ByType<int_arm_neon_vmullp, VMULLp>;
defm : ByType<int_arm_neon_vmulls, VMULLs>;
defm : ByType<int_arm_neon_vmullu, VMULLu>;
defm : ByType<int_arm_neon_vmulp, VMULp>;
defm : ByType<int_arm_neon_vpadals, VPADALs>;
defm : ByType<int_arm_neon_vpadalu, VPADALu>;
defm : ByType<int_arm_neon_vpadd, VPADD>;
defm : ByType<int_arm_neon_vpaddls, VPADDLs>;
defm : ByType<int_arm_neon_vpaddlu, VPADDLu>;
defm : ByType<int_arm_neon_vpmaxs, VPMAXs>;
defm : ByType<int_arm_neon_vpmaxu, VPMAXu>;
defm : ByType<int_arm_neon_vpmins, VPMINs>;
defm : ByType<int_arm_neon_vpminu, VPMINu>;
defm : ByType<int_arm_neon_vqabs, VQABS>;
defm : ByType<int_arm_neon_vqdmulh, VQDMULH>;
defm : ByType<int_arm_neon_vqdmull, VQDMULL>;
defm : ByType<int_arm_neon_vqmovns, VQMOVNs>;
defm : ByType<int_arm_neon_vqmovnsu, VQMOVUN>;
defm : ByType<int_arm_neon_vqmovnu, VQMOVNu>;
defm : ByType<int_arm_neon_vqneg, VQNEG>;
defm : ByType<int_arm_neon_vqrdmulh, VQRDMULH>;
defm : ByType<int_arm_neon_vraddhn, VRADDHN>;
defm : ByType<int_arm_neon_vrecpe, VRECPE>;
defm : ByType<int_arm_neon_vrecps, VRECPS>;
defm : ByType<int_arm_neon_vrhadds, VRHADDs>;
defm : ByType<int_arm_neon_vrhaddu, VRHADDu>;
defm : ByType<int_arm_neon_vrsqrte, VRSQRTE>;
defm : ByType<int_arm_neon_vrsqrts, VRSQRTS>;
defm : ByType<int_arm_neon_vrsubhn, VRSUBHN>;
defm : ByType<int_arm_neon_vqrshifts, VQRSHLs>;
defm : ByType<int_arm_neon_vqrshiftu, VQRSHLu>;
foreach l = Integers # Floats # Halves in
  def : Lowers<int_arm_neon_vbsl, !if(l.Quad, VBSLv16i8, VBSLv8i8), [], WithNEON>,
        ForResult<l.Type>;

defm : ByType<int_arm_neon_vshifts, VSHLs>;
defm : ByType<int_arm_neon_vshifts, VSHLi, ToLeft>;
defm : ByType<int_arm_neon_vshifts, VSHRis, ToRight>;
defm : ByType<int_arm_neon_vshiftu, VSHLu>;
defm : ByType<int_arm_neon_vshiftu, VSHLi, ToLeft>;
defm : ByType<int_arm_neon_vshiftu, VSHRiu, ToRight>;
defm : ByType<int_arm_neon_vrshifts, VRSHLs>;
defm : ByType<int_arm_neon_vrshifts, VSHLi, ToLeft>;
defm : ByType<int_arm_neon_vrshifts, VRSHRis, ToRight>;
defm : ByType<int_arm_neon_vrshiftu, VRSHLu>;
defm : ByType<int_arm_neon_vrshiftu, VSHLi, ToLeft>;
defm : ByType<int_arm_neon_vrshiftu, VRSHRiu, ToRight>;
defm : ByType<int_arm_neon_vqshifts, VQSHLs>;
defm : ByType<int_arm_neon_vqshifts, VQSHLis, ToLeft>;
defm : ByType<int_arm_neon_vqshiftu, VQSHLu>;
defm : ByType<int_arm_neon_vqshiftu, VQSHLiu, ToLeft>;
defm : ByType<int_arm_neon_vqshiftsu, VQSHLUi, ToLeft>;
defm : ByType<int_arm_neon_vshiftins, VSLI, ToLeft>;
defm : ByType<int_arm_neon_vshiftins, VSRI, ToRight>;
defm : ByType<int_arm_neon_vrshiftn, VRSHRN, ToRight>;
defm : ByType<int_arm_neon_vqshiftns, VQSHRNs, ToRight>;
defm : ByType<int_arm_neon_vqshiftnu, VQSHRNu, ToRight>;
defm : ByType<int_arm_neon_vqshiftnsu, VQSHRUN, ToRight>;
defm : ByType<int_arm_neon_vqrshiftns, VQRSHRNs, ToRight>;
defm : ByType<int_arm_neon_vqrshiftnu, VQRSHRNu, ToRight>;
defm : ByType<int_arm_neon_vqrshiftnsu, VQRSHRUN, ToRight>;
defm : ByType<int_arm_neon_vcvtfp2fxs, VTOFIXEDs, Fraction>;
defm : ByType<int_arm_neon_vcvtfp2fxu, VTOFIXEDu, Fraction>;
defm : ByType<int_arm_neon_vcvtfxs2fp, VFROMFIXEDs, Fraction>;
defm : ByType<int_arm_neon_vcvtfxu2fp, VFROMFIXEDu, Fraction>;

// Since ARMv8.

class NEONIntrinsic<string name> { Intrinsic Of = !cast<Intrinsic>("int_arm_neon_" # name); }
foreach name = ["vmaxnm", "vminnm", "vqrdmlah", "vqrdmlsh"] in
  defm : ByType<NEONIntrinsic<name>.Of, !cast<Family>(!toupper(name))>;
foreach name = ["sdot", "udot", "usdot", "smmla", "ummla", "usmmla", "bfdot", "bfmmla"] in
  defm : ByType<NEONIntrinsic<name>.Of, !cast<Family>("V" # !toupper(name))>;
foreach way = ["n", "x", "a", "z", "m", "p"] in
  defm : ByType<NEONIntrinsic<"vrint" # way>.Of, !cast<Family>("VRINT" # way)>;
foreach way = ["as", "au", "ns", "nu", "ps", "pu", "ms", "mu"] in
  defm : ByType<NEONIntrinsic<"vcvt" # way>.Of, !cast<Family>("VCVT" # way)>;
foreach angle = [90, 270] in
  defm : ByType<NEONIntrinsic<"vcadd_rot" # angle>.Of, !cast<Family>("VCADD" # angle)>;
foreach name = ["aese", "aesd", "aesmc", "aesimc", "sha1h", "sha1su1", "sha256su0"] # Hashes in
  def : Lowers<NEONIntrinsic<name>.Of, !cast<Instruction>(!toupper(name)), [], WithNEON>;
def : Lowers<int_arm_neon_vrintn, VRINTNS, [], WithVFP>, ForResult<f32>;
def : Lowers<int_arm_neon_vmullp, VMULLp64, [], WithNEON>, ForResult<v2i64>;
def : Lowers<int_arm_neon_vcvtfp2hf, VTOHALVES, [], WithNEON>;
def : Lowers<int_arm_neon_vcvthf2fp, VFROMHALVES, [], WithNEON>;
def : Lowers<int_arm_neon_vcvtfp2bf, VTOBFLOATS, [], WithNEON>, ForResult<v4bf16>;
def : Lowers<int_arm_neon_vcvtbfp2bf, VTOBFLOAT0, [], WithNEON>;
def : Lowers<int_arm_neon_bfmlalb, VBFMLALb, [], WithNEON>;
def : Lowers<int_arm_neon_bfmlalt, VBFMLALt, [], WithNEON>;

foreach count = 1...4 in {
  def : Lowers<!cast<Intrinsic>("int_arm_neon_vtbl" # count), !cast<Instruction>("VTBL" # count),
               [Joined<0, count>, Argument<count>], WithNEON>;
  def : Lowers<!cast<Intrinsic>("int_arm_neon_vtbx" # count), !cast<Instruction>("VTBX" # count),
               [Argument<0>, Joined<1, count>, Argument<!add(count, 1)>], WithNEON>;
}

// arm-prepare makes plain IR of each load and store, or else cuts it into these.
foreach members = 2...4 in foreach l = Doublewords in {
  def : Lowers<!cast<Intrinsic>("int_arm_neon_vld" # members),
               !cast<Instruction>("VLD" # members # l.Name), [Argument<0>, Always<0>], WithNEON>,
        ForResult<l.Type>;
  def : Lowers<!cast<Intrinsic>("int_arm_neon_vst" # members),
               !cast<Instruction>("VST" # members # l.Name),
               [Joined<1, members>, Argument<0>, Always<0>], WithNEON>,
        ForArgument<1, l.Type>;
}
foreach verb = ["vld", "vst"] in foreach members = 1...4 in
  foreach form = ["", "lane", "dup", "x2", "x3", "x4"] in {
    defvar name = "int_arm_neon_" # verb # members # form;
    if !exists<Intrinsic>(name) then
      def : IntrinsicRow<!cast<Intrinsic>(name), PHI, [], WithNEON, 1>;
  }
