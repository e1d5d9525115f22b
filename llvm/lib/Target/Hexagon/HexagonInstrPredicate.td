// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Comparisons, logic on predicates, and selects. HexagonSelectionRules.cpp
// chooses a comparison for each predicate.

let isCompare = 1 in {
def CMPEQ : ALU<"$Pd = $ncmp.eq($Rs,$Rt)", "11110010000sssssPP0ttttt000n00dd">;
def CMPGT : ALU<"$Pd = $ncmp.gt($Rs,$Rt)", "11110010010sssssPP0ttttt000n00dd">;
def CMPGTU : ALU<"$Pd = $ncmp.gtu($Rs,$Rt)", "11110010011sssssPP0ttttt000n00dd">;
def CMPEQi : ALU<"$Pd = $ncmp.eq($Rs,$i)", "0111010100isssssPPiiiiiiiiin00dd", [s10x]>;
def CMPGTi : ALU<"$Pd = $ncmp.gt($Rs,$i)", "0111010101isssssPPiiiiiiiiin00dd", [s10x]>;
def CMPGTUi : ALU<"$Pd = $ncmp.gtu($Rs,$i)", "01110101100sssssPPiiiiiiiiin00dd", [u9x]>;
def CMPEQ64 : XType<"$Pd = cmp.eq($Ds,$Dt)", "11010010100sssssPP0ttttt000000dd">;
def CMPGT64 : XType<"$Pd = cmp.gt($Ds,$Dt)", "11010010100sssssPP0ttttt010000dd">;
def CMPGTU64 : XType<"$Pd = cmp.gtu($Ds,$Dt)", "11010010100sssssPP0ttttt100000dd">;
def CMPBEQi : XType<"$Pd = cmpb.eq($Rs,$i)", "11011101000sssssPP0iiiiiiii000dd", [u8]>;
def CMPBGTUi : XType<"$Pd = cmpb.gtu($Rs,$i)", "11011101010sssssPP00iiiiiii000dd", [u7x]>;
def CMPHEQi : XType<"$Pd = cmph.eq($Rs,$i)", "11011101000sssssPP0iiiiiiii010dd", [s8x]>;
def TSTBITi : XType<"$Pd = $ntstbit($Rs,$i)", "1000010100nsssssPP0iiiii000000dd", [u5]>;
def TSTBIT : XType<"$Pd = $ntstbit($Rs,$Rt)", "1100011100nsssssPP0ttttt000000dd">;
def BITSCLRi : XType<"$Pd = $nbitsclr($Rs,$i)", "1000010110nsssssPPiiiiii000000dd", [u6]>;
def BITSCLR : XType<"$Pd = $nbitsclr($Rs,$Rt)", "1100011110nsssssPP0ttttt000000dd">;
def BITSSET : XType<"$Pd = $nbitsset($Rs,$Rt)", "1100011101nsssssPP0ttttt000000dd">;
}
def CMPEQword : ALU<"$Rd = $ncmp.eq($Rs,$Rt)", "1111001101nsssssPP0ttttt000ddddd">;
def CMPEQiword : ALU<"$Rd = $ncmp.eq($Rs,$i)", "0111001101nsssssPP1iiiiiiiiddddd", [s8x]>;
def : DAGPat<(i1 (trunc i32:$s)), (TSTBITi $s, 0, 0)>;
def : DAGPat<(i1 (trunc i64:$s)),
             (TSTBITi (i32 (EXTRACT_SUBREG $s, sub_lo)), 0, 0)>;

