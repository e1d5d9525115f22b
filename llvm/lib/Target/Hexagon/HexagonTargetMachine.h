// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The Hexagon target machine.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGONTARGETMACHINE_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGONTARGETMACHINE_H

#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetMachine.h"

namespace llvm {

class HexagonTargetMachine : public isel::CPUTargetMachine {
public:
  HexagonTargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                       StringRef Features, const TargetOptions &Options,
                       std::optional<Reloc::Model> RM,
                       std::optional<CodeModel::Model> CM,
                       CodeGenOptLevel Level, bool JIT);

  void registerPassBuilderCallbacks(PassBuilder &Builder) override;
  TargetPassConfig *createPassConfig(PassManagerBase &PM) override;
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override;

private:
  std::unique_ptr<TargetSubtargetInfo>
  createSubtarget(StringRef CPU, StringRef Features) const override;
};

} // namespace llvm

#endif
