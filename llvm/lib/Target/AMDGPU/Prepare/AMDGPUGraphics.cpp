// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers interpolation, exports, and the constants that a driver fills in.

#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUSyntax.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace AMDGPU;

static Value *lowerExport(IRBuilderBase &B, IntrinsicInst &I, const Chip &C) {
  bool IsCompressed = I.getIntrinsicID() == Intrinsic::amdgcn_exp_compr;
  SmallVector<Value *, 8> Args(I.args());
  if (spellWord(Field::Target, getNumber(Args[0]), C.Gen).empty() ||
      I.getDataLayout().getTypeSizeInBits(Args[2]->getType()) != 32)
    return refuseOn(C, I, "this target or type of");
  // A word of two halves is sent whole or not at all.
  unsigned Enabled = getNumber(Args[1]) & 15;
  Args[1] = B.getInt32(
      IsCompressed ? (Enabled & 3 ? 3 : 0) | (Enabled & 12 ? 12 : 0) : Enabled);
  for (Value *&Arg : drop_begin(Args, 2))
    Arg = toWords(B, Arg)[0];
  // The row goes to m0, and there is no mask of valid pixels.
  if (I.getIntrinsicID() == Intrinsic::amdgcn_exp_row)
    Args.insert(Args.end() - 1, B.getInt32(0));
  return perform(B, findIntrinsicOpcode(I.getIntrinsicID()), Args);
}

/// The arithmetic on halves needs doubles and halves to round toward zero.
static Value *performTowardZero(IRBuilderBase &B, unsigned Opcode, Type *Ty,
                                ArrayRef<Value *> Args) {
  constexpr unsigned Mode = 1, DoubleRounding = Mode | 2 << 6 | 1 << 11,
                     TowardZero = 3;
  perform(B, S_SETREG_B32,
          {B.getInt32(DoubleRounding), B.getInt32(TowardZero)});
  Value *Result = perform(B, Opcode, Ty, Args);
  perform(B, S_SETREG_B32, {B.getInt32(DoubleRounding), B.getInt32(0)});
  return Result;
}

// The arguments end with the channel, the attribute, for halves which one, and
// the value of m0.
static Value *lowerInterpolation(IRBuilderBase &B, IntrinsicInst &I,
                                 const AMDGPUSubtarget &ST) {
  Intrinsic::ID ID = I.getIntrinsicID();
  bool IsHalf = ID == Intrinsic::amdgcn_interp_p1_f16 ||
                ID == Intrinsic::amdgcn_interp_p2_f16;
  SmallVector<Value *, 6> Args(I.args());
  Value *Base = Args.pop_back_val();
  Value *High = IsHalf ? B.getInt32(getNumber(Args.pop_back_val())) : nullptr;
  uint64_t Number = getNumber(Args.pop_back_val()),
           Channel = getNumber(Args.pop_back_val());
  if (Number > 32 || Channel > 3 ||
      (ID == Intrinsic::amdgcn_interp_mov && getNumber(Args[0]) > 2))
    return refuseOn(ST.getChip(), I, "this attribute of");
  Value *Attribute = B.getInt32(4 * Number + Channel);
  Type *Ty = I.getType();

  if (!IsHalf) {
    Args.append({Attribute, Base});
    return perform(B, findIntrinsicOpcode(ID), Ty, Args);
  }
  if (ID == Intrinsic::amdgcn_interp_p2_f16)
    return performTowardZero(B, V_INTERP_P2_F16, Ty,
                             {Args[1], Attribute, Args[0], High, Base});
  if (!ST.hasFeature(FeatureBanks16))
    return performTowardZero(B, V_INTERP_P1LL_F16, Ty,
                             {Args[0], Attribute, High, Base});
  // With 16 banks, an instruction reads only one of its two parameters from
  // LDS.
  constexpr unsigned P0 = 2;
  Value *Origin =
      perform(B, V_INTERP_MOV_F32, Ty, {B.getInt32(P0), Attribute, Base});
  return performTowardZero(B, V_INTERP_P1LV_F16, Ty,
                           {Args[0], Attribute, Origin, High, Base});
}

