// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The functions that a work-group or a sub-group carries out together.

#include "Prepare/SPIRVBuiltins.h"

using namespace llvm;
using namespace llvm::SPIRV;

static EnumerantId getKind(StringRef Name) {
  return Name.contains("inclusive")   ? GroupInclusiveScan
         : Name.contains("exclusive") ? GroupExclusiveScan
         : Name.contains("clustered") ? GroupClusteredReduce
                                      : GroupReduce;
}

Value *BuiltinCall::lowerBallot(unsigned Opcode) {
  Inputs Operands = {getGroupScope()};
  if (Opcode == OpGroupNonUniformBallotBitCount)
    Operands.push_back(getKind(Name));
  append_range(Operands, Args);
  bool IsTest = Opcode == OpGroupNonUniformInverseBallot ||
                Opcode == OpGroupNonUniformBallotBitExtract;
  return B.CreateZExt(B.mark(Opcode, IsTest ? B.getInt1Ty() : Ty, Operands),
                      Ty);
}

Value *BuiltinCall::lowerVote(unsigned Opcode) {
  Inputs Operands = {getGroupScope()};
  for (Value *Arg : Args)
    Operands.push_back(
        Opcode == OpGroupNonUniformAllEqual ? Arg : B.CreateIsNotNull(Arg));
  if (Ty->isVectorTy())
    return B.mark(Opcode, Ty, Operands);
  return B.CreateZExt(B.mark(Opcode, B.getInt1Ty(), Operands), Ty);
}

Value *BuiltinCall::lowerCollective(unsigned Opcode) {
  Inputs Operands = {getGroupScope(), Args[0]};
  // Before 1.5, a broadcast's source has to be constant.
  if (Opcode == OpGroupNonUniformBroadcast && !isa<Constant>(Args.back()))
    Opcode = OpGroupNonUniformShuffle;
  if (Opcode == OpGroupNonUniformRotateKHR) {
    if (Args.size() > 2 && !isa<ConstantInt>(Args[2]))
      return nullptr;
    Operands.push_back(CapabilityGroupNonUniform);
  }
  if (Opcode != OpGroupBroadcast || Args.size() == 2) {
    append_range(Operands, drop_begin(Args));
  } else {
    Value *Place = Constant::getNullValue(
        FixedVectorType::get(Args[1]->getType(), Args.size() - 1));
    for (auto [Axis, Index] : enumerate(drop_begin(Args)))
      Place = B.CreateInsertElement(Place, Index, B.getInt32(Axis));
    Operands.push_back(Place);
  }
  return B.mark(Opcode, Ty, Operands);
}

Value *BuiltinCall::lowerScan(unsigned Opcode) {
  constexpr std::array<unsigned, 3> Variants[] = {
      {OpGroupIAdd, OpGroupIAdd, OpGroupFAdd},
      {OpGroupSMin, OpGroupUMin, OpGroupFMin},
      {OpGroupSMax, OpGroupUMax, OpGroupFMax},
      {OpGroupNonUniformIAdd, OpGroupNonUniformIAdd, OpGroupNonUniformFAdd},
      {OpGroupNonUniformIMul, OpGroupNonUniformIMul, OpGroupNonUniformFMul},
      {OpGroupNonUniformSMin, OpGroupNonUniformUMin, OpGroupNonUniformFMin},
      {OpGroupNonUniformSMax, OpGroupNonUniformUMax, OpGroupNonUniformFMax}};
  for (auto [Signed, Unsigned, Float] : Variants)
    if (Opcode == Signed)
      Opcode = Ty->isFPOrFPVectorTy() ? Float
               : Proto.IsSigned       ? Signed
                                      : Unsigned;
  Value *V = Name.contains("logical") ? B.CreateIsNotNull(Args[0]) : Args[0];
  Inputs Operands = {getGroupScope(), getKind(Name), V};
  if (getKind(Name) == GroupClusteredReduce) {
    if (Args.size() != 2 || !isa<ConstantInt>(Args[1]))
      return nullptr;
    Operands.append({Args[1], CapabilityGroupNonUniformClustered});
  } else if (lookupInstrNeed(Opcode)->Capability != CapabilityGroups) {
    Operands.push_back(CapabilityGroupNonUniformArithmetic);
  }
  return B.CreateZExt(B.mark(Opcode, V->getType(), Operands), Ty);
}
