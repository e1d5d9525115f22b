// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Upstream's pipeline has passes for features that we refuse, and each costs a
// walk over every function. The filter stands between it and the pass manager.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_PASSFILTER_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_PASSFILTER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/LegacyPassManager.h"
#include <functional>

namespace llvm {
class Loop;
class MachineFunction;
} // namespace llvm

namespace llvm::isel {

/// Whether the command line has one of upstream's flags.
bool isGiven(StringRef Flag);

/// Passes go by the names that -stop-after takes.
class PassFilter final : public legacy::PassManagerBase {
public:
  using Test = std::function<bool(const Function &)>;
  using MachineTest = bool (*)(const MachineFunction &);
  using LoopTest = bool (*)(const Loop &);

  explicit PassFilter(PassManagerBase &Manager) : Manager(Manager) {}

  void add(Pass *Added) override;
  void leaveOut(ArrayRef<StringRef> Names);
  /// Leaves out a pass that only a hidden \p Flag turns on, unless that is
  /// given.
  void leaveOutUnless(StringRef Flag, StringRef Name);
  /// Runs a pass only on the functions that need it. It still has its analyses.
  void limit(StringRef Name, Test IsNeeded) {
    Rules[Name] = {std::move(IsNeeded)};
  }
  void limit(StringRef Name, MachineTest IsNeeded) {
    Rules[Name] = {{}, IsNeeded};
  }
  void limit(StringRef Name, LoopTest IsNeeded) {
    Rules[Name] = {{}, nullptr, IsNeeded};
  }

private:
  class Guard;
  struct Rule {
    Test OnIR;
    MachineTest OnMachineIR = nullptr;
    LoopTest OnLoop = nullptr;
  };

  PassManagerBase &Manager;
  StringMap<Rule> Rules;
};

} // namespace llvm::isel

#endif