/// These write or read every lane of a quad that has an active one.
static Value *performInQuads(IRBuilderBase &B, IntrinsicInst &I,
                             ArrayRef<Value *> Args) {
  Value *Word =
      perform(B, findIntrinsicOpcode(I.getIntrinsicID()), B.getInt32Ty(), Args);
  return fromWords(B, perform(B, V_IN_STRICT_QUADS, B.getInt32Ty(), Word),
                   I.getType());
}

static Value *lowerParameter(IRBuilderBase &B, IntrinsicInst &I,
                             const Chip &C) {
  uint64_t Channel = getNumber(I.getArgOperand(0)),
           Number = getNumber(I.getArgOperand(1));
  if (Number > 32 || Channel > 3)
    return refuseOn(C, I, "this attribute of");
  return performInQuads(B, I,
                        {B.getInt32(4 * Number + Channel), I.getArgOperand(2)});
}

/// A last argument says that the parameters are the high halves. The first step
/// has two of them, and the second one.
static Value *lowerInRegisters(IRBuilderBase &B, IntrinsicInst &I) {
  SmallVector<Value *, 4> Args(I.args());
  if (Args.size() == 4)
    Args[3] = B.getInt32(getNumber(Args[3]) * HighForLow *
                         (I.getType()->isHalfTy() ? 0b001 : 0b101));
  return performInQuads(B, I, Args);
}

static Value *lowerRelocated(IRBuilderBase &B, IntrinsicInst &I,
                             const Chip &C) {
  const auto *Node = dyn_cast<MDNode>(
      cast<MetadataAsValue>(I.getArgOperand(0))->getMetadata());
  const auto *Name = Node && Node->getNumOperands()
                         ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                         : nullptr;
  if (!Name || Name->getString().empty())
    return refuseOn(C, I, "with no name,");
  Module &M = *I.getModule();
  GlobalValue *Symbol = M.getNamedValue(Name->getString());
  if (!Symbol)
    Symbol = new GlobalVariable(M, B.getInt32Ty(), /*isConstant=*/true,
                                GlobalValue::ExternalLinkage, nullptr,
                                Name->getString());
  return perform(B, S_ABSOLUTE, I.getType(), Symbol);
}

Value *AMDGPU::lowerGraphicsIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                                      const AMDGPUSubtarget &ST) {
  switch (I.getIntrinsicID()) {
  case Intrinsic::amdgcn_exp:
  case Intrinsic::amdgcn_exp_compr:
  case Intrinsic::amdgcn_exp_row:
    return lowerExport(B, I, ST.getChip());
  case Intrinsic::amdgcn_interp_mov:
  case Intrinsic::amdgcn_interp_p1:
  case Intrinsic::amdgcn_interp_p2:
  case Intrinsic::amdgcn_interp_p1_f16:
  case Intrinsic::amdgcn_interp_p2_f16:
    return lowerInterpolation(B, I, ST);
  case Intrinsic::amdgcn_lds_param_load:
    return lowerParameter(B, I, ST.getChip());
  case Intrinsic::amdgcn_lds_direct_load:
    return I.getType()->getPrimitiveSizeInBits() == 32
               ? performInQuads(B, I, I.getArgOperand(0))
               : refuseOn(ST.getChip(), I);
  case Intrinsic::amdgcn_interp_inreg_p10:
  case Intrinsic::amdgcn_interp_inreg_p10_f16:
  case Intrinsic::amdgcn_interp_inreg_p2:
  case Intrinsic::amdgcn_interp_inreg_p2_f16:
  case Intrinsic::amdgcn_interp_p10_rtz_f16:
  case Intrinsic::amdgcn_interp_p2_rtz_f16:
    return lowerInRegisters(B, I);
  case Intrinsic::amdgcn_reloc_constant:
    return lowerRelocated(B, I, ST.getChip());
  default:
    return nullptr;
  }
}
