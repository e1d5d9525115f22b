// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The ARM target machine.

#ifndef LLVM_LIB_TARGET_ARM_ARMTARGETMACHINE_H
#define LLVM_LIB_TARGET_ARM_ARMTARGETMACHINE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm {

class ARMSubtarget;

class ARMTargetMachine : public LLVMTargetMachine {
public:
  ARMTargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                   StringRef Features, const TargetOptions &Options,
                   std::optional<Reloc::Model> RM,
                   std::optional<CodeModel::Model> CM, CodeGenOptLevel Level,
                   bool JIT);
  ~ARMTargetMachine() override;

  bool passesFloatsInVFP() const {
    return Options.FloatABIType == FloatABI::Hard;
  }

  const TargetSubtargetInfo *getSubtargetImpl(const Function &F) const override;
  TargetPassConfig *createPassConfig(PassManagerBase &PM) override;
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override;
  TargetLoweringObjectFile *getObjFileLowering() const override {
    return ObjectFile.get();
  }
  MachineFunctionInfo *
  createMachineFunctionInfo(BumpPtrAllocator &Allocator, const Function &F,
                            const TargetSubtargetInfo *ST) const override;
  bool isNoopAddrSpaceCast(unsigned, unsigned) const override { return true; }

private:
  std::unique_ptr<TargetLoweringObjectFile> ObjectFile;
  mutable StringMap<std::unique_ptr<ARMSubtarget>> Subtargets;
};

} // namespace llvm

#endif
