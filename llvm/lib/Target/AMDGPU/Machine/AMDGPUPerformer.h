// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns a marker's arguments and results into an instruction's operands.

#ifndef LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPUPERFORMER_H
#define LLVM_LIB_TARGET_AMDGPU_MACHINE_AMDGPUPERFORMER_H

#include "Machine/AMDGPUFinisher.h"

namespace llvm::AMDGPU {

class Performer : public Finisher {
public:
  using Finisher::Finisher;
  using Registers = ArrayRef<Register>;

  Register assign(Register To, Register From);
  int64_t takeNumber(Registers &Args) const;
  void emitInstruction(const MCInstrDesc &Desc, Registers Args,
                       Registers Results);
  void emitAssembly(Registers Args, Registers Results);

private:
  Register gather(Registers &Args, bool Vector, unsigned Words);
  MachineOperand takeOperand(const MCInstrDesc &Desc, unsigned Index,
                             Registers &Args);
  void scatter(Register Tuple, Registers Results);
};

} // namespace llvm::AMDGPU

#endif
