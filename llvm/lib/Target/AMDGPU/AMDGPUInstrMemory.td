// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads, stores, atomic updates and images. Every plain access has the operands
// address, [data,] offset and policy; one with a scalar base has that first.

def Offset : Optional<"printOffset">;
// Bit 0 is glc and bit 1 is slc.
def Policy : Optional<"printPolicy">;
def Ignored : Optional<"printOperand">;

class Words<int Bytes> {
  RegisterClass Vector =
      !cast<RegisterClass>("VReg"#!if(!lt(Bytes, 4), 32, !mul(Bytes, 8)));
}

class SMEM<bits<8> Op, dag Outs, dag Ins, string Text>
    : Instr<ScalarMemory, 8, Outs, Ins, Text> {
  bits<7> dst;
  let Inst{12...6} = dst;
  let Inst{31...18} = {0b110000, Op};
  let mayLoad = 1;
}

multiclass ScalarLoad<bits<8> Op, string Name, int Bytes> {
  def "" : SMEM<Op, (outs !cast<RegisterClass>("SReg"#!mul(Bytes, 8)):$dst),
                (ins SReg64:$base, Optional<"printOperand">:$offset,
                     Ignored:$policy),
                Name#" $dst, $base, $offset"> {
    bits<7> base;
    bits<20> offset;
    let Inst{5...0} = base{6...1};
    let Inst{17} = 1;
    let Inst{51...32} = offset;
  }
  def : Accesses<"Constant", "Load", Bytes, !cast<Instruction>(NAME)>;
}

defm S_LOAD_DWORD : ScalarLoad<0, "s_load_dword", 4>;
defm S_LOAD_DWORDX2 : ScalarLoad<1, "s_load_dwordx2", 8>;
defm S_LOAD_DWORDX4 : ScalarLoad<2, "s_load_dwordx4", 16>;
defm S_LOAD_DWORDX8 : ScalarLoad<3, "s_load_dwordx8", 32>;

let hasSideEffects = 1 in {
  def S_MEMTIME : SMEM<0x24, (outs SReg64:$dst), (ins), "s_memtime $dst">;
  def S_MEMREALTIME
      : SMEM<0x25, (outs SReg64:$dst), (ins), "s_memrealtime $dst">;
}
def : Performs<"s_memtime", S_MEMTIME>;
def : Performs<"s_memrealtime", S_MEMREALTIME>;

// What an access reads and writes besides its address.
class Transfer<dag results, dag data> {
  dag Results = results;
  dag Data = data;
  bit Loads = !not(!empty(results));
  bit Stores = !not(!empty(data));
  string Before = !if(Loads, "$dst, ", "");
  string After = !if(Stores, ", $data", "");
}

class Loading<int Bytes> : Transfer<(outs Words<Bytes>.Vector:$dst), (ins)>;
class Storing<int Bytes> : Transfer<(outs), (ins Words<Bytes>.Vector:$data)>;
class Updating<int Bytes, int DataBytes = Bytes>
    : Transfer<(outs Words<Bytes>.Vector:$dst),
               (ins Words<DataBytes>.Vector:$data)>;

class Access<Unit unit, Transfer T, dag Address, string Text>
    : Instr<unit, 8, T.Results,
            !con(Address, T.Data, (ins Offset:$offset, Policy:$policy)),
            Text#"$offset$policy"> {
  bits<8> dst;
  bits<8> data;
  bits<8> address;
  bits<2> policy;
  let mayLoad = T.Loads;
  let mayStore = T.Stores;
  let Divergent = !and(T.Loads, T.Stores);
}

class FLAT<Unit unit, bits<7> Op, string Name, Transfer T, dag Address,
           string Base>
    : Access<unit, T, Address, Name#" "#T.Before#"$address"#T.After#Base> {
  bits<13> offset;
  let Inst{12...0} = offset;
  let Inst{15} = !ne(unit, FlatMemory);
  let Inst{31...16} = {0b1101110, Op, policy};
  let Inst{39...32} = address;
  let Inst{47...40} = !if(T.Stores, data, 0);
  let Inst{63...56} = !if(T.Loads, dst, 0);
}

