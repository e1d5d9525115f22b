// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the vectorizers are told about HVX. A cost is roughly the instructions
// that hexagon-lower-vectors would write. Without HVX, the usual answers stand.

#ifndef LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORCOSTS_H
#define LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORCOSTS_H

#include "HVX/HexagonVectorUnit.h"
#include "HexagonSubtarget.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTTIImpl.h"

namespace llvm::Hexagon {

template <typename Impl>
class VectorCosts : public isel::CommonTTIImpl<Impl, 28> {
  using Base = isel::CommonTTIImpl<Impl, 28>;
  using Kind = TTI::TargetCostKind;

public:
  VectorCosts(const TargetMachine &TM, const Function &F, bool Vectorizes)
      : Base(TM, F), Unit(TM.getSubtarget<HexagonSubtarget>(F)),
        Vectorizes(Vectorizes && Unit.Bytes) {}

  unsigned getNumberOfRegisters(unsigned Class) const {
    return Class == 1 && Vectorizes ? 32 : Base::getNumberOfRegisters(Class);
  }
  TypeSize getRegisterBitWidth(TTI::RegisterKind Which) const {
    return Which == TTI::RGK_FixedWidthVector && Vectorizes
               ? TypeSize::getFixed(8 * Unit.Bytes)
               : Base::getRegisterBitWidth(Which);
  }
  unsigned getMinVectorRegisterBitWidth() const {
    return Vectorizes ? 8 * Unit.Bytes : Base::getMinVectorRegisterBitWidth();
  }
  unsigned getRegUsageForType(Type *Ty) {
    return Unit.isWide(Ty) ? (isMask(Ty) ? 1 : Unit.countRegisters(Ty))
                           : Base::getRegUsageForType(Ty);
  }
  unsigned getNumberOfParts(Type *Ty) {
    return Unit.isWide(Ty) ? Unit.countRegisters(Ty)
                           : Base::getNumberOfParts(Ty);
  }
  bool shouldMaximizeVectorBandwidth(TTI::RegisterKind) const { return true; }
  unsigned getMaxInterleaveFactor(ElementCount Lanes) const {
    return Vectorizes && Lanes.isVector() ? 2 : 1;
  }
  bool enableInterleavedAccessVectorization() const { return Vectorizes; }
  bool isLegalMaskedLoad(Type *Ty, Align) const {
    return Ty->isVectorTy()
               ? Unit.isWide(Ty) && !isMask(Ty)
               : Vectorizes &&
                     is_contained({8, 16, 32}, Ty->getScalarSizeInBits());
  }
  bool isLegalMaskedStore(Type *Ty, Align Alignment) const {
    return isLegalMaskedLoad(Ty, Alignment);
  }

  InstructionCost getArithmeticInstrCost(unsigned Opcode, Type *Ty, Kind K,
                                         TTI::OperandValueInfo L = {},
                                         TTI::OperandValueInfo R = {},
                                         ArrayRef<const Value *> Args = {},
                                         const Instruction *I = nullptr) {
    if (!isOurs(Ty))
      return Base::getArithmeticInstrCost(Opcode, Ty, K, L, R, Args, I);
    bool HasNoFormula =
        Instruction::isIntDivRem(Opcode) && !(R.isConstant() && R.isUniform());
    return price(HasNoFormula ? 0 : getNodeOfOpcode(Opcode), Ty,
                 I && isa<FPMathOperator>(I) ? I->getFastMathFlags()
                                             : FastMathFlags());
  }

  InstructionCost getIntrinsicInstrCost(const IntrinsicCostAttributes &Call,
                                        Kind K) {
    Type *Ty = Call.getReturnType();
    if (!isOurs(Ty) || !isTriviallyVectorizable(Call.getID()))
      return Base::getIntrinsicInstrCost(Call, K);
    return price(getNodeOfIntrinsic(Call.getID()), Ty, Call.getFlags());
  }

  InstructionCost getCmpSelInstrCost(unsigned Opcode, Type *Ty, Type *Condition,
                                     CmpInst::Predicate Predicate, Kind K,
                                     const Instruction *I = nullptr) {
    if (!isOurs(Ty))
      return Base::getCmpSelInstrCost(Opcode, Ty, Condition, Predicate, K, I);
    return perRegister(Ty, Opcode == Instruction::FCmp ? 12 : 1);
  }

