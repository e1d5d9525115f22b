// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes a pass of a plain function. The function's first parameter is the
// module, function or machine function that it works on. It may go on to ask
// for the target machine, for analyses by reference, and by pointer for those
// that it keeps up to date if they are there. It returns nothing, or whether it
// changed anything:
//
//     void linearize(MachineFunction &MF, MachineLoopInfoWrapperPass &Loops);
//
//     registerPass<linearize>("amdgpu-linearize", "Run lanes under masks");
//     addPass(createPass<linearize>());

#ifndef LLVM_CODEGEN_ISELCOMMON_PASS_H
#define LLVM_CODEGEN_ISELCOMMON_PASS_H

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::isel {

enum PassTrait : uint8_t {
  /// The code is right without it, so -opt-bisect-limit may leave it out.
  Optional = 1,
  KeepsCFG = 2,
  KeepsAnalyses = 4
};

template <auto Run> inline char PassID = 0;

/// Gives a pass its name for -stop-after, and for -run-pass if it has \p
/// Create.
void namePass(const char &ID, StringRef Name, StringRef Duty,
              Pass *(*Create)() = nullptr);
/// Whether -opt-bisect-limit leaves out the optional \p Step for \p F.
bool isBisectedAway(StringRef Step, const Function &F);

template <typename Unit> struct PassOn;
template <> struct PassOn<Module> : ModulePass {
  using ModulePass::ModulePass;
  virtual bool run(Module &M) = 0;
  bool runOnModule(Module &M) final { return run(M); }
};
template <> struct PassOn<Function> : FunctionPass {
  using FunctionPass::FunctionPass;
  virtual bool run(Function &F) = 0;
  bool runOnFunction(Function &F) final { return run(F); }
};
template <> struct PassOn<MachineFunction> : MachineFunctionPass {
  explicit PassOn(char &ID) : MachineFunctionPass(ID) {}
  virtual bool run(MachineFunction &MF) = 0;
  bool runOnMachineFunction(MachineFunction &MF) final {
    return !MF.getProperties().hasProperty(
               MachineFunctionProperties::Property::FailedISel) &&
           run(MF);
  }
};

template <auto Run, typename = decltype(Run)> class PassFor;
template <auto Run, typename Result, typename Unit, typename... Needs>
class PassFor<Run, Result (*)(Unit &, Needs...)> final : public PassOn<Unit> {
  template <typename Need>
  using Bare = remove_cvref_t<std::remove_pointer_t<Need>>;
  template <typename Need>
  static constexpr bool IsMachine =
      std::is_base_of_v<TargetMachine, Bare<Need>>;

  template <typename Need> static void declare(AnalysisUsage &AU) {
    if constexpr (IsMachine<Need>)
      AU.addRequired<TargetPassConfig>();
    else if constexpr (std::is_pointer_v<Need>)
      AU.addUsedIfAvailable<Bare<Need>>().template addPreserved<Bare<Need>>();
    else
      AU.addRequired<Bare<Need>>();
  }
  template <typename Need> Need get() {
    if constexpr (IsMachine<Need>)
      return get<TargetPassConfig &>().template getTM<Bare<Need>>();
    else if constexpr (std::is_pointer_v<Need>)
      return this->template getAnalysisIfAvailable<Bare<Need>>();
    else
      return this->template getAnalysis<Bare<Need>>();
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    (declare<Needs>(AU), ...);
    if (Traits & KeepsCFG)
      AU.setPreservesCFG();
    if (Traits & KeepsAnalyses)
      AU.setPreservesAll();
    PassOn<Unit>::getAnalysisUsage(AU);
  }
  bool run(Unit &Own) override {
    if constexpr (std::is_same_v<Unit, MachineFunction>)
      if (isSkipped(Own.getFunction()))
        return false;
    if constexpr (std::is_same_v<Unit, Function>)
      if (isSkipped(Own))
        return false;
    if constexpr (std::is_void_v<Result>)
      return Run(Own, get<Needs>()...), true;
    else
      return Run(Own, get<Needs>()...);
  }
  bool isSkipped(const Function &F) const {
    return Traits & Optional && isBisectedAway(Duty, F);
  }

public:
  PassFor() : PassOn<Unit>(PassID<Run>) {}
  static inline StringRef Duty;
  static inline unsigned Traits = 0;
};

template <auto Run> Pass *createPass() { return new PassFor<Run>(); }

template <auto Run>
void registerPass(StringRef Name, StringRef Duty, unsigned Traits = 0) {
  PassFor<Run>::Traits = Traits;
  PassFor<Run>::Duty = Duty;
  namePass(PassID<Run>, Name, Duty, createPass<Run>);
}

} // namespace llvm::isel

#endif
