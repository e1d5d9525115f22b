// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What NEON gained after ARMv7: rounding, cryptography, and products that add several lanes.

let Version = [HasFP16] in {
def VTOHALVES : TwoRegisters<0b101100, 0, Dn1, VecD, QPR, "vcvt.f16.f32\t$Vd, $Vm">;
def VFROMHALVES : TwoRegisters<0b101110, 0, Dn1, QPR, VecD, "vcvt.f32.f16\t$Vd, $Vm">;
}

multiclass Roundings<list<Lanes> floats, list<Lanes> integers> {
  defm VMAXNM : FloatSame<0b1011111, "vmaxnm", null_frag, floats>;
  defm VMINNM : FloatSame<0b1111111, "vminnm", null_frag, floats>;
  foreach way = [0, 1, 2, 3, 5, 7] in {
    defvar letter = !substr("nxaz.m.p", way, 1);
    defm VRINT#letter : Lanewise<!add(0b101000, way), "vrint" # letter # ".f%", floats>;
  }
  foreach way = 0...3 in foreach u = [0, 1] in {
    defvar letters = [!substr("anpm", way, 1), !if(u, "u", "s")];
    defm VCVT#letters[0]#letters[1] : Lanewise<!add(0b110000, !mul(way, 2), u),
                                               "vcvt" # letters[0] # "." # letters[1] # "%.f%", integers>;
  }
}
let Version = [HasV8] in
defm "" : Roundings<Floats, Words>;

class OfQuadwords<bits<6> opcode, bit q, Lanes l, bit accumulates = 0>
    : TwoRegisters<opcode, q, l, QPR, QPR, !tolower(NAME) # "." # l.Bits # "\t$Vd, $Vm", accumulates>;
let Version = [HasAES] in {
def AESE : OfQuadwords<0b000110, 0, Qn0, Accumulates>;
def AESD : OfQuadwords<0b000110, 1, Qn0, Accumulates>;
def AESMC : OfQuadwords<0b000111, 0, Qn0>;
def AESIMC : OfQuadwords<0b000111, 1, Qn0>;
def VMULLp64 : Different<0, 0b1110, Dn2, QPR, (ins VecD:$Vn, VecD:$Vm), "vmull.p64\t$Vd, $Vn, $Vm">;
}
defvar Hashes = ["sha1c", "sha1p", "sha1m", "sha1su0", "sha256h", "sha256h2", "sha256su1"];
let Version = [HasSHA2] in {
def SHA1H : OfQuadwords<0b010101, 1, Qn2>;
def SHA1SU1 : OfQuadwords<0b100111, 0, Qn2, Accumulates>;
def SHA256SU0 : OfQuadwords<0b100111, 1, Qn2, Accumulates>;
foreach n = !range(Hashes) in
  def !toupper(Hashes[n]) : Same<!ge(n, 4), !and(n, 3), 0b11000, Hashes[n] # ".32", Qn2, Accumulates>;
}

let Version = [HasV81A] in {
defm VQRDMLAH : IntegerSame<1, 0b10111, "vqrdmlah.s", HalvesAndWords, null_frag, Accumulates>;
defm VQRDMLSH : IntegerSame<1, 0b11001, "vqrdmlsh.s", HalvesAndWords, null_frag, Accumulates>;
defm VQRDMLAH : SameByLane<0b1110, "vqrdmlah.s">;
defm VQRDMLSH : SameByLane<0b1111, "vqrdmlsh.s">;
}

// The rest have the same word in both instruction sets. `word` has no registers in it.
class Later<bits<32> word, string mnemonic, RegisterClass result, dag inputs, string more = "",
            bit accumulates = 1>
    : NEON<(outs result:$Vd), !con(!if(accumulates, (ins result:$old), (ins)), inputs),
           mnemonic # "\t$Vd, $Vn, $Vm" # more> {
  bits<2> lane;
  let Inst{31-23, 21-16} = {word{31-23}, word{21-20}, Vn{3-0}};
  let Inst{11-0} = {word{11-8}, Vn{4}, !or(word{6}, !eq(result, QPR)), Vm{4}, word{4}, Vm{3-0}};
  let Constraints = !if(accumulates, "$old = $Vd", "");
}
multiclass ByVector<int word, string mnemonic, list<Lanes> all, string more = "",
                    bit accumulates = 1> : Named {
  foreach l = all in
    def l.Name : Later<word, mnemonic, l.Regs, (ins l.Regs:$Vn, l.Regs:$Vm), more, accumulates>,
                 Member<NAME, l>;
}
multiclass ByWord<int word, string mnemonic, list<Lanes> all, string more = ""> {
  foreach l = all in
    def lane#l.Name : Later<word, mnemonic, l.Regs, (ins l.Regs:$Vn, LowDPR:$Vm, lane1:$lane),
                            "[$lane]" # more> {
      let Inst{5} = lane{0};
    }
}
class ByHalfword<int word, string mnemonic, RegisterClass first>
    : Later<word, mnemonic, QPR, (ins first:$Vn, LowestDPR:$Vm, lane2:$lane), "[$lane]"> {
  let Inst{5, 3} = lane;
}