  InstructionCost getCastInstrCost(unsigned Opcode, Type *To, Type *From,
                                   TTI::CastContextHint Hint, Kind K,
                                   const Instruction *I = nullptr) {
    if (!isOurs(To) || !isOurs(From))
      return Base::getCastInstrCost(Opcode, To, From, Hint, K, I);
    if (!Unit.isWide(To) || !Unit.isWide(From) ||
        (Opcode != Instruction::BitCast &&
         !(To->isIntOrIntVectorTy() && From->isIntOrIntVectorTy())))
      return perLane(To);
    if (Opcode == Instruction::BitCast)
      return isMask(To) || isMask(From) ? perLane(To) : 0;
    return std::max(Unit.countRegisters(To), Unit.countRegisters(From));
  }

  InstructionCost getMemoryOpCost(unsigned Opcode, Type *Ty,
                                  MaybeAlign Alignment, unsigned Space, Kind K,
                                  TTI::OperandValueInfo Stored = {},
                                  const Instruction *I = nullptr) {
    if (!isOurs(Ty))
      return Base::getMemoryOpCost(Opcode, Ty, Alignment, Space, K, Stored, I);
    bool IsPartial = Ty->getPrimitiveSizeInBits() % (8 * Unit.Bytes);
    return perRegister(Ty, Alignment.valueOrOne() >= Unit.Bytes ? 1 : 2) +
           (IsPartial ? 6 : 0);
  }

  InstructionCost getMaskedMemoryOpCost(unsigned Opcode, Type *Ty,
                                        Align Alignment, unsigned Space,
                                        Kind K) {
    return isOurs(Ty)
               ? perRegister(Ty, 16)
               : Base::getMaskedMemoryOpCost(Opcode, Ty, Alignment, Space, K);
  }

  InstructionCost getInterleavedMemoryOpCost(unsigned Opcode, Type *Ty,
                                             unsigned Factor,
                                             ArrayRef<unsigned> Indices,
                                             Align Alignment, unsigned Space,
                                             Kind K, bool HasMask = false,
                                             bool HasGaps = false) {
    if (!isOurs(Ty) || HasMask || HasGaps ||
        !Unit.isWide(
            FixedVectorType::get(Ty->getScalarType(), countLanes(Ty) / Factor)))
      return Base::getInterleavedMemoryOpCost(
          Opcode, Ty, Factor, Indices, Alignment, Space, K, HasMask, HasGaps);
    return getMemoryOpCost(Opcode, Ty, Alignment, Space, K) +
           perRegister(Ty, Factor == 2 ? 1 : 2 * Factor);
  }

  InstructionCost getShuffleCost(TTI::ShuffleKind Shape, VectorType *Ty,
                                 ArrayRef<int> Mask, Kind K, int Index,
                                 VectorType *Part,
                                 ArrayRef<const Value *> Args = {},
                                 const Instruction *I = nullptr) {
    if (!isOurs(Ty))
      return Base::getShuffleCost(Shape, Ty, Mask, K, Index, Part, Args, I);
    return perRegister(Ty, Shape == TTI::SK_PermuteSingleSrc ||
                                   Shape == TTI::SK_PermuteTwoSrc
                               ? 6
                               : 1);
  }

  using Base::getVectorInstrCost;
  InstructionCost getVectorInstrCost(unsigned Opcode, Type *Ty, Kind K,
                                     unsigned Index, Value *Vector,
                                     Value *Lane) {
    return Unit.isWide(Ty)
               ? 3
               : Base::getVectorInstrCost(Opcode, Ty, K, Index, Vector, Lane);
  }

private:
  bool isOurs(Type *Ty) const { return Unit.Bytes && isa<FixedVectorType>(Ty); }
  /// Lanes go through memory, and are dearer than the scalars that they
  /// replace.
  static InstructionCost perLane(Type *Ty) { return 6 * countLanes(Ty); }
  InstructionCost perRegister(Type *Ty, unsigned Steps) const {
    return Unit.isWide(Ty) && Steps ? Steps * Unit.countRegisters(Ty)
                                    : perLane(Ty);
  }
  InstructionCost price(unsigned Node, Type *Ty, FastMathFlags Flags) const {
    return perRegister(Ty,
                       Unit.isWide(Ty) ? Unit.countSteps(Node, Ty, Flags) : 0);
  }

  const VectorUnit Unit;
  const bool Vectorizes;
};

} // namespace llvm::Hexagon

#endif
