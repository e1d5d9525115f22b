// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// NEON's arithmetic. An instruction has a record for each type of its result.

// The lanes of a register. Size is the logarithm of a lane's bytes.
class Lanes<int size, bit quad, string kind = "i"> {
  int Log = size;
  bits<2> Size = size;
  bit Quad = quad;
  bit IsFloat = !eq(kind, "f");
  int Bits = !shl(8, size);
  string Name = "v" # !div(!if(quad, 128, 64), Bits) # kind # Bits;
  ValueType Type = !cast<ValueType>(Name);
  RegisterClass Regs = !if(quad, QPR, VecD);
}
foreach size = 0...3 in {
  def Dn#size : Lanes<size, 0>;
  def Qn#size : Lanes<size, 1>;
}
def DnH : Lanes<1, 0, "f">;
def QnH : Lanes<1, 1, "f">;
def DnF : Lanes<2, 0, "f">;
def QnF : Lanes<2, 1, "f">;

defvar Bytes = [Dn0, Qn0];
defvar Words = [Dn2, Qn2];
defvar Halfwords = [Dn1, Qn1];
defvar Halves = [DnH, QnH];
defvar Floats = [DnF, QnF];
defvar Doublewords = [Dn0, Dn1, Dn2];
defvar UpToWords = Doublewords # [Qn0, Qn1, Qn2];
defvar HalvesAndWords = Halfwords # Words;
defvar Integers = UpToWords # [Dn3, Qn3];
// One lane of 64 bits is no legal type, so it has no patterns.
defvar LegalIntegers = UpToWords # [Qn3];

