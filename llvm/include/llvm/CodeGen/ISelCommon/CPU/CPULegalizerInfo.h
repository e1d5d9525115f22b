// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The GlobalISel legalizer rules that hold on every CPU target. A target's
// subclass adds those that depend on its registers.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CPULEGALIZERINFO_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CPULEGALIZERINFO_H

#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"

namespace llvm::isel {

class CPULegalizerInfo : public LegalizerInfo {
public:
  CPULegalizerInfo();

  /// Takes a G_MUL, and a G_FSHR that rotates.
  bool legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                      LostDebugLocObserver &) const override;
  bool legalizeIntrinsic(LegalizerHelper &Helper,
                         MachineInstr &MI) const override;

protected:
  static constexpr LLT S1 = LLT::scalar(1), S8 = LLT::scalar(8),
                       S16 = LLT::scalar(16), S32 = LLT::scalar(32),
                       S64 = LLT::scalar(64);
};

} // namespace llvm::isel

#endif