let Version = [HasDotProduct] in {
defm VSDOT : ByVector<0xfc200d00, "vsdot.s8", Words>, ByWord<0xfe200d00, "vsdot.s8", Words>;
defm VUDOT : ByVector<0xfc200d10, "vudot.u8", Words>, ByWord<0xfe200d10, "vudot.u8", Words>;
}
let Version = [HasI8MM] in {
defm VUSDOT : ByVector<0xfca00d00, "vusdot.s8", Words>, ByWord<0xfe800d00, "vusdot.s8", Words>;
defm VSUDOT : ByWord<0xfe800d10, "vsudot.u8", Words>;
defm VSMMLA : ByVector<0xfc200c00, "vsmmla.s8", [Qn2]>;
defm VUMMLA : ByVector<0xfc200c10, "vummla.u8", [Qn2]>;
defm VUSMMLA : ByVector<0xfca00c00, "vusmmla.s8", [Qn2]>;
}

let Version = [HasBF16] in {
defm VBFDOT : ByVector<0xfc000d00, "vdot.bf16", Floats>, ByWord<0xfe000d00, "vdot.bf16", Floats>;
defm VBFMMLA : ByVector<0xfc000c00, "vmmla.bf16", [QnF]>;
foreach top = [0, 1] in {
  defvar letter = !if(top, "t", "b");
  let Inst<6> = top in {
  def VBFMLAL#letter : Later<0xfc300810, "vfma" # letter # ".bf16", QPR, (ins QPR:$Vn, QPR:$Vm)>;
  def VBFMLAL#letter#lane : ByHalfword<0xfe300810, "vfma" # letter # ".bf16", QPR>;
  }
}
def VTOBFLOATS : TwoRegisters<0b101100, 1, Dn1, VecD, QPR, "vcvt.bf16.f32\t$Vd, $Vm">;
}
foreach top = [0, 1] in
  let Inst<11-8> = 0b1001, Version = [HasBF16] in
  def VTOBFLOAT#top : VFPUnary<{0b0011, !ne(top, 0)}, !if(top, "vcvtt", "vcvtb"), null_frag, SPR, SPR,
                               ".bf16.f32">;

// A complex number is two lanes. The second operand is turned first.
multiclass Complex<list<Lanes> all, int single> {
  defvar type = !if(single, ".f32", ".f16");
  foreach turn = 0...3 in {
    defvar angle = ", #" # !mul(turn, 90);
    defm VCMLA#turn : ByVector<!or(0xfc200800, !shl(turn, 23), !shl(single, 20)), "vcmla" # type,
                               all, angle>;
    if !and(turn, 1) then
      defm VCADD#!mul(turn, 90)
          : ByVector<!or(0xfc800800, !shl(!srl(turn, 1), 24), !shl(single, 20)), "vcadd" # type,
                     all, angle, 0>;
    if single then {
      foreach l = all in
        def VCMLA#turn#lane#l.Name : Later<!or(0xfe800800, !shl(turn, 20)), "vcmla.f32", l.Regs,
                                           (ins l.Regs:$Vn, VecD:$Vm, lane0:$lane), "[$lane]" # angle>;
    } else {
      defm VCMLA#turn : ByWord<!or(0xfe000800, !shl(turn, 20)), "vcmla.f16", all, angle>;
    }
  }
}
let Version = [HasV83A] in {
defm "" : Complex<Floats, 1>;
def VJCVT : VFPUnary<0b10011, "vjcvt", null_frag, SPRInt, DPR, ".s32.f64">;
}
