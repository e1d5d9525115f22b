// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Drops passes, or wraps them in a test.

#include "llvm/CodeGen/ISelCommon/Select/PassFilter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::isel;

/// To the pass manager, this is the pass that it holds.
class PassFilter::Guard final : public FunctionPass {
public:
  Guard(FunctionPass *Guarded, Rule IsNeeded)
      : FunctionPass(
            *static_cast<char *>(const_cast<void *>(Guarded->getPassID()))),
        Guarded(Guarded), IsNeeded(std::move(IsNeeded)) {}

  StringRef getPassName() const override { return Guarded->getPassName(); }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    Guarded->getAnalysisUsage(AU);
  }
  Pass *createPrinterPass(raw_ostream &OS,
                          const std::string &Banner) const override {
    return Guarded->createPrinterPass(OS, Banner);
  }
  bool doInitialization(Module &M) override {
    return Guarded->doInitialization(M);
  }
  bool runOnFunction(Function &F) override {
    if (!(IsNeeded.OnIR ? IsNeeded.OnIR(F) : isNeededByMachineIR(F)))
      return false;
    if (!Guarded->getResolver())
      Guarded->setResolver(new AnalysisResolver(*getResolver()));
    return Guarded->runOnFunction(F);
  }

private:
  bool isNeededByMachineIR(const Function &F) const {
    const MachineFunction *MF =
        getAnalysis<MachineModuleInfoWrapperPass>().getMMI().getMachineFunction(
            F);
    return MF && IsNeeded.OnMachineIR(*MF);
  }

  std::unique_ptr<FunctionPass> Guarded;
  Rule IsNeeded;
};

void PassFilter::leaveOut(ArrayRef<StringRef> Names) {
  for (StringRef Name : Names)
    Rules[Name] = {};
}

void PassFilter::leaveOutUnless(StringRef Flag, StringRef Name) {
  const cl::Option *Option = cl::getRegisteredOptions().lookup(Flag);
  if (!Option || !Option->getNumOccurrences())
    leaveOut(Name);
}

void PassFilter::add(Pass *Added) {
  const PassInfo *Info =
      PassRegistry::getPassRegistry()->getPassInfo(Added->getPassID());
  auto Found = Info ? Rules.find(Info->getPassArgument()) : Rules.end();
  if (Found == Rules.end())
    Manager.add(Added);
  else if (Found->second.OnIR || Found->second.OnMachineIR)
    Manager.add(new Guard(static_cast<FunctionPass *>(Added), Found->second));
  else
    delete Added;
}
