// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What NEON gained after ARMv7: halves, rounding, cryptography and dot products. Only people write these.

let Version = [HasFP16] in {
def VTOHALVES : TwoRegisters<0b101100, 0, Dn1, VecD, QPR, "vcvt.f16.f32\t$Vd, $Vm">;
def VFROMHALVES : TwoRegisters<0b101110, 0, Dn1, QPR, VecD, "vcvt.f32.f16\t$Vd, $Vm">;
}

let Version = [HasV8] in {
defm VMAXNM : FloatSame<0b1011111, "vmaxnm">;
defm VMINNM : FloatSame<0b1111111, "vminnm">;
foreach way = [0, 1, 2, 3, 5, 7] in
  defm VRINT#way : Lanewise<!add(0b101000, way), "vrint" # !substr("nxaz.m.p", way, 1) # ".f%", Floats>;
foreach way = 0...3 in foreach u = [0, 1] in
  defm VROUND#way#u : Lanewise<!add(0b110000, !mul(way, 2), u),
                               "vcvt" # !substr("anpm", way, 1) # !if(u, ".u32", ".s32") # ".f%",
                               Floats>;
}

class OfQuadwords<bits<6> opcode, bit q, Lanes l, string mnemonic>
    : TwoRegisters<opcode, q, l, QPR, QPR, mnemonic # "." # l.Bits # "\t$Vd, $Vm">;
let Version = [HasAES] in {
def AESE : OfQuadwords<0b000110, 0, Qn0, "aese">;
def AESD : OfQuadwords<0b000110, 1, Qn0, "aesd">;
def AESMC : OfQuadwords<0b000111, 0, Qn0, "aesmc">;
def AESIMC : OfQuadwords<0b000111, 1, Qn0, "aesimc">;
def VMULLp64 : Different<0, 0b1110, Dn2, QPR, (ins VecD:$Vn, VecD:$Vm), "vmull.p64\t$Vd, $Vn, $Vm">;
}
let Version = [HasSHA2] in {
def SHA1H : OfQuadwords<0b010101, 1, Qn2, "sha1h">;
def SHA1SU1 : OfQuadwords<0b100111, 0, Qn2, "sha1su1">;
def SHA256SU0 : OfQuadwords<0b100111, 1, Qn2, "sha256su0">;
defvar Hashes = ["sha1c", "sha1p", "sha1m", "sha1su0", "sha256h", "sha256h2", "sha256su1"];
foreach n = !range(Hashes) in
  def !toupper(Hashes[n]) : Same<!ge(n, 4), !and(n, 3), 0b11000, Hashes[n] # ".32", Qn2>;
}

let Version = [HasV81A] in {
defm VQRDMLAH : IntegerSame<1, 0b10111, "vqrdmlah.s", HalvesAndWords>;
defm VQRDMLSH : IntegerSame<1, 0b11001, "vqrdmlsh.s", HalvesAndWords>;
defm VQRDMLAH : SameByLane<0b1110, "vqrdmlah.s">;
defm VQRDMLSH : SameByLane<0b1111, "vqrdmlsh.s">;
}

// These have the same top byte in both instruction sets.
let Version = [HasDotProduct] in
foreach u = [0, 1] in foreach l = Words in foreach by_lane = [0, 1] in
def VDOT#u#l.Name#by_lane
    : NEON<(outs l.Regs:$Vd),
           !con((ins l.Regs:$Vn), !if(by_lane, (ins LowDPR:$Vm, lane1:$lane), (ins l.Regs:$Vm))),
           !if(u, "vudot.u8", "vsdot.s8") # "\t$Vd, $Vn, $Vm" # !if(by_lane, "[$lane]", "")> {
  bits<1> lane;
  let Inst{31-23, 21-16} = {0b111111, !ne(by_lane, 0), 0b0010, Vn{3-0}};
  let Inst{11-0} = {0b1101, Vn{4}, l.Quad, !if(by_lane, lane{0}, Vm{4}), !ne(u, 0), Vm{3-0}};
}
