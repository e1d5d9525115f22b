// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Matrix cores: D = A * B + C, with each matrix spread over the lanes of a wave.
// The compiler always makes D the same registers as C. A sparse A has half of
// its elements, and an index says which.

// In each of its blocks, A has Side rows and B Side columns, which are Depth long.
class Shape<string sum, int side, int depth, int blocks, int factorBits, bit sparse> {
  Instruction MatrixOpcode = !cast<Instruction>(NAME);
  bits<6> Side = side;
  bits<7> Depth = depth;
  bits<5> Blocks = blocks;
  bits<7> FactorBits = factorBits;
  bits<7> SumBits = !cond(!eq(sum, "f64") : 64, !ge(!find(sum, "16"), 0) : 16, true : 32);
  bit IsSparse = sparse;
  // How long it takes, in the units of wait states.
  bits<5> Passes = 0;
  // An earlier chip's mnemonic, which still holds.
  string Alias = "";
}
def Matrices : GenericTable {
  let FilterClass = "Shape";
  let CppTypeName = "Matrix";
  let Fields = ["MatrixOpcode", "Side", "Depth", "Blocks", "FactorBits", "SumBits", "IsSparse",
                "Passes", "Alias"];
  let PrimaryKey = ["MatrixOpcode"];
  let PrimaryKeyName = "findMatrix";
}

class BitsOf<string Type> {
  int Count = !cond(!ge(!find(Type, "64"), 0) : 64, !ge(!find(Type, "32"), 0) : 32,
                    !ge(!find(Type, "16"), 0) : 16, !ge(!find(Type, "8"), 0) : 8, true : 4);
}

class Multiplies<Format format, list<int> Numbered, bit Sparse, dag Options>
    : Instr<VectorALU, format, (outs Tuple:$dst),
            !con((ins Tuple:$src0, Tuple:$src1),
                 !if(Sparse, (ins Tuple:$old, VReg32:$src2), (ins Sum:$src2)), Options),
            ["dst", "src0", "src1", "src2"]> {
  let Row = Named<!tolower(NAME), Numbered>;
  let Constraints = "@earlyclobber $dst, $dst = "#!if(Sparse, "$old", "$src2");
  let Divergent = 1;
  let isConvergent = 1;
}

//===- CDNA ---------------------------------------------------------------===//

class MFMA<int Number, string Sum, int side, int depth, int blocks, string Type, bit Sparse = 0>
    : Multiplies<MAI, [Number, No, No, No], Sparse,
                 !con((ins i32imm:$broadcast, i32imm:$block),
                      !if(Sparse, (ins), (ins i32imm:$pattern)))>,
      Shape<Sum, side, depth, blocks, BitsOf<Type>.Count, Sparse> {
  let Passes = !cond(!eq(side, 32) : 16, !eq(side, 16) : 8, !eq(Type, "f64") : 4, true : 2);
}

// CDNA3 names the blocks, and is twice as fast at one block of narrow factors.
class NewMFMA<int Number, string Sum, int side, int depth, int blocks, string Type, bit Sparse = 0>
    : MFMA<Number, Sum, side, depth, blocks, Type, Sparse> {
  let Lacking = BeforeCDNA3;
  let Passes = !cond(!eq(side, 4) : !if(!eq(Type, "f64"), 4, 2),
                     !or(!gt(blocks, 1), !eq(Type, "f32"), !eq(Type, "f64")) : !div(side, 2),
                     true : !div(side, 4));
}

