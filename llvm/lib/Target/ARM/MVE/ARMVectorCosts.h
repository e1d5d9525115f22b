// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the vectorizers are told about MVE. A cost is roughly the instructions
// that arm-lower-vectors would write. Without MVE, the usual answers stand.

#ifndef LLVM_LIB_TARGET_ARM_MVE_ARMVECTORCOSTS_H
#define LLVM_LIB_TARGET_ARM_MVE_ARMVECTORCOSTS_H

#include "ARMSubtarget.h"
#include "MVE/ARMVectorUnit.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTTIImpl.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Vectorize/LoopVectorizationLegality.h"

namespace llvm::ARM {

template <typename Impl>
class VectorCosts : public isel::CommonTTIImpl<Impl, 13> {
  using Base = isel::CommonTTIImpl<Impl, 13>;
  using Kind = TTI::TargetCostKind;

public:
  VectorCosts(const TargetMachine &TM, const Function &F)
      : Base(TM, F), Core(TM.getSubtarget<ARMSubtarget>(F)),
        HasMVE(Core.hasMVE()) {}

  // Before it has chosen a width, the loop vectorizer asks about a scalar.
  bool isLegalMaskedLoad(Type *Ty, Align Alignment) const {
    return HasMVE && canMask(asVector(Ty), Alignment);
  }
  bool isLegalMaskedStore(Type *Ty, Align Alignment) const {
    return isLegalMaskedLoad(Ty, Alignment);
  }
  bool isLegalMaskedGather(Type *Ty, Align Alignment) const {
    return HasMVE && canGather(asVector(Ty), Alignment);
  }
  bool isLegalMaskedScatter(Type *Ty, Align Alignment) const {
    return isLegalMaskedGather(Ty, Alignment);
  }

  /// A loop can mask its last round for nothing, unless it has structures,
  /// or lanes that move.
  bool preferPredicateOverEpilogue(TailFoldingInfo *Loop) const {
    auto GoesDown = [&](Instruction &I) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      return Pointer &&
             Loop->LVL->isConsecutivePtr(getLoadStoreType(&I), Pointer) < 0;
    };
    return HasMVE && !Loop->IAI->hasGroups() &&
           none_of(Loop->LVL->getLoop()->blocks(),
                   [&](BasicBlock *BB) { return any_of(*BB, GoesDown); }) &&
           Loop->LVL->getFixedOrderRecurrences().empty() &&
           all_of(Loop->LVL->getReductionVars(), [](const auto &Entry) {
             return !RecurrenceDescriptor::isAnyOfRecurrenceKind(
                 Entry.second.getRecurrenceKind());
           });
  }
  TailFoldingStyle getPreferredTailFoldingStyle(bool MayOverflow) {
    return HasMVE ? TailFoldingStyle::Data
                  : Base::getPreferredTailFoldingStyle(MayOverflow);
  }
  bool preferInLoopReduction(unsigned Opcode, Type *Ty,
                             TTI::ReductionFlags) const {
    return HasMVE && Opcode == Instruction::Add &&
           Ty->getScalarSizeInBits() <= 64;
  }
  bool preferPredicatedReductionSelect(unsigned, Type *,
                                       TTI::ReductionFlags) const {
    return HasMVE;
  }
  bool shouldExpandReduction(const IntrinsicInst *I) const {
    using namespace Intrinsic;
    if (HasMVE && I->getIntrinsicID() == vector_reduce_fadd)
      return !I->getType()->isFloatTy();
    return !HasMVE || !is_contained({vector_reduce_add, vector_reduce_smin,
                                     vector_reduce_smax, vector_reduce_umin,
                                     vector_reduce_umax},
                                    I->getIntrinsicID());
  }
  TTI::AddressingModeKind getPreferredAddressingMode(const Loop *,
                                                     ScalarEvolution *) const {
    return HasMVE ? TTI::AMK_PostIndexed : TTI::AMK_None;
  }
  unsigned getRegUsageForType(Type *Ty) {
    std::optional<Packing> Pack = HasMVE ? Packing::of(Ty) : std::nullopt;
    return !Pack            ? Base::getRegUsageForType(Ty)
           : Pack->isMask() ? 0
                            : Pack->countRegisters();
  }

