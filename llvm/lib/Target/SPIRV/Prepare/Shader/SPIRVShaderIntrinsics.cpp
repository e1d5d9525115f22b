// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The llvm.spv intrinsics, those of LLVM 19 and those that clang 22 emits.

#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::SPIRV;

StringRef SPIRV::getShaderIntrinsicName(const Function &F) {
  StringRef Name = F.getName();
  if (Name == "__hlsl_wave_get_lane_index")
    return "wave.get.lane.index";
  if (!Name.consume_front("llvm.spv."))
    return {};
  // Only the name of a type has a digit, or names a target type.
  size_t Types =
      std::min(Name.find_first_of("0123456789"), Name.find("tspirv"));
  return Types == StringRef::npos ? Name
                                  : Name.take_front(Types).rsplit('.').first;
}

static Value *lowerIndex(MarkerBuilder &B, CallInst &Call, StringRef Name) {
  EnumerantId Variable =
      StringSwitch<EnumerantId>(Name)
          .Case("thread.id", BuiltInGlobalInvocationId)
          .Case("thread.id.in.group", BuiltInLocalInvocationId)
          .Case("group.id", BuiltInWorkgroupId)
          .Case("num.workgroups", BuiltInNumWorkgroups)
          .Case("flattened.thread.id.in.group", BuiltInLocalInvocationIndex)
          .Default(NoEnumerant);
  bool HasAxes = Variable != BuiltInLocalInvocationIndex;
  if (Variable == NoEnumerant || Call.arg_size() != HasAxes)
    return nullptr;
  Type *Word = B.getInt32Ty();
  Value *Index =
      B.loadBuiltIn(Variable, HasAxes ? FixedVectorType::get(Word, 3) : Word);
  if (HasAxes)
    Index = B.CreateExtractElement(Index, Call.getArgOperand(0));
  return B.CreateZExtOrTrunc(Index, Call.getType());
}

static Value *lowerVote(MarkerBuilder &B, Value *V, unsigned Opcode) {
  Value *Zero = Constant::getNullValue(V->getType());
  Value *Lanes = V->getType()->isFPOrFPVectorTy() ? B.CreateFCmpUNE(V, Zero)
                                                  : B.CreateICmpNE(V, Zero);
  if (!Lanes->getType()->isVectorTy())
    return Lanes;
  if (isValueType(Lanes->getType(), /*IsShader=*/true))
    return B.mark(Opcode, B.getInt1Ty(), {Lanes});
  return Opcode == OpAny ? B.CreateOrReduce(Lanes) : B.CreateAndReduce(Lanes);
}

static EnumerantId findExtended(StringRef Name) {
  constexpr std::pair<StringLiteral, EnumerantId> Table[] = {
      {"cross", GLSLCross},         {"degrees", GLSLDegrees},
      {"distance", GLSLDistance},   {"faceforward", GLSLFaceForward},
      {"frac", GLSLFract},          {"length", GLSLLength},
      {"lerp", GLSLFMix},           {"nclamp", GLSLNClamp},
      {"normalize", GLSLNormalize}, {"radians", GLSLRadians},
      {"reflect", GLSLReflect},     {"refract", GLSLRefract},
      {"rsqrt", GLSLInverseSqrt},   {"saturate", GLSLNClamp},
      {"sclamp", GLSLSClamp},       {"smoothstep", GLSLSmoothStep},
      {"step", GLSLStep},           {"uclamp", GLSLUClamp}};
  for (auto [Known, Which] : Table)
    if (Known == Name)
      return Which;
  return NoEnumerant;
}

