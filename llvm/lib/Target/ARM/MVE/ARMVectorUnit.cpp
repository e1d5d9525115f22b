// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tables of what MVE does.

#include "MVE/ARMVectorUnit.h"
#include "ARMSubtarget.h"
#include "Select/ARMVectorSelector.h"

using namespace llvm;
using namespace llvm::ARM;

namespace llvm::ARM {
#define GET_Relatives_DECL
#define GET_Relatives_IMPL
#include "ARMGenTables.inc"
} // namespace llvm::ARM

const Relative *ARM::findRelative(unsigned Opcode, Relation How) {
  return findRelativeRow(Opcode, uint8_t(How));
}

std::optional<Packing> Packing::of(Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector)
    return std::nullopt;
  unsigned Lanes = Vector->getNumElements(),
           Bits = Ty->isPtrOrPtrVectorTy() ? 32 : Ty->getScalarSizeInBits();
  // Nothing widens lanes to 64 bits, and there are only eight registers.
  if (Lanes < 2 || !isPowerOf2_32(Lanes) || Lanes * Bits > 1024 ||
      !is_contained({1U, 8U, 16U, 32U, 64U}, Bits) ||
      (Bits == 1 ? Lanes > 16 : Lanes == 2 && Bits != 64))
    return std::nullopt;
  return Packing{Lanes, Bits, std::max(Bits, 128 / Lanes)};
}

unsigned ARM::findMember(unsigned Kin, unsigned Width, bool IsFloat) {
  return Family::find(Kin,
                      MVT::getVectorVT(IsFloat ? MVT::getFloatingPointVT(Width)
                                               : MVT::getIntegerVT(Width),
                                       128 / Width));
}

namespace {
struct Row {
  unsigned Key, Kin;
  Filling Needs = Filling::Any;
  /// Whether a lane has to fill its place.
  bool NeedsAll = false;
  bool Flushes = false;
};
} // namespace

static const Row *findRow(unsigned Opcode, Intrinsic::ID ID) {
  using namespace Family;
  constexpr Filling Any = Filling::Any, Zeros = Filling::Zeros,
                    Signs = Filling::Signs;
  static constexpr Row Operations[] = {
      {Instruction::Add, qVADD},
      {Instruction::Sub, qVSUB},
      {Instruction::Mul, qVMUL},
      {Instruction::Shl, qVSHLu},
      {Instruction::LShr, qVSHLu, Zeros},
      {Instruction::AShr, qVSHLs, Signs},
      {Instruction::FAdd, qVADD, Any, true, true},
      {Instruction::FSub, qVSUB, Any, true, true},
      {Instruction::FMul, qVMUL, Any, true, true},
      {Instruction::FNeg, qVNEG, Any, true}};
  static constexpr Row Intrinsics[] = {
      {Intrinsic::smin, qVMINs, Signs},
      {Intrinsic::smax, qVMAXs, Signs},
      {Intrinsic::umin, qVMINu, Zeros},
      {Intrinsic::umax, qVMAXu, Zeros},
      {Intrinsic::abs, qVABS, Signs},
      {Intrinsic::sadd_sat, qVQADDs, Any, true},
      {Intrinsic::uadd_sat, qVQADDu, Any, true},
      {Intrinsic::ssub_sat, qVQSUBs, Any, true},
      {Intrinsic::usub_sat, qVQSUBu, Zeros},
      {Intrinsic::ctlz, qVCLZ, Any, true},
      {Intrinsic::bitreverse, qVBRSR},
      {Intrinsic::fabs, qVABS, Any, true},
      {Intrinsic::fma, qVFMA, Any, true, true},
      {Intrinsic::fmuladd, qVFMA, Any, true, true},
      {Intrinsic::minnum, qVMINs, Any, true, true},
      {Intrinsic::maxnum, qVMAXs, Any, true, true},
      {Intrinsic::floor, qVRINTm, Any, true, true},
      {Intrinsic::ceil, qVRINTp, Any, true, true},
      {Intrinsic::trunc, qVRINTz, Any, true},
      {Intrinsic::round, qVRINTa, Any, true},
      {Intrinsic::roundeven, qVRINTn, Any, true},
      {Intrinsic::rint, qVRINTx, Any, true, true}};
  bool IsCall = Opcode == Instruction::Call;
  for (const Row &Own : IsCall ? ArrayRef(Intrinsics) : ArrayRef(Operations))
    if (Own.Key == (IsCall ? ID : Opcode))
      return &Own;
  return nullptr;
}

std::optional<Lanewise> Lanewise::find(unsigned Opcode, Intrinsic::ID ID,
                                       Type *Ty, const ARMSubtarget &ST) {
  std::optional<Packing> Pack = Packing::of(Ty);
  if (!Pack || Pack->isMask() || Ty->getScalarType()->isBFloatTy())
    return std::nullopt;
  if (Instruction::isBitwiseLogicOp(Opcode))
    return Lanewise{Opcode == Instruction::And  ? qVAND
                    : Opcode == Instruction::Or ? qVORR
                                                : qVEOR,
                    Filling::Any, false};
  const Row *Found = findRow(Opcode, ID);
  unsigned Member =
      Found && (Pack->isFull() || !Found->NeedsAll)
          ? findMember(Found->Kin, Pack->Width, Ty->isFPOrFPVectorTy())
          : 0;
  if (!Member || !ST.has(Member))
    return std::nullopt;
  return Lanewise{Member, Found->Needs, Found->Flushes && Pack->Bits == 32};
}

bool ARM::canDivide(Type *Ty) {
  std::optional<Packing> Pack = Packing::of(Ty);
  return Pack && Pack->Lanes * Pack->Bits == 128 && Pack->Bits <= 32;
}

bool ARM::canMask(Type *Ty, Align Alignment) {
  std::optional<Packing> Pack = Packing::of(Ty);
  return Pack && Pack->Lanes <= 16 && Pack->Bits <= 32 &&
         Pack->isAccessible(Alignment);
}

bool ARM::canGather(Type *Ty, Align Alignment) {
  std::optional<Packing> Pack = Packing::of(Ty);
  return Pack && Pack->Lanes == 4 && !Pack->isMask() && Pack->Bits <= 32 &&
         8 * Alignment.value() >= Pack->Bits;
}
