// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pipeline that every target starts from.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONPASSCONFIG_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONPASSCONFIG_H

#include "llvm/CodeGen/ISelCommon/Pass.h"

namespace llvm {
class FunctionLoweringInfo;
class StackProtector;
} // namespace llvm

namespace llvm::isel {

class FastISelWalk;

/// The types of the functions that make a target's selectors.
using FastMaker = std::unique_ptr<FastISelWalk>(FunctionLoweringInfo &);
using DAGMaker = FunctionPass *(TargetMachine &);

/// A pipeline in which no selector falls back on another.
class CommonPassConfig : public TargetPassConfig {
public:
  CommonPassConfig(LLVMTargetMachine &TM, PassManagerBase &PM,
                   FastMaker &CreateFast, DAGMaker &CreateDAG);

  /// Names the shared passes and GlobalISel's, for -run-pass and -stop-after.
  static void registerPasses();

  bool doInitialization(Module &M) override;
  bool addPreISel() override;
  bool addInstSelector() final;
  bool addIRTranslator() override;
  bool addLegalizeMachineIR() override;
  bool addRegBankSelect() override;
  void addPreGlobalInstructionSelect() override;
  bool addGlobalInstructionSelect() override;
  std::unique_ptr<CSEConfigBase> getCSEConfig() const override;

protected:
  template <auto... Runs> void add() {
    (addPass(isel::createPass<Runs>()), ...);
  }
  void addCheck() {
    add<check>();
    RunsWhole = !hasLimitedCodeGenPipeline();
  }
  bool isOptimizing() const { return getOptLevel() != CodeGenOptLevel::None; }

private:
  static void check(Module &M, CommonPassConfig &Config);
  static bool runFastISel(MachineFunction &MF, CommonPassConfig &Config,
                          StackProtector &Guards);
  static void localizeConstants(MachineFunction &MF);

  FastMaker &CreateFast;
  DAGMaker &CreateDAG;
  std::string RefusedFlag;
  bool RunsWhole = false;
};

} // namespace llvm::isel

#endif
