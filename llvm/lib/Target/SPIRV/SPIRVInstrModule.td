// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Instructions that only the module writer and marker calls name: declarations,
// types, constants, and the operations behind built-in functions.

def OpUndef : Op<1> { let IsConstant = 1; }
def OpSource : Op<3>;
def OpName : Op<5>;
def OpMemberName : Op<6>;
def OpString : Op<7>;
def OpLine : Op<8>;
def OpExtension : Op<10>;
def OpExtInstImport : Op<11>;
def OpExtInst : Op<12>;
def OpMemoryModel : Op<14>;
def OpEntryPoint : Op<15>;
def OpExecutionMode : Op<16>;
def OpExecutionModeId : Op<331>;
def OpCapability : Op<17>;
def OpFunction : Op<54>;
def OpFunctionParameter : Op<55>;
def OpFunctionEnd : Op<56>;
def OpVariable : Op<59>;
def OpDecorate : Op<71>;
def OpMemberDecorate : Op<72>;

def OpTypeVoid : Op<19>;
def OpTypeBool : Op<20>;
def OpTypeInt : Op<21>;
def OpTypeFloat : Op<22>;
def OpTypeVector : Op<23>;
def OpTypeImage : Op<25>;
def OpTypeSampler : Op<26>;
def OpTypeSampledImage : Op<27>;
def OpTypeArray : Op<28>;
def OpTypeRuntimeArray : Op<29>;
def OpTypeStruct : Op<30>;
def OpTypePointer : Op<32>;
def OpTypeFunction : Op<33>;
def OpTypeEvent : Op<34>;

let IsConstant = 1 in {
  def OpConstantTrue : Op<41>;
  def OpConstantFalse : Op<42>;
  def OpConstant : Op<43>;
  def OpConstantComposite : Op<44>;
  def OpConstantSampler : Op<45>, Needs<CapabilityLiteralSampler>;
  def OpConstantNull : Op<46>;
  def OpSpecConstantTrue : Op<48>;
  def OpSpecConstantFalse : Op<49>;
  def OpSpecConstant : Op<50>;
  def OpSpecConstantComposite : Op<51>;
  def OpSpecConstantOp : Op<52>;
}

def OpCopyMemorySized : Op<64>;
def OpAccessChain : Op<65>;
def OpPtrAccessChain : Op<67>;
def OpInBoundsPtrAccessChain : Op<70>;
// A copy that a phi of pointers takes, from the end of a predecessor.
def PHI_INPUT : Pseudo<(outs), (ins)>;
def OpGenericPtrMemSemantics : Op<69>;
def OpCopyObject : Op<83>;
def OpConvertPtrToU : Op<117>;
def OpConvertUToPtr : Op<120>;
def OpPtrCastToGeneric : Op<121>;
def OpGenericCastToPtr : Op<122>;
def OpGenericCastToPtrExplicit : Op<123>;
def OpVariableLengthArrayINTEL : Op<5818>,
                                 Needs<CapabilityVariableLengthArrayINTEL>;
def OpSaveMemoryINTEL : Op<5819>, Needs<CapabilityVariableLengthArrayINTEL>;
def OpRestoreMemoryINTEL : Op<5820>, Needs<CapabilityVariableLengthArrayINTEL>;

def OpSampledImage : Op<86>;
def OpImageSampleExplicitLod : Op<88>;
def OpImageFetch : Op<95>;
def OpImageRead : Op<98>;
def OpImageWrite : Op<99>;
def OpImageQueryFormat : Op<101>;
def OpImageQueryOrder : Op<102>;
def OpImageQuerySizeLod : Op<103>;
def OpImageQuerySize : Op<104>;
def OpImageQueryLevels : Op<106>, Needs<CapabilityImageMipmap>;

def OpDot : Op<148>;
def OpAny : Op<154>;
def OpAll : Op<155>;
def OpIsNan : Op<156>;
def OpIsInf : Op<157>;
def OpIsFinite : Op<158>;
def OpIsNormal : Op<159>;
def OpSignBitSet : Op<160>;
def OpBitReverse : Op<204>;

// A run of instructions that need one capability.
multiclass Run<int first, Enumerant needs, list<string> names> {
  foreach i = !range(names) in
    def NAME#names[i] : Op<!add(first, i)>, Needs<needs>;
}

defm Op : Run<4450, CapabilityDotProductKHR,
              ["SDotKHR", "UDotKHR", "SUDotKHR", "SDotAccSatKHR",
               "UDotAccSatKHR", "SUDotAccSatKHR"]>;
def OpAtomicFMinEXT : Op<5614>;
def OpAtomicFMaxEXT : Op<5615>;
def OpAtomicFAddEXT : Op<6035>;

def OpControlBarrier : Op<224>;
def OpMemoryBarrier : Op<225>;
def OpGroupAsyncCopy : Op<259>;
def OpGroupWaitEvents : Op<260>;

defm OpGroup : Run<261, CapabilityGroups,
                   ["All", "Any", "Broadcast", "IAdd", "FAdd", "FMin", "UMin",
                    "SMin", "FMax", "UMax", "SMax"]>;

defm OpGroupNonUniform : Run<333, CapabilityGroupNonUniform, ["Elect"]>;
defm OpGroupNonUniform : Run<334, CapabilityGroupNonUniformVote,
                             ["All", "Any", "AllEqual"]>;
defm OpGroupNonUniform : Run<337, CapabilityGroupNonUniformBallot,
                             ["Broadcast", "BroadcastFirst", "Ballot",
                              "InverseBallot", "BallotBitExtract",
                              "BallotBitCount", "BallotFindLSB",
                              "BallotFindMSB"]>;
defm OpGroupNonUniform : Run<345, CapabilityGroupNonUniformShuffle,
                             ["Shuffle", "ShuffleXor"]>;
defm OpGroupNonUniform : Run<347, CapabilityGroupNonUniformShuffleRelative,
                             ["ShuffleUp", "ShuffleDown"]>;
// The rest of what these need depends on whether they work in clusters.
defm OpGroupNonUniform : Run<349, CapabilityGroupNonUniform,
                             ["IAdd", "FAdd", "IMul", "FMul", "SMin", "UMin",
                              "FMin", "SMax", "UMax", "FMax", "BitwiseAnd",
                              "BitwiseOr", "BitwiseXor", "LogicalAnd",
                              "LogicalOr", "LogicalXor"]>;
defm OpGroupNonUniform : Run<4431, CapabilityGroupNonUniformRotateKHR,
                             ["RotateKHR"]>;
