// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers the target's own intrinsics to markers.

#include "AMDGPUSubtarget.h"
#include "AMDGPUTables.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace AMDGPU;

std::optional<Input> AMDGPU::findInput(Intrinsic::ID ID) {
  using namespace Intrinsic;
  static constexpr std::pair<Intrinsic::ID, Input> Readers[] = {
      {amdgcn_dispatch_ptr, DispatchPointer},
      {amdgcn_queue_ptr, QueuePointer},
      {amdgcn_implicitarg_ptr, ImplicitPointer},
      {amdgcn_dispatch_id, DispatchID},
      {amdgcn_workgroup_id_x, GroupX},
      {amdgcn_workgroup_id_y, GroupY},
      {amdgcn_workgroup_id_z, GroupZ},
      {amdgcn_workitem_id_x, ItemX},
      {amdgcn_workitem_id_y, ItemY},
      {amdgcn_workitem_id_z, ItemZ},
      {amdgcn_kernarg_segment_ptr, ArgumentPointer}};
  for (auto [Reader, Which] : Readers)
    if (Reader == ID)
      return Which;
  return std::nullopt;
}

static Value *lowerInput(IRBuilderBase &B, IntrinsicInst &I, Input Which,
                         const AMDGPUSubtarget &ST) {
  bool InKernel = isKernel(*I.getFunction());
  if (Which == ArgumentPointer && !InKernel)
    return Constant::getNullValue(I.getType());
  if (Which < ItemX || Which > ItemZ || (InKernel && !ST.isCDNA2()))
    return readInput(B, Which, I.getType());
  return perform(B, V_BFE_U32, I.getType(),
                 {readInput(B, Items, I.getType()),
                  B.getInt32(10 * (Which - ItemX)), B.getInt32(10)});
}

static Value *getLaneNumber(IRBuilderBase &B) {
  Value *Count = B.getInt32(0);
  for (unsigned Opcode : {V_MBCNT_LO_U32_B32, V_MBCNT_HI_U32_B32})
    Count = perform(B, Opcode, B.getInt32Ty(), {B.getInt32(-1), Count});
  return Count;
}

/// Performs \p Opcode on each word of the \p Wide values.
static Value *performByWord(IRBuilderBase &B, unsigned Opcode,
                            ArrayRef<Value *> Wide, ArrayRef<Value *> Rest) {
  auto Words = map_to_vector(Wide, [&](Value *V) { return toWords(B, V); });
  SmallVector<Value *, 4> Results;
  for (size_t I = 0; I != Words[0].size(); ++I) {
    auto Args = map_to_vector(Words, [&](const auto &Own) { return Own[I]; });
    append_range(Args, Rest);
    Results.push_back(perform(B, Opcode, B.getInt32Ty(), Args));
  }
  return fromWords(B, Results, Wide[0]->getType());
}

static Value *ballot(IRBuilderBase &B, Value *Condition, Type *Ty) {
  return B.CreateZExtOrTrunc(perform(B, BALLOT, B.getInt64Ty(), Condition), Ty);
}

static Value *lowerPermutation(IRBuilderBase &B, IntrinsicInst &I) {
  // The last five arguments are the source and the instruction's fields.
  SmallVector<Value *, 6> Args(I.args());
  MutableArrayRef<Value *> Fields = MutableArrayRef(Args).take_back(4);
  uint64_t How = cast<ConstantInt>(Fields[0])->getZExtValue();
  if (How >= 0x100 && !(How < 0x130   ? How & 15
                        : How < 0x140 ? How % 4 == 0
                                      : How < 0x144))
    return refuse(I, "this DPP control");
  Fields[3] = B.CreateZExt(Fields[3], B.getInt32Ty());
  return performByWord(B, V_MOV_B32_DPP, {Args[0], Args[Args.size() - 5]},
                       Fields);
}

