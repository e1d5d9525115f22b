// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Atomic updates. Most have a quiet form, which returns nothing and so leaves
// nothing to wait for.

// In memory, the two values of a compare and swap are one operand.
class DataBytes<string Operation, ValueType Type> {
  int Count = !div(Type.Size, !if(!eq(Operation, "CompareSwap"), 4, 8));
}

multiclass Described<string Space, string Operation, ValueType Type, bit HasQuiet = 1> {
  def : Updates<Space, Operation, Type, !cast<Instruction>(NAME),
                !cast<Instruction>(!if(HasQuiet, NAME#"_QUIET", "PHI"))>;
}

// The lists name the families that lack it everywhere, in flat memory, and in buffers.
// CDNA1's updates of floats are all quiet.
multiclass InMemory<string Operation, ValueType Type, list<Family> Without = [],
                    list<Family> WithoutFlat = Without, list<Family> WithoutBuffer = Without,
                    string Key = "any_"#!tolower(NAME)> {
  defvar Bytes = DataBytes<Operation, Type>.Count;
  defvar Data = Words<Bytes>.Registers;
  defvar Loud = Updating<!div(Type.Size, 8), Bytes>;
  defvar Mute = !if(!empty(Without), []<Family>, [CDNA1]);
  let IsAtomic = 1, mayLoad = 1, Divergent = 1 in {
    let Lacking = WithoutFlat in {
      def FLAT_#NAME : InFlat<Key, Loud>;
      def FLAT_#NAME#_QUIET : InFlat<Key, Storing<Bytes>>;
    }
    let Lacking = Without # Mute in
    defm GLOBAL_#NAME : Global<Key, Loud>;
    let Lacking = Without in
    defm GLOBAL_#NAME#_QUIET : Global<Key, Storing<Bytes>>;
    let Lacking = WithoutBuffer # Mute, Constraints = "$old = $data" in
    defm BUFFER_#NAME : Buffer<Key, Transfer<(outs Data:$data), (ins Data:$old)>>;
    let Lacking = WithoutBuffer in
    defm BUFFER_#NAME#_QUIET : Buffer<Key, Storing<Bytes>>;
  }
  foreach Space = ["Flat", "Global", "Buffer"] in
    defm !toupper(Space)#"_"#NAME : Described<Space, Operation, Type>;
}

// The mnemonic has "rtn" between Stem and Suffix.
multiclass InLDS<string Operation, ValueType Type, string Stem, string Suffix,
                 list<Family> Without = []> {
  defvar Bytes = !div(Type.Size, 8);
  defvar Own = Words<Bytes>.Registers;
  defvar Swaps = !or(!eq(Stem, "wrxchg"), !eq(Stem, "cmpst"));
  let Lacking = Without, mayLoad = 1 in {
    def LOCAL_#NAME : InLocal<
        "ds_"#Stem#"_rtn_"#Suffix,
        !if(!eq(Stem, "cmpst"), Transfer<(outs Own:$dst), (ins Own:$data, Own:$second)>,
            Updating<Bytes>)>;
    if !not(Swaps) then
      def LOCAL_#NAME#_QUIET : InLocal<"ds_"#Stem#"_"#Suffix, Storing<Bytes>>;
  }
  defm LOCAL_#NAME : Described<"Local", Operation, Type, !not(Swaps)>;
}

multiclass OnIntegers<string Operation, string Stem, string Sign> {
  defvar Whole = !if(!eq(Operation, "CompareSwap"), "", "AtomicRMWInst::")#Operation;
  defm ATOMIC_#NAME : InMemory<Whole, i32>, InLDS<Whole, i32, Stem, Sign#32>;
  defm ATOMIC_#NAME#_X2 : InMemory<Whole, i64>, InLDS<Whole, i64, Stem, Sign#64>;
}

defm SWAP : OnIntegers<"Xchg", "wrxchg", "b">;
defm CMPSWAP : OnIntegers<"CompareSwap", "cmpst", "b">;
defm ADD : OnIntegers<"Add", "add", "u">;
defm SUB : OnIntegers<"Sub", "sub", "u">;
defm SMIN : OnIntegers<"Min", "min", "i">;
defm UMIN : OnIntegers<"UMin", "min", "u">;
defm SMAX : OnIntegers<"Max", "max", "i">;
defm UMAX : OnIntegers<"UMax", "max", "u">;
defm AND : OnIntegers<"And", "and", "b">;
defm OR : OnIntegers<"Or", "or", "b">;
defm XOR : OnIntegers<"Xor", "xor", "b">;
defm INC : OnIntegers<"UIncWrap", "inc", "u">;
defm DEC : OnIntegers<"UDecWrap", "dec", "u">;

defvar FAdd = "AtomicRMWInst::FAdd";
defm ATOMIC_ADD_F32 : InMemory<FAdd, f32, Vega, BeforeCDNA3>, InLDS<FAdd, f32, "add", "f32">;
defm ATOMIC_ADD_F64 : InMemory<FAdd, f64, BeforeCDNA2>, InLDS<FAdd, f64, "add", "f64", BeforeCDNA2>;
defm ATOMIC_PK_ADD_F16 : InMemory<FAdd, v2f16, Vega, BeforeCDNA3>,
                         InLDS<FAdd, v2f16, "pk_add", "f16", BeforeCDNA3>;
defm ATOMIC_PK_ADD_BF16 : InMemory<FAdd, v2bf16, BeforeCDNA3, BeforeCDNA3, BeforeCDNA3 # [CDNA3]>,
                          InLDS<FAdd, v2bf16, "pk_add", "bf16", BeforeCDNA3>;
foreach End = ["Min", "Max"] in {
  defvar Operation = "AtomicRMWInst::F"#End;
  defm ATOMIC_F#!toupper(End) : InMemory<Operation, f32>,
                                InLDS<Operation, f32, !tolower(End), "f32">;
  defm ATOMIC_#!toupper(End)#_F64 : InMemory<Operation, f64, BeforeCDNA2>,
                                    InLDS<Operation, f64, !tolower(End), "f64">;
}

defm ATOMIC_COND_SUB_U32 : InMemory<"SubIfEnough", i32>,
                           InLDS<"SubIfEnough", i32, "cond_sub", "u32">;
let IsAtomic = 1, Lacking = RDNA1 in {
defm GLOBAL_ATOMIC_CSUB : Global<"any_atomic_csub", Updating<4>>;
defm GLOBAL_ATOMIC_ORDERED_ADD_B64 : Global<"any_atomic_ordered_add_b64", Updating<8>>;
}
def : Updates<"Global", "SubToZero", i32, GLOBAL_ATOMIC_CSUB, None>;
def : Updates<"Global", "AddInOrder", i64, GLOBAL_ATOMIC_ORDERED_ADD_B64, None>;

def : Performs<int_amdgcn_atomic_cond_sub_u32, GLOBAL_ATOMIC_COND_SUB_U32>;
def : Performs<int_amdgcn_global_atomic_csub, GLOBAL_ATOMIC_CSUB>;
def : Performs<int_amdgcn_global_atomic_ordered_add_b64, GLOBAL_ATOMIC_ORDERED_ADD_B64>;
