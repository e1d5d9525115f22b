// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The ARM target machine.

#ifndef LLVM_LIB_TARGET_ARM_ARMTARGETMACHINE_H
#define LLVM_LIB_TARGET_ARM_ARMTARGETMACHINE_H

#include "ARMISelLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetMachine.h"
#include "llvm/CodeGen/ISelCommon/IR/InstructionCalls.h"

namespace llvm {

class ARMTargetMachine : public isel::CPUTargetMachine {
public:
  ARMTargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                   StringRef Features, const TargetOptions &Options,
                   std::optional<Reloc::Model> RM,
                   std::optional<CodeModel::Model> CM, CodeGenOptLevel Level,
                   bool JIT);

  bool passesFloatsInVFP() const {
    return Options.FloatABIType == FloatABI::Hard;
  }

  /// Whether code and constants are reached from pc, and other data from r9.
  bool hasMovingCode() const {
    return RM == Reloc::ROPI || RM == Reloc::ROPI_RWPI;
  }
  bool hasStaticBase() const {
    return RM == Reloc::RWPI || RM == Reloc::ROPI_RWPI;
  }

  bool usesSjLj() const { return UsesSjLj; }

  const TargetIntrinsicInfo *getIntrinsicInfo() const override {
    return &Disguises;
  }
  TargetPassConfig *createPassConfig(PassManagerBase &PM) override;
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override;

private:
  std::unique_ptr<TargetSubtargetInfo>
  createSubtarget(StringRef CPU, StringRef Features) const override;
  bool hasRelocationModel(Reloc::Model Model) const override {
    return Model != Reloc::DynamicNoPIC;
  }
  StringRef getSoftFloatFeature() const override { return "soft-float"; }

  bool UsesSjLj;
  isel::InstructionDisguises Disguises{ARMTargetLowering::getDisguises()};
};

} // namespace llvm

#endif
