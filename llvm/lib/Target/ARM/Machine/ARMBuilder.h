// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The instruction builder for code that runs after register allocation.

#ifndef LLVM_LIB_TARGET_ARM_MACHINE_ARMBUILDER_H
#define LLVM_LIB_TARGET_ARM_MACHINE_ARMBUILDER_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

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

  bool isThumb1() const {
    return isThumb() && !MF.getSubtarget().hasFeature(ARM::FeatureV6T2);
  }

  /// These use no other register. In Thumb-1 they may set the flags, and \p To
  /// is a low register or sp.
  void addImmediate(Register To, Register From, int64_t Value);
  void moveImmediate(Register To, int32_t Value);
  void move(Register To, Register From);

private:
  void addInThumb1(Register To, Register From, int64_t Value);
  void moveInThumb1(Register To, uint32_t Value);
};

} // namespace llvm

#endif
