// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Packed vectors, in a register or a pair.

// The eight bits of a mask, from and to a word.
def hexagon_to_mask : SDNode<"HexagonISD::TO_MASK", SDTypeProfile<1, 1, [SDTCisVT<1, i32>]>>;
def hexagon_from_mask : SDNode<"HexagonISD::FROM_MASK", SDTypeProfile<1, 1, [SDTCisVT<0, i32>]>>;
foreach type = [v2i1, v4i1, v8i1] in {
  def : DAGPat<(type (hexagon_to_mask i32:$s)), (TFRRP $s)>;
  def : DAGPat<(hexagon_from_mask type:$s), (TFRPR $s)>;
}

defm : Binaries<and, [v4i8, v2i16], IntRegs, AND>;
defm : Binaries<or, [v4i8, v2i16], IntRegs, OR>;
defm : Binaries<xor, [v4i8, v2i16], IntRegs, XOR>;
defm : Binaries<and, [v8i8, v4i16, v2i32], DoubleRegs, AND64>;
defm : Binaries<or, [v8i8, v4i16, v2i32], DoubleRegs, OR64>;
defm : Binaries<xor, [v8i8, v4i16, v2i32], DoubleRegs, XOR64>;

def VADDH32 : ALU<"$Rd = vaddh($Rs,$Rt)", "11110110000sssssPP0ttttt000ddddd", [], (add v2i16:$s, v2i16:$t)>;
def VSUBH32 : ALU<"$Rd = vsubh($Rs,$Rt)", "11110110100tttttPP0sssss000ddddd", [], (sub v2i16:$s, v2i16:$t)>;
def VADDB : XType<"$Dd = vaddub($Ds,$Dt)", "11010011000sssssPP0ttttt000ddddd", [], (add v8i8:$s, v8i8:$t)>;
def VADDH : XType<"$Dd = vaddh($Ds,$Dt)", "11010011000sssssPP0ttttt010ddddd", [], (add v4i16:$s, v4i16:$t)>;
def VADDW : XType<"$Dd = vaddw($Ds,$Dt)", "11010011000sssssPP0ttttt101ddddd", [], (add v2i32:$s, v2i32:$t)>;
def VSUBB : XType<"$Dd = vsubub($Ds,$Dt)", "11010011001tttttPP0sssss000ddddd", [], (sub v8i8:$s, v8i8:$t)>;
def VSUBH : XType<"$Dd = vsubh($Ds,$Dt)", "11010011001tttttPP0sssss010ddddd", [], (sub v4i16:$s, v4i16:$t)>;
def VSUBW : XType<"$Dd = vsubw($Ds,$Dt)", "11010011001tttttPP0sssss101ddddd", [], (sub v2i32:$s, v2i32:$t)>;
def VADDB32 : Sequence<(outs IntRegs:$d), (ins IntRegs:$s, IntRegs:$t),
                       [(set v4i8:$d, (add v4i8:$s, v4i8:$t))]>;
def VSUBB32 : Sequence<(outs IntRegs:$d), (ins IntRegs:$s, IntRegs:$t),
                       [(set v4i8:$d, (sub v4i8:$s, v4i8:$t))]>;

// These split into a multiplication for each half, after register allocation.
def VMULW : Pseudo<(outs DoubleRegs:$d), (ins DoubleRegs:$s, DoubleRegs:$t),
                   [(set v2i32:$d, (mul v2i32:$s, v2i32:$t))]>;
let Constraints = "$x = $a" in
def ADD_VMULW : Pseudo<(outs DoubleRegs:$x),
                       (ins DoubleRegs:$a, DoubleRegs:$s, DoubleRegs:$t),
                       [(set v2i32:$x, (add v2i32:$a, (inner_mul v2i32:$s, v2i32:$t)))]>;