  InstructionCost getArithmeticInstrCost(unsigned Opcode, Type *Ty, Kind K,
                                         TTI::OperandValueInfo L = {},
                                         TTI::OperandValueInfo R = {},
                                         ArrayRef<const Value *> Args = {},
                                         const Instruction *I = nullptr) {
    if (!isOurs(Ty))
      return Base::getArithmeticInstrCost(Opcode, Ty, K, L, R, Args, I);
    if (Instruction::isIntDivRem(Opcode) && R.isConstant() && R.isUniform() &&
        canDivide(Ty))
      return 4;
    return Ty->isIntOrIntVectorTy(1) ? 1 : price(Opcode, 0, Ty);
  }

  InstructionCost getIntrinsicInstrCost(const IntrinsicCostAttributes &Call,
                                        Kind K) {
    Type *Ty = Call.getReturnType();
    if (HasMVE && Call.getID() == Intrinsic::get_active_lane_mask)
      return perRegister(Ty, 1);
    if (!isOurs(Ty) || !isTriviallyVectorizable(Call.getID()))
      return Base::getIntrinsicInstrCost(Call, K);
    return Call.getID() == Intrinsic::bswap
               ? perRegister(Ty, 1)
               : price(Instruction::Call, Call.getID(), Ty);
  }

  InstructionCost getCmpSelInstrCost(unsigned Opcode, Type *Ty, Type *Condition,
                                     CmpInst::Predicate Predicate, Kind K,
                                     const Instruction *I = nullptr) {
    if (!isOurs(Ty))
      return Base::getCmpSelInstrCost(Opcode, Ty, Condition, Predicate, K, I);
    // Only one predicate is at hand.
    bool IsLacking = Opcode == Instruction::FCmp &&
                     !Lanewise::find(Instruction::FAdd, 0, Ty, Core);
    return IsLacking || !isNarrow(Ty)
               ? perLane(Ty)
               : perRegister(Ty, isOneRegister(Ty) ? 1 : 4);
  }

  InstructionCost getCastInstrCost(unsigned Opcode, Type *To, Type *From,
                                   TTI::CastContextHint Hint, Kind K,
                                   const Instruction *I = nullptr) {
    if (!isOurs(To) || !isOurs(From))
      return Base::getCastInstrCost(Opcode, To, From, Hint, K, I);
    bool HasFloats = To->isFPOrFPVectorTy() || From->isFPOrFPVectorTy();
    if (Opcode == Instruction::BitCast ||
        (I && isOneRegister(From) && isFactorOfLongSum(*I)))
      return 0;
    if (!isNarrow(To) || !isNarrow(From) ||
        (HasFloats && !Core.hasFeature(FeatureMVEFloat)))
      return perLane(To);
    // An access widens or narrows for nothing, but a mask for it would have to
    // be split.
    Type *Wider =
        To->getScalarSizeInBits() > From->getScalarSizeInBits() ? To : From;
    if (!HasFloats &&
        (Hint == TTI::CastContextHint::Normal ||
         (Hint == TTI::CastContextHint::Masked && isOneRegister(Wider))))
      return perRegister(Wider, 1) - 1;
    return isOneRegister(Wider) ? InstructionCost(Opcode != Instruction::Trunc)
                                : perRegister(Wider, 4);
  }

  InstructionCost getMemoryOpCost(unsigned Opcode, Type *Ty,
                                  MaybeAlign Alignment, unsigned Space, Kind K,
                                  TTI::OperandValueInfo Stored = {},
                                  const Instruction *I = nullptr) {
    if (!isOurs(Ty))
      return Base::getMemoryOpCost(Opcode, Ty, Alignment, Space, K, Stored, I);
    std::optional<Packing> Pack = Packing::of(Ty);
    return Pack && Pack->isAccessible(Alignment.valueOrOne())
               ? perRegister(Ty, 1)
               : perLane(Ty);
  }

  InstructionCost getMaskedMemoryOpCost(unsigned Opcode, Type *Ty,
                                        Align Alignment, unsigned Space,
                                        Kind K) {
    if (!isOurs(Ty))
      return Base::getMaskedMemoryOpCost(Opcode, Ty, Alignment, Space, K);
    return canMask(Ty, Alignment) ? perRegister(Ty, isOneRegister(Ty) ? 1 : 4)
                                  : 2 * perLane(Ty);
  }

