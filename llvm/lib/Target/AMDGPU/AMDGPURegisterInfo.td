// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Scalar, vector and accumulation registers, their tuples and their banks. A
// register's encoding is its number as a source operand; an accumulator's has a
// tenth bit.

let Namespace = "AMDGPU" in {

foreach I = 0...31 in
  def sub#I : SubRegIndex<32, !mul(I, 32)>;

class Word<string Name, int Number> : Register<Name> {
  let HWEncoding = Number;
}

class Pair<string Name, Register Low, Register High>
    : RegisterWithSubRegs<Name, [Low, High]> {
  let SubRegIndices = [sub0, sub1];
  let CoveredBySubRegs = 1;
  let HWEncoding = Low.HWEncoding;
}

foreach I = 0...101 in
  def S#I : Word<"s"#I, I>, DwarfRegNum<[!add(I, !if(!lt(I, 64), 32, 1024))]>;
foreach I = 0...255 in
  def V#I : Word<"v"#I, !add(256, I)>;
foreach I = 0...255 in
  def A#I : Word<"a"#I, !add(512, I)>;

def FLAT_SCRATCH_LO : Word<"flat_scratch_lo", 102>;
def FLAT_SCRATCH_HI : Word<"flat_scratch_hi", 103>;
def XNACK_MASK_LO : Word<"xnack_mask_lo", 104>;
def XNACK_MASK_HI : Word<"xnack_mask_hi", 105>;
def VCC_LO : Word<"vcc_lo", 106>;
def VCC_HI : Word<"vcc_hi", 107>;
foreach I = 0...15 in
  def TTMP#I : Word<"ttmp"#I, !add(108, I)>;
// From gfx11 on, these two have each other's numbers.
def M0 : Word<"m0", 124>;
def NOTHING : Word<"null", 125>;
def EXEC_LO : Word<"exec_lo", 126>;
def EXEC_HI : Word<"exec_hi", 127>;
def SHARED_BASE : Word<"src_shared_base", 235>;
def SHARED_LIMIT : Word<"src_shared_limit", 236>;
def PRIVATE_BASE : Word<"src_private_base", 237>;
def PRIVATE_LIMIT : Word<"src_private_limit", 238>;
def SCC : Word<"scc", 253>;
def VCC : Pair<"vcc", VCC_LO, VCC_HI>;
def EXEC : Pair<"exec", EXEC_LO, EXEC_HI>;

}

// Every run of Size registers that starts at a multiple of Step.
class Tuples<string Prefix, int Count, int Size, int Step>
    : RegisterTuples<
          !foreach(I, !range(Size), !cast<SubRegIndex>("sub"#I)),
          !foreach(I, !range(Size),
                   (decimate (shl (sequence Prefix#"%u", 0, !sub(Count, 1)), I),
                             Step)),
          !foreach(I, !range(0, !add(!sub(Count, Size), 1), Step),
                   !tolower(Prefix)#"["#I#":"#!add(I, Size, -1)#"]")>;

class Class<list<ValueType> Types, int Words, dag Members>
    : RegisterClass<"AMDGPU", Types, 32, Members> {
  let Size = !mul(Words, 32);
  // Wide tuples are the hardest to place.
  let AllocationPriority = !if(!lt(Words, 32), Words, 31);
}

// Bit 0 marks the classes of vector registers.
class VectorClass<list<ValueType> Types, int Words, dag Members>
    : Class<Types, Words, Members> {
  let TSFlags = 1;
}

// An i1 is a lane mask.
def SReg32 : Class<[i32, f32, f16, i1], 1,
                   (add (sequence "S%u", 0, 101), VCC_LO, VCC_HI, M0, EXEC_LO,
                        EXEC_HI, FLAT_SCRATCH_LO, FLAT_SCRATCH_HI, TTMP7, TTMP8, TTMP9, NOTHING)>;
def SReg64 : Class<[i64, f64, i1], 2, (add Tuples<"S", 102, 2, 2>, VCC, EXEC)>;
def SReg128 : Class<[untyped], 4, (add Tuples<"S", 102, 4, 4>)>;
def SReg256 : Class<[untyped], 8, (add Tuples<"S", 102, 8, 4>)>;
def SReg512 : Class<[untyped], 16, (add Tuples<"S", 102, 16, 4>)>;

// Only CDNA2 and CDNA3 need vector tuples to start at even registers.
def VReg32 : VectorClass<[i32, f32, f16], 1, (sequence "V%u", 0, 255)>;
def EvenVReg32 : VectorClass<[i32, f32, f16], 1, (decimate VReg32, 2)>;
def VReg64 : VectorClass<[i64, f64], 2, (add Tuples<"V", 256, 2, 2>)>;
foreach Words = [3, 4, 8, 9] in
  def VReg#!mul(Words, 32)
      : VectorClass<[untyped], Words, (add Tuples<"V", 256, Words, 2>)>;

// Each tuple slows the allocator for every function, so the widest are sparse.
foreach Words = [16, 32] in
  def VReg#!mul(Words, 32) : VectorClass<[untyped], Words, (add Tuples<"V", 256, Words, 8>)>;

// Bit 1 marks CDNA's accumulators, which only matrix instructions compute with.
let TSFlags = 3 in {
def AReg32 : Class<[untyped], 1, (sequence "A%u", 0, 255)>;
foreach Words = [2, 4, 8, 16, 32] in
  def AReg#!mul(Words, 32)
      : Class<[untyped], Words, (add Tuples<"A", 256, Words, !if(!lt(Words, 16), Words, 16)>)>;
}

let isAllocatable = 0 in {
  def Any32 : Class<[i32, f32, f16], 1, (add VReg32, SReg32)>;
  def Any64 : Class<[i64, f64], 2, (add VReg64, SReg64)>;
  def Status : Class<[i32], 1, (add SCC)> { let CopyCost = -1; }
}

def SGPRRegBank : RegisterBank<"SGPR", [SReg32, SReg64]>;
def VGPRRegBank : RegisterBank<"VGPR", [VReg32, VReg64]>;
def VCCRegBank : RegisterBank<"VCC", [SReg32, SReg64]>;

// From v40 on, a function preserves every other run of eight.
def KeptVectors : CalleeSavedRegs<
    !foldl((add), !range(40, 256, 16), Runs, First,
           !con(Runs, (add (sequence "V%u", First, !add(First, 7)))))>;
// So does one for CDNA2 or CDNA3 with these. A caller of ours does not rely on it.
def KeptWithAccumulators : CalleeSavedRegs<(add KeptVectors, (sequence "A%u", 32, 255))>;
def KeptScalars : CalleeSavedRegs<(sequence "S%u", 34, 101)>;
def Kept : CalleeSavedRegs<(add KeptVectors, KeptScalars, S0, S1, S2, S3, S32,
                                S33)>;
