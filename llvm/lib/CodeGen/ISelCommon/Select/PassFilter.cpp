// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Drops passes, or wraps them in a test.

#include "llvm/CodeGen/ISelCommon/Select/PassFilter.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

/// To the pass manager, this is the pass that it holds.
template <typename Kind> class Wrapper : public Kind {
public:
  explicit Wrapper(Pass *Guarded)
      : Kind(*static_cast<char *>(const_cast<void *>(Guarded->getPassID()))),
        Guarded(static_cast<Kind *>(Guarded)) {}

  StringRef getPassName() const override { return Guarded->getPassName(); }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    Guarded->getAnalysisUsage(AU);
  }
  Pass *createPrinterPass(raw_ostream &OS,
                          const std::string &Banner) const override {
    return Guarded->createPrinterPass(OS, Banner);
  }
  using Kind::doInitialization;
  bool doInitialization(Module &M) override {
    return static_cast<Pass &>(*Guarded).doInitialization(M);
  }
  void releaseMemory() override { Guarded->releaseMemory(); }

protected:
  Kind &prepare() {
    if (!Guarded->getResolver())
      Guarded->setResolver(new AnalysisResolver(*this->getResolver()));
    return *Guarded;
  }

private:
  std::unique_ptr<Kind> Guarded;
};

class LoopGuard final : public Wrapper<LoopPass> {
public:
  LoopGuard(Pass *Guarded, PassFilter::LoopTest IsNeeded)
      : Wrapper(Guarded), IsNeeded(IsNeeded) {}

  bool runOnLoop(Loop *L, LPPassManager &Loops) override {
    return IsNeeded(*L) && prepare().runOnLoop(L, Loops);
  }

private:
  PassFilter::LoopTest IsNeeded;
};

} // namespace

class PassFilter::Guard final : public Wrapper<FunctionPass> {
public:
  Guard(Pass *Guarded, Rule IsNeeded)
      : Wrapper(Guarded), IsNeeded(std::move(IsNeeded)) {}

  bool runOnFunction(Function &F) override {
    return (IsNeeded.OnIR ? IsNeeded.OnIR(F) : isNeededByMachineIR(F)) &&
           prepare().runOnFunction(F);
  }

private:
  bool isNeededByMachineIR(const Function &F) const {
    const MachineFunction *MF =
        getAnalysis<MachineModuleInfoWrapperPass>().getMMI().getMachineFunction(
            F);
    return MF && IsNeeded.OnMachineIR(*MF);
  }

  Rule IsNeeded;
};

void PassFilter::leaveOut(ArrayRef<StringRef> Names) {
  for (StringRef Name : Names)
    Rules[Name] = {};
}

bool isel::isGiven(StringRef Flag) {
  const cl::Option *Option = cl::getRegisteredOptions().lookup(Flag);
  return Option && Option->getNumOccurrences();
}

void PassFilter::leaveOutUnless(StringRef Flag, StringRef Name) {
  if (!isGiven(Flag))
    leaveOut(Name);
}

void PassFilter::add(Pass *Added) {
  const PassInfo *Info =
      PassRegistry::getPassRegistry()->getPassInfo(Added->getPassID());
  auto Found = Info ? Rules.find(Info->getPassArgument()) : Rules.end();
  if (Found == Rules.end())
    Manager.add(Added);
  else if (Found->second.OnLoop)
    Manager.add(new LoopGuard(Added, Found->second.OnLoop));
  else if (Found->second.OnIR || Found->second.OnMachineIR)
    Manager.add(new Guard(Added, Found->second));
  else
    delete Added;
}
