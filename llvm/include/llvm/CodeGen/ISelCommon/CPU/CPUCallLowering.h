// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's side of the call plan: it cuts generic registers into parts and
// hands them to the MachineEmitter. A target uses it as it is.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CPUCALLLOWERING_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CPUCALLLOWERING_H

#include "llvm/CodeGen/GlobalISel/CallLowering.h"

namespace llvm::isel {

class CPUTargetLowering;

class CPUCallLowering : public CallLowering {
public:
  explicit CPUCallLowering(const CPUTargetLowering &TLI);

  bool lowerFormalArguments(MachineIRBuilder &B, const Function &F,
                            ArrayRef<ArrayRef<Register>> VRegs,
                            FunctionLoweringInfo &) const override;
  bool lowerReturn(MachineIRBuilder &B, const Value *, ArrayRef<Register> VRegs,
                   FunctionLoweringInfo &) const override;
  bool lowerCall(MachineIRBuilder &B, CallLoweringInfo &Info) const override;
  bool enableBigEndian() const override { return true; }

private:
  const CPUTargetLowering &Lowering;
};

} // namespace llvm::isel

#endif
