// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Typed buffers and images.

// A texel, in the format that the descriptor gives or, for a tbuffer, the
// instruction. A load may report a fault in one more word.
multiclass Formatted<string Name, int Words, bit Writes> {
  defvar T = !if(Writes, Transfer<(outs), (ins Tuple:$data)>, Transfer<(outs Tuple:$data), (ins)>);
  defvar Policy = (ins Optional:$policy);
  let MoreWords = Words in {
    defm BUFFER_#Name : Buffer<!tolower(Name), T, MUBUF,
                               !if(Writes, Policy, !con(Policy, (ins Optional:$faults)))>;
    defm TBUFFER_#Name : Buffer<"tbuffer_"#!tolower(Name), T, MTBUF,
                                !con(Policy, (ins Optional:$format))>;
  }
}

foreach Count = 1...4 in {
  defvar Channels = !substr("XYZW", 0, Count);
  foreach Action = ["LOAD", "STORE"] in {
    defvar Writes = !eq(Action, "STORE");
    defm "" : Formatted<Action#"_FORMAT_"#Channels, Count, Writes>;
    defm "" : Formatted<Action#"_FORMAT_D16_"#Channels, !div(!add(Count, 1), 2), Writes>;
  }
}

// Length counts the words of the address, which gfx9 does not encode.
class OnImage<dag Results, dag Data, int more = 0, bit Samples = 0>
    : Instr<VectorMemory, !if(Samples, MSAMPLE, MIMG), Results,
            !con(Data, (ins Tuple:$address, SReg256:$resource),
                 !if(Samples, (ins SReg128:$sampler), (ins)),
                 (ins i32imm:$length, i32imm:$channels, i32imm:$shape, i32imm:$unorm,
                      i32imm:$policy, i32imm:$array, i32imm:$halves, i32imm:$faults)),
            ["data", "address", "resource"] # !if(Samples, ["sampler"], []<string>)> {
  let mayLoad = !not(!empty(Results));
  let mayStore = !not(!empty(Data));
  let MoreWords = more;
  let TakesTurns = 1;
  let Lacking = [CDNA3];
}

def IMAGE_LOAD : OnImage<(outs Tuple:$data), (ins)>;
def IMAGE_LOAD_MIP : OnImage<(outs Tuple:$data), (ins), 1>;
def IMAGE_STORE : OnImage<(outs), (ins Tuple:$data)>;
def IMAGE_STORE_MIP : OnImage<(outs), (ins Tuple:$data), 1>;
def IMAGE_GET_RESINFO : OnImage<(outs Tuple:$data), (ins)>;

let IsAtomic = 1, Divergent = 1, Constraints = "$old = $data" in
foreach Operation = ["SWAP", "CMPSWAP", "ADD", "SUB", "SMIN", "UMIN", "SMAX", "UMAX", "AND", "OR",
                     "XOR", "INC", "DEC", "FMIN", "FMAX", "ADD_FLT", "PK_ADD_F16", "PK_ADD_BF16"] in
  def IMAGE_ATOMIC_#Operation : OnImage<(outs Tuple:$data), (ins Tuple:$old)>;

class Sampling<int more = 0> : OnImage<(outs Tuple:$data), (ins), more, 1> {
  let Lacking = !if(!eq(NAME, "IMAGE_SAMPLE"), [CDNA3], WithoutGraphics);
}

let ComparesQuad = 1 in
def IMAGE_GET_LOD : Sampling;

// A way to choose the level of detail, with the words that it takes. Each may also
// compare (C) and add an offset (O).
multiclass Levels<string Stem, string Way, int Words> {
  foreach Compares = [0, 1] in
    foreach Offsets = [0, 1] in
      def IMAGE_#Stem#!if(Compares, "_C", "")#Way#!if(Offsets, "_O", "")
          : Sampling<!add(Words, Compares, Offsets)>;
}

foreach Stem = ["SAMPLE", "GATHER4"] in {
  let Gathers = !eq(Stem, "GATHER4") in {
    let ComparesQuad = 1 in {
      defm "" : Levels<Stem, "", 0>;
      defm "" : Levels<Stem, "_CL", 1>;
      defm "" : Levels<Stem, "_B", 1>;
      defm "" : Levels<Stem, "_B_CL", 2>;
    }
    defm "" : Levels<Stem, "_L", 1>;
    defm "" : Levels<Stem, "_LZ", 0>;
  }
}
let HasGradients = 1 in
foreach Way = ["_D", "_CD"] in {
  defm "" : Levels<"SAMPLE", Way, 0>;
  defm "" : Levels<"SAMPLE", Way#"_CL", 1>;
}
