// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Answers the optimizer's cost questions. Most follow from ARMTargetLowering.

#include "ARM.h"
#include "ARMTargetMachine.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "MVE/ARMVectorCosts.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"

using namespace llvm;

namespace {

class ARMTTIImpl : public ARM::VectorCosts<ARMTTIImpl> {
  using TTI = TargetTransformInfo;

public:
  using VectorCosts::VectorCosts;

  unsigned getNumberOfRegisters(unsigned Class) const {
    return Class == 1 && Core.hasVectors()
               ? (HasMVE ? 8 : 16)
               : CommonTTIImpl::getNumberOfRegisters(Class);
  }

  TypeSize getRegisterBitWidth(TTI::RegisterKind Kind) const {
    return Kind == TTI::RGK_FixedWidthVector
               ? TypeSize::getFixed(Core.hasVectors() ? 128 : 0)
               : CommonTTIImpl::getRegisterBitWidth(Kind);
  }

  // Thumb-1 has few registers for new induction variables.
  bool shouldDropLSRSolutionIfLessProfitable() const {
    return getTLI()->getRegClassFor(MVT::i32)->getID() == ARM::LowGPRRegClassID;
  }

  unsigned getMinVectorRegisterBitWidth() const { return HasMVE ? 128 : 64; }

  bool enableInterleavedAccessVectorization() const {
    return Core.hasVectors();
  }
  InstructionCost
  getInterleavedMemoryOpCost(unsigned Opcode, Type *Ty, unsigned Factor,
                             ArrayRef<unsigned> Indices, Align Alignment,
                             unsigned Space, TTI::TargetCostKind Kind,
                             bool HasMask = false, bool HasGaps = false) {
    auto *Member = FixedVectorType::get(
        Ty->getScalarType(),
        cast<FixedVectorType>(Ty)->getNumElements() / Factor);
    if (!HasMask && !HasGaps &&
        Core.getTargetLowering()->movesStructures(Member, Factor, Alignment))
      return Factor * divideCeil(Member->getPrimitiveSizeInBits(), 128);
    return VectorCosts::getInterleavedMemoryOpCost(
        Opcode, Ty, Factor, Indices, Alignment, Space, Kind, HasMask, HasGaps);
  }

  /// Without MVE's help, a short loop of ARMv8.1-M's spends much of its time on
  /// its pointers.
  void getUnrollingPreferences(Loop *L, ScalarEvolution &SE,
                               TTI::UnrollingPreferences &Wishes,
                               OptimizationRemarkEmitter *Remarks) {
    VectorCosts::getUnrollingPreferences(L, SE, Wishes, Remarks);
    auto IsUnfit = [&](const Instruction &I) {
      return I.getType()->isVectorTy() || ARM::becomesCall(I, Core);
    };
    if (!Core.hasFeature(ARM::FeatureV81M) || L->getNumBlocks() != 1 ||
        any_of(*L->getHeader(), IsUnfit) ||
        getBooleanLoopAttribute(L, "llvm.loop.isvectorized"))
      return;
    Wishes.Partial = Wishes.Runtime = Wishes.UnrollRemainder = true;
    Wishes.DefaultUnrollRuntimeCount = Wishes.MaxCount = 4;
    Wishes.OptSizeThreshold = Wishes.PartialOptSizeThreshold = 0;
  }

  // NEON and MVE flush denormals to zero. The loop vectorizer asks this, and
  // the other has to be put off by the price.
  static bool isFPVectorizationPotentiallyUnsafe() { return true; }

  InstructionCost getArithmeticInstrCost(unsigned Opcode, Type *Ty,
                                         TTI::TargetCostKind Kind,
                                         TTI::OperandValueInfo L = {},
                                         TTI::OperandValueInfo R = {},
                                         ArrayRef<const Value *> Args = {},
                                         const Instruction *I = nullptr) {
    if (changesResults(Ty, I))
      return Prohibitive;
    return VectorCosts::getArithmeticInstrCost(Opcode, Ty, Kind, L, R, Args, I);
  }

  InstructionCost getCmpSelInstrCost(unsigned Opcode, Type *Ty, Type *Condition,
                                     CmpInst::Predicate Predicate,
                                     TTI::TargetCostKind Kind,
                                     const Instruction *I = nullptr) {
    if (Opcode == Instruction::FCmp && changesResults(Ty, I))
      return Prohibitive;
    // It takes an IT or a branch besides, and a boolean has to be made first.
    if (Opcode == Instruction::Select && !Ty->isVectorTy() &&
        Kind == TTI::TCK_CodeSize && Core.isThumb())
      return getTypeLegalizationCost(Ty).first + 1 + Ty->isIntegerTy(1);
    return VectorCosts::getCmpSelInstrCost(Opcode, Ty, Condition, Predicate,
                                           Kind, I);
  }

  // A lane has far to go to a core register.
  using CommonTTIImpl::getVectorInstrCost;
  InstructionCost getVectorInstrCost(unsigned, Type *Ty, TTI::TargetCostKind,
                                     unsigned, Value *, Value *) {
    return Core.hasVectors() && !Ty->isFPOrFPVectorTy() ? 2 : 1;
  }

private:
  static constexpr int Prohibitive = 1000;

  bool changesResults(Type *Ty, const Instruction *Scalar) const {
    const auto *Operation = dyn_cast_or_null<FPMathOperator>(Scalar);
    return Core.hasVectors() && Ty->isVectorTy() &&
           Ty->getScalarType()->isFloatTy() &&
           !(Operation && (Operation->isFast() ||
                           Operation->getOperand(0)->getType()->isVectorTy()));
  }
};

} // namespace

TargetTransformInfo
ARMTargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(ARMTTIImpl(*this, F));
}