def VMINUB : XType<"$Dd = vminub($Ds,$Dt)", "11010011101tttttPP0sssss000ddddd", [], (umin v8i8:$s, v8i8:$t)>;
def VMINB : XType<"$Dd = vminb($Ds,$Dt)", "11010011110tttttPP0sssss111ddddd", [], (smin v8i8:$s, v8i8:$t)>;
def VMINUH : XType<"$Dd = vminuh($Ds,$Dt)", "11010011101tttttPP0sssss010ddddd", [], (umin v4i16:$s, v4i16:$t)>;
def VMINH : XType<"$Dd = vminh($Ds,$Dt)", "11010011101tttttPP0sssss001ddddd", [], (smin v4i16:$s, v4i16:$t)>;
def VMINUW : XType<"$Dd = vminuw($Ds,$Dt)", "11010011101tttttPP0sssss100ddddd", [], (umin v2i32:$s, v2i32:$t)>;
def VMINW : XType<"$Dd = vminw($Ds,$Dt)", "11010011101tttttPP0sssss011ddddd", [], (smin v2i32:$s, v2i32:$t)>;
def VMAXUB : XType<"$Dd = vmaxub($Ds,$Dt)", "11010011110tttttPP0sssss000ddddd", [], (umax v8i8:$s, v8i8:$t)>;
def VMAXB : XType<"$Dd = vmaxb($Ds,$Dt)", "11010011110tttttPP0sssss110ddddd", [], (smax v8i8:$s, v8i8:$t)>;
def VMAXUH : XType<"$Dd = vmaxuh($Ds,$Dt)", "11010011110tttttPP0sssss010ddddd", [], (umax v4i16:$s, v4i16:$t)>;
def VMAXH : XType<"$Dd = vmaxh($Ds,$Dt)", "11010011110tttttPP0sssss001ddddd", [], (smax v4i16:$s, v4i16:$t)>;
def VMAXUW : XType<"$Dd = vmaxuw($Ds,$Dt)", "11010011101tttttPP0sssss101ddddd", [], (umax v2i32:$s, v2i32:$t)>;
def VMAXW : XType<"$Dd = vmaxw($Ds,$Dt)", "11010011110tttttPP0sssss011ddddd", [], (smax v2i32:$s, v2i32:$t)>;

// Every lane is shifted by the same amount.
def VASLH : XType<"$Dd = vaslh($Ds,$Rt)", "11000011010sssssPP0ttttt100ddddd">;
def VLSRH : XType<"$Dd = vlsrh($Ds,$Rt)", "11000011010sssssPP0ttttt010ddddd">;
def VASRH : XType<"$Dd = vasrh($Ds,$Rt)", "11000011010sssssPP0ttttt000ddddd">;
def VASLW : XType<"$Dd = vaslw($Ds,$Rt)", "11000011000sssssPP0ttttt100ddddd">;
def VLSRW : XType<"$Dd = vlsrw($Ds,$Rt)", "11000011000sssssPP0ttttt010ddddd">;
def VASRW : XType<"$Dd = vasrw($Ds,$Rt)", "11000011000sssssPP0ttttt000ddddd">;

let isCompare = 1 in {
def VCMPBEQ : XType<"$Pd = vcmpb.eq($Ds,$Dt)", "11010010000sssssPP0ttttt110000dd">;
def VCMPBGT : XType<"$Pd = vcmpb.gt($Ds,$Dt)", "11010010000sssssPP1ttttt010000dd">;
def VCMPBGTU : XType<"$Pd = vcmpb.gtu($Ds,$Dt)", "11010010000sssssPP0ttttt111000dd">;
def VCMPHEQ : XType<"$Pd = vcmph.eq($Ds,$Dt)", "11010010000sssssPP0ttttt011000dd">;
def VCMPHGT : XType<"$Pd = vcmph.gt($Ds,$Dt)", "11010010000sssssPP0ttttt100000dd">;
def VCMPHGTU : XType<"$Pd = vcmph.gtu($Ds,$Dt)", "11010010000sssssPP0ttttt101000dd">;
def VCMPWEQ : XType<"$Pd = vcmpw.eq($Ds,$Dt)", "11010010000sssssPP0ttttt000000dd">;
def VCMPWGT : XType<"$Pd = vcmpw.gt($Ds,$Dt)", "11010010000sssssPP0ttttt001000dd">;
def VCMPWGTU : XType<"$Pd = vcmpw.gtu($Ds,$Dt)", "11010010000sssssPP0ttttt010000dd">;
}

