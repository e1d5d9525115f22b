// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The named operands of instructions. Writing one declares the capability and
// the extension that it needs, and raises the version to its own, so a module
// declares exactly what it uses.

// A record's name is its kind, followed by the name that spirv-as knows.
class Enumerant<string kind, int value, Enumerant needs> {
  Enumerant Self = !cast<Enumerant>(NAME);
  string Kind = kind;
  string Name = !substr(NAME, !size(kind));
  bits<16> Value = value;
  Enumerant Needs = needs;
  // It is part of SPIR-V 1.Since. Before that, it takes the extension if it has
  // one, and otherwise a later version.
  string Extension = "";
  bits<8> Since = 0;
}

def NoEnumerant : Enumerant<"", 0, ?> { let Needs = Self; }

class Capability<int value> : Enumerant<"Capability", value, NoEnumerant>;
def CapabilityShader : Capability<1>;
def CapabilityAddresses : Capability<4>;
def CapabilityLinkage : Capability<5>;
def CapabilityKernel : Capability<6>;
def CapabilityVector16 : Capability<7>;
def CapabilityFloat16Buffer : Capability<8>;
def CapabilityFloat16 : Capability<9>;
def CapabilityFloat64 : Capability<10>;
def CapabilityInt64 : Capability<11>;
def CapabilityInt64Atomics : Capability<12>;
def CapabilityImageBasic : Capability<13>;
def CapabilityImageReadWrite : Capability<14>;
def CapabilityImageMipmap : Capability<15>;
def CapabilityGroups : Capability<18>;
def CapabilityLiteralSampler : Capability<20>;
def CapabilityInt16 : Capability<22>;
def CapabilityStorageBufferArrayDynamicIndexing : Capability<30>;
def CapabilityGenericPointer : Capability<38>;
def CapabilityInt8 : Capability<39>;
def CapabilitySampled1D : Capability<43>;
def CapabilityImage1D : Capability<44>;
def CapabilitySampledBuffer : Capability<46>;
def CapabilityImageBuffer : Capability<47>;
def CapabilityStorageImageReadWithoutFormat : Capability<55>;
def CapabilityStorageImageWriteWithoutFormat : Capability<56>;
def CapabilityImageQuery : Capability<50>;
let Since = 1 in def CapabilitySubgroupDispatch : Capability<58>;
let Since = 3 in {
  def CapabilityGroupNonUniform : Capability<61>;
  def CapabilityGroupNonUniformVote : Capability<62>;
  def CapabilityGroupNonUniformArithmetic : Capability<63>;
  def CapabilityGroupNonUniformBallot : Capability<64>;
  def CapabilityGroupNonUniformShuffle : Capability<65>;
  def CapabilityGroupNonUniformShuffleRelative : Capability<66>;
  def CapabilityGroupNonUniformClustered : Capability<67>;
  def CapabilityStorageBuffer16BitAccess : Capability<4433>;
}

class Extension<int value, string name, int since = 255> : Capability<value> {
  let Extension = "SPV_"#name;
  let Since = since;
}
def CapabilityStorageBuffer8BitAccess : Extension<4448, "KHR_8bit_storage", 5>;
def CapabilitySignedZeroInfNanPreserve
    : Extension<4466, "KHR_float_controls", 4>;
def CapabilityRoundingModeRTE : Extension<4467, "KHR_float_controls", 4>;
def CapabilityShaderNonUniform : Extension<5301, "EXT_descriptor_indexing", 5>;
def CapabilityStorageBufferArrayNonUniformIndexing : Capability<5308>;
def CapabilityPhysicalStorageBufferAddresses
    : Extension<5347, "KHR_physical_storage_buffer", 5>;
def CapabilityVariableLengthArrayINTEL
    : Extension<5817, "INTEL_variable_length_array">;
def CapabilityDotProductInput4x8BitPackedKHR
    : Extension<6018, "KHR_integer_dot_product", 6>;
def CapabilityDotProductKHR : Extension<6019, "KHR_integer_dot_product", 6>;
def CapabilityGroupNonUniformRotateKHR : Extension<6026, "KHR_subgroup_rotate">;
foreach i = [0, 1] in {
  defvar width = !shl(32, i);
  def CapabilityAtomicFloat#width#MinMaxEXT
      : Extension<!add(5612, i), "EXT_shader_atomic_float_min_max">;
  def CapabilityAtomicFloat#width#AddEXT
      : Extension<!add(6033, i), "EXT_shader_atomic_float_add">;
}

