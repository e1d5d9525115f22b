// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pipeline that every target starts from.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONPASSCONFIG_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONPASSCONFIG_H

#include "llvm/CodeGen/ISelCommon/IR/Survey.h"
#include "llvm/CodeGen/ISelCommon/Pass.h"
#include "llvm/CodeGen/ISelCommon/Select/PassFilter.h"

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
                   FastMaker &CreateFast, DAGMaker &CreateDAG)
      : CommonPassConfig(TM, std::make_unique<PassFilter>(PM), CreateFast,
                         CreateDAG) {}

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
  /// With \p Surveys, the target's own passes keep the survey true.
  void addCheck(bool Surveys = false);
  bool isOptimizing() const { return getOptLevel() != CodeGenOptLevel::None; }

  std::unique_ptr<PassFilter> Filter;

private:
  CommonPassConfig(LLVMTargetMachine &TM, std::unique_ptr<PassFilter> Passes,
                   FastMaker &CreateFast, DAGMaker &CreateDAG);

  static void check(Module &M, CommonPassConfig &Config, Survey &Needs);
  static bool runFastISel(MachineFunction &MF, CommonPassConfig &Config,
                          StackProtector &Guards);
  static void localizeConstants(MachineFunction &MF);

  FastMaker &CreateFast;
  DAGMaker &CreateDAG;
  bool WantsFastISel;
  std::string RefusedFlag;
  bool RunsWhole = false, KeepsSurvey = false;
};

} // namespace llvm::isel

#endif