def VSPLATB : XType<"$Rd = vsplatb($Rs)", "10001100010sssssPP000000111ddddd">;
def VSPLATH : XType<"$Dd = vsplath($Rs)", "10000100010sssssPP000000010ddddd">;
def VSXTBH : XType<"$Dd = vsxtbh($Rs)", "10000100000sssssPP000000000ddddd">;
def VZXTBH : XType<"$Dd = vzxtbh($Rs)", "10000100000sssssPP000000010ddddd">;
def VSXTHW : XType<"$Dd = vsxthw($Rs)", "10000100000sssssPP000000100ddddd">;
def VZXTHW : XType<"$Dd = vzxthw($Rs)", "10000100000sssssPP000000110ddddd">;
def VTRUNEHB : XType<"$Rd = vtrunehb($Ds)", "10001000100sssssPP000000010ddddd">;

// Between masks and vectors of the same number of lanes. $ones has 1 in each.
multiclass MaskConversions<ValueType mask, ValueType pair, Instruction greater, int ones> {
  foreach extend = [zext, anyext] in
  def : DAGPat<(pair (extend mask:$s)), (AND64 (pair (MASK $s)), (pair (CONST64 ones)))>;
  def : DAGPat<(pair (sext mask:$s)), (MASK $s)>;
  def : DAGPat<(mask (trunc pair:$s)),
               (greater (pair (AND64 $s, (pair (CONST64 ones)))), (pair (CONST64 0)))>;
}
defm : MaskConversions<v8i1, v8i8, VCMPBGTU, 0x0101010101010101>;
defm : MaskConversions<v4i1, v4i16, VCMPHGTU, 0x0001000100010001>;
defm : MaskConversions<v2i1, v2i32, VCMPWGTU, 0x0000000100000001>;

// A vector in one register goes by way of a pair with lanes twice as wide.
def narrow_v4i8 : OutPatFrag<(ops node:$s), (v4i8 (VTRUNEHB $s))>;
def narrow_v2i16 : OutPatFrag<(ops node:$s),
                              (v2i16 (COMBINEll (i32 (EXTRACT_SUBREG $s, sub_hi)),
                                                (i32 (EXTRACT_SUBREG $s, sub_lo))))>;
multiclass WordConversions<ValueType mask, ValueType word, ValueType pair,
                           Instruction signed, Instruction unsigned,
                           Instruction greater, int ones> {
  defvar narrow = !cast<OutPatFrag>("narrow_"#word);
  foreach extend = [zext, anyext] in {
    def : DAGPat<(pair (extend word:$s)), (unsigned $s)>;
    def : DAGPat<(word (extend mask:$s)), (ANDi (narrow (pair (MASK $s))), ones)>;
  }
  def : DAGPat<(pair (sext word:$s)), (signed $s)>;
  def : DAGPat<(word (sext mask:$s)), (narrow (pair (MASK $s)))>;
  def : DAGPat<(word (trunc pair:$s)), (narrow $s)>;
  def : DAGPat<(mask (trunc word:$s)),
               (greater (pair (unsigned (word (ANDi $s, ones)))), (pair (CONST64 0)))>;
  def : DAGPat<(word (vselect mask:$p, word:$s, word:$t)),
               (narrow (pair (VMUX $p, (pair (unsigned $s)), (pair (unsigned $t)))))>;
}
defm : WordConversions<v4i1, v4i8, v4i16, VSXTBH, VZXTBH, VCMPHGTU, 0x01010101>;
defm : WordConversions<v2i1, v2i16, v2i32, VSXTHW, VZXTHW, VCMPWGTU, 0x00010001>;
