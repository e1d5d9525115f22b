// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target machine and the pipeline of a CPU.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CPUTARGETMACHINE_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CPUTARGETMACHINE_H

#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTargetMachine.h"

namespace llvm::isel {

class CPUTargetMachine : public CommonTargetMachine {
public:
  MachineFunctionInfo *
  createMachineFunctionInfo(BumpPtrAllocator &Allocator, const Function &F,
                            const TargetSubtargetInfo *ST) const override;
  bool isNoopAddrSpaceCast(unsigned, unsigned) const override { return true; }

protected:
  using CommonTargetMachine::CommonTargetMachine;
};

/// At -O0 it runs only what correctness needs.
class CPUPassConfig : public CommonPassConfig {
public:
  using CommonPassConfig::CommonPassConfig;

  static void registerPasses();

  void addIRPasses() override;
  bool addIRTranslator() override;
  void addPreRegBankSelect() override;
  void addMachinePasses() override;
  void addMachineSSAOptimization() override;
  void addMachineLateOptimization() override;
  void addPreSched2() override;

protected:
  /// Adds what comes between isel-check and isel-prepare.
  virtual void addTargetPrepare() {}
  /// Adds what comes after isel-prepare and the expansion of atomics.
  virtual void addTargetLowering() {}

private:
  /// Simplifies what GlobalISel's legalizer leaves, given that narrow loads
  /// clear the rest of a register.
  static void combine(MachineFunction &MF);
};

} // namespace llvm::isel

#endif
