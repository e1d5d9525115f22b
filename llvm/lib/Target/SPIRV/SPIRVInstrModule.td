// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Instructions that only the module writer and marker calls name: declarations,
// types, constants, and the operations behind built-in functions.

def OpUndef : Op<1> { let IsConstant = 1; }
def OpSource : Op<3>;
def OpName : Op<5>;
def OpString : Op<7>;
def OpLine : Op<8>;
def OpExtension : Op<10>;
def OpExtInstImport : Op<11>;
def OpExtInst : Op<12>;
def OpMemoryModel : Op<14>;
def OpEntryPoint : Op<15>;
def OpExecutionMode : Op<16>;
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
  def OpSpecConstantComposite : Op<51>;
  def OpSpecConstantOp : Op<52>;
}

def OpCopyMemorySized : Op<64>;
def OpAccessChain : Op<65>;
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


def OpControlBarrier : Op<224>;
def OpMemoryBarrier : Op<225>;
def OpGroupAsyncCopy : Op<259>;
def OpGroupWaitEvents : Op<260>;

class GroupOp<int number> : Op<number>, Needs<CapabilityGroups>;
def OpGroupAll : GroupOp<261>;
def OpGroupAny : GroupOp<262>;
def OpGroupBroadcast : GroupOp<263>;
def OpGroupIAdd : GroupOp<264>;
def OpGroupFAdd : GroupOp<265>;
def OpGroupFMin : GroupOp<266>;
def OpGroupUMin : GroupOp<267>;
def OpGroupSMin : GroupOp<268>;
def OpGroupFMax : GroupOp<269>;
def OpGroupUMax : GroupOp<270>;
def OpGroupSMax : GroupOp<271>;

def OpGroupNonUniformElect : Op<333>, Needs<CapabilityGroupNonUniform>;
def OpGroupNonUniformAll : Op<334>, Needs<CapabilityGroupNonUniformVote>;
def OpGroupNonUniformAny : Op<335>, Needs<CapabilityGroupNonUniformVote>;
def OpGroupNonUniformAllEqual : Op<336>, Needs<CapabilityGroupNonUniformVote>;
def OpGroupNonUniformBroadcastFirst : Op<338>,
                                      Needs<CapabilityGroupNonUniformBallot>;
def OpGroupNonUniformBallot : Op<339>, Needs<CapabilityGroupNonUniformBallot>;
def OpGroupNonUniformShuffle : Op<345>, Needs<CapabilityGroupNonUniformShuffle>;
def OpGroupNonUniformShuffleXor : Op<346>,
                                  Needs<CapabilityGroupNonUniformShuffle>;
def OpGroupNonUniformShuffleUp
    : Op<347>, Needs<CapabilityGroupNonUniformShuffleRelative>;
def OpGroupNonUniformShuffleDown
    : Op<348>, Needs<CapabilityGroupNonUniformShuffleRelative>;
