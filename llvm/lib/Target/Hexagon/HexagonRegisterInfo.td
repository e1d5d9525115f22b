// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers, their classes and their banks.

let Namespace = "Hexagon" in {
def sub_lo : SubRegIndex<32>;
def sub_hi : SubRegIndex<32, 32>;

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

def CSR : CalleeSavedRegs<(sequence "R%u", 16, 27)>;

def GeneralRegBank : RegisterBank<"general", [IntRegs, DoubleRegs]>;
def PredicateRegBank : RegisterBank<"predicate", [PredRegs]>;