static Value *lowerByTable(IRBuilderBase &B, IntrinsicInst &I,
                           const AMDGPUSubtarget &ST) {
  unsigned Opcode = findIntrinsicOpcode(
      I.getIntrinsicID(),
      I.arg_empty() ? 0 : I.getArgOperand(0)->getType()->getScalarSizeInBits());
  bool Dot = has(getDesc(Opcode), IsDot);
  if (!Opcode || (Dot && !ST.hasDot()))
    return refuse(I, "on " + ST.getCPU() + ", the intrinsic " +
                         I.getCalledFunction()->getName());
  auto Args = map_to_vector(I.args(), [&](Value *V) {
    return V->getType()->isVectorTy() ? toWords(B, V)[0] : V;
  });
  if (Dot)
    Args.back() = B.getInt32(cast<Constant>(Args.back())->isOneValue() * Clamp);
  if (!I.getType()->isVectorTy() && !I.getType()->isIntegerTy(16))
    return perform(B, Opcode, I.getType(), Args);
  return fromWords(B, perform(B, Opcode, B.getInt32Ty(), Args), I.getType());
}

Value *AMDGPU::lowerTargetIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                                    const AMDGPUSubtarget &ST) {
  Intrinsic::ID ID = I.getIntrinsicID();
  if (std::optional<Input> Which = findInput(ID))
    return lowerInput(B, I, *Which, ST);
  auto Arg = [&](unsigned Index) { return I.getArgOperand(Index); };
  Type *Ty = I.getType();
  switch (ID) {
  case Intrinsic::amdgcn_wavefrontsize:
    return B.getInt32(WaveSize);
  case Intrinsic::amdgcn_groupstaticsize:
    if (!isKernel(*I.getFunction()))
      return refuse(I, "outside a kernel, llvm.amdgcn.groupstaticsize");
    return B.getInt32(getNote(*I.getFunction(), Note::LocalBytes));
  case Intrinsic::amdgcn_is_shared:
  case Intrinsic::amdgcn_is_private:
    return B.CreateICmpEQ(toWords(B, Arg(0))[1],
                          getAperture(B, ID == Intrinsic::amdgcn_is_shared
                                             ? LocalSpace
                                             : PrivateSpace));
  case Intrinsic::amdgcn_ballot:
    return ballot(B, Arg(0), Ty);
  case Intrinsic::amdgcn_inverse_ballot:
    return B.CreateTrunc(
        B.CreateLShr(B.CreateZExt(Arg(0), B.getInt64Ty()),
                     B.CreateZExt(getLaneNumber(B), B.getInt64Ty())),
        Ty);
  case Intrinsic::amdgcn_icmp:
  case Intrinsic::amdgcn_fcmp: {
    auto Test = CmpInst::Predicate(cast<ConstantInt>(Arg(2))->getZExtValue());
    if (!(ID == Intrinsic::amdgcn_icmp ? CmpInst::isIntPredicate(Test)
                                       : CmpInst::isFPPredicate(Test)))
      return PoisonValue::get(Ty);
    return ballot(B, B.CreateCmp(Test, Arg(0), Arg(1)), Ty);
  }
  case Intrinsic::amdgcn_readfirstlane:
    return performByWord(B, V_READFIRSTLANE_B32, Arg(0), {});
  case Intrinsic::amdgcn_readlane:
    return performByWord(B, V_READLANE_B32, Arg(0), Arg(1));
  case Intrinsic::amdgcn_writelane: {
    // An inactive lane may keep something else in the same register.
    Value *Lane = performByWord(B, V_READFIRSTLANE_B32, Arg(1), {});
    Value *Hit =
        B.CreateICmpEQ(getLaneNumber(B), B.CreateAnd(Lane, WaveSize - 1));
    return B.CreateSelect(
        Hit, performByWord(B, V_READFIRSTLANE_B32, Arg(0), {}), Arg(2));
  }
  case Intrinsic::amdgcn_mov_dpp:
  case Intrinsic::amdgcn_update_dpp:
    return lowerPermutation(B, I);
  case Intrinsic::amdgcn_div_scale:
    if (Arg(0)->getType()->isHalfTy())
      break;
    return perform(
        B, Arg(0)->getType()->isFloatTy() ? V_DIV_SCALE_F32 : V_DIV_SCALE_F64,
        Ty,
        {Arg(cast<Constant>(Arg(2))->isOneValue() ? 0 : 1), Arg(1), Arg(0)});
  case Intrinsic::amdgcn_sched_barrier:
  case Intrinsic::amdgcn_sched_group_barrier:
  case Intrinsic::amdgcn_iglp_opt:
    return perform(B, ORDER);
  default:
    break;
  }
  return isImageIntrinsic(ID) ? lowerImageIntrinsic(B, I, ST)
                              : lowerByTable(B, I, ST);
}