class Addressing<int value, Enumerant needs = NoEnumerant>
    : Enumerant<"Addressing", value, needs>;
def AddressingLogical : Addressing<0>;
def AddressingPhysical32 : Addressing<1, CapabilityAddresses>;
def AddressingPhysical64 : Addressing<2, CapabilityAddresses>;
def AddressingPhysicalStorageBuffer64
    : Addressing<5348, CapabilityPhysicalStorageBufferAddresses>;

def MemoryModelGLSL450 : Enumerant<"MemoryModel", 1, CapabilityShader>;
def MemoryModelOpenCL : Enumerant<"MemoryModel", 2, CapabilityKernel>;

def ExecutionModelGLCompute : Enumerant<"ExecutionModel", 5, NoEnumerant>;
def ExecutionModelKernel : Enumerant<"ExecutionModel", 6, NoEnumerant>;

class ExecutionMode<int value, Enumerant needs = NoEnumerant>
    : Enumerant<"Mode", value, needs>;
def ModeLocalSize : ExecutionMode<17>;
def ModeLocalSizeHint : ExecutionMode<18>;
def ModeVecTypeHint : ExecutionMode<30>;
def ModeContractionOff : ExecutionMode<31>;
def ModeSubgroupSize : ExecutionMode<35, CapabilitySubgroupDispatch>;
def ModeRoundingModeRTE : ExecutionMode<4462, CapabilityRoundingModeRTE>;
def ModeLocalSizeId : ExecutionMode<38>;
def ModeSignedZeroInfNanPreserve
    : ExecutionMode<4461, CapabilitySignedZeroInfNanPreserve>;

class Storage<int value, Enumerant needs = NoEnumerant>
    : Enumerant<"Storage", value, needs>;
def StorageUniformConstant : Storage<0>;
def StorageInput : Storage<1>;
def StorageUniform : Storage<2>;
def StorageWorkgroup : Storage<4>;
def StorageCrossWorkgroup : Storage<5>;
def StoragePrivate : Storage<6>;
def StorageFunction : Storage<7>;
def StorageGeneric : Storage<8, CapabilityGenericPointer>;
def StoragePushConstant : Storage<9>;
def StorageStorageBuffer : Storage<12>;
def StoragePhysicalStorageBuffer : Storage<5349>;

class Decoration<int value, Enumerant needs = NoEnumerant>
    : Enumerant<"Decoration", value, needs>;
def DecorationSpecId : Decoration<1>;
def DecorationBlock : Decoration<2>;
def DecorationArrayStride : Decoration<6>;
def DecorationCPacked : Decoration<10>;
def DecorationBuiltIn : Decoration<11>;
def DecorationConstant : Decoration<22>;
def DecorationNonWritable : Decoration<24>;
def DecorationSaturatedConversion : Decoration<28>;
def DecorationBinding : Decoration<33>;
def DecorationDescriptorSet : Decoration<34>;
def DecorationOffset : Decoration<35>;
def DecorationFuncParamAttr : Decoration<38>;
def DecorationFPRoundingMode : Decoration<39>;
def DecorationFPFastMathMode : Decoration<40>;
def DecorationLinkageAttributes : Decoration<41, CapabilityLinkage>;
def DecorationNoContraction : Decoration<42>;
def DecorationAlignment : Decoration<44>;
let Extension = "SPV_KHR_no_integer_wrap_decoration", Since = 4 in {
  def DecorationNoSignedWrap : Decoration<4469>;
  def DecorationNoUnsignedWrap : Decoration<4470>;
}
def DecorationNonUniform : Decoration<5300, CapabilityShaderNonUniform>;

// A kind whose values need nothing, and count up from `first`.
multiclass Series<list<string> names, int first = 0> {
  foreach i = !range(names) in
    def NAME#names[i] : Enumerant<NAME, !add(first, i), NoEnumerant>;
}

defm BuiltIn : Series<["NumWorkgroups", "WorkgroupSize", "WorkgroupId",
                       "LocalInvocationId", "GlobalInvocationId",
                       "LocalInvocationIndex", "WorkDim", "GlobalSize",
                       "EnqueuedWorkgroupSize", "GlobalOffset",
                       "GlobalLinearId"], 24>;