class Stem<string Kind, string Sum, int Side, int Depth> {
  string Text = Kind#"_"#Sum#"_"#Side#"x"#Side#"x"#Depth;
}
multiclass Serves<string Name> {
  def : Performs<!cast<Intrinsic>("int_amdgcn_"#Name), !cast<Instruction>(NAME)>;
}

// CDNA2's number and CDNA3's, either of which may be No.
multiclass Dense<int Old, int New, int Side, int Depth, int Blocks, string Type,
                 list<Family> Without = Vega> {
  defvar Sum = !cond(!eq(Type, "i8") : "i32", !eq(Type, "f64") : "f64", true : "f32");
  defvar Start = Stem<"mfma", Sum, Side, Depth>.Text;
  defvar Renamed = Start#!if(!gt(Blocks, 1), "_"#Blocks#"b_", "_")#!subst("_1k", "", Type);
  defvar Name = !if(!eq(Old, No), Renamed, Start#Type);
  if !ne(Old, No) then {
    let Lacking = Without # [CDNA3] in
    def V_#!toupper(Name) : MFMA<Old, Sum, Side, Depth, Blocks, Type>;
    defm V_#!toupper(Name) : Serves<Name>;
  }
  if !ne(New, No) then {
    let Alias = !if(!eq(Old, No), "", "v_"#Name) in
    def V_#!toupper(Renamed) : NewMFMA<New, Sum, Side, Depth, Blocks, Type>;
    defm V_#!toupper(Renamed) : Serves<Name>;
  }
}

// Each type has five shapes. The factors of a lane are this deep.
multiclass FiveShapes<list<int> Old, list<int> New, int Depth, string Type,
                      list<Family> Without = Vega> {
  defm "" : Dense<Old[0], New[0], 32, Depth, 2, Type, Without>;
  defm "" : Dense<Old[1], New[1], 16, Depth, 4, Type, Without>;
  defm "" : Dense<Old[2], New[2], 4, Depth, 16, Type, Without>;
  defm "" : Dense<Old[3], New[3], 32, !mul(Depth, 2), 1, Type, Without>;
  defm "" : Dense<Old[4], New[4], 16, !mul(Depth, 4), 1, Type, Without>;
}

defm "" : FiveShapes<[64, 65, 66, 68, 69], [64, 65, 66, 68, 69], 1, "f32">;
defm "" : FiveShapes<[72, 73, 74, 76, 77], [72, 73, 74, 76, 77], 4, "f16">;
defm "" : FiveShapes<[80, 81, 82, 84, 85], [80, 81, 82, No, No], 4, "i8">;
defm "" : FiveShapes<[104, 105, 107, 108, 109], [No, No, No, No, No], 2, "bf16">;
defm "" : FiveShapes<[99, 100, 101, 102, 103], [93, 94, 95, 96, 97], 4, "bf16_1k", BeforeCDNA2>;
defm "" : Dense<110, 110, 16, 4, 1, "f64", BeforeCDNA2>;
defm "" : Dense<111, 111, 4, 4, 4, "f64", BeforeCDNA2>;
defm "" : Dense<No, 62, 16, 8, 1, "xf32">;
defm "" : Dense<No, 63, 32, 4, 1, "xf32">;
defm "" : Dense<No, 86, 32, 16, 1, "i8">;
defm "" : Dense<No, 87, 16, 32, 1, "i8">;

multiclass Sparse<int Narrow, int Wide, int Depth, string Type> {
  defvar Sum = !if(!eq(Type, "i8"), "i32", "f32");
  foreach Side = [16, 32] in {
    defvar Own = !div(!mul(Depth, 16), Side);
    defvar Name = Stem<"smfmac", Sum, Side, Own>.Text#"_"#Type;
    def V_#!toupper(Name) : NewMFMA<!if(!eq(Side, 16), Narrow, Wide), Sum, Side, Own, 1, Type, 1>;
    defm V_#!toupper(Name) : Serves<Name>;
  }
}

defm "" : Sparse<98, 100, 32, "f16">;
defm "" : Sparse<102, 104, 32, "bf16">;
defm "" : Sparse<106, 108, 64, "i8">;

defvar BytePairs = ["bf8_bf8", "bf8_fp8", "fp8_bf8", "fp8_fp8"];
foreach I = 0...3 in {
  defm "" : Dense<No, !add(112, I), 16, 32, 1, BytePairs[I]>;
  defm "" : Dense<No, !add(116, I), 32, 16, 1, BytePairs[I]>;
  defm "" : Sparse<!add(120, I), !add(124, I), 64, BytePairs[I]>;
}

let Lacking = Vega in {
def V_ACCVGPR_READ_B32 : Listed<VectorALU, VOP3P, (outs VReg32:$dst), (ins AReg32:$src0)>;
def V_ACCVGPR_WRITE_B32 : Listed<VectorALU, VOP3P, (outs AReg32:$dst), (ins Source32:$src0)> {
  let isReMaterializable = 1;
}
}
let Lacking = BeforeCDNA2 in
def V_ACCVGPR_MOV_B32 : Listed<VectorALU, VOP1, (outs AReg32:$dst), (ins AReg32:$src0)>;

//===- RDNA ---------------------------------------------------------------===//

// gfx11 has the first six numbers.
multiclass WMMA<int Number, string Sum, int Depth, string Type, bit Sparse = 0> {
  defvar Name = Stem<!if(Sparse, "swmmac", "wmma"), Sum, 16, Depth>.Text#"_"#Type;
  def V_#!toupper(Name)
      : Multiplies<VOP3P, [No, No, !if(!lt(Number, 70), Number, No), Number], Sparse,
                   (ins i32imm:$mods)>,
        Shape<Sum, 16, Depth, 1, BitsOf<Type>.Count, Sparse>;
  defm V_#!toupper(Name) : Serves<Name>;
}

foreach Sparse = [0, 1] in {
  defvar First = !if(Sparse, 80, 64);
  defvar Depth = !if(Sparse, 32, 16);
  defm "" : WMMA<First, "f32", Depth, "f16", Sparse>;
  defm "" : WMMA<!add(First, 1), "f32", Depth, "bf16", Sparse>;
  defm "" : WMMA<!add(First, 2), "f16", Depth, "f16", Sparse>;
  defm "" : WMMA<!add(First, 3), "bf16", Depth, "bf16", Sparse>;
  defm "" : WMMA<!add(First, 4), "i32", Depth, "iu8", Sparse>;
  defm "" : WMMA<!add(First, 5), "i32", Depth, "iu4", Sparse>;
  defm "" : WMMA<!if(Sparse, 86, 74), "i32", !mul(Depth, 2), "iu4", Sparse>;
  foreach I = 0...3 in
    defm "" : WMMA<!sub(!if(Sparse, 90, 73), I), "f32", Depth, BytePairs[I], Sparse>;
}
defm V_WMMA_F16_16X16X16_F16 : Serves<"wmma_f16_16x16x16_f16_tied">;
defm V_WMMA_BF16_16X16X16_BF16 : Serves<"wmma_bf16_16x16x16_bf16_tied">;
