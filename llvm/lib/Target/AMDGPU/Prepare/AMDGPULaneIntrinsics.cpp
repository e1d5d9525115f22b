// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers the intrinsics that work across the lanes of a wave.

#include "MCTargetDesc/AMDGPUSyntax.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace AMDGPU;

static Value *getLaneNumber(IRBuilderBase &B, const Chip &C) {
  Value *Low = perform(B, V_MBCNT_LO_U32_B32, B.getInt32Ty(),
                       {B.getInt32(-1), B.getInt32(0)});
  return C.WaveSize == 32 ? Low
                          : perform(B, V_MBCNT_HI_U32_B32, B.getInt32Ty(),
                                    {B.getInt32(-1), Low});
}

Value *AMDGPU::ballot(IRBuilderBase &B, Value *Condition, const Chip &C) {
  return perform(B, BALLOT, B.getIntNTy(C.WaveSize), Condition);
}

Value *AMDGPU::getOwnBit(IRBuilderBase &B, Value *Mask, const Chip &C) {
  Type *Ty = B.getIntNTy(C.WaveSize);
  Value *Lane = B.CreateZExt(getLaneNumber(B, C), Ty);
  return B.CreateTrunc(B.CreateLShr(B.CreateZExtOrTrunc(Mask, Ty), Lane),
                       B.getInt1Ty());
}

static Value *lowerPermutation(IRBuilderBase &B, IntrinsicInst &I,
                               const Chip &C) {
  // The last five arguments are the source and the instruction's fields.
  SmallVector<Value *, 6> Args(I.args());
  MutableArrayRef<Value *> Fields = MutableArrayRef(Args).take_back(4);
  uint64_t How = getNumber(Fields[0]);
  if (How > 0x1ff || spellOption({Field::Control, "", Option::Word, 0, 9},
                                 int64_t(How), V_MOV_B32_DPP, C.Gen)
                         .empty())
    return refuseOn(C, I, "this DPP control of");
  for (Value *&Mask : Fields.drop_front())
    Mask = B.getInt32(getNumber(Mask) & 15);
  return performByWord(B, V_MOV_B32_DPP, {Args[0], Args[Args.size() - 5]},
                       Fields);
}

/// A copy that says in which lanes its value is computed.
static Value *lowerModeCopy(IRBuilderBase &B, IntrinsicInst &I,
                            unsigned Opcode) {
  return buildLeaves(B, I.getType(), [&](ArrayRef<unsigned> Path) {
    SmallVector<Value *, 2> Leaves;
    for (Value *Arg : I.args())
      Leaves.push_back(getLeaf(B, Arg, Path));
    return performByWord(B, Opcode, Leaves);
  });
}

Value *AMDGPU::lowerLaneIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                                  const Chip &C) {
  auto Arg = [&](unsigned Index) { return I.getArgOperand(Index); };
  Type *Ty = I.getType();
  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::amdgcn_ballot:
    return B.CreateZExtOrTrunc(ballot(B, Arg(0), C), Ty);
  case Intrinsic::amdgcn_inverse_ballot:
    return getOwnBit(B, Arg(0), C);
  case Intrinsic::amdgcn_icmp:
  case Intrinsic::amdgcn_fcmp: {
    auto Test = CmpInst::Predicate(getNumber(Arg(2)));
    if (!(ID == Intrinsic::amdgcn_icmp ? CmpInst::isIntPredicate(Test)
                                       : CmpInst::isFPPredicate(Test)))
      return PoisonValue::get(Ty);
    return B.CreateZExtOrTrunc(ballot(B, B.CreateCmp(Test, Arg(0), Arg(1)), C),
                               Ty);
  }
  case Intrinsic::amdgcn_readfirstlane:
    return performByWord(B, V_READFIRSTLANE_B32, Arg(0));
  case Intrinsic::amdgcn_readlane:
    return performByWord(B, V_READLANE_B32, Arg(0), Arg(1));
  case Intrinsic::amdgcn_writelane: {
    // An inactive lane may keep something else in the same register.
    Value *Lane = performByWord(B, V_READFIRSTLANE_B32, Arg(1));
    Value *Hit =
        B.CreateICmpEQ(getLaneNumber(B, C), B.CreateAnd(Lane, C.WaveSize - 1));
    return B.CreateSelect(Hit, performByWord(B, V_READFIRSTLANE_B32, Arg(0)),
                          Arg(2));
  }
  case Intrinsic::amdgcn_mov_dpp:
  case Intrinsic::amdgcn_update_dpp:
    return lowerPermutation(B, I, C);
  case Intrinsic::amdgcn_mov_dpp8:
    return performByWord(B, V_MOV_B32_DPP8, {Arg(0), Arg(0)},
                         B.getInt32(getNumber(Arg(1)) & maxUIntN(24)));
  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
    return performByWord(
        B, findIntrinsicOpcode(ID), {Arg(0), Arg(1)},
        {Arg(2), Arg(3),
         B.getInt32(getNumber(Arg(4)) | getNumber(Arg(5)) << 1)});
  case Intrinsic::amdgcn_softwqm:
    // Whatever comes before a need for whole quads runs in them.
    return Arg(0);
  case Intrinsic::amdgcn_wqm:
    // A caller's inactive lanes would be overwritten as helpers.
    if (!isEntry(*I.getFunction()))
      return refuse(I, "outside a kernel or a shader, llvm.amdgcn.wqm");
    [[fallthrough]];
  case Intrinsic::amdgcn_strict_wqm:
  case Intrinsic::amdgcn_strict_wwm:
  case Intrinsic::amdgcn_wwm:
  case Intrinsic::amdgcn_set_inactive:
    return lowerModeCopy(B, I, findIntrinsicOpcode(ID));
  default:
    return nullptr;
  }
}