defm BuiltIn : Series<["SubgroupSize", "SubgroupMaxSize", "NumSubgroups",
                       "NumEnqueuedSubgroups", "SubgroupId",
                       "SubgroupLocalInvocationId"], 36>;
let Needs = CapabilityGroupNonUniformBallot in
defm BuiltIn : Series<!foreach(relation, ["Eq", "Ge", "Gt", "Le", "Lt"],
                               "Subgroup"#relation#"Mask"), 4416>;
defm Source : Series<["OpenCL_C"], 3>;
defm Linkage : Series<["Export", "Import"]>;
defm Parameter : Series<["Zext", "Sext", "ByVal", "Sret", "NoAlias",
                         "NoCapture", "NoWrite"]>;
defm Rounding : Series<["RTE", "RTZ", "RTP", "RTN"]>;
defm Control : Series<["None", "Inline", "DontInline"]>;
defm Loop : Series<["None", "Unroll", "DontUnroll"]>;
defm Group : Series<["Reduce", "InclusiveScan", "ExclusiveScan",
                     "ClusteredReduce"]>;
defm Packed : Series<["PackedVectorFormat4x8BitKHR"]>;
defm Access : Series<["ReadOnly", "WriteOnly", "ReadWrite"]>;
defm Wrap : Series<["None", "ClampToEdge", "Clamp", "Repeat",
                    "RepeatMirrored"]>;
defm Filter : Series<["Nearest", "Linear"]>;
defm Format : Series<["Unknown", "Rgba32f", "Rgba16f", "R32f"]>;
defm Format : Series<["Rgba32i"], 21>;
defm Format : Series<["R32i"], 24>;
defm Format : Series<["Rgba32ui"], 30>;
defm Format : Series<["R32ui"], 33>;

// Each set of flags that is used together is an enumerant.
class Flags<string kind, int value, string text>
    : Enumerant<kind, value, NoEnumerant> {
  let Name = text;
}
def MemoryVolatile : Flags<"Memory", 1, "Volatile">;
def MemoryAligned : Flags<"Memory", 2, "Aligned">;
def MemoryVolatileAligned : Flags<"Memory", 3, "Volatile|Aligned">;
defvar Liberties = ["NotNaN", "NotInf", "NSZ", "AllowRecip", "Fast"];
foreach i = !range(Liberties) in
  def !strconcat("Math", Liberties[i])
      : Enumerant<"Math", !shl(1, i), NoEnumerant>;
def ImageLod : Flags<"Image", 0x2, "Lod">;
def ImageGrad : Flags<"Image", 0x4, "Grad">;
let Since = 4 in {
  def ImageSignExtend : Flags<"Image", 0x1000, "SignExtend">;
  def ImageZeroExtend : Flags<"Image", 0x2000, "ZeroExtend">;
  def ImageSignedLod : Flags<"Image", 0x1002, "Lod|SignExtend">;
  def ImageSignedGrad : Flags<"Image", 0x1004, "Grad|SignExtend">;
  def ImageUnsignedLod : Flags<"Image", 0x2002, "Lod|ZeroExtend">;
  def ImageUnsignedGrad : Flags<"Image", 0x2004, "Grad|ZeroExtend">;
}

def Dim1D : Enumerant<"Dim", 0, CapabilitySampled1D>;
defm Dim : Series<["2D", "3D"], 1>;
def DimBuffer : Enumerant<"Dim", 5, CapabilitySampledBuffer>;

def EnumerantId : GenericEnum { let FilterClass = "Enumerant"; }

def Enumerants : GenericTable {
  let FilterClass = "Enumerant";
  let CppTypeName = "EnumerantInfo";
  let Fields = ["Self", "Kind", "Name", "Value", "Needs", "Extension", "Since"];
  string TypeOf_Self = "EnumerantId";
  string TypeOf_Needs = "EnumerantId";
  let PrimaryKey = ["Self"];
  let PrimaryKeyName = "lookupEnumerant";
}

def lookupEnumerantByName : SearchIndex {
  let Table = Enumerants;
  let Key = ["Kind", "Name"];
}

def lookupEnumerantByValue : SearchIndex {
  let Table = Enumerants;
  let Key = ["Kind", "Value"];
}