  InstructionCost getGatherScatterOpCost(unsigned Opcode, Type *Ty,
                                         const Value *Pointer, bool HasMask,
                                         Align Alignment, Kind K,
                                         const Instruction *I = nullptr) {
    if (!isOurs(Ty))
      return Base::getGatherScatterOpCost(Opcode, Ty, Pointer, HasMask,
                                          Alignment, K, I);
    return canGather(Ty, Alignment) ? InstructionCost(4) : 2 * perLane(Ty);
  }

  InstructionCost getShuffleCost(TTI::ShuffleKind Shape, VectorType *Ty,
                                 ArrayRef<int> Mask, Kind K, int Index,
                                 VectorType *Part,
                                 ArrayRef<const Value *> Args = {},
                                 const Instruction *I = nullptr) {
    if (Core.hasNEON() &&
        (Shape == TTI::SK_Reverse || Shape == TTI::SK_Broadcast))
      return this->getTypeLegalizationCost(Ty).first *
             (Shape == TTI::SK_Reverse ? 2 : 1);
    if (!isOurs(Ty))
      return Base::getShuffleCost(Shape, Ty, Mask, K, Index, Part, Args, I);
    return perRegister(Ty, Shape == TTI::SK_Broadcast ? 1 : 5);
  }

  InstructionCost getArithmeticReductionCost(unsigned Opcode, VectorType *Ty,
                                             std::optional<FastMathFlags> Flags,
                                             Kind K) {
    if (!HasMVE || Opcode != Instruction::Add)
      return Base::getArithmeticReductionCost(Opcode, Ty, Flags, K);
    return isNarrow(Ty) ? perRegister(Ty, 1) : perLane(Ty);
  }
  InstructionCost getExtendedReductionCost(unsigned Opcode, bool IsUnsigned,
                                           Type *Sum, VectorType *Ty,
                                           FastMathFlags Flags, Kind K) {
    return HasMVE && Opcode == Instruction::Add && isNarrow(Ty) &&
                   isOneRegister(Ty)
               ? InstructionCost(1)
               : Base::getExtendedReductionCost(Opcode, IsUnsigned, Sum, Ty,
                                                Flags, K);
  }
  InstructionCost getMulAccReductionCost(bool IsUnsigned, Type *Sum,
                                         VectorType *Ty, Kind K) {
    return HasMVE && isNarrow(Ty) && isOneRegister(Ty)
               ? InstructionCost(1)
               : Base::getMulAccReductionCost(IsUnsigned, Sum, Ty, K);
  }

protected:
  const ARMSubtarget &Core;
  const bool HasMVE;

private:
  bool isOurs(Type *Ty) const { return HasMVE && isa<FixedVectorType>(Ty); }
  static Type *asVector(Type *Ty) {
    return Ty->isVectorTy() ? Ty : FixedVectorType::get(Ty, 4);
  }
  /// Whether its lanes are in registers, and no wider than a word.
  static bool isNarrow(Type *Ty) {
    std::optional<Packing> Pack = Packing::of(Ty);
    return Pack && Pack->Width <= 32;
  }
  static bool isOneRegister(Type *Ty) {
    std::optional<Packing> Pack = Packing::of(Ty);
    return Pack && Pack->countRegisters() == 1;
  }

  /// The vectorizer prices a sum of products as one instruction, but misses the
  /// extensions of the factors if the product has one too.
  static bool isFactorOfLongSum(const Instruction &Cast) {
    using namespace PatternMatch;
    const Instruction *Last = &Cast;
    for (int Step = 0; Step != 3; ++Step)
      Last = Last->hasOneUser() ? Last->user_back() : Last;
    auto Extension = m_ZExtOrSExt(m_Value());
    return match(Last, m_c_Add(m_ZExtOrSExt(m_Mul(Extension, Extension)),
                               m_Value())) &&
           any_of(Last->operand_values(), IsaPred<PHINode>);
  }

  /// Each lane goes to the core and back.
  static InstructionCost perLane(Type *Ty) {
    return 5 * cast<FixedVectorType>(Ty)->getNumElements();
  }
  static InstructionCost perRegister(Type *Ty, unsigned Steps) {
    std::optional<Packing> Pack = Packing::of(Ty);
    return Pack ? Steps * Pack->countRegisters() : perLane(Ty);
  }
  InstructionCost price(unsigned Opcode, Intrinsic::ID ID, Type *Ty) const {
    return Lanewise::find(Opcode, ID, Ty, Core) ? perRegister(Ty, 1)
                                                : perLane(Ty);
  }
};

} // namespace llvm::ARM

#endif
