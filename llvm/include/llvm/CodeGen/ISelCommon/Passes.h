// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The shared passes, and the pipeline that every target starts from.

#ifndef LLVM_CODEGEN_ISELCOMMON_PASSES_H
#define LLVM_CODEGEN_ISELCOMMON_PASSES_H

#include "llvm/CodeGen/TargetPassConfig.h"
#include <functional>

namespace llvm {
class BasicBlock;
class DebugLoc;
class Function;
class FunctionLoweringInfo;
class TargetLibraryInfo;

void initializeISelPreparePass(PassRegistry &);
void initializeISelLegalizerPass(PassRegistry &);
void initializeISelCombinerPass(PassRegistry &);
void initializeFastISelPassPass(PassRegistry &);
} // namespace llvm

namespace llvm::isel {

class CommonTargetLowering;
class FastISelWalk;
using FastISelFactory =
    std::function<std::unique_ptr<FastISelWalk>(FunctionLoweringInfo &)>;

/// Refuses what the target cannot compile, and gives signatures, variable
/// arguments and inline assembly the one form that all selectors take.
ModulePass *createPreparePass();
/// Reduces types and operations that FastISel and GlobalISel lack.
FunctionPass *createLegalizerPass();
/// Simplifies what GlobalISel's legalizer leaves, on a target whose narrow
/// loads clear the rest of a register.
FunctionPass *createCombinerPass();
FunctionPass *createFastISelPass(FastISelFactory Factory);

/// Reports that \p F cannot be compiled, unless that has been said.
void diagnose(const Function &F, const Twine &What, const DebugLoc &Loc);
/// The same, and empties it.
void refuse(Function &F, const Twine &What, const DebugLoc &Loc);
/// Leaves a branch, or a switch's default, one edge to its destination.
/// Upstream's lowering of switches mishandles more.
void mergeEdges(BasicBlock &BB);
/// What the legalizer pass does, whichever selector runs.
bool legalizeFunction(Function &F, const CommonTargetLowering &TLI);

/// Registers the shared passes and GlobalISel's, for -run-pass and -stop-after.
void initializePasses(PassRegistry &Registry);

/// A pipeline in which no selector falls back on another, and in which -O0 runs
/// only what correctness needs.
class CommonPassConfig : public TargetPassConfig {
public:
  CommonPassConfig(LLVMTargetMachine &TM, PassManagerBase &PM);

  void addIRPasses() override;
  bool addPreISel() override;
  bool addInstSelector() final;
  bool addIRTranslator() override;
  bool addLegalizeMachineIR() override;
  bool addRegBankSelect() override;
  void addPreGlobalInstructionSelect() override;
  bool addGlobalInstructionSelect() override;
  void addMachinePasses() override;
  std::unique_ptr<CSEConfigBase> getCSEConfig() const override;

protected:
  virtual FastISelFactory getFastISelFactory() const = 0;
  virtual FunctionPass *createDAGSelector() = 0;
  bool addRegAssignAndRewriteOptimized() override;
  void addPostRewrite() override;
  void addBlockPlacement() override;

  bool isOptimizing() const { return getOptLevel() != CodeGenOptLevel::None; }
};

} // namespace llvm::isel

#endif