def PAND : XType<"$Pd = and($Ps,$Pt)", "01101011000000ttPP0000ss000000dd">;
def POR : XType<"$Pd = or($Ps,$Pt)", "01101011001000ttPP0000ss000000dd">;
def PXOR : XType<"$Pd = xor($Ps,$Pt)", "01101011010000ssPP0000tt000000dd">;
def PANDN : XType<"$Pd = and($Ps,!$Pt)", "01101011011000ttPP0000ss000000dd", [], (and i1:$s, (not i1:$t))>;
def PORN : XType<"$Pd = or($Ps,!$Pt)", "01101011111000ttPP0000ss000000dd", [], (or i1:$s, (not i1:$t))>;
def PNOT : XType<"$Pd = not($Ps)", "01101011110000ssPP000000000000dd", [], (not i1:$s)>;
def ANY8 : XType<"$Pd = any8($Ps)", "01101011100000ssPP000000000000dd">;
def ALL8 : XType<"$Pd = all8($Ps)", "01101011101000ssPP000000000000dd">;
foreach n = 0...7 in {
  defvar outer = !if(!and(n, 2), "or", "and");
  defvar inner = !if(!and(n, 1), "or", "and");
  def C4_#outer#_#inner#!if(!and(n, 4), "n", "")
      : Builtin<"$Pd = "#outer#"($Ps,"#inner#"($Pt,"#!if(!and(n, 4), "!", "")#"$Pu))",
                "01101011"#Digits<n, 3>.Text#"100ssPP0000ttuu0000dd">;
}
def C4_fastcorner9 : Builtin<"$Pd = fastcorner9($Ps,$Pt)", "01101011000000ssPP1000tt100100dd">;
def C4_fastcorner9_not : Builtin<"$Pd = !fastcorner9($Ps,$Pt)", "01101011000100ssPP1000tt100100dd">;
def C2_vitpack : Builtin<"$Rd = vitpack($Ps,$Pt)", "10001001000000ssPP0000tt000ddddd">;
def TFRPR : XType<"$Rd = $Ps", "10001001010000ssPP000000000ddddd">;
def TFRRP : XType<"$Pd = $Rs", "10000101010sssssPP000000000000dd">;
let isReMaterializable = 1, isAsCheapAsAMove = 1 in
def CONSTP : Pseudo<(outs PredRegs:$d), (ins i32imm:$bits)>;

multiclass Binaries<SDNode node, list<ValueType> types, RegisterClass regs,
                    Instruction inst> {
  foreach type = types in
  def : Pat<(type (node regs:$s, regs:$t)), (inst regs:$s, regs:$t)>;
}
// On single bits, addition is exclusive or, and multiplication is and.
foreach node = [and, mul] in
defm : Binaries<node, PredicateTypes, PredRegs, PAND>;
foreach node = [xor, add, sub] in
defm : Binaries<node, PredicateTypes, PredRegs, PXOR>;
defm : Binaries<or, PredicateTypes, PredRegs, POR>;

def MUX : ALU<"$Rd = mux($Ps,$Rt,$Ru)", "11110100000tttttPP0uuuuu0ssddddd">;
def MUXri : ALU<"$Rd = mux($Ps,$Rt,$i)", "011100110sstttttPP0iiiiiiiiddddd", [s8x]>;
def MUXir : ALU<"$Rd = mux($Ps,$i,$Rt)", "011100111sstttttPP0iiiiiiiiddddd", [s8x]>;
def MUXii : ALU<"$Rd = mux($Ps,$i,$I)", "0111101ssIIIIIIIPPIiiiiiiiiddddd", [s8x, s8]>;
// Chooses each byte by one bit of the predicate.
def VMUX : XType<"$Dd = vmux($Ps,$Dt,$Du)", "11010001000tttttPP0uuuuu0ssddddd">;
def MASK : XType<"$Dd = mask($Ps)", "1000011000000000PP0000ss000ddddd">;

foreach extend = [zext, anyext] in {
  def : DAGPat<(i32 (extend i1:$s)), (MUXii $s, 1, 0)>;
  def : DAGPat<(i32 (extend (not i1:$s))), (MUXii $s, 0, 1)>;
  def : DAGPat<(i64 (extend i1:$s)), (COMBINEir (MUXii $s, 1, 0), 0)>;
}
def : DAGPat<(i32 (sext i1:$s)), (MUXii $s, -1, 0)>;
def : DAGPat<(i64 (sext i1:$s)), (MASK $s)>;

def : Spelling<"$Pd = $Ps", "$Pd = or($Ps,$Ps)">;
def : Spelling<"$Pd = cmp.lt($Rs,$Rt)", "$Pd = cmp.gt($Rt,$Rs)">;
def : Spelling<"$Pd = cmp.ltu($Rs,$Rt)", "$Pd = cmp.gtu($Rt,$Rs)">;
