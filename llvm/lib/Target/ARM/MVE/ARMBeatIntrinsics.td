// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rows for MVE's intrinsics. arm-lower-vectors reads them while IR still tells the types apart.
// A source that is a mask becomes the instruction's predicate.

def WithMVE : Having<"hasMVE", "MVE">;

class MVEIntrinsic<string name> { Intrinsic Of = !cast<Intrinsic>("int_arm_mve_" # name); }
class Args<list<int> indices> { list<OperandSource> Of = !foreach(i, indices, Argument<i>); }
// Arguments from `first` on that choose the instruction.
class Flags<int first, list<int> values> {
  list<OperandSource> Of = !foreach(i, !range(values), Equals<!add(first, i), values[i]>);
}
// A shift, whose range follows from the lanes.
class ByLanes<int index, int least> : OperandSource<"Immediate", index, 1, least>;
class LeftBy<int index> : ByLanes<index, 0>;
class RightBy<int index> : ByLanes<index, 1>;

class OnePlaceLater<OperandSource s> : OperandSource<s.Kind, !add(s.Place, 1), 1, s.Lowest, s.Highest>;

// How the predicated intrinsic differs: it adds a mask and the lanes for where that is off; it adds
// only a mask, since the first source gives those lanes; or it has them after `flags` arguments.
class Predication<int flags> { int Flags = flags; }
def Merging : Predication<-1>;
def Masked : Predication<-2>;
class Leading<int flags> : Predication<flags>;

defvar Result = -1;
// The types that a family's lanes stand for.
defvar AsNamed = 0;
defvar AlsoFloats = 1;
defvar AsIntegers = 2;

// `plain` or `predicated` may be empty. In `sources`, Nothing is the old value of the result.
multiclass Row<string plain, string predicated, Instruction opcode, Predication how,
               list<OperandSource> sources, int key = Result, ValueType type = OtherVT> {
  let Keyed = !if(!eq(key, Result), "isel::IntrinsicUse::Result", !cast<string>(key)), KeyType = type in {
  if !not(!empty(plain)) then
    def : Lowers<MVEIntrinsic<plain>.Of, opcode, sources, WithMVE>;
  }
  if !not(!empty(predicated)) then {
    defvar intrinsic = MVEIntrinsic<predicated>.Of;
    defvar last = !sub(!size(intrinsic.ParamTypes), 1);
    defvar leads = !ge(how.Flags, 0);
    defvar old = Argument<!if(leads, how.Flags, last)>;
    defvar moved = !foreach(s, sources,
                            !cond(!eq(s, Nothing) : old,
                                  !and(leads, !ge(s.Place, how.Flags)) : OnePlaceLater<s>, true : s));
    let Keyed = !if(!eq(key, Result), "isel::IntrinsicUse::Result",
                    !cast<string>(!add(key, !and(leads, !ge(key, how.Flags))))), KeyType = type in
    def : Lowers<intrinsic, opcode, moved # [Argument<!sub(last, !eq(how, Merging))>], WithMVE>;
  }
}

multiclass Rows<string plain, string predicated, string family, Predication how,
                list<OperandSource> sources, int key = Result, int types = AsNamed> {
  foreach l = BeatIntegers # [Qn3] # BeatFloats in {
    defvar integers = !cast<Lanes>("Qn" # l.Log);
    defvar name = "q" # family # !if(!eq(types, AlsoFloats), integers.Name, l.Name);
    if !exists<Instruction>(name) then
      defm : Row<plain, predicated, !cast<Instruction>(name), how,
                 !foreach(s, sources, !if(!isa<ByLanes>(s),
                                          Immediate<s.Place, s.Lowest, !add(l.Bits, s.Lowest, -1)>, s)),
                 key, !if(!eq(types, AsIntegers), integers.Type, l.Type)>;
  }
}
multiclass Both<string name, string family, Predication how, list<OperandSource> sources,
                int key = Result, int types = AsNamed>
    : Rows<name, name # "_predicated", family, how, sources, key, types>;

defvar One = [Nothing, Argument<0>];
defvar Two = [Nothing, Argument<0>, Argument<1>];
defvar Three = Args<[0, 1, 2]>.Of;

// Without a predicate, most of these are plain IR.

foreach name = ["and", "bic", "eor", "orn", "orr"] in
  defm : Row<"", name # "_predicated", !cast<Instruction>("qV" # !toupper(name)), Merging, Two>;
defm : Row<"", "mvn_predicated", qVMVN, Merging, One>;
foreach name = ["add", "sub", "mul"] in
  defm : Rows<"", name # "_predicated", "V" # !toupper(name), Merging, Two>;
foreach name = ["abs", "neg", "qabs", "qneg", "clz"] in
  defm : Rows<"", name # "_predicated", "V" # !toupper(name), Merging, One>;
defm : Rows<"vcls", "cls_predicated", "VCLS", Merging, One>;
foreach name = ["qdmulh", "qrdmulh"] in
  defm : Rows<"v" # name, name # "_predicated", "V" # !toupper(name), Merging, Two>;
foreach way = ["n", "x", "a", "z", "m", "p"] in
  defm : Rows<!if(!eq(way, "n"), "vrintn", ""), "vrint" # way # "_predicated", "VRINT" # way, Merging, One>;
foreach span = [16, 32, 64] in
  defm : Rows<"", "vrev_predicated", "VREV" # span, Merging, One # [Equals<1, span>], Result, AlsoFloats>;
defm : Both<"vbrsr", "VBRSR", Leading<0>, Two, Result, AlsoFloats>;
defm : Rows<"", "fma_predicated", "VFMA", Masked, Args<[2, 0, 1]>.Of>;
defm : Rows<"", "vmla_n_predicated", "VMLA", Masked, Three>;
defm : Rows<"", "vmlas_n_predicated", "VMLAS", Masked, Three>;
foreach name = ["vqdmlah", "vqdmlash", "vqrdmlah", "vqrdmlash"] in
  defm : Both<name, !toupper(name), Masked, Three>;
foreach exchanges = [0, 1] in foreach rounds = [0, 1] in foreach subtracts = [0, 1] in
  defm : Both<"vqdmlad", "VQDMLADH" # exchanges # rounds # subtracts, Masked,
              Three # Flags<3, [exchanges, rounds, subtracts]>.Of>;
foreach turn = 0...3 in {
  defm : Both<"vcmlaq", "VCMLA" # turn, Masked, Args<[1, 2, 3]>.Of # [Equals<0, turn>]>;
  defm : Both<"vcmulq", "VCMUL" # turn, Leading<1>, [Nothing, Argument<1>, Argument<2>, Equals<0, turn>]>;
}
foreach far = [0, 1] in foreach whole = [0, 1] in
  defm : Both<"vcaddq", !if(whole, "VCADD", "VHCADD") # far, Leading<2>,
              [Nothing, Argument<2>, Argument<3>] # Flags<0, [whole, far]>.Of>;
foreach subtracts = [0, 1] in {
  defvar name = !if(subtracts, "vsbc", "vadc");
  defm : Row<name, name # "_predicated", !cast<Instruction>("q" # !toupper(name) # "_CARRY"), Leading<0>,
             [Nothing] # Three>;
}

// Shifts, and lanes of two sizes.

defm : Rows<"", "shl_imm_predicated", "VSHLi", Merging, One # [LeftBy<1>]>;
defm : Both<"vqshlu_imm", "VQSHLU", Merging, One # [LeftBy<1>]>;
defm : Both<"vsli", "VSLI", Masked, [Argument<0>, Argument<1>, LeftBy<2>]>;
defm : Both<"vsri", "VSRI", Masked, [Argument<0>, Argument<1>, RightBy<2>]>;
defm : Row<"vshlc", "vshlc_predicated", qVSHLC, Masked, [Argument<0>, Argument<1>, Immediate<2, 1, 32>]>;
foreach top = [0, 1] in {
  defvar narrowing = Args<[0, 1]>.Of;
  defm : Rows<"vmull_poly", "mull_poly_predicated", "VMULLp" # top, Merging, Two # [Equals<2, top>], 0>;
  defm : Both<"vqdmull", "VQDMULL" # top, Merging, Two # [Equals<2, top>], 0>;
  defm : Rows<"", "vmovn_predicated", "VMOVN" # top, Masked, narrowing # [Equals<2, top>]>;
  defm : Both<"vqmovn", "VQMOVUN" # top, Masked, narrowing # Flags<2, [1, 0, top]>.Of>;
  foreach u = [0, 1] in {
    defvar sign = !if(u, "u", "s");
    defm : Rows<"vmull", "mull_int_predicated", "VMULL" # top # sign, Merging, Two # Flags<2, [u, top]>.Of, 0>;
    defm : Rows<"", "vmovl_predicated", "VMOVL" # top # sign, Merging, One # Flags<1, [u, top]>.Of, 0>;
    defm : Both<"vqmovn", "VQMOVN" # top # sign, Masked, narrowing # Flags<2, [u, u, top]>.Of>;
    foreach l = BeatNarrow in foreach all = [0, 1] in
      defm : Row<"vshll_imm", "vshll_imm_predicated",
                 !cast<Instruction>("qVSHLL" # !if(all, "all", "") # top # sign # l.Name), Merging,
                 One # [!if(all, Equals<1, l.Bits>, Immediate<1, 1, !sub(l.Bits, 1)>)] # Flags<2, [u, top]>.Of,
                 0, l.Type>;
    foreach rounds = [0, 1] in {
      defvar shifted = narrowing # [RightBy<2>];
      defm : Both<"vshrn", "VSHRN" # top # rounds, Masked, shifted # Flags<3, [0, rounds]>.Of #
                                                           [Equals<5, u>, Equals<7, top>]>;
      defm : Both<"vshrn", "VQSHRN" # top # rounds # sign, Masked, shifted # Flags<3, [1, rounds, u, u, top]>.Of>;
      if u then
        defm : Both<"vshrn", "VQSHRUN" # top # rounds, Masked, shifted # Flags<3, [1, rounds, 1, 0, top]>.Of>;
    }
  }
  defm : Row<"vcvt_narrow", "vcvt_narrow_predicated", !cast<Instruction>("qVTOHALVES" # top), Masked,
             narrowing # [Equals<2, top>]>;
  defm : Row<"vcvt_widen", "vcvt_widen_predicated", !cast<Instruction>("qVFROMHALVES" # top), Leading<0>,
             One # [Equals<1, top>]>;
}

// An argument says whether these are unsigned.

foreach u = [0, 1] in {
  defvar sign = !if(u, "u", "s");
  foreach name = ["min", "max", "qadd", "qsub"] in
    defm : Rows<"", name # "_predicated", "V" # !toupper(name) # sign, Merging, Two # [Equals<2, u>]>;
  foreach name = ["abd", "hadd", "hsub", "rhadd", "mulh", "rmulh"] in
    defm : Rows<"v" # name, name # "_predicated", "V" # !toupper(name) # sign, Merging, Two # [Equals<2, u>]>;
  defm : Rows<"", "shr_imm_predicated", "VSHRi" # sign, Merging, One # [RightBy<1>, Equals<2, u>]>;
  defm : Both<"vrshr_imm", "VRSHRi" # sign, Merging, One # [RightBy<1>, Equals<2, u>]>;
  defm : Both<"vqshl_imm", "VQSHLi" # sign, Merging, One # [LeftBy<1>, Equals<2, u>]>;
  foreach saturates = [0, 1] in foreach rounds = [0, 1] in {
    defvar name = "V" # !if(saturates, "Q", "") # !if(rounds, "R", "") # "SHL";
    defvar flags = Flags<2, [saturates, rounds, u]>.Of;
    defm : Both<"vshl_vector", name # sign, Merging, Two # flags>;
    defm : Both<"vshl_scalar", name # "r" # sign, Masked, Args<[0, 1]>.Of # flags>;
  }

  defvar converted = [Nothing, Argument<1>, Equals<0, u>];
  foreach way = ["a", "n", "p", "m"] in
    defm : Both<"vcvt" # way, "VCVT" # way # sign, Leading<1>, converted, Result, AsIntegers>;
  defm : Both<"vcvt_fix", "VFROMFIXED" # sign, Leading<1>, converted # [RightBy<2>]>;
  defm : Both<"vcvt_fix", "VTOFIXED" # sign, Leading<1>, converted # [RightBy<2>], Result, AsIntegers>;
  defm : Rows<"", "vcvt_fp_int_predicated", "VTOFLOAT" # sign, Merging, One # [Equals<1, u>]>;
  defm : Rows<"", "vcvt_fp_int_predicated", "VTOINT" # sign, Merging, One # [Equals<1, u>], Result, AsIntegers>;

  defm : Both<"addv", "VADDV" # sign # "a", Masked, [Always<0>, Argument<0>, Equals<1, u>], 0>;
  defm : Both<"addlv", "VADDLV" # sign # "a", Masked, [Always<0>, Always<0>, Argument<0>, Equals<1, u>], 0>;
  defm : Both<"vabav", "VABAV" # sign, Masked, Args<[1, 2, 3]>.Of # [Equals<0, u>], 2>;
  foreach subtracts = [0, 1] in foreach exchanges = [0, 1] in {
    defvar name = !cast<string>(subtracts) # exchanges # sign # "a";
    defvar flags = Flags<0, [u, subtracts, exchanges]>.Of;
    defm : Both<"vmldava", "VMLADAV" # name, Masked, Args<[3, 4, 5]>.Of # flags, 4>;
    defm : Both<"vmlldava", "VMLALDAV" # name, Masked, Args<[3, 4, 5, 6]>.Of # flags, 5>;
    defm : Both<"vrmlldavha", "VRMLALDAVH" # name, Masked, Args<[3, 4, 5, 6]>.Of # flags, 5>;
  }
}

foreach stem = ["min", "max"] in foreach l = BeatIntegers # BeatFloats in {
  defvar name = stem # !if(l.IsFloat, "nm", "");
  defvar family = "qV" # !toupper(stem);
  defvar both = Args<[0, 1]>.Of;
  defm : Row<"", "v" # name # "a_predicated", !cast<Instruction>(family # "A" # l.Name), Masked, both,
             Result, l.Type>;
  defm : Row<name # "av", name # "av_predicated", !cast<Instruction>(family # "AV" # l.Name), Masked, both,
             1, l.Type>;
  foreach u = !if(l.IsFloat, [0], [0, 1]) in
    defm : Row<name # "v", name # "v_predicated",
               !cast<Instruction>(family # !if(u, "Vu", "Vs") # l.Name), Masked,
               both # !if(l.IsFloat, []<OperandSource>, [Equals<2, u>]), 1, l.Type>;
}

foreach step = [1, 2, 4, 8] in {
  foreach name = ["vidup", "vddup"] in
    defm : Both<name, !toupper(name) # step, Leading<0>, One # [Equals<1, step>]>;
  foreach name = ["viwdup", "vdwdup"] in
    defm : Both<name, !toupper(name) # step, Leading<0>, Two # [Equals<2, step>]>;
}

// Memory.

foreach size = 0...3 in foreach scaled = [0, 1] in {
  defvar name = !substr("BHWD", size, 1) # scaled;
  defvar flags = [!shl(8, size), !mul(size, scaled)];
  defm : Both<"vstr_scatter_offset", "VSCATTER" # name, Masked, Args<[2, 0, 1]>.Of # Flags<3, flags>.Of, 2,
              AlsoFloats>;
  foreach l = BeatIntegers # [Qn3] # BeatFloats in foreach u = [0, 1] in {
    defvar opcode = "qVGATHER" # name # !if(!or(u, !eq(size, l.Log)), "u", "s") #
                    !cast<Lanes>("Qn" # l.Log).Name;
    if !exists<Instruction>(opcode) then
      defm : Row<"vldr_gather_offset", "vldr_gather_offset_predicated", !cast<Instruction>(opcode), Masked,
                 Args<[0, 1]>.Of # Flags<2, flags # [u]>.Of, Result, l.Type>;
  }
}
foreach l = [Qn2, QnF, Qn3] in foreach steps = [0, 1] in {
  defvar unit = !div(l.Bits, 8);
  defvar address = [Argument<0>, Immediate<1, !mul(unit, -127), !mul(unit, 127), 1, 0, unit>];
  defvar name = "_AT" # steps # !cast<Lanes>("Qn" # l.Log).Name;
  defvar gather = "vldr_gather_base" # !if(steps, "_wb", "");
  defvar scatter = "vstr_scatter_base" # !if(steps, "_wb", "");
  defm : Row<gather, gather # "_predicated", !cast<Instruction>("qVGATHER" # name), Masked, address,
             Result, l.Type>;
  defm : Row<scatter, scatter # "_predicated", !cast<Instruction>("qVSCATTER" # name), Masked,
             [Argument<2>] # address, 2, l.Type>;
}
foreach members = [2, 4] in {
  foreach l = BeatIntegers # BeatFloats in
    defm : Row<"vld" # members # "q", "", !cast<Instruction>("qLOAD_MEMBERS" # members), Masked,
               [Argument<0>, Always<l.Bits>], Result, l.Type>;
  foreach stage = !range(members) in
    defm : Rows<"vst" # members # "q", "", "VST" # members # stage, Masked,
                [Joined<1, members>, Argument<0>, Equals<!add(members, 1), stage>], 1, AlsoFloats>;
}

// Predicates, and the core's shifts.

foreach bits_ = [8, 16, 32, 64] in
  defm : Row<"vctp" # bits_, "", !cast<Instruction>("qVCTP" # bits_), Masked, [Argument<0>]>;
foreach name = ["pred_i2v", "pred_v2i", "vreinterpretq"] in
  def : IntrinsicRow<MVEIntrinsic<name>.Of, qVPST, [], WithMVE, 1>;

foreach name = ["uqshl", "urshr", "srshr", "sqshl"] in {
  defm : Row<name, "", !cast<Instruction>(!toupper(name)), Masked, [Argument<0>, Immediate<1, 1, 32>]>;
  defm : Row<name # "l", "", !cast<Instruction>(!toupper(name) # "L"), Masked,
             [Argument<0>, Argument<1>, Immediate<2, 1, 32>]>;
}
foreach name = ["uqrshl", "sqrshr"] in {
  defm : Row<name, "", !cast<Instruction>(!toupper(name)), Masked, Args<[0, 1]>.Of>;
  foreach limit = [48, 64] in
    defm : Row<name # "l", "", !cast<Instruction>(!toupper(name) # "L_" # limit), Masked,
               Three # [Equals<3, limit>]>;
}
foreach name = ["lsll", "asrl"] in
  defm : Row<name, "", !cast<Instruction>(!toupper(name)), Masked, Three>;