static Value *lowerWave(MarkerBuilder &B, CallInst &Call, StringRef Name) {
  Type *Ty = Call.getType();
  Inputs Operands = {B.getInt32(ScopeSubgroup)};
  if (Name == "get.lane.count" || Name == "get.lane.index")
    return B.loadBuiltIn(Name.ends_with("count")
                             ? BuiltInSubgroupSize
                             : BuiltInSubgroupLocalInvocationId,
                         Ty);
  bool OfFloats = Ty->isFPOrFPVectorTy();
  unsigned Opcode = StringSwitch<unsigned>(Name)
                        .Case("active.countbits", OpGroupNonUniformBallot)
                        .Case("all", OpGroupNonUniformAll)
                        .Case("any", OpGroupNonUniformAny)
                        .Case("ballot", OpGroupNonUniformBallot)
                        .Case("is.first.lane", OpGroupNonUniformElect)
                        .Case("readlane", OpGroupNonUniformShuffle)
                        .Case("reduce.max", OfFloats ? OpGroupNonUniformFMax
                                                     : OpGroupNonUniformSMax)
                        .Case("reduce.min", OfFloats ? OpGroupNonUniformFMin
                                                     : OpGroupNonUniformSMin)
                        .Case("reduce.sum", OfFloats ? OpGroupNonUniformFAdd
                                                     : OpGroupNonUniformIAdd)
                        .Case("reduce.umax", OpGroupNonUniformUMax)
                        .Case("reduce.umin", OpGroupNonUniformUMin)
                        .Default(0);
  if (!Opcode || !isValueType(Ty, /*IsShader=*/true))
    return nullptr;
  if (Name.starts_with("reduce."))
    Operands.append({GroupReduce, CapabilityGroupNonUniformArithmetic});
  for (Value *Arg : Call.args())
    Operands.push_back(Arg);
  if (Name != "active.countbits")
    return B.mark(Opcode, Ty, Operands);
  Value *Ballot = B.mark(Opcode, FixedVectorType::get(Ty, 4), Operands);
  return B.mark(OpGroupNonUniformBallotBitCount, Ty,
                {Operands[0], GroupReduce, Ballot});
}

Value *SPIRV::createGroupBarrier(MarkerBuilder &B) {
  return B.mark(
      OpControlBarrier, B.getVoidTy(),
      {B.getInt32(ScopeWorkgroup), B.getInt32(ScopeWorkgroup),
       B.getInt32(SemanticsAcquireRelease | SemanticsWorkgroupMemory)});
}

static Value *lower(MarkerBuilder &B, CallInst &Call, StringRef Name) {
  Type *Ty = Call.getType();
  if (Name == "group.memory.barrier.with.group.sync")
    return createGroupBarrier(B);
  if (Name.consume_front("wave."))
    return lowerWave(B, Call, Name);
  if (Value *Index = lowerIndex(B, Call, Name))
    return Index;
  if (Call.arg_empty())
    return nullptr;
  // Each access is marked by what is known of its index, whatever was promised.
  if (Name == "resource.nonuniformindex")
    return Call.getArgOperand(0);
  if (Name == "any" || Name == "all")
    return lowerVote(B, Call.getArgOperand(0), Name == "any" ? OpAny : OpAll);
  if (!isValueType(Call.getArgOperand(0)->getType(), /*IsShader=*/true))
    return nullptr;

  Inputs Operands;
  for (Value *Arg : Call.args())
    Operands.push_back(Arg);
  if (Name == "saturate")
    Operands.append({ConstantFP::get(Ty, 0), ConstantFP::get(Ty, 1)});
  if (EnumerantId Which = findExtended(Name); Which != NoEnumerant)
    return B.markExtended(Which, Ty, Operands);
  unsigned Opcode = StringSwitch<unsigned>(Name)
                        .Case("fdot", OpDot)
                        .Case("isinf", OpIsInf)
                        .Case("isnan", OpIsNan)
                        .Default(0);
  return Opcode ? B.mark(Opcode, Ty, Operands) : nullptr;
}

void SPIRV::lowerShaderIntrinsics(MarkerBuilder &B) {
  for (Function &F : B.M) {
    StringRef Name = getShaderIntrinsicName(F);
    if (Name.empty())
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto &Call = *cast<CallInst>(U);
      B.SetInsertPoint(&Call);
      Value *Result = lower(B, Call, Name);
      if (!Result)
        return refuse(Call, "the intrinsic " + F.getName());
      replace(Call, Result);
    }
  }
}