multiclass FlatAndGlobal<bits<7> Op, string Name, Transfer T> {
  def FLAT_#NAME
      : FLAT<FlatMemory, Op, "flat_"#Name, T, (ins VReg64:$address), "">;
  def GLOBAL_#NAME : FLAT<VectorMemory, Op, "global_"#Name, T,
                          (ins VReg64:$address), ", off"> {
    let Inst{54...48} = 0x7f;
  }
  def GLOBAL_#NAME#_BASED : FLAT<VectorMemory, Op, "global_"#Name, T,
                                 (ins SReg64:$base, VReg32:$address), ", $base"> {
    bits<7> base;
    let Inst{54...48} = base;
  }
  def : HasBase<!cast<Instruction>("GLOBAL_"#NAME),
                !cast<Instruction>("GLOBAL_"#NAME#"_BASED")>;
}

class MUBUF<bits<7> Op, string Name, Transfer T, dag Address, string Place>
    : Access<VectorMemory, T, Address,
             Name#!if(T.Loads, " $dst, ", " $data, ")#Place> {
  bits<12> offset;
  let Inst{11...0} = offset;
  let Inst{14} = policy{0};
  let Inst{31...17} = {0b1110000, Op, policy{1}};
  let Inst{47...40} = !if(T.Loads, dst, data);
}

// Private memory is a buffer whose descriptor stays in s[0:3]. It interleaves
// the lanes' words, so an access has at most one.
multiclass Private<bits<7> Op, string Name, Transfer T> {
  def PRIVATE_#NAME : MUBUF<Op, "buffer_"#Name, T, (ins VReg32:$address),
                            "$address, s[0:3], 0 offen"> {
    let Inst{12} = 1;
    let Inst{39...32} = address;
    let Inst{63...56} = 128;
  }
  def PRIVATE_#NAME#_BASED
      : MUBUF<Op, "buffer_"#Name, T, (ins Scalar32:$base), "off, s[0:3], $base"> {
    bits<8> base;
    let Inst{63...56} = base;
  }
  def : HasBase<!cast<Instruction>("PRIVATE_"#NAME),
                !cast<Instruction>("PRIVATE_"#NAME#"_BASED")>;
}

class DS<bits<8> Op, string Name, Transfer T, string More = "">
    : Instr<LocalMemory, 8, T.Results,
            !con((ins VReg32:$address), T.Data,
                 (ins Offset:$offset, Ignored:$policy)),
            Name#" "#T.Before#"$address"#T.After#More#"$offset"> {
  bits<8> dst;
  bits<8> data;
  bits<8> address;
  bits<16> offset;
  let Inst{15...0} = offset;
  let Inst{31...17} = {0b1101100, Op};
  let Inst{39...32} = address;
  let Inst{47...40} = !if(T.Stores, data, 0);
  let Inst{63...56} = !if(T.Loads, dst, 0);
  let mayLoad = T.Loads;
  let mayStore = T.Stores;
  let Divergent = !and(T.Loads, T.Stores);
}

// One access in every address space. LDS has its own names and opcodes.
multiclass Plain<bits<7> Op, string Action, int Bytes, bits<8> LocalOp = 0,
                 string LocalName = ""> {
  defvar T = !if(!eq(Action, "Store"), Storing<Bytes>, Loading<Bytes>);
  defm NAME : FlatAndGlobal<Op, !tolower(NAME), T>;
  def : Accesses<"Flat", Action, Bytes, !cast<Instruction>("FLAT_"#NAME)>;
  def : Accesses<"Global", Action, Bytes, !cast<Instruction>("GLOBAL_"#NAME)>;
  if !le(Bytes, 4) then
    defm NAME : Private<Op, !tolower(NAME), T>;
  if !eq(Bytes, 8) then
    def PRIVATE_#NAME : Access<VectorMemory, T, (ins VReg32:$address), ""> {
      let isPseudo = 1;
    }
  if !le(Bytes, 8) then {
    def LOCAL_#NAME : DS<LocalOp, LocalName, T>;
    def : Accesses<"Private", Action, Bytes, !cast<Instruction>("PRIVATE_"#NAME)>;
    def : Accesses<"Local", Action, Bytes, !cast<Instruction>("LOCAL_"#NAME)>;
  }
}

defm LOAD_UBYTE : Plain<16, "Load", 1, 58, "ds_read_u8">;
defm LOAD_SBYTE : Plain<17, "LoadSigned", 1, 57, "ds_read_i8">;
defm LOAD_USHORT : Plain<18, "Load", 2, 60, "ds_read_u16">;
defm LOAD_SSHORT : Plain<19, "LoadSigned", 2, 59, "ds_read_i16">;
defm LOAD_DWORD : Plain<20, "Load", 4, 54, "ds_read_b32">;
defm LOAD_DWORDX2 : Plain<21, "Load", 8, 118, "ds_read_b64">;
defm LOAD_DWORDX3 : Plain<22, "Load", 12>;
defm LOAD_DWORDX4 : Plain<23, "Load", 16>;
defm STORE_BYTE : Plain<24, "Store", 1, 30, "ds_write_b8">;
defm STORE_SHORT : Plain<26, "Store", 2, 31, "ds_write_b16">;
defm STORE_DWORD : Plain<28, "Store", 4, 13, "ds_write_b32">;
defm STORE_DWORDX2 : Plain<29, "Store", 8, 77, "ds_write_b64">;
defm STORE_DWORDX3 : Plain<30, "Store", 12>;
defm STORE_DWORDX4 : Plain<31, "Store", 16>;

// In global memory, the two values of a compare and swap are one operand.
class LocalUpdate<int Op, string Name, int Bytes, bit Compares>
    : DS<Op, Name,
         !if(Compares,
             Transfer<(outs Words<Bytes>.Vector:$dst),
                      (ins Words<Bytes>.Vector:$data, Words<Bytes>.Vector:$new)>,
             Updating<Bytes>),
         !if(Compares, ", $new", "")> {
  bits<8> new;
  let Inst{55...48} = !if(Compares, new, 0);
}

multiclass AtomicOfSize<int Op, string Operation, int LocalOp, string LocalName,
                        int Bytes> {
  defvar Compares = !eq(Operation, "BAD_BINOP");
  defm NAME : FlatAndGlobal<Op, !tolower(NAME),
                            Updating<Bytes, !if(Compares, !mul(Bytes, 2), Bytes)>>;
  def LOCAL_#NAME
      : LocalUpdate<LocalOp, "ds_"#LocalName#!mul(Bytes, 8), Bytes, Compares>;
  foreach Space = ["Flat", "Global", "Local"] in
    def : Updates<Space, Operation, Bytes,
                  !cast<Instruction>(!toupper(Space)#"_"#NAME)>;
}

multiclass Atomic<int Op, string Operation, int LocalOp, string LocalName> {
  defm ATOMIC_#NAME : AtomicOfSize<Op, Operation, LocalOp, LocalName, 4>;
  defm ATOMIC_#NAME#_X2
      : AtomicOfSize<!add(Op, 32), Operation, !add(LocalOp, 64), LocalName, 8>;
}

defm SWAP : Atomic<64, "Xchg", 45, "wrxchg_rtn_b">;
defm CMPSWAP : Atomic<65, "BAD_BINOP", 48, "cmpst_rtn_b">;
defm ADD : Atomic<66, "Add", 32, "add_rtn_u">;
defm SUB : Atomic<67, "Sub", 33, "sub_rtn_u">;
defm SMIN : Atomic<68, "Min", 37, "min_rtn_i">;
defm UMIN : Atomic<69, "UMin", 39, "min_rtn_u">;
defm SMAX : Atomic<70, "Max", 38, "max_rtn_i">;
defm UMAX : Atomic<71, "UMax", 40, "max_rtn_u">;
defm AND : Atomic<72, "And", 41, "and_rtn_b">;
defm OR : Atomic<73, "Or", 42, "or_rtn_b">;
defm XOR : Atomic<74, "Xor", 43, "xor_rtn_b">;
defm INC : Atomic<75, "UIncWrap", 35, "inc_rtn_u">;
defm DEC : Atomic<76, "UDecWrap", 36, "dec_rtn_u">;

// These go through the LDS crossbar, but not its memory.
let mayLoad = 0, mayStore = 0, Divergent = 1, isConvergent = 1 in {
  def DS_SWIZZLE_B32 : DS<61, "ds_swizzle_b32", Loading<4>>;
  def DS_PERMUTE_B32 : DS<62, "ds_permute_b32", Updating<4>>;
  def DS_BPERMUTE_B32 : DS<63, "ds_bpermute_b32", Updating<4>>;
}
def : Performs<"ds_swizzle", DS_SWIZZLE_B32>;
def : Performs<"ds_permute", DS_PERMUTE_B32>;
def : Performs<"ds_bpermute", DS_BPERMUTE_B32>;

class CacheControl<bits<7> Op, string Name>
    : Instr<VectorMemory, 8, (outs), (ins), Name> {
  let Inst{31...18} = {0b1110000, Op};
  let hasSideEffects = 1;
}

def BUFFER_WBINVL1_VOL : CacheControl<0x3f, "buffer_wbinvl1_vol">;
def BUFFER_WBL2 : CacheControl<0x28, "buffer_wbl2">;
def BUFFER_INVL2 : CacheControl<0x29, "buffer_invl2">;

// A texel of a typed buffer. The address is an index and an offset.
class Formatted<bits<7> Op, Transfer T>
    : MUBUF<Op, !tolower(NAME), T,
            (ins SReg128:$buffer, VReg64:$address, SReg32:$base),
            "$address, $buffer, $base idxen offen"> {
  bits<7> buffer;
  bits<8> base;
  let Inst{13...12} = 3;
  let Inst{39...32} = address;
  let Inst{52...48} = buffer{6...2};
  let Inst{63...56} = base;
  let TakesTurns = 1;
}

def BUFFER_LOAD_FORMAT_XYZW : Formatted<3, Loading<16>>;
def BUFFER_STORE_FORMAT_XYZW : Formatted<7, Storing<16>>;
def BUFFER_LOAD_FORMAT_D16_XYZW : Formatted<11, Loading<8>>;
def BUFFER_STORE_FORMAT_D16_XYZW : Formatted<15, Storing<8>>;

// The channels, then a bit each for unorm, glc, da, slc and d16.
def ImageOptions : Number<"printImageOptions">;

// The data and the address are tuples of any size.
class MIMG<bits<7> Op, bit Stores = 0, bit Samples = 0>
    : Instr<VectorMemory, 8, !if(Stores, (outs), (outs unknown:$data)),
            !con(!if(Stores, (ins unknown:$data), (ins)),
                 (ins unknown:$address, SReg256:$image),
                 !if(Samples, (ins SReg128:$sampler), (ins)),
                 (ins ImageOptions:$options)),
            !tolower(NAME)#" $data, $address, $image"#
                !if(Samples, ", $sampler", "")#"$options"> {
  bits<8> data;
  bits<8> address;
  bits<7> image;
  bits<7> sampler;
  bits<9> options;
  let Inst{14...8} = options{6...0};
  let Inst{31...18} = {0b111100, options{7}, Op};
  let Inst{52...32} = {image{6...2}, data, address};
  let Inst{57...53} = !if(Samples, sampler{6...2}, 0);
  let Inst{63} = options{8};
  let mayLoad = !not(Stores);
  let mayStore = Stores;
  let TakesTurns = 1;
}

def IMAGE_LOAD : MIMG<0>;
def IMAGE_LOAD_MIP : MIMG<1>;
def IMAGE_STORE : MIMG<8, 1>;
def IMAGE_STORE_MIP : MIMG<9, 1>;
def IMAGE_GET_RESINFO : MIMG<14>;
def IMAGE_SAMPLE : MIMG<32, 0, 1>;
def IMAGE_SAMPLE_D : MIMG<34, 0, 1>;
def IMAGE_SAMPLE_L : MIMG<36, 0, 1>;
def IMAGE_SAMPLE_LZ : MIMG<39, 0, 1>;
def IMAGE_GATHER4_LZ : MIMG<71, 0, 1>;

// A register of any size, to or from a slot of the frame.
let mayStore = 1 in
  def SPILL : Pseudo<(outs), (ins unknown:$reg, i32imm:$slot)>;
let mayLoad = 1 in
  def RELOAD : Pseudo<(outs unknown:$reg), (ins i32imm:$slot)>;
