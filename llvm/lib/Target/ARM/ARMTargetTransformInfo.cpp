// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Answers the optimizer's cost questions. Most follow from ARMTargetLowering.

#include "ARMTargetMachine.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTTIImpl.h"

using namespace llvm;

namespace {

class ARMTTIImpl : public isel::CommonTTIImpl<ARMTTIImpl, 13> {
  using TTI = TargetTransformInfo;

public:
  using CommonTTIImpl::CommonTTIImpl;

  unsigned getNumberOfRegisters(unsigned Class) const {
    return Class == 1 && hasNEON() ? 16
                                   : CommonTTIImpl::getNumberOfRegisters(Class);
  }

  TypeSize getRegisterBitWidth(TTI::RegisterKind Kind) const {
    return Kind == TTI::RGK_FixedWidthVector
               ? TypeSize::getFixed(hasNEON() ? 128 : 0)
               : CommonTTIImpl::getRegisterBitWidth(Kind);
  }

  // Thumb-1 has few registers for new induction variables.
  bool shouldDropLSRSolutionIfLessProfitable() const {
    return getTLI()->getRegClassFor(MVT::i32)->getID() == ARM::LowGPRRegClassID;
  }

  static unsigned getMinVectorRegisterBitWidth() { return 64; }

  // NEON flushes denormals to zero. The loop vectorizer asks this, and the
  // other has to be put off by the price.
  static bool isFPVectorizationPotentiallyUnsafe() { return true; }

  InstructionCost getArithmeticInstrCost(unsigned Opcode, Type *Ty,
                                         TTI::TargetCostKind Kind,
                                         TTI::OperandValueInfo L = {},
                                         TTI::OperandValueInfo R = {},
                                         ArrayRef<const Value *> Args = {},
                                         const Instruction *I = nullptr) {
    if (changesResults(Ty, I))
      return Prohibitive;
    return CommonTTIImpl::getArithmeticInstrCost(Opcode, Ty, Kind, L, R, Args,
                                                 I);
  }

  InstructionCost getCmpSelInstrCost(unsigned Opcode, Type *Ty, Type *Condition,
                                     CmpInst::Predicate Predicate,
                                     TTI::TargetCostKind Kind,
                                     const Instruction *I = nullptr) {
    if (Opcode == Instruction::FCmp && changesResults(Ty, I))
      return Prohibitive;
    return CommonTTIImpl::getCmpSelInstrCost(Opcode, Ty, Condition, Predicate,
                                             Kind, I);
  }

  // A lane has far to go to a core register.
  using CommonTTIImpl::getVectorInstrCost;
  InstructionCost getVectorInstrCost(unsigned, Type *Ty, TTI::TargetCostKind,
                                     unsigned, Value *, Value *) {
    return hasNEON() && !Ty->isFPOrFPVectorTy() ? 2 : 1;
  }

private:
  static constexpr int Prohibitive = 1000;

  bool hasNEON() const {
    return static_cast<const isel::CPUTargetLowering *>(getTLI())
        ->hasVectorUnit();
  }
  bool changesResults(Type *Ty, const Instruction *Scalar) const {
    const auto *Operation = dyn_cast_or_null<FPMathOperator>(Scalar);
    return hasNEON() && Ty->isVectorTy() && Ty->getScalarType()->isFloatTy() &&
           !(Operation && (Operation->isFast() ||
                           Operation->getOperand(0)->getType()->isVectorTy()));
  }
};

} // namespace

TargetTransformInfo
ARMTargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(ARMTTIImpl(*this, F));
}
