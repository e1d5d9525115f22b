// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers, their classes and their banks.

// What is `whole` with vectors of 128 bytes is half that with vectors of 64.
class Span<int size, int offset>
    : SubRegRangeByHwMode<[DefaultMode, Bytes64],
                          [SubRegRange<size, offset>, SubRegRange<!div(size, 2), !div(offset, 2)>]>;
class VectorClass<ValueType whole, ValueType half, int spilled, dag members>
    : RegisterClass<"Hexagon", [ValueTypeByHwMode<[DefaultMode, Bytes64], [whole, half]>], 1024, members> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Bytes64],
      [RegInfo<whole.Size, spilled, 1024>, RegInfo<half.Size, !div(spilled, 2), 512>]>;
}

let Namespace = "Hexagon" in {
def sub_lo : SubRegIndex<32>;
def sub_hi : SubRegIndex<32, 32>;
def vsub_lo : SubRegIndex<-1> { let SubRegRanges = Span<1024, 0>; }
def vsub_hi : SubRegIndex<-1, -1> { let SubRegRanges = Span<1024, 1024>; }

class HexagonReg<string name, int number> : Register<name> {
  let HWEncoding = number;
}

foreach i = 0...31 in
def R#i : HexagonReg<"r"#i, i>, DwarfRegNum<[i]>;

let SubRegIndices = [sub_lo, sub_hi], CoveredBySubRegs = 1 in
foreach i = 0...15 in {
  defvar low = !mul(i, 2);
  defvar high = !add(low, 1);
  def D#i : HexagonReg<"r"#high#":"#low, low> {
    let SubRegs = [!cast<Register>("R"#low), !cast<Register>("R"#high)];
  }
}

foreach i = 0...3 in
def P#i : HexagonReg<"p"#i, i>, DwarfRegNum<[!add(63, i)]>;

// The control registers. HexagonForms.cpp has their names.
foreach i = 0...31 in
def C#i : HexagonReg<"c"#i, i> { let Aliases = !if(!eq(i, 4), [P0, P1, P2, P3], []); }

foreach i = 0...31 in
def V#i : HexagonReg<"v"#i, i>, DwarfRegNum<[!add(99, i)]>;
// What a gather hands to the store in its packet.
def V32 : HexagonReg<"vtmp", 0>;
let SubRegIndices = [vsub_lo, vsub_hi], CoveredBySubRegs = 1 in
foreach i = 0...15 in {
  defvar low = !mul(i, 2);
  defvar high = !add(low, 1);
  def W#i : HexagonReg<"v"#high#":"#low, low> {
    let SubRegs = [!cast<Register>("V"#low), !cast<Register>("V"#high)];
  }
}
foreach i = 0...3 in
def Q#i : HexagonReg<"q"#i, i>, DwarfRegNum<[!add(131, i)]>;
}

defvar WordTypes = [i32, f32, v4i8, v2i16];
defvar PairTypes = [i64, f64, v8i8, v4i16, v2i32];
defvar PredicateTypes = [i1, v2i1, v4i1, v8i1];

def IntRegs : RegisterClass<"Hexagon", WordTypes, 32, (sequence "R%u", 0, 31)>;
def DoubleRegs
    : RegisterClass<"Hexagon", PairTypes, 64, (sequence "D%u", 0, 15)>;
// A predicate is eight bits, which a boolean has all equal and a mask shares
// among its lanes. It is spilled as a word.
def PredRegs
    : RegisterClass<"Hexagon", PredicateTypes, 32, (sequence "P%u", 0, 3)> {
  let Size = 32;
}
def CtrRegs : RegisterClass<"Hexagon", [i32], 32, (sequence "C%u", 0, 31)> {
  let isAllocatable = 0;
}
// What an epilogue leaves alone, for the target of a tail call.
def TailRegs : RegisterClass<"Hexagon", WordTypes, 32, (sequence "R%u", 0, 15)>;

// What a field of three bits can name.
def LowRegs : RegisterClass<"Hexagon", WordTypes, 32, (sequence "R%u", 0, 7)>;

// The selectors see a vector only as words, and a mask as one bit for each byte.
def VectorRegs : VectorClass<v32i32, v16i32, 1024, (sequence "V%u", 0, 31)>;
def VectorPairs : VectorClass<v64i32, v32i32, 2048, (sequence "W%u", 0, 15)>;
// A mask is spilled as a vector, beside the register that it borrows for that.
def MaskRegs : VectorClass<v128i1, v64i1, 2048, (sequence "Q%u", 0, 3)>;

def CSR : CalleeSavedRegs<(sequence "R%u", 16, 27)>;

def GeneralRegBank : RegisterBank<"general", [IntRegs, DoubleRegs]>;
def PredicateRegBank : RegisterBank<"predicate", [PredRegs]>;
def VectorRegBank : RegisterBank<"vector", [VectorRegs, VectorPairs]>;
def MaskRegBank : RegisterBank<"mask", [MaskRegs]>;
