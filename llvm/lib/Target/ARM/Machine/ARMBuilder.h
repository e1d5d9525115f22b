// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The instruction builder for code that runs after register allocation.

#ifndef LLVM_LIB_TARGET_ARM_MACHINE_ARMBUILDER_H
#define LLVM_LIB_TARGET_ARM_MACHINE_ARMBUILDER_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/MathExtras.h"

namespace llvm {

class ARMBuilder : public isel::InstrBuilder {
public:
  static constexpr Predication Predicates = {ARM::AL, ARM::CPSR};

  ARMBuilder(MachineBasicBlock &Block, MachineBasicBlock::iterator Before,
             const DebugLoc &Loc)
      : InstrBuilder(*Block.getParent(), Predicates) {
    setInsertPoint(Block, Before);
    setDebugLoc(Loc);
  }
  explicit ARMBuilder(MachineInstr &Before)
      : ARMBuilder(*Before.getParent(), Before, Before.getDebugLoc()) {}

  bool isThumb() const {
    return MF.getSubtarget().hasFeature(ARM::FeatureThumb);
  }

  /// To = From + Value, some bits at a time and with no other register.
  void addImmediate(Register To, Register From, int64_t Value) {
    if (Value == 0 && To != From)
      emit(ARM::MOVr).use(From).def(To);
    for (uint32_t Left = std::abs(Value); Left != 0; From = To) {
      uint32_t Step = Left & 0xffU << (countr_zero(Left) & ~1);
      if (isThumb() && Step != Left && (Left & 0xfff) > Step) {
        Step = Left & 0xfff;
        emit(Value < 0 ? ARM::SUBW : ARM::ADDW).use(From).imm(Step).def(To);
      } else {
        emit(Value < 0 ? ARM::SUBri : ARM::ADDri).use(From).imm(Step).def(To);
      }
      Left -= Step;
    }
  }
};

} // namespace llvm

#endif