// The quadword whose lanes are twice as wide.
class Twice<Lanes narrow> { Lanes Of = !cast<Lanes>("Qn" # !add(narrow.Log, 1)); }

// What an instruction needs besides NEON. All that a multiclass makes has the field.
class Versioned { list<Extension> Version = []; }

// What has no pattern is found by its family and the type of its result.
class Family : Versioned;
def Families : GenericEnum { let FilterClass = "Family"; }
class Member<string family, Lanes result> {
  Family Kin = !cast<Family>(family);
  Lanes Of = result;
  bits<16> Result = result.Type.Value;
}
def VectorForms : GenericTable {
  let FilterClass = "Member";
  let CppTypeName = "VectorForm";
  let Fields = ["Kin", "Result", "Self"];
  string TypeOf_Kin = "Families";
  let PrimaryKey = ["Kin", "Result"];
  let PrimaryKeyName = "findVectorForm";
}
multiclass Named {
  if !not(!exists<Family>(NAME)) then def "" : Family;
}

// Every register is encoded as the number of its first doubleword.
class NEON<dag results, dag inputs, string text> : Fixed<results, inputs, text>, Versioned {
  bits<5> Vd;
  bits<5> Vn;
  bits<5> Vm;
  let Inst{22} = Vd{4};
  let Inst{15-12} = Vd{3-0};
  let TSFlags{4} = 1;
  let Needs = [HasNEON] # Version;
}

// An accumulating instruction reads its result too.
class Processing<bit u, RegisterClass result, dag inputs, string text, bit accumulates>
    : NEON<(outs result:$Vd), !con(!if(accumulates, (ins result:$old), (ins)), inputs), text> {
  let Inst{31-24} = {0b1111001, u};
  let Inst{5} = Vm{4};
  let Inst{3-0} = Vm{3-0};
  let Constraints = !if(accumulates, "$old = $Vd", "");
}

// Three registers of one length. A shift names its amounts last.
class Same<bit u, bits<2> size, bits<5> opcode, string mnemonic, Lanes l, bit accumulates = 0>
    : Processing<u, l.Regs,
                 !if(!eq(!find(mnemonic, "shl"), -1), (ins l.Regs:$Vn, l.Regs:$Vm),
                     (ins l.Regs:$Vm, l.Regs:$Vn)),
                 mnemonic # !if(!eq(!find(mnemonic, "shl"), -1), "\t$Vd, $Vn, $Vm",
                                "\t$Vd, $Vm, $Vn"),
                 accumulates> {
  let Inst{23} = 0;
  let Inst{21-16} = {size, Vn{3-0}};
  let Inst{11-6} = {opcode{4-1}, Vn{4}, l.Quad};
  let Inst{4} = opcode{0};
}

class NEONPat<dag from, dag to> : Pat<from, to>, Versioned { let Predicates = [HasNEON]; }
multiclass BinaryPattern<SDPatternOperator op, Lanes l, string name> {
  if !ne(l, Dn3) then
    def : NEONPat<(l.Type (op (l.Type l.Regs:$a), (l.Type l.Regs:$b))),
                  (!cast<Instruction>(name) l.Regs:$a, l.Regs:$b)>;
}

// `mnemonic` ends where the bits of a lane are to be written.
multiclass IntegerSame<bit u, bits<5> opcode, string mnemonic, list<Lanes> all,
                       SDPatternOperator op = null_frag, bit accumulates = 0> : Named {
  foreach l = all in {
    def l.Name : Same<u, l.Size, opcode, mnemonic # l.Bits, l, accumulates>, Member<NAME, l>;
    defm : BinaryPattern<op, l, NAME # l.Name>;
  }
}
multiclass EitherSame<bits<5> opcode, string mnemonic, list<Lanes> all = UpToWords,
                      SDPatternOperator signed = null_frag,
                      SDPatternOperator unsigned = null_frag, bit accumulates = 0> {
  defm s : IntegerSame<0, opcode, mnemonic # ".s", all, signed, accumulates>;
  defm u : IntegerSame<1, opcode, mnemonic # ".u", all, unsigned, accumulates>;
}
multiclass FloatSame<bits<7> opcode, string mnemonic, SDPatternOperator op = null_frag,
                     list<Lanes> all = Floats, bit accumulates = 0> : Named {
  foreach l = all in {
    def l.Name : Same<opcode{6}, {opcode{5}, !eq(l.Log, 1)}, opcode{4-0}, mnemonic # ".f" # l.Bits,
                      l, accumulates>,
                 Member<NAME, l>;
    defm : BinaryPattern<op, l, NAME # l.Name>;
  }
}
multiclass Logical<bits<3> opcode, string mnemonic, SDPatternOperator op = null_frag,
                   bit accumulates = 0> : Named {
  foreach l = Bytes in
    def l.Name : Same<opcode{2}, opcode{1-0}, 0b00011, mnemonic, l, accumulates>, Member<NAME, l>;
  foreach l = LegalIntegers in
    defm : BinaryPattern<op, l, NAME # !if(l.Quad, "v16i8", "v8i8")>;
}

def vector_and_not : PatFrag<(ops node:$a, node:$b), (and node:$a, (vnot node:$b))>;
def vector_or_not : PatFrag<(ops node:$a, node:$b), (or node:$a, (vnot node:$b))>;
defvar Accumulates = 1;

defm VAND : Logical<0b000, "vand", and>;
defm VBIC : Logical<0b001, "vbic", vector_and_not>;
defm VORR : Logical<0b010, "vorr", or>;
defm VORN : Logical<0b011, "vorn", vector_or_not>;
defm VEOR : Logical<0b100, "veor", xor>;
defm VBSL : Logical<0b101, "vbsl", null_frag, Accumulates>;
defm VBIT : Logical<0b110, "vbit", null_frag, Accumulates>;
defm VBIF : Logical<0b111, "vbif", null_frag, Accumulates>;

defm VHADD : EitherSame<0b00000, "vhadd">;
defm VQADD : EitherSame<0b00001, "vqadd", Integers, saddsat, uaddsat>;
defm VRHADD : EitherSame<0b00010, "vrhadd">;
defm VHSUB : EitherSame<0b00100, "vhsub">;
defm VQSUB : EitherSame<0b00101, "vqsub", Integers, ssubsat, usubsat>;
defm VCGT : EitherSame<0b00110, "vcgt">;
defm VCGE : EitherSame<0b00111, "vcge">;
defm VSHL : EitherSame<0b01000, "vshl", Integers>;
defm VQSHL : EitherSame<0b01001, "vqshl", Integers>;
defm VRSHL : EitherSame<0b01010, "vrshl", Integers>;
defm VQRSHL : EitherSame<0b01011, "vqrshl", Integers>;
defm VMAX : EitherSame<0b01100, "vmax", UpToWords, smax, umax>;
defm VMIN : EitherSame<0b01101, "vmin", UpToWords, smin, umin>;
defm VABDIFF : EitherSame<0b01110, "vabd">;
defm VABA : EitherSame<0b01111, "vaba", UpToWords, null_frag, null_frag, Accumulates>;
defm VADD : IntegerSame<0, 0b10000, "vadd.i", Integers, add>;
defm VSUB : IntegerSame<1, 0b10000, "vsub.i", Integers, sub>;
defm VTST : IntegerSame<0, 0b10001, "vtst.", UpToWords>;
defm VCEQ : IntegerSame<1, 0b10001, "vceq.i", UpToWords>;
defm VMLA : IntegerSame<0, 0b10010, "vmla.i", UpToWords, null_frag, Accumulates>;
defm VMLS : IntegerSame<1, 0b10010, "vmls.i", UpToWords, null_frag, Accumulates>;
defm VMUL : IntegerSame<0, 0b10011, "vmul.i", UpToWords, mul>;
defm VMULp : IntegerSame<1, 0b10011, "vmul.p", Bytes>;
defm VPMAX : EitherSame<0b10100, "vpmax", Doublewords>;
defm VPMIN : EitherSame<0b10101, "vpmin", Doublewords>;
defm VQDMULH : IntegerSame<0, 0b10110, "vqdmulh.s", HalvesAndWords>;
defm VQRDMULH : IntegerSame<1, 0b10110, "vqrdmulh.s", HalvesAndWords>;
defm VPADD : IntegerSame<0, 0b10111, "vpadd.i", Doublewords>;

// A float joins the signed family, as it does in the intrinsics.
let Version = [HasVFP4] in {
defm VFMA : FloatSame<0b0011001, "vfma", null_frag, Floats, Accumulates>;
defm VFMS : FloatSame<0b0111001, "vfms", null_frag, Floats, Accumulates>;
}
defm VADD : FloatSame<0b0011010, "vadd", fadd>;
defm VSUB : FloatSame<0b0111010, "vsub", fsub>;
defm VPADD : FloatSame<0b1011010, "vpadd", null_frag, [DnF]>;
defm VABDIFFs : FloatSame<0b1111010, "vabd">;
defm VMLA : FloatSame<0b0011011, "vmla", null_frag, Floats, Accumulates>;
defm VMLS : FloatSame<0b0111011, "vmls", null_frag, Floats, Accumulates>;
defm VMUL : FloatSame<0b1011011, "vmul", fmul>;
defm VCEQ : FloatSame<0b0011100, "vceq">;
defm VCGEs : FloatSame<0b1011100, "vcge">;
defm VCGTs : FloatSame<0b1111100, "vcgt">;
defm VACGE : FloatSame<0b1011101, "vacge", null_frag, Words>;
defm VACGT : FloatSame<0b1111101, "vacgt", null_frag, Words>;
defm VMAXs : FloatSame<0b0011110, "vmax">;
defm VMINs : FloatSame<0b0111110, "vmin">;
defm VPMAXs : FloatSame<0b1011110, "vpmax", null_frag, [DnF]>;
defm VPMINs : FloatSame<0b1111110, "vpmin", null_frag, [DnF]>;
defm VRECPS : FloatSame<0b0011111, "vrecps">;
defm VRSQRTS : FloatSame<0b0111111, "vrsqrts">;

multiclass Accumulating<SDNode sum, SDNode product, string name, list<Lanes> all> {
  foreach l = all in
    def : NEONPat<(l.Type (sum l.Regs:$old, (product l.Regs:$a, l.Regs:$b))),
                  (!cast<Instruction>(name # l.Name) l.Regs:$old, l.Regs:$a, l.Regs:$b)>;
}
foreach l = Floats in
  def : Pat<(l.Type (fma l.Regs:$a, l.Regs:$b, l.Regs:$old)),
            (!cast<Instruction>("VFMA" # l.Name) l.Regs:$old, l.Regs:$a, l.Regs:$b)>,
        Requires<[HasNEON, HasVFP4]>;
defm : Accumulating<add, mul, "VMLA", UpToWords>;
defm : Accumulating<sub, mul, "VMLS", UpToWords>;
defm : Accumulating<fadd, fmul, "VMLA", Floats>;
defm : Accumulating<fsub, fmul, "VMLS", Floats>;

// Three registers of different lengths, or two and a lane. `l` has the narrower lanes.
class Different<bit u, bits<4> opcode, Lanes l, RegisterClass result, dag inputs, string text,
                bit accumulates = 0>
    : Processing<u, result, inputs, text, accumulates> {
  let Inst{23} = 1;
  let Inst{21-16} = {l.Size{1-0}, Vn{3-0}};
  let Inst{11-6} = {opcode, Vn{4}, 0};
  let Inst{4} = 0;
}
multiclass Long<bit u, bits<4> opcode, string mnemonic, list<Lanes> all = Doublewords,
                bit accumulates = 0, RegisterClass first = VecD> : Named {
  foreach l = all in
    def l.Name : Different<u, opcode, l, QPR, (ins first:$Vn, VecD:$Vm),
                           mnemonic # l.Bits # "\t$Vd, $Vn, $Vm", accumulates>,
                 Member<NAME, Twice<l>.Of>;
}
multiclass EitherLong<bits<4> opcode, string mnemonic, bit accumulates = 0,
                      RegisterClass first = VecD> {
  defm s : Long<0, opcode, mnemonic # ".s", Doublewords, accumulates, first>;
  defm u : Long<1, opcode, mnemonic # ".u", Doublewords, accumulates, first>;
}
multiclass HighHalves<bit rounds, bits<4> opcode, string mnemonic> : Named {
  foreach l = Doublewords in
    def l.Name : Different<rounds, opcode, l, VecD, (ins QPR:$Vn, QPR:$Vm),
                           mnemonic # ".i" # Twice<l>.Of.Bits # "\t$Vd, $Vn, $Vm">,
                 Member<NAME, l>;
}

defm VADDL : EitherLong<0b0000, "vaddl">;
defm VADDW : EitherLong<0b0001, "vaddw", 0, QPR>;
defm VSUBL : EitherLong<0b0010, "vsubl">;
defm VSUBW : EitherLong<0b0011, "vsubw", 0, QPR>;
defm VADDHN : HighHalves<0, 0b0100, "vaddhn">;
defm VRADDHN : HighHalves<1, 0b0100, "vraddhn">;
defm VABAL : EitherLong<0b0101, "vabal", Accumulates>;
defm VSUBHN : HighHalves<0, 0b0110, "vsubhn">;
defm VRSUBHN : HighHalves<1, 0b0110, "vrsubhn">;
defm VABDL : EitherLong<0b0111, "vabdl">;
defm VMLAL : EitherLong<0b1000, "vmlal", Accumulates>;
defm VQDMLAL : Long<0, 0b1001, "vqdmlal.s", [Dn1, Dn2], Accumulates>;
defm VMLSL : EitherLong<0b1010, "vmlsl", Accumulates>;
defm VQDMLSL : Long<0, 0b1011, "vqdmlsl.s", [Dn1, Dn2], Accumulates>;
defm VMULL : EitherLong<0b1100, "vmull">;
defm VQDMULL : Long<0, 0b1101, "vqdmull.s", [Dn1, Dn2]>;
defm VMULLp : Long<0, 0b1110, "vmull.p", [Dn0]>;

multiclass LongPatterns<string sign, SDNode extend, SDPatternOperator product> {
  foreach l = Doublewords in {
    defvar wide = Twice<l>.Of.Type;
    defvar a = (extend (l.Type VecD:$a));
    defvar b = (extend (l.Type VecD:$b));
    foreach op = [add, sub] in {
      defvar name = !if(!eq(op, add), "VADD", "VSUB");
      def : NEONPat<(wide (op a, b)),
                    (!cast<Instruction>(name # "L" # sign # l.Name) VecD:$a, VecD:$b)>;
      def : NEONPat<(wide (op QPR:$a, b)),
                    (!cast<Instruction>(name # "W" # sign # l.Name) QPR:$a, VecD:$b)>;
      def : NEONPat<(wide (op QPR:$old, (product (l.Type VecD:$a), (l.Type VecD:$b)))),
                    (!cast<Instruction>(!if(!eq(op, add), "VMLAL", "VMLSL") # sign # l.Name)
                        QPR:$old, VecD:$a, VecD:$b)>;
    }
    if !ne(l, Dn2) then
      def : NEONPat<(wide (mul a, b)),
                    (!cast<Instruction>("VMULL" # sign # l.Name) VecD:$a, VecD:$b)>;
  }
}
defm : LongPatterns<"s", sext, int_arm_neon_vmulls>;
defm : LongPatterns<"u", zext, int_arm_neon_vmullu>;

// Only people multiply by a lane. Its number takes the upper bits of the register's.
class ByLane<bit u, bits<4> opcode, string mnemonic, Lanes l, RegisterClass result>
    : Different<u, opcode, l, result,
                !con((ins l.Regs:$Vn), !if(!eq(l.Log, 1), (ins LowestDPR:$Vm, lane2:$lane),
                                           (ins LowDPR:$Vm, lane1:$lane))),
                mnemonic # l.Bits # "\t$Vd, $Vn, $Vm[$lane]"> {
  bits<2> lane;
  let Inst{6} = 1;
  let Inst{5} = !if(!eq(l.Log, 1), lane{1}, lane{0});
  let Inst{3} = !if(!eq(l.Log, 1), lane{0}, Vm{3});
}
multiclass SameByLane<bits<4> opcode, string mnemonic, list<Lanes> all = HalvesAndWords> {
  foreach l = all in
    def lane#l.Name : ByLane<l.Quad, opcode, mnemonic, l, l.Regs>;
}
multiclass LongByLane<bit u, bits<4> opcode, string mnemonic> {
  foreach l = [Dn1, Dn2] in
    def lane#l.Name : ByLane<u, opcode, mnemonic, l, QPR>;
}
foreach row = [["VMLA", "vmla"], ["VMLS", "vmls"], ["VMUL", "vmul"]] in {
  defvar name = row[0];
  defvar text = row[1];
  defvar opcode = !cond(!eq(name, "VMLA") : 0, !eq(name, "VMLS") : 4, true : 8);
  defm name : SameByLane<opcode, text # ".i">;
  defm name : SameByLane<!add(opcode, 1), text # ".f", Floats>;
  defm name#Ls : LongByLane<0, !add(opcode, 2), text # "l.s">;
  defm name#Lu : LongByLane<1, !add(opcode, 2), text # "l.u">;
  defm name#Lq : LongByLane<0, !add(opcode, 3), "vqd" # !substr(text, 1) # "l.s">;
}
defm VQDMULH : SameByLane<0b1100, "vqdmulh.s">;
defm VQRDMULH : SameByLane<0b1101, "vqrdmulh.s">;

// Shifts by a number. The highest bit that is set above it gives a lane's size.
class Shifting<bit u, bits<4> opcode, bit b, int size, RegisterClass result, dag inputs,
               string text, bit accumulates = 0, bit has_amount = 1>
    : Processing<u, result, inputs, text, accumulates> {
  bits<6> by;
  bits<6> amount = !if(has_amount, by, {0b000000});
  let Inst{23} = 1;
  let Inst{21-16} = !cond(!eq(size, 0) : {0b001, amount{2-0}}, !eq(size, 1) : {0b01, amount{3-0}},
                          !eq(size, 2) : {1, amount{4-0}}, true : amount);
  let Inst{11-6} = {opcode, !eq(size, 3), b};
  let Inst{4} = 1;
}
class Amount<string direction, Lanes l> { Operand Of = !cast<Operand>(direction # !add(l.Log, 3)); }
multiclass ShiftBy<bit u, bits<4> opcode, string mnemonic, string direction,
                   bit accumulates = 0, list<Lanes> all = Integers> : Named {
  foreach l = all in
    def l.Name
        : Shifting<u, opcode, l.Quad, l.Log, l.Regs, (ins l.Regs:$Vm, Amount<direction, l>.Of:$by),
                          !subst("%", !cast<string>(l.Bits), mnemonic) # "\t$Vd, $Vm, $by",
                          accumulates>,
                 Member<NAME, l>;
}
multiclass EitherShiftBy<bits<4> opcode, string mnemonic, string direction, bit accumulates = 0> {
  defm s : ShiftBy<0, opcode, mnemonic # ".s%", direction, accumulates>;
  defm u : ShiftBy<1, opcode, mnemonic # ".u%", direction, accumulates>;
}
multiclass ShiftNarrow<bits<3> opcode, string mnemonic> : Named {
  foreach l = Doublewords in
    def l.Name : Shifting<opcode{2}, {0b100, opcode{1}}, opcode{0}, l.Log, VecD,
                          (ins QPR:$Vm, Amount<"right", l>.Of:$by),
                          mnemonic # Twice<l>.Of.Bits # "\t$Vd, $Vm, $by">,
                 Member<NAME, l>;
}
multiclass Lengthen<bit u, string kind, list<SDNode> ops> {
  foreach l = Doublewords in {
    def VSHLL#NAME#l.Name
        : Shifting<u, 0b1010, 0, l.Log, QPR, (ins VecD:$Vm, Amount<"uimm", l>.Of:$by),
                                     "vshll" # kind # l.Bits # "\t$Vd, $Vm, $by">;
    def VMOVL#NAME#l.Name : Shifting<u, 0b1010, 0, l.Log, QPR, (ins VecD:$Vm),
                                     "vmovl" # kind # l.Bits # "\t$Vd, $Vm", 0, 0>;
    foreach op = ops in
      def : NEONPat<(Twice<l>.Of.Type (op (l.Type VecD:$a))),
                    (!cast<Instruction>("VMOVL" # NAME # l.Name) VecD:$a)>;
  }
}

defm VSHRi : EitherShiftBy<0b0000, "vshr", "right">;
defm VSRAi : EitherShiftBy<0b0001, "vsra", "right", Accumulates>;
defm VRSHRi : EitherShiftBy<0b0010, "vrshr", "right">;
defm VRSRAi : EitherShiftBy<0b0011, "vrsra", "right", Accumulates>;
defm VSRI : ShiftBy<1, 0b0100, "vsri.%", "right", Accumulates>;
defm VSHLi : ShiftBy<0, 0b0101, "vshl.i%", "uimm">;
defm VSLI : ShiftBy<1, 0b0101, "vsli.%", "uimm", Accumulates>;
defm VQSHLUi : ShiftBy<1, 0b0110, "vqshlu.s%", "uimm">;
defm VQSHLi : EitherShiftBy<0b0111, "vqshl", "uimm">;
defm VSHRN : ShiftNarrow<0b000, "vshrn.i">;
defm VRSHRN : ShiftNarrow<0b001, "vrshrn.i">;
defm VQSHRUN : ShiftNarrow<0b100, "vqshrun.s">;
defm VQRSHRUN : ShiftNarrow<0b101, "vqrshrun.s">;
defm VQSHRNs : ShiftNarrow<0b010, "vqshrn.s">;
defm VQRSHRNs : ShiftNarrow<0b011, "vqrshrn.s">;
defm VQSHRNu : ShiftNarrow<0b110, "vqshrn.u">;
defm VQRSHRNu : ShiftNarrow<0b111, "vqrshrn.u">;
defm s : Lengthen<0, ".s", [sext]>;
defm u : Lengthen<1, ".u", [zext, anyext]>;
defm VFROMFIXEDs : ShiftBy<0, 0b1110, "vcvt.f32.s32", "right", 0, Floats>;
defm VFROMFIXEDu : ShiftBy<1, 0b1110, "vcvt.f32.u32", "right", 0, Floats>;
defm VTOFIXEDs : ShiftBy<0, 0b1111, "vcvt.s32.f32", "right", 0, Words>;
defm VTOFIXEDu : ShiftBy<1, 0b1111, "vcvt.u32.f32", "right", 0, Words>;

// Two registers.
class TwoRegisters<bits<6> opcode, bit q, Lanes l, RegisterClass result, RegisterClass source,
                   string text, bit accumulates = 0>
    : Processing<1, result, (ins source:$Vm), text, accumulates> {
  let Inst{23} = 1;
  let Inst{21-16} = {0b11, l.Size{1-0}, opcode{5-4}};
  let Inst{11-6} = {0, opcode{3-0}, q};
  let Inst{4} = 0;
}
multiclass Lanewise<bits<6> opcode, string mnemonic, list<Lanes> all = UpToWords,
                    SDPatternOperator op = null_frag, string more = ""> : Named {
  foreach l = all in {
    def l.Name : TwoRegisters<opcode, l.Quad, l, l.Regs, l.Regs,
                              !subst("%", !cast<string>(l.Bits), mnemonic) # "\t$Vd, $Vm" # more>,
                 Member<NAME, l>;
    def : NEONPat<(l.Type (op (l.Type l.Regs:$a))), (!cast<Instruction>(NAME # l.Name) l.Regs:$a)>;
  }
}
multiclass Pairwise<bits<6> opcode, string mnemonic, bit accumulates = 0> : Named {
  foreach l = UpToWords in
    def l.Name : TwoRegisters<opcode, l.Quad, l, l.Regs, l.Regs,
                              mnemonic # l.Bits # "\t$Vd, $Vm", accumulates>,
                 Member<NAME, !cast<Lanes>(!if(l.Quad, "Qn", "Dn") # !add(l.Log, 1))>;
}
multiclass Narrowing<bits<2> opcode, string mnemonic, SDPatternOperator op = null_frag> : Named {
  foreach l = Doublewords in {
    def l.Name : TwoRegisters<{0b10010, opcode{1}}, opcode{0}, l, VecD, QPR,
                              mnemonic # Twice<l>.Of.Bits # "\t$Vd, $Vm">, Member<NAME, l>;
    def : NEONPat<(l.Type (op (Twice<l>.Of.Type QPR:$a))),
                  (!cast<Instruction>(NAME # l.Name) QPR:$a)>;
  }
}
multiclass WithZero<bits<3> opcode, string mnemonic, string kind = ".s%"> {
  defm i : Lanewise<{0b010, opcode}, mnemonic # kind, UpToWords, null_frag, ", #0">;
  defm f : Lanewise<{0b011, opcode}, mnemonic # ".f%", Floats, null_frag, ", #0">;
}
multiclass Convert<bits<2> opcode, string kinds, SDNode op, list<Lanes> to, list<Lanes> from> {
  foreach i = [0, 1] in {
    defvar l = to[i];
    def l.Name
        : TwoRegisters<{0b1111, opcode}, l.Quad, l, l.Regs, l.Regs, "vcvt" # kinds # "\t$Vd, $Vm">;
    def : NEONPat<(l.Type (op (from[i].Type l.Regs:$a))),
                  (!cast<Instruction>(NAME # l.Name) l.Regs:$a)>;
  }
}

defm VREV64 : Lanewise<0b000000, "vrev64.%">;
defm VREV32 : Lanewise<0b000001, "vrev32.%", Bytes # [Dn1, Qn1]>;
defm VREV16 : Lanewise<0b000010, "vrev16.%", Bytes>;
defm VPADDLs : Pairwise<0b000100, "vpaddl.s">;
defm VPADDLu : Pairwise<0b000101, "vpaddl.u">;
defm VCLS : Lanewise<0b001000, "vcls.s%">;
defm VCLZ : Lanewise<0b001001, "vclz.i%", UpToWords, ctlz>;
defm VCNT : Lanewise<0b001010, "vcnt.8", Bytes, ctpop>;
defm VMVN : Lanewise<0b001011, "vmvn", Bytes>;
defm VPADALs : Pairwise<0b001100, "vpadal.s", Accumulates>;
defm VPADALu : Pairwise<0b001101, "vpadal.u", Accumulates>;
defm VQABS : Lanewise<0b001110, "vqabs.s%">;
defm VQNEG : Lanewise<0b001111, "vqneg.s%">;
defm VCGTZ : WithZero<0b000, "vcgt">;
defm VCGEZ : WithZero<0b001, "vcge">;
defm VCEQZ : WithZero<0b010, "vceq", ".i%">;
defm VCLEZ : WithZero<0b011, "vcle">;
defm VCLTZ : WithZero<0b100, "vclt">;
defm VABS : Lanewise<0b010110, "vabs.s%", UpToWords, abs>;
defm VABS : Lanewise<0b011110, "vabs.f%", Floats, fabs>;
defm VNEG : Lanewise<0b010111, "vneg.s%">;
defm VNEG : Lanewise<0b011111, "vneg.f%", Floats, fneg>;
defm VMOVN : Narrowing<0b00, "vmovn.i", trunc>;
defm VQMOVUN : Narrowing<0b01, "vqmovun.s">;
defm VQMOVNs : Narrowing<0b10, "vqmovn.s">;
defm VQMOVNu : Narrowing<0b11, "vqmovn.u">;
defm VRECPE : Lanewise<0b111000, "vrecpe.u%", Words>;
defm VRECPE : Lanewise<0b111010, "vrecpe.f%", Floats>;
defm VRSQRTE : Lanewise<0b111001, "vrsqrte.u%", Words>;
defm VRSQRTE : Lanewise<0b111011, "vrsqrte.f%", Floats>;
defm VSITO : Convert<0b00, ".f32.s32", sint_to_fp, Floats, Words>;
defm VUITO : Convert<0b01, ".f32.u32", uint_to_fp, Floats, Words>;
defm VTOSI : Convert<0b10, ".s32.f32", fp_to_sint, Words, Floats>;
defm VTOUI : Convert<0b11, ".u32.f32", fp_to_uint, Words, Floats>;

foreach l = Doublewords in
  def VSHLLall#l.Name : TwoRegisters<0b100110, 0, l, QPR, VecD,
                                     "vshll.i" # l.Bits # "\t$Vd, $Vm, #" # l.Bits>;
foreach l = LegalIntegers in {
  def : NEONPat<(l.Type (vnot l.Regs:$a)),
                (!cast<Instruction>(!if(l.Quad, "VMVNv16i8", "VMVNv8i8")) l.Regs:$a)>;
  def : NEONPat<(l.Type (or (and l.Regs:$a, l.Regs:$mask), (and l.Regs:$b, (vnot l.Regs:$mask)))),
                (!cast<Instruction>(!if(l.Quad, "VBSLv16i8", "VBSLv8i8")) l.Regs:$mask, l.Regs:$a,
                 l.Regs:$b)>;
}
